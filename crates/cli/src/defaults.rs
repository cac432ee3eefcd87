//! Lays the typed flags over the nearest `tool.yaml`.
//!
//! Settings are turned back into flags and parsed as such, so the two cannot come to differ.

use std::collections::{BTreeMap, HashMap};
use std::error::Error;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, ValueHint};
use cuebake_bake::Setting;
use cuebake_job::Diagnostic;
use cuebake_runner::absolute;

use crate::inputs::Input;
use crate::plan::Plan;
use crate::running::RunFlags;
use crate::settings_file;

/// A file that came with downloaded assets must not be able to run anything.
const STARTS_A_PROGRAM: [&str; 1] = ["hook"];

/// The flags for the inputs of some folders, and the file that gave their defaults.
pub struct Resolved<F> {
    pub flags: F,
    pub file: Option<PathBuf>,
    /// The long names of the flags that the file decided.
    from_file: Vec<String>,
}

impl<F> Resolved<F> {
    /// `out` is the flags' output folder.
    pub fn output_folder(&self, out: Option<&Path>, input: &Input) -> PathBuf {
        let beside = input.path.parent().unwrap_or(Path::new(""));
        match (out, &self.file) {
            (None, _) => beside.to_owned(),
            // A project's outputs land in the same place whether a file or its folder is dropped.
            (Some(out), Some(file)) if self.from_file.iter().any(|flag| flag == "out") => {
                let depth = absolute(file).components().count() - 1;
                out.join(absolute(beside).components().skip(depth).collect::<PathBuf>())
            }
            (Some(out), _) => out.join(&input.subfolder),
        }
    }
}

pub struct Defaults<'a, F> {
    command: Command,
    typed: &'a ArgMatches,
    /// `None` where the file is wrong.
    by_file: HashMap<Option<PathBuf>, Option<Rc<Resolved<F>>>>,
    by_folder: HashMap<OsString, Option<Rc<Resolved<F>>>>,
    pub errors: Vec<Diagnostic>,
}

impl<'a, F: Args + FromArgMatches> Defaults<'a, F> {
    pub fn new(name: &'static str, typed: &'a ArgMatches) -> Self {
        let command = command_of::<F>(name);
        Self { command, typed, by_file: HashMap::new(), by_folder: HashMap::new(), errors: vec![] }
    }

    /// `None` if the input's `tool.yaml` is wrong, which `errors` then says once.
    pub fn for_input(&mut self, input: &Path) -> Option<Rc<Resolved<F>>> {
        let folder = input.parent().unwrap_or(Path::new(""));
        if let Some(known) = self.by_folder.get(folder.as_os_str()) {
            return known.clone();
        }
        let file = nearest_file(folder);
        if !self.by_file.contains_key(&file) {
            let resolved = self.resolve(file.clone()).map_err(|errors| self.errors.extend(errors));
            self.by_file.insert(file.clone(), resolved.ok().map(Rc::new));
        }
        self.by_folder.entry(folder.into()).or_insert(self.by_file[&file].clone()).clone()
    }

    /// Sorts the inputs by their `tool.yaml`, and tells the plan of those files and their faults.
    pub fn group(
        mut self,
        plan: &mut Plan,
        inputs: Vec<Input>,
    ) -> Vec<(Rc<Resolved<F>>, Vec<Input>)> {
        let mut groups = BTreeMap::<Option<PathBuf>, (_, Vec<Input>)>::new();
        for input in inputs {
            match self.for_input(&input.path) {
                Some(it) => groups.entry(it.file.clone()).or_insert((it, Vec::new())).1.push(input),
                None => plan.refused += 1,
            }
        }
        plan.settings_files.extend(self.files());
        plan.diagnostics.extend(self.errors);
        groups.into_values().collect()
    }

    pub fn files(&self) -> Vec<PathBuf> {
        let mut files: Vec<_> =
            self.by_file.values().flatten().filter_map(|r| r.file.clone()).collect();
        files.sort();
        files
    }

    fn resolve(&self, file: Option<PathBuf>) -> Result<Resolved<F>, Vec<Diagnostic>> {
        let (mut words, mut from_file, mut errors) = (Vec::new(), Vec::new(), Vec::new());
        if let Some(file) = &file {
            for setting in
                settings_file::read(file, self.command.get_name()).map_err(|e| vec![e])?
            {
                match self.as_flag(&setting, file) {
                    Ok((flag, _)) if self.is_typed(flag) => {}
                    Ok((flag, spelt)) => {
                        from_file.extend(flag.get_long().map(String::from));
                        words.extend(spelt);
                    }
                    Err(error) => errors.push(error),
                }
            }
        }
        if !errors.is_empty() {
            return Err(errors);
        }
        for flag in self.command.get_arguments().filter(|flag| self.is_typed(flag)) {
            let values = self.typed.get_raw(flag.get_id().as_str()).into_iter().flatten();
            words.extend(values.map(|value| spell(flag, value)));
        }
        let matches = self.command.clone().try_get_matches_from(words);
        let flags = matches.and_then(|matches| F::from_arg_matches(&matches));
        let path = file.as_deref().unwrap_or(Path::new(settings_file::NAME));
        let flags = flags.map_err(|error| vec![Diagnostic::error(path, cause(&error))])?;
        Ok(Resolved { flags, file, from_file })
    }

