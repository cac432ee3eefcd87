//! Every file that a run knows of, under a dense ID, looked at no more than once.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::digest::{Digest, Stamp};
use crate::names::Names;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FileId(pub u32);

/// A file's content at the time when it had this stamp.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sighting {
    pub stamp: Stamp,
    pub digest: Digest,
}

struct Entry {
    name: Arc<OsStr>,
    /// As this run spelt it, which is how people want to see it.
    path: Option<Box<Path>>,
    sighting: Option<Sighting>,
    /// Whether this run has looked. If so, no sighting means no file.
    is_current: bool,
    is_claimed: bool,
}

struct Table {
    names: Names,
    ids: FxHashMap<Arc<OsStr>, FileId>,
    entries: Vec<Entry>,
    /// Files whose sighting is news to the journal, and safe to trust in a later run.
    unsaved: Vec<FileId>,
}

/// The lock is never held while a file is read.
pub struct Files {
    table: Mutex<Table>,
    listings: Mutex<FxHashMap<OsString, FxHashSet<OsString>>>,
}

impl Table {
    fn intern(&mut self, name: OsString) -> FileId {
        let next = FileId(self.entries.len() as u32);
        *self.ids.entry(name.into()).or_insert_with_key(|name| {
            let name = name.clone();
            self.entries.push(Entry {
                name,
                path: None,
                sighting: None,
                is_current: false,
                is_claimed: false,
            });
            next
        })
    }

    fn entry(&mut self, id: FileId) -> &mut Entry {
        &mut self.entries[id.0 as usize]
    }

    fn path(&self, id: FileId) -> PathBuf {
        let entry = &self.entries[id.0 as usize];
        entry
            .path
            .as_deref()
            .map_or_else(|| self.names.path(Path::new(&entry.name)), Path::to_owned)
    }
}

impl Files {
    pub fn new(root: &Path) -> Self {
        let names = Names::new(root);
        let table = Table { names, ids: FxHashMap::default(), entries: vec![], unsaved: vec![] };
        Self { table: Mutex::new(table), listings: Mutex::default() }
    }

    pub fn len(&self) -> usize {
        self.table.lock().entries.len()
    }

    pub fn id(&self, path: &Path) -> FileId {
        let mut table = self.table.lock();
        let name = table.names.name(path);
        let id = table.intern(name);
        table.entry(id).path.get_or_insert_with(|| path.into());
        id
    }

    pub fn id_of_name(&self, name: OsString) -> FileId {
        self.table.lock().intern(name)
    }

    pub fn name(&self, id: FileId) -> Arc<OsStr> {
        self.table.lock().entry(id).name.clone()
    }

    pub fn path(&self, id: FileId) -> PathBuf {
        self.table.lock().path(id)
    }

    /// Takes in what an earlier run saw.
    pub fn remember(&self, id: FileId, sighting: Sighting) {
        self.table.lock().entry(id).sighting = Some(sighting);
    }

    /// The file's sighting, if a later run may trust it.
    pub fn settled_sighting(&self, id: FileId) -> Option<Sighting> {
        self.table.lock().entry(id).sighting.filter(|sighting| sighting.stamp.is_settled())
    }

    pub fn take_unsaved(&self) -> Vec<(FileId, Sighting)> {
        let mut table = self.table.lock();
        let unsaved = std::mem::take(&mut table.unsaved);
        unsaved.into_iter().filter_map(|id| Some((id, table.entry(id).sighting?))).collect()
    }

