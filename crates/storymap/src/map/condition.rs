//! Puts a compiled condition back into a writer's words.

/// `if $rich`, `once` or `once, if $rich`; nothing for an empty condition.
pub fn holds(condition: &str) -> String {
    match without_once(condition) {
        (false, rest) if rest.is_empty() => rest,
        (true, rest) if rest.is_empty() => "once".into(),
        (false, rest) => format!("if {rest}"),
        (true, rest) => format!("once, if {rest}"),
    }
}

pub fn fails(condition: &str) -> String {
    match without_once(condition) {
        (false, rest) if !rest.is_empty() => match rest.strip_prefix("not ") {
            Some(term) if !term.contains(' ') => format!("if {term}"),
            _ => format!("unless {rest}"),
        },
        _ => "otherwise".into(),
    }
}

pub fn both(outer: &str, inner: &str) -> String {
    let comma = if outer.is_empty() || inner.is_empty() { "" } else { ", " };
    format!("{outer}{comma}{inner}")
}

/// Whether it tests a `once` flag, and what else it tests.
fn without_once(condition: &str) -> (bool, String) {
    let is_flag = |term: &&str| {
        let term = term.strip_prefix('(').and_then(|t| t.strip_suffix(')')).unwrap_or(term);
        term.strip_prefix("not $once.").is_some_and(|name| name.chars().all(is_in_name))
    };
    let (flags, rest): (Vec<&str>, Vec<&str>) = condition.split(" and ").partition(is_flag);
    (!flags.is_empty(), name_visits(&rest.join(" and ")))
}

/// `$visits.Dice > 0` was written `visited(Dice)`.
fn name_visits(condition: &str) -> String {
    let mut pieces = condition.split("$visits.");
    let mut words = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        let (name, rest) = piece.split_at(piece.find(|c| !is_in_name(c)).unwrap_or(piece.len()));
        words += &match rest.strip_prefix(" > 0").filter(|rest| !rest.starts_with(is_in_name)) {
            Some(rest) => format!("visited({name}){rest}"),
            None => format!("visited_count({name}){rest}"),
        };
    }
    words
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.'
}
