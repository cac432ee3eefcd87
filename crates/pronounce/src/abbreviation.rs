//! Short forms and signs that stand for other words.

use crate::sound::Sound;
use crate::{dictionary, ending, number, rules};

/// Plain words in lower case, one after another.
pub fn phrase(words: &str) -> Sound {
    let word = |word| {
        dictionary::look_up(word)
            .or_else(|| ending::suffix(word, dictionary::look_up))
            .unwrap_or_else(|| Sound::new(rules::guess(word).variants().iter().take(1).cloned()))
    };
    Sound::chain(words.split_whitespace().map(word))
}

/// Readings separated by `|`.
pub fn phrases(readings: &str) -> Sound {
    Sound::any_of(readings.split('|').map(phrase))
}

/// What the dictionary lacks, or has in an order that suits addresses better than dialogue.
pub fn expand(word: &str, is_capitals: bool) -> Option<Sound> {
    Some(phrases(match word {
        "aaa" => "ah",
        "oooh" => "ooh|oh",
        "&" => "and",
        "+" => "plus|and",
        "=" => "equals|is",
        "@" => "at",
        "%" => "percent",
        "×" => "times|by",
        "°" => "degrees",
        "$" => "dollars",
        "£" => "pounds",
        "€" => "euros",
        "¥" => "yen",
        "dr" => "doctor|drive",
        "st" => "saint|street",
        "vs" => "versus",
        "prof" => "professor",
        "capt" | "cpt" => "captain",
        "lt" => "lieutenant",
        "cmdr" | "cdr" => "commander",
        "cpl" => "corporal",
        "pvt" => "private",
        "col" => "colonel",
        "maj" => "major",
        "adm" => "admiral",
        "sr" => "senior",
        "ft" => "feet|fort",
        "lv" | "lvl" => "level",
        "dept" => "department",
        "approx" => "approximately",
        "e.g" => "e. g.|for example",
        "i.e" => "i. e.|that is",
        _ if is_capitals => return roman(word),
        _ => return None,
    }))
}

/// What letters may mean straight after a number.
pub fn unit(letters: &str) -> Option<&'static str> {
    Some(match letters {
        "k" => "k.|thousand",
        "m" => "meters|million|m.",
        "b" | "bn" => "b.|billion",
        "x" => "times|x.|by",
        "am" => "a. m.",
        "pm" => "p. m.",
        "km" => "kilometers|k. m.",
        "cm" => "centimeters",
        "mm" => "millimeter|millimeters|mil",
        "kg" => "kilograms|kilos",
        "lb" | "lbs" => "pounds",
        "ft" => "feet|foot",
        "mph" => "miles per hour|m. p. h.",
        "min" => "minutes",
        "%" => "percent",
        "°" => "degrees",
        "°c" => "degrees celsius|degrees",
        "°f" => "degrees fahrenheit|degrees",
        _ => return None,
    })
}

/// II to XXXIX, for chapters and kings. A single letter is likelier to be itself.
fn roman(word: &str) -> Option<Sound> {
    const UNITS: [&str; 10] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
    let rest = word.trim_start_matches('x');
    let value = 10 * (word.len() - rest.len()) + UNITS.iter().position(|unit| *unit == rest)?;
    (word.len() > 1 && value < 40).then(|| {
        let count = number::cardinal(value as u64);
        let place = format!("the {}", number::ordinal(&count));
        Sound::any_of([phrase(&count), phrase(&place), dictionary::spell(word)])
    })
}
