//! Gives each file one name, relative to the output folder, however its path was spelt.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::{env, fs};

use rustc_hash::FxHashMap;

/// An absolute path with no `.` or `..`. Links are followed only where a `..` makes it necessary.
pub fn absolute(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for component in env::current_dir().unwrap_or_default().join(path).components() {
        if component != Component::ParentDir {
            result.push(component);
            continue;
        }
        if result.is_symlink() {
            result = fs::canonicalize(&result).unwrap_or(result);
        }
        result.pop();
    }
    result
}

pub struct Names {
    root: PathBuf,
    working: PathBuf,
    /// A run has far fewer folders than files, so each is worked out once.
    folders: FxHashMap<OsString, PathBuf>,
}

impl Names {
    pub fn new(root: &Path) -> Self {
        Self {
            root: absolute(root),
            working: absolute(Path::new("")),
            folders: FxHashMap::default(),
        }
    }

    pub fn name(&mut self, path: &Path) -> OsString {
        let (Some(folder), Some(file)) = (path.parent(), path.file_name()) else {
            return self.folder_name(path).into();
        };
        if let Some(known) = self.folders.get(folder.as_os_str()) {
            return known.join(file).into();
        }
        let name = self.folder_name(folder);
        self.folders.entry(folder.into()).or_insert(name).join(file).into()
    }

    fn folder_name(&self, folder: &Path) -> PathBuf {
        let folder = absolute(folder);
        pathdiff::diff_paths(&folder, &self.root).unwrap_or(folder)
    }

    /// The inverse of [`Self::name`].
    pub fn path(&self, name: &Path) -> PathBuf {
        let mut path = self.root.clone();
        for component in name.components() {
            if component == Component::ParentDir {
                path.pop();
            } else {
                path.push(component);
            }
        }
        // People know a file under the working folder by its short name.
        path.strip_prefix(&self.working).map(Path::to_owned).unwrap_or(path)
    }
}
