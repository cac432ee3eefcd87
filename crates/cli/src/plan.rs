//! The steps that a command asks for, and running them.

use std::collections::BTreeMap;
use std::path::PathBuf;

use cuebake_job::Diagnostic;
use cuebake_runner::{Settings, Step};

use crate::outcome::{Outcome, Unit};
use crate::progress::Progress;
use crate::running::RunFlags;
use crate::terminal::Terminal;
use crate::watch::Interest;

const MANY: usize = 100;

#[derive(Default)]
pub struct Plan {
    /// By output folder, since each `tool.yaml` may name its own.
    pub steps: BTreeMap<Option<PathBuf>, Vec<Step>>,
    pub searched: Vec<PathBuf>,
    /// Further folders that were searched, for what serves the inputs.
    pub consulted: Vec<PathBuf>,
    /// How many inputs got no step, for a reason among `diagnostics`.
    pub refused: usize,
    pub diagnostics: Vec<Diagnostic>,
    pub settings_files: Vec<PathBuf>,
}

impl Plan {
    /// Counts an input as failed.
    pub fn refuse(&mut self, error: Diagnostic) {
        self.refuse_all(1, error);
    }

    pub fn refuse_all(&mut self, count: usize, error: Diagnostic) {
        self.refused += count;
        self.diagnostics.push(error);
    }

    pub fn run(
        mut self,
        flags: &RunFlags,
        settings: Settings,
        terminal: &Terminal,
        interest: &mut Interest,
    ) -> Outcome {
        self.settings_files.sort();
        self.settings_files.dedup();
        self.diagnostics.iter().for_each(|diagnostic| terminal.show(diagnostic));
        interest.files.extend(self.diagnostics.iter().map(|diagnostic| diagnostic.path.clone()));
        let mut outcome = Outcome::new(Unit::File, flags.mode(), self.refused, self.diagnostics);
        outcome.settings_files = self.settings_files;
        let progress = Progress::new(terminal, Unit::File, self.steps.values().flatten());
        // The summary of one file names its outputs, if it is the only one that did not fail.
        let is_many = self.steps.values().map(Vec::len).sum::<usize>() > MANY;
        // A panic inside a job is caught there, and reported as a diagnostic that names its file.
        std::panic::set_hook(Box::new(|_| {}));
        for (root, steps) in self.steps {
            let (searched, omits_outputs) = (self.searched.clone(), !flags.json && is_many);
            let settings = Settings { root, searched, omits_outputs, ..settings.clone() };
            let mut report = cuebake_runner::run(&steps, &settings, &progress);
            report.diagnostics.iter().for_each(|diagnostic| progress.show(diagnostic));
            interest.folders.append(&mut report.folders);
            outcome.add(report, &steps, flags);
            flags.discard(steps);
        }
        drop(std::panic::take_hook());
        outcome
    }
}
