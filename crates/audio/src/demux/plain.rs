//! Containers that symphonia reads with little help.

use symphonia::default::formats::{AdtsReader, AiffReader, CafReader};

use super::reader::{Access, Reader};
use super::{Demuxed, Track};
use crate::Error;
use crate::input::Input;
use crate::limits::Shape;

/// How far into an AIFF file its description is looked for, to explain a refusal.
const AIFF_HEADER_BYTES: u64 = 4096;

/// Raw AAC, which states neither its delay nor its length.
pub fn adts(input: &Input) -> Result<Demuxed, Error> {
    let reader = Reader::open(input, Access::Forward, AdtsReader::try_new)?;
    let track = Track { length: None, ..reader.describe() };
    Ok((Box::new(reader), track))
}

/// Reading forward is what keeps the samples of a cut file, but the description may follow them.
pub fn aiff(input: &Input) -> Result<Demuxed, Error> {
    let reader = Reader::open(input, Access::Forward, AiffReader::try_new)
        .or_else(|_| Reader::open(input, Access::Random, AiffReader::try_new))
        .map_err(|error| aiff_refusal(input, &error).unwrap_or(error))?;
    let track = reader.describe();
    Ok((Box::new(reader), track))
}

pub fn caf(input: &Input) -> Result<Demuxed, Error> {
    let reader = Reader::open(input, Access::Random, CafReader::try_new)?;
    let track = reader.describe();
    Ok((Box::new(reader), track))
}

/// Names the field of the `COMM` chunk that symphonia refused.
fn aiff_refusal(input: &Input, error: &Error) -> Option<Error> {
    let head = input.bytes(0, AIFF_HEADER_BYTES).ok()?;
    let body = head.get(head.windows(4).position(|id| id == b"COMM")? + 8..)?;
    let channels = u16::from_be_bytes(*body.first_chunk()?);
    // The rate is an 80-bit float: a biased exponent, then the digits.
    let exponent = u16::from_be_bytes(*body.get(8..)?.first_chunk()?);
    let digits = u32::from_be_bytes(*body.get(10..)?.first_chunk()?);
    let rate = digits.checked_shr((16383 + 31u32).checked_sub(exponent.into())?).unwrap_or(0);
    Shape::new(rate, channels.into()).err().or_else(|| {
        let codec = body.get(18..22).filter(|_| matches!(error, Error::Unsupported(_)))?;
        Some(Error::Unsupported(format!("AIFF codec \"{}\"", codec.escape_ascii())))
    })
}
