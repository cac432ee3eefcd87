//! `tool dialogue`: one step that links a project, and one that exports each of its documents.

pub mod documents;
mod flags;
mod play;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use clap::ArgMatches;
use cuebake_dialogue::{
    Document, Export, Format, Link, Options, Project, ROW_STRUCT_FILE, TRANSLATION_EXTENSIONS,
};
use cuebake_job::Diagnostic;
use cuebake_runner::{Step, absolute};
pub use flags::Flags;
pub use play::PlayFlags;

use crate::defaults::{Defaults, Resolved, nothing_typed};
use crate::inputs::{self, Input};
use crate::plan::Plan;
use crate::sorting;
use crate::voice::{Script, Takes, Wishes};

pub const NAME: &str = "dialogue";

/// The documents under one `tool.yaml`, or under none, are a project. `id_files` were found in folders.
pub fn plan(plan: &mut Plan, inputs: Vec<Input>, id_files: &[PathBuf], typed: &ArgMatches) {
    let inputs = without_namesakes(plan, inputs);
    for (resolved, inputs) in Defaults::<Flags>::new(NAME, typed).group(plan, inputs) {
        if let Err(error) = plan_project(plan, &resolved, &inputs, id_files) {
            plan.refuse_all(inputs.len(), error);
        }
    }
}

/// Plans a script for its lines alone, under the output folder `out`. Nothing of it is written.
pub fn link_only(
    plan: &mut Plan,
    out: &Option<PathBuf>,
    paths: &[PathBuf],
) -> Result<Script, Diagnostic> {
    plan.consulted.extend_from_slice(paths);
    let (inputs, id_files) = sorting::scripts_in(paths)?;
    let typed = nothing_typed::<Flags>();
    let mut defaults = Defaults::<Flags>::new(NAME, &typed);
    let resolved = defaults.for_input(&inputs[0].path).ok_or_else(|| defaults.errors.remove(0))?;
    let mut options = resolved.flags.options(translation_files(plan, &resolved.flags));
    (options.locked, options.stats) = (false, false);
    let steps = plan.steps.entry(out.clone()).or_default();
    Ok(link(steps, project_of(&inputs, &id_files), &inputs, options, Vec::new()))
}

fn project_of(inputs: &[Input], id_files: &[PathBuf]) -> Project {
    let mut project = Project::default();
    project.documents = inputs.iter().map(|input| Document::at(input.path.clone())).collect();
    documents::add_id_files(&mut project, id_files.iter().map(PathBuf::as_path));
    project
}

fn link(
    steps: &mut Vec<Step>,
    project: Project,
    inputs: &[Input],
    options: Options,
    formats: Vec<Format>,
) -> Script {
    let (source, language) = (inputs[0].path.clone(), options.source_language.clone());
    let named = options.translations.iter().chain(&options.cast).cloned().collect();
    let step = Step::of_job(source.clone(), Vec::new(), Link::new(project, options, formats));
    let cost = inputs.iter().map(|input| input.size).sum();
    steps.push(Step { inputs: named, cost, is_counted: false, ..step });
    Script { link: steps.len() - 1, documents: inputs.len(), source, language }
}

/// Two documents of one name in one folder would share their ID file.
fn without_namesakes(plan: &mut Plan, mut inputs: Vec<Input>) -> Vec<Input> {
    let id_file = |input: &Input| absolute(&Document::at(input.path.clone()).id_file);
    let mut owners = HashMap::<PathBuf, Vec<PathBuf>>::new();
    inputs
        .iter()
        .for_each(|input| owners.entry(id_file(input)).or_default().push(input.path.clone()));
    inputs.retain(|input| {
        let Some(other) = owners[&id_file(input)].iter().find(|other| **other != input.path) else {
            return true;
        };
        let message = format!(
            "this and {} are both the document \"{}\"",
            other.display(),
            Document::at(other.clone()).name
        );
        plan.refuse(
            Diagnostic::error(&input.path, message)
                .remedy("keep only the newer one in this folder, or rename one"),
        );
        false
    });
    inputs
}

