//! Finds the words that a text starts with, conjugated or not.

use rustc_hash::FxHashMap;

use crate::Conjugation;

/// No word is as long, so a longer spelling cannot make the search quadratic.
const LONGEST_STEM: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Affix {
    None,
    Prefix,
    /// A counter too.
    Suffix,
}

/// One way to write a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spelling {
    /// Two numbers of the caller's.
    pub word: u32,
    pub form: u16,
    /// How unlikely it is: 0 for the commonest, and 100 for as unlikely as two of those in a row.
    pub cost: u16,
    pub conjugation: Conjugation,
    pub affix: Affix,
}

#[derive(Clone, Copy, Debug)]
pub struct Match {
    pub spelling: Spelling,
    /// In bytes, with the ending.
    pub length: usize,
    pub cost: u32,
}

#[derive(Default)]
pub struct LexiconBuilder {
    edges: FxHashMap<(u32, char), u32>,
    spellings: Vec<(u32, Spelling)>,
}

/// A trie of stems.
pub struct Lexicon {
    edges: FxHashMap<(u32, char), u32>,
    spellings: Vec<Spelling>,
    /// Where each node's spellings start.
    starts: Vec<u32>,
}

impl LexiconBuilder {
    pub fn add(&mut self, stem: &str, spelling: Spelling) {
        let mut node = 0;
        for letter in stem.chars() {
            let fresh = self.edges.len() as u32 + 1;
            node = *self.edges.entry((node, letter)).or_insert(fresh);
        }
        self.spellings.push((node, spelling));
    }

    pub fn finish(mut self) -> Lexicon {
        self.spellings.sort_unstable();
        self.spellings.dedup();
        let mut starts = vec![0; self.edges.len() + 2];
        self.spellings.iter().for_each(|&(node, _)| starts[node as usize + 1] += 1);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let spellings = self.spellings.into_iter().map(|(_, spelling)| spelling).collect();
        Lexicon { edges: self.edges, spellings, starts }
    }
}

impl Lexicon {
    /// Every word that is all of `text`, each once, the likeliest first.
    pub fn look_up(&self, text: &str) -> Vec<Match> {
        let mut found = Vec::new();
        self.starting(text, |it| found.extend((it.length == text.len()).then_some(it)));
        found.sort_by_key(|it| (it.spelling.word, it.cost));
        found.dedup_by_key(|it| it.spelling.word);
        found.sort_by_key(|it| it.cost);
        found
    }

    pub(crate) fn starting(&self, text: &str, mut found: impl FnMut(Match)) {
        let (mut node, mut letters) = (0, text.chars());
        for _ in 0..LONGEST_STEM {
            let rest = letters.as_str();
            let own = self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize;
            for &spelling in &self.spellings[own] {
                spelling.conjugation.endings(rest, &mut |ending, cost| {
                    let length = text.len() - rest.len() + ending;
                    if length > 0 {
                        found(Match { spelling, length, cost: cost + u32::from(spelling.cost) });
                    }
                });
            }
            match letters.next().and_then(|letter| self.edges.get(&(node, letter))) {
                Some(&next) => node = next,
                None => return,
            }
        }
    }
}
