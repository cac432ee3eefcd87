//! Turns a toolchain's patterns into the words of a command.

use std::rc::Rc;

use cuebake_job::Diagnostic;
use cuebake_yaml::{Node, Spot, Word};

use super::Toolchain;
use super::programs::{Found, split};
use crate::paths;
use crate::placeholders::{self, fill};

/// The placeholders that steps fill. Where a step has no value for one, it is empty.
pub const BUILT_IN: &[&str] = &[
    "arch",
    "defines",
    "depfile",
    "exports",
    "file",
    "flags",
    "frameworks",
    "import",
    "includes",
    "ldflags",
    "libraries",
    "link",
    "loaded",
    "loader",
    "name",
    "objects",
    "out",
    "output",
    "pch",
    "pic",
    "platform",
    "profile",
    "program",
    "program-name",
    "root",
    "scratch",
    "source",
    "std",
    "whole",
];
const DEEPEST: usize = 16;
const MOST_WORDS: usize = 2_000_000;

/// Words, and groups of words that are repeated or left out together.
#[derive(Clone, Debug)]
pub struct Template {
    pub spot: Spot,
    groups: Vec<Vec<Word>>,
}

pub type Values<'a> = Vec<(&'a str, Vec<String>)>;

pub struct Expansion<'a> {
    toolchain: &'a Toolchain,
    values: &'a Values<'a>,
    depth: usize,
    words: usize,
    pub programs: Vec<Rc<Found>>,
}

impl Template {
    pub fn read(node: &Node) -> Result<Self, Diagnostic> {
        let groups = node.items().map(Node::words).collect::<Result<_, _>>()?;
        Ok(Self { spot: node.spot.clone(), groups })
    }

    /// Each group as a template of its own.
    pub fn alternatives(&self) -> impl Iterator<Item = &[Word]> {
        self.groups.iter().map(Vec::as_slice)
    }
}

/// The value of a placeholder that only says yes or no.
pub fn switch(is_on: bool) -> Vec<String> {
    Vec::from_iter(is_on.then(String::new))
}

impl<'a> Expansion<'a> {
    pub fn new(toolchain: &'a Toolchain, values: &'a Values) -> Self {
        Self { toolchain, values, depth: 0, words: 0, programs: Vec::new() }
    }

    pub fn template(&mut self, template: &Template) -> Result<Vec<String>, Diagnostic> {
        let groups = template.groups.iter().map(|group| self.group(group));
        Ok(groups.collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// Repeats the group as often as its longest word does, or leaves it out if any word is.
    fn group(&mut self, group: &[Word]) -> Result<Vec<String>, Diagnostic> {
        let mut columns = Vec::new();
        for word in group {
            match self.word(word)? {
                words if words.is_empty() || group.len() == 1 => return Ok(words),
                words => columns.push(words),
            }
        }
        let rows = 0..columns.iter().map(Vec::len).max().unwrap_or(0);
        Ok(rows.flat_map(|row| columns.iter().map(move |it| it[row % it.len()].clone())).collect())
    }

    pub fn word(&mut self, word: &Word) -> Result<Vec<String>, Diagnostic> {
        fill(&word.text, |name, so_far| {
            let values = self.placeholder(name, word)?;
            self.words += 1 + so_far * values.len();
            if self.words > MOST_WORDS {
                let error = word.error(format!("this expands to more than {MOST_WORDS} words"));
                return Err(error.remedy("put fewer lists in one word"));
            }
            Ok(values)
        })
    }

    /// A whole XML file, in which values stay text.
    pub fn document(&mut self, text: &Word) -> Result<String, Diagnostic> {
        let mut filled = fill(&text.text, |name, _| {
            Ok::<_, Diagnostic>(vec![
                quick_xml::escape::escape(self.placeholder(name, text)?.join(" ")).into(),
            ])
        })?;
        Ok(filled.pop().unwrap_or_default())
    }

    fn placeholder(&mut self, name: &str, word: &Word) -> Result<Vec<String>, Diagnostic> {
        let toolchain = self.toolchain;
        match name.split_once([' ', ':']) {
            Some(("if", name)) => return Ok(switch(self.holds(name, word)?)),
            Some(("unless", name)) => return Ok(switch(!self.holds(name, word)?)),
            Some(("env", name)) => return Ok(Vec::from_iter(toolchain.variable(name))),
            Some(("words", name)) => {
                return Ok(split(&toolchain.variable(name).unwrap_or_default()));
            }
            _ => {}
        }
        if let Some((_, values)) = self.values.iter().find(|(known, _)| *known == name) {
            return Ok(toolchain.renamed(name, values));
        }
        if let Some(template) = toolchain.variables.get(name) {
            return self.variable(template, word);
        }
        if toolchain.programs.has(name) {
            self.programs.push(toolchain.programs.find(name, toolchain)?);
            return Ok(self.programs[self.programs.len() - 1].words.clone());
        }
        Ok(match name {
            "here" => vec![paths::spelt(paths::parent(&paths::text(word.spot.path())))],
            "arch" => vec![toolchain.arch.clone()],
            "platform" => vec![toolchain.platform.clone()],
            "profile" => vec![toolchain.profile.clone()],
            _ if BUILT_IN.contains(&name) => Vec::new(),
            _ => {
                let own = toolchain.variables.keys().chain(toolchain.programs.names());
                let known = own.map(String::as_str).chain(BUILT_IN.iter().copied());
                return Err(
                    Word { text: name.into(), ..word.clone() }.unknown("a placeholder", known)
                );
            }
        })
    }

    fn variable(&mut self, template: &Template, word: &Word) -> Result<Vec<String>, Diagnostic> {
        if self.depth == DEEPEST {
            let names: Vec<&str> = placeholders::names(&word.text).collect();
            let error = word.error(format!("`{}` is defined by itself", names.join("`, `")));
            return Err(
                error.remedy("a variable replaces the one it extends, so write it out whole")
            );
        }
        self.depth += 1;
        let words = self.template(template);
        self.depth -= 1;
        words
    }

    /// A placeholder that has a value, a language that is used, or a condition that is true.
    fn holds(&mut self, name: &str, word: &Word) -> Result<bool, Diagnostic> {
        if let Some((_, values)) = self.values.iter().find(|(known, _)| *known == name) {
            return Ok(!values.is_empty());
        }
        if self.toolchain.variables.contains_key(name) || name.contains(':') {
            return Ok(!self.placeholder(name, word)?.is_empty());
        }
        Ok(self.toolchain.tags.iter().any(|tag| tag == name))
    }
}
