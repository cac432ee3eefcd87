//! From a file's bytes to its script and its problems.

use std::io::Read;
use std::path::Path;

use cuebake_job::Diagnostic;

use crate::Script;
use crate::draft::Draft;
use crate::format::{self, Format};
use crate::places::Places;
use crate::prose::interpret;
use crate::text::{self, Flavour};

pub struct Document {
    pub script: Script,
    /// Every problem, in reading order. If one is an error, the script must not be used.
    pub diagnostics: Vec<Diagnostic>,
    places: Places,
}

/// Reads a document. Its extension and its first bytes tell the format.
///
/// A problem that stops the reading gives an empty script and one error.
pub fn read(path: &Path, source: impl Read) -> Document {
    let read = format::load(path, source).and_then(|bytes| read_bytes(path, bytes));
    read.unwrap_or_else(|error| Document {
        script: Script::default(),
        diagnostics: vec![error],
        places: Places::lines(String::new()),
    })
}

/// Whether this is a spreadsheet with speaker and text columns.
pub fn is_dialogue_table(_path: &Path, _source: impl Read) -> bool {
    false
}

impl Document {
    /// Adds the place of the element at this index in the script.
    pub fn point(&self, element: usize, diagnostic: Diagnostic) -> Diagnostic {
        let Some(found) = self.script.elements.get(element) else { return diagnostic };
        self.places.point(self.places.key(element, found.position), &found.text, diagnostic)
    }
}

fn read_bytes(path: &Path, bytes: Vec<u8>) -> Result<Document, Diagnostic> {
    let (draft, places) = match format::identify(path, &bytes)? {
        Format::Markdown => by_line(path, bytes, |text| typed(text, Flavour::Markdown))?,
        _ => by_line(path, bytes, |text| typed(text, Flavour::Plain))?,
    };
    if draft.script.elements.is_empty() && draft.problems.is_empty() {
        return Err(format::empty(path));
    }
    let mut problems = draft.problems;
    problems.sort_by_key(|(key, _)| *key);
    problems.dedup();
    let diagnostics = problems.into_iter().map(|(key, problem)| {
        let (message, remedy, marks) = problem.wording();
        places.point(key, marks, Diagnostic::error(path, message).remedy(remedy))
    });
    Ok(Document { script: draft.script, diagnostics: diagnostics.collect(), places })
}

fn typed(text: &str, flavour: Flavour) -> Draft {
    interpret(|prose| text::read(text, flavour, prose)).0
}

fn by_line(
    path: &Path,
    bytes: Vec<u8>,
    reader: impl Fn(&str) -> Draft,
) -> Result<(Draft, Places), Diagnostic> {
    let text = format::text(path, bytes)?;
    Ok((reader(&text), Places::lines(text)))
}