    fn is_typed(&self, flag: &Arg) -> bool {
        self.typed.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine)
    }

    fn as_flag(&self, setting: &Setting, file: &Path) -> Result<(&Arg, Vec<OsString>), Diagnostic> {
        let key = setting.key.text.as_str();
        let is_named = |flag: &&Arg| names_of(flag).any(|name| name == key);
        let type_it = format!("pass --{key} on the command line");
        if STARTS_A_PROGRAM.contains(&key) {
            let message = format!("{} cannot start a program", settings_file::NAME);
            return Err(setting.key.error(message).remedy(type_it));
        }
        let Some(flag) = self.command.get_arguments().find(is_named) else {
            if command_of::<RunFlags>("run").get_arguments().any(|flag| is_named(&flag)) {
                let message = format!("`{key}` belongs to a whole run, not to a folder");
                return Err(setting.key.error(message).remedy(type_it));
            }
            let known = self.command.get_arguments().filter_map(Arg::get_long);
            let remedy =
                cuebake_job::suggest(key, known.filter(|name| !STARTS_A_PROGRAM.contains(name)));
            let message = format!("{} has no setting `{key}`", self.command.get_name());
            return Err(setting.key.error(message).remedy(remedy));
        };
        let folder = file.parent().unwrap_or(file);
        Ok((flag, as_words(&self.command, flag, setting, folder)?))
    }
}

pub fn command_of<F: Args>(name: &'static str) -> Command {
    F::augment_args(Command::new(name)).no_binary_name(true).args_override_self(true)
}

/// The usual one first.
pub fn names_of(flag: &Arg) -> impl Iterator<Item = &str> {
    flag.get_long().into_iter().chain(flag.get_all_aliases().unwrap_or_default())
}

pub fn takes_a_path(flag: &Arg) -> bool {
    matches!(flag.get_value_hint(), ValueHint::FilePath | ValueHint::DirPath)
}

/// A setting as it would be typed. Its paths are relative to `folder`.
pub fn as_words(
    command: &Command,
    flag: &Arg,
    Setting { key, values }: &Setting,
    folder: &Path,
) -> Result<Vec<OsString>, Diagnostic> {
    if values.len() > 1 && !matches!(flag.get_action(), clap::ArgAction::Append) {
        let message = format!("`{}` takes one value, not a list", key.text);
        return Err(key.error(message).remedy("keep one"));
    }
    let word = |value: &String| {
        let typed = match takes_a_path(flag) {
            true => spell(flag, folder.join(value.replace('\\', "/"))),
            false => spell(flag, value),
        };
        let Err(error) = command.clone().try_get_matches_from([&typed]) else { return Ok(typed) };
        // YAML has many words for yes and no, and a flag knows one of each.
        let others: &[&str] = match &*value.to_lowercase() {
            "true" | "yes" | "y" | "on" => &["true"],
            "false" | "no" | "n" | "off" => &["false", "off"],
            _ => &[],
        };
        let mut others = others.iter().map(|other| spell(flag, other));
        others.find(|word| command.clone().try_get_matches_from([word]).is_ok()).ok_or_else(|| {
            let message = format!("`{}` cannot be `{}`", key.text, values.join(", "));
            key.error(message).remedy(cause(&error))
        })
    };
    values.iter().map(word).collect()
}

/// For a converter that only serves another, and so has its flags from `tool.yaml` alone.
pub fn nothing_typed<F: Args>() -> ArgMatches {
    F::augment_args(Command::new("tool")).get_matches_from(["tool"])
}

/// Named from the working folder if it lies inside that, as people would name it.
fn nearest_file(folder: &Path) -> Option<PathBuf> {
    let folder = absolute(folder);
    let file =
        folder.ancestors().map(|up| up.join(settings_file::NAME)).find(|file| file.is_file())?;
    Some(file.strip_prefix(absolute(Path::new(""))).unwrap_or(&file).to_owned())
}

fn spell(flag: &Arg, value: impl Into<OsString>) -> OsString {
    let mut word = OsString::from(format!("--{}=", flag.get_long().unwrap_or_default()));
    word.push(value.into());
    word
}

fn cause(error: &clap::Error) -> String {
    error.source().map_or_else(|| error.kind().to_string(), ToString::to_string)
}
