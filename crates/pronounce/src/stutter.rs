//! False starts, as in "w-w-what" and "th-the".

use crate::Phone;
use crate::sound::Sound;

/// How `part` sounds if it is a false start of `word`: as the word begins, not as a letter's name.
pub fn false_start(part: &str, word: &str, sound: &Sound) -> Option<Sound> {
    let is_letters = part.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_start = (1..word.len().min(4)).contains(&part.len()) && word.starts_with(part);
    if !is_letters || !is_start {
        return None;
    }
    let consonants = |phones: &[Phone]| phones.iter().take_while(|p| !p.is_vowel()).count();
    let start = |phones: &[Phone], count: usize| phones.iter().copied().take(count).collect();
    match part.find(['a', 'e', 'i', 'o', 'u']) {
        None => {
            let count = part.len() - part[1..].matches('h').count();
            let bare = sound.map(|phones| start(phones, count.min(consonants(phones)).max(1)));
            let released = bare.map(|phones| [phones, &[Phone::AH]].concat());
            Some(Sound::any_of([bare, released]))
        }
        Some(vowel) if vowel + 1 == part.len() => {
            Some(sound.map(|phones| start(phones, consonants(phones) + 1)))
        }
        Some(_) => None,
    }
}
