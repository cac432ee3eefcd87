//! The plain form in which words are compared.

use unicode_normalization::UnicodeNormalization;

pub fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’' | '‘' | 'ʼ' | '`' | '´')
}

pub fn is_hyphen(c: char) -> bool {
    matches!(c, '-' | '\u{2010}' | '\u{2011}')
}

/// Lower case, without accents, and with the typewriter's apostrophe and hyphen.
pub fn fold(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase().replace('`', "'");
    }
    let mut plain = String::new();
    for c in word.chars() {
        match c {
            _ if is_apostrophe(c) => plain.push('\''),
            _ if is_hyphen(c) || c == '−' => plain.push('-'),
            // Or "1½" would become eleven halves.
            '¼'..='¾' if !plain.is_empty() => {
                plain.push_str("-and-");
                push_letters(&mut plain, c);
            }
            _ => push_letters(&mut plain, c),
        }
    }
    plain
}

fn push_letters(plain: &mut String, c: char) {
    for c in c.nfkd().flat_map(char::to_lowercase) {
        match c {
            '\u{300}'..='\u{36f}' | 'ʻ' => {}
            'ß' => plain.push_str("ss"),
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'þ' | 'ð' => plain.push_str("th"),
            'ŋ' => plain.push_str("ng"),
            'ø' => plain.push('o'),
            'ł' => plain.push('l'),
            'đ' => plain.push('d'),
            'ħ' => plain.push('h'),
            'ı' => plain.push('i'),
            '⁄' => plain.push('/'),
            _ => plain.push(c),
        }
    }
}
