//! The channels of any supported file.

use crate::container::Container;
use crate::input::Input;
use crate::limits::Shape;
use crate::pcm::Pcm;
use crate::wav::Wav;
use crate::{Error, Warning};

pub enum Stream {
    Pcm(Box<Pcm>),
}

impl Stream {
    pub fn open(file: &Input) -> Result<Stream, Error> {
        match Container::find(file)? {
            (Container::Wav, input) => Ok(Stream::Pcm(Box::new(Pcm::new(Wav::parse(&input)?)?))),
            _ => Err(Error::Unsupported("a compressed format".into())),
        }
    }

    pub fn shape(&self) -> Shape {
        let Stream::Pcm(pcm) = self;
        pcm.shape
    }

    pub fn needs_scrub(&self) -> bool {
        let Stream::Pcm(pcm) = self;
        pcm.encoding.is_float()
    }

    pub fn read(&mut self, planes: &mut [Vec<f32>], frames: usize) -> Result<(), Error> {
        let Stream::Pcm(pcm) = self;
        pcm.read(planes, frames)
    }

    pub fn warnings(&self) -> Vec<Warning> {
        let Stream::Pcm(pcm) = self;
        pcm.cut.iter().cloned().collect()
    }
}
