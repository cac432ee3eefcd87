//! Removes the outputs of sources that are gone.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use cuebake_job::Diagnostic;

use crate::digest::Digest;
use crate::files::Files;
use crate::graph::Graph;
use crate::journal::Journal;
use crate::names::absolute;
use crate::outputs;
use crate::report::Report;
use crate::run::{Mode, Settings};

/// One output of a source that is gone, which several records may have written in turn.
#[derive(Default)]
struct Orphan {
    is_ours: bool,
    records: Vec<Digest>,
}

pub fn prune(
    root: &Path,
    settings: &Settings,
    graph: &Graph,
    journal: &Journal,
    files: &Files,
) -> Report {
    let searched: Vec<PathBuf> = settings.searched.iter().map(|folder| absolute(folder)).collect();
    let mut orphans = BTreeMap::<PathBuf, Orphan>::new();
    let mut finished = rustc_hash::FxHashSet::default();
    for (&identity, record) in &journal.records {
        // Standard input was never a file, so it is not gone either.
        if !files.is_gone(record.source) || !record.reads.contains(&record.source) {
            continue;
        }
        let source = absolute(&files.path(record.source));
        if !searched.iter().any(|folder| source.starts_with(folder)) {
            continue;
        }
        finished.insert(identity);
        for &(file, written) in &record.outputs {
            let is_wanted =
                graph.is_output(file) || graph.is_source(file) || record.sources.contains(&file);
            if !is_wanted && !files.is_claimed(file) && files.digest(file) != Digest::ABSENT {
                let orphan = orphans.entry(root.join(&*files.name(file))).or_default();
                orphan.is_ours |= files.digest(file) == written;
                orphan.records.push(identity);
            }
        }
    }

    let mut report = Report::default();
    for (path, orphan) in orphans {
        if !orphan.is_ours {
            let message = "its input is gone, but this output was changed since, so it stays";
            let warning = Diagnostic::warning(&path, message);
            report.diagnostics.push(warning.remedy("delete it if it is no longer needed"));
        } else if let Err(error) = remove(&path, root, settings.mode) {
            report.diagnostics.push(error);
            orphan.records.iter().for_each(|identity| _ = finished.remove(identity));
        } else if settings.mode == Mode::Write {
            report.removed.push(path);
        }
    }
    finished.into_iter().for_each(|identity| journal.forget(identity));
    report
}

fn remove(path: &Path, root: &Path, mode: Mode) -> Result<(), Diagnostic> {
    if mode == Mode::Verify {
        let error = Diagnostic::error(path, "this output's input is gone");
        return Err(error.remedy("run the same command without --verify"));
    }
    outputs::obstacle(path).map_or(Ok(()), Err)?;
    if mode == Mode::Write {
        fs::remove_file(path).map_err(|error| Diagnostic::cannot_write(path, &error))?;
        // Only an empty folder can be removed, so this stops at the first that is still in use.
        let mut folders = path.ancestors().skip(1).take_while(|&folder| folder != root);
        let _ = folders.try_for_each(fs::remove_dir);
    }
    Ok(())
}
