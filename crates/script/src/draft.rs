//! A script while it is being read, and the problems met so far.

use std::collections::HashMap;

use crate::limits::MAX_DEPTH;
use crate::{Details, Element, Kind, Script};

#[derive(Default)]
pub struct Draft {
    pub script: Script,
    pub problems: Vec<(u32, Problem)>,
    numbers: HashMap<String, u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Problem {
    UnclosedCommand,
    EmptyCommand,
    BuriedCondition,
    TwoConditions,
    UnclosedComment,
    NamelessJump,
    WordlessChoice,
    TooDeep,
}

impl Problem {
    /// The message, the remedy, and the marks to point at.
    pub fn wording(self) -> (String, &'static str, &'static str) {
        let (message, remedy, marks) = match self {
            Self::UnclosedCommand => ("this << is never closed", "end the command with >>", "<<"),
            Self::EmptyCommand => (
                "there is nothing between << and >>",
                "write a command there, or remove them",
                "<<",
            ),
            Self::BuriedCondition => (
                "a condition stands in the middle of a line",
                "move it to the end of the line, or give it a line of its own",
                "<<",
            ),
            Self::TwoConditions => {
                ("this line has two conditions", "join them, as in <<if $a and $b>>", "<<")
            }
            Self::UnclosedComment => {
                ("this comment is never closed", "end the comment with -->", "<!--")
            }
            Self::NamelessJump => {
                ("this arrow points at nothing", "write the name of a heading after it", "->")
            }
            Self::WordlessChoice => {
                ("this choice has no words", "write what the player picks after the bullet", "")
            }
            Self::TooDeep => {
                let message = format!("choices are nested more than {MAX_DEPTH} deep");
                return (message, "move this part under its own heading, and jump to it", "");
            }
        };
        (message.to_owned(), remedy, marks)
    }
}

impl Draft {
    pub fn knows(&self, speaker: &str) -> bool {
        self.numbers.contains_key(speaker)
    }

    pub fn speaker(&mut self, name: &str) -> u32 {
        self.numbers.get(name).copied().unwrap_or_else(|| {
            let number = self.script.speakers.len() as u32;
            self.script.speakers.push(name.to_owned());
            self.numbers.insert(name.to_owned(), number);
            number
        })
    }

    /// Adds an element, unless it has no text.
    pub fn add(
        &mut self,
        kind: Kind,
        depth: u8,
        position: u32,
        text: String,
    ) -> Option<&mut Element> {
        let element = Element { kind, depth, position, speaker: None, text, details: None };
        (!element.text.is_empty()).then(|| self.script.elements.push_mut(element))
    }
}

impl Details {
    pub(crate) fn add_note(&mut self, note: &str) {
        extend(&mut self.notes, "\n", note);
    }

    pub(crate) fn add_direction(&mut self, direction: &str) {
        extend(&mut self.direction, "; ", direction);
    }

    pub(crate) fn is_empty(&self) -> bool {
        let Self { id, rich_text, direction, notes, condition, tags } = self;
        tags.is_empty() && [id, rich_text, direction, notes, condition].iter().all(|s| s.is_empty())
    }
}

fn extend(list: &mut String, separator: &str, item: &str) {
    let item = crate::styled::Span::from(item).plain();
    if !list.is_empty() && !item.is_empty() {
        list.push_str(separator);
    }
    list.push_str(&item);
}
