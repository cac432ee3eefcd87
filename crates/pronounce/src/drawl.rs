//! Spellings that are drawn out, and the noises that writers spell.

use crate::Phone::{self, *};
use crate::rules;
use crate::sound::Sound;

/// Each run of letters doubles the spellings to try.
const MOST_RUNS: usize = 4;

/// Keeps three of a longer run of one letter, which is enough to show that it is drawn out.
pub fn shorten(word: &str) -> String {
    let mut short = String::new();
    let mut run = 0;
    for c in word.chars() {
        run = if c.is_alphabetic() && short.ends_with(c) { run + 1 } else { 1 };
        if run <= 3 {
            short.push(c);
        }
    }
    short
}

/// `word` is plain letters.
pub fn read(word: &str, find: impl Fn(&str) -> Option<Sound>) -> Option<Sound> {
    let runs: Vec<&[u8]> = word.as_bytes().chunk_by(|a, b| a == b).collect();
    let single: String = runs.iter().map(|run| char::from(run[0])).collect();
    if let Some(phones) = noise(&single) {
        return Some(Sound::new(phones.iter().map(|phones| phones.to_vec())));
    }
    if runs.iter().all(|run| run.len() < 3) {
        return None;
    }
    let spellings = spellings(&runs);
    let known = Sound::any_of(spellings.iter().filter_map(|spelling| find(spelling)));
    known.if_any().or_else(|| find(&single)).or_else(|| {
        Sound::any_of(spellings.iter().take(2).map(|spelling| rules::guess(spelling))).if_any()
    })
}

/// Each long run as one letter or as two: "goood" may be "good" or "god".
fn spellings(runs: &[&[u8]]) -> Vec<String> {
    let mut spellings = vec![String::new()];
    for (index, run) in runs.iter().enumerate() {
        let is_inside = index > 0 && index + 1 < runs.len();
        let counts = match run {
            [_, _, _, ..] if spellings.len() >= 1 << MOST_RUNS => vec![1],
            [b'e', _, _, ..] => vec![2, 1],
            [b'o', _, _, ..] if is_inside => vec![2, 1],
            [_, _, _, ..] => vec![1, 2],
            _ => vec![run.len()],
        };
        let letter = char::from(run[0]).to_string();
        let grown = |start: &String| -> Vec<String> {
            counts.iter().map(|&count| format!("{start}{}", letter.repeat(count))).collect()
        };
        spellings = spellings.iter().flat_map(grown).collect();
    }
    spellings
}

/// The dictionary would name these letters, or lacks the word.
fn noise(single: &str) -> Option<&'static [&'static [Phone]]> {
    Some(match single {
        "a" | "ah" => &[&[AA], &[AE]],
        "e" => &[&[IY]],
        "ek" => &[&[IY, K]],
        "o" | "oh" => &[&[UW], &[OW]],
        "u" | "uh" => &[&[AH], &[UW]],
        "m" | "mh" => &[&[M]],
        "hm" => &[&[HH, M], &[M]],
        "mhm" => &[&[M, HH, M]],
        "hmph" | "hmf" => &[&[HH, M, F], &[HH, AH, M, F]],
        "n" => &[&[N]],
        "f" => &[&[F]],
        "h" => &[&[HH]],
        "r" => &[&[ER]],
        "s" => &[&[S]],
        "z" => &[&[Z]],
        "sh" => &[&[SH]],
        "br" => &[&[B, ER]],
        "gr" => &[&[G, ER]],
        "pf" => &[&[P, F]],
        "pft" => &[&[P, F, T]],
        "pst" => &[&[P, S, T]],
        "tsk" => &[&[T, S, K], &[T, IH, S, K]],
        _ => return None,
    })
}
