//! Raw AAC, which states neither its delay nor its length.

use symphonia::default::formats::AdtsReader;

use super::reader::{Access, Reader};
use super::{Demuxed, Track};
use crate::Error;
use crate::input::Input;

pub fn open(input: &Input) -> Result<Demuxed, Error> {
    let reader = Reader::open(input, Access::Forward, AdtsReader::try_new)?;
    let track = Track { length: None, ..reader.describe() };
    Ok((Box::new(reader), track))
}
