//! Turns the paths on the command line into input files, each with its place under `-o`.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use cuebake_job::{Diagnostic, STDIN};
use cuebake_runner::absolute;
use walkdir::{DirEntry, WalkDir};

pub struct Input {
    pub path: PathBuf,
    /// The folder, within an output folder, that this file's outputs go to.
    pub subfolder: PathBuf,
    pub size: u64,
    /// Whether it was given by name, not found in a folder.
    pub is_named: bool,
}

impl Input {
    pub fn is_stdin(&self) -> bool {
        self.path == Path::new(STDIN)
    }

    /// The `NAME` in `NAME.KIND.EXT`.
    pub fn name(&self) -> &OsStr {
        if self.is_stdin() {
            OsStr::new("stdin")
        } else {
            self.path.file_stem().unwrap_or_default()
        }
    }
}

#[derive(Default)]
pub struct Found {
    pub inputs: Vec<Input>,
    pub folders: Vec<PathBuf>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Files given by name are always taken; files in folders only if they are wanted.
pub fn find(paths: &[PathBuf], is_wanted: &dyn Fn(&Path) -> bool) -> Found {
    let mut seen = HashSet::new();
    let paths = paths.iter().filter(|path| seen.insert(absolute(path)));
    let (folders, files): (Vec<&PathBuf>, Vec<&PathBuf>) =
        paths.partition(|&path| path != Path::new(STDIN) && path.is_dir());
    let mut found = Found::default();
    for &folder in &folders {
        let own_name =
            absolute(folder).file_name().filter(|_| folders.len() > 1).map(PathBuf::from);
        found.search(folder, &own_name.unwrap_or_default(), is_wanted);
    }
    found.inputs.extend(files.into_iter().map(|path| {
        let size = path.metadata().map_or(0, |metadata| metadata.len());
        Input { path: path.clone(), subfolder: PathBuf::new(), size, is_named: true }
    }));
    if seen.len() > 1 {
        // A file that is reached twice, by name and through its folder, is done once.
        seen.clear();
        let named: HashSet<PathBuf> =
            found.inputs.iter().filter(|i| i.is_named).map(|i| absolute(&i.path)).collect();
        found
            .inputs
            .iter_mut()
            .for_each(|input| input.is_named = named.contains(&absolute(&input.path)));
        found.inputs.retain(|input| seen.insert(absolute(&input.path)));
    }
    found
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|its| extensions.iter().any(|one| its.eq_ignore_ascii_case(one)))
}

impl Found {
    fn search(&mut self, folder: &Path, subfolder: &Path, is_wanted: &dyn Fn(&Path) -> bool) {
        self.folders.push(folder.to_owned());
        let by_name = |a: &DirEntry, b: &DirEntry| a.path().as_os_str().cmp(b.path().as_os_str());
        let walk = WalkDir::new(folder).follow_links(true).sort_by(by_name).into_iter();
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry)) {
            match entry {
                Ok(entry) if entry.file_type().is_file() && is_wanted(entry.path()) => {
                    let inner = entry.path().parent().and_then(|up| up.strip_prefix(folder).ok());
                    self.inputs.push(Input {
                        subfolder: subfolder.join(inner.unwrap_or(Path::new(""))),
                        size: entry.metadata().map_or(0, |metadata| metadata.len()),
                        path: entry.into_path(),
                        is_named: false,
                    });
                }
                Ok(_) => {}
                // A link back to a parent has no cause to show, and holds nothing new. A broken link
                // matters only if it would have been an input.
                Err(error) => {
                    let path = error.path().unwrap_or(folder);
                    let matters = !has_hidden_name(path) && (path.is_dir() || is_wanted(path));
                    let cause = error.io_error().filter(|_| matters);
                    self.diagnostics
                        .extend(cause.map(|cause| Diagnostic::cannot_read(path, cause)));
                }
            }
        }
    }
}

pub fn has_hidden_name(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn is_hidden(entry: &DirEntry) -> bool {
    #[cfg(windows)]
    {
        use std::os::windows::fs::MetadataExt;
        const HIDDEN: u32 = 2;
        if entry.path().metadata().is_ok_and(|metadata| metadata.file_attributes() & HIDDEN != 0) {
            return true;
        }
    }
    has_hidden_name(entry.path())
}
