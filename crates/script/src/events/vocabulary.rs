//! The elements of the format, which its writer and its reader share.

use crate::Kind;

pub const ROOT: &str = "events";
pub const VERSION: &str = "1";

/// How one element of XML stands for one element of a script.
pub struct Tag {
    pub name: &'static str,
    pub kind: Kind,
    /// What a command's text starts with. The rest of it is the element's value.
    pub keyword: &'static str,
    pub value: Value,
    pub holds: Holds,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Value {
    Absent,
    Content,
    Attribute(&'static str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    Nothing,
    /// What merely follows it in the script.
    Sequel,
    /// What lies one deeper.
    Body,
    /// What stands between it and this closing command.
    Block(&'static str),
    /// What stands between it and its block's next branch, or the end.
    Branch,
}

const fn element(name: &'static str, kind: Kind, value: Value, holds: Holds) -> Tag {
    Tag { name, kind, keyword: "", value, holds }
}

const fn command(name: &'static str, value: Value, holds: Holds) -> Tag {
    Tag { name, kind: Kind::Command, keyword: name, value, holds }
}

/// Of two forms of one name, the one that takes an attribute comes first.
pub static TAGS: &[Tag] = &[
    element("conversation", Kind::Heading, Value::Attribute("name"), Holds::Sequel),
    Tag { keyword: "on", ..command("event", Value::Attribute("name"), Holds::Sequel) },
    element("say", Kind::Line, Value::Content, Holds::Nothing),
    element("choice", Kind::Choice, Value::Attribute("text"), Holds::Body),
    element("variant", Kind::Variant, Value::Attribute("text"), Holds::Body),
    element("jump", Kind::Jump, Value::Attribute("to"), Holds::Nothing),
    command("jump", Value::Content, Holds::Nothing),
    command("detour", Value::Content, Holds::Nothing),
    command("return", Value::Absent, Holds::Nothing),
    command("stop", Value::Absent, Holds::Nothing),
    command("set", Value::Content, Holds::Nothing),
    command("declare", Value::Content, Holds::Nothing),
    command("call", Value::Content, Holds::Nothing),
    command("fire", Value::Content, Holds::Nothing),
    command("if", Value::Attribute("test"), Holds::Block("endif")),
    command("elseif", Value::Attribute("test"), Holds::Branch),
    command("else", Value::Absent, Holds::Branch),
    Tag {
        keyword: "once if",
        ..command("once", Value::Attribute("test"), Holds::Block("endonce"))
    },
    command("once", Value::Absent, Holds::Block("endonce")),
    command("enum", Value::Attribute("name"), Holds::Block("endenum")),
    command("case", Value::Content, Holds::Nothing),
    ANY_COMMAND,
    element("header", Kind::Header, Value::Content, Holds::Nothing),
    element("direction", Kind::Direction, Value::Content, Holds::Nothing),
    element("note", Kind::Note, Value::Content, Holds::Nothing),
];

/// Holds any command, exactly as it was typed.
pub const ANY_COMMAND: Tag = element("command", Kind::Command, Value::Content, Holds::Nothing);

/// The tag that gives this text back to the letter, and its value.
pub fn spelling(kind: Kind, text: &str) -> (&'static Tag, &str) {
    let mut tags = TAGS.iter().filter(|tag| tag.kind == kind);
    tags.find_map(|tag| Some((tag, tag.value_in(text)?))).unwrap_or((&ANY_COMMAND, text))
}

impl Tag {
    fn value_in<'a>(&self, text: &'a str) -> Option<&'a str> {
        let rest = text.strip_prefix(self.keyword)?;
        match self.value {
            _ if self.keyword.is_empty() => Some(rest),
            Value::Absent => rest.is_empty().then_some(rest),
            _ => rest.strip_prefix(' ').filter(|value| is_trimmed(value)),
        }
    }

    /// The script's text for this value.
    pub fn text(&self, value: &str) -> String {
        let gap = if self.keyword.is_empty() || value.is_empty() { "" } else { " " };
        [self.keyword, gap, value].concat()
    }

    pub fn is_event(&self) -> bool {
        self.keyword == "on"
    }

    /// Whether the player reads it, so that it has an ID and may have a speaker.
    pub fn is_shown(&self) -> bool {
        matches!(self.kind, Kind::Line | Kind::Choice | Kind::Variant)
    }
}

/// The reader trims every value, so only such a one can be cut out of a longer text.
pub fn is_trimmed(value: &str) -> bool {
    !value.is_empty() && value.trim().len() == value.len()
}
