use std::fs::{File, Metadata};
use std::io;
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

/// A BLAKE3 hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Digest(pub [u8; 32]);

impl Digest {
    /// Stands for a file that is not there.
    pub const ABSENT: Self = Self([0; 32]);
    /// Stands for a file that cannot be hashed, such as a pipe. No step that read one is reused.
    pub const UNKNOWN: Self = Self([1; 32]);

    pub fn of(bytes: &[u8]) -> Self {
        Self(blake3::hash(bytes).into())
    }

    pub fn of_file(path: &Path) -> io::Result<Self> {
        Ok(Self(blake3::Hasher::new().update_reader(File::open(path)?)?.finalize().into()))
    }

    /// Lengths are hashed too, so that no two lists share a digest.
    pub fn of_parts<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> Self {
        let mut joined = Vec::with_capacity(512);
        for part in parts {
            joined.extend_from_slice(&(part.len() as u64).to_le_bytes());
            joined.extend_from_slice(part);
        }
        Self::of(&joined)
    }
}

/// What the file system says of a file. While it stays the same, the file need not be hashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    size: u64,
    modified: Duration,
    /// Moves on every write, even when a program puts the modification time back.
    changed: Duration,
    inode: u64,
}

impl Stamp {
    pub fn of(metadata: &Metadata) -> Self {
        let modified = since_epoch(metadata.modified().unwrap_or(UNIX_EPOCH));
        #[cfg(unix)]
        let (changed, inode) = {
            use std::os::unix::fs::MetadataExt;
            (Duration::new(metadata.ctime() as u64, metadata.ctime_nsec() as u32), metadata.ino())
        };
        #[cfg(not(unix))]
        let (changed, inode) = (modified, 0);
        Self { size: metadata.len(), modified, changed, inode }
    }

    /// False while a second write could still land on the same tick of the file system's clock.
    pub fn is_settled(&self) -> bool {
        let tick_ms = if self.changed.subsec_nanos() == 0 { 2000 } else { 20 };
        since_epoch(SystemTime::now()).abs_diff(self.changed) > Duration::from_millis(tick_ms)
    }
}

fn since_epoch(time: SystemTime) -> Duration {
    time.duration_since(UNIX_EPOCH).unwrap_or_default()
}
