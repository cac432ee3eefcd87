//! `tool lipsync`: one step a recording.

mod flags;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use cuebake_job::Diagnostic;
use cuebake_lipsync::{EXTENSIONS, Hook, Lipsync};
use cuebake_runner::{Step, absolute};
pub use flags::Flags;

use crate::arguments::Conversion;
use crate::defaults::{Defaults, Resolved};
use crate::inputs::{self, Input, has_extension};
use crate::plan::Plan;

pub const NAME: &str = "lipsync";
/// What any recording costs beside its length, in bytes of audio that would take as long.
const COST_OF_A_STEP: u64 = 50_000;

pub fn plan(conversion: &Conversion) -> Plan {
    let mut found = inputs::find(&conversion.inputs, EXTENSIONS);
    if conversion.is_drop {
        pass_over_companions(&mut found.inputs);
    }
    let mut plan = Plan {
        refused: found.diagnostics.len(),
        diagnostics: found.diagnostics,
        ..Plan::default()
    };
    if found.inputs.is_empty() {
        plan.diagnostics.extend(found.folders.iter().map(|folder| {
            Diagnostic::error(folder, "there are no recordings in this folder")
                .remedy(format!("recordings end in .{}", EXTENSIONS.join(", .")))
        }));
    }
    let hook_files = conversion.typed.get_one::<Hook>("hook").map(files_of).unwrap_or_default();
    let mut defaults = Defaults::<Flags>::new(NAME, &conversion.typed);
    for input in found.inputs {
        match defaults.for_input(&input.path) {
            Some(resolved) => {
                let steps = plan.steps.entry(resolved.flags.out.clone()).or_default();
                steps.push(step(input, &resolved, hook_files.clone()));
            }
            None => plan.refused += 1,
        }
    }
    plan.searched = found.folders;
    plan.settings_files = defaults.files();
    plan.diagnostics.extend(defaults.errors);
    plan
}

fn step(input: Input, resolved: &Resolved<Flags>, mut inputs: Vec<PathBuf>) -> Step {
    let options = resolved.flags.options();
    inputs.extend(options.files().map(Path::to_owned));
    let folder = output_folder(&input, resolved);
    let outputs = resolved.flags.formats().into_iter().map(|format| {
        let mut file = input.name().to_owned();
        file.push(format.suffix());
        (format, folder.join(file))
    });
    let outputs: Vec<_> = outputs.collect();
    let name = input.name().to_string_lossy().into_owned();
    Step {
        source: input.path.clone(),
        inputs,
        follows: Vec::new(),
        outputs: outputs.iter().map(|(_, path)| path.clone()).collect(),
        cost: input.size + COST_OF_A_STEP,
        job: Box::new(Lipsync::new(input.path, name, outputs, options)),
    }
}

fn output_folder(input: &Input, resolved: &Resolved<Flags>) -> PathBuf {
    let beside = input.path.parent().unwrap_or(Path::new(""));
    match (&resolved.flags.out, &resolved.file) {
        (None, _) => beside.to_owned(),
        // A project's outputs land in the same place whether a file or its folder is dropped.
        (Some(out), Some(file)) if resolved.from_file.iter().any(|flag| flag == "out") => {
            let depth = absolute(file).components().count() - 1;
            out.join(absolute(beside).components().skip(depth).collect::<PathBuf>())
        }
        (Some(out), _) => out.join(&input.subfolder),
    }
}

/// The hook's program, and its arguments that are files.
fn files_of(hook: &Hook) -> Vec<PathBuf> {
    let arguments = hook.possible_files().filter(|path| path.is_file()).map(Path::to_owned);
    which::which(hook.program()).into_iter().chain(arguments).collect()
}

/// Someone who selects all in a folder drops transcripts and old outputs along with the recordings.
fn pass_over_companions(inputs: &mut Vec<Input>) {
    let is_recording = |input: &Input| has_extension(&input.path, EXTENSIONS);
    let names: HashSet<PathBuf> =
        inputs.iter().filter(|i| is_recording(i)).map(|i| i.path.with_extension("")).collect();
    inputs.retain(|input| {
        let name = input.path.with_extension("");
        let is_companion = names.contains(&name)
            || names.contains(&name.with_extension(""))
            || !names.is_empty() && input.path.ends_with(crate::settings_file::NAME);
        is_recording(input) || !is_companion
    });
}
