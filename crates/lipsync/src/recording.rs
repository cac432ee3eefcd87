//! Plays a recording once, to whoever analyses it.

use std::path::Path;

use cuebake_audio::Decoder;
use cuebake_job::{Diagnostic, Host};

use crate::waveform::Waveform;

pub struct Recording<'a> {
    host: &'a dyn Host,
    path: &'a Path,
    decoder: Decoder,
    waveform: Option<Waveform>,
}

/// What is left of a recording once it has been played.
pub struct Sound {
    pub rate: u32,
    pub samples: u64,
    pub waveform: Option<Waveform>,
}

impl Sound {
    pub fn seconds(&self) -> f64 {
        self.samples as f64 / f64::from(self.rate)
    }
}

impl<'a> Recording<'a> {
    pub fn open(host: &'a dyn Host, path: &'a Path, is_drawn: bool) -> Result<Self, Diagnostic> {
        let source = host.open(path).map_err(|error| Diagnostic::cannot_read(path, &error))?;
        let decoder = Decoder::open(Box::new(source)).map_err(|error| undecodable(path, &error))?;
        let waveform = is_drawn.then(|| Waveform::new(decoder.rate()));
        Ok(Self { host, path, decoder, waveform })
    }

    pub fn rate(&self) -> u32 {
        self.decoder.rate()
    }

    pub fn play(mut self, mut listen: impl FnMut(&[f32])) -> Result<Sound, Diagnostic> {
        let mut samples = 0;
        while let Some(block) = self.decoder.next_block().map_err(|e| undecodable(self.path, &e))? {
            samples += block.len() as u64;
            listen(block);
            if let Some(waveform) = &mut self.waveform {
                waveform.push(block);
            }
            self.host.progress(self.decoder.progress());
        }
        for warning in self.decoder.warnings() {
            let diagnostic = Diagnostic::warning(self.path, warning.to_string());
            self.host.report(diagnostic.remedy(warning.remedy()));
        }
        Ok(Sound { rate: self.decoder.rate(), samples, waveform: self.waveform })
    }
}

fn undecodable(path: &Path, error: &cuebake_audio::Error) -> Diagnostic {
    Diagnostic::error(path, error.to_string()).remedy(error.remedy())
}
