//! Draws diagnostics. A closed pipe is never an error here.

use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Mutex;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use cuebake_job::{Diagnostic, Place, Severity};

pub struct Terminal {
    pub is_quiet: bool,
    /// The way to the working folder from where the run was started.
    pub folder: PathBuf,
    is_github: bool,
    /// A fault in a file that every step reads is shown once.
    shown: Mutex<HashSet<String>>,
}

impl Terminal {
    pub fn new(is_quiet: bool) -> Self {
        Self {
            is_quiet,
            folder: PathBuf::new(),
            shown: Mutex::default(),
            is_github: std::env::var_os("GITHUB_ACTIONS").is_some_and(|on| on == "true"),
        }
    }

    /// A line of news, unless the run is quiet.
    pub fn say(&self, line: &str) {
        if !self.is_quiet {
            self.tell(line);
        }
    }

    /// A line that was asked for.
    pub fn tell(&self, line: &str) {
        self.relay(&line.replace(char::is_control, "\u{fffd}"));
    }

    /// What a program said, whole. It keeps its colours where the terminal has them.
    pub fn relay(&self, text: &str) {
        let end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        let lines = text.split_inclusive('\n').map(|line| self.defused(line));
        let _ = anstream::stderr().lock().write_all((lines.collect::<String>() + end).as_bytes());
    }

    /// GitHub's runner takes some lines for commands.
    fn defused(&self, line: &str) -> String {
        if !self.is_github {
            return line.into();
        }
        let is_command =
            anstream::adapter::strip_str(line).to_string().trim_start().starts_with("::");
        format!("{}{}", if is_command { "| " } else { "" }, line.replace("##[", "## ["))
    }

    pub fn show(&self, diagnostic: &Diagnostic) {
        if diagnostic.severity == Severity::Note {
            return self.say(&diagnostic.message);
        }
        let diagnostic =
            &Diagnostic { path: self.folder.join(&diagnostic.path), ..diagnostic.clone() };
        let mut text = draw(diagnostic) + "\n";
        if !self.shown.lock().is_ok_and(|mut shown| shown.insert(text.clone())) {
            return;
        }
        if self.is_github {
            text = self.defused(&text.replace("::", ": :")) + &annotation(diagnostic);
        }
        let _ = anstream::stderr().lock().write_all(text.as_bytes());
    }
}

pub fn print(line: &str) {
    let _ = writeln!(std::io::stdout().lock(), "{line}");
}

fn draw(diagnostic: &Diagnostic) -> String {
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let path = diagnostic.path.to_string_lossy();
    let group = Group::with_title(level.primary_title(&diagnostic.message));
    let group = match &diagnostic.place {
        Some(place) => {
            let snippet = Snippet::source(&place.text).line_start(place.line).path(&path);
            group.element(snippet.annotation(AnnotationKind::Primary.span(word_at(place))))
        }
        None => group.element(Origin::path(&*path)),
    };
    let remedy = diagnostic.remedy.as_ref().map(|remedy| Level::HELP.message(remedy));
    Renderer::styled().render(&[group.elements(remedy)])
}

fn word_at(place: &Place) -> std::ops::Range<usize> {
    let mut starts = place.text.char_indices().map(|(start, _)| start);
    let start = starts.nth(place.column.saturating_sub(1)).unwrap_or(place.text.len());
    let rest = &place.text[start..];
    start
        ..start
            + rest
                .find(|letter: char| letter.is_whitespace() || [':', '>', '}'].contains(&letter))
                .unwrap_or(rest.len())
}

/// The workflow command that puts a diagnostic on a pull request.
fn annotation(diagnostic: &Diagnostic) -> String {
    let escape = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let level = if diagnostic.is_error() { "error" } else { "warning" };
    let file = escape(&diagnostic.path.to_string_lossy()).replace(':', "%3A").replace(',', "%2C");
    let place =
        diagnostic.place.as_ref().map(|place| format!(",line={},col={}", place.line, place.column));
    let remedy = diagnostic.remedy.as_ref().map(|remedy| format!("\n{remedy}"));
    let message = escape(&format!("{}{}", diagnostic.message, remedy.unwrap_or_default()));
    format!("::{level} file={file}{}::{message}\n", place.unwrap_or_default())
}
