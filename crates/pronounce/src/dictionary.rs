//! CMUdict, searched where it lies. `pack_dictionary` in `xtask/train/pronunciations.py` writes it.
//!
//! The file is a count of blocks, the offset of each block and of the end (all `u32`), then the
//! blocks. A block is a run of sorted records, one for each pronunciation. A record says how many
//! letters it keeps of the record before, adds letters, and then does the same for phones. The four
//! kinds of byte have ranges of their own, so no lengths are stored.

use std::cmp::Ordering;

use crate::Phone;
use crate::sound::Sound;

static DATA: &[u8] = include_bytes!("../data/dictionary.bin");

const LETTERS: u8 = 32;
const KEPT_PHONES: u8 = 128;
const PHONES: u8 = 192;
const LONGEST: usize = 32;

/// The pronunciations of a word in lower case, in the dictionary's order.
pub fn look_up(word: &str) -> Option<Sound> {
    let word = word.as_bytes();
    let mut found = Vec::new();
    let mut bytes = block_for(word).iter().copied().peekable();
    let (mut letters, mut phones) = ([0; LONGEST], [0; LONGEST]);
    while let Some(kept) = bytes.next() {
        let mut letter_count = usize::from(kept);
        while let Some(letter) = bytes.next_if(|&byte| byte < KEPT_PHONES) {
            letters[letter_count] = letter;
            letter_count += 1;
        }
        let mut phone_count = bytes.next().map_or(0, |kept| usize::from(kept - KEPT_PHONES));
        while let Some(phone) = bytes.next_if(|&byte| byte >= PHONES) {
            phones[phone_count] = phone - PHONES;
            phone_count += 1;
        }
        match letters[..letter_count].iter().cmp(word) {
            Ordering::Less => {}
            Ordering::Equal => found
                .push(phones[..phone_count].iter().map(|&p| Phone::ALL[usize::from(p)]).collect()),
            Ordering::Greater => break,
        }
    }
    Sound::new(found).if_any()
}

/// The name of each letter in turn.
pub fn spell(letters: &str) -> Sound {
    let names = letters.chars().filter(char::is_ascii_lowercase);
    Sound::chain(names.map(|letter| look_up(&format!("{letter}.")).unwrap_or_default()))
}

/// The last block whose first word is not after `word`.
fn block_for(word: &[u8]) -> &'static [u8] {
    let (numbers, _) = DATA.as_chunks::<4>();
    let number = |bytes: &[u8; 4]| u32::from_le_bytes(*bytes) as usize;
    let offsets = &numbers[1..number(&numbers[0]) + 2];
    let block = offsets[1..offsets.len() - 1].partition_point(|offset| {
        let record = DATA[number(offset) + 1..].iter();
        record.take_while(|byte| (LETTERS..KEPT_PHONES).contains(byte)).le(word)
    });
    &DATA[number(&offsets[block])..number(&offsets[block + 1])]
}
