//! Plays a recording once, to whoever analyses it.

use std::path::Path;

use cuebake_audio::Decoder;
use cuebake_job::{Diagnostic, Host};

use crate::Format;
use crate::preview::Playback;
use crate::waveform::Waveform;

pub struct Recording<'a> {
    host: &'a dyn Host,
    path: &'a Path,
    decoder: Decoder,
    waveform: Option<Waveform>,
    playback: Option<Playback>,
}

/// What is left of a recording once it has been played.
pub struct Sound {
    pub rate: u32,
    pub samples: u64,
    pub waveform: Option<Waveform>,
    pub playback: Option<Playback>,
    /// The decoder's warnings.
    pub flaws: Vec<String>,
}

impl Sound {
    pub fn seconds(&self) -> f64 {
        self.samples as f64 / f64::from(self.rate)
    }
}

impl<'a> Recording<'a> {
    /// Keeps as much of the sound as `formats` show.
    pub fn open(
        host: &'a dyn Host,
        path: &'a Path,
        formats: &[Format],
    ) -> Result<Self, Diagnostic> {
        let source = host.open(path).map_err(|error| Diagnostic::cannot_read(path, &error))?;
        let decoder = Decoder::open(Box::new(source)).map_err(|error| undecodable(path, &error))?;
        let waveform =
            formats.iter().any(|it| it.shows_waveform()).then(|| Waveform::new(decoder.rate()));
        let playback = formats.contains(&Format::Html).then(|| Playback::new(decoder.rate()));
        Ok(Self { host, path, decoder, waveform, playback })
    }

    pub fn rate(&self) -> u32 {
        self.decoder.rate()
    }

    pub fn play(mut self, mut listen: impl FnMut(&[f32])) -> Result<Sound, Diagnostic> {
        let mut samples = 0;
        while let Some(block) = self.decoder.next_block().map_err(|e| undecodable(self.path, &e))? {
            samples += block.len() as u64;
            listen(block);
            self.waveform.iter_mut().for_each(|waveform| waveform.push(block));
            self.playback.iter_mut().for_each(|playback| playback.push(block));
            self.host.progress(self.decoder.progress());
        }
        self.playback.iter_mut().for_each(Playback::finish);
        let mut flaws = Vec::new();
        for warning in self.decoder.warnings() {
            flaws.push(warning.to_string());
            let diagnostic = Diagnostic::warning(self.path, warning.to_string());
            self.host.report(diagnostic.remedy(warning.remedy()));
        }
        let Self { decoder, waveform, playback, .. } = self;
        Ok(Sound { rate: decoder.rate(), samples, waveform, playback, flaws })
    }
}

/// Whether this is the error of a sound file that has no samples.
pub fn is_soundless(error: &Diagnostic) -> bool {
    error.message == cuebake_audio::Error::NoSamples.to_string()
}

fn undecodable(path: &Path, error: &cuebake_audio::Error) -> Diagnostic {
    Diagnostic::error(path, error.to_string()).remedy(error.remedy())
}
