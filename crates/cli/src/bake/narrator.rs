//! Tells of each step as it ends: what it was, why it ran, and what its program said.

use std::path::Path;

use cuebake_job::Diagnostic;
use cuebake_runner::{Observer, Origin, Status, Step, StepReport};

use super::Flags;
use crate::progress::Progress;
use crate::terminal::Terminal;

pub struct Narrator<'a> {
    pub progress: Progress<'a>,
    pub terminal: &'a Terminal,
    pub flags: &'a Flags,
}

impl Narrator<'_> {
    fn heading(&self, step: &Step, report: &StepReport) -> Vec<String> {
        let Flags { dry_run, explain, verbose, .. } = *self.flags;
        let Some(reason) = report.reason.as_ref().filter(|_| step.is_counted) else {
            return vec![];
        };
        let origin = match report.origin {
            Origin::Here => "",
            Origin::Cache => " (from the cache)",
            Origin::Farm => " (on the farm)",
        };
        let title = match explain {
            true => Some(format!("{}{origin}: {reason}", step.title())),
            false => (dry_run || verbose).then(|| step.title() + origin),
        };
        let command = step.program().filter(|_| verbose).map(|program| {
            let line = Vec::from_iter(program.words_of(step).into_iter().map(quoted)).join(" ");
            match program.folder == Path::new("") {
                true => format!("  {line}"),
                false => format!("  (in {}) {line}", program.folder.display()),
            }
        });
        title.into_iter().chain(command).collect()
    }
}

/// So that the line can be pasted into a shell.
fn quoted(word: String) -> String {
    let is_plain = |part: &str| shlex::try_quote(part).is_ok_and(|quoted| quoted == part);
    match is_plain(&word.replace(['=', ','], "")) {
        true => word,
        false => shlex::try_quote(&word).unwrap_or_default().into(),
    }
}

impl Observer for Narrator<'_> {
    fn waiting(&self, folder: &Path) {
        self.progress.waiting(folder);
    }

    fn advanced(&self, cost: u64) {
        self.progress.advanced(cost);
    }

    fn warned(&self, warning: &Diagnostic) {
        self.progress.warned(warning);
    }

    fn finished(&self, step: &Step, report: &StepReport) {
        // A compiler's warnings stand until they are mended. A generator's chatter does not.
        let is_news = report.status != Status::Reused || step.is_compilation();
        let (heading, said) =
            (self.heading(step, report), if is_news { &*report.messages } else { "" });
        if !heading.is_empty() || !said.is_empty() || !report.diagnostics.is_empty() {
            self.progress.aside(|| {
                heading.iter().for_each(|line| self.terminal.tell(line));
                self.terminal.relay(said);
                report.diagnostics.iter().for_each(|diagnostic| self.terminal.show(diagnostic));
            });
        }
        self.progress.count(report);
    }
}
