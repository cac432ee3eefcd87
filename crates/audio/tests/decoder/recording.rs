//! Decodes a whole file, checking on the way what holds for every file.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use cuebake_audio::{Decoder, Error, Source};

pub struct Recording {
    pub rate: u32,
    pub samples: Vec<f32>,
    /// Each message, a line break, and its remedy.
    pub warnings: Vec<String>,
}

pub fn read(source: impl Source + 'static) -> Result<Recording, Error> {
    let mut decoder = Decoder::open(Box::new(source))?;
    let (mut samples, mut progress) = (Vec::new(), 0.0);
    while let Some(block) = decoder.next_block()? {
        assert!(!block.is_empty() && block.iter().all(|sample| (sample * sample).is_finite()));
        samples.extend_from_slice(block);
        assert!((progress..=1.0).contains(&decoder.progress()));
        progress = decoder.progress();
    }
    assert!(!samples.is_empty());
    assert_eq!(decoder.progress(), 1.0);
    let warnings = decoder.warnings().iter().map(|w| format!("{w}\n{}", w.remedy())).collect();
    Ok(Recording { rate: decoder.rate(), samples, warnings })
}

#[track_caller]
pub fn decode(bytes: &[u8]) -> Recording {
    read(Cursor::new(bytes.to_vec())).unwrap()
}

/// The samples of a file that must give no warning.
#[track_caller]
pub fn samples(bytes: &[u8]) -> Vec<f32> {
    let recording = decode(bytes);
    assert_eq!(recording.warnings, [""; 0]);
    recording.samples
}

pub fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data")
}

pub fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(fixtures().join(name)).unwrap()
}

/// Where `needle` starts, each time it occurs.
pub fn places(bytes: &[u8], needle: &[u8]) -> Vec<usize> {
    (0..bytes.len()).filter(|&at| bytes[at..].starts_with(needle)).collect()
}
