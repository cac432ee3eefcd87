//! Pairs lines whose words have changed, by what is left of them and by where they stand.

use rustc_hash::FxHashMap;

use super::gaps::{Context, Gaps, Place};
use super::pairing::{Line, Pairing, Side};
use super::similarity::{Vocabulary, Word, hash, similarity};

/// A word or pair of words in more unpaired lines than this says nothing about where a line went.
const MOST_HOLDERS: usize = 6;
/// How many of the lines that share the most rare words are compared in full.
const LIKELIEST: usize = 3;

/// Of the unpaired lines, by index.
type Words<'a> = FxHashMap<usize, Vec<Word<'a>>>;

/// A score, a new line and an old one.
type Scored = (f32, usize, usize);
/// For each line of one side, the pairs that it could be in.
type Rivals = FxHashMap<usize, Vec<Scored>>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Round {
    /// Slight changes in place, which leave fewer lines to seek far and wide.
    Sure,
    Anywhere,
    /// Last, since repeated lines go by all the pairs around them.
    Nearby,
}

impl<'a> Pairing<'a> {
    pub fn pair_reworded(&mut self) {
        if self.new.unpaired().next().is_none() || self.old.unpaired().next().is_none() {
            return;
        }
        let vocabulary = Vocabulary::of(self.old.lines.iter().map(|line| line.text));
        let words = |side: &Side<'a>| -> Words<'a> {
            let lines: &[Line<'a>] = side.lines;
            side.unpaired().map(|index| (index, vocabulary.words(lines[index].text))).collect()
        };
        let (old_words, new_words) = (words(&self.old), words(&self.new));
        for round in [Round::Sure, Round::Anywhere, Round::Nearby, Round::Nearby] {
            self.pair_similar(round, &old_words, &new_words);
            self.extend_runs();
        }
    }

    /// Scores the likely pairs, and makes the best first.
    fn pair_similar(&mut self, round: Round, old_words: &Words, new_words: &Words) {
        let gaps = Gaps::new(self);
        let index =
            (round == Round::Anywhere).then(|| WordIndex::new(self.old.unpaired(), old_words));
        let mut scored = Vec::new();
        for new in self.new.unpaired() {
            let mut candidates = gaps.candidates(self, new);
            candidates.extend(index.iter().flat_map(|index| index.likeliest(&new_words[&new])));
            candidates.sort_unstable();
            candidates.dedup();
            for old in candidates.into_iter().filter(|&old| self.old.partners[old].is_none()) {
                let words = (&old_words[&old][..], &new_words[&new][..]);
                scored.extend(
                    self.score(round, old, new, words, gaps.context(self, old, new))
                        .map(|s| (s, new, old)),
                );
            }
        }
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        self.join_best(&scored);
    }

    /// Leaves out a repeated line that might as well belong to another pair.
    fn join_best(&mut self, scored: &[Scored]) {
        let (mut by_new, mut by_old) = (Rivals::default(), Rivals::default());
        for &(score, new, old) in scored {
            by_new.entry(new).or_default().push((score, new, old));
            by_old.entry(old).or_default().push((score, new, old));
        }
        for &(score, new, old) in scored {
            let is_free = |new: usize, old: usize| {
                self.new.partners[new].is_none() && self.old.partners[old].is_none()
            };
            // Reworded, a "Yes." has nothing but its place to go by, so any rival is too many.
            let is_reworded = self.old.lines[old].key != self.new.lines[new].key;
            let is_rival = |other: &Scored| {
                (other.1, other.2) != (new, old)
                    && is_free(other.1, other.2)
                    && (is_reworded || other.0 >= score)
            };
            let is_in_doubt = || {
                (self.old.is_repeated[old] || self.new.is_repeated[new])
                    && by_new[&new].iter().chain(&by_old[&old]).any(is_rival)
            };
            if is_free(new, old) && !is_in_doubt() {
                self.join(new, old);
            }
        }
    }

    fn score(
        &self,
        round: Round,
        old: usize,
        new: usize,
        words: (&[Word], &[Word]),
        context: Context,
    ) -> Option<f32> {
        let (before, now) = (&self.old.lines[old], &self.new.lines[new]);
        let is_repeated = self.old.is_repeated[old] || self.new.is_repeated[new];
        let is_short = words.0.len().min(words.1.len()) < 3;
        let is_recast = before.speaker != now.speaker && hash(before.speaker) != hash(now.speaker);
        // The less its place vouches for a line, the more of its words must.
        let mut needed: f32 = match context.place {
            _ if is_short && is_recast && (before.is_cut || before.text != now.text) => {
                return None;
            }
            Place::Same => 0.36,
            Place::Near if is_short && (is_recast || is_repeated) => return None,
            Place::Near => 0.5,
            Place::Elsewhere if is_short || is_repeated => return None,
            Place::Elsewhere => 0.66,
        };
        needed += if is_recast { 0.25 } else { 0.0 };
        needed = needed.max(if before.is_cut || round == Round::Sure { 0.8 } else { 0.0 });
        if is_repeated && round != Round::Nearby {
            return None;
        }
        let likeness = if before.key == now.key { 1.1 } else { similarity(words.0, words.1) };
        let same_conversation = if before.conversation == now.conversation { 0.05 } else { 0.0 };
        let doubt = 0.1 * f32::from(before.is_cut)
            + 0.2 * f32::from(is_recast)
            + 0.01 * context.offset.min(10) as f32;
        (likeness >= needed)
            .then_some(likeness + 0.12 * context.place as u8 as f32 + same_conversation - doubt)
    }
}

/// Finds a line that has both moved and changed, by its rare words and pairs of words.
struct WordIndex(FxHashMap<u64, Vec<usize>>);

impl WordIndex {
    fn new(lines: impl Iterator<Item = usize>, words: &Words) -> Self {
        let mut holders = FxHashMap::<u64, Vec<usize>>::default();
        for line in lines {
            for term in terms(&words[&line]) {
                let holders = holders.entry(term).or_default();
                if holders.len() <= MOST_HOLDERS && holders.last() != Some(&line) {
                    holders.push(line);
                }
            }
        }
        Self(holders)
    }

    fn likeliest(&self, words: &[Word]) -> Vec<usize> {
        let holders = terms(words).filter_map(|term| self.0.get(&term));
        let mut hits: Vec<usize> =
            holders.filter(|lines| lines.len() <= MOST_HOLDERS).flatten().copied().collect();
        hits.sort_unstable();
        let mut counted: Vec<&[usize]> = hits.chunk_by(|a, b| a == b).collect();
        counted.sort_by_key(|hits| std::cmp::Reverse(hits.len()));
        counted.iter().take(LIKELIEST).map(|hits| hits[0]).collect()
    }
}

fn terms(words: &[Word]) -> impl Iterator<Item = u64> {
    let runs = (1..=3).flat_map(|length| words.windows(length));
    runs.map(|run| run.iter().fold(0, |term: u64, word| term.rotate_left(21) ^ word.hash))
}
