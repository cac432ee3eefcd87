//! The steps of `tool lipsync`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cuebake_convert::{Graph, Group, Handle, Input, NewStep};
use cuebake_job::{Diagnostic, STDIN};

use super::merging::{MergedLine, Merges};
use super::{LipsyncFlags, ScriptRequest, Scripts, dubs};
use crate::preview::Summary;
use crate::{Hook, Index, LanguageSource, Lipsync, MouthFormat, Options};

/// What any recording costs beside its length, in bytes of audio that would take as long.
const COST_OF_A_STEP: u64 = 50_000;

/// The name of a listener's loop.
const IDLE: &str = "idle";

/// The previews that each index page lists, by the output folder and the page's own folder.
type Previews = BTreeMap<(Option<PathBuf>, PathBuf), Vec<Preview>>;

struct Preview {
    recording: PathBuf,
    page: PathBuf,
    summary: Handle<Summary>,
}

pub fn plan<S: Scripts>(groups: Vec<Group<LipsyncFlags>>, graph: &mut Graph) {
    let mut previews = Previews::new();
    let mut merges = Merges::default();
    let mut idle_folders = BTreeSet::new();
    for group in groups {
        let count = group.inputs.len().max(1);
        let planned = plan_idle(&group, graph, &mut idle_folders, &mut merges)
            .and_then(|()| plan_group::<S>(group, graph, &mut previews, &mut merges));
        if let Err(error) = planned {
            graph.refuse(count, error);
        }
    }
    merges.plan(graph);
    for ((out, folder), previews) in previews {
        graph.add(&out, index_step(&folder, &previews));
    }
}

fn plan_group<S: Scripts>(
    mut group: Group<LipsyncFlags>,
    graph: &mut Graph,
    previews: &mut Previews,
    merges: &mut Merges,
) -> Result<(), Diagnostic> {
    let inputs = std::mem::take(&mut group.inputs);
    if inputs.is_empty() {
        return Ok(());
    }
    let Group { flags, out, .. } = &group;
    let mut options = flags.options()?;
    let language = flags.lang.as_ref().and_then(|it| dubs::named::<S>(it, &flags.language_file));
    if let Some(code) = &language {
        options.language = LanguageSource::Named(code.clone());
    }
    let options = Arc::new(options);
    let formats: Arc<[MouthFormat]> = flags.formats().into();
    if flags.has_idle_rig() {
        let news =
            "the rig shapes none of these outputs; add --format unity, unreal, godot or gltf";
        graph.report(Diagnostic::note(&inputs[0].path, news));
    }
    let mut lines = match &flags.script[..] {
        [] => None,
        scripts => {
            let translations = &flags.translations;
            let request = ScriptRequest { scripts, translations, language: language.as_deref() };
            Some(S::lines(graph, out, request, &inputs)?.each())
        }
    };
    if let (None, [translations, ..]) = (&lines, &flags.translations[..]) {
        let warning =
            Diagnostic::warning(translations, "translations are not used without a script");
        graph.report(warning.remedy("name the script that they translate with --script"));
    }
    let folders_name_languages = lines.is_none() && language.is_none();
    let mut by_folder = BTreeMap::new();
    let hook_files = options.hook.as_ref().map(files_of).unwrap_or_default();
    for input in inputs {
        let folder = group.output_folder(&input);
        let options = if folders_name_languages {
            let parent = input.path.parent().unwrap_or(Path::new(""));
            let own = by_folder.entry(parent.as_os_str().to_owned());
            own.or_insert_with(|| options_in_folder::<S>(&input, &options)).clone()
        } else {
            options.clone()
        };
        let step = recording_step(&input, &folder, &formats, options.clone())
            .reading(&hook_files)
            .needing(lines.as_mut().and_then(Iterator::next));
        let summary = graph.add(out, step);
        if let Some(name) = &flags.merge {
            let line = MergedLine {
                source: input.path.clone(),
                stem: input.output(&folder, ""),
                motion: summary.next_value(),
            };
            merges.add(out, name, &options, line);
        }
        if formats.contains(&MouthFormat::Html) && !input.is_named {
            let top = out.as_ref().or(graph.searched_folder_of(&input.path)).unwrap_or(&folder);
            let page = input.output(&folder, MouthFormat::Html.suffix());
            let preview = Preview { recording: input.path, page, summary };
            previews.entry((out.clone(), top.clone())).or_default().push(preview);
        }
    }
    Ok(())
}

