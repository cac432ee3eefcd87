//! `tool`: arguments, the terminal and exit codes. The only crate that prints.

mod arguments;
mod bake;
mod cards;
mod defaults;
mod dialogue;
mod help;
mod init;
mod inputs;
mod junit;
mod lipsync;
mod outcome;
mod plan;
mod progress;
mod rhubarb;
mod running;
mod settings_file;
mod sharing;
mod sorting;
mod terminal;
mod voice;
mod watch;
mod window;
mod worker;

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
    // Windows leaves `*.wav` to the program.
    let words = Vec::from_iter(wild::args_os());
    if let Some(words) = rhubarb::called_in(&words) {
        return rhubarb::run(words);
    }
    if let Some(code) = worker::serve(&words) {
        return code;
    }
    let window = window::Window::detect();
    let code = match arguments::parse(words) {
        Ok(Request::Help) => help::print_short(window.is_own()),
        Ok(Request::Convert(conversion)) => convert(&conversion),
        Ok(Request::Bake(bake)) => bake.run(),
        Ok(Request::Init(init)) => init.run(),
        Ok(Request::Completions(shell)) => help::print_completions(shell),
        Ok(Request::ManPages(folder)) => help::write_man_pages(&folder),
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
    if let Some(outcome) = play(conversion, &terminal) {
        return conversion.run.conclude(outcome, &terminal, |_| None);
    }
    conversion.run.repeat(terminal, |settings, terminal, interest| {
        let mut plan = sorting::plan(conversion);
        interest.files.extend_from_slice(&conversion.inputs);
        interest.trees.extend(plan.searched.iter().cloned().chain(plan.consulted.drain(..)));
        let outcome = plan.run(&conversion.run, settings, terminal, interest);
        conversion.run.conclude(outcome, terminal, |outcome| Some(outcome.summary()))
    })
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
