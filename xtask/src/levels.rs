//! Rebuilds the embedded table of JLPT levels.

use std::path::Path;

use anyhow::Result;

use crate::process::Run;
use crate::python::Scripts;
use crate::workspace::{cargo, root, target};

pub fn derive(jmdict: &Path) -> Result<()> {
    cargo("build --release --locked -q").run()?;
    let (tool, table) = (target().join("release/tool"), root().join("crates/cards/data/jlpt.tsv"));
    Scripts::install("levels")?.command("derive.py").args([jmdict, &tool, &table]).run().map(drop)
}
