//! Schedules, skips and writes the steps of an action graph.
//!
//! `docs/architecture.md` gives the reasons behind the design.

mod child;
mod digest;
mod files;
mod graph;
mod host;
mod journal;
mod names;
mod outputs;
mod perform;
mod program;
mod prune;
mod record;
mod report;
mod run;
mod schedule;
mod step;

pub use journal::STATE_FOLDER;
pub use names::{absolute, way};
pub use outputs::{stop_writing, write_whole};
pub use program::{Headers, Program, Quoting, Response, as_argument};
pub use report::{Observer, Reason, Report, Status, StepReport};
pub use run::{Mode, Settings, run};
pub use step::{Step, StepId, Work};