    /// The file's content as this run first saw it. It is hashed only if its stamp has moved.
    pub fn digest(&self, id: FileId) -> Digest {
        let (path, earlier) = {
            let mut table = self.table.lock();
            let &mut Entry { sighting, is_current, .. } = table.entry(id);
            if is_current {
                return digest_of(sighting);
            }
            (table.path(id), sighting)
        };
        let sighting = fs::metadata(&path).ok().filter(|found| !found.is_dir()).map(|found| {
            let stamp = Stamp::of(&found);
            let is_settled = stamp.is_settled();
            let digest = match earlier {
                Some(earlier) if earlier.stamp == stamp => earlier.digest,
                _ if found.is_file() => Digest::of_file(&path).unwrap_or(Digest::UNKNOWN),
                _ => Digest::UNKNOWN,
            };
            (Sighting { stamp, digest }, is_settled && digest != Digest::UNKNOWN)
        });
        let mut table = self.table.lock();
        if !table.entry(id).is_current {
            if sighting.is_some_and(|(now, is_trusted)| is_trusted && Some(now) != earlier) {
                table.unsaved.push(id);
            }
            let entry = table.entry(id);
            (entry.sighting, entry.is_current) = (sighting.map(|(now, _)| now), true);
        }
        digest_of(table.entry(id).sighting)
    }

    /// Whether a file is still missing. One listing answers for its whole folder.
    pub fn is_absent(&self, id: FileId) -> bool {
        let path = {
            let mut table = self.table.lock();
            let entry = table.entry(id);
            if entry.is_current {
                return entry.sighting.is_none();
            }
            table.path(id)
        };
        if self.may_be_listed(&path) {
            return self.digest(id) == Digest::ABSENT;
        }
        let mut table = self.table.lock();
        let entry = table.entry(id);
        if !entry.is_current {
            (entry.sighting, entry.is_current) = (None, true);
        }
        entry.sighting.is_none()
    }

    /// Letter case is left to the disk to judge: a near match is enough to look closer.
    fn may_be_listed(&self, path: &Path) -> bool {
        let (Some(folder), Some(file)) = (path.parent(), path.file_name()) else { return true };
        let mut listings = self.listings.lock();
        if !listings.contains_key(folder.as_os_str()) {
            let listing = match fs::read_dir(Path::new(".").join(folder)) {
                Ok(entries) => entries.flatten().map(|entry| folded(&entry.file_name())).collect(),
                Err(_) if !folder.exists() => FxHashSet::default(),
                Err(_) => return true,
            };
            listings.insert(folder.into(), listing);
        }
        listings[folder.as_os_str()].contains(&folded(file))
    }

    /// Whether a file was deleted, rather than put out of reach.
    pub fn is_gone(&self, id: FileId) -> bool {
        let is_present = {
            let mut table = self.table.lock();
            table.entry(id).is_current && table.entry(id).sighting.is_some()
        };
        !is_present && matches!(self.path(id).try_exists(), Ok(false))
    }

    /// Whether the file on disk is still the one that [`Self::digest`] saw.
    pub fn is_unmoved(&self, id: FileId) -> bool {
        let now = fs::metadata(self.path(id)).ok().filter(|found| !found.is_dir());
        let seen = self.table.lock().entry(id).sighting;
        now.as_ref().map(Stamp::of) == seen.map(|sighting| sighting.stamp)
    }

    /// Notes that a step of this run made this file, whether or not it had to be written.
    pub fn claim(&self, id: FileId) {
        self.table.lock().entry(id).is_claimed = true;
    }

    pub fn is_claimed(&self, id: FileId) -> bool {
        self.table.lock().entry(id).is_claimed
    }

    /// Notes a file that this run wrote, so that nobody has to read it back.
    pub fn wrote(&self, id: FileId, digest: Digest) {
        let found = fs::metadata(self.path(id)).ok();
        let mut table = self.table.lock();
        let entry = table.entry(id);
        entry.sighting = found.map(|found| Sighting { stamp: Stamp::of(&found), digest });
        entry.is_current = true;
        table.unsaved.push(id);
    }
}

fn digest_of(sighting: Option<Sighting>) -> Digest {
    sighting.map_or(Digest::ABSENT, |sighting| sighting.digest)
}

/// A file name as a disk that ignores letter case sees it.
pub fn folded(name: &OsStr) -> OsString {
    name.to_string_lossy().to_lowercase().into()
}
