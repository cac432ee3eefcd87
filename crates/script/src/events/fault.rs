//! What can be wrong in an events file, in words.

use super::vocabulary::{ROOT, TAGS, Tag, VERSION, Value};
use crate::limits::{MAX_DEPTH, MAX_XML_DEPTH};
use crate::problem::Wording;

pub enum Fault<'a> {
    Malformed(&'a str),
    Unclosed(&'a str),
    OtherRoot,
    OtherVersion,
    AfterRoot,
    TooDeep,
    TooManyChoices,
    UnknownElement(&'a str),
    UnknownAttribute { element: &'a str, name: &'a str },
    NoFlag(&'a str),
    NoValue(&'a Tag),
    NoName,
    StrayText,
    InLeaf { element: &'a str, parent: &'a str },
    Misplaced { element: &'a str, place: &'static str },
    TwoConditions,
    StaleRichText,
}

impl Fault<'_> {
    pub fn wording(self) -> Wording {
        let say = |message: &str, remedy: &str, marks: &str| Wording {
            message: message.to_owned(),
            remedy: remedy.to_owned(),
            marks: marks.to_owned(),
        };
        match self {
            Self::Malformed(cause) => say(
                &format!("this is not well-formed XML: {cause}"),
                "close every tag and quotation, and write &lt; for a plain < and &amp; for a plain &",
                "",
            ),
            Self::Unclosed(name) => say(
                &format!("this <{name}> is never closed"),
                &format!("end it with </{name}>; if the file was cut short, export it again"),
                "",
            ),
            Self::OtherRoot => say(
                "this XML is not an events file",
                &format!("use a file made with --format xml, which starts with <{ROOT}>"),
                "",
            ),
            Self::OtherVersion => say(
                &format!("this events file is not of version {VERSION}"),
                &format!(
                    "update this program if a newer one wrote it, or else write <{ROOT} version=\"{VERSION}\">"
                ),
                "version",
            ),
            Self::AfterRoot => {
                say(&format!("this stands after </{ROOT}>"), "move it into a conversation", "")
            }
            Self::TooDeep => say(
                &format!("elements are nested more than {MAX_XML_DEPTH} deep"),
                "move this part to a conversation of its own, and jump to it",
                "",
            ),
            Self::TooManyChoices => say(
                &format!("choices are nested more than {MAX_DEPTH} deep"),
                "move this part to a conversation of its own, and jump to it",
                "",
            ),
            Self::UnknownElement(name) => {
                let mut names: Vec<_> = TAGS.iter().map(|tag| tag.name).collect();
                names.dedup();
                let remedy = format!("use one of these: {}", names.join(", "));
                say(&format!("there is no element <{name}>"), &remedy, &format!("<{name}"))
            }
            Self::UnknownAttribute { element, name } => say(
                &format!("<{element}> has no attribute \"{name}\""),
                match name {
                    "if" => "put it inside <if test=\"...\">",
                    _ => "correct its spelling, or remove it",
                },
                &format!("{name}="),
            ),
            Self::NoFlag(name) => say(
                &format!("\"{name}\" is neither true nor false"),
                &format!("write {name}=\"true\", or remove it"),
                &format!("{name}="),
            ),
            Self::NoValue(&Tag { name, value: Value::Attribute(attribute), .. }) => say(
                &format!("this <{name}> has no \"{attribute}\""),
                &format!("write <{name} {attribute}=\"...\">"),
                "",
            ),
            Self::NoValue(&Tag { name, .. }) => say(
                &format!("this <{name}> is empty"),
                &format!("write its text between <{name}> and </{name}>, or remove it"),
                "",
            ),
            Self::NoName => {
                say("this <speaker> has no \"name\"", "write <speaker name=\"...\"/>", "")
            }
            Self::StrayText => {
                say("these words are in no <say>", "put them between <say> and </say>", "")
            }
            Self::InLeaf { element, parent } => say(
                &format!("<{parent}> cannot hold <{element}>"),
                &format!("close the <{parent}> first, or write &lt; for a plain <"),
                &format!("<{element}"),
            ),
            Self::Misplaced { element, place } => say(
                &format!("<{element}> cannot stand here"),
                &format!("move it {place}"),
                &format!("<{element}"),
            ),
            Self::TwoConditions => say(
                "this element has two conditions",
                "remove \"condition\", and keep \"if\" and \"once\"",
                "condition=",
            ),
            Self::StaleRichText => say(
                "the words in \"rich\" differ from the text",
                "make the same change in both, or remove \"rich\"",
                "rich=",
            ),
        }
    }
}
