use std::fs::File;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use cuebake_job::{Diagnostic, Severity};
use rustc_hash::FxHashSet;

use crate::cache::Store;
use crate::farm::Farm;
use crate::files::Files;
use crate::graph::Graph;
use crate::journal::{self, Journal};
use crate::lock::Lock;
use crate::outputs::{check_folder, sweep};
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

#[derive(Clone, Default)]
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
    /// Whether to leave [`StepReport::outputs`] empty, which saves time and memory.
    pub omits_outputs: bool,
    pub cache: Option<Arc<dyn Store>>,
    pub is_cache_read_only: bool,
    pub farm: Option<Arc<dyn Farm>>,
    /// A build of this program that the farm's workers can run. Without one, jobs stay here.
    pub farm_tool: Option<PathBuf>,
    /// Given when the run is one of a series that follows changes: a nameless file, which holds
    /// the state if there is no output folder.
    pub watch: Option<Arc<File>>,
}

/// Brings the steps' outputs up to date.
pub fn run(steps: &[Step], settings: &Settings, observer: &dyn Observer) -> Report {
    let start = Instant::now();
    let root = settings.root.clone().unwrap_or_default();
    // The spare room is for headers and the like, and takes no memory until it is used.
    let declared: usize = steps.iter().map(|step| 1 + step.outputs.len()).sum();
    let files = Files::new(&root, declared + 1000);
    let (journal, lock) = match open_journal(settings, &files, observer) {
        Ok(opened) => opened,
        Err(error) => return nothing_ran(steps, error),
    };
    if settings.mode == Mode::Write && lock.as_ref().is_none_or(|lock| lock.may_follow_a_kill) {
        let paths = steps.iter().flat_map(|step| step.outputs.iter().chain([&step.source]));
        FxHashSet::from_iter(paths.filter_map(|path| path.parent())).into_iter().for_each(sweep);
    }
    let graph = Graph::new(steps, &files, &journal);
    let mut report = Report::default();
    let pruner = Pruner { root: &root, settings, graph: &graph, journal: &journal, files: &files };
    // First, or a compiler could still find a header that is no longer generated.
    pruner.remove_unplanned(&mut report);

    let cache = settings.cache.as_ref().map(|store| store.in_flight());
    let couriers = cache.max(settings.farm.as_ref().map(|farm| farm.in_flight())).unwrap_or(0);
    #[cfg(target_os = "linux")]
    if couriers > 0 {
        // Each of hundreds of threads would hold megabytes of huge pages that it barely touches.
        let _ = rustix::thread::disable_transparent_huge_pages(true);
    }
    let schedule = Schedule::new(&graph, settings.threads, couriers);
    let done: Vec<_> = steps.iter().map(|_| OnceLock::new()).collect();
    let performer = Performer {
        steps,
        settings,
        observer,
        files: &files,
        journal: &journal,
        lock: lock.as_ref(),
        graph: &graph,
        schedule: &schedule,
        done: &done,
        start,
        searcher: Default::default(),
        tokens: settings.jobserver.clone().and_then(Tokens::new),
        has_failed: Default::default(),
        troubles: Default::default(),
    };
    schedule.run(|id, call_others| performer.perform(id, call_others));
    report.diagnostics.extend(performer.into_troubles());
    settings.cache.iter().for_each(|store| store.tidy());
    if settings.watch.is_some() {
        report.folders = files.folders_seen();
    }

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
) -> Result<(Journal, Option<Lock>), Diagnostic> {
    match (&settings.root, &settings.watch, settings.mode) {
        (Some(root), _, Mode::Write) => check_folder(root)
            .and_then(|()| Lock::take(root, || observer.waiting(root)))
            .and_then(|lock| Ok((Journal::open(root, files)?, Some(lock))))
            .map_err(|error| Diagnostic::cannot_write(root, &error)),
        (Some(root), _, _) => Ok((Journal::read_only(root, files), None)),
        (None, Some(file), Mode::Write) => Journal::open_private(file, files)
            .map(|journal| (journal, None))
            .map_err(|error| Diagnostic::cannot_write(&std::env::temp_dir(), &error)),
        (None, _, _) => Ok((Journal::none(), None)),
    }
}

fn nothing_ran(steps: &[Step], error: Diagnostic) -> Report {
    let skipped = |step: &Step| StepReport { is_counted: step.is_counted, ..Default::default() };
    let steps = steps.iter().map(skipped).collect();
    Report { steps, diagnostics: vec![error], ..Report::default() }
}
