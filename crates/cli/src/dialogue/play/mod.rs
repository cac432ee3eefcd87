//! `--play` and `--plan`: the story runs here, outside the runner, and no output is written.

mod session;

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use clap::{ArgGroup, ArgMatches, Args};
use cuebake_dialogue::rehearse;
use cuebake_job::{Diagnostic, decode_text};
use cuebake_story::{Functions, Player, Recording, check_plan};

use self::session::Session;
use super::{Flags, NAME};
use crate::defaults::Defaults;
use crate::inputs::Input;
use crate::terminal::Terminal;

const LONGEST_PLAN: u64 = 64 << 20;

#[derive(Args)]
#[command(next_help_heading = "Playing", group = ArgGroup::new("playing").args(["play", "plan"]).conflicts_with("watch"))]
pub struct PlayFlags {
    /// Play the story in the terminal; the input may also be its .unreal.csv or .dialogue.json
    #[arg(long, conflicts_with = "json")]
    play: bool,
    /// Check a play-through against this file, in Yarn's test-plan format
    #[arg(long, value_name = "FILE")]
    plan: Option<PathBuf>,
    /// The conversation to begin with [default: Start, or else the first]
    #[arg(long, value_name = "CONVERSATION", requires = "playing")]
    start: Option<String>,
    /// Begin by raising this event
    #[arg(long, value_name = "NAME", requires = "play", conflicts_with = "start")]
    event: Option<String>,
    /// The choices to take, each counted from 1 among those on offer
    #[arg(long, value_name = "1,2,1", value_delimiter = ',', requires = "play")]
    choose: Vec<usize>,
    /// Give a variable, or a function of the game's, a value, as in gold=5; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting, requires = "playing")]
    set: Vec<String>,
    /// The same seed rolls the same dice [default: 0]
    #[arg(long, value_name = "N", requires = "playing")]
    seed: Option<u32>,
    /// Save the play-through as a test plan
    #[arg(long, value_name = "FILE", requires = "play")]
    record: Option<PathBuf>,
}

impl PlayFlags {
    pub fn is_asked_for(&self) -> bool {
        self.play || self.plan.is_some()
    }

    /// Gives every problem, each of which has been shown.
    pub fn run(
        &self,
        inputs: &[Input],
        typed: &ArgMatches,
        terminal: &Terminal,
    ) -> Vec<Diagnostic> {
        let (mut defaults, functions) = (Defaults::<Flags>::new(NAME, typed), Functions::default());
        let paths = Vec::from_iter(inputs.iter().map(|input| input.path.clone()));
        let (story, mut problems) = match defaults.for_input(&paths[0]) {
            Some(resolved) => rehearse(&paths, &resolved.flags.options(Vec::new()), &functions),
            None => (None, defaults.errors),
        };
        problems.iter().for_each(|problem| terminal.show(problem));
        let Some(story) = story else { return problems };
        let (player, opening) =
            (Player::new(&story, &functions), self.start.as_deref().or(story.opening()));
        let mut session = Session { player, terminal, recording: Recording::default() };
        let stopped = |cause| Diagnostic::error(&paths[0], cause);
        let opening = opening.ok_or_else(|| stopped("there is nothing to play".into()));
        let result = opening.and_then(|opening| {
            session.prepare(self).map_err(stopped)?;
            match &self.plan {
                Some(plan) => follow(plan, session, opening),
                None => {
                    session.play(self, opening).map_err(stopped)?;
                    self.record.iter().try_for_each(|path| save(path, &session.recording, &paths))
                }
            }
        });
        problems.extend(result.err().inspect(|error| terminal.show(error)));
        problems
    }
}

fn setting(text: &str) -> Result<String, &'static str> {
    text.contains('=').then(|| text.to_owned()).ok_or("write a name and a value, as in gold=5")
}

fn follow(path: &Path, session: Session, opening: &str) -> Result<(), Diagnostic> {
    let file = File::open(path).map_err(|error| Diagnostic::cannot_read(path, &error))?;
    let plan = decode_text(path, file, LONGEST_PLAN)?;
    let steps = check_plan(&plan, session.player, opening).map_err(|difference| {
        Diagnostic::error(path, difference.message)
            .at(difference.line, 1, plan.lines().nth(difference.line - 1).unwrap_or_default())
            .remedy("if the story is right, record the plan again with --play --record")
    })?;
    session.terminal.say(&format!("{}: all {steps} steps pass", path.display()));
    Ok(())
}

fn save(path: &Path, recording: &Recording, inputs: &[PathBuf]) -> Result<(), Diagnostic> {
    let is_input = inputs
        .iter()
        .any(|input| cuebake_runner::absolute(input) == cuebake_runner::absolute(path));
    if is_input || crate::inputs::has_extension(path, cuebake_dialogue::EXTENSIONS) && path.exists()
    {
        return Err(Diagnostic::error(path, "the plan would replace this file")
            .remedy("end its name in .testplan"));
    }
    let draft = path.with_added_extension("part");
    let written = fs::write(&draft, recording.to_string()).and_then(|()| fs::rename(&draft, path));
    written.map_err(|error| {
        _ = fs::remove_file(draft);
        Diagnostic::cannot_write(path, &error).remedy("choose another place with --record")
    })
}
