//! A reader for searching: it shows the bytes ahead without consuming them.

use std::io;

use crate::input::Input;

const READ_BYTES: usize = 64 << 10;

pub struct Lookahead {
    input: Input,
    position: u64,
    buffer: Vec<u8>,
    buffer_start: u64,
}

impl Lookahead {
    pub fn new(input: Input) -> Lookahead {
        Lookahead { input, position: 0, buffer: Vec::new(), buffer_start: 0 }
    }

    /// At least `len` bytes, unless the input ends first.
    pub fn peek(&mut self, len: usize) -> io::Result<&[u8]> {
        let wanted_end = (self.position + len as u64).min(self.input.len());
        if wanted_end > self.buffer_start + self.buffer.len() as u64 {
            self.buffer = self.input.bytes(self.position, (len + READ_BYTES) as u64)?;
            self.buffer_start = self.position;
        }
        Ok(self.buffer.get((self.position - self.buffer_start) as usize..).unwrap_or_default())
    }

    pub fn position(&self) -> u64 {
        self.position
    }

    pub fn skip(&mut self, len: u64) {
        self.position += len;
    }
}
