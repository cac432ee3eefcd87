//! What an export is told of its lines' recordings.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub struct Recordings {
    /// The source language, and then each that has a recording anywhere in the project.
    pub languages: Vec<String>,
    /// By ID: the take that counts, in each language that has one.
    pub takes: BTreeMap<String, Vec<Recording>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Recording {
    /// Its place in [`Recordings::languages`].
    pub language: usize,
    /// From the voice folder, with `/` between the parts.
    pub audio: String,
    /// Of its content, so that a page which holds the sound has another key when that changes.
    pub hash: String,
    pub take: u32,
    pub seconds: f64,
    pub status: TakeStatus,
    /// The mouth as JSON, if a page is to show it.
    pub track: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum TakeStatus {
    Recorded,
    Missing,
    /// The line has changed since.
    Rewritten,
    /// The speech is not the line.
    Mismatched,
}

impl TakeStatus {
    pub fn name(self) -> &'static str {
        ["recorded", "missing", "rewritten", "mismatched"][self as usize]
    }
}

impl Recordings {
    pub fn encode(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("recordings are plain data")
    }

    pub(crate) fn decode(bytes: &[u8]) -> Self {
        postcard::from_bytes(bytes).expect("the join wrote this")
    }

    pub(crate) fn of(&self, id: &str) -> &[Recording] {
        self.takes.get(id).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn find(&self, id: &str, language: usize) -> Option<&Recording> {
        self.of(id).iter().find(|recording| recording.language == language)
    }
}
