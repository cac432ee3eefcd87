//! The condition, hashtags and comment that may end a line.

use super::scan;
use crate::Details;
use crate::problem::Problem;
use crate::prose::command::keyword;

/// Reads all that follows a line's words.
pub fn after_words(mut text: &str, details: &mut Details) -> Result<(), Problem> {
    loop {
        let rest = tags_and_comment(text, details)?;
        let Some(opened) = rest.strip_prefix("<<") else {
            return match rest {
                "" => Ok(()),
                _ if text.trim_start().starts_with('#') => Err(Problem::BuriedTag),
                _ => Err(Problem::BuriedCondition),
            };
        };
        let (command, rest) = scan::command(opened)?;
        if !matches!(keyword(command), "if" | "once") {
            return Err(Problem::CommandAfterWords);
        } else if !details.condition.is_empty() {
            return Err(Problem::TwoConditions);
        }
        command.clone_into(&mut details.condition);
        text = rest;
    }
}

/// Takes any hashtags and comment off the start, and gives the rest.
pub fn tags_and_comment<'a>(mut text: &'a str, details: &mut Details) -> Result<&'a str, Problem> {
    while let Some(marked) = text.trim_start().strip_prefix('#') {
        let marked = marked.trim_start();
        let end = marked.find(|letter: char| letter.is_whitespace() || matches!(letter, '#' | '<'));
        let (tag, rest) = marked.split_at(end.unwrap_or(marked.len()));
        match tag.strip_prefix("line:") {
            _ if tag.is_empty() => return Err(Problem::BuriedTag),
            Some(id) if !id.is_empty() && details.id.is_empty() => id.clone_into(&mut details.id),
            Some(id) if !id.is_empty() => return Err(Problem::TwoIds),
            _ => details.tags.push(tag.to_owned()),
        }
        text = rest;
    }
    let text = text.trim_start();
    if !text.starts_with("//") {
        return Ok(text);
    }
    details.add_note(scan::comment(text));
    Ok("")
}
