use std::path::PathBuf;

use cuebake_job::Job;

/// A step's position in the list given to [`run`](crate::run).
pub type StepId = usize;

/// A job, with what must be known about it before it runs.
pub struct Step {
    /// The file that people know the step by. It is an input, and when it is gone, so are the outputs.
    pub source: PathBuf,
    /// Further inputs, which may be absent. A step that writes one of them runs first.
    /// Files that no step writes need not be listed: the runner sees what the job opens.
    pub inputs: Vec<PathBuf>,
    /// The steps whose values the job needs.
    pub follows: Vec<StepId>,
    pub outputs: Vec<PathBuf>,
    /// A guess at the work, in any unit that the steps share. The costliest chain starts first.
    pub cost: u64,
    pub job: Box<dyn Job>,
}
