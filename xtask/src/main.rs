//! The project's chores. They drive `tool` from outside.

mod bench;
mod dist;
mod fuzz;
mod levels;
mod node;
mod process;
mod python;
mod score;
mod servers;
mod train;
mod verify;
mod workspace;

use std::io::{self, Seek};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use workspace::{Build, Workspace};

const USAGE: &str = "\
cargo xtask bench [NAME...]         speed and memory, beside peers
cargo xtask verify [NAME...]        checks that need other programs or the shared data
cargo xtask fuzz SECONDS [NAME...]  gives each reader to libFuzzer
cargo xtask dist                    the release archive and the wheel, for Linux
cargo xtask train DATA              rebuilds the embedded model from a folder of speech
cargo xtask levels JMDICT           rebuilds the embedded table of JLPT levels";

type Chore = (&'static str, fn(&Workspace) -> Result<()>);

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["bench", ref names @ ..] => run(bench::ALL, names, Build::Release),
        ["verify"] => verify_on_two_cores(),
        ["verify", ref names @ ..] => {
            run(&[verify::ALL, verify::ON_REQUEST].concat(), names, Build::Tested)
        }
        ["dist"] => dist::dist().map(drop),
        ["fuzz", seconds, ref parts @ ..] => fuzz::fuzz(seconds, parts),
        ["train", data] => train::train(Path::new(data)),
        ["levels", jmdict] => levels::derive(Path::new(jmdict)),
        _ => bail!("usage:\n{USAGE}"),
    }
}

/// Nearly every check keeps one core busy, so a second process takes some. Its report comes last.
fn verify_on_two_cores() -> Result<()> {
    Build::Tested.make()?;
    let mut report = tempfile::tempfile()?;
    let mut second = Command::new(std::env::current_exe()?);
    second
        .arg("verify")
        .args(verify::BESIDE)
        .stdout(report.try_clone()?)
        .stderr(report.try_clone()?);
    let mut second = second.spawn()?;
    let names = verify::ALL.iter().map(|(name, _)| *name);
    let own = Vec::from_iter(names.filter(|name| !verify::BESIDE.contains(name)));
    let (result, status) = (run(verify::ALL, &own, Build::Tested), second.wait()?);
    report.rewind()?;
    io::copy(&mut report, &mut io::stdout())?;
    ensure!(status.success(), "not every target was met");
    result
}

/// Runs the named chores, or all, and goes on after a failure.
fn run(chores: &[Chore], names: &[&str], build: Build) -> Result<()> {
    let known: Vec<&str> = chores.iter().map(|(name, _)| *name).collect();
    ensure!(names.iter().all(|name| known.contains(name)), "choose from {}", known.join(", "));
    let program = build.make()?;
    let (mut passed, mut failed) = (0, 0);
    for (name, chore) in chores.iter().filter(|(name, _)| names.is_empty() || names.contains(name))
    {
        println!("\n## {name}");
        let (start, workspace) = (Instant::now(), Workspace::new(program.clone()));
        match workspace.and_then(|workspace| chore(&workspace).and(workspace.verdict())) {
            Ok(()) => passed += 1,
            Err(error) => {
                println!("FAILED: {error:#}");
                failed += 1;
            }
        }
        println!("({name} took {} s)", start.elapsed().as_secs());
    }
    println!("\n{passed} passed, {failed} failed");
    ensure!(failed == 0, "not every target was met");
    Ok(())
}
