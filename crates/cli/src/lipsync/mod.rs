//! `tool lipsync`: one step a recording.

mod flags;

use std::path::{Path, PathBuf};

use clap::ArgMatches;
use cuebake_lipsync::{Hook, Lipsync};
use cuebake_runner::Step;
pub use flags::Flags;

use crate::defaults::{Defaults, Resolved};
use crate::inputs::Input;
use crate::plan::Plan;

pub const NAME: &str = "lipsync";
/// What any recording costs beside its length, in bytes of audio that would take as long.
const COST_OF_A_STEP: u64 = 50_000;

pub fn plan(plan: &mut Plan, inputs: Vec<Input>, typed: &ArgMatches) {
    let hook_files = typed.get_one::<Hook>("hook").map(files_of).unwrap_or_default();
    let mut defaults = Defaults::<Flags>::new(NAME, typed);
    for input in inputs {
        match defaults.for_input(&input.path) {
            Some(resolved) => {
                let steps = plan.steps.entry(resolved.flags.out.clone()).or_default();
                steps.push(step(input, &resolved, hook_files.clone()));
            }
            None => plan.refused += 1,
        }
    }
    plan.settings_files.extend(defaults.files());
    plan.diagnostics.extend(defaults.errors);
}

fn step(input: Input, resolved: &Resolved<Flags>, mut inputs: Vec<PathBuf>) -> Step {
    let options = resolved.flags.options();
    inputs.extend(options.files().map(Path::to_owned));
    let folder = resolved.output_folder(resolved.flags.out.as_deref(), &input);
    let outputs = resolved.flags.formats().into_iter().map(|format| {
        let mut file = input.name().to_owned();
        file.push(format.suffix());
        (format, folder.join(file))
    });
    let outputs: Vec<_> = outputs.collect();
    let name = input.name().to_string_lossy().into_owned();
    let files = outputs.iter().map(|(_, path)| path.clone()).collect();
    let job = Lipsync::new(input.path.clone(), name, outputs, options);
    Step { inputs, cost: input.size + COST_OF_A_STEP, ..Step::of_job(input.path, files, job) }
}

/// The hook's program, and its arguments that are files.
fn files_of(hook: &Hook) -> Vec<PathBuf> {
    let arguments = hook.possible_files().filter(|path| path.is_file()).map(Path::to_owned);
    which::which(hook.program()).into_iter().chain(arguments).collect()
}
