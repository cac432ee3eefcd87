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
mod prune;
mod report;
mod run;
mod schedule;
mod step;

pub use names::absolute;
pub use outputs::stop_writing;
pub use report::{Observer, Report, Status, StepReport};
pub use run::{Mode, Settings, run};
pub use step::{Step, StepId};
