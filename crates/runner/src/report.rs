use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use cuebake_job::Diagnostic;

use crate::step::{Step, StepId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    Ran,
    Reused,
    /// It would run, were the mode one that writes.
    Due,
    Failed,
    /// Not tried, because another step failed.
    #[default]
    Skipped,
}

/// Where a step's outputs came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    Here,
    Cache,
    Farm,
}

/// Why a step could not be reused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    New,
    Unfinished,
    Options,
    Changed(PathBuf),
    Gone(PathBuf),
    Appeared(PathBuf),
    /// An earlier step that would run makes this input.
    Awaited(PathBuf),
    Inputs,
    Shadowed(Option<PathBuf>),
    OutputGone(PathBuf),
    OutputChanged(PathBuf),
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::New => write!(out, "it has not run here before"),
            Self::Unfinished => write!(out, "its last run failed, or an input changed during it"),
            Self::Options => write!(out, "its command, options or list of inputs changed"),
            Self::Changed(path) => write!(out, "{} changed", path.display()),
            Self::Gone(path) => write!(out, "{} is gone", path.display()),
            Self::Appeared(path) => write!(out, "{} is new", path.display()),
            Self::Awaited(path) => write!(out, "{} may change", path.display()),
            Self::Inputs => write!(out, "one of its inputs changed"),
            Self::Shadowed(Some(path)) => {
                write!(out, "{} now answers to a header's name", path.display())
            }
            Self::Shadowed(None) => write!(out, "a header that it asks about is gone"),
            Self::OutputGone(path) => write!(out, "its output {} is missing", path.display()),
            Self::OutputChanged(path) => write!(out, "its output {} was edited", path.display()),
        }
    }
}

#[derive(Debug, Default)]
pub struct StepReport {
    pub status: Status,
    pub is_counted: bool,
    /// What it wrote, or found up to date.
    pub outputs: Vec<PathBuf>,
    pub diagnostics: Vec<Diagnostic>,
    /// All that its program printed, colours included.
    pub messages: String,
    pub reason: Option<Reason>,
    pub origin: Origin,
    /// From the start of the run.
    pub started: Duration,
    pub took: Duration,
}

#[derive(Debug, Default)]
pub struct Report {
    /// In the order in which the steps were given.
    pub steps: Vec<StepReport>,
    /// The chain of steps that took longest, which no number of threads could shorten.
    pub critical_path: Vec<StepId>,
    /// Outputs that no step makes any more.
    pub removed: Vec<PathBuf>,
    /// Problems that belong to no one step.
    pub diagnostics: Vec<Diagnostic>,
    /// In a watched run, the folders in which a change could matter.
    pub folders: Vec<PathBuf>,
}

/// Whoever shows a run to people. It is called from every worker thread.
pub trait Observer: Sync {
    /// Another run holds the folder, and this one waits for it.
    fn waiting(&self, _folder: &Path) {}

    /// This much more of the steps' total cost is done.
    fn advanced(&self, _cost: u64) {}

    /// The cache or the farm is in trouble. The report has this warning too.
    fn warned(&self, _warning: &Diagnostic) {}

    fn finished(&self, _step: &Step, _report: &StepReport) {}
}
