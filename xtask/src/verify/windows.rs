//! The command-line tests of a MinGW build, under Wine.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::engine::{prepare_wine, with_wine};
use crate::process::Run;
use crate::workspace::{Workspace, cargo, root, target};

const TARGET: &str = "x86_64-pc-windows-gnu";
/// So that a mistaken `cfg` cannot pass by leaving the tests out.
const FEWEST_TESTS: f64 = 200.0;

pub fn check(workspace: &Workspace) -> Result<()> {
    prepare_wine(workspace)?;
    // Among Wine's own, since a test may empty the PATH.
    workspace
        .command("x86_64-w64-mingw32-gcc", "-shared -o")
        .arg(target().join("wine/drive_c/windows/system32/bcryptprimitives.dll"))
        .arg(root().join("xtask/windows/bcryptprimitives.c"))
        .run()?;

    // conda-forge has no standard library for this target, so it is built from its source.
    let mut test = cargo("test --locked -Zbuild-std -p cuebake --test cli --target");
    test.args([TARGET, "--target-dir"]).arg(target().join("mingw"));
    test.env("RUSTC_BOOTSTRAP", "1").env("__CARGO_TESTS_ONLY_SRC_ROOT", library_source(workspace)?);
    test.env("CARGO_INCREMENTAL", "0").env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", "wine");
    let report = with_wine(&mut test).args(["--", "--format", "terse"]).stdout_text()?;
    let passed = report.split_once("test result: ok. ").and_then(|it| it.1.split(' ').next());
    let passed = passed.with_context(|| format!("no result in:\n{report}"))?.parse()?;
    workspace.expect("tests that pass under Wine", passed, FEWEST_TESTS..);
    Ok(())
}

/// That of the compiler in use.
fn library_source(workspace: &Workspace) -> Result<PathBuf> {
    let version = workspace.command("rustc", "--version").stdout_text()?;
    let version = version.split(' ').nth(1).context("rustc gave no version")?;
    let folder = target().join(format!("rust-src-{version}"));
    if !folder.exists() {
        let create = format!("create -q -y --no-deps -c conda-forge rust-src={version} -p");
        workspace.command("micromamba", &create).arg(&folder).run()?;
    }
    Ok(folder.join("lib/rustlib/src/rust/library"))
}
