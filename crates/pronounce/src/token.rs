//! Cuts speech into words, and tells a word's own punctuation from the sentence's.

use unicode_normalization::char::is_combining_mark;

use crate::fold::{fold, is_apostrophe, is_hyphen};
use crate::{dictionary, numeral};

pub fn tokens(speech: &str) -> impl Iterator<Item = &str> {
    Tokens { speech, at: 0, is_in_quotes: false }
}

struct Tokens<'a> {
    speech: &'a str,
    at: usize,
    /// Inside single quotes, an apostrophe after a word closes them.
    is_in_quotes: bool,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        loop {
            let (before, rest) = self.speech.split_at(self.at);
            let first = rest.chars().next()?;
            let after = &rest[first.len_utf8()..];
            let length = if starts_word(rest) || is_number_prefix(before, first, after) {
                self.with_final_apostrophe(rest, word_length(rest))
            } else if is_apostrophe(first) && starts_word(after) {
                self.elision_length(rest)
            } else if is_spoken_sign(before, first, after) {
                first.len_utf8()
            } else {
                self.is_in_quotes &= !is_apostrophe(first);
                0
            };
            self.at += length.max(first.len_utf8());
            if length > 0 {
                return Some(&rest[..length]);
            }
        }
    }
}

impl Tokens<'_> {
    /// The length of a word like "'em", or 0 if the apostrophe opens a quotation.
    fn elision_length(&mut self, rest: &str) -> usize {
        let length = word_length(rest);
        if !rest.starts_with('‘') && dictionary::look_up(&fold(&rest[..length])).is_some() {
            return length;
        }
        self.is_in_quotes = true;
        0
    }

    fn with_final_apostrophe(&self, rest: &str, length: usize) -> usize {
        let (word, after) = rest.split_at(length);
        match after.chars().next() {
            Some(c) if is_apostrophe(c) && c != '`' && !self.is_in_quotes => {
                let is_own = word.ends_with(['n', 's', 'o', 'l', 'N', 'S', 'O', 'L']);
                length + if is_own { c.len_utf8() } else { 0 }
            }
            _ => length,
        }
    }
}

/// Some emoji count as letters or digits in Unicode, as ℹ️, 🅰 and 1️⃣ do.
fn starts_word(text: &str) -> bool {
    let mut chars = text.chars();
    let is_letter = |c: char| c.is_alphanumeric() && !('\u{1f000}'..='\u{1faff}').contains(&c);
    chars.next().is_some_and(is_letter) && !matches!(chars.next(), Some('\u{fe0f}' | '\u{20e3}'))
}

fn starts_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

fn is_number_prefix(before: &str, c: char, after: &str) -> bool {
    let stands_apart = before.is_empty() || before.ends_with(char::is_whitespace);
    starts_digit(after)
        && (numeral::is_currency(c) || c == '#' || stands_apart && matches!(c, '-' | '−' | '.'))
}

/// A row of signs is a ruler or a curse, as in "====" and "@#$%!".
fn is_spoken_sign(before: &str, c: char, after: &str) -> bool {
    let is_sign = |c: char| "&+=@%#$*^~<>".contains(c);
    "&+=@%×°$£€¥".contains(c) && !before.ends_with(is_sign) && !after.starts_with(is_sign)
}

/// The first character is taken on trust.
fn word_length(text: &str) -> usize {
    for (at, c) in text.char_indices().skip(1) {
        let (word, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let follows_digit = word.ends_with(|c: char| c.is_ascii_digit());
        let belongs = match c {
            _ if is_apostrophe(c) || is_hyphen(c) => starts_word(after),
            '.' if !follows_digit => is_initial(word.chars().rev()) && is_initial(after.chars()),
            '.' | ':' | '/' => follows_digit && starts_digit(after),
            ',' => follows_digit && after.bytes().take_while(u8::is_ascii_digit).count() == 3,
            '%' | '°' => follows_digit,
            _ if numeral::is_currency(c) => follows_digit,
            '\u{fe00}'..='\u{fe0f}' | '\u{20e3}' => false,
            _ => starts_word(&text[at..]) || is_combining_mark(c),
        };
        if !belongs {
            return at;
        }
    }
    text.len()
}

/// Whether a letter stands alone, as those of "U.S.A" do and the "s" of "it's" does not.
fn is_initial(mut chars: impl Iterator<Item = char>) -> bool {
    chars.next().is_some_and(|c| c.is_ascii_alphabetic())
        && !chars.next().is_some_and(|c| c.is_alphanumeric() || is_apostrophe(c))
}
