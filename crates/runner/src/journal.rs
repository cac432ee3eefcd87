//! What earlier runs did, in `DIR/.bake/journal`.
//!
//! Each finished step is appended at once, so a killed run keeps its work. A reader stops at the
//! first damaged batch, and starts afresh on a journal of another version.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::digest::Digest;
use crate::files::{FileId, Files, Sighting};
use crate::record::Record;

/// Marks a folder as one of outputs.
pub const STATE_FOLDER: &str = ".bake";
const HEADER: &[u8] = b"cuebake journal 3\n";
const CHECKSUM: usize = 8;

/// In the file, IDs count the names before them.
#[derive(Serialize, Deserialize)]
enum Entry<'a> {
    Name(&'a str),
    /// One that is not Unicode, and takes far longer to read.
    OddName(OsString),
    Sighting(FileId, Sighting),
    Step(Digest, Box<Record>),
    Forget(Digest),
}

pub struct Journal {
    /// By step identity, as they were when the run began.
    pub records: FxHashMap<Digest, Box<Record>>,
    writer: Option<Mutex<Writer>>,
    _lock: Option<File>,
}

struct Writer {
    file: File,
    /// For each file of this run, its number in the journal.
    numbers: FxHashMap<FileId, FileId>,
    batch: Vec<u8>,
    failure: Option<io::Error>,
}

/// How far a journal could be read.
#[derive(Default)]
struct Contents {
    records: FxHashMap<Digest, Box<Record>>,
    names: usize,
    entries: usize,
    /// Records that a later one stands in for.
    replaced: usize,
    is_whole: bool,
}

impl Contents {
    fn add_name(&mut self, name: &OsStr, files: &Files) -> Option<()> {
        (files.id_of_name(name).0 as usize == self.names).then(|| self.names += 1)
    }
}

impl Journal {
    /// For a run that keeps no state.
    pub fn none() -> Self {
        Self { records: FxHashMap::default(), writer: None, _lock: None }
    }

    /// Reads without locking or creating anything. `files` must be empty.
    pub fn read_only(root: &Path, files: &Files) -> Self {
        Self { records: read(&path_in(root), files).records, ..Self::none() }
    }

    /// Holds the folder against other runs until it is dropped. `files` must be empty.
    pub fn open(root: &Path, files: &Files, waiting: impl FnOnce()) -> io::Result<Self> {
        let (folder, path) = (root.join(STATE_FOLDER), path_in(root));
        fs::create_dir_all(&folder)?;
        let lock = File::create(folder.join("lock"))?;
        // A disk that has no locks is still worth writing to.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            waiting();
            lock.lock()?;
        }
        let contents = read(&path, files);
        let is_lean = contents.entries <= 2 * (2 * contents.names + contents.records.len())
            && contents.replaced <= (contents.records.len() / 2).max(200)
            && contents.names <= 2 * live_files(&contents.records).max(500);
        let writer = if contents.is_whole && is_lean {
            let numbers = (0..contents.names as u32).map(|id| (FileId(id), FileId(id))).collect();
            Writer { numbers, ..Writer::new(File::options().append(true).open(&path)?) }
        } else {
            fs::write(folder.join(".gitignore"), "*\n")?;
            rewrite(&path, &contents.records, files)?
        };
        Ok(Self { records: contents.records, writer: Some(Mutex::new(writer)), _lock: Some(lock) })
    }

    pub fn is_kept(&self) -> bool {
        self.writer.is_some()
    }

    pub fn save(&self, identity: Digest, record: Record, files: &Files) {
        if let Some(writer) = &self.writer {
            let mut writer = writer.lock();
            writer.push_step(identity, record, files);
            writer.flush(files);
        }
    }

    pub fn forget(&self, identity: Digest) {
        if let Some(writer) = &self.writer {
            writer.lock().push(&Entry::Forget(identity));
        }
    }

    /// Saves the stamps of files that were touched but not changed, and says if any write failed.
    pub fn close(self, files: &Files) -> io::Result<()> {
        let Some(mut writer) = self.writer.map(Mutex::into_inner) else { return Ok(()) };
        writer.flush(files);
        writer.failure.map_or(Ok(()), Err)
    }
}

