//! MP4, M4A and MOV.

use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia::core::units::Duration;
use symphonia::default::formats::IsoMp4Reader;

use super::edit::{Movie, with_cut_closed};
use super::reader::{Access, Reader};
use super::{Demuxed, Demuxer, Item};
use crate::Error;
use crate::codec::Codec;
use crate::input::Input;

struct Mp4 {
    reader: Reader,
    rate: u32,
    ticks_a_second: u32,
}

pub fn open(input: &Input) -> Result<Demuxed, Error> {
    let input = &with_cut_closed(input)?;
    let movie = Movie::find(input)?;
    let reader = Reader::open(input, Access::Random, IsoMp4Reader::try_new)?;
    let mut track = reader.describe();
    if track.params.codec == CODEC_ID_MP3 {
        track.params.channels = mp3_channels(input)?;
    }
    // The container's own field for the rate stops at 65535 Hz.
    let rate = Codec::new(&track.params)?.shape.rate;
    let ticks_a_second = reader.track.time_base.map_or(rate, |base| base.denom.get());
    let is_whole = !movie.is_fragmented()?;
    let ticks = reader.track.duration.map(Duration::get).filter(|&ticks| ticks > 0 && is_whole);
    let stored = ticks.map(|ticks| rescale(ticks, ticks_a_second, rate));

    track.length = stored;
    if let Some(edit) = movie.edit(reader.track.id)? {
        let skipped = rescale(edit.skipped, ticks_a_second, rate);
        let [wait, played, tick] =
            [edit.wait, edit.played, 1].map(|ticks| rescale(ticks, edit.ticks_a_second, rate));
        // An edit is often rounded to milliseconds, so within that the stored length is the truth.
        let length = stored.map(|stored| stored.saturating_sub(skipped));
        let length = length.map(|all| if played > 0 && played + tick < all { played } else { all });
        track.delay = skipped as i64 - wait as i64;
        track.length = length.map(|length| length + wait);
    }
    if track.delay == 0
        && let Some((delay, length)) = movie.itunes_gapless()?
    {
        track.delay = delay.into();
        track.length = stored.map(|stored| length.min(stored.saturating_sub(delay.into())));
    }
    Ok((Box::new(Mp4 { reader, rate, ticks_a_second }), track))
}

impl Demuxer for Mp4 {
    fn next(&mut self) -> Result<Item, Error> {
        let mut item = self.reader.next()?;
        if let Item::Packet(packet) = &mut item {
            packet.dur = Duration::new(rescale(packet.dur.get(), self.ticks_a_second, self.rate));
        }
        Ok(item)
    }
}

/// For MP3 only the frames themselves tell the channels, in the top bits of their fourth byte.
fn mp3_channels(input: &Input) -> Result<Option<Channels>, Error> {
    let mut reader = Reader::open(input, Access::Random, IsoMp4Reader::try_new)?;
    let Item::Packet(first) = reader.next()? else { return Err(Error::NoSamples) };
    Ok(first.data.get(3).map(|mode| Channels::Discrete(if mode >> 6 == 3 { 1 } else { 2 })))
}

/// Ticks to samples, capped so far above any real length that sums of them cannot overflow.
fn rescale(ticks: u64, ticks_a_second: u32, rate: u32) -> u64 {
    let samples = u128::from(ticks) * u128::from(rate) / u128::from(ticks_a_second.max(1));
    samples.min(1 << 60) as u64
}
