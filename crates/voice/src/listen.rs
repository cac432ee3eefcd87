use std::path::PathBuf;

use cuebake_job::{Diagnostic, Host, Job, Parcel, Product, portable};
use cuebake_lipsync::{Analyzer, Options, TimingSource, TranscriptSource, perform};
use serde::{Deserialize, Serialize};

use crate::ledger::HASH_LENGTH;

/// The job that measures one recording. It follows that recording's value of [`Transcripts`](crate::Transcripts).
#[derive(Debug, Serialize, Deserialize)]
pub struct Listen {
    pub audio: PathBuf,
    /// How the recording's lip sync is made.
    pub options: Options,
    /// Whether a page is to show its mouth.
    pub keeps_track: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Heard {
    pub hash: String,
    pub seconds: f64,
    pub mismatches: Vec<String>,
    pub track: String,
}

impl Heard {
    /// `None` for a recording of no line, and for one that could not be read.
    pub fn decode(value: &[u8]) -> Option<Self> {
        postcard::from_bytes(value).ok()
    }
}

impl Listen {
    /// The inverse of [`Job::parcel`].
    pub fn unpack(parcel: &[u8]) -> Option<Self> {
        postcard::from_bytes(parcel).ok()
    }
}

impl Job for Listen {
    fn kind(&self) -> &'static str {
        "voice-listen"
    }

    fn options(&self) -> Vec<u8> {
        let options = self.options.with_paths(|_| PathBuf::new());
        postcard::to_stdvec(&(options, self.keeps_track)).expect("options are plain data")
    }

    fn parcel(&self) -> Option<Parcel> {
        let (audio, options) = (portable(&self.audio), self.options.with_paths(portable));
        let job = postcard::to_stdvec(&Self { audio, options, ..*self }).ok()?;
        Some(Parcel { job, may_read: self.options.neighbours(&self.audio) })
    }

    fn run(&self, host: &dyn Host) -> Result<Product, Diagnostic> {
        let line = host.values()[0];
        if line.is_empty() {
            return Ok(Product::default());
        }
        let mut options = self.options.clone();
        options.transcript = TranscriptSource::Script;
        if !self.keeps_track {
            // With no words to check, only the length is wanted.
            options.analyzer =
                if line.trim_ascii().is_empty() { Analyzer::Loudness } else { Analyzer::Speech };
            options.timing = TimingSource::None;
        }
        let performance = perform(host, &self.audio, &options)?;
        let mut hasher = blake3::Hasher::new();
        let hashed =
            host.open(&self.audio).and_then(|source| hasher.update_reader(source).map(drop));
        hashed.map_err(|error| Diagnostic::cannot_read(&self.audio, &error))?;
        let heard = Heard {
            hash: hasher.finalize().to_hex()[..HASH_LENGTH].into(),
            seconds: (performance.seconds() * 1000.0).round() / 1000.0,
            mismatches: performance.mismatches().iter().map(|it| it.message.clone()).collect(),
            track: if self.keeps_track { performance.track() } else { String::new() },
        };
        let value = postcard::to_stdvec(&heard).expect("what was heard is plain data");
        Ok(Product { values: vec![value], ..Product::default() })
    }
}
