//! Which lists in a screenplay are menus, and what lies under their choices.
//!
//! An ordinary screenplay may have a list in its action, and may indent every cue for looks.

use crate::prose::{cue, logic, marker};

/// What a paragraph looks like, before its neighbours are known.
#[derive(Clone, Copy, Default)]
pub struct Shape {
    indent: usize,
    is_speech: bool,
    is_list: bool,
    has_logic: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Layout {
    /// In the interpreter's steps, and from the margin of its kind of paragraph.
    pub indent: usize,
    /// Whether it is action that must be read as prose.
    pub is_prose: bool,
}

impl Shape {
    pub fn speech(cue: &str) -> Self {
        Self { indent: indent(cue), is_speech: true, ..Self::default() }
    }

    pub fn action<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let mut lines = lines.filter(|line| !line.trim().is_empty()).peekable();
        let mut shape = Self { indent: indent(lines.peek().unwrap_or(&"")), ..Self::default() };
        for line in lines {
            let (is_nested, text) = (indent(line) > shape.indent, line.trim());
            let item = marker::item(text, false);
            let leads_on = |item: &str| {
                logic::trailing_jump(item.into()).is_some()
                    || item.contains("<<")
                    || is_nested && has_speaker(item)
            };
            shape.is_list |= item.is_some() || logic::variant(text).is_some();
            shape.has_logic |= item.is_some_and(leads_on)
                || logic::opens(text)
                || logic::has_command(text)
                || crate::prose::is_note(text)
                || crate::text::link::typed(item.unwrap_or(text), item.is_some()).is_some()
                || shape.is_list && is_nested && has_speaker(text);
        }
        shape
    }
}

fn has_speaker(text: &str) -> bool {
    cue::before_colon(text.into()).is_some()
}

pub fn indent(line: &str) -> usize {
    marker::indent(line).0 / 2
}

/// A list is a menu if it, or a list next to it, has logic or something indented under it.
pub fn of(mut shapes: Vec<Shape>) -> Vec<Layout> {
    let margin = margin_of_cues(&shapes);
    for shape in shapes.iter_mut().filter(|shape| shape.is_speech) {
        shape.indent = shape.indent.saturating_sub(margin);
    }
    let mut layouts = Vec::with_capacity(shapes.len());
    let mut rest = &shapes[..];
    while let [first, others @ ..] = rest {
        let belongs = |it: &&Shape| first.is_list && (it.is_list || it.indent > first.indent);
        let (run, after) = rest.split_at(1 + others.iter().take_while(belongs).count());
        let is_menu = run.iter().any(|shape| shape.has_logic || shape.indent > first.indent);
        layouts.extend(run.iter().map(|shape| Layout {
            indent: shape.indent,
            is_prose: shape.has_logic || shape.is_list && is_menu,
        }));
        rest = after;
    }
    layouts
}

/// The indent of the first cue that cannot be under a choice.
fn margin_of_cues(shapes: &[Shape]) -> usize {
    let mut may_be_nested = false;
    for shape in shapes {
        if shape.is_speech && !may_be_nested {
            return shape.indent;
        }
        may_be_nested = shape.is_list || may_be_nested && shape.indent > 0;
    }
    0
}
