//! Puts a step's artifacts on disk: all of them or none, and never half of one.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use cuebake_job::{Artifact, Diagnostic};
use parking_lot::{RwLock, RwLockReadGuard};

use crate::digest::Digest;
use crate::program::children;

/// Held for reading while drafts exist.
static WRITING: RwLock<()> = RwLock::new(());

pub fn writing() -> RwLockReadGuard<'static, ()> {
    WRITING.read()
}

/// Ends the programs under way, lets the writes under way finish and holds back all others, so the
/// process can exit cleanly.
pub fn stop_writing() {
    children::end_all();
    std::mem::forget(WRITING.write());
}

/// Why an output cannot be replaced or removed, if that can be told without trying.
pub fn obstacle(path: &Path) -> Option<Diagnostic> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => {
            return Some(Diagnostic::cannot_write(path, &ErrorKind::IsADirectory.into()));
        }
        Ok(found) if found.permissions().readonly() => {
            let error = Diagnostic::error(path, "this output is read-only, and was left as it is");
            return Some(error.remedy("check it out of version control, or make it writable"));
        }
        Ok(_) if is_held_open(path) => {
            let error = Diagnostic::error(path, "another program has this output open");
            return Some(error.remedy("close it there, then run again"));
        }
        _ => {}
    }
    let error = check_folder(path.parent()?).err()?;
    Some(Diagnostic::cannot_write(path, &error))
}

/// Fails where a folder is marked read-only, even for an administrator, who could ignore that.
pub fn check_folder(folder: &Path) -> io::Result<()> {
    match folder.ancestors().find_map(|up| fs::metadata(Path::new(".").join(up)).ok()) {
        Some(found) if !found.is_dir() => Err(ErrorKind::NotADirectory.into()),
        Some(found) if cfg!(unix) && found.permissions().readonly() => {
            Err(ErrorKind::PermissionDenied.into())
        }
        _ => Ok(()),
    }
}

/// Excel and its kin open files on Windows without sharing them.
fn is_held_open(path: &Path) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    let refused = |error: io::Error| error.raw_os_error() == Some(SHARING_VIOLATION);
    cfg!(windows) && File::options().write(true).open(path).is_err_and(refused)
}

/// Writes every draft before it renames any, so a full disk leaves the old set whole.
///
/// With the folder to itself, a run gives drafts fixed names, and so takes over those of a killed run.
pub fn write_all(artifacts: &[&Artifact], is_alone: bool) -> Result<(), Diagnostic> {
    let _writing = writing();
    let drafts: Vec<PathBuf> = artifacts.iter().map(|a| draft_path(&a.path, is_alone)).collect();
    let for_each = |action: fn(&Artifact, &Path) -> io::Result<()>| {
        artifacts.iter().zip(&drafts).try_for_each(|(artifact, draft)| {
            action(artifact, draft)
                .map_err(|error| Diagnostic::cannot_write(&artifact.path, &error))
        })
    };
    for_each(write_draft)
        .and_then(|()| for_each(|artifact, draft| fs::rename(draft, &artifact.path)))
        .inspect_err(|_| drafts.iter().for_each(|draft| drop(fs::remove_file(draft))))
}

/// For a file that belongs to no step.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    obstacle(path).map_or(Ok(()), Err)?;
    write_all(&[&Artifact::new(path.into(), bytes.into())], false)
}

fn draft_path(path: &Path, is_alone: bool) -> PathBuf {
    let name = Digest::of(path.file_name().unwrap_or_default().as_encoded_bytes());
    let owner = if is_alone { 0 } else { std::process::id() };
    path.with_file_name(format!(".{:.16}-{owner}.part", blake3::Hash::from(name.0).to_hex()))
}

fn write_draft(artifact: &Artifact, draft: &Path) -> io::Result<()> {
    let mut file = File::create_new(draft).or_else(|error| {
        match error.kind() {
            ErrorKind::AlreadyExists => fs::remove_file(draft)?,
            _ => fs::create_dir_all(draft.parent().unwrap_or(draft))?,
        }
        File::create_new(draft)
    })?;
    #[cfg(unix)]
    if artifact.is_executable {
        file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    }
    file.write_all(&artifact.bytes)
}
