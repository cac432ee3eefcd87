//! Which column of a table holds what.

use crate::Kind;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Speaker,
    Text,
    Id,
    Conversation,
    Direction,
    Notes,
    Condition,
    Kind,
    Depth,
    Commands,
    Jump,
    Other,
}

/// Headers without spaces or punctuation, the likeliest first: beside "Text", "Line" is a number.
const NAMES: &[(Column, &[&str])] = &[
    (
        Column::Speaker,
        &[
            "speaker",
            "speakername",
            "character",
            "charactername",
            "char",
            "who",
            "role",
            "npc",
            "actor",
            "name",
        ],
    ),
    (
        Column::Text,
        &[
            "text",
            "dialogue",
            "dialog",
            "dialoguetext",
            "dialogtext",
            "linetext",
            "dialogueline",
            "speech",
            "sourcetext",
            "line",
            "lines",
            "says",
            "english",
            "en",
        ],
    ),
    (Column::Id, &["lineid", "id", "stringid", "textid", "dialogueid", "key"]),
    (
        Column::Conversation,
        &["conversation", "conversationname", "scene", "scenename", "node", "section"],
    ),
    (
        Column::Direction,
        &[
            "direction",
            "directions",
            "stagedirection",
            "stagedirections",
            "voicedirection",
            "parenthetical",
            "delivery",
            "emotion",
            "mood",
            "tone",
        ],
    ),
    (Column::Notes, &["notes", "note", "comments", "comment", "remarks", "context"]),
    (Column::Condition, &["condition", "conditions", "if"]),
    (Column::Kind, &["kind", "type", "linetype"]),
    // "Level", "Action" and "Next" are left out: in most sheets they mean something else.
    (Column::Depth, &["depth", "indent", "nesting"]),
    (Column::Commands, &["command", "commands"]),
    (Column::Jump, &["jump", "jumpto", "goto"]),
];

/// The columns, if this row is a header that names the speaker and the text.
pub fn from_header<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Vec<Column>> {
    let key = |cell: &str| {
        let name = cell.split('(').next().unwrap_or_default();
        name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "")
    };
    let keys: Vec<String> = cells.map(key).collect();
    let mut columns = vec![Column::Other; keys.len()];
    for (column, names) in NAMES {
        match names.iter().find_map(|name| keys.iter().position(|key| key == name)) {
            Some(at) => columns[at] = *column,
            None if matches!(column, Column::Speaker | Column::Text) => return None,
            None => {}
        }
    }
    Some(columns)
}

/// What a cell of the kind column makes of its row, if not a line.
pub fn option(cell: &str) -> Option<Kind> {
    match &*cell.to_lowercase() {
        "choice" | "option" => Some(Kind::Choice),
        "variant" => Some(Kind::Variant),
        _ => None,
    }
}
