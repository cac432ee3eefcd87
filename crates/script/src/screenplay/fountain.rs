//! Fountain, the screenplay in plain text.

use super::fountain_lines::{self, Line};
use super::{Speech, action};
use crate::Kind;
use crate::prose::name::is_among;
use crate::prose::{Prose, logic, marker};
use crate::styled::Styled;
use crate::text::{Flavour, inline};

const TITLE_KEYS: &[&str] = &[
    "title",
    "credit",
    "author",
    "authors",
    "source",
    "draft date",
    "date",
    "contact",
    "notes",
    "copyright",
    "revision",
];
const SETTINGS: &[&str] = &["int", "ext", "est", "int/ext", "i/e"];

pub fn read(text: &str, prose: &mut Prose) {
    let lines = fountain_lines::split(text);
    for (index, lines) in lines.split(Line::is_gap).filter(|lines| !lines.is_empty()).enumerate() {
        let key = lines[0].text.split_once([':', '：']).map_or("", |(key, _)| key);
        if index == 0 && is_among(key, TITLE_KEYS) {
            for line in lines {
                prose.aside(Kind::Note, styled(&line.text).text(), 0, line.position);
                notes(line, prose);
            }
        } else {
            paragraph(lines, prose);
        }
    }
}

fn paragraph(mut lines: &[Line], prose: &mut Prose) {
    while let [line, rest @ ..] = lines
        && stands_alone(line, rest.is_empty(), prose)
    {
        notes(line, prose);
        lines = rest;
    }
    let Some((first, rest)) = lines.split_first() else { return };
    if let Some(cue) =
        cue(&first.text).filter(|_| rest.iter().any(|line| !line.text.trim().is_empty()))
    {
        let mut speech = Speech::default();
        speech.begin(styled(cue).text(), first.position, prose);
        for (index, line) in lines.iter().enumerate() {
            if index > 0 {
                speech.add(
                    styled(line.text.trim().trim_start_matches('~')).span(),
                    line.position,
                    prose,
                );
            }
            line.notes.iter().for_each(|note| speech.note(note, line.position, prose));
        }
        return speech.end(prose);
    }
    let unforced = |line: &Line| {
        let text = line.text.trim();
        let centred = text.strip_prefix('>').map(|text| text.trim_end_matches('<'));
        let mut out = Styled::from(&line.text[..line.text.len() - line.text.trim_start().len()]);
        out.append(styled(centred.or(text.strip_prefix(['!', '~'])).unwrap_or(text)).span());
        out
    };
    let texts: Vec<_> = lines.iter().map(unforced).collect();
    let spans: Vec<_> =
        texts.iter().zip(lines).map(|(text, line)| (text.span(), line.position)).collect();
    action(&spans, prose);
    lines.iter().for_each(|line| notes(line, prose));
}

/// Reads a heading, a section, a synopsis or a page break.
fn stands_alone(line: &Line, is_last: bool, prose: &mut Prose) -> bool {
    let text = line.text.trim();
    let forced = text.strip_prefix('.').filter(|title| title.starts_with(char::is_alphanumeric));
    let setting = text.split_once(['.', ' ']).filter(|(setting, _)| is_among(setting, SETTINGS));
    // With lines right under it, only capitals tell a heading from a sentence.
    let is_scene = setting.is_some() && (is_last || !text.contains(char::is_lowercase));
    if text.is_empty() || marker::is_rule(text) {
        prose.flush();
    } else if let Some(title) = forced.or(is_scene.then_some(text)) {
        let numbered = title.strip_suffix('#').and_then(|title| title.rsplit_once('#'));
        prose.heading(styled(numbered.map_or(title, |(title, _)| title)).text(), line.position);
    } else if text.starts_with('#') {
        prose.heading(styled(text.trim_start_matches('#')).text(), line.position);
    } else if let Some(synopsis) = text.strip_prefix('=') {
        prose.aside(Kind::Note, styled(synopsis).text(), 0, line.position);
    } else {
        return false;
    }
    true
}

fn cue(line: &str) -> Option<&str> {
    let text = line.trim();
    let name = text.split('(').next().unwrap_or_default();
    let is_capitals = name.contains(char::is_uppercase) && !name.contains(char::is_lowercase);
    let is_action =
        line.ends_with("  ") || text.starts_with(['!', '>', '~', '-']) || name.ends_with(':');
    let forced = text
        .strip_prefix('@')
        .filter(|name| name.contains(|letter: char| letter != '^' && letter != ' '));
    forced.or((is_capitals && !is_action && !logic::opens(text)).then_some(text))
}

fn styled(text: &str) -> Styled {
    inline::render(text.trim(), Flavour::Fountain).text
}

fn notes(line: &Line, prose: &mut Prose) {
    line.notes.iter().for_each(|note| prose.aside(Kind::Note, note, 0, line.position));
}
