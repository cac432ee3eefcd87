//! Reads one target.

use cuebake_job::Diagnostic;
use cuebake_yaml::{Fields, Node, Word};

use super::Scope;
use super::keys::{self, Key, Kind};
use super::usage::{Usage, arguments};
use crate::Setting;

/// The folders that are ours in an output folder.
const RESERVED: [&str; 2] = [crate::plan::OBJECTS, crate::plan::HOST];

/// A file, a folder or a glob, as seen from `folder`.
#[derive(Clone)]
pub struct Pattern {
    pub folder: String,
    pub word: Word,
}

/// All that `defaults`, a target and their `when` sections add up to.
#[derive(Clone, Default)]
pub struct Settings {
    pub private: Usage,
    pub public: Usage,
    pub std: Vec<String>,
    pub pch: Option<Word>,
    pub exclude: Vec<Pattern>,
    pub name: Option<Word>,
    pub sources: Vec<Pattern>,
    pub deps: Vec<Word>,
    pub is_left_out: bool,
    pub inputs: Vec<Pattern>,
    pub run: Vec<Word>,
    pub outputs: Vec<Word>,
    pub prints_output: bool,
    pub is_local: bool,
    /// An asset target's flags, each once.
    pub options: Vec<Setting>,
    pub format: Option<Word>,
    pub with: Vec<(Word, Word)>,
    kind: Option<Kind>,
}

pub struct Target {
    pub id: Word,
    pub kind: Kind,
    /// Where its Bakefile lies.
    pub folder: String,
    pub settings: Settings,
}

impl Target {
    pub fn read(
        id: &Word,
        node: &Node,
        defaults: &Settings,
        scope: &Scope,
    ) -> Result<Self, Diagnostic> {
        check_name(id)?;
        let (keys, kinds) = (Vec::from_iter(keys::of_a_target()), Kind::all(scope.converters));
        let Some(kind) = node.peek("kind") else {
            let mut slips =
                node.entries()?.iter().map(|(key, _)| key.unknown("a key of a target", ["kind"]));
            let is_near =
                |error: &Diagnostic| error.remedy.as_ref().is_some_and(|it| it.ends_with('?'));
            slips.find(is_near).map_or(Ok(()), Err)?;
            let kinds: Vec<&str> = kinds.iter().map(|&(name, _)| name).collect();
            let error = id.error(format!("`{}` has no kind", id.text));
            return Err(error.remedy(format!("add `kind:` with one of {}", kinds.join(", "))));
        };
        let kind = kind.word()?.choice("a kind of target", &kinds)?;
        let mut settings = Settings { kind: Some(kind), ..defaults.clone() };
        match scope.converters.iter().find(|it| Kind::Asset(it.kind) == kind) {
            Some(converter) => settings.add_asset(node, converter, scope)?,
            None => settings.add(node, "a key of a target", &keys, scope)?,
        }
        let kind = settings.kind.unwrap_or(kind);
        Ok(Self { id: id.clone(), kind, folder: scope.folder.into(), settings })
    }

    /// Of its product.
    pub fn name(&self) -> &str {
        &self.settings.name.as_ref().unwrap_or(&self.id).text
    }

    /// Its dependencies, with those that its command names as `{target:NAME}`.
    pub fn needs(&self) -> Vec<Word> {
        let named = self.settings.run.iter().flat_map(|word| {
            named_targets(&word.text)
                .map(|name| Word { text: name.into(), spot: word.spot.clone() })
        });
        self.settings.deps.iter().cloned().chain(named).collect()
    }
}

pub fn named_targets(word: &str) -> impl Iterator<Item = &str> {
    crate::placeholders::names(word).filter_map(|name| Some(name.strip_prefix("target:")?.trim()))
}

impl Settings {
    pub fn with_defaults(mut self, node: &Node, scope: &Scope) -> Result<Self, Diagnostic> {
        self.add(node, "a key of `defaults`", &Vec::from_iter(keys::of_defaults()), scope)?;
        Ok(self)
    }

