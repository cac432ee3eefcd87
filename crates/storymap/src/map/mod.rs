//! Reads rows as cards, whose entries lead to other cards. Nothing here has a size or a place.

mod condition;
mod flow;
mod outline;
mod table;

use std::collections::{HashMap, HashSet};

use cuebake_story::{Kind, Row};

use table::{Conversation, Place, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Conversation,
    Event,
    /// A conversation of another document.
    Elsewhere,
    /// A name that nothing has.
    Missing,
    /// A name that is worked out in play.
    Computed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Way {
    Jump,
    Detour,
    Pick,
    Event,
}

/// What an entry says about itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Choice,
    /// Lines of which the player takes one.
    Group,
    Exit(Way),
    End,
    Return,
}

#[derive(Clone, Copy, Debug)]
pub struct Arrow {
    pub way: Way,
    pub to: usize,
}

/// One row of a card. At most one arrow leaves it.
#[derive(Debug)]
pub struct Entry {
    pub role: Role,
    pub depth: usize,
    pub text: String,
    /// In a writer's words, such as `if $rich` or `once`. Empty if there is none.
    pub condition: String,
    pub arrow: Option<Arrow>,
}

#[derive(Debug)]
pub struct Card<'a> {
    pub shape: Shape,
    pub name: String,
    pub lines: usize,
    pub speakers: Vec<&'a str>,
    pub first_line: Option<&'a Row>,
    pub entries: Vec<Entry>,
}

/// Gives each place a card when it is first needed.
#[derive(Default)]
struct Deck<'a> {
    cards: Vec<Card<'a>>,
    ids: HashMap<Place<'a>, usize>,
}

pub fn read<'a>(own: &'a [Row], others: &'a [Row]) -> Vec<Card<'a>> {
    let (table, mut deck) = (Table::new(own, others), Deck::default());
    let written = || table.conversations.iter().filter(|c| table.rows(c).any(table::is_written));
    // The first card is laid out first, and play begins at `Start` wherever it was written.
    if let Some(start) = written().find(|conversation| conversation.name == "Start") {
        deck.id(Place::Own(start.name));
    }
    let ids: Vec<usize> = written().map(|c| deck.id(Place::Own(c.name))).collect();
    for (conversation, id) in written().zip(ids) {
        let entries = outline::of(&flow::of(&table, conversation), &mut deck);
        deck.cards[id].entries = entries;
        summarise(&mut deck.cards[id], &table, conversation);
    }
    for row in own.iter().filter(|row| row.kind == Kind::On) {
        deck.answer(row, Place::Own(&row.conversation));
    }
    for row in others.iter().filter(|row| row.kind == Kind::On) {
        let is_fired_here = deck.ids.contains_key(&Place::Event(&row.command));
        if is_fired_here && !table.is_own(row) {
            deck.answer(row, Place::Elsewhere(&row.conversation));
        }
    }
    mark_returns(&mut deck.cards);
    deck.cards
}

impl<'a> Deck<'a> {
    fn id(&mut self, place: Place<'a>) -> usize {
        *self.ids.entry(place).or_insert_with(|| {
            let (shape, name) = match place {
                Place::Own(name) => (Shape::Conversation, name.into()),
                Place::Elsewhere(name) => (Shape::Elsewhere, name.into()),
                Place::Missing(name) => (Shape::Missing, name.into()),
                Place::Computed(expression) => (Shape::Computed, format!("{{{expression}}}")),
                Place::Event(name) => match name.strip_prefix("end:") {
                    Some(conversation) => (Shape::Event, format!("end of {conversation}")),
                    None => (Shape::Event, name.into()),
                },
            };
            let (speakers, entries) = (Vec::new(), Vec::new());
            self.cards.push(Card { shape, name, lines: 0, speakers, first_line: None, entries });
            self.cards.len() - 1
        })
    }

    fn answer(&mut self, on: &'a Row, place: Place<'a>) {
        let (event, to) = (self.id(Place::Event(&on.command)), self.id(place));
        self.cards[event].entries.push(Entry {
            role: Role::Exit(Way::Jump),
            depth: 0,
            text: on.conversation.clone(),
            condition: condition::holds(&on.condition),
            arrow: Some(Arrow { way: Way::Event, to }),
        });
    }
}

fn summarise<'a>(card: &mut Card<'a>, table: &Table<'a>, conversation: &Conversation) {
    let mut seen = HashSet::new();
    for line in table.rows(conversation).filter(|row| row.kind == Kind::Line) {
        card.lines += 1;
        card.first_line.get_or_insert(line);
        if !line.speaker.is_empty() && seen.insert(&line.speaker) {
            card.speakers.push(&line.speaker);
        }
    }
}

/// The end of a conversation that only detours lead to is no ending, and nor is that of its group's
/// members.
fn mark_returns(cards: &mut [Card]) {
    let mut returns = vec![false; cards.len()];
    for _groups_then_members in 0..2 {
        let mut only_detours = vec![None; cards.len()];
        for (from, card) in cards.iter().enumerate() {
            for Arrow { way, to } in card.entries.iter().filter_map(|entry| entry.arrow) {
                if to != from {
                    let is_detour = way == Way::Detour || way == Way::Pick && returns[from];
                    *only_detours[to].get_or_insert(true) &= is_detour;
                }
            }
        }
        returns = only_detours.iter().map(|only| *only == Some(true)).collect();
    }
    for (card, _) in cards.iter_mut().zip(returns).filter(|(_, returns)| *returns) {
        for end in card.entries.iter_mut().filter(|e| e.role == Role::End && e.text == outline::END)
        {
            (end.role, end.text) = (Role::Return, "return".into());
        }
    }
}
