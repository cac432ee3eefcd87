//! Ogg: Vorbis, Opus and FLAC.
//!
//! After a lost page symphonia times the next one as if nothing were missing, and its timestamps
//! jump only on the page after that. So the holes are found beforehand, and the packets that follow
//! one are held back until the jump tells how long it was.

use std::collections::VecDeque;

use symphonia::core::codecs::audio::well_known::CODEC_ID_OPUS;
use symphonia::core::packet::Packet;
use symphonia::default::formats::OggReader;

use super::pages::{self, Survey};
use super::reader::{Access, Reader};
use super::{Demuxed, Demuxer, Item, Track};
use crate::Error;
use crate::input::Input;

const MAX_PACKETS_A_PAGE: usize = 255;
/// A first page later than this means a capture of a broadcast, not a damaged start.
const MAX_LOST_START: i64 = 1 << 18;

struct Ogg {
    reader: Reader,
    survey: Survey,
    held: VecDeque<Item>,
}

pub fn open(input: &Input) -> Result<Demuxed, Error> {
    let survey = pages::survey(input)?;
    // A damaged page near either end makes symphonia give up, but it passes over what is no page.
    let mut input = input.clone();
    survey.damaged.iter().for_each(|&start| input.patch(start, &[0]));
    let reader = Reader::open(&input, Access::Random, OggReader::try_new).map_err(|error| {
        let head = input.bytes(28, 8).unwrap_or_default();
        if head == b"Speex   " { Error::Unsupported("Speex".into()) } else { error }
    })?;
    let mut ogg = Ogg { reader, survey, held: VecDeque::new() };
    let track = ogg.start_track();
    Ok((Box::new(ogg), track))
}

impl Demuxer for Ogg {
    fn next(&mut self) -> Result<Item, Error> {
        let item = match self.held.pop_front() {
            Some(item) => item,
            None => self.reader.next()?,
        };
        match item {
            Item::Restart(_) => Ok(Item::Restart(Box::new(self.start_track()))),
            Item::Packet(packet)
                if self.survey.holes.remove(&(packet.track_id, packet.pts.get())) =>
            {
                self.measure_hole(packet)
            }
            item => Ok(item),
        }
    }
}

impl Ogg {
    fn start_track(&mut self) -> Track {
        let mut track = self.reader.describe();
        let first = self.reader.track.start_ts.get();
        // The timestamps of Opus count its delay. Those of Vorbis start below zero instead.
        let counted = if track.params.codec == CODEC_ID_OPUS { track.delay } else { 0 };
        let mut late = first.saturating_add(track.delay - counted).max(0);
        if self.survey.holes.remove(&(self.reader.track.id, 0)) && late <= MAX_LOST_START {
            self.held.push_back(Item::Lost(std::mem::take(&mut late) as u64));
        }
        track.delay = track.delay.max(first.saturating_neg());
        track.length = track.length.map(|end| end.saturating_sub(late as u64 + counted as u64));
        track
    }

    fn measure_hole(&mut self, first: Packet) -> Result<Item, Error> {
        let end_of = |packet: &Packet| packet.pts.saturating_add(packet.block_dur()).get();
        let mut expected = end_of(&first);
        self.held.push_front(Item::Packet(first));
        let mut resumes = expected;
        while resumes == expected && self.held.len() <= MAX_PACKETS_A_PAGE {
            let item = self.reader.next()?;
            let Item::Packet(packet) = &item else {
                resumes = self.reader.track.num_frames.map_or(expected, |end| end as i64);
                self.held.push_back(item);
                break;
            };
            resumes = packet.pts.get();
            if resumes == expected {
                (expected, resumes) = (end_of(packet), end_of(packet));
            }
            self.held.push_back(item);
        }
        Ok(Item::Lost(resumes.saturating_sub(expected).max(0) as u64))
    }
}
