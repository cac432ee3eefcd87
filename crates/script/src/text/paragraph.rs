//! Holds lines back while their markup may run on, as italics do over a wrapped line.

use super::{Flavour, inline, link};
use crate::prose::{Prose, Start, cue, is_act, is_note, logic};
use crate::styled::Span;

pub struct Paragraph {
    flavour: Flavour,
    source: String,
    lines: Vec<(Start, usize, u32)>,
}

impl Paragraph {
    pub fn new(flavour: Flavour) -> Self {
        Self { flavour, source: String::new(), lines: Vec::new() }
    }

    pub fn add(
        &mut self,
        line: &str,
        start: Start,
        indent: usize,
        position: u32,
        prose: &mut Prose,
    ) {
        // A stray star must not pair with one in the next speech.
        let starts_afresh = || {
            let is_speech =
                !line.starts_with(char::is_lowercase) && cue::before_colon(line.into()).is_some();
            is_speech || logic::opens(line) || line.starts_with('[') && line.contains("](")
        };
        if !self.lines.is_empty() && (start != Start::Wrapped || starts_afresh()) {
            self.send(prose);
        }
        if self.lines.is_empty() && (!inline::has_markup(line) || has_only_a_bold_name(line, prose))
        {
            return prose.line(line.into(), start, indent, position);
        }
        if !self.lines.is_empty() {
            self.source.push('\n');
        }
        self.source.push_str(line);
        self.lines.push((start, indent, position));
    }

    pub fn send(&mut self, prose: &mut Prose) {
        let Some(&(start, _, position)) = self.lines.first() else { return };
        let mut rendered = inline::render(&self.source, self.flavour);
        link::to_jump(&mut rendered, start == Start::Item);
        for (line, &(start, indent, position)) in rendered.text.span().lines().zip(&self.lines) {
            prose.line(line, start, indent, position);
        }
        rendered.notes.iter().for_each(|note| prose.remark(note, position));
        self.source.clear();
        self.lines.clear();
    }
}

/// The commonest markup of all, which the reader of cues understands without a parser.
fn has_only_a_bold_name(line: &str, prose: &Prose) -> bool {
    let Some((name, rest)) = line.strip_prefix("**").and_then(|line| line.split_once('*')) else {
        return false;
    };
    let Some(rest) = rest.strip_prefix('*').filter(|rest| !inline::has_markup(rest)) else {
        return false;
    };
    let is_cue = || {
        let is_whole = |cue: cue::Cue| (1..=rest.len()).contains(&cue.rest.text.len());
        cue::before_colon(Span::from(line)).is_some_and(is_whole)
            && !is_note(line)
            && !is_act(name.trim_end_matches(':'))
    };
    !inline::has_markup(name) && (prose.knows_cue(line) || is_cue())
}
