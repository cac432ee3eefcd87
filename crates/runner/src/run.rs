use std::path::PathBuf;
use std::sync::OnceLock;

use cuebake_job::{Diagnostic, Severity};

use crate::files::Files;
use crate::graph::Graph;
use crate::journal::{self, Journal};
use crate::outputs::check_folder;
use crate::perform::Performer;
use crate::prune::prune;
use crate::report::{Observer, Report, Status, StepReport};
use crate::schedule::Schedule;
use crate::step::Step;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Write,
    /// Reports every problem and writes nothing.
    Check,
    /// As `Check`, and fails where an output is missing or would differ.
    Verify,
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub mode: Mode,
    pub threads: usize,
    /// The output folder, which also holds the state. Without one, every step runs.
    pub root: Option<PathBuf>,
    /// Folders that were searched for sources. Outputs of sources gone from them are removed.
    pub searched: Vec<PathBuf>,
    /// Identifies the program that holds the jobs. Another build reuses nothing.
    pub build: &'static str,
}

/// Brings the steps' outputs up to date. A failed step holds back only those that need it.
pub fn run(steps: &[Step], settings: &Settings, observer: &dyn Observer) -> Report {
    let root = settings.root.clone().unwrap_or_default();
    let files = Files::new(&root);
    let journal = match open_journal(settings, &files, observer) {
        Ok(journal) => journal,
        Err(error) => return nothing_ran(steps, error),
    };
    let graph = Graph::new(steps, &files);
    let schedule = Schedule::new(&graph, settings.threads);
    let done: Vec<_> = steps.iter().map(|_| OnceLock::new()).collect();
    let performer = Performer {
        steps,
        settings,
        observer,
        files: &files,
        journal: &journal,
        graph: &graph,
        schedule: &schedule,
        done: &done,
    };
    schedule.run(|id| performer.perform(id));

    let mut report = prune(&root, settings, &graph, &journal, &files);
    report.steps = done.into_iter().filter_map(OnceLock::into_inner).map(|d| d.report).collect();
    if let Err(error) = journal.close(&files) {
        // The outputs are sound; the next run merely repeats some work.
        let error = Diagnostic::cannot_write(&journal::path_in(&root), &error);
        report.diagnostics.push(Diagnostic { severity: Severity::Warning, ..error });
    }
    report
}

fn open_journal(
    settings: &Settings,
    files: &Files,
    observer: &dyn Observer,
) -> Result<Journal, Diagnostic> {
    let Some(root) = &settings.root else { return Ok(Journal::none()) };
    if settings.mode != Mode::Write {
        return Ok(Journal::read_only(root, files));
    }
    let opened =
        check_folder(root).and_then(|()| Journal::open(root, files, || observer.waiting(root)));
    opened.map_err(|error| Diagnostic::cannot_write(root, &error))
}

fn nothing_ran(steps: &[Step], error: Diagnostic) -> Report {
    let skipped = |step: &Step| StepReport {
        status: Status::Skipped,
        is_counted: step.is_counted,
        outputs: vec![],
        diagnostics: vec![],
    };
    Report { steps: steps.iter().map(skipped).collect(), removed: vec![], diagnostics: vec![error] }
}
