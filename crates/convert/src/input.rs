use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use cuebake_job::STDIN;

/// A file to convert.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Input {
    /// As it was typed, or as it was found from the folder that was typed.
    pub path: PathBuf,
    /// The folder, within an output folder, that this file's outputs go to.
    pub subfolder: PathBuf,
    /// In bytes. 0 for a file that does not exist yet.
    pub size: u64,
    /// Whether it was given by name, not found in a folder.
    pub is_named: bool,
}

impl Input {
    pub(crate) fn at(path: PathBuf, subfolder: PathBuf, is_named: bool) -> Self {
        let size = path.metadata().map_or(0, |metadata| metadata.len());
        Self { path, subfolder, size, is_named }
    }

    /// Whether it is `-`.
    pub fn is_stdin(&self) -> bool {
        self.path.as_os_str() == STDIN
    }

    /// The `NAME` in `NAME.KIND.EXT`.
    pub fn name(&self) -> &OsStr {
        if self.is_stdin() {
            OsStr::new("stdin")
        } else {
            self.path.file_stem().unwrap_or_default()
        }
    }

    /// Its output in `folder`: its name, and then `suffix`.
    pub fn output(&self, folder: &Path, suffix: &str) -> PathBuf {
        let name = self.name();
        let mut path =
            PathBuf::with_capacity(folder.as_os_str().len() + 1 + name.len() + suffix.len());
        path.extend([folder, name.as_ref()]);
        path.as_mut_os_string().push(suffix);
        path
    }
}

/// Whether a file has one of these extensions, in any letter case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    // Every converter asks this of every file, and `Path::extension` is slow.
    let bytes = path.as_os_str().as_encoded_bytes();
    let ends_in = |one: &&str| {
        let ending = &bytes[bytes.len().saturating_sub(one.len())..];
        ending.eq_ignore_ascii_case(one.as_bytes())
            && path.extension().is_some_and(|its| its.len() == one.len())
    };
    extensions.iter().any(ends_in)
}

/// Whether a file's name ends in exactly this, as in `.mouth.txt`.
pub fn has_suffix(path: &Path, suffix: &str) -> bool {
    path.as_os_str().as_encoded_bytes().ends_with(suffix.as_bytes())
}
