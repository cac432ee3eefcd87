use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Options {
    /// Of the files and of the deck in Anki.
    pub name: Option<String>,
    pub language: Language,
    /// Empty for each kind whose source is given.
    pub kinds: Vec<Kind>,
    pub all: bool,
    pub jlpt: Vec<Level>,
    pub tags: Vec<String>,
    pub excluded_tags: Vec<String>,
    pub order: Option<Order>,
    pub reverse: bool,
    pub no_sound: bool,
    pub words: Option<PathBuf>,
    pub from_text: Option<PathBuf>,
    pub known: Option<PathBuf>,
    pub levels: Option<PathBuf>,
    pub kanjidic: Option<PathBuf>,
    pub grammar: Option<PathBuf>,
    pub sentences: Option<PathBuf>,
    pub pitch: Option<PathBuf>,
    pub template: Option<PathBuf>,
    /// The previous deck, if it is not the one that is replaced.
    pub update: Option<PathBuf>,
}

impl Options {
    /// Each file that an option may name, always in the same place.
    pub fn files(&self) -> [Option<&Path>; 10] {
        let Self { words, from_text, known, levels, kanjidic, grammar, sentences, pitch, .. } =
            self;
        [
            words,
            from_text,
            known,
            levels,
            kanjidic,
            grammar,
            sentences,
            pitch,
            &self.template,
            &self.update,
        ]
        .map(Option::as_deref)
    }

    /// The same with each of [`Self::files`] under another name.
    pub(crate) fn with_paths(&self, rename: fn(&Path) -> PathBuf) -> Self {
        let [
            words,
            from_text,
            known,
            levels,
            kanjidic,
            grammar,
            sentences,
            pitch,
            template,
            update,
        ] = self.files().map(|file| file.map(rename));
        let options = Self { words, from_text, known, levels, kanjidic, ..self.clone() };
        Self { grammar, sentences, pitch, template, update, ..options }
    }

    pub(crate) fn has(&self, kind: Kind) -> bool {
        match kind {
            _ if !self.kinds.is_empty() => self.kinds.contains(&kind),
            Kind::Vocabulary => true,
            Kind::Kanji => self.kanjidic.is_some(),
            Kind::Grammar => self.grammar.is_some(),
        }
    }
}

macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($(#[$own:meta])* $variant:ident = $word:literal),* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum $name { $($(#[$own])* $variant),* }

        impl $name {
            pub fn all() -> impl Iterator<Item = Self> {
                [$(Self::$variant),*].into_iter()
            }

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $word),* }
            }
        }

        impl FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                let found = Self::all().find(|it| it.name().eq_ignore_ascii_case(text.trim()));
                found.ok_or_else(|| format!("choose from {}", [$($word),*].join(", ")))
            }
        }
    };
}

named!(Format { Apkg = "apkg", Csv = "csv", Sqlite = "sqlite", Html = "html" });
named!(Kind { Vocabulary = "vocabulary", Kanji = "kanji", Grammar = "grammar" });
named!(Order {
    /// The easiest level first, and in each the commonest words.
    Level = "level",
    /// The words that the text, or else the language, uses most.
    Frequency = "frequency",
    /// As the list or the text has them.
    Given = "given"
});

impl Format {
    /// What follows the deck's name, in each file that the format may have.
    pub fn suffixes(self) -> &'static [&'static str] {
        match self {
            Self::Apkg => &[".apkg"],
            Self::Csv => &[".vocabulary.csv", ".kanji.csv", ".grammar.csv"],
            Self::Sqlite => &[".sqlite"],
            Self::Html => &[".cards.html"],
        }
    }
}

/// Of the JLPT. The easiest, N5, sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Level(u8);

impl FromStr for Level {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits = text.trim_matches(|letter: char| "JLPTNjlptn -_:\t".contains(letter));
        let number = digits.parse::<u8>().ok().filter(|number| (1..=5).contains(number));
        number.map(|number| Self(5 - number)).ok_or("the levels are N5, N4, N3, N2 and N1")
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "N{}", 5 - self.0)
    }
}

impl Level {
    /// From 0 for N5, with 5 for no level.
    pub(crate) fn difficulty(level: Option<Self>) -> u8 {
        level.map_or(5, |level| level.0)
    }
}

/// Of the meanings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Language(String);

/// JMdict's code, KANJIDIC2's, and other names.
const LANGUAGES: [&[&str]; 11] = [
    &["eng", "en", "english"],
    &["ger", "de", "deu", "german"],
    &["fre", "fr", "fra", "french"],
    &["dut", "nl", "nld", "dutch"],
    &["spa", "es", "spanish"],
    &["rus", "ru", "russian"],
    &["hun", "hu", "hungarian"],
    &["slv", "sl", "slovenian"],
    &["swe", "sv", "swedish"],
    &["por", "pt", "portuguese"],
    &["ita", "it", "italian"],
];

impl Language {
    pub(crate) fn code(&self) -> &str {
        &self.0
    }

    pub(crate) fn short_code(&self) -> &str {
        LANGUAGES.iter().find(|names| names[0] == self.0).map_or(&self.0, |names| names[1])
    }
}

impl Default for Language {
    fn default() -> Self {
        Self(cuebake_dictionary::ENGLISH.into())
    }
}

impl FromStr for Language {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().to_lowercase();
        match LANGUAGES.iter().find(|names| names.contains(&&*text)) {
            Some(names) => Ok(Self(names[0].into())),
            None if text.len() == 3 && text.bytes().all(|it| it.is_ascii_lowercase()) => {
                Ok(Self(text))
            }
            None => Err("write JMdict's code for it, such as eng, ger or fre"),
        }
    }
}
