//! The names of a run's files, and what is known of each. A run may have millions, so all is packed.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};

use super::look::{Form, Stamp};
use crate::digest::Digest;
use crate::names::{Names, Spelling};

/// Linux pauses a process for milliseconds each time that it outgrows its table of 64 descriptors.
const MOST_OPEN_FOLDERS: usize = 40;
/// As a name's length, says that it is not Unicode.
const ODD: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FileId(pub u32);

/// What an ID stands for, as the end of its name tells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aspect {
    /// The bytes that the path leads to.
    Content,
    /// The names in a folder.
    Listing,
    /// A folder with all that lies below it.
    Tree,
    /// A symbolic link itself.
    Link,
}

impl Aspect {
    pub fn mark(self) -> &'static str {
        match self {
            Self::Content => "",
            Self::Listing => "/.",
            Self::Tree => "/",
            Self::Link => "/./.",
        }
    }

    fn of(name: &OsStr) -> Self {
        let is_marked = |it: &Self| name.as_encoded_bytes().ends_with(it.mark().as_bytes());
        [Self::Link, Self::Listing, Self::Tree].into_iter().find(is_marked).unwrap_or(Self::Content)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Unknown,
    /// Its stamp and digest are an earlier run's.
    Remembered,
    /// This run has looked. The digest may say that it is absent.
    Seen,
}

pub struct Entry {
    start: u32,
    length: u32,
    /// As this run spelt it, which is how people want to see it.
    pub spelling: Option<Spelling>,
    pub aspect: Aspect,
    pub state: State,
    pub is_claimed: bool,
    pub form: Form,
    pub stamp: Stamp,
    pub digest: Digest,
}

#[derive(Default)]
struct Texts {
    joined: String,
    odd: Vec<OsString>,
}

pub struct Table {
    pub names: Names,
    pub entries: Vec<Entry>,
    /// Files whose sighting is not yet in the journal, and safe to trust in a later run.
    pub unsaved: Vec<FileId>,
    texts: Texts,
    ids: HashTable<FileId>,
    /// The last that was found by its path.
    latest: FileId,
    /// By name. `None` for one that has been asked for once, or cannot be opened.
    folders: FxHashMap<Box<str>, Option<Arc<File>>>,
    open_folders: usize,
}

impl Texts {
    fn of(&self, entry: &Entry) -> &OsStr {
        let start = entry.start as usize;
        match entry.length {
            ODD => &self.odd[start],
            length => self.joined[start..start + length as usize].as_ref(),
        }
    }

    fn add(&mut self, name: &OsStr) -> Entry {
        let (start, length) = match name.to_str() {
            Some(text) => {
                self.joined.push_str(text);
                (self.joined.len() - text.len(), text.len() as u32)
            }
            None => {
                self.odd.push(name.into());
                (self.odd.len() - 1, ODD)
            }
        };
        Entry {
            start: start as u32,
            length,
            spelling: None,
            aspect: Aspect::of(name),
            state: State::Unknown,
            is_claimed: false,
            form: Form::default(),
            stamp: Stamp::default(),
            digest: Digest::UNKNOWN,
        }
    }
}

impl Table {
    pub fn new(root: &Path, expected: usize) -> Self {
        const USUAL_NAME: usize = 48;
        Self {
            names: Names::new(root),
            entries: Vec::with_capacity(expected),
            unsaved: Vec::new(),
            texts: Texts { joined: String::with_capacity(expected * USUAL_NAME), odd: Vec::new() },
            ids: HashTable::with_capacity(expected),
            latest: FileId(0),
            folders: FxHashMap::default(),
            open_folders: 0,
        }
    }

    pub fn id_of_name(&mut self, name: &OsStr) -> FileId {
        intern(name, &mut self.ids, &mut self.entries, &mut self.texts)
    }

    pub fn id(&mut self, path: &Path, aspect: Aspect) -> FileId {
        let (name, spelling) = self.names.name(path, aspect.mark());
        // A step's files mostly come in the journal's order, which saves a search of a large table.
        let next = FileId(self.latest.0 + 1);
        let id = match self.entries.get(next.0 as usize) {
            Some(entry) if self.texts.of(entry) == name => next,
            _ => intern(name, &mut self.ids, &mut self.entries, &mut self.texts),
        };
        self.latest = id;
        if aspect != Aspect::Listing {
            let entry = self.entry(id);
            entry.spelling = entry.spelling.or(spelling);
        }
        id
    }

    /// Gives no ID to a file that has none.
    pub fn find(&mut self, path: &Path) -> Option<FileId> {
        let (name, _) = self.names.name(path, "");
        let is_it = |id: &FileId| self.texts.of(&self.entries[id.0 as usize]) == name;
        self.ids.find(FxBuildHasher.hash_one(name.as_encoded_bytes()), is_it).copied()
    }

    pub fn entry(&mut self, id: FileId) -> &mut Entry {
        &mut self.entries[id.0 as usize]
    }

    pub fn name(&self, id: FileId) -> &OsStr {
        self.texts.of(&self.entries[id.0 as usize])
    }

    /// `None` until this run has looked.
    pub fn digest(&self, id: FileId) -> Option<Digest> {
        let entry = &self.entries[id.0 as usize];
        if entry.state == State::Seen { Some(entry.digest) } else { None }
    }

    pub fn path(&self, id: FileId) -> PathBuf {
        let name = Path::new(self.name(id));
        match self.entries[id.0 as usize].spelling {
            Some(spelling) => self.names.as_spelt(name, spelling),
            None => self.names.path(name),
        }
    }

    /// The file's folder, held open from the second time that it is asked for, and its name there.
    pub fn open_folder(&mut self, id: FileId) -> Option<(Arc<File>, String)> {
        if self.open_folders == MOST_OPEN_FOLDERS {
            self.close_folders();
        }
        let entry = &self.entries[id.0 as usize];
        if !cfg!(unix) || entry.aspect != Aspect::Content || entry.length == ODD {
            return None;
        }
        let name = &self.texts.joined[entry.start as usize..][..entry.length as usize];
        let (folder, file) = name.rsplit_once('/').unwrap_or((".", name));
        let Some(open) = self.folders.get_mut(folder) else {
            self.folders.insert(folder.into(), None);
            return None;
        };
        if open.is_none() && !folder.is_empty() {
            *open = File::open(self.names.path(Path::new(folder)).join(".")).ok().map(Arc::new);
            self.open_folders += usize::from(open.is_some());
        }
        Some((open.clone()?, file.into()))
    }

    /// Programs and servers need the descriptors, and a program may replace a folder.
    pub fn close_folders(&mut self) {
        if self.open_folders > 0 {
            self.folders.clear();
            self.open_folders = 0;
        }
    }
}

fn intern(
    name: &OsStr,
    ids: &mut HashTable<FileId>,
    entries: &mut Vec<Entry>,
    texts: &mut Texts,
) -> FileId {
    let hash = |name: &OsStr| FxBuildHasher.hash_one(name.as_encoded_bytes());
    let own = hash(name);
    if let Some(&id) = ids.find(own, |id| texts.of(&entries[id.0 as usize]) == name) {
        return id;
    }
    let id = FileId(entries.len() as u32);
    entries.push(texts.add(name));
    ids.insert_unique(own, id, |id| hash(texts.of(&entries[id.0 as usize])));
    id
}
