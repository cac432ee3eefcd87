//! The project's chores. They drive `tool` from outside.

mod bench;
mod chore;
mod claim;
mod cldr;
mod dist;
mod fuzz;
mod levels;
mod manual;
mod morphemes;
mod movement;
mod node;
mod process;
mod python;
mod readings;
mod score;
mod servers;
mod session;
mod side_by_side;
mod train;
mod verify;
mod workspace;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};
use chore::Chore;
use side_by_side::ONE_CHECK;
use workspace::Build;

const USAGE: &str = "\
cargo xtask bench [NAME...]         speed and memory, beside peers
cargo xtask verify [NAME...]        checks that need other programs or the shared data
cargo xtask verify --built          the same, on what `cargo test` last built
cargo xtask fuzz SECONDS [NAME...]  gives each reader to libFuzzer
cargo xtask dist                    the release archive and the wheel, for Linux
cargo xtask train DATA [STEPS]      trains the embedded model further on a folder of speech
cargo xtask train-movement DATA     fits only the model of lip movement again
cargo xtask train-sequences TATOEBA learns only which phone follows which in English
cargo xtask cldr VERSION            rebuilds the embedded plural rules and number formats
cargo xtask levels JMDICT TATOEBA   rebuilds the embedded tables of JLPT levels
cargo xtask morphemes TATOEBA       rebuilds the embedded dictionary for analysing Japanese
cargo xtask readings SHARE          rebuilds the embedded data for Japanese, Mandarin and Korean";

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["bench"] => chore::run_in_turn(bench::ALL, &Build::Release.make()?),
        ["bench", ref names @ ..] => {
            chore::run_in_turn(&chore::named(bench::ALL, names)?, &Build::Release.make()?)
        }
        ["verify", "--built", ref names @ ..] => side_by_side::run(&checks(names)?),
        ["verify", ref names @ ..] => {
            let checks = checks(names)?;
            Build::Tested.make()?;
            side_by_side::run(&checks)
        }
        [ONE_CHECK, name] => chore::perform(checks(&[name])?[0], &Build::Tested.program()),
        ["dist"] => dist::dist().map(drop),
        ["fuzz", seconds, ref parts @ ..] => fuzz::fuzz(seconds, parts),
        ["train", data] => train::train(Path::new(data), train::USUAL_STEPS),
        ["train", data, steps] => train::train(Path::new(data), steps.parse()?),
        ["train-sequences", sentences] => train::learn_sequences(Path::new(sentences)),
        ["train-movement", data] => movement::fit(Path::new(data)),
        ["readings", share] => readings::derive(Path::new(share)),
        ["cldr", version] => cldr::derive(version),
        ["levels", jmdict, sentences] => levels::derive(Path::new(jmdict), Path::new(sentences)),
        ["morphemes", sentences] => morphemes::derive(Path::new(sentences)),
        _ => bail!("usage:\n{USAGE}"),
    }
}

fn checks(names: &[&str]) -> Result<Vec<Chore>> {
    if names.is_empty() {
        let mut all = verify::ALL.to_vec();
        all.sort_by_key(|(name, _)| !verify::LONGEST.contains(name));
        return Ok(all);
    }
    chore::named(&[verify::ALL, verify::ON_REQUEST].concat(), names)
}
