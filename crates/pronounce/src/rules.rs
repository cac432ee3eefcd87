//! Spelling rules learned from CMUdict by `xtask/train/pronunciations.py`, used where they lie.
//!
//! They are an n-gram model, stored as an automaton that reads a word from its end. The file has:
//! - 256 tokens: a letter, and the two phones it stands for (0 for none), sorted by letter;
//! - a `u16` count of states, then for each its first arc (`u16`), the state with one token less
//!   of context (`u16`) and the cost of falling back on that;
//! - the arcs, sorted by state and token: token, cost and next state (`u16`).

use std::ops::Range;

use crate::Phone;
use crate::sound::Sound;

static DATA: &[u8] = include_bytes!("../data/rules.bin");

const START: u16 = 1;
const END_OF_WORD: Range<usize> = 1..2;
const BEAM: usize = 16;
/// How far behind the best a path may fall. Costs are in twelfths of a nat.
const BEAM_COST: u32 = 96;
const GUESSES: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    cost: u32,
    state: u16,
    parent: usize,
    token: u8,
}

struct Model {
    tokens: &'static [[u8; 3]],
    states: &'static [[u8; 5]],
    arcs: &'static [[u8; 4]],
}

/// The likeliest pronunciations of the letters a to z in `word`.
pub fn guess(word: &str) -> Sound {
    let model = Model::embedded();
    let letters = word.bytes().rev().filter(u8::is_ascii_lowercase);
    let mut beams = vec![vec![Step { cost: 0, state: START, parent: 0, token: 0 }]];
    for tokens in letters.map(|letter| model.tokens_of(letter)).chain([END_OF_WORD]) {
        beams.push(model.advance(&beams[beams.len() - 1], tokens));
    }
    let paths = (0..beams[beams.len() - 1].len()).map(|last| model.phones(&beams, last));
    Sound::new(Sound::new(paths).variants().iter().take(GUESSES).cloned()).guessed()
}

impl Model {
    fn embedded() -> Model {
        let (tokens, rest) = DATA.split_at(256 * 3);
        let count = usize::from(u16::from_le_bytes([rest[0], rest[1]]));
        let (states, arcs) = rest[2..].split_at(count * 5);
        Model {
            tokens: tokens.as_chunks().0,
            states: states.as_chunks().0,
            arcs: arcs.as_chunks().0,
        }
    }

    fn tokens_of(&self, letter: u8) -> Range<usize> {
        let first = |letter| self.tokens.partition_point(|token| token[0] < letter);
        first(letter)..first(letter + 1)
    }

    fn arcs_from(&self, state: usize, tokens: &Range<usize>) -> impl Iterator<Item = &[u8; 4]> {
        let first = |[low, high, ..]: [u8; 5]| usize::from(u16::from_le_bytes([low, high]));
        let arcs = &self.arcs[first(self.states[state])..first(self.states[state + 1])];
        let start = arcs.partition_point(|arc| usize::from(arc[0]) < tokens.start);
        arcs[start..].iter().take_while(|arc| usize::from(arc[0]) < tokens.end)
    }

    fn advance(&self, beam: &[Step], tokens: Range<usize>) -> Vec<Step> {
        let mut grown = Vec::new();
        let mut limit = u32::MAX;
        for (parent, step) in beam.iter().enumerate() {
            let (mut state, mut cost) = (usize::from(step.state), step.cost);
            // Only the longest context that knows a token may price it.
            let mut is_priced = [false; 256];
            while cost <= limit {
                for &[token, price, low, high] in self.arcs_from(state, &tokens) {
                    let cost = cost + u32::from(price);
                    let is_new = !std::mem::replace(&mut is_priced[usize::from(token)], true);
                    if is_new && cost <= limit {
                        limit = limit.min(cost + BEAM_COST);
                        let state = u16::from_le_bytes([low, high]);
                        grown.push(Step { cost, state, parent, token });
                    }
                }
                if state == 0 {
                    break;
                }
                let [_, _, low, high, penalty] = self.states[state];
                state = usize::from(u16::from_le_bytes([low, high]));
                cost += u32::from(penalty);
            }
        }
        grown.retain(|step| step.cost <= limit);
        grown.sort_unstable();
        grown.truncate(BEAM);
        grown
    }

    /// Tracing a path back undoes the reading from the end.
    fn phones(&self, beams: &[Vec<Step>], mut index: usize) -> Vec<Phone> {
        let mut phones = Vec::new();
        for beam in beams.iter().rev() {
            let [_, second, first] = self.tokens[usize::from(beam[index].token)];
            let spoken = [first, second].into_iter().filter(|&phone| phone != 0);
            phones.extend(spoken.map(|phone| Phone::ALL[usize::from(phone)]));
            index = beam[index].parent;
        }
        phones
    }
}
