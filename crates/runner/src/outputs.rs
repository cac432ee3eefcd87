//! Puts a step's artifacts on disk: all of them or none, and never half of one.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use cuebake_job::{Artifact, Diagnostic};
use parking_lot::{RwLock, RwLockReadGuard};

use crate::delivery::Delivery;
use crate::digest::Digest;
use crate::links::destination;
use crate::program::children;

const DRAFT: &str = ".cuebake-part";
/// A lock needs an open file, and a step may write more files than a process can have open.
const MOST_LOCKED_DRAFTS: usize = 32;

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

/// Fails if an output cannot be replaced or removed, as far as can be told without trying.
pub fn check_replaceable(path: &Path) -> Result<(), Diagnostic> {
    check_writable(path)?;
    let checked = destination(path).and_then(|file| file.parent().map_or(Ok(()), check_folder));
    checked.map_err(|error| Diagnostic::cannot_write(path, &error))
}

fn check_writable(path: &Path) -> Result<(), Diagnostic> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => {
            return Err(Diagnostic::cannot_write(path, &ErrorKind::IsADirectory.into()));
        }
        Ok(found) if !found.is_file() => {
            let message = "a pipe or a device has this output's name, and was left as it is";
            return Err(
                Diagnostic::error(path, message).remedy("move it, or choose another folder")
            );
        }
        Ok(found) if found.permissions().readonly() => {
            let error = Diagnostic::error(path, "this output is read-only, and was left as it is");
            return Err(error.remedy("check it out of version control, or make it writable"));
        }
        Ok(_) if is_held_open(path) => {
            let error = Diagnostic::error(path, "another program has this output open");
            return Err(error.remedy("close it there, then run again"));
        }
        _ => {}
    }
    Ok(())
}

/// The error of `--verify`.
pub fn out_of_date(output: &Path) -> Diagnostic {
    let state = if output.exists() { "out of date" } else { "missing" };
    Diagnostic::error(output, format!("this output is {state}"))
        .remedy("run the same command without --verify")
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

/// Opening such a file would read the keyboard, or write to nowhere.
pub fn misnamed(path: &Path) -> Option<Diagnostic> {
    if !cfg!(windows) {
        return None;
    }
    let name = path.iter().find(|name| is_a_device(name))?;
    let message = format!("Windows keeps the name {} for a device", name.display());
    Some(Diagnostic::error(path, message).remedy("rename what it is named after"))
}

/// Whatever its extension.
fn is_a_device(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_uppercase();
    matches!(
        name.split('.').next().unwrap_or_default().trim_end().as_bytes(),
        b"CON"
            | b"PRN"
            | b"AUX"
            | b"NUL"
            | [b'C', b'O', b'M', b'1'..=b'9']
            | [b'L', b'P', b'T', b'1'..=b'9']
    )
}

/// Programs such as Excel open files on Windows without sharing them.
fn is_held_open(path: &Path) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    let refused = |error: io::Error| error.raw_os_error() == Some(SHARING_VIOLATION);
    cfg!(windows) && File::options().write(true).open(path).is_err_and(refused)
}

/// An output, and the two names that its bytes pass through.
struct Route<'a> {
    delivery: &'a Delivery,
    draft: PathBuf,
    /// The output itself or, if that is a link, where it leads.
    destination: PathBuf,
}

/// Writes every draft before it renames any, so a full disk leaves the old set whole.
pub fn write_all(deliveries: &[&Delivery]) -> Result<(), Diagnostic> {
    let _writing = writing();
    let mut routes = Vec::new();
    for &delivery in deliveries {
        let destination = destination(&delivery.path)
            .map_err(|error| Diagnostic::cannot_write(&delivery.path, &error))?;
        routes.push(Route { delivery, draft: draft_path(&destination), destination });
    }
    let written = write_and_rename(&routes);
    if written.is_err() {
        for route in &routes {
            let _ = fs::remove_file(&route.draft);
        }
    }
    written
}

fn write_and_rename(routes: &[Route]) -> Result<(), Diagnostic> {
    let mut locked = Vec::new();
    for route in routes {
        let file = write_draft(route)
            .map_err(|error| Diagnostic::cannot_write(&route.delivery.path, &error))?;
        if locked.len() < MOST_LOCKED_DRAFTS {
            locked.push(file);
        }
    }
    for Route { delivery, draft, destination } in routes {
        replace(draft, destination)
            .map_err(|error| Diagnostic::cannot_write(&delivery.path, &error))?;
    }
    Ok(())
}

