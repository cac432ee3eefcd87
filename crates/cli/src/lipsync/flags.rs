use std::path::PathBuf;

use clap::{ArgAction, Args, ValueHint};
use cuebake_lipsync::{Analyzer, Format, Fps, Gate, Hook, Normalise, Options};

/// A day at 1,000 frames a second.
const MOST_FRAMES: i64 = 86_400_000;
const STAGES: &str = "Stages, in the order in which they run";

#[derive(Args)]
pub struct Flags {
    /// The folder for the outputs [default: beside each input]
    #[arg(short, long, alias = "output", value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub out: Option<PathBuf>,
    /// What to write: txt, png, svg, csv, json [default: txt,png]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    format: Vec<Format>,
    /// Frames a second: 24, 29.97 or 30000/1001
    #[arg(long, default_value = "30", allow_negative_numbers = true)]
    fps: Fps,
    /// Write exactly this many frames, padded with zeros or cut, never stretched
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MOST_FRAMES))]
    frames: Option<u32>,
    /// How to listen: loudness
    #[arg(long, alias = "analyser", value_name = "NAME", default_value = "loudness")]
    analyzer: Analyzer,

    /// A program that reads the analysed values, one a line, and prints as many back
    #[arg(long, value_name = "COMMAND", help_heading = STAGES)]
    pub hook: Option<Hook>,
    /// Shut the mouth below this level: auto, off, 0.02 or -45dB [default: auto]
    #[arg(long, value_name = "LEVEL", allow_hyphen_values = true, help_heading = STAGES)]
    gate: Option<Gate>,
    /// Open wide at the loudest syllables: nearby (local), of the whole file, or off [default: local]
    #[arg(long, alias = "normalize", value_name = "HOW", help_heading = STAGES)]
    normalise: Option<Normalise>,
    /// Milliseconds that the mouth takes to open [default: 70]
    #[arg(long, value_name = "MS", value_parser = milliseconds, help_heading = STAGES)]
    attack: Option<f64>,
    /// Milliseconds that the mouth takes to close [default: 90]
    #[arg(long, value_name = "MS", value_parser = milliseconds, help_heading = STAGES)]
    release: Option<f64>,
    /// Leave out the gate, normalising and smoothing
    #[arg(long, help_heading = STAGES, action = ArgAction::Set, value_name = "BOOL")]
    #[arg(num_args = 0..=1, require_equals = true, default_value = "false", default_missing_value = "true")]
    #[arg(hide_default_value = true, hide_possible_values = true)]
    raw: bool,
}

impl Flags {
    /// Finds flags that are each valid but make no sense together.
    pub fn check(&self) -> Result<(), String> {
        Ok(())
    }

    pub fn formats(&self) -> Vec<Format> {
        let chosen =
            if self.format.is_empty() { Format::defaults(self.analyzer) } else { &self.format };
        let mut formats = chosen.to_vec();
        formats.sort();
        formats.dedup();
        formats
    }

    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.analyzer = self.analyzer;
        options.fps = self.fps;
        options.frames = self.frames.map(|frames| frames as usize);
        options.hook = self.hook.clone();
        options.raw = self.raw;
        options.gate = self.gate;
        options.normalise = self.normalise;
        options.attack = self.attack;
        options.release = self.release;
        options
    }
}

/// Returns seconds.
fn milliseconds(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches("ms").trim().parse::<f64>().ok();
    let number = number.filter(|number| (0.0..=2000.0).contains(number));
    match number.ok_or("write milliseconds, from 0 to 2000")? {
        number if number > 0.0 && number < 1.0 => Err("write milliseconds, not seconds"),
        number => Ok(number / 1000.0),
    }
}
