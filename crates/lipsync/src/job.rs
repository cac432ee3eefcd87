use std::path::PathBuf;

use cuebake_job::{Artifact, Diagnostic, Host, Job, Product};

use crate::performance::Performance;
use crate::recording::Recording;
use crate::{Analyzer, Format, Options, loudness, speech, stages};

/// The job of turning one recording into its output files.
#[derive(Debug)]
pub struct Lipsync {
    audio: PathBuf,
    name: String,
    outputs: Vec<(Format, PathBuf)>,
    options: Options,
}

impl Lipsync {
    /// `name` is what the outputs call the recording, as in the title of the graph.
    pub fn new(
        audio: PathBuf,
        name: String,
        outputs: Vec<(Format, PathBuf)>,
        options: Options,
    ) -> Self {
        Self { audio, name, outputs, options }
    }

    fn perform(&self, host: &dyn Host) -> Result<Performance, Diagnostic> {
        let options = &self.options;
        let is_drawn = self.outputs.iter().any(|(format, _)| format.is_picture());
        let recording = Recording::open(host, &self.audio, is_drawn)?;
        let mut performance = match options.analyzer {
            Analyzer::Speech => {
                let transcript = speech::Transcript::find(host, &self.audio, options)?;
                speech::analyse(host, recording, transcript, options)?
            }
            Analyzer::Loudness => loudness::analyse(recording, options)?,
        };
        let curve = &mut performance.curve;
        if let Some(hook) = &options.hook {
            *curve = hook.apply(host, &self.audio, curve, options.fps)?;
        }
        if !options.raw {
            stages::apply(curve, options);
        }
        curve.iter_mut().for_each(|value| *value = stages::clamp(*value));
        if options.analyzer == Analyzer::Loudness
            && self.outputs.iter().any(|(format, _)| format.holds_cues())
        {
            performance.cues = loudness::cues(&performance, options);
        }
        if let Some(frames) = options.frames {
            performance.fit_to(frames);
        }
        Ok(performance)
    }
}

impl Job for Lipsync {
    fn kind(&self) -> &'static str {
        "lipsync"
    }

    fn options(&self) -> Vec<u8> {
        let formats: Vec<&str> = self.outputs.iter().map(|(format, _)| format.name()).collect();
        serde_json::to_vec(&(&self.name, formats, &self.options)).expect("options are plain data")
    }

    fn run(&self, host: &dyn Host) -> Result<Product, Diagnostic> {
        let performance = self.perform(host)?;
        let artifacts = self.outputs.iter().map(|(format, path)| {
            let bytes = format.write(&self.name, &performance);
            let bytes = bytes.map_err(|error| Diagnostic::error(path, error.to_string()))?;
            Ok(Artifact::new(path.clone(), bytes))
        });
        Ok(Product { artifacts: artifacts.collect::<Result<_, _>>()?, ..Product::default() })
    }
}
