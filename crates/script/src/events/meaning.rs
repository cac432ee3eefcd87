//! What one element of XML says, apart from where it stands.

use super::attributes::Attributes;
use super::fault::Fault;
use super::vocabulary::{TAGS, Tag, Value};
use crate::{Details, Kind};

pub struct Meaning {
    /// Empty until the end tag, if it is the element's content.
    pub value: String,
    pub speaker: String,
    pub starts_anew: bool,
    pub details: Details,
}

pub fn tag(name: &str, attributes: &Attributes) -> Option<&'static Tag> {
    let mut forms = TAGS.iter().filter(|tag| tag.name == name);
    let is_given = |tag: &&Tag| matches!(tag.value, Value::Attribute(it) if attributes.has(it));
    forms.clone().find(is_given).or_else(|| forms.next_back())
}

impl Meaning {
    pub fn of<'a>(tag: &'a Tag, attributes: &'a mut Attributes) -> Result<Self, Fault<'a>> {
        let mut value = String::new();
        if let Value::Attribute(name) = tag.value {
            attributes.take(name).trim().clone_into(&mut value);
            if value.is_empty() {
                return Err(Fault::NoValue(tag));
            }
        }
        if tag.is_event() {
            value = with_test(&value, &attributes.take("if"));
        }
        let speaker = if tag.is_shown() { attributes.take("speaker") } else { String::new() };
        let starts_anew = tag.kind.is_option() && attributes.flag("new-group")?;
        let details = Details {
            id: attributes.take("id"),
            rich_text: attributes.take("rich"),
            direction: attributes.take("direction"),
            notes: attributes.take("notes"),
            condition: condition(tag, attributes)?,
            tags: attributes.take("tags").split_ascii_whitespace().map(str::to_owned).collect(),
        };
        attributes.expect_no_more(tag.name)?;
        Ok(Self { value, speaker, starts_anew, details })
    }

    /// Whether one of the two spellings of its words was edited without the other.
    pub fn has_stale_rich_text(&self) -> bool {
        let rich = &self.details.rich_text;
        !rich.is_empty() && unstyled(rich).trim() != unstyled(&self.value).trim()
    }
}

fn condition(tag: &Tag, attributes: &mut Attributes) -> Result<String, Fault<'static>> {
    let as_typed = attributes.take("condition");
    if tag.kind == Kind::Command {
        return Ok(as_typed);
    }
    let once = if attributes.flag("once")? { "once" } else { "" };
    match with_test(once, &attributes.take("if")) {
        joined if joined.is_empty() => Ok(as_typed),
        joined if as_typed.is_empty() => Ok(joined),
        _ => Err(Fault::TwoConditions),
    }
}

fn with_test(start: &str, test: &str) -> String {
    match (start, test.trim()) {
        (_, "") => start.to_owned(),
        ("", test) => format!("if {test}"),
        (_, test) => format!("{start} if {test}"),
    }
}

/// A style may start in the middle of a tag that the writer typed, so tags within tags go too.
fn unstyled(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for piece in text.split_inclusive('>') {
        out.push_str(piece);
        let tag = ["<i>", "</i>", "<b>", "</b>"].into_iter().find(|tag| out.ends_with(tag));
        out.truncate(out.len() - tag.map_or(0, str::len));
    }
    out
}
