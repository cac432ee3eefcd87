//! One line of a test plan.

use crate::player::Saliency;

/// Text of `None` stands for `*`, which any will match.
#[derive(Clone, Copy)]
pub enum Step<'a> {
    Line(Option<&'a str>),
    Option { text: Option<&'a str>, is_available: bool },
    Select(usize),
    Command(Option<&'a str>),
    Stop,
    Set(&'a str),
    Node(&'a str),
    Event(&'a str),
    Seed(u32),
    Saliency(Saliency),
    Restart,
}

/// `None` for an empty line or a comment.
pub fn parse(line: &str) -> Result<Option<Step<'_>>, String> {
    let line = line.trim();
    let length = line.find([':', '#']).unwrap_or(line.len());
    let (word, rest) =
        (line[..length].trim(), line[length..].strip_prefix(':').unwrap_or("").trim());
    let bare = without_comment(rest);
    let number = || bare.parse::<u32>().map_err(|_| format!("`{word}` needs a whole number"));
    Ok(Some(match &*word.to_ascii_lowercase() {
        "" if !line.starts_with(':') => return Ok(None),
        "line" => Step::Line(quoted(rest)?.0),
        "command" => Step::Command(quoted(rest)?.0),
        "option" => {
            let (text, after) = quoted(rest)?;
            let marks = after.split_once('#').map_or(after, |(marks, _comment)| marks);
            Step::Option { text, is_available: !marks.contains("[disabled]") }
        }
        "select" => Step::Select(number()? as usize),
        "seed" => Step::Seed(number()?),
        "stop" => Step::Stop,
        "set" => Step::Set(bare),
        "node" => Step::Node(bare),
        "event" => Step::Event(bare),
        "saliency" => Step::Saliency(match bare {
            "first" => Saliency::First,
            "best" => Saliency::Best,
            "best_least_recently_seen" => Saliency::LeastSeen,
            _ => return Err("saliency is first, best or best_least_recently_seen".into()),
        }),
        "---" => Step::Restart,
        _ => {
            let known =
                "line, option, select, command, stop, set, node, event, seed, saliency or ---";
            return Err(format!("`{word:.40}` is not a step; write {known}"));
        }
    }))
}

/// A `#` that is part of a name, or inside quotes, starts no comment.
fn without_comment(text: &str) -> &str {
    let from = text.rfind(['"', '`']).unwrap_or(0);
    let bare = text[..text[from..].find(" #").map_or(text.len(), |at| from + at)].trim_end();
    bare.strip_prefix('`').and_then(|name| name.strip_suffix('`')).unwrap_or(bare)
}

/// The text between the outermost backticks, and what follows it.
fn quoted(text: &str) -> Result<(Option<&str>, &str), String> {
    if let Some(after) = text.strip_prefix('*') {
        return Ok((None, after));
    }
    let parts = text.strip_prefix('`').and_then(|text| text.rsplit_once('`'));
    parts
        .map(|(text, after)| (Some(text), after))
        .ok_or("the text must stand between backticks".into())
}
