//! Finds where an Ogg file has lost pages.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

use crate::input::Input;
use crate::lookahead::Lookahead;

const HEADER_BYTES: usize = 27;
const MAX_PAGE_BYTES: usize = HEADER_BYTES + 255 + 255 * 255;
const MAX_LISTED: usize = 4096;

#[derive(Default)]
pub struct Survey {
    /// For each run of lost pages, its stream and the timestamp at which it starts.
    pub holes: BTreeSet<(u32, i64)>,
    /// Where the first few damaged pages start.
    pub damaged: Vec<u64>,
}

pub fn survey(input: &Input) -> io::Result<Survey> {
    let mut bytes = Lookahead::new(input.clone());
    let mut survey = Survey::default();
    let mut streams = BTreeMap::new();
    while let ahead @ [_, ..] = bytes.peek(MAX_PAGE_BYTES)? {
        let Some(page) = Page::parse(ahead) else {
            if ahead.starts_with(b"OggS") && survey.damaged.len() < MAX_LISTED {
                survey.damaged.push(bytes.position());
            }
            bytes.skip(1);
            continue;
        };
        let (sequence, end) = streams.entry(page.stream).or_insert((page.sequence, 0));
        if page.sequence > sequence.saturating_add(1) {
            survey.holes.insert((page.stream, *end));
        }
        *sequence = page.sequence;
        // A page on which no packet ends has a timestamp of -1.
        if page.end >= 0 {
            *end = page.end;
        }

        bytes.skip(page.len as u64);
    }
    Ok(survey)
}

struct Page {
    stream: u32,
    sequence: u32,
    end: i64,

    len: usize,
}

impl Page {
    fn parse(bytes: &[u8]) -> Option<Page> {
        let header = bytes.get(..HEADER_BYTES).filter(|header| header.starts_with(b"OggS"))?;
        let lacing = bytes.get(HEADER_BYTES..HEADER_BYTES + usize::from(header[26]))?;
        let len = HEADER_BYTES + lacing.iter().map(|&len| 1 + usize::from(len)).sum::<usize>();
        let word = |at: usize| header[at..].first_chunk().copied().map(u32::from_le_bytes);
        let mut checksum = Crc32::new(0);
        for part in [&header[..22], &[0; 4], bytes.get(26..len)?] {
            checksum.process_buf_bytes(part);
        }
        let end = i64::from_le_bytes(*header[6..].first_chunk()?);
        let page = Page { stream: word(14)?, sequence: word(18)?, end, len };
        (checksum.crc() == word(22)?).then_some(page)
    }
}
