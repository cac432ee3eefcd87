//! Turns the macros that a project expects into checks and values.

use super::draft::{Draft, Facts, Keys};
use super::lore;
use super::tree::{Tree, text_of, words};
use crate::plan::next_variable;

/// What a build would define this macro as, without quotation marks.
pub fn usual_text(facts: &Facts, name: &str) -> Option<String> {
    let text = lore::look_up("texts", &name.to_lowercase()).pop()?;
    Some(text.replace("{name}", &facts.name).replace("{version}", &facts.version))
}

/// Adds what a template asks for.
pub fn add_from_template(draft: &mut Draft, tree: &Tree, template: &str) {
    let text = text_of(template);
    let is_autoconfs = !text.contains("cmakedefine") && text.contains("autoheader")
        || text.lines().all(|line| next_variable(line).is_none() && !line.contains("#define "));
    let mut comment = String::new();
    for line in text.lines() {
        let directive = line.trim_start().strip_prefix('#').unwrap_or_default();
        let mut parts = words(directive);
        match (parts.next(), parts.next()) {
            (Some("undef"), Some(name)) if is_autoconfs && tree.macros_used.contains(name) => {
                add(draft, name, &comment, "\"");
            }
            (Some("cmakedefine" | "cmakedefine01"), Some(name)) => {
                _ = add(draft, name, &comment, "")
            }
            _ => {}
        }
        let is_off = line.contains("cmakedefine")
            && words(directive).nth(1).is_some_and(|name| {
                !draft.config.checks.contains_key(name)
                    && draft.config.values.get(name).is_none_or(|it| it == "false")
            });
        let mut rest = if is_off { "" } else { line };
        while let Some([_, name, after]) = next_variable(rest) {
            if !add(draft, name, "", "") {
                draft.config.values.insert(name.into(), String::new());
            }
            rest = after;
        }
        comment = if line.trim().is_empty() { String::new() } else { comment + " " + line.trim() };
    }
}

/// For a `config.h` that `autoheader` has yet to write a template for.
pub fn add_from_sources(draft: &mut Draft, tree: &Tree) {
    for name in tree.macros_used.iter().filter(|name| !tree.macros_defined.contains(*name)) {
        let is_package = name.starts_with("PACKAGE") || name == "VERSION";
        if is_package
            || name.starts_with("HAVE_")
            || name.starts_with("SIZEOF_")
            || draft.facts.values.contains_key(name)
        {
            add(draft, name, "", "\"");
        }
    }
}

/// False if nothing is known of it. `quote` goes around a text.
fn add(draft: &mut Draft, name: &str, comment: &str, quote: &str) -> bool {
    let Draft { facts, config, .. } = draft;
    // CMake has variables such as `3D`, which no Bakefile may name. The build warns of those.
    let is_unnameable = name.starts_with(|it: char| it.is_ascii_digit());
    if is_unnameable || config.checks.contains_key(name) || config.values.contains_key(name) {
        return true;
    }
    let known = facts.values.get(name).cloned();
    let check = facts.checks.get(name).cloned().or_else(|| {
        let guess = described(comment, name).or_else(|| customary(name))?;
        // What a header or a size is called leaves no doubt, and holds for other platforms too.
        (known.is_none() || guess.get("function").is_empty() && name.ends_with("_H"))
            .then_some(guess)
    });
    if let Some(check) = check {
        config.checks.insert(name.into(), check);
        return true;
    }
    let usual = || match name {
        "STDC_HEADERS" | "TIME_WITH_SYS_TIME" => Some("1".into()),
        "RETSIGTYPE" => Some("void".into()),
        _ => usual_text(facts, name).map(|text| format!("{quote}{text}{quote}")),
    };
    known.or_else(usual).is_some_and(|value| config.values.insert(name.into(), value).is_none())
}

/// By the comment that `autoheader` writes above each macro.
fn described(comment: &str, name: &str) -> Option<Keys> {
    let subject = comment.split(['`', '\'', '<', '>']).nth(1)?;
    let key = [
        ("> header file", "header"),
        ("' function", "function"),
        ("The size of", "sizeof"),
        ("has the type", "type"),
    ];
    let (_, key) = key.into_iter().find(|(sign, _)| comment.contains(sign))?;
    let last = words(subject).filter(|&word| word != "h").last()?;
    name.contains(&last.to_uppercase()).then(|| Keys::of(key, subject))
}

fn customary(name: &str) -> Option<Keys> {
    let name = name.to_lowercase();
    if let Some(what) = name.strip_prefix("sizeof_") {
        let spaced = if what.ends_with("_t") { what.into() } else { what.replace('_', " ") };
        return Some(Keys::of(
            "sizeof",
            &spaced.replace("voidp", "void *").replace("void p", "void *"),
        ));
    }
    let what = name.strip_prefix("have_").filter(|&it| it != "config_h")?;
    let Some(header) = what.strip_suffix("_h") else {
        let is_name = what.starts_with(|it: char| !it.is_ascii_digit()) && !what.starts_with("lib");
        return is_name
            .then(|| Keys::of(if what.ends_with("_t") { "type" } else { "function" }, what));
    };
    let path = match header.split_once('_') {
        Some((folder, rest)) if lore::is("header-folders", folder) => format!("{folder}/{rest}"),
        _ => header.into(),
    };
    Some(Keys::of("header", &format!("{path}.h")))
}
