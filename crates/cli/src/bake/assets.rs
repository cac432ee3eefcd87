//! The converters as kinds of target. A target's keys become flags, and are planned as if typed.

use std::path::Path;

use clap::{ArgMatches, Args};
use cuebake_bake::{Asset, Converter, Flag, Planned, Source};
use cuebake_job::Diagnostic;

use crate::defaults::{as_words, command_of, names_of, takes_a_path};
use crate::dialogue::documents::is_by_product;
use crate::inputs::{Input, has_extension};
use crate::plan::Plan;
use crate::{cards, dialogue, lipsync, sorting};

pub const CONVERTERS: &[Converter] = &[
    Converter { kind: lipsync::NAME, flags: flags::<lipsync::Flags>, plan: plan_lipsync },
    Converter { kind: dialogue::NAME, flags: flags::<dialogue::Flags>, plan: plan_dialogue },
    Converter { kind: cards::NAME, flags: flags::<cards::Flags>, plan: plan_cards },
];

fn flags<F: Args>() -> Vec<Flag> {
    let describe = |flag: &clap::Arg| Flag {
        names: names_of(flag).map(String::from).collect(),
        help: flag.get_help().map(ToString::to_string).unwrap_or_default(),
        is_path: takes_a_path(flag),
    };
    command_of::<F>("").get_arguments().map(describe).collect()
}

fn plan_lipsync(asset: Asset) -> Planned {
    let (settings, is_recording) =
        (asset.settings.clone(), |path: &Path| has_extension(path, cuebake_lipsync::EXTENSIONS));
    plan::<lipsync::Flags>(asset, "recordings", is_recording, |plan, inputs, typed| {
        let mut for_one =
            settings.iter().map(|it| &it.key).filter(|it| it.is("text") || it.is("timing"));
        match for_one.next().filter(|_| inputs.len() > 1) {
            Some(key) => plan.refuse(
                key.error(format!("`{}` is for one recording", key.text))
                    .remedy("for several, put a file of the same name beside each"),
            ),
            None => lipsync::plan(plan, inputs, typed),
        }
    })
}

fn plan_dialogue(asset: Asset) -> Planned {
    plan::<dialogue::Flags>(asset, "scripts", sorting::may_be_script, |plan, mut inputs, typed| {
        let id_files = sorting::keep_scripts(&mut inputs);
        dialogue::plan(plan, inputs, &id_files, typed);
    })
}

fn plan_cards(asset: Asset) -> Planned {
    let is_wanted = |path: &Path| {
        cards::is_dictionary(path) || cuebake_cards::is_table(path) && !is_by_product(path)
    };
    plan::<cards::Flags>(asset, "dictionaries or tables", is_wanted, cards::plan)
}

fn plan<F: Args>(
    asset: Asset,
    what: &str,
    is_wanted: impl Fn(&Path) -> bool,
    add_steps: impl FnOnce(&mut Plan, Vec<Input>, &ArgMatches),
) -> Planned {
    let mut plan = Plan::default();
    match typed::<F>(&asset) {
        Ok(typed) => {
            let wanted = asset.sources.into_iter().filter(|it| it.is_named || is_wanted(&it.path));
            let inputs = wanted.map(|Source { path, subfolder, is_named, is_made }| {
                let size = path.metadata().map_or(0, |found| found.len());
                Input { path, subfolder, size, is_named: is_named || is_made }
            });
            add_steps(&mut plan, inputs.collect(), &typed);
        }
        Err(error) => plan.refuse(error),
    }
    let steps = plan.steps.pop_first().unwrap_or_default().1;
    if steps.is_empty() && plan.refused == 0 {
        let error = asset.name.error(format!("`{}` has no {what}", asset.name.text));
        plan.refuse(error.remedy("name them, or their folder, under `sources`"));
    }
    let searched = [plan.searched, plan.consulted].concat();
    Planned { steps, diagnostics: plan.diagnostics, searched }
}

fn typed<F: Args>(asset: &Asset) -> Result<ArgMatches, Diagnostic> {
    let (command, mut words) = (command_of::<F>("target"), Vec::new());
    let named = |name: &str| command.get_arguments().find(|flag| flag.get_long() == Some(name));
    for (setting, flag) in asset.settings.iter().filter_map(|it| Some((it, named(&it.key.text)?))) {
        words.extend(as_words(&command, flag, setting, Path::new(""))?);
    }
    words.extend(named("locked").filter(|_| asset.is_locked).map(|_| "--locked".into()));
    command.clone().try_get_matches_from(words).map_err(|error| {
        let said = error.to_string();
        let cause = said.lines().next().unwrap_or_default().trim_start_matches("error: ");
        asset
            .name
            .error(cause.replace("the argument ", "").replace("--", ""))
            .remedy("remove one of the two")
    })
}
