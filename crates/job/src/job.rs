use std::path::{Path, PathBuf};

use crate::{Diagnostic, Host};

/// One piece of work. Given equal options and equal answers from its host, it makes equal bytes.
pub trait Job: Send + Sync {
    /// What sort of work this is, such as `lipsync`.
    fn kind(&self) -> &'static str;

    /// Everything that shapes the product and does not come through the host, serialised.
    /// Folder names stay out of it, so that a moved project is still up to date.
    fn options(&self) -> Vec<u8>;

    /// False for a job that runs about as fast as its result could be stored. It then runs every time.
    fn is_worth_keeping(&self) -> bool {
        true
    }

    /// False for a job whose product is of no use to another checkout, and so stays out of caches.
    fn is_worth_sharing(&self) -> bool {
        self.is_worth_keeping()
    }

    /// `None` for a job that cannot run on another machine, or is not worth the journey.
    fn parcel(&self) -> Option<Parcel> {
        None
    }

    fn run(&self, host: &dyn Host) -> Result<Product, Diagnostic>;
}

/// A job as it travels to a build farm.
#[derive(Debug)]
pub struct Parcel {
    /// The job, serialised, with [`portable`] paths.
    pub job: Vec<u8>,
    /// The files that it may open beside its step's own, whether or not they exist.
    pub may_read: Vec<PathBuf>,
}

/// With `/` between the parts, which every system understands.
pub fn portable(path: &Path) -> PathBuf {
    if cfg!(windows) { path.to_string_lossy().replace('\\', "/").into() } else { path.into() }
}

/// What a job made. The runner writes all of it or none of it.
#[derive(Debug, Default)]
pub struct Product {
    pub artifacts: Vec<Artifact>,
    /// Each is handed to the steps that asked for it. An unchanged value stops the rebuild there.
    pub values: Vec<Vec<u8>>,
}

/// The content of one output file.
#[derive(Debug)]
pub struct Artifact {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// A file that people keep in version control: it is updated, but never removed.
    pub is_source: bool,
    pub is_executable: bool,
}

impl Artifact {
    pub fn new(path: PathBuf, bytes: Vec<u8>) -> Self {
        Self { path, bytes, is_source: false, is_executable: false }
    }

    pub fn source(path: PathBuf, bytes: Vec<u8>) -> Self {
        Self { is_source: true, ..Self::new(path, bytes) }
    }
}
