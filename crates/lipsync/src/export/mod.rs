//! One exporter a file.

mod csv;
mod cues;
mod graph;
mod json;
mod txt;

use std::str::FromStr;

use crate::Analyzer;
use crate::performance::Performance;

/// A kind of output file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Format {
    Txt,
    Png,
    Svg,
    Cues,
    Csv,
    Json,
}

impl Format {
    const ALL: &[Self] = &[Self::Txt, Self::Png, Self::Svg, Self::Cues, Self::Csv, Self::Json];

    pub fn all() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied()
    }

    pub fn defaults(analyzer: Analyzer) -> &'static [Self] {
        match analyzer {
            Analyzer::Speech => &[Self::Txt, Self::Png, Self::Cues],
            Analyzer::Loudness => &[Self::Txt, Self::Png],
        }
    }

    pub fn name(self) -> &'static str {
        self.name_and_suffix().0
    }

    /// What follows the recording's name in the file's.
    pub fn suffix(self) -> &'static str {
        self.name_and_suffix().1
    }

    fn name_and_suffix(self) -> (&'static str, &'static str) {
        match self {
            Self::Txt => ("txt", ".mouth.txt"),
            Self::Png => ("png", ".mouth.png"),
            Self::Svg => ("svg", ".mouth.svg"),
            Self::Cues => ("cues", ".cues.tsv"),
            Self::Csv => ("csv", ".mouth.csv"),
            Self::Json => ("json", ".mouth.json"),
        }
    }

    pub(crate) fn is_picture(self) -> bool {
        matches!(self, Self::Png | Self::Svg)
    }

    pub(crate) fn holds_cues(self) -> bool {
        matches!(self, Self::Cues | Self::Json)
    }

    pub(crate) fn write(
        self,
        name: &str,
        performance: &Performance,
    ) -> Result<Vec<u8>, cuebake_chart::Error> {
        Ok(match self {
            Self::Txt => txt::write(performance),
            Self::Png => graph::draw(name, performance, |chart| chart.png())?,
            Self::Svg => graph::draw(name, performance, |chart| chart.svg())?.into_bytes(),
            Self::Cues => cues::write(performance),
            Self::Csv => csv::write(performance),
            Self::Json => json::write(name, performance),
        })
    }
}

impl FromStr for Format {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let found = Self::ALL.iter().find(|format| format.name().eq_ignore_ascii_case(text.trim()));
        found.copied().ok_or_else(|| {
            let names: Vec<&str> = Self::ALL.iter().map(|format| format.name()).collect();
            format!("choose from {}", names.join(", "))
        })
    }
}

/// Every format rounds the curve alike, so that all hold the same numbers.
fn thousandths(value: f32) -> u16 {
    (value * 1000.0).round() as u16
}
