//! Checks that need other programs or the shared data.

mod accuracy;
mod encodings;
mod neon;
mod pictures;

use crate::Chore;

pub const ALL: &[Chore] = &[
    ("accuracy", accuracy::check),
    ("encodings", encodings::check),
    ("pictures", pictures::check),
    ("neon", neon::check),
];
