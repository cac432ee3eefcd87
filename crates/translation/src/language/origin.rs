//! The language of a whole file.

use std::path::Path;

use cuebake_job::Diagnostic;

use super::{declared, language_code};

/// What the file states, else what its path does. `field` is where this format would state it.
pub fn of_file(path: &Path, stated: Option<&str>, field: &str) -> Result<String, Diagnostic> {
    stated.and_then(declared).or_else(|| of_path(path)).ok_or_else(|| {
        let message = match stated.map(str::trim).filter(|stated| !stated.is_empty()) {
            Some(stated) => format!("\"{stated}\" is not a language code"),
            None => "the file does not say which language it is in".into(),
        };
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let remedy = format!("set {field}, or name the file like {stem}.fr.{extension}");
        Diagnostic::error(path, message).remedy(remedy)
    })
}

/// From `scene.fr.po`, `fr.po`, `fr/scene.po` or `fr/LC_MESSAGES/scene.po`.
pub fn of_path(path: &Path) -> Option<String> {
    let stem = path.file_stem()?.to_string_lossy();
    // A browser numbers a second download.
    let is_count = |end: &str| end.trim_end_matches(')').parse::<u32>().is_ok();
    let stem = stem.rsplit_once(" (").filter(|(_, end)| is_count(end)).map_or(&*stem, |it| it.0);
    let (name, suffixes) = stem.split_once('.').unwrap_or((stem, ""));
    let mut folders = path.parent().into_iter().flatten().rev();
    let folder = folders.find(|name| *name != "LC_MESSAGES").unwrap_or_default().to_string_lossy();
    suffixes.rsplit('.').chain([&*folder, name]).find_map(language_code)
}
