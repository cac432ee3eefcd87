//! The command line.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use clap::{ArgMatches, Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use cuebake_job::STDIN;
use cuebake_runner::Mode;

use crate::{lipsync, spelling, terminal};

const EXAMPLES: &str = "\
Examples:
  tool hello.wav                   A mouth curve and its graph, beside the recording
  tool voice/                      The same for every recording in a folder
  tool lipsync voice/ --fps 60 -o build/mouths
                                   Into another folder; a second run does only what changed
  tool lipsync --help              Every option";

const DROP_HINT: &str = "\
Drag recordings, or a folder of them, onto this program's icon.
The results appear beside each recording.
";

/// A content pipeline for game teams
#[derive(Parser)]
#[command(name = "tool", version, after_help = EXAMPLES, max_term_width = 100)]
#[command(override_usage = "tool <COMMAND> <INPUT>... [OPTIONS]\n       tool <INPUT>...")]
struct Tool {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Speech audio to mouth curves, mouth shapes and graphs
    #[command(args_override_self = true)]
    Lipsync {
        /// Recordings, or folders to search for them; - is standard input
        #[arg(value_name = "INPUT", required = true)]
        inputs: Vec<PathBuf>,
        #[command(flatten)]
        flags: lipsync::Flags,
        #[command(flatten)]
        run: RunFlags,
    },
}

/// The flags that every command has, and that hold for a whole run.
#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct RunFlags {
    /// How many threads to use [default: one a core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Report every problem, and write nothing
    #[arg(long)]
    check: bool,
    /// As --check, and fail where an output is missing or would differ
    #[arg(long)]
    verify: bool,
    /// Print the result on stdout, as one JSON object
    #[arg(long)]
    pub json: bool,
    /// Show only warnings and errors
    #[arg(short, long)]
    pub quiet: bool,
}

impl RunFlags {
    pub fn mode(&self) -> Mode {
        match (self.verify, self.check) {
            (true, _) => Mode::Verify,
            (_, true) => Mode::Check,
            _ => Mode::Write,
        }
    }

    pub fn threads(&self) -> usize {
        self.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
    }
}

pub enum Request {
    Help,
    Convert(Box<Conversion>),
}

pub struct Conversion {
    pub inputs: Vec<PathBuf>,
    /// Whether the inputs came with no command, as when they are dropped on the icon.
    pub is_drop: bool,
    pub run: RunFlags,
    /// The converter's flags, still to be laid over each input's `tool.yaml`.
    pub typed: ArgMatches,
}

pub fn parse(mut words: Vec<OsString>) -> Result<Request, clap::Error> {
    let mut tool = Tool::command();
    let Some(first) = words.get(1).map(|word| word.to_string_lossy().into_owned()) else {
        return Ok(Request::Help);
    };
    let is_drop = tool.find_subcommand(&first).is_none()
        && !["help", "-h", "--help", "-V", "--version"].contains(&first.as_str());
    if is_drop {
        refuse_misspelt_command(&mut tool, &first)?;
        // Flags may stand before the command, as in `tool -q lipsync voice`.
        let named =
            words.iter().position(|word| word == lipsync::NAME && !Path::new(word).exists());
        named.map(|position| words.remove(position));
        words.insert(1, lipsync::NAME.into());
    }
    let matches = tool.try_get_matches_from_mut(words)?;
    let Command::Lipsync { inputs, run, flags } = Tool::from_arg_matches(&matches)?.command;
    if flags.text.is_some() && (inputs.len() > 1 || inputs[0].is_dir()) {
        let message = "--text is for one recording; for several, put NAME.txt beside each";
        return Err(tool.error(ErrorKind::ArgumentConflict, message));
    }
    let typed = matches.subcommand().map(|(_, typed)| typed.clone()).unwrap_or_default();
    Ok(Request::Convert(Box::new(Conversion { inputs, is_drop, run, typed })))
}

fn refuse_misspelt_command(tool: &mut clap::Command, word: &str) -> Result<(), clap::Error> {
    if word.starts_with(STDIN) || word.contains(['.', '/', '\\']) || Path::new(word).exists() {
        return Ok(());
    }
    let commands = tool.get_subcommands().map(clap::Command::get_name);
    let message = format!(
        "`{word}` is not a command, a file or a folder; {}",
        spelling::suggest(word, commands)
    );
    Err(tool.error(ErrorKind::InvalidSubcommand, message))
}

pub fn print_short_help(is_double_click: bool) {
    if is_double_click {
        terminal::print(DROP_HINT);
    }
    let _ = Tool::command().print_help();
}
