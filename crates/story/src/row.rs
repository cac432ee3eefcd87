//! One row of the table, as `docs/table.md` describes it.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Kind {
    Line,
    Choice,
    Pick,
    Branch,
    Set,
    Call,
    Command,
    Fire,
    Jump,
    Detour,
    Leave,
    On,
    Declare,
    #[default]
    Note,
}

/// In the order of the enum.
const NAMES: [(Kind, &str); 14] = [
    (Kind::Line, "line"),
    (Kind::Choice, "choice"),
    (Kind::Pick, "pick"),
    (Kind::Branch, "branch"),
    (Kind::Set, "set"),
    (Kind::Call, "call"),
    (Kind::Command, "command"),
    (Kind::Fire, "fire"),
    (Kind::Jump, "jump"),
    (Kind::Detour, "detour"),
    (Kind::Leave, "leave"),
    (Kind::On, "on"),
    (Kind::Declare, "declare"),
    (Kind::Note, "note"),
];

impl Kind {
    pub fn name(self) -> &'static str {
        NAMES[self as usize].1
    }

    pub fn named(name: &str) -> Option<Self> {
        NAMES.iter().find(|(_, known)| known.eq_ignore_ascii_case(name)).map(|(kind, _)| *kind)
    }

    /// Whether the player sees its text, which therefore has a stable ID and translations.
    pub fn is_shown(self) -> bool {
        matches!(self, Self::Line | Self::Choice)
    }
}

/// The columns that decide what is played. An empty string means that there is none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    pub name: String,
    pub conversation: String,
    pub kind: Kind,
    pub speaker: String,
    pub text: String,
    pub next: String,
    /// The `Else` column.
    pub otherwise: String,
    pub condition: String,
    pub command: String,
    pub priority: u32,
}