pub fn path_in(root: &Path) -> PathBuf {
    root.join(STATE_FOLDER).join("journal")
}

fn live_files(records: &FxHashMap<Digest, Box<Record>>) -> usize {
    records.values().map(|r| r.reads.len() + r.absences.len() + r.outputs.len()).sum()
}

fn read(path: &Path, files: &Files) -> Contents {
    let mut contents = Contents::default();
    let bytes = fs::read(path).unwrap_or_default();
    if let Some(batches) = bytes.strip_prefix(HEADER) {
        contents.is_whole = replay(batches, files, &mut contents).is_some();
    }
    contents
}

fn replay(mut bytes: &[u8], files: &Files, contents: &mut Contents) -> Option<()> {
    while !bytes.is_empty() {
        let (length, rest) = bytes.split_first_chunk()?;
        let (checksum, rest) = rest.split_first_chunk::<CHECKSUM>()?;
        let (mut batch, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        Digest::of(batch).0.starts_with(checksum).then_some(())?;
        bytes = rest;
        while !batch.is_empty() {
            let entry;
            (entry, batch) = postcard::take_from_bytes(batch).ok()?;
            let is_named = |id: FileId| (id.0 as usize) < contents.names;
            match entry {
                Entry::Name(name) => contents.add_name(name.as_ref(), files)?,
                Entry::OddName(name) => contents.add_name(&name, files)?,
                Entry::Sighting(id, sighting) => {
                    is_named(id).then(|| files.remember(id, sighting))?
                }
                Entry::Step(identity, mut record) => {
                    record.files_mut().all(|id| is_named(*id)).then_some(())?;
                    contents.replaced +=
                        usize::from(contents.records.insert(identity, record).is_some());
                }
                Entry::Forget(identity) => drop(contents.records.remove(&identity)),
            }
            contents.entries += 1;
        }
    }
    Some(())
}

/// Replaces the journal by one that holds only what is still true.
fn rewrite(
    path: &Path,
    records: &FxHashMap<Digest, Box<Record>>,
    files: &Files,
) -> io::Result<Writer> {
    let draft = path.with_extension("part");
    let mut writer = Writer::new(File::create(&draft)?);
    writer.file.write_all(HEADER)?;
    let mut saved = FxHashSet::default();
    for (&identity, record) in records {
        for id in record.sighted() {
            if let Some(sighting) = saved.insert(id).then(|| files.settled_sighting(id)).flatten() {
                writer.push_sighting(id, sighting, files);
            }
        }
        writer.push_step(identity, Record::clone(record), files);
    }
    writer.flush(files);
    writer.failure.take().map_or_else(|| fs::rename(&draft, path), Err)?;
    Ok(writer)
}

impl Writer {
    fn new(file: File) -> Self {
        Self { file, numbers: FxHashMap::default(), batch: Vec::new(), failure: None }
    }

    fn push(&mut self, entry: &Entry) {
        postcard::to_io(entry, &mut self.batch).expect("entries hold only plain data");
    }

    fn number(&mut self, id: FileId, files: &Files) -> FileId {
        if let Some(&number) = self.numbers.get(&id) {
            return number;
        }
        let number = FileId(self.numbers.len() as u32);
        self.numbers.insert(id, number);
        let name = files.name(id);
        self.push(&name.to_str().map_or_else(|| Entry::OddName(name.to_os_string()), Entry::Name));
        number
    }

    fn push_sighting(&mut self, id: FileId, sighting: Sighting, files: &Files) {
        let number = self.number(id, files);
        self.push(&Entry::Sighting(number, sighting));
    }

    fn push_step(&mut self, identity: Digest, mut record: Record, files: &Files) {
        record.files_mut().for_each(|id| *id = self.number(*id, files));
        self.push(&Entry::Step(identity, Box::new(record)));
    }

    fn flush(&mut self, files: &Files) {
        for (id, sighting) in files.take_unsaved() {
            self.push_sighting(id, sighting, files);
        }
        let batch = std::mem::take(&mut self.batch);
        if !batch.is_empty() && self.failure.is_none() {
            let length = (batch.len() as u32).to_le_bytes();
            let framed = [&length, &Digest::of(&batch).0[..CHECKSUM], &batch].concat();
            self.failure = self.file.write_all(&framed).err();
        }
    }
}