fn plan_project(
    plan: &mut Plan,
    resolved: &Resolved<Flags>,
    inputs: &[Input],
    id_files: &[PathBuf],
) -> Result<(), Diagnostic> {
    let flags = &resolved.flags;
    if flags.pickups && flags.voice.is_none() {
        let error = Diagnostic::error(&inputs[0].path, "--pickups needs to know what is recorded");
        return Err(error.remedy("name the recordings' folder with --voice"));
    }
    let project = project_of(inputs, id_files);
    let options = flags.options(translation_files(plan, flags));

    let folders: Vec<PathBuf> =
        inputs.iter().map(|input| resolved.output_folder(flags.out.as_deref(), input)).collect();
    let top = flags.out.clone().unwrap_or_else(|| common_folder(&folders));
    // The XML is a script in its own right, so each document has one, merged or not.
    let (formats, merged): (Vec<Format>, Vec<Format>) =
        flags.formats().into_iter().partition(|it| flags.merge.is_none() || *it == Format::Xml);
    let mut exports = Vec::new();
    for (document, folder) in project.documents.iter().zip(folders) {
        let mut export =
            Export::new(document.name.clone(), folder, formats.clone(), options.clone());
        export.id_file = Some(document.id_file.clone());
        exports.push(export);
    }
    exports.extend(
        flags
            .merge
            .iter()
            .map(|name| Export::new(name.clone(), top.clone(), merged.clone(), options.clone())),
    );
    // Every project that shares an output folder shares its one struct too.
    let row_struct = top.join(ROW_STRUCT_FILE);
    let is_planned = plan.steps.values().flatten().any(|step| step.outputs.contains(&row_struct));
    if let Some(export) =
        exports.iter_mut().find(|export| export.formats.contains(&Format::Unreal) && !is_planned)
    {
        export.row_struct = Some(row_struct);
    }
    if let Some(error) = overwritten_input(&exports, inputs, &options) {
        return Err(error);
    }

    let takes = flags.voice.as_deref().map(|folder| Takes::find(plan, folder)).transpose()?;
    let steps = plan.steps.entry(flags.out.clone()).or_default();
    let script = link(steps, project, inputs, options.clone(), formats);
    let wishes = Wishes {
        report: top.join(cuebake_voice::REPORT_FILE),
        is_locked: options.locked,
        shows_mouths: flags.formats().contains(&Format::Html),
    };
    let join = takes.map(|takes| takes.join(steps, &script, wishes));
    let (first, count) = (steps.len(), inputs.len());
    for (index, mut export) in exports.into_iter().enumerate() {
        let mut follows = match index < count {
            true => vec![(script.link, index)],
            false => (0..count).flat_map(|it| [(script.link, it), (first + it, 0)]).collect(),
        };
        follows.extend(join.map(|join| (join, index)));
        export.voice.clone_from(&flags.voice);
        let input = &inputs[index % count];
        let step = Step::of_job(input.path.clone(), export.outputs(), export);
        steps.push(Step { follows, cost: input.size, is_counted: index < count, ..step });
    }
    Ok(())
}

/// In a folder, the templates and whatever lies under the output folder are ours, not translators'.
fn translation_files(plan: &mut Plan, flags: &Flags) -> Vec<PathBuf> {
    let found = inputs::find(&flags.translations, &|path| {
        inputs::has_extension(path, TRANSLATION_EXTENSIONS)
    });
    plan.diagnostics.extend(found.diagnostics);
    plan.consulted.extend_from_slice(&flags.translations);
    let out = flags
        .out
        .as_deref()
        .map(absolute)
        .filter(|out| !found.folders.iter().any(|f| absolute(f).starts_with(out)));
    let is_ours = |input: &Input| {
        let name = input.path.to_string_lossy();
        let may_be_filled_in =
            [Format::Xliff, Format::Xlsx].iter().any(|format| name.ends_with(format.suffix()));
        documents::is_by_product(&input.path) && (!may_be_filled_in || name.contains("~$"))
            || out.as_ref().is_some_and(|out| absolute(&input.path).starts_with(out))
    };
    let files: Vec<PathBuf> = found
        .inputs
        .into_iter()
        .filter(|input| input.is_named || !is_ours(input))
        .map(|input| input.path)
        .collect();
    for folder in found.folders.iter().filter(|_| files.is_empty()) {
        let remedy = format!("translations end in .{}", TRANSLATION_EXTENSIONS.join(", ."));
        plan.diagnostics.push(
            Diagnostic::warning(folder, "there are no translations in this folder").remedy(remedy),
        );
    }
    files
}

fn overwritten_input(
    exports: &[Export],
    inputs: &[Input],
    options: &Options,
) -> Option<Diagnostic> {
    let scripts =
        inputs.iter().map(|input| &input.path).filter(|path| documents::is_by_product(path));
    let inputs: HashMap<PathBuf, &PathBuf> =
        options.translations.iter().chain(scripts).map(|path| (absolute(path), path)).collect();
    let mut outputs = exports.iter().take_while(|_| !inputs.is_empty()).flat_map(Export::outputs);
    let path = outputs.find_map(|output| inputs.get(&absolute(&output)))?;
    Some(
        Diagnostic::error(path, "an output would replace this input")
            .remedy("rename it, or choose another folder with -o"),
    )
}

fn common_folder(folders: &[PathBuf]) -> PathBuf {
    let is_common = |up: &&Path| folders.iter().all(|folder| folder.starts_with(up));
    folders[0].ancestors().find(is_common).unwrap_or(&folders[0]).to_owned()
}
