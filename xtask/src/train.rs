//! Rebuilds the embedded model and pronunciations.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::movement;
use crate::process::Run;
use crate::python::Scripts;
use crate::workspace::{cargo, root, target};

pub const USUAL_STEPS: u32 = 10_000;

/// Goes on from the embedded network.
pub fn train(data: &Path, steps: u32) -> Result<()> {
    let scripts = Scripts::install("train")?;
    let work = target().join("train");
    fs::create_dir_all(&work)?;
    scripts.command("pronunciations.py").arg(root().join("crates/pronounce/data")).run()?;
    cargo("build --release --locked -q -p cuebake-pronounce --example phonemes").run()?;

    let mut train = scripts.command("train.py");
    // Left to itself, glibc hands every large tensor back to the system, and then asks for it again.
    train.env("MALLOC_MMAP_THRESHOLD_", "1000000000").env("MALLOC_TRIM_THRESHOLD_", "4000000000");
    train.arg(steps.to_string()).args([data, &work, &target().join("release/examples/phonemes")]);
    train.arg(root().join("crates/speech/data")).run()?;
    movement::fit(data)
}

pub fn learn_sequences(tatoeba: &Path) -> Result<()> {
    let out = root().join("crates/speech/data");
    Scripts::install("train")?.command("sequences.py").args([tatoeba, &out]).run().map(drop)
}
