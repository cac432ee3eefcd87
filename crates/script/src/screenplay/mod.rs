//! What Fountain and Final Draft have in common: a cue, then parentheticals and dialogue.

pub mod final_draft;
pub mod fountain;
mod fountain_lines;

use std::mem::take;

use crate::prose::{Prose, Start, direction, logic, marker};
use crate::styled::{Span, Styled};
use crate::{Details, Kind};

#[derive(Default)]
struct Speech {
    cue: String,
    position: u32,
    text: Styled,
    details: Details,
}

impl Speech {
    fn begin(&mut self, cue: &str, position: u32, prose: &mut Prose) {
        self.end(prose);
        // A caret marks two people speaking at once, which a table of lines cannot show.
        (self.cue, self.position) = (cue.replace('^', "").trim().to_owned(), position);
    }

    fn add(&mut self, line: Span, position: u32, prose: &mut Prose) {
        let line = line.trim();
        if self.cue.is_empty() || logic::jump(line.text).is_some() {
            self.end(prose);
            prose.cued("", line, Details::default(), position);
        } else if let Some(inside) =
            direction::whole(line.text).filter(|_| !line.text.starts_with('['))
        {
            self.details.add_direction(inside);
        } else if !line.is_empty() {
            self.text.join(line);
        }
    }

    fn note(&mut self, note: &str, position: u32, prose: &mut Prose) {
        if self.cue.is_empty() { prose.remark(note, position) } else { self.details.add_note(note) }
    }

    fn end(&mut self, prose: &mut Prose) {
        let Self { cue, position, mut text, mut details } = take(self);
        if cue.is_empty() {
            return;
        }
        // As in prose, a parenthesis with no words after it is the speech.
        if text.text().is_empty() && !details.direction.is_empty() {
            text.push(&format!("({})", take(&mut details.direction)), 0);
        }
        prose.cued(&cue, text.span(), details, position);
    }
}

/// A paragraph of action is a direction, unless it holds logic: then it is read as prose.
fn action(lines: &[(Span, u32)], prose: &mut Prose) {
    let has_logic = |(line, _): &(Span, u32)| {
        let line = line.trim();
        let is_choice = marker::item(line.text, false).is_some()
            && (line.text.contains("<<") || logic::trailing_jump(line).is_some());
        is_choice || logic::opens(line.text) || crate::prose::is_note(line.text)
    };
    if lines.iter().any(has_logic) {
        for &(line, position) in lines {
            let (indent, text) = marker::indent(line.text);
            let item = marker::item(text, false);
            let start = if item.is_some() { Start::Item } else { Start::Wrapped };
            prose.line(line.tail(item.unwrap_or(text)), start, indent / 2, position);
        }
        prose.flush();
    } else if let Some(&(_, position)) = lines.first() {
        let text = lines.iter().map(|(line, _)| line.text.trim()).collect::<Vec<_>>().join(" ");
        prose.aside(Kind::Direction, direction::whole(&text).unwrap_or(&text), 0, position);
    }
}
