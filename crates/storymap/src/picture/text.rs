//! Measures, shortens and escapes text without knowing the viewer's font.

use std::fmt::{self, Display, Write};

use unicode_width::UnicodeWidthChar;

/// A size in pixels. Bold counts as a larger one.
#[derive(Clone, Copy)]
pub struct Font(pub i64);

impl Font {
    pub fn width(self, text: &str) -> i64 {
        (text.chars().filter_map(printable).map(advance).sum::<i64>() * self.0 + 99) / 100
    }

    pub fn shorten(self, text: &str, room: i64) -> String {
        if self.width(text) <= room {
            return text.into();
        }
        let mut left = room * 100 / self.0 - advance('…');
        let fits = |c: &char| {
            left -= advance(*c);
            left >= 0
        };
        let kept: String = text.chars().filter_map(printable).take_while(fits).collect();
        format!("{}…", kept.trim_end())
    }
}

/// In hundredths of the size, for DejaVu Sans, which is the widest of the usual fonts.
fn advance(c: char) -> i64 {
    match c {
        'i' | 'j' | 'l' | 'I' | 'J' | '\'' => 29,
        ' ' | '.' | ',' | ':' | ';' | '|' => 33,
        'f' | 'r' | 't' | '!' | '(' | ')' | '[' | ']' | '-' | '/' => 40,
        'c' | 's' | 'z' | '_' | '?' | '"' => 54,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '…' | '—' => 98,
        '<' | '>' | '=' | '+' | '#' | '&' | '~' | '^' => 84,
        _ if c.is_uppercase() => 75,
        _ if c.is_ascii() => 63,
        _ => [0, 69, 105][c.width().unwrap_or(0).min(2)],
    }
}

/// XML cannot hold control characters, not even escaped.
fn printable(c: char) -> Option<char> {
    match c {
        '\n' | '\t' => Some(' '),
        '\u{fffe}' | '\u{ffff}' => None,
        _ => (!c.is_control()).then_some(c),
    }
}

pub struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().filter_map(printable).try_for_each(|c| match c {
            '&' => out.write_str("&amp;"),
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            '"' => out.write_str("&quot;"),
            _ => out.write_char(c),
        })
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
