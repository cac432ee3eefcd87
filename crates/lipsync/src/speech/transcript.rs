//! Finds a recording's words, and says where the speech leaves them.

use std::ops::Range;
use std::path::{Path, PathBuf};

use cuebake_job::{Diagnostic, Host, STDIN, Severity, Values, read_text};
use cuebake_pronounce::{Language, Lexicon, Phoneme, PronouncedWord};
use cuebake_speech::{Alignment, Departure, Expecting, Hearing, Threads, Trust};
use cuebake_spelling::{read_language, read_lexicon};

use super::language::LanguageSource;
use crate::time::Seconds;
use crate::timing::Timing;
use crate::{Options, SpokenLine, TranscriptSource, text_file};

/// A day of fast speech is about 2 MiB.
const SIZE_LIMIT: u64 = 8 << 20;
/// A text with this share of its words in the English dictionary is taken for English.
const ENGLISH_SHARE: f64 = 0.9;
const MOST_WARNINGS: usize = 10;
const MOST_WORDS_QUOTED: usize = 6;

pub struct Transcript {
    audio: PathBuf,
    /// What a warning calls it. Never a path: a stored warning must outlive a move.
    name: String,
    /// As it was written, with its punctuation and its directions.
    pub text: String,
    /// The code of the language in which it was read.
    pub language: String,
    words: Vec<PronouncedWord>,
    /// If it is made of a timing's labels, the words of each.
    labels: Vec<Range<usize>>,
}

impl Transcript {
    pub fn find(
        host: &dyn Host,
        audio: &Path,
        timing: Option<&Timing>,
        options: &Options,
    ) -> Result<Option<Self>, Diagnostic> {
        let lexicon = options.lexicon.as_ref().map(|path| read_lexicon(host, path)).transpose()?;
        let lexicon = lexicon.unwrap_or_default();
        let code = options.language.code(host);
        let rules = read_language(host, &code, &options.language_files)?;
        let timed = timing.map_or(&[][..], |timing| &timing.words);
        let (name, text) = match timed {
            [] => read(host, audio, options)?.unwrap_or_default(),
            _ => Default::default(),
        };
        if timed.is_empty() && text.trim().is_empty() {
            return Ok(None);
        }
        let language = rules.or_else(|| without_rules(host, audio, &code, &text, options));
        let pronounce = |text| language.as_ref().map(|it| it.pronounce(text, &lexicon));

        let mut words = pronounce(&text).unwrap_or_default();
        let mut labels = Vec::new();
        for span in timed {
            let first = words.len();
            words.extend(pronounce(&span.label).unwrap_or_default());
            labels.push(first..words.len());
        }
        if words.is_empty() && labels.is_empty() {
            return Ok(None);
        }
        let language = language.map_or(code, |language| language.code().to_owned());
        Ok(Some(Self { audio: audio.into(), name, text, language, words, labels }))
    }

    /// The text alone, whatever its language. Empty if there is none.
    pub fn text(host: &dyn Host, audio: &Path, options: &Options) -> Result<String, Diagnostic> {
        Ok(read(host, audio, options)?.unwrap_or_default().1)
    }

    pub fn labels(&self) -> impl Iterator<Item = Range<usize>> {
        self.labels.iter().cloned()
    }

    /// The likeliest way to say some of the words.
    pub fn phones(&self, words: Range<usize>) -> impl Iterator<Item = Phoneme> {
        self.words[words].iter().filter_map(|word| word.pronunciations.first()).flatten().copied()
    }

    pub fn word(&self, index: usize) -> &str {
        &self.words[index].text
    }

