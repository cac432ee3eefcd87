//! Quoted strings, with C's escapes.

use std::fmt::Write;

const ESCAPES: [(char, char); 9] = [
    ('"', '"'),
    ('\\', '\\'),
    ('\n', 'n'),
    ('\r', 'r'),
    ('\t', 't'),
    ('\x07', 'a'),
    ('\x08', 'b'),
    ('\x0b', 'v'),
    ('\x0c', 'f'),
];

/// gettext ends a string at NUL and refuses EOT, however they are spelt. So they travel as their
/// Unicode pictures, and those pictures themselves in octal.
const PICTURES: [(char, char); 2] = [('\0', '␀'), ('\x04', '␄')];

pub fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for letter in text.chars() {
        if let Some(&(_, name)) = ESCAPES.iter().find(|it| it.0 == letter) {
            quoted.extend(['\\', name]);
        } else if let Some(&(_, picture)) = PICTURES.iter().find(|it| it.0 == letter) {
            quoted.push(picture);
        } else if letter.is_ascii_control() || PICTURES.iter().any(|it| it.1 == letter) {
            for byte in letter.encode_utf8(&mut [0; 4]).bytes() {
                let _ = write!(quoted, "\\{byte:03o}");
            }
        } else {
            quoted.push(letter);
        }
    }
    quoted + "\""
}

/// Bad syntax. `rest` counts the bytes from it to the end of its line.
pub struct Fault {
    pub rest: usize,
    pub message: &'static str,
    pub remedy: &'static str,
}

/// Appends what the quoted strings in `text` stand for: bytes, since an octal escape is one.
pub fn unquote(text: &str, bytes: &mut Vec<u8>) -> Result<(), Fault> {
    let fault = |rest: &str, message, remedy| Err(Fault { rest: rest.len(), message, remedy });
    let text = text.trim_start();
    let Some(mut rest) = text.strip_prefix('"') else {
        return fault(text, "the text is not in quotation marks", "put a straight \" on each side");
    };
    while let Some(letter) = rest.chars().next() {
        let after = &rest[letter.len_utf8()..];
        rest = match letter {
            '"' if after.trim().is_empty() || after.trim().starts_with("# ") => return Ok(()),
            '"' => return fault(rest, "a quotation mark ends the text early", "write it as \\\""),
            '\\' => match escape(after) {
                Some((byte, length)) => {
                    bytes.push(byte);
                    &after[length..]
                }
                None => return fault(rest, "this backslash starts no escape", "write it as \\\\"),
            },
            _ => {
                let letter = PICTURES.iter().find(|it| it.1 == letter).map_or(letter, |it| it.0);
                bytes.extend(letter.encode_utf8(&mut [0; 4]).bytes());
                after
            }
        };
    }
    fault(text, "this quotation mark is never closed", "end the line with \"")
}

/// The byte that the text after a backslash stands for, and that text's length.
fn escape(text: &str) -> Option<(u8, usize)> {
    let number = |skip: usize, most, radix| {
        let length = text[skip..].chars().take(most).take_while(|c| c.is_digit(radix)).count();
        Some((u8::from_str_radix(&text[skip..skip + length], radix).ok()?, skip + length))
    };
    match text.chars().next()? {
        '0'..='7' => number(0, 3, 8),
        'x' => number(1, 2, 16),
        // gettext refuses these, but other programs write them.
        letter @ ('\'' | '?') => Some((letter as u8, 1)),
        name => ESCAPES.iter().find(|it| it.1 == name).map(|it| (it.0 as u8, 1)),
    }
}
