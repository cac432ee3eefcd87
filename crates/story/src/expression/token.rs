//! Cuts an expression into words and signs.

pub const QUOTES: [char; 4] = ['"', '“', '”', '„'];
const PAIRS: [&str; 6] = ["==", "!=", "<=", ">=", "&&", "||"];

/// Whether a name may hold this, after its first letter.
pub fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '.')
}

/// The first token of `text`, which starts with no space. A string that never ends is its quote alone.
pub fn first(text: &str) -> &str {
    let Some(letter) = text.chars().next() else { return "" };
    let after = letter.len_utf8();
    let run = |from: usize, belongs: fn(char) -> bool| {
        text[from..].find(|letter| !belongs(letter)).map_or(text.len(), |length| from + length)
    };
    let is_digit = |letter: char| letter.is_ascii_digit();
    let length = match letter {
        _ if QUOTES.contains(&letter) => string_length(text, letter).unwrap_or(after),
        '0'..='9' => {
            let whole = run(0, is_digit);
            let has_fraction =
                text[whole..].strip_prefix('.').is_some_and(|it| it.starts_with(is_digit));
            if has_fraction { run(whole + 1, is_digit) } else { whole }
        }
        _ if letter == '$' || is_name_letter(letter) => run(after, is_name_letter),
        _ if PAIRS.iter().any(|pair| text.starts_with(pair)) => 2,
        _ => after,
    };
    &text[..length]
}

/// Curly quotes, which may face either way, end only a string that one of them opened.
fn string_length(text: &str, opening: char) -> Option<usize> {
    let mut letters = text.char_indices().skip(1);
    loop {
        match letters.next()? {
            (_, '\\') => drop(letters.next()),
            (at, letter) if letter == '"' || opening != '"' && QUOTES.contains(&letter) => {
                return Some(at + letter.len_utf8());
            }
            _ => {}
        }
    }
}

/// What stands between a string's quotes, with its escapes undone.
pub fn unquoted(token: &str) -> String {
    let mut letters = token.chars();
    letters.next().and(letters.next_back());
    std::iter::from_fn(|| {
        letters.next().and_then(|it| if it == '\\' { letters.next() } else { Some(it) })
    })
    .collect()
}