/// One loop for each output folder, or else beside the first recording.
fn plan_idle(
    group: &Group<LipsyncFlags>,
    graph: &mut Graph,
    folders: &mut BTreeSet<PathBuf>,
    merges: &mut Merges,
) -> Result<(), Diagnostic> {
    let Group { flags, out, inputs, .. } = group;
    if flags.idle.is_none() {
        return Ok(());
    }
    let beside = inputs.first().map(|input| group.output_folder(input));
    let folder = out.clone().or(beside).unwrap_or_default();
    if !folders.insert(folder.clone()) {
        return Ok(());
    }
    let options = Options { face: true, idle: flags.idle, ..flags.options()? };
    let file = |format: MouthFormat| (format, folder.join(format!("{IDLE}{}", format.suffix())));
    let outputs = Vec::from_iter(flags.idle_formats().into_iter().map(file));
    let files = outputs.iter().map(|(_, path)| path.clone()).collect();
    // Like standard input, it has no file whose deletion would take its outputs along.
    let job = Lipsync::new(IDLE.into(), IDLE.into(), outputs, options.clone());
    let step = graph.add(out, NewStep::new(STDIN.into(), files, job).reading(options.files()));
    if let Some(name) = &flags.merge {
        let line =
            MergedLine { source: STDIN.into(), stem: folder.join(IDLE), motion: step.next_value() };
        merges.add(out, name, &options, line);
    }
    Ok(())
}

fn options_in_folder<S: Scripts>(input: &Input, options: &Arc<Options>) -> Arc<Options> {
    match dubs::of_folder::<S>(input, &options.language_files) {
        Some(code) => {
            Options { language: LanguageSource::Folder(code), ..(**options).clone() }.into()
        }
        None => options.clone(),
    }
}

fn recording_step(
    input: &Input,
    folder: &Path,
    formats: &Arc<[MouthFormat]>,
    options: Arc<Options>,
) -> NewStep<Summary> {
    let stem = input.output(folder, "");
    let files = Vec::from_iter(formats.iter().map(|format| format.output(&stem)));
    let name = input.name().to_string_lossy().into_owned();
    let job = Lipsync::suffixing(input.path.clone(), name, stem, formats.clone(), options.clone());
    NewStep::new(input.path.clone(), files, job)
        .yielding()
        .reading(options.files())
        .costing(cost_of(input))
}

fn index_step(folder: &Path, previews: &[Preview]) -> NewStep {
    let path = folder.join(Index::FILE);
    let pages = Vec::from_iter(previews.iter().map(|preview| preview.page.clone()));
    NewStep::new(previews[0].recording.clone(), vec![path.clone()], Index::new(path, &pages))
        .needing(previews.iter().map(|preview| preview.summary))
        .needing(previews.iter().map(|preview| preview.summary.failure()))
        .uncounted()
        .despite_failures()
}

/// A guess at the work of listening to a recording, for [`NewStep::costing`].
pub fn cost_of(recording: &Input) -> u64 {
    recording.size + COST_OF_A_STEP
}

/// The hook's program, and its arguments that are files.
fn files_of(hook: &Hook) -> Vec<PathBuf> {
    let arguments = hook.possible_files().filter(|path| path.is_file()).map(Path::to_owned);
    which::which(hook.program()).into_iter().chain(arguments).collect()
}
