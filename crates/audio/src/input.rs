//! The caller's bytes, shared between readers that each keep their own place.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Where the bytes come from. It needs no buffer of its own.
pub trait Source: Read + Seek + Send + Sync {}

impl<T: Read + Seek + Send + Sync> Source for T {}

/// A range of the source that reads like a file.
#[derive(Clone)]
pub struct Input {
    shared: Arc<Mutex<Shared>>,
    start: u64,
    len: u64,
    position: u64,
    /// Bytes that read otherwise than they are stored, by their place in the source.
    patches: Arc<BTreeMap<u64, u8>>,
}

struct Shared {
    source: Box<dyn Source>,
    /// Where the source stands, if known.
    position: Option<u64>,
    /// Demuxers take some read errors for the end of the file, so the first is kept here.
    failure: Option<io::Error>,
}

impl Input {
    pub fn new(mut source: Box<dyn Source>) -> io::Result<Input> {
        let len = source.seek(SeekFrom::End(0))?;
        let shared = Arc::new(Mutex::new(Shared { source, position: None, failure: None }));
        Ok(Input { shared, start: 0, len, position: 0, patches: Arc::default() })
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    /// Where this range ends in the source.
    pub fn end(&self) -> u64 {
        self.start + self.len
    }

    /// As much of the `len` bytes from `start` as exists.
    pub fn range(&self, start: u64, len: u64) -> Input {
        let start = start.min(self.len);
        let len = len.min(self.len - start);
        Input { start: self.start + start, len, position: 0, ..self.clone() }
    }

    /// Makes `bytes` appear at `start`, to get a flawed header past a strict reader.
    pub fn patch(&mut self, start: u64, bytes: &[u8]) {
        Arc::make_mut(&mut self.patches).extend((self.start + start..).zip(bytes.iter().copied()));
    }

    /// The same bytes as `range`, in memory.
    pub fn bytes(&self, start: u64, len: u64) -> io::Result<Vec<u8>> {
        let mut range = self.range(start, len);
        let mut bytes = vec![0; range.len as usize];
        range.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    /// The share of this range that lies before the end of the latest read.
    pub fn share_read(&self) -> f32 {
        let read = self.lock().position.unwrap_or(0).saturating_sub(self.start);
        (read as f64 / self.len.max(1) as f64).min(1.0) as f32
    }

    /// Fails if any read of the source has failed since the last check.
    pub fn check(&self) -> io::Result<()> {
        self.lock().failure.take().map_or(Ok(()), Err)
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Shared {
    fn read_at(&mut self, position: u64, buffer: &mut [u8]) -> io::Result<usize> {
        if self.position.take() != Some(position) {
            self.source.seek(SeekFrom::Start(position))?;
        }
        let count = loop {
            match self.source.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.position = Some(position + count as u64);
        Ok(count)
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wanted = self.len.saturating_sub(self.position).min(buffer.len() as u64) as usize;
        if wanted == 0 {
            return Ok(0);
        }
        let start = self.start + self.position;
        let mut shared = self.lock();
        let result = shared.read_at(start, &mut buffer[..wanted]);
        let count = result.map_err(|error| shared.failure.get_or_insert(error).kind())?;
        drop(shared);
        for (&at, &byte) in self.patches.range(start..start + count as u64) {
            buffer[(at - start) as usize] = byte;
        }
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Input {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(step) => self.position.checked_add_signed(step),
            SeekFrom::End(step) => self.len.checked_add_signed(step),
        };
        self.position = position.ok_or(io::ErrorKind::UnexpectedEof)?;
        Ok(self.position)
    }
}
