//! Gives each input file to its converter.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use cuebake_cards::{TABLE_EXTENSIONS, WHERE_TO_GET_JMDICT};
use cuebake_job::Diagnostic;

use crate::arguments::Conversion;
use crate::dialogue::documents::{is_by_product, is_id_file, is_script};
use crate::inputs::{self, Input, has_extension};
use crate::plan::Plan;
use crate::{cards, dialogue, lipsync, settings_file};

const AUDIO: &[&str] = cuebake_lipsync::EXTENSIONS;
/// Their sound is read if they are named, but a folder of takes often has reference videos too.
const VIDEOS: &[&str] = &["mp4", "mov", "m4v"];
const SCRIPTS: &[&str] = cuebake_dialogue::EXTENSIONS;

pub struct Sorted {
    /// With no steps yet, but with what is wrong with the inputs.
    pub plan: Plan,
    recordings: Vec<Input>,
    pub scripts: Vec<Input>,
    decks: Vec<Input>,
    id_files: Vec<PathBuf>,
}

pub fn plan(conversion: &Conversion) -> Plan {
    let Sorted { mut plan, recordings, scripts, decks, id_files } = sort(conversion);
    if let Some(typed) = &conversion.lipsync {
        lipsync::plan(&mut plan, recordings, typed);
    }
    if let Some(typed) = &conversion.dialogue {
        dialogue::plan(&mut plan, scripts, &id_files, typed);
    }
    if let Some(typed) = &conversion.cards {
        cards::plan(&mut plan, decks, typed);
    }
    plan
}

pub fn sort(conversion: &Conversion) -> Sorted {
    let only_cards = conversion.lipsync.is_none() && conversion.dialogue.is_none();
    let wanted = [
        (conversion.lipsync.is_some(), AUDIO, "recordings"),
        (conversion.dialogue.is_some(), SCRIPTS, "scripts"),
        (only_cards, TABLE_EXTENSIONS, "dictionaries or tables"),
    ];
    let wanted = || wanted.iter().filter(|(is_wanted, _, _)| *is_wanted);
    let extensions: Vec<&str> =
        wanted().flat_map(|(_, extensions, _)| extensions.iter().copied()).collect();
    let found = inputs::find(&conversion.inputs, &|path| {
        has_extension(path, &extensions)
            || conversion.dialogue.is_some() && has_extension(path, &["xml"])
            || conversion.cards.is_some() && cards::is_dictionary(path)
            || conversion.lipsync.is_some() && has_extension(path, VIDEOS)
    });
    let mut plan = Plan { searched: found.folders, ..Plan::default() };
    found.diagnostics.into_iter().for_each(|error| plan.refuse(error));

    let id_files = id_files_among(&found.inputs);
    let is_group_drop = conversion.is_drop && found.inputs.len() > 1;
    let (mut recordings, mut scripts, mut decks) = (Vec::new(), Vec::new(), Vec::new());
    let mut transcripts = Transcripts::default();
    let mut videos = Vec::new();
    for input in found.inputs {
        let path = &input.path;
        if !input.is_named && has_extension(path, VIDEOS) {
            videos.push(input.path);
            continue;
        }
        if input.is_named && conversion.dialogue.is_some() && is_for_translators(path) {
            let remedy = "name the script, and put --translations before this file";
            match is_group_drop {
                true => plan.diagnostics.push(Diagnostic::note(
                    path,
                    format!("{} is passed over; if it is filled in, {remedy}", path.display()),
                )),
                false => plan.refuse(
                    Diagnostic::error(path, "this is a translator's file, not a script")
                        .remedy(remedy),
                ),
            }
            continue;
        }
        let is_text =
            || has_extension(path, SCRIPTS) || has_extension(path, &["lab", "xml", "rtf", "pdf"]);
        // Someone who selects all in a folder drops transcripts and old outputs along with the rest.
        if is_group_drop && (is_by_product(path) || path.ends_with(settings_file::NAME)) {
            continue;
        }
        if (is_group_drop || !input.is_named) && transcripts.has(path) {
            continue;
        }
        match (&conversion.lipsync, &conversion.dialogue) {
            _ if only_cards && !input.is_named && is_by_product(path) => {}
            _ if only_cards || conversion.cards.is_some() && cards::is_dictionary(path) => {
                decks.push(input);
            }
            (Some(_), None) => recordings.push(input),
            (Some(_), Some(_)) if !is_text() => recordings.push(input),
            _ if input.is_named || is_script(&input) => scripts.push(input),
            _ => {}
        }
    }
    if [&recordings, &scripts, &decks].iter().all(|it| it.is_empty()) && plan.refused == 0 {
        let what = wanted().map(|(_, _, what)| *what).collect::<Vec<_>>().join(" or ");
        let mut remedy = format!("the files that count end in .{}", extensions.join(", ."));
        remedy.extend(only_cards.then(|| format!("; for a study deck, {WHERE_TO_GET_JMDICT}")));
        let error = |path: &PathBuf| {
            Diagnostic::error(path, format!("there are no {what} here")).remedy(&remedy)
        };
        plan.diagnostics.extend(conversion.inputs.iter().map(error));
    }
    plan.diagnostics.extend(videos.first().map(|first| {
        let news = format!(
            "videos are read only when named; passed over: {}, such as {}",
            videos.len(),
            first.display()
        );
        Diagnostic::note(first, news)
    }));
    Sorted { plan, recordings, scripts, decks, id_files }
}