    /// Adds a warning to `mismatches` wherever the speech leaves the text.
    pub fn align(
        &self,
        hearing: &Hearing,
        options: &Options,
        threads: Threads,
        mismatches: &mut Vec<Diagnostic>,
    ) -> Option<Alignment<Phoneme>> {
        let name = &self.name;
        let mut warn = |message: String, remedy: &str| {
            mismatches.push(Diagnostic::warning(&self.audio, message).remedy(remedy))
        };
        let trust = if options.trust_text { Trust::Always } else { Trust::IfItFits };
        let heard = cuebake_speech::recognise_expecting(hearing, Expecting::Anything, threads);
        let Some(alignment) =
            cuebake_speech::align_text(hearing, &heard, &self.words, trust, threads)
        else {
            let message = format!("the speech does not match {name}, so the text was not used");
            let remedy = format!(
                "check that it is this take's text and that its language is \"{}\" (--lang), \
                or pass --trust-text or --no-text",
                self.language
            );
            warn(message, &remedy);
            return None;
        };
        let remedy =
            "that stretch was done by listening; mend the text, or give odd names in --lexicon";
        for departure in alignment.departures.iter().take(MOST_WARNINGS) {
            warn(format!("the speech leaves {name} {}", self.describe(departure)), remedy);
        }
        let more = alignment.departures.len().saturating_sub(MOST_WARNINGS);
        if more > 0 {
            warn(format!("the speech leaves {name} at {more} more places"), remedy);
        }
        Some(alignment)
    }

    fn describe(&self, Departure { steps, words }: &Departure) -> String {
        let first_words = self.words[words.clone()].iter().take(MOST_WORDS_QUOTED);
        let mut quoted = Vec::from_iter(first_words.map(|word| word.text.as_str())).join(" ");
        if words.len() > MOST_WORDS_QUOTED {
            quoted += " ...";
        }
        let (start, end) = (Seconds::of_step(steps.start), Seconds::of_step(steps.end));
        match (steps.is_empty(), words.is_empty()) {
            (true, _) => format!("at {start:.2} s: \"{quoted}\" is not spoken"),
            (_, true) => format!("from {start:.2} s to {end:.2} s: something more is said"),
            _ => {
                format!("from {start:.2} s to {end:.2} s: something else is said for \"{quoted}\"")
            }
        }
    }
}

/// What a warning calls the transcript, and its text.
fn read(
    host: &dyn Host,
    audio: &Path,
    options: &Options,
) -> Result<Option<(String, String)>, Diagnostic> {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    match &options.transcript {
        TranscriptSource::None => return Ok(None),
        TranscriptSource::File(path) => {
            return Ok(Some((name(path), text_file::read(host, path, SIZE_LIMIT)?)));
        }
        TranscriptSource::Script => {
            let line = Values::of(host).first::<SpokenLine>().unwrap_or_default();
            let text = match options.language {
                // A language that has no translations is the one that the script is written in.
                LanguageSource::Named(_) => line.text.or(line.untranslated_text),
                LanguageSource::Line | LanguageSource::Folder(_) => line.text,
            };
            if let Some(text) = text {
                return Ok(Some(("its line".into(), text)));
            }
        }
        TranscriptSource::Beside => {}
    }
    if audio == Path::new(STDIN) {
        return Ok(None);
    }
    Ok(read_beside(host, audio).map(|(path, text)| (name(&path), text)))
}

/// Warns that a language has no rules. A folder called `hi` or `no` may hold English all the same.
fn without_rules(
    host: &dyn Host,
    audio: &Path,
    code: &str,
    text: &str,
    options: &Options,
) -> Option<Language> {
    let mut remedy = format!("write them in {code}.language, and pass that with --language-file");
    if let LanguageSource::Folder(_) = options.language {
        let words = Language::english().pronounce(text, &Lexicon::default());
        let known = words.iter().filter(|it| !it.is_guessed && !it.pronunciations.is_empty());
        if known.count() as f64 > ENGLISH_SHARE * words.len() as f64 {
            let news = format!(
                "{}: read as English, though its folder names \"{code}\"; --lang settles it",
                audio.file_name().unwrap_or_default().display()
            );
            host.report(Diagnostic::note(audio, news));
            return Some(Language::english());
        }
        remedy += "; if the folder's name is not the language, pass --lang";
    }
    let message =
        format!("there are no rules for the language \"{code}\", so the text was not used");
    host.report(Diagnostic::warning(audio, message).remedy(remedy));
    None
}

/// Nobody asked for this file by name, so trouble with it costs only the use of it.
fn read_beside(host: &dyn Host, audio: &Path) -> Option<(PathBuf, String)> {
    for path in TranscriptSource::beside(audio).map(|path| host.as_on_disk(path)) {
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