    /// Lists grow, and single values are replaced.
    fn add(
        &mut self,
        node: &Node,
        what: &str,
        keys: &[&Key],
        scope: &Scope,
    ) -> Result<(), Diagnostic> {
        let fields = fields(node, what, keys)?;
        if let Some(kind) = fields.word("kind")? {
            self.kind = Some(kind.choice("a kind of target", Kind::NAMES)?);
        }
        self.kind.map_or(Ok(()), |kind| check_keys(node, kind))?;
        self.private.add(fields, scope)?;
        if let Some(public) = fields.get("public") {
            let keys = Vec::from_iter(keys::USAGE);
            self.public.add(self::fields(public, "a key of `public`", &keys)?, scope)?;
        }
        self.add_files(fields, scope)?;
        self.add_choices(fields, scope)?;
        for (condition, section) in fields.get("when").map_or(Ok(&[][..]), Node::entries)? {
            match scope.conditions.holds(condition)? {
                true => self.add(section, what, keys, scope)?,
                // A slip in another platform's section is better found now.
                false => {
                    Self { kind: self.kind, ..Self::default() }.add(section, what, keys, scope)?
                }
            }
        }
        Ok(())
    }

    pub(super) fn add_files(&mut self, fields: Fields, scope: &Scope) -> Result<(), Diagnostic> {
        let lists = [
            ("sources", &mut self.sources),
            ("exclude", &mut self.exclude),
            ("inputs", &mut self.inputs),
        ];
        for (key, patterns) in lists {
            let words = fields.words(key)?.into_iter();
            patterns.extend(words.map(|word| Pattern { folder: scope.folder.into(), word }));
        }
        self.outputs.extend(fields.words("outputs")?);
        self.pch = fields.word("pch")?.map(|word| scope.path(word)).or(self.pch.take());
        Ok(())
    }

    fn add_choices(&mut self, fields: Fields, scope: &Scope) -> Result<(), Diagnostic> {
        self.add_relations(fields, scope)?;
        for standard in arguments(fields, "std")? {
            if !standard.text.starts_with(char::is_alphabetic) {
                let error = standard
                    .error(format!("`{}` does not say which language it is for", standard.text));
                return Err(error.remedy("write it as in c11 or c++17"));
            }
            self.std.push(standard.text.to_lowercase());
        }
        if let Some(name) = fields.word("name")? {
            check_name(&name)?;
            self.name = Some(name);
        }
        self.format = fields.word("format")?.or(self.format.take());
        if fields.get("run").is_some() {
            self.run = arguments(fields, "run")?;
        }
        self.prints_output = fields.get("stdout").map_or(Ok(self.prints_output), Node::switch)?;
        self.is_local = fields.get("local").map_or(Ok(self.is_local), Node::switch)?;
        for (name, value) in fields.entries("with")? {
            self.with.push((name.clone(), value.word()?));
        }
        Ok(())
    }

    pub(super) fn add_relations(
        &mut self,
        fields: Fields,
        scope: &Scope,
    ) -> Result<(), Diagnostic> {
        self.deps.extend(fields.words("deps")?);
        let only = fields.words("only")?;
        let holding = only.iter().map(|condition| scope.conditions.holds(condition));
        self.is_left_out |=
            !only.is_empty() && !holding.collect::<Result<Vec<_>, _>>()?.contains(&true);
        Ok(())
    }
}

fn fields<'a>(node: &'a Node, what: &str, keys: &[&Key]) -> Result<Fields<'a>, Diagnostic> {
    node.fields(what, &Vec::from_iter(keys.iter().map(|key| key.name)))
}

fn check_keys(node: &Node, kind: Kind) -> Result<(), Diagnostic> {
    for (word, _) in node.entries()? {
        let key = keys::of_a_target().find(|key| word.is(key.name));
        if let Some(key) = key.filter(|key| !key.kinds.contains(&kind)) {
            let kinds: Vec<&str> = key.kinds.iter().map(|kind| kind.name()).collect();
            let error = word.error(format!("the kind `{}` takes no `{}`", kind.name(), key.name));
            return Err(error.remedy(format!("remove it; it is for {}", kinds.join(", "))));
        }
    }
    Ok(())
}

/// Names become files and folders, on every platform.
fn check_name(name: &Word) -> Result<(), Diagnostic> {
    let is_allowed = |letter: char| letter.is_alphanumeric() || "+-_. ".contains(letter);
    let text = name.text.as_str();
    if text.chars().all(is_allowed)
        && text.starts_with(|first: char| first.is_alphanumeric() || first == '_')
        && !text.ends_with(['.', ' '])
        && !RESERVED.contains(&text)
    {
        return Ok(());
    }
    let remedy = "start with a letter, and use only letters, digits, spaces and + - _ .";
    Err(name.error(format!("`{text}` cannot be the name of a target or a product")).remedy(remedy))
}
