//! How a run went: one line for people, one object for programs.

use std::borrow::Cow;
use std::path::PathBuf;

use cuebake_job::{Diagnostic, Severity};
use cuebake_runner::{Mode, Report, Status};
use serde::Serialize;

pub struct Outcome {
    mode: Mode,
    ran: usize,
    reused: usize,
    failed: usize,
    outputs: Vec<PathBuf>,
    removed: Vec<PathBuf>,
    notes: Vec<String>,
    diagnostics: Vec<Diagnostic>,
    settings_files: Vec<PathBuf>,
}

impl Outcome {
    pub fn new(
        mode: Mode,
        failed: usize,
        diagnostics: Vec<Diagnostic>,
        settings_files: Vec<PathBuf>,
    ) -> Self {
        let (outputs, removed, notes) = Default::default();
        Self {
            mode,
            ran: 0,
            reused: 0,
            failed,
            outputs,
            removed,
            notes,
            diagnostics,
            settings_files,
        }
    }

    /// A play-through counts as one.
    pub fn of_play(diagnostics: Vec<Diagnostic>) -> Self {
        let failed = usize::from(diagnostics.iter().any(Diagnostic::is_error));
        Self { ran: 1 - failed, ..Self::new(Mode::Check, failed, diagnostics, Vec::new()) }
    }

    pub fn add(&mut self, report: Report) {
        for step in report.steps {
            let count = match step.status {
                Status::Ran => &mut self.ran,
                Status::Reused => &mut self.reused,
                Status::Failed | Status::Skipped => &mut self.failed,
            };
            *count += usize::from(step.is_counted);
            self.outputs.extend(step.outputs.into_iter().filter(|_| self.mode == Mode::Write));
            for diagnostic in step.diagnostics {
                match diagnostic.severity {
                    Severity::Note => self.notes.push(diagnostic.message),
                    _ => self.diagnostics.push(diagnostic),
                }
            }
        }
        self.removed.extend(report.removed);
        self.diagnostics.extend(report.diagnostics);
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    pub fn summary(&self) -> String {
        let warnings = self.diagnostics.iter().filter(|d| !d.is_error()).count();
        let done = match self.mode {
            Mode::Write => "converted",
            Mode::Check => "checked",
            Mode::Verify => "verified",
        };
        let counts = [
            (self.ran, format!("{} {done}", plural(self.ran, "file"))),
            (self.reused, "up to date".into()),
            (self.failed, "failed".into()),
            (warnings, plural(warnings, "warning")),
            (self.removed.len(), format!("old {} removed", plural(self.removed.len(), "output"))),
        ];
        let counts = counts.iter().filter(|(count, _)| *count > 0);
        let mut line =
            counts.map(|(count, what)| format!("{count} {what}")).collect::<Vec<_>>().join(", ");
        if line.is_empty() {
            line.push_str("nothing was done");
        }
        if self.ran + self.reused == 1 && !self.outputs.is_empty() {
            line += &format!(": {}", texts(&self.outputs).join(", "));
        }
        if !self.settings_files.is_empty() {
            line += &format!(" (defaults from {})", texts(&self.settings_files).join(", "));
        }
        line
    }

    pub fn json(&self) -> String {
        let diagnostics = self.diagnostics.iter().map(|diagnostic| JsonDiagnostic {
            severity: diagnostic.severity,
            path: diagnostic.path.to_string_lossy(),
            line: diagnostic.place.as_ref().map(|place| place.line),
            column: diagnostic.place.as_ref().map(|place| place.column),
            message: &diagnostic.message,
            remedy: diagnostic.remedy.as_deref(),
        });
        let json = Json {
            ran: self.ran,
            reused: self.reused,
            failed: self.failed,
            outputs: texts(&self.outputs),
            removed: texts(&self.removed),
            notes: &self.notes,
            diagnostics: diagnostics.collect(),
        };
        serde_json::to_string(&json).expect("the outcome is plain data")
    }
}

#[derive(Serialize)]
struct Json<'a> {
    ran: usize,
    reused: usize,
    failed: usize,
    outputs: Vec<Cow<'a, str>>,
    removed: Vec<Cow<'a, str>>,
    notes: &'a [String],
    diagnostics: Vec<JsonDiagnostic<'a>>,
}

#[derive(Serialize)]
struct JsonDiagnostic<'a> {
    severity: Severity,
    path: Cow<'a, str>,
    line: Option<usize>,
    column: Option<usize>,
    message: &'a str,
    remedy: Option<&'a str>,
}

fn texts(paths: &[PathBuf]) -> Vec<Cow<'_, str>> {
    paths.iter().map(|path| path.to_string_lossy()).collect()
}

fn plural(count: usize, noun: &str) -> String {
    format!("{noun}{}", if count == 1 { "" } else { "s" })
}
