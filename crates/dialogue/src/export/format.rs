use std::str::FromStr;

use serde::Serialize;

/// A kind of output file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub enum Format {
    Unreal,
    UnrealStrings,
    Unity,
    Godot,
    Json,
    Po,
    Xliff,
    Xlsx,
    Voice,
    Xml,
    Graph,
    Html,
}

/// In the order of the enum: each format's name, and what follows the document's name in the file's.
const FORMATS: [(Format, &str, &str); 12] = [
    (Format::Unreal, "unreal", ".unreal.csv"),
    (Format::UnrealStrings, "unreal-strings", ".unreal-strings.csv"),
    (Format::Unity, "unity", ".unity.csv"),
    (Format::Godot, "godot", ".godot.csv"),
    (Format::Json, "json", ".dialogue.json"),
    (Format::Po, "po", ".pot"),
    (Format::Xliff, "xliff", ".xlf"),
    (Format::Xlsx, "xlsx", ".translate.xlsx"),
    (Format::Voice, "voice", ".voice.xlsx"),
    (Format::Xml, "xml", ".events.xml"),
    (Format::Graph, "graph", ".graph.svg"),
    (Format::Html, "html", ".play.html"),
];

impl Format {
    pub fn all() -> impl Iterator<Item = Self> {
        FORMATS.into_iter().map(|(format, _, _)| format)
    }

    pub fn suffix(self) -> &'static str {
        FORMATS[self as usize].2
    }

    /// Whether it follows the story into other documents.
    pub(crate) fn goes_on(self) -> bool {
        matches!(self, Self::Graph | Self::Html)
    }
}

impl FromStr for Format {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let found = FORMATS.iter().find(|(_, name, _)| name.eq_ignore_ascii_case(text.trim()));
        found
            .map(|(format, _, _)| *format)
            .ok_or_else(|| format!("choose from {}", FORMATS.map(|(_, name, _)| name).join(", ")))
    }
}
