use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Instant;

use cuebake_job::{Diagnostic, Severity};

use crate::files::Files;
use crate::graph::Graph;
use crate::journal::{self, Journal};
use crate::outputs::check_folder;
use crate::perform::Performer;
use crate::program::tokens::Tokens;
use crate::prune::Pruner;
use crate::report::{Observer, Report, StepReport};
use crate::schedule::Schedule;
use crate::step::Step;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Write,
    /// Runs nothing, and says which steps are due.
    Dry,
    /// Reports every problem and writes nothing. Programs are not started.
    Check,
    /// As `Check`, and fails where an output is missing or would differ.
    Verify,
}

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub mode: Mode,
    pub threads: usize,
    /// The output folder, which also holds the state. Without one, every step runs.
    pub root: Option<PathBuf>,
    /// Folders that were searched for sources. Outputs of sources gone from them are removed.
    pub searched: Vec<PathBuf>,
    /// If given, the steps are all that is left of every target but these, and whatever else a
    /// target made is removed.
    pub other_targets: Option<Vec<String>>,
    /// Whether a failure holds back every step, not just those that need it.
    pub fails_fast: bool,
    pub jobserver: Option<jobserver::Client>,
    /// Identifies the program that holds the jobs. Another build reuses none of their work.
    pub build: &'static str,
}

/// Brings the steps' outputs up to date.
pub fn run(steps: &[Step], settings: &Settings, observer: &dyn Observer) -> Report {
    let start = Instant::now();
    let root = settings.root.clone().unwrap_or_default();
    let files = Files::new(&root);
    let journal = match open_journal(settings, &files, observer) {
        Ok(journal) => journal,
        Err(error) => return nothing_ran(steps, error),
    };
    let graph = Graph::new(steps, &files, &journal);
    let mut report = Report::default();
    let pruner = Pruner { root: &root, settings, graph: &graph, journal: &journal, files: &files };
    // First, or a compiler could still find a header that is no longer generated.
    pruner.remove_unplanned(&mut report);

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
        start,
        searcher: Default::default(),
        tokens: settings.jobserver.clone().and_then(Tokens::new),
        has_failed: Default::default(),
    };
    schedule.run(|id, call_others| performer.perform(id, call_others));
    drop(performer);

    pruner.remove_orphans(&mut report);
    report.steps = done.into_iter().filter_map(OnceLock::into_inner).map(|d| d.report).collect();
    report.critical_path = graph.longest_chain(|id| report.steps[id].took);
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
    let skipped = |step: &Step| StepReport { is_counted: step.is_counted, ..Default::default() };
    let steps = steps.iter().map(skipped).collect();
    Report { steps, diagnostics: vec![error], ..Report::default() }
}
