//! Titles that name no language, but seem meant to.

use super::names::{LANGUAGE, VARIETY};
use super::{MAX_NAME, language_code, primary};

/// Whether `title` is like "Frnch", "French v2", "GER" or "jp".
pub fn resembles_a_language(title: &str) -> bool {
    let title = title.trim();
    let mut words = title.split(|letter: char| !letter.is_alphabetic());
    title.len() <= MAX_NAME && (is_like_a_code(title) || words.any(is_like_a_name))
}

fn is_like_a_code(title: &str) -> bool {
    let title = title.replace(['_', ' ', '('], "-");
    let code = primary(&title);
    let is_short_name = |name: &str| name.to_lowercase().starts_with(&code.to_lowercase());
    match code.len() {
        _ if !code.bytes().all(|byte| byte.is_ascii_alphabetic()) => false,
        // Other capitals, as in "VO" and "QA", are seldom a language.
        2 => {
            code == code.to_lowercase()
                || language_code(code).is_some()
                || VARIETY.name(code).is_some()
        }
        3 => LANGUAGE.all().any(is_short_name),
        _ => false,
    }
}

fn is_like_a_name(word: &str) -> bool {
    let word = word.to_lowercase();
    LANGUAGE.all().any(|name| {
        let slips = match name.chars().count() {
            ..5 => 0,
            5..8 => 1,
            _ => 2,
        };
        strsim::osa_distance(&word, &name.to_lowercase()) <= slips
    })
}
