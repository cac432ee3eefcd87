//! `tool`: arguments, the terminal and exit codes. The only crate that prints.

mod arguments;
mod bake;
mod cards;
mod defaults;
mod dialogue;
mod init;
mod inputs;
mod lipsync;
mod outcome;
mod plan;
mod progress;
mod rhubarb;
mod settings_file;
mod sorting;
mod terminal;
mod voice;
mod window;

use std::process::ExitCode;

use arguments::{Conversion, Request};
use cuebake_runner::Mode;
use outcome::Outcome;
use terminal::Terminal;

/// With the system's, a quarter of a large script's time goes on page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const INTERRUPTED: i32 = 130;

fn main() -> ExitCode {
    let words = Vec::from_iter(std::env::args_os());
    if let Some(words) = rhubarb::called_in(&words) {
        return rhubarb::run(words);
    }
    let window = window::Window::detect();
    let code = match arguments::parse(words) {
        Ok(Request::Help) => {
            arguments::print_short_help(window.is_own());
            ExitCode::SUCCESS
        }
        Ok(Request::Convert(conversion)) => convert(&conversion),
        Ok(Request::Bake(bake)) => bake.run(),
        Ok(Request::Init(init)) => init.run(),
        Err(usage) => {
            let _ = usage.print();
            ExitCode::from(usage.exit_code() as u8)
        }
    };
    window.wait();
    code
}

fn end_tidily_on_interrupt() {
    // Without a handler, the default ends the process all the same, and may leave a hidden draft.
    let _ = ctrlc::set_handler(|| {
        cuebake_runner::stop_writing();
        std::process::exit(INTERRUPTED);
    });
}

fn convert(conversion: &Conversion) -> ExitCode {
    end_tidily_on_interrupt();
    let terminal = Terminal::new(conversion.run.quiet);
    let outcome = play(conversion, &terminal).unwrap_or_else(|| run(conversion, &terminal));
    if conversion.run.json {
        terminal::print(&outcome.json(&terminal.folder));
    }
    outcome.exit_code()
}

fn run(conversion: &Conversion, terminal: &Terminal) -> Outcome {
    let plan = sorting::plan(conversion);
    // A panic inside a job is caught there, and reported as a diagnostic that names its file.
    std::panic::set_hook(Box::new(|_| {}));
    let outcome = plan.run(&conversion.run, terminal);
    drop(std::panic::take_hook());
    terminal.say(&outcome.summary());
    outcome
}

/// `None` unless the story is to be played.
fn play(conversion: &Conversion, terminal: &Terminal) -> Option<Outcome> {
    let (flags, typed) = conversion.play.as_ref().zip(conversion.dialogue.as_ref())?;
    let sorting::Sorted { plan, scripts, .. } = sorting::sort(conversion);
    let mut problems = plan.diagnostics;
    problems.iter().for_each(|problem| terminal.show(problem));
    if !scripts.is_empty() {
        problems.extend(flags.run(&scripts, typed, terminal));
    }
    Some(Outcome::of_one(Mode::Check, Vec::new(), problems))
}
