//! Reads a `tool.yaml`: for each command, its flags by their long names.

use std::path::Path;

use cuebake_bake::Setting;
use cuebake_job::Diagnostic;
use cuebake_yaml::{Node, Word};

pub const NAME: &str = "tool.yaml";
const VERSION: u32 = 1;
const SECTIONS: [&str; 5] = ["lipsync", "dialogue", "cards", "bake", "version"];
const EXAMPLE: &str = "write settings as in `lipsync: {fps: 60, format: [txt, png]}`";

/// The settings under `command`. Those of other commands are left for them to judge.
pub fn read(path: &Path, command: &str) -> Result<Vec<Setting>, Diagnostic> {
    let file = cuebake_yaml::read(path)?;
    file.check_version(NAME, VERSION)?;
    let mut settings = Vec::new();
    for (name, section) in file.entries()? {
        if !SECTIONS.iter().any(|known| plain(name).is(known)) {
            let error = name.unknown("a command", SECTIONS);
            let offer = error.remedy.clone().unwrap_or_default();
            return Err(error.remedy(format!("{}; {EXAMPLE}", offer.trim_end_matches('?'))));
        }
        if plain(name).is(command) {
            let entries = section.entries().map_err(|error| error.remedy(EXAMPLE))?;
            settings.extend(entries.iter().map(|(key, value)| setting(key, value)));
        }
    }
    settings.into_iter().collect()
}

fn setting(key: &Word, value: &Node) -> Result<Setting, Diagnostic> {
    let values = value.texts().ok().filter(|values| !values.is_empty());
    let error = || key.error(format!("`{}` needs a value, or a list of values", key.text));
    Ok(Setting { key: plain(key), values: values.ok_or_else(|| error().remedy(EXAMPLE))? })
}

/// In lower case, with hyphens, and without those that a flag begins with.
fn plain(key: &Word) -> Word {
    Word { text: key.text.trim_start_matches('-').to_lowercase().replace('_', "-"), ..key.clone() }
}
