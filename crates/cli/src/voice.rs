//! The steps that stand between a script and its recordings.

use std::path::{Path, PathBuf};

use cuebake_job::Diagnostic;
use cuebake_runner::{Step, StepId};
use cuebake_voice::{Join, Listen, Transcripts, Voice};

use crate::defaults::{Defaults, nothing_typed};
use crate::inputs::{self, Input, has_extension};
use crate::lipsync;
use crate::plan::Plan;

/// A step that links a script, and what must be known to follow it.
pub struct Script {
    pub link: StepId,
    pub documents: usize,
    pub source: PathBuf,
    pub language: String,
}

impl Script {
    fn voice(&self, recordings: Vec<(PathBuf, PathBuf)>) -> Voice {
        Voice { recordings, source_language: self.language.clone(), documents: self.documents }
    }

    fn tables(&self) -> impl Iterator<Item = (StepId, usize)> {
        (0..self.documents).map(|document| (self.link, document))
    }

    /// Adds the step whose values are the words of each recording.
    pub fn transcribe(&self, steps: &mut Vec<Step>, recordings: &[Input]) -> StepId {
        // `voice/fr` says French whether it is found or named.
        let place = |input: &Input| {
            let parent = input.path.parent().and_then(Path::file_name).unwrap_or_default();
            let is_top = input.subfolder.as_os_str().is_empty();
            (input.path.clone(), if is_top { parent.into() } else { input.subfolder.clone() })
        };
        let voice = self.voice(recordings.iter().map(place).collect());
        self.add_transcripts(steps, Transcripts { voice, reports: true })
    }

    fn add_transcripts(&self, steps: &mut Vec<Step>, job: Transcripts) -> StepId {
        let step = Step::of_job(self.source.clone(), Vec::new(), job);
        steps.push(Step { follows: self.tables().collect(), is_counted: false, ..step });
        steps.len() - 1
    }
}

/// What `--voice` found.
pub struct Takes {
    folder: PathBuf,
    recordings: Vec<(Input, cuebake_lipsync::Options)>,
}

impl Takes {
    /// Each is listened to as its own `tool.yaml` says, so that the game's lexicon counts.
    pub fn find(plan: &mut Plan, folder: &Path) -> Result<Self, Diagnostic> {
        if !folder.is_dir() {
            let error = Diagnostic::error(folder, "--voice needs a folder, and this is none");
            return Err(error.remedy("check the spelling, or create it if nothing is recorded yet"));
        }
        let found = inputs::find(&[folder.into()], &|path| {
            has_extension(path, cuebake_lipsync::EXTENSIONS)
        });
        let typed = nothing_typed::<lipsync::Flags>();
        let mut defaults = Defaults::<lipsync::Flags>::new(lipsync::NAME, &typed);
        let recordings = found.inputs.into_iter().filter_map(|input| {
            let options = defaults.for_input(&input.path)?.flags.hearing();
            Some((input, options))
        });
        let recordings = recordings.collect();
        plan.searched.extend(found.folders);
        plan.diagnostics.extend(found.diagnostics.into_iter().chain(defaults.errors));
        Ok(Self { folder: folder.into(), recordings })
    }

    /// Adds the steps up to the one whose values the exports follow.
    pub fn join(self, steps: &mut Vec<Step>, script: &Script, wishes: Wishes) -> StepId {
        let places = self.recordings.iter().map(|(it, _)| (it.path.clone(), it.subfolder.clone()));
        let voice = script.voice(places.collect());
        let words =
            script.add_transcripts(steps, Transcripts { voice: voice.clone(), reports: false });
        let mut follows = Vec::from_iter(script.tables());
        for (index, (input, options)) in self.recordings.into_iter().enumerate() {
            let inputs = options.files().map(Path::to_owned).collect();
            let job =
                Listen { audio: input.path.clone(), options, keeps_track: wishes.shows_mouths };
            let (cost, step) = (lipsync::cost(&input), Step::of_job(input.path, Vec::new(), job));
            follows.push((steps.len(), 0));
            steps.push(Step {
                inputs,
                cost,
                follows: vec![(words, index)],
                is_counted: false,
                ..step
            });
        }
        let Wishes { report, is_locked, .. } = wishes;
        let job = Join { voice, folder: self.folder, report: report.clone(), is_locked };
        let step = Step::of_job(script.source.clone(), vec![report], job);
        steps.push(Step { follows, is_counted: false, outlasts_failures: true, ..step });
        steps.len() - 1
    }
}

pub struct Wishes {
    pub report: PathBuf,
    pub is_locked: bool,
    pub shows_mouths: bool,
}