fn is_for_translators(path: &Path) -> bool {
    let name = path.to_string_lossy();
    name.ends_with(cuebake_dialogue::Format::Xlsx.suffix())
        || has_extension(path, &["po", "xlf", "xliff"])
}

/// The scripts that a flag names, and the ID files among them.
pub fn scripts_in(paths: &[PathBuf]) -> Result<(Vec<Input>, Vec<PathBuf>), Diagnostic> {
    if let Some((path, error)) = paths.iter().find_map(|path| Some((path, path.metadata().err()?)))
    {
        return Err(Diagnostic::cannot_read(path, &error));
    }
    let mut found = inputs::find(paths, &may_be_script);
    let id_files = keep_scripts(&mut found.inputs);
    found.diagnostics.extend(found.inputs.is_empty().then(|| {
        let remedy = format!("the files that count end in .{}", SCRIPTS.join(", ."));
        Diagnostic::error(&paths[0], "there are no scripts here").remedy(remedy)
    }));
    found.diagnostics.pop().map_or(Ok((found.inputs, id_files)), Err)
}

pub fn may_be_script(path: &Path) -> bool {
    has_extension(path, SCRIPTS) || has_extension(path, &["xml"])
}

/// Gives the ID files among the rest.
pub fn keep_scripts(inputs: &mut Vec<Input>) -> Vec<PathBuf> {
    let (id_files, mut transcripts) = (id_files_among(inputs), Transcripts::default());
    inputs.retain(|input| input.is_named || !transcripts.has(&input.path) && is_script(input));
    id_files
}

fn id_files_among(inputs: &[Input]) -> Vec<PathBuf> {
    inputs.iter().map(|input| &input.path).filter(|path| is_id_file(path)).cloned().collect()
}

/// Knows which texts are named after a recording, from one listing a folder.
#[derive(Default)]
struct Transcripts {
    folders: HashSet<PathBuf>,
    recordings: HashSet<PathBuf>,
}

impl Transcripts {
    fn has(&mut self, path: &Path) -> bool {
        if !has_extension(path, &["txt", "lab"]) {
            return false;
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        if self.folders.insert(folder.to_owned()) {
            let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
            let paths = entries.map(|entry| folder.join(entry.file_name()));
            self.recordings.extend(
                paths
                    .filter(|path| has_extension(path, AUDIO) || has_extension(path, VIDEOS))
                    .map(|path| path.with_extension("")),
            );
        }
        self.recordings.contains(&path.with_extension(""))
    }
}
