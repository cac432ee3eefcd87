//! What the runner asks of a build farm, and the part of it that runs there.

pub mod batch;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub use batch::{Unpack, work};
use cuebake_job::Diagnostic;

/// Runs commands on other machines. An error is a warning to show, and each different one is
/// shown once; the work is then done here.
pub trait Farm: Send + Sync {
    fn execute(&self, action: &Action) -> Result<Reply, Diagnostic>;

    /// How many actions are worth having under way at once.
    fn in_flight(&self) -> usize;

    /// False once it is known that no action will succeed.
    fn is_there(&self) -> bool;
}

/// A command, in a folder that holds nothing but its inputs.
/// Paths are relative to that folder, with `/` between their parts and no `.` or `..`.
#[derive(Debug, Default)]
pub struct Action {
    pub words: Vec<String>,
    pub environment: BTreeMap<String, String>,
    pub inputs: BTreeMap<String, Input>,
    pub outputs: Vec<String>,
    /// Stands for what it uses of the worker's own, such as the compiler.
    pub salt: Vec<u8>,
    /// Whether it reads more of the worker than that, so that no earlier result will do.
    pub must_run: bool,
}

#[derive(Debug)]
pub enum Input {
    File { path: PathBuf, is_executable: bool },
    Bytes(Vec<u8>),
    Folder,
}

#[derive(Debug, Default)]
pub struct Reply {
    pub exit_code: i32,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// Those of the action's outputs that it made.
    pub outputs: BTreeMap<String, Output>,
    /// Whether the farm remembered the result, and ran nothing.
    pub was_cached: bool,
}

#[derive(Debug)]
pub struct Output {
    pub bytes: Vec<u8>,
    pub is_executable: bool,
}
