//! Which language a recording is in.

use cuebake_job::{Host, Values};
use cuebake_pronounce::Language;
use cuebake_speech::Expecting;
use serde::{Deserialize, Serialize};

use crate::spoken_line::SpokenLine;

/// What names a recording's language, as a BCP 47 code.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub enum LanguageSource {
    /// Its line in the script. With none, it is English.
    #[default]
    Line,
    /// The user has named it.
    Named(String),
    /// The name of its folder, which may mean something else.
    Folder(String),
}

impl LanguageSource {
    pub(crate) fn code(&self, host: &dyn Host) -> String {
        match self {
            Self::Named(code) | Self::Folder(code) => code.clone(),
            Self::Line => {
                let line = Values::of(host).first::<SpokenLine>();
                line.and_then(|line| line.language).unwrap_or_else(|| "en".to_owned())
            }
        }
    }

    pub(crate) fn expecting(&self, host: &dyn Host) -> Expecting {
        let is_english = Language::best_match(&self.code(host), ["en"]).is_some();
        if is_english { Expecting::English } else { Expecting::Anything }
    }
}
