//! One audio track of any of symphonia's format readers.

use std::io::{self, ErrorKind, Read, Seek, SeekFrom};

use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::errors::{Error as Failure, Result as Attempt};
use symphonia::core::formats::{self, FormatOptions, FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream};

use super::{Demuxer, Ending, Item, Track};
use crate::Error;
use crate::input::Input;

pub struct Reader {
    pub format: Box<dyn FormatReader>,
    pub track: formats::Track,
}

/// Given a source that can seek, some readers look at its end or guess a length from its size.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Random,
    Forward,
}

impl Reader {
    pub fn open<F: FormatReader + 'static>(
        input: &Input,
        access: Access,
        new: fn(MediaSourceStream<'static>, FormatOptions) -> Attempt<F>,
    ) -> Result<Reader, Error> {
        let media = Box::new(Media { input: input.clone(), access });
        let stream = MediaSourceStream::new(media, Default::default());
        let format = new(stream, Default::default()).map_err(|failure| explain(failure, input))?;
        let format: Box<dyn FormatReader> = Box::new(format);
        Ok(Reader { track: audio_track(&*format)?, format })
    }

    /// The track as the reader describes it.
    pub fn describe(&self) -> Track {
        let params = self.track.codec_params.as_ref().and_then(|params| params.audio());
        Track {
            params: params.cloned().unwrap_or_else(AudioCodecParameters::new),
            delay: self.track.delay.unwrap_or(0).into(),
            // Writers that cannot seek back leave zero.
            length: self.track.num_frames.filter(|&frames| frames > 0),
        }
    }
}

impl Demuxer for Reader {
    fn next(&mut self) -> Result<Item, Error> {
        loop {
            return Ok(match self.format.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track.id => continue,
                Ok(Some(packet)) => Item::Packet(packet),
                Ok(None) => Item::End(Ending::Clean),
                Err(Failure::ResetRequired) => {
                    self.track = audio_track(&*self.format)?;
                    Item::Restart(Box::new(self.describe()))
                }
                // If a read really failed, `Input` has kept that error for the decoder to report.
                Err(_) => Item::End(Ending::Abrupt),
            });
        }
    }
}

fn audio_track(format: &dyn FormatReader) -> Result<formats::Track, Error> {
    let track = format.first_track_known_codec(TrackType::Audio);
    track.or_else(|| format.first_track(TrackType::Audio)).cloned().ok_or(Error::NoAudioTrack)
}

/// Why a header could not be read.
fn explain(failure: Failure, input: &Input) -> Error {
    match failure {
        Failure::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
            Error::CutHeader { length: input.end() }
        }
        Failure::Unsupported(what) if what.contains("compression") || what.contains("codec") => {
            Error::Unsupported("an uncommon codec".into())
        }
        _ => Error::Damaged("its header is not valid"),
    }
}

struct Media {
    input: Input,
    access: Access,
}

impl Read for Media {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.read(buffer)
    }
}

impl Seek for Media {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.input.seek(to)
    }
}

impl MediaSource for Media {
    fn is_seekable(&self) -> bool {
        self.access == Access::Random
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.input.len())
    }
}
