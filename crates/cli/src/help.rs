//! What `tool` says about itself: to a newcomer, to a shell and to `man`.

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use clap_complete::Shell;
use cuebake_job::Diagnostic;

use crate::arguments::command;
use crate::terminal::{self, Terminal};

pub const EXAMPLES: &str = "\
Examples:
  tool hello.wav                   A mouth curve and its graph, beside the recording
  tool scene.docx                  A table for Unreal, and stable IDs for its lines
  tool voice/ story/               The same for every recording and script in some folders
  tool lipsync voice/ --fps 60 -o build/mouths
                                   Into another folder; a second run does only what changed
  tool lipsync voice/ --script story/ --rig arkit --format unity,html
                                   With the words from the script, for an engine and to look at
  tool dialogue story/ --format godot --translations loc/
  tool dialogue scene.md --play    Try a conversation in the terminal
  tool cards JMdict_e.gz --jlpt N5 An Anki deck of the first words of Japanese
  tool cards rooms.xlsx            Cards to print, one for each row
  tool bake --run game             Build what the Bakefile here describes, and start the game
  tool dialogue story/ --watch     Convert again whenever a script is saved
  tool lipsync --help              Every option of a command";

const DROP_HINT: &str = "\
Drag recordings, scripts, a folder of them, or JMdict onto this program's icon.
The results appear beside each file.
";

pub fn print_short(is_double_click: bool) -> ExitCode {
    if is_double_click {
        terminal::print(DROP_HINT);
    }
    let _ = command().print_help();
    ExitCode::SUCCESS
}

pub fn print_completions(shell: Shell) -> ExitCode {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(), "tool", &mut script);
    terminal::print(String::from_utf8_lossy(&script).trim_end());
    ExitCode::SUCCESS
}

pub fn write_man_pages(folder: &Path) -> ExitCode {
    let written =
        fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(command(), folder));
    let Err(error) = written else { return ExitCode::SUCCESS };
    Terminal::new(false).show(&Diagnostic::cannot_write(folder, &error));
    ExitCode::FAILURE
}
