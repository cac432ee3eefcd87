//! Finds a recording's words, and says where the speech leaves them.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use cuebake_job::{Diagnostic, Host, STDIN, Severity, read_text};
use cuebake_pronounce::{Lexicon, Word, pronounce};
use cuebake_speech::{Alignment, Departure, Hearing, Segment};
use serde::Serialize;

use super::seconds;
use crate::Options;

/// A day of fast speech is about 2 MiB.
const SIZE_LIMIT: u64 = 8 << 20;
const EXTENSIONS: [&str; 4] = ["txt", "lab", "TXT", "LAB"];
const MOST_WARNINGS: usize = 10;
const MOST_WORDS_QUOTED: usize = 6;

/// Where to look for the words.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub enum TranscriptSource {
    /// `NAME.txt` or `NAME.lab` beside the recording, if there is one.
    #[default]
    Beside,
    File(#[serde(skip)] PathBuf),
    None,
}

pub struct Transcript {
    audio: PathBuf,
    path: PathBuf,
    words: Vec<Word>,
}

impl Transcript {
    pub fn find(
        host: &dyn Host,
        audio: &Path,
        options: &Options,
    ) -> Result<Option<Self>, Diagnostic> {
        let lexicon = options.lexicon.as_ref().map(|path| read_lexicon(host, path)).transpose()?;
        let found = match &options.transcript {
            TranscriptSource::File(path) => Some((path.clone(), read_named(host, path)?)),
            TranscriptSource::Beside if audio != Path::new(STDIN) => read_beside(host, audio),
            _ => None,
        };
        Ok(found.and_then(|(path, text)| {
            let words = pronounce(&text, &lexicon.unwrap_or_default());
            (!words.is_empty()).then(|| Self { audio: audio.to_owned(), path, words })
        }))
    }

    pub fn word(&self, index: usize) -> &str {
        &self.words[index].text
    }

    pub fn align(
        &self,
        host: &dyn Host,
        hearing: &Hearing,
        heard: &[Segment],
    ) -> Option<Alignment> {
        // Only the file's name: its folder is the recording's, and a stored warning must outlive a move.
        let name = self.path.file_name().unwrap_or_default().display();
        let warn = |message: String, remedy| {
            host.report(Diagnostic::warning(&self.audio, message).remedy(remedy))
        };
        let Some(alignment) = cuebake_speech::align(hearing, heard, &self.words) else {
            let message = format!("the speech does not match {name}, so the text was not used");
            warn(message, "check that it is this take's text, in English, or pass --no-text");
            return None;
        };
        let remedy =
            "that stretch was done by listening; mend the text, or give odd names in --lexicon";
        for departure in alignment.departures.iter().take(MOST_WARNINGS) {
            warn(format!("the speech leaves {name} {}", self.describe(departure)), remedy);
        }
        if let Some(more) =
            alignment.departures.len().checked_sub(MOST_WARNINGS).filter(|&more| more > 0)
        {
            warn(format!("the speech leaves {name} at {more} more places"), remedy);
        }
        Some(alignment)
    }

    fn describe(&self, Departure { steps, words }: &Departure) -> String {
        let quoted =
            self.words[words.clone()].iter().take(MOST_WORDS_QUOTED).map(|word| word.text.as_str());
        let quoted = quoted
            .chain((words.len() > MOST_WORDS_QUOTED).then_some("..."))
            .collect::<Vec<_>>()
            .join(" ");
        let (start, end) = (seconds(steps.start), seconds(steps.end));
        match (steps.is_empty(), words.is_empty()) {
            (true, _) => format!("at {start:.2} s: \"{quoted}\" is not spoken"),
            (_, true) => format!("from {start:.2} s to {end:.2} s: something more is said"),
            _ => {
                format!("from {start:.2} s to {end:.2} s: something else is said for \"{quoted}\"")
            }
        }
    }
}

fn read_named(host: &dyn Host, path: &Path) -> Result<String, Diagnostic> {
    read_text(host, path, SIZE_LIMIT)?
        .ok_or_else(|| Diagnostic::cannot_read(path, &ErrorKind::NotFound.into()))
}

/// Nobody asked for this file by name, so trouble with it costs only the use of it.
fn read_beside(host: &dyn Host, audio: &Path) -> Option<(PathBuf, String)> {
    for path in EXTENSIONS.map(|extension| audio.with_extension(extension)) {
        match read_text(host, &path, SIZE_LIMIT) {
            Ok(Some(text)) if path != audio => return Some((path, text)),
            Ok(_) => {}
            Err(error) => {
                let message = format!("{}, so it was not used as a transcript", error.message);
                host.report(Diagnostic { severity: Severity::Warning, message, ..error });
                return None;
            }
        }
    }
    None
}

fn read_lexicon(host: &dyn Host, path: &Path) -> Result<Lexicon, Diagnostic> {
    let text = read_named(host, path)?;
    Lexicon::parse(&text).map_err(|errors| {
        let lines: Vec<&str> = text.lines().collect();
        let mut errors = errors.into_iter().map(|error| {
            let quoted = lines.get(error.line - 1).copied().unwrap_or_default();
            Diagnostic::error(path, error.message)
                .at(error.line, error.column, quoted)
                .remedy(error.remedy)
        });
        let last = errors.next_back().expect("a lexicon fails for a reason");
        errors.for_each(|error| host.report(error));
        last
    })
}
