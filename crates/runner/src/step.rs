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
    /// The values that the job needs: a step, and which of its values. One that it lacks is empty.
    pub follows: Vec<(StepId, usize)>,
    /// A job may write more files than these, but no other step can depend on those.
    pub outputs: Vec<PathBuf>,
    /// A guess at the work, in any unit that the steps share. The costliest chain starts first.
    pub cost: u64,
    /// False for a step that only serves others, and that people do not think of as one.
    pub is_counted: bool,
    pub job: Box<dyn Job>,
}
