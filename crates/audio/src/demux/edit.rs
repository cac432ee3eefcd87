//! Where an MP4 file says that its sound starts and ends, which symphonia does not pass on.

use std::io;

use crate::Error;
use crate::input::Input;

/// More boxes than this in one place are not an index.
const MAX_BOXES: usize = 1024;

/// The `moov` box.
pub struct Movie(Input);

/// The start of a track's edit list.
pub struct Edit {
    /// Silence before the sound, and the length of the sound, both in `ticks_a_second`.
    pub wait: u64,
    pub played: u64,
    pub ticks_a_second: u32,
    /// What is left out at the start, in the track's own ticks.
    pub skipped: u64,
}

impl Movie {
    pub fn find(file: &Input) -> Result<Movie, Error> {
        let movie = children(file, b"moov")?.into_iter().next();
        match movie {
            Some((_, Fit::Cut { .. })) => Err(Error::CutHeader { length: file.end() }),
            Some((movie, Fit::Whole)) => Ok(Movie(movie)),
            None => Err(Error::MissingIndex { length: file.end() }),
        }
    }

    /// Whether more sound follows in fragments, which its lengths do not count.
    pub fn is_fragmented(&self) -> io::Result<bool> {
        Ok(descend(&self.0, &[b"mvex"])?.is_some())
    }

    pub fn edit(&self, track_id: u32) -> io::Result<Option<Edit>> {
        let ticks_a_second = after_dates(&head(&self.0, &[b"mvhd"])?);
        for (track, _) in children(&self.0, b"trak")? {
            if after_dates(&head(&track, &[b"tkhd"])?) == Some(track_id) {
                let list = head(&track, &[b"edts", b"elst"])?;
                return Ok(ticks_a_second.and_then(|ticks| Edit::parse(&list, ticks)));
            }
        }
        Ok(None)
    }

    /// The delay and length in samples, as Apple's encoders state them: in a tag of hex numbers.
    pub fn itunes_gapless(&self) -> io::Result<Option<(u32, u64)>> {
        let Some(meta) = descend(&self.0, &[b"udta", b"meta"])? else { return Ok(None) };
        // Four bytes of version and flags come before the boxes in `meta`.
        let Some(tags) = descend(&meta.range(4, u64::MAX), &[b"ilst"])? else { return Ok(None) };
        for (tag, _) in children(&tags, b"----")? {
            if head(&tag, &[b"name"])?.ends_with(b"iTunSMPB") {
                let data = head(&tag, &[b"data"])?;
                let text = String::from_utf8_lossy(data.get(8..).unwrap_or_default());
                let field = |n| u64::from_str_radix(text.split_whitespace().nth(n)?, 16).ok();
                let delay = field(1).and_then(|delay| delay.try_into().ok());
                return Ok(delay.zip(field(3).filter(|&length| length > 0)));
            }
        }
        Ok(None)
    }
}

impl Edit {
    fn parse(list: &[u8], ticks_a_second: u32) -> Option<Edit> {
        let width = if *list.first()? == 1 { 8 } else { 4 };
        let mut wait = 0u64;
        for entry in list.get(8..)?.chunks_exact(2 * width + 4) {
            let played = number(&entry[..width]);
            let start = &entry[width..2 * width];
            // An entry that starts at -1 is empty.
            if start[0] & 0x80 == 0 {
                return Some(Edit { wait, played, ticks_a_second, skipped: number(start) });
            }
            wait = wait.saturating_add(played);
        }
        None
    }
}

/// Shrinks a cut box of packets to what is there, since symphonia would read none of it.
pub fn with_cut_closed(file: &Input) -> io::Result<Input> {
    let mut closed = file.clone();
    if let Some((_, Fit::Cut { at })) = children(file, b"mdat")?.pop() {
        // A size of zero also means the rest of the file.
        closed.patch(at, &u32::try_from(file.len() - at).unwrap_or(0).to_be_bytes());
    }
    Ok(closed)
}

enum Fit {
    Whole,
    /// The box that starts here runs past the end of its parent.
    Cut {
        at: u64,
    },
}

/// The contents of the boxes called `name` directly inside `parent`.
fn children(parent: &Input, name: &[u8; 4]) -> io::Result<Vec<(Input, Fit)>> {
    let mut found = Vec::new();
    let mut at = 0;
    for _ in 0..MAX_BOXES {
        let header = parent.bytes(at, 16)?;
        let (header_len, len) = match header.get(..8).map(|header| number(&header[..4])) {
            Some(0) => (8, parent.len() - at),
            Some(1) if header.len() == 16 => (16, number(&header[8..])),
            Some(len) => (8, len),
            None => break,
        };
        let Some(body_len) = len.checked_sub(header_len) else { break };
        if header[4..8] == *name {
            let body = parent.range(at + header_len, body_len);
            let fit = if body.len() == body_len { Fit::Whole } else { Fit::Cut { at } };
            found.push((body, fit));
        }
        at = at.saturating_add(len);
    }
    Ok(found)
}

fn descend(parent: &Input, path: &[&[u8; 4]]) -> io::Result<Option<Input>> {
    let [name, rest @ ..] = path else { return Ok(Some(parent.clone())) };
    children(parent, name)?.first().map_or(Ok(None), |(child, _)| descend(child, rest))
}

/// The first bytes of the box at `path`, or none if it is absent.
fn head(parent: &Input, path: &[&[u8; 4]]) -> io::Result<Vec<u8>> {
    descend(parent, path)?.map_or(Ok(Vec::new()), |found| found.bytes(0, 256))
}

/// The field after the two dates that open `mvhd` (its ticks a second) and `tkhd` (its ID).
fn after_dates(body: &[u8]) -> Option<u32> {
    let at = if *body.first()? == 1 { 20 } else { 12 };
    body.get(at..)?.first_chunk().copied().map(u32::from_be_bytes)
}

fn number(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |value, &byte| value << 8 | u64::from(byte))
}
