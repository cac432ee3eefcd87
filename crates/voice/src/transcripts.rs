use cuebake_job::{Diagnostic, Host, Job, Product, Severity};

use crate::casting::{Casting, Voice};

/// A transcript with no words, which has the recording listened to as it is.
const NO_WORDS: &str = " ";

/// The job that yields each recording's words, so that its step depends on its own line alone.
/// The value is empty for a recording of no line.
#[derive(Debug)]
pub struct Transcripts {
    pub voice: Voice,
    /// False where a [`Join`](crate::Join) and the exports say all that is wrong.
    pub reports: bool,
}

impl Job for Transcripts {
    fn kind(&self) -> &'static str {
        "voice-transcripts"
    }

    fn options(&self) -> Vec<u8> {
        Vec::new()
    }

    fn is_worth_keeping(&self) -> bool {
        false
    }

    fn run(&self, host: &dyn Host) -> Result<Product, Diagnostic> {
        let casting = Casting::new(&self.voice, host.values());
        if self.reports {
            let errors = casting.documents.iter().filter_map(|lines| lines.first_error.clone());
            let warnings = errors.map(|error| {
                let message =
                    format!("this script has errors, so lines may be missing: {}", error.message);
                Diagnostic { severity: Severity::Warning, message, ..error }
            });
            warnings.chain(casting.remarks(&self.voice)).for_each(|remark| host.report(remark));
        }
        let texts = casting.takes.iter().map(|take| {
            let Some(slot) = take.map(|take| take.slot) else { return Vec::new() };
            let is_english = casting.languages[slot.language].split('-').next() == Some("en");
            casting
                .text(slot)
                .filter(|text| is_english && !text.is_empty())
                .unwrap_or(NO_WORDS)
                .into()
        });
        Ok(Product { values: texts.collect(), ..Product::default() })
    }
}
