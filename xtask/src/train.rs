//! Rebuilds the embedded model and pronunciations.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::process::Run;
use crate::python::Scripts;
use crate::workspace::{root, target};

pub fn train(data: &Path) -> Result<()> {
    let data = if data.join("train").is_dir() { &data.join("train") } else { data };
    let (scripts, work) = (Scripts::install("train")?, target().join("train"));
    fs::create_dir_all(&work)?;
    scripts.command("pronunciations.py").arg(root().join("crates/pronounce/data")).run()?;
    scripts.command("label.py").args([data, &work]).run()?;
    scripts.command("holdout.py").args([data, &work]).run()?;
    let mut fit = scripts.command("fit.py");
    // Left to itself, glibc hands every large tensor back to the system, and then asks for it again.
    fit.env("MALLOC_MMAP_THRESHOLD_", "1000000000").env("MALLOC_TRIM_THRESHOLD_", "4000000000");
    fit.args([data, &work]).run()?;
    scripts.command("export.py").args([work, root().join("crates/speech/data")]).run().map(drop)
}
