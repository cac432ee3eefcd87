use std::path::{Path, PathBuf};

use cuebake_job::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Ran,
    Reused,
    Failed,
    /// Not tried, because a step before it failed.
    Skipped,
}

#[derive(Debug)]
pub struct StepReport {
    pub status: Status,
    pub is_counted: bool,
    /// What it wrote, or found up to date.
    pub outputs: Vec<PathBuf>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Default)]
pub struct Report {
    /// In the order in which the steps were given.
    pub steps: Vec<StepReport>,
    /// Outputs whose source is gone.
    pub removed: Vec<PathBuf>,
    /// Problems that belong to no one step.
    pub diagnostics: Vec<Diagnostic>,
}

/// Whoever shows a run to people. It is called from every worker thread.
pub trait Observer: Sync {
    /// Another run holds the folder, and this one waits for it.
    fn waiting(&self, _folder: &Path) {}

    /// This much more of the steps' total cost is done.
    fn advanced(&self, _cost: u64) {}

    fn finished(&self, _report: &StepReport) {}
}
