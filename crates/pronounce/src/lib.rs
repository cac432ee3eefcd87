//! Turns the transcript of a voice line into words and their possible pronunciations.

mod dictionary;
mod phone;

pub use phone::{Phone, UnknownPhone};

/// One word of a transcript.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    /// As the writer spelt it, without the punctuation around it.
    pub text: String,
    /// Likeliest first, distinct, at most four. None for a word that cannot be sounded out.
    pub pronunciations: Vec<Vec<Phone>>,
    /// Whether it comes from spelling rules.
    pub is_guessed: bool,
}

/// A game's own words.
#[derive(Clone, Debug, Default)]
pub struct Lexicon {}

/// A mistake in a lexicon. Lines and columns count from 1, columns in characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LexiconError {
    pub line: usize,
    pub column: usize,
    pub message: String,
    pub remedy: String,
}

impl Lexicon {
    pub fn parse(_text: &str) -> Result<Lexicon, Vec<LexiconError>> {
        Ok(Lexicon {})
    }
}

/// The spoken words of `text`, in order.
pub fn pronounce(text: &str, _lexicon: &Lexicon) -> Vec<Word> {
    text.split(|c: char| !c.is_alphanumeric() && c != '\'')
        .filter(|word| !word.is_empty())
        .map(|word| Word {
            text: word.to_owned(),
            pronunciations: dictionary::look_up(&word.to_lowercase()),
            is_guessed: false,
        })
        .collect()
}