/// Windows may refuse while another step, or a virus scanner, is reading the old file.
fn replace(draft: &Path, destination: &Path) -> io::Result<()> {
    let mut pauses = [1, 5, 20, 50, 100, 300, 1000].map(Duration::from_millis).into_iter();
    loop {
        let result = fs::rename(draft, destination);
        let is_refused = result.as_ref().is_err_and(|it| it.kind() == ErrorKind::PermissionDenied);
        match pauses.next() {
            Some(pause) if cfg!(windows) && is_refused => std::thread::sleep(pause),
            _ => return result,
        }
    }
}

/// Whether a path names a link, a pipe or a device.
fn is_written_into(path: &Path) -> bool {
    cfg!(windows) && (path.file_name().is_some_and(is_a_device) || path.starts_with(r"\\.\pipe"))
        || path.symlink_metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Writes a file that belongs to no step: atomically, but into a link, a pipe or a device as it is.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    if is_written_into(path) {
        if path.is_file() {
            check_writable(path)?;
        }
        // Without the lock for writing, since a pipe waits for its reader and Ctrl+C must not.
        return fs::write(path, bytes).map_err(|error| Diagnostic::cannot_write(path, &error));
    }
    check_replaceable(path)?;
    sweep(path.parent().unwrap_or(path));
    write_all(&[&Artifact::new(path.into(), bytes.into()).into()])
}

/// Removes the drafts that a killed run left. A living run has locked its own.
pub fn sweep(folder: &Path) {
    for entry in fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let is_draft = name.to_str().is_some_and(|it| it.starts_with('.') && it.ends_with(DRAFT));
        if is_draft && File::open(entry.path()).is_ok_and(|draft| draft.try_lock().is_ok()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

pub fn draft_path(path: &Path) -> PathBuf {
    static PROCESS: LazyLock<u32> = LazyLock::new(std::process::id);
    let name = Digest::of(path.file_name().unwrap_or_default().as_encoded_bytes());
    path.with_file_name(format!(".{:016x}-{}{DRAFT}", name.lanes()[0], *PROCESS))
}

fn write_draft(Route { delivery, draft, destination }: &Route) -> io::Result<File> {
    let mut file = File::create_new(draft).or_else(|error| {
        match error.kind() {
            ErrorKind::AlreadyExists => fs::remove_file(draft)?,
            _ => fs::create_dir_all(draft.parent().unwrap_or(draft))?,
        }
        File::create_new(draft)
    })?;
    // On a disk that has no locks, nobody can take one to sweep the draft away either.
    let _ = file.try_lock();
    inherit_access(&file, destination, delivery.is_executable)?;
    delivery.copy_to(&mut file).map(|()| file)
}

/// Gives a draft the mode and the owners of the file that it replaces, as far as we may.
#[cfg(unix)]
fn inherit_access(draft: &File, old: &Path, is_executable: bool) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
    let set_mode = |mode| draft.set_permissions(fs::Permissions::from_mode(mode));
    let Ok(old) = fs::metadata(old) else {
        return if is_executable { set_mode(0o755) } else { Ok(()) };
    };
    let _ = fchown(draft, Some(old.uid()), Some(old.gid()))
        .or_else(|_| fchown(draft, None, Some(old.gid())));
    let mode = old.mode() & 0o777;
    if is_executable && mode & 0o100 == 0 {
        // Whoever may read it may run it.
        return set_mode(mode | (mode & 0o444) >> 2);
    }
    // Some disks have one mode for all files, and refuse to set it.
    let _ = set_mode(mode);
    Ok(())
}

#[cfg(not(unix))]
fn inherit_access(_: &File, _: &Path, _: bool) -> io::Result<()> {
    Ok(())
}

/// Lets whoever may read a file run it, or nobody.
#[cfg(unix)]
pub fn set_executable(path: &Path, is_executable: bool) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let mode = fs::metadata(path)?.permissions().mode();
    let mode = if is_executable { mode | (mode & 0o444) >> 2 } else { mode & !0o111 };
    fs::set_permissions(path, fs::Permissions::from_mode(mode))
}

#[cfg(not(unix))]
pub fn set_executable(_path: &Path, _is_executable: bool) -> io::Result<()> {
    Ok(())
}

/// Whether the owner may run this file. Always false on Windows.
pub fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    let mode = |found: fs::Metadata| std::os::unix::fs::MetadataExt::mode(&found);
    #[cfg(not(unix))]
    let mode = |_| 0;
    path.metadata().is_ok_and(|found| mode(found) & 0o100 != 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_names_of_devices_are_known_in_any_case_and_with_any_extension() {
        assert!(
            ["nul", "Con.mouth.txt", "aux .o", "lpt1.apkg"]
                .iter()
                .all(|it| is_a_device(it.as_ref()))
        );
        assert!(
            !["null", "console.txt", "com10", "a.nul"].iter().any(|it| is_a_device(it.as_ref()))
        );
    }
}
