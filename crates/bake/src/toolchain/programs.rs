//! Finds a toolchain's programs, each when it is first needed.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use cuebake_job::Diagnostic;
use cuebake_yaml::{Node, Word};

use super::Toolchain;
use super::template::{Expansion, Template};
use crate::glob::Globber;

pub struct Found {
    pub words: Vec<String>,
    /// The program, and whichever other it wraps, as a compiler cache does.
    pub files: Vec<PathBuf>,
}

struct Wanted {
    variable: Option<String>,
    candidates: Template,
    hint: Option<String>,
}

#[derive(Default)]
pub struct Programs {
    wanted: BTreeMap<String, Wanted>,
    found: RefCell<HashMap<String, Result<Rc<Found>, Diagnostic>>>,
    located: RefCell<HashMap<String, Option<PathBuf>>>,
}

/// Splits as a shell would, without being one. A path with spaces or backslashes stays whole.
pub fn split(line: &str) -> Vec<String> {
    let words = if Path::new(line).is_file() { None } else { shlex::split(line) };
    words.unwrap_or_else(|| vec![line.into()])
}

impl Programs {
    pub fn read(entries: &[&(Word, Node)]) -> Result<Self, Diagnostic> {
        let wanted =
            entries.iter().map(|(name, node)| Ok((name.text.clone(), Wanted::read(node)?)));
        Ok(Self { wanted: wanted.collect::<Result<_, Diagnostic>>()?, ..Self::default() })
    }

    pub fn has(&self, name: &str) -> bool {
        self.wanted.contains_key(name)
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.wanted.keys()
    }

    pub fn hint(&self, name: &str) -> Option<String> {
        self.wanted.get(name)?.hint.clone()
    }

    /// On the `PATH`, unless it names its folder.
    pub fn locate(&self, program: &str) -> Option<PathBuf> {
        let mut located = self.located.borrow_mut();
        let locate = || match program.contains(['/', '\\']) && Path::new(program).is_file() {
            true => Some(program.into()),
            false => which::which(program).ok(),
        };
        located.entry(program.into()).or_insert_with(locate).clone()
    }

    pub fn find(&self, name: &str, toolchain: &Toolchain) -> Result<Rc<Found>, Diagnostic> {
        if let Some(known) = self.found.borrow().get(name) {
            return known.clone();
        }
        // Stands while the search lasts, so that a program which names itself comes to an end.
        let unfound = Err(toolchain.lacks(&format!("has no program `{name}`")));
        self.found.borrow_mut().insert(name.into(), unfound.clone());
        let found =
            self.wanted.get(name).map_or(unfound, |it| self.search(it, toolchain).map(Rc::new));
        self.found.borrow_mut().insert(name.into(), found.clone());
        found
    }

    fn search(&self, wanted: &Wanted, toolchain: &Toolchain) -> Result<Found, Diagnostic> {
        if let Some(name) = &wanted.variable
            && let Some(line) = toolchain.variable(name)
        {
            let error = toolchain.lacks(&format!("cannot find `{line}`, which {name} names"));
            let error = error.remedy(format!("install it, or correct or unset {name}"));
            return self.accept(split(&line)).ok_or(error);
        }
        let (values, mut tried) = (Vec::new(), Vec::new());
        let mut expansion = Expansion::new(toolchain, &values);
        for (program, arguments) in wanted.candidates.alternatives().filter_map(<[_]>::split_first)
        {
            let arguments = arguments.iter().map(|word| expansion.word(word));
            let arguments = arguments.collect::<Result<Vec<_>, _>>()?.concat();
            for pattern in expansion.word(program)? {
                let mut places = newest_first(pattern).into_iter();
                if let Some(found) =
                    places.find_map(|it| self.accept([&[it], &*arguments].concat()))
                {
                    return Ok(found);
                }
            }
            tried.push(format!("`{}`", crate::paths::file_name(&program.text)));
        }
        tried.dedup();
        let by_variable = wanted.variable.as_ref().filter(|name| toolchain.obeys(name));
        let by_variable =
            by_variable.map_or(String::new(), |name| format!(", or name it in {name}"));
        let remedy = wanted.hint.clone().unwrap_or(format!("install it{by_variable}"));
        Err(toolchain.lacks(&format!("cannot find {}", tried.join(" or "))).remedy(remedy))
    }

    fn accept(&self, words: Vec<String>) -> Option<Found> {
        let mut files = vec![self.locate(words.first()?)?];
        let wrapped = words.get(1).filter(|word| !word.starts_with('-'));
        files.extend(wrapped.and_then(|word| self.locate(word)));
        Some(Found { words, files })
    }
}

/// An SDK keeps each version in a folder of its own.
fn newest_first(pattern: String) -> Vec<String> {
    let Some((folder, name)) = pattern.rsplit_once('/').filter(|_| pattern.contains('*')) else {
        return vec![pattern];
    };
    let mut folders = Globber::default().entries("", folder).unwrap_or_default();
    let numbers = |path: &String| -> Vec<u64> {
        path.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect()
    };
    folders.sort_by_key(numbers);
    folders.iter().rev().map(|folder| format!("{folder}/{name}")).collect()
}

impl Wanted {
    fn read(node: &Node) -> Result<Self, Diagnostic> {
        if !node.is_map() {
            return Ok(Self { variable: None, candidates: Template::read(node)?, hint: None });
        }
        let fields = node.fields("a key of a program", &["env", "try", "hint"])?;
        Ok(Self {
            variable: fields.word("env")?.map(|word| word.text),
            candidates: Template::read(fields.need("try")?)?,
            hint: fields.word("hint")?.map(|word| word.text),
        })
    }
}
