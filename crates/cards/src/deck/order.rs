//! The order in which new cards come.

use super::Deck;
use crate::{Kind, Level};

/// Each with its index among its kind.
#[derive(Clone, Copy)]
pub enum Item {
    Word(usize),
    Kanji(usize),
    Grammar(usize),
}

impl Deck<'_> {
    /// Each kanji stands just before its first word, and a level's grammar is spread among its words.
    pub fn items(&self) -> Vec<Item> {
        let words = (0..self.picks.len()).filter(|_| self.options.has(Kind::Vocabulary));
        let mut items = Vec::from_iter(
            self.kanji.iter().enumerate().map(|(index, it)| (it.words[0], Item::Kanji(index))),
        );
        items.extend(words.map(|place| (place, Item::Word(place))));
        let level =
            |place: usize| self.levels.level(self.dictionary.id(self.picks[place].entry as usize));
        for difficulty in (0..=Level::difficulty(None)).filter(|_| !self.grammar.is_empty()) {
            let points = (0..self.grammar.len())
                .filter(|&index| self.grammar[index].difficulty == difficulty);
            let points = Vec::from_iter(points);
            let places = Vec::from_iter(
                (0..self.picks.len())
                    .filter(|&place| Level::difficulty(level(place)) == difficulty),
            );
            for (count, &index) in (1..).zip(&points) {
                let place = places.get(count * places.len() / (points.len() + 1));
                items.push((place.copied().unwrap_or(usize::MAX), Item::Grammar(index)));
            }
        }
        items.sort_by_key(|(place, _)| *place);
        items.into_iter().map(|(_, item)| item).collect()
    }
}
