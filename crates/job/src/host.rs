use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::ExitStatus;
use std::sync::OnceLock;

use crate::Diagnostic;

/// The path that stands for standard input.
pub const STDIN: &str = "-";

/// An open input.
pub trait Source: Read + Seek + Send + Sync {}
impl<T: Read + Seek + Send + Sync> Source for T {}

/// A job's only door to the outside.
pub trait Host: Sync {
    /// Opens a file, unbuffered. The job runs again when that file changes, appears or goes.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Source>>;

    /// The values that this step follows, in the order in which it named them.
    fn values(&self) -> &[&[u8]];

    /// Runs a program to its end, with no shell.
    fn execute(&self, invocation: &Invocation) -> io::Result<Exit>;

    /// Calls `task` with each number below `count`, on whichever threads the runner has spare.
    fn in_parallel(&self, count: usize, task: &(dyn Fn(usize) + Sync));

    /// Says what share of the job is done, from 0 to 1.
    fn progress(&self, share: f32);

    /// Reports a problem and goes on. After an error, the step fails and nothing is written.
    fn report(&self, diagnostic: Diagnostic);
}

/// A program to run as a filter.
#[derive(Debug)]
pub struct Invocation<'a> {
    pub program: &'a str,
    pub arguments: &'a [String],
    pub environment: &'a [(&'a str, &'a str)],
    pub stdin: &'a [u8],
    /// A program that prints more bytes than this is ended, with [`io::ErrorKind::FileTooLarge`].
    pub stdout_limit: u64,
}

/// How a program ended.
#[derive(Debug)]
pub struct Exit {
    pub status: ExitStatus,
    pub stdout: Vec<u8>,
    /// Only the beginning, if the program said a great deal.
    pub stderr: Vec<u8>,
}

/// The results of `task` for each number below `count`, in order.
pub fn map_in_parallel<T: Send + Sync>(
    host: &dyn Host,
    count: usize,
    task: impl Fn(usize) -> T + Sync,
) -> Vec<T> {
    let results: Vec<OnceLock<T>> = (0..count).map(|_| OnceLock::new()).collect();
    host.in_parallel(count, &|index| {
        results[index].get_or_init(|| task(index));
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}
