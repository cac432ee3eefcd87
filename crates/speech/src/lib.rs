//! Samples to phone probabilities to timed phones and words, with an embedded model.
//!
//! [`listen`] or a [`Listener`] runs the network over a stream, and leaves a [`Hearing`]. From that,
//! [`recognise_phonemes`] picks the likeliest sounds, and [`align_text`] fits a transcript to them.
//! [`recognise`] and [`align`] do the same with the phones of English alone.
//! [`recognise_expecting`] can also draw on what English is likely to say.
//! Time is counted in steps of 10 ms. Every result is the same on every CPU.

#![warn(missing_docs)]

mod align;
mod chunk;
mod cutter;
mod dense;
mod english;
mod features;
mod hearing;
mod kernel;
mod listener;
mod network;
mod recognise;
mod resample;
mod segment;
mod step;
mod threads;
mod voicing;
mod weights;

pub use align::{Alignment, Departure, GOOD_FIT, SpokenWord, Trust, align, align_text, text_fit};
pub use hearing::{Hearing, STEPS_A_SECOND};
pub use listener::{Listener, Source, listen};
pub use recognise::{Expecting, recognise, recognise_expecting, recognise_phonemes};
pub use resample::{Passband, Resampler};
pub use segment::Segment;
pub use step::STATES;
pub use threads::Threads;

#[cfg(feature = "benchmark")]
#[doc(hidden)]
pub mod benchmark {
    /// The name of the kernel in use, the multiply-adds that it did, and the network's outputs.
    pub fn run_network(features: &[[f32; 40]]) -> (String, usize, Vec<[f32; 168]>) {
        let kernel = crate::kernel::Kernel::fastest();
        let work = crate::weights::WEIGHTS.multiply_adds() * features.len() / 2;
        let features = crate::features::Features { bands: features.to_vec(), colour: [0.0; 40] };
        (format!("{kernel:?}"), work, crate::network::outputs(&features, kernel))
    }
}
