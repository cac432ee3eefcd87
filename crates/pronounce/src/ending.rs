//! Words made of a stem and an English ending. Each function is told how to find a stem.

use crate::Phone::{self, *};
use crate::sound::Sound;

/// An ending's phones, given the last phone of the stem.
type Ending = fn(Phone) -> &'static [Phone];

const CLITICS: [(&str, Ending); 6] = [
    ("'s", hiss),
    ("'d", past),
    ("'ll", |last| if last.is_vowel() { &[L] } else { &[AH, L] }),
    ("'ve", |last| if last.is_vowel() { &[V] } else { &[AH, V] }),
    ("'re", |_| &[ER]),
    ("n't", |last| if last.is_vowel() { &[N, T] } else { &[AH, N, T] }),
];

const SUFFIXES: [(&str, Ending); 12] = [
    ("less", |_| &[L, AH, S]),
    ("ness", |_| &[N, AH, S]),
    ("s", hiss),
    ("es", hiss),
    ("ed", past),
    ("ing", |_| &[IH, NG]),
    ("er", |_| &[ER]),
    ("ers", |_| &[ER, Z]),
    ("est", |_| &[AH, S, T]),
    ("ish", |_| &[IH, SH]),
    ("ful", |_| &[F, AH, L]),
    ("ly", |last| if last == L { &[IY] } else { &[L, IY] }),
];

pub fn clitic(word: &str, find: impl Fn(&str) -> Option<Sound>) -> Option<Sound> {
    CLITICS.iter().find_map(|&(end, ending)| Some(attach(&find(word.strip_suffix(end)?)?, ending)))
}

pub fn suffix(word: &str, find: impl Fn(&str) -> Option<Sound>) -> Option<Sound> {
    let with_ending = |&(end, ending): &(&str, Ending)| {
        let written = word.strip_suffix(end).filter(|stem| stem.len() >= 3)?;
        Some(attach(&stems(written, end).iter().find_map(|stem| find(stem))?, ending))
    };
    SUFFIXES.iter().find_map(with_ending)
}

/// "Lootin'", and "lootin" where the stem leaves no doubt.
pub fn dropped_g(word: &str, find: impl Fn(&str) -> Option<Sound>) -> Option<Sound> {
    let sound = match word.strip_suffix("in'") {
        Some(stem) => find(&format!("{stem}ing")).or_else(|| suffix(&format!("{stem}ing"), find)),
        None => find(&format!("{}ing", word.strip_suffix("in")?)),
    };
    Some(sound?.map(|phones| match phones {
        [start @ .., NG] => [start, &[N]].concat(),
        _ => phones.to_vec(),
    }))
}

pub fn plural(sound: &Sound) -> Sound {
    attach(sound, hiss)
}

/// How the stem may be spelt on its own, likeliest first.
fn stems(written: &str, end: &str) -> Vec<String> {
    let is_vowel = |byte: &u8| b"aeiou".contains(byte);
    let mut stems = vec![written.to_owned()];
    match written.as_bytes() {
        [.., b'i'] if end != "s" => stems.push(format!("{}y", &written[..written.len() - 1])),
        _ if !end.starts_with(['e', 'i']) => {}
        [.., a, b] if a == b => stems.push(written[..written.len() - 1].to_owned()),
        // "Hoping" is from "hope", since "hop" would have doubled its p.
        [.., a, b, c] if !is_vowel(a) && is_vowel(b) && !is_vowel(c) => {
            stems.insert(0, format!("{written}e"));
        }
        _ => stems.push(format!("{written}e")),
    }
    stems
}

fn attach(stem: &Sound, ending: Ending) -> Sound {
    stem.map(|phones| [phones, ending(phones.last().copied().unwrap_or(SIL))].concat())
}

fn hiss(last: Phone) -> &'static [Phone] {
    match last {
        S | Z | SH | ZH | CH | JH => &[IH, Z],
        P | T | K | F | TH => &[S],
        _ => &[Z],
    }
}

fn past(last: Phone) -> &'static [Phone] {
    match last {
        T | D => &[IH, D],
        P | K | F | TH | S | SH | CH => &[T],
        _ => &[D],
    }
}
