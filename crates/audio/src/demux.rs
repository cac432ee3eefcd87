//! Containers to packets. Each one also knows in its own way where the sound starts and ends, and
//! how much was lost to damage.

pub mod adts;
pub mod aiff;
pub mod blocks;
pub mod caf;
mod edit;
pub mod flac;
pub mod mp3;
pub mod mp4;
pub mod ogg;
mod pages;

mod reader;

use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::packet::Packet;

use crate::Error;

pub type Demuxed = (Box<dyn Demuxer>, Track);

pub trait Demuxer: Send {
    /// Not called again after `Item::End`.
    fn next(&mut self) -> Result<Item, Error>;
}

pub enum Item {
    Packet(Packet),
    /// This many samples are missing here.
    Lost(u64),
    /// Another recording was joined on.
    Restart(Box<Track>),
    End(Ending),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Clean,
    Abrupt,
    FormatChanges,
}

/// Counts are in samples of one channel.
pub struct Track {
    pub params: AudioCodecParameters,
    /// What the encoder put before the sound. If negative, the sound starts that much later.
    pub delay: i64,
    /// The length without delay and padding, if the file states it.
    pub length: Option<u64>,
}
