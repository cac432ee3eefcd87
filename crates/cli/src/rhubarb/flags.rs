use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use cuebake_job::Encoding;
use cuebake_lipsync::{Fps, LanguageSource, Options, Shapes, TimingSource, TranscriptSource};

use super::level::Level;

/// Rhubarb Lip Sync's command line, for the add-ons that call it
#[derive(Parser)]
#[command(
    name = "rhubarb",
    rename_all = "camelCase",
    args_override_self = true,
    max_term_width = 100
)]
pub struct Flags {
    /// The recording
    #[arg(required_unless_present = "version")]
    pub input: Option<PathBuf>,
    /// The file to write [default: stdout]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// How the cues are written
    #[arg(short = 'f', long, value_name = "FORMAT", default_value = "tsv", ignore_case = true)]
    pub export_format: Format,
    /// phonetic ignores the dialog file, and does not expect English
    #[arg(short, long, value_name = "NAME", default_value = "pocketSphinx", ignore_case = true)]
    recognizer: Recognizer,
    /// What is said, which may differ from the speech
    #[arg(short, long, value_name = "FILE")]
    pub dialog_file: Option<PathBuf>,
    #[arg(long, value_name = "LABEL", help = Encoding::HELP)]
    pub encoding: Option<Encoding>,
    /// Which of G, H and X the character has
    #[arg(long, value_name = "LETTERS", default_value = "GHX", value_parser = extended_shapes)]
    pub extended_shapes: String,
    /// Frames a second in a dat file, from 24 to 100
    #[arg(long, value_name = "N", default_value = "24", value_parser = frame_rate)]
    pub dat_frame_rate: f64,
    /// Call the shapes in a dat file by Preston Blair's names
    #[arg(long)]
    pub dat_use_preston_blair: bool,
    /// How many threads to use [default: one a core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Show nothing but errors
    #[arg(short, long)]
    pub quiet: bool,
    /// Report on stderr as one JSON object a line
    #[arg(long)]
    pub machine_readable: bool,
    /// The least important messages to show
    #[arg(long, value_name = "LEVEL", default_value = "error", ignore_case = true)]
    pub console_level: Level,
    /// A file for the messages
    #[arg(long, value_name = "FILE")]
    pub log_file: Option<PathBuf>,
    /// The least important messages to put in that file
    #[arg(long, value_name = "LEVEL", default_value = "debug", ignore_case = true)]
    pub log_level: Level,
    /// Say what this program is, and which Rhubarb it stands in for
    #[arg(long)]
    pub version: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Tsv,
    Xml,
    Json,
    Dat,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
#[value(rename_all = "camelCase")]
enum Recognizer {
    PocketSphinx,
    Phonetic,
}

impl Flags {
    /// A caller expects no file to count that it did not name.
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.transcript = match (&self.dialog_file, &self.recognizer) {
            (Some(file), Recognizer::PocketSphinx) => TranscriptSource::File(file.clone()),
            _ => TranscriptSource::None,
        };
        if matches!(self.recognizer, Recognizer::Phonetic) {
            // People choose it for speech that is not English. This code means "undetermined".
            options.language = LanguageSource::Named("und".into());
        }
        options.timing = TimingSource::None;
        options.shapes = self.extended_shapes.parse::<Shapes>().unwrap_or_default();
        if self.export_format == Format::Dat {
            options.fps = format!("{:.3}", self.dat_frame_rate).parse::<Fps>().unwrap_or_default();
        }
        options
    }
}

fn extended_shapes(text: &str) -> Result<String, &'static str> {
    // A Windows caller's empty string may arrive with its quotes.
    let letters = text.trim_matches('"').to_uppercase();
    if letters.chars().any(|letter| !"GHX".contains(letter)) {
        return Err("the extended shapes are G, H and X");
    }
    Ok(letters)
}

fn frame_rate(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|rate| (24.0..=100.0).contains(rate))
        .ok_or("write a rate from 24 to 100")
}
