//! Hides from the Markdown parser what it would misread, keeping every byte's offset.

use super::Flavour;

/// Punctuation that means nothing in Markdown.
const INERT: char = '%';

pub fn apply(source: &str, flavour: Flavour) -> String {
    let mut masked = String::with_capacity(source.len());
    let (last_brace, last_angle) = (source.rfind('}').unwrap_or(0), source.rfind('>').unwrap_or(0));
    // What ends the expression, command or tag that we are in.
    let mut closer: Option<&str> = None;
    for (at, letter) in source.char_indices() {
        let (before, rest) = (&source[..at], &source[at + letter.len_utf8()..]);
        closer = match (closer, letter) {
            (Some(end), _) => {
                Some(end).filter(|end| !before.ends_with(end) && !before.ends_with("\\>\\>"))
            }
            (None, _) => None,
        }
        .or(match letter {
            '{' if at < last_brace => Some("}"),
            '<' if at < last_angle && rest.starts_with('<') => Some(">>"),
            '<' if at < last_angle && rest.starts_with(char::is_alphabetic) => Some(">"),
            _ => None,
        });
        let is_hidden = match letter {
            // Engine tags are not HTML, but an address with spaces in it needs its brackets.
            '<' => !before.ends_with("]("),
            '\\' => rest.starts_with(['{', '}']) || closer.is_some() && rest.starts_with('"'),
            '*' | '_' | '`' | '[' | '&' | '~' if closer.is_some() => true,
            '`' | '[' | '&' | '~' if flavour == Flavour::Fountain => true,
            '~' => !before.ends_with('~') && !rest.starts_with('~'),
            _ => false,
        };
        // CommonMark sees no emphasis between punctuation and a letter: `**Ann:**Go`, `**「あ」**と`.
        let is_stop = matches!(letter, ':' | '\u{3001}'..='\u{301f}' | '\u{ff01}'..='\u{ff1f}');
        let is_in_the_way =
            is_stop && (rest.starts_with('*') || letter != ':' && before.ends_with('*'));
        match letter {
            '\n' => masked.push(' '),
            _ if is_hidden => masked.push(INERT),
            _ if is_in_the_way => masked.push_str(&"xxx"[..letter.len_utf8()]),
            _ => masked.push(letter),
        }
    }
    masked
}
