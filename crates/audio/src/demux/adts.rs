//! Raw AAC, which states neither its delay nor its length.

use symphonia::core::errors::Error as Failure;
use symphonia::default::formats::AdtsReader;

use super::reader::{Access, Reader};
use super::{Demuxed, Demuxer, Ending, Item, Track};
use crate::Error;
use crate::input::Input;

const SAMPLES_A_PACKET: u64 = 1024;

struct Adts(Reader);

pub fn open(input: &Input) -> Result<Demuxed, Error> {
    let reader = Reader::open(input, Access::Forward, AdtsReader::try_new)?;
    let track = Track { length: None, ..reader.describe() };
    Ok((Box::new(Adts(reader)), track))
}

impl Demuxer for Adts {
    /// After a bad header, the reader looks for the next.
    fn next(&mut self) -> Result<Item, Error> {
        Ok(match self.0.format.next_packet() {
            Ok(Some(packet)) => Item::Packet(packet),
            Ok(None) => Item::End(Ending::Clean),
            Err(Failure::DecodeError(_) | Failure::Unsupported(_)) => Item::Lost(SAMPLES_A_PACKET),
            Err(_) => Item::End(Ending::Abrupt),
        })
    }
}
