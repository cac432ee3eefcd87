//! What a Bakefile needs to know of a kind of asset target. The program that has the converters says.

use std::path::PathBuf;

use cuebake_job::Diagnostic;
use cuebake_runner::Step;
use cuebake_yaml::Word;

pub struct Converter {
    /// The `kind` of its targets.
    pub kind: &'static str,
    /// The keys that such a target takes. `out` names its output folder.
    pub flags: fn() -> Vec<Flag>,
    pub plan: fn(Asset) -> Planned,
}

pub struct Flag {
    /// The usual one first.
    pub names: Vec<String>,
    pub help: String,
    pub is_path: bool,
}

#[derive(Clone)]
pub struct Setting {
    /// With the flag's usual name.
    pub key: Word,
    pub values: Vec<String>,
}

/// One target. Its paths are relative to the working folder.
pub struct Asset<'a> {
    pub name: &'a Word,
    pub sources: Vec<Source>,
    /// They always include `out`.
    pub settings: Vec<Setting>,
    pub is_locked: bool,
}

pub struct Source {
    pub path: PathBuf,
    /// Where its outputs go, within the output folder.
    pub subfolder: PathBuf,
    /// Whether the Bakefile gives its name, and not a pattern or a folder.
    pub is_named: bool,
    /// Whether a command makes it, so that it may not exist yet.
    pub is_made: bool,
}

#[derive(Default)]
pub struct Planned {
    /// They know each other by their places in this list.
    pub steps: Vec<Step>,
    /// An error fails the target, and leaves its outputs as they are.
    pub diagnostics: Vec<Diagnostic>,
    /// Further folders in which it looked for files.
    pub searched: Vec<PathBuf>,
}
