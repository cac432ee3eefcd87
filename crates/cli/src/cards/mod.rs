//! `tool cards`: one step a deck.

mod flags;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use clap::ArgMatches;
use cuebake_cards::{Cards, is_table, unpacked_name};
use cuebake_job::Diagnostic;
use cuebake_runner::{Step, absolute};
pub use flags::Flags;

use crate::defaults::Defaults;
use crate::inputs::{Input, has_extension};
use crate::plan::Plan;

pub const NAME: &str = "cards";
const DEFAULT_DECK: &str = "deck";

/// By its published name, which has no extension once it is unpacked.
pub fn is_dictionary(path: &Path) -> bool {
    let name = unpacked_name(path).to_string_lossy().to_lowercase();
    name.starts_with("jmdict") && (name.ends_with(".xml") || !name.contains('.'))
}

/// Beside a dictionary, such a file was meant for one of the flags.
fn is_a_source(path: &Path) -> bool {
    let name = unpacked_name(path);
    has_extension(name, &["txt", "json"]) || name.to_string_lossy().starts_with("kanjidic")
}

pub fn plan(plan: &mut Plan, mut inputs: Vec<Input>, typed: &ArgMatches) {
    let has_dictionary = inputs.iter().any(|input| is_dictionary(&input.path));
    for stray in inputs.extract_if(.., |input| has_dictionary && is_a_source(&input.path)) {
        let error = Diagnostic::error(&stray.path, "this is neither JMdict nor a table");
        plan.refuse(error.remedy("put --words, --from-text, --kanjidic or --grammar before it"));
    }
    let (mut decks, mut sharers) = (Vec::new(), HashMap::<PathBuf, usize>::new());
    for (resolved, inputs) in Defaults::<Flags>::new(NAME, typed).group(plan, inputs) {
        for input in
            inputs.into_iter().filter(|it| it.is_named || !serves(&resolved.flags, &it.path))
        {
            let folder = resolved.output_folder(resolved.flags.out.as_deref(), &input);
            *sharers.entry(folder.clone()).or_default() += 1;
            decks.push((resolved.clone(), input, folder));
        }
    }
    for (resolved, input, folder) in decks {
        let own_name = unpacked_name(&input.path).file_stem().unwrap_or_default();
        let stem = match &resolved.flags.name {
            Some(name) => folder.join(name),
            None if sharers[&folder] > 1 => folder.join(own_name),
            None => folder.join(DEFAULT_DECK),
        };
        let steps = plan.steps.entry(resolved.flags.out.clone()).or_default();
        steps.push(step(input, stem, &resolved.flags));
    }
}

/// Whether a flag names this file, as `--words` may name a table that lies beside the dictionary.
fn serves(flags: &Flags, path: &Path) -> bool {
    flags.options().files().into_iter().flatten().any(|file| absolute(file) == absolute(path))
}

fn step(input: Input, stem: PathBuf, flags: &Flags) -> Step {
    let options = flags.options();
    let mut inputs = Vec::from_iter(options.files().into_iter().flatten().map(Path::to_owned));
    let update = options.update.clone();
    let job = Cards::new(input.path.clone(), stem, flags.formats(is_table(&input.path)), options);
    let outputs = job.outputs();
    // The previous deck is the one input that may be replaced.
    let is_replaced = |old: &PathBuf| outputs.iter().any(|new| absolute(new) == absolute(old));
    inputs.retain(|file| update.as_ref() != Some(file) || !is_replaced(file));
    Step { inputs, cost: input.size.max(1), ..Step::of_job(input.path, outputs, job) }
}
