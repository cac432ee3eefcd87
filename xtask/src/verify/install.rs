//! Each way to install, tried away from the checkout. It installs what is committed.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::process::Run;
use crate::workspace::{Workspace, cargo, files, root, target};

pub fn check(workspace: &Workspace) -> Result<()> {
    let away = TempDir::new()?;
    let run = |program: &str, line: &str| {
        let mut command = workspace.command(program, line);
        command.current_dir(&away).env("CARGO_TARGET_DIR", target().join("install"));
        command
    };
    fs::copy(root().join("fixtures/hello.wav"), away.path().join("hello.wav"))?;
    workspace.tool("lipsync -q -o expected").arg(away.path().join("hello.wav")).run()?;
    let speaks = |way: &str, mut program: Command| {
        program.args(["lipsync", "hello.wav", "-q", "-o", way]).run()?;
        workspace.command("diff", "-r -x .bake expected").arg(away.path().join(way)).run()?;
        println!("{way}: the same bytes as from the checkout");
        anyhow::Ok(())
    };

    let dist = crate::dist::dist()?;
    let only = |extension| files(&dist, extension)?.pop().context("dist made no such file");
    run("tar", "--strip-components=1 --one-top-level=archive -xf").arg(only("gz")?).run()?;
    // With no system at all around it.
    speaks("from-archive", run("bwrap", "--bind . / --chdir / /archive/bin/tool"))?;
    run("man", "-l archive/share/man/man1/tool-lipsync.1").prints("--fps")?;
    run("bash", "-c").arg(". archive/completions/tool && complete -p tool").prints("_tool")?;
    let notices = fs::read_to_string(away.path().join("archive/THIRD-PARTY-LICENSES.txt"))?;
    for part in
        ["symphonia", "Mozilla Public License", "Carnegie Mellon", "Bitstream", "LibriSpeech"]
    {
        ensure!(notices.contains(part), "the licences do not mention {part}");
    }
    run("python3", "-m venv python").run()?;
    run("python/bin/pip", "install -q --no-index").arg(only("whl")?).run()?;
    speaks("from-wheel", run("python/bin/tool", ""))?;

    // Packaging is the same without optimising, and far quicker.
    let install = "install -q --debug --root";
    run("cargo", &format!("{install} git --locked --git file://{}", root().display())).run()?;
    speaks("from-git", run("git/bin/tool", ""))?;
    cargo("package -q --workspace --no-verify --locked").run()?;
    let mut from_crates = run("cargo", &format!("{install} crates"));
    for file in files(&target().join("package"), "crate")? {
        run("tar", "-xf").arg(&file).run()?;
        let folder = away.path().join(file.file_stem().context("a file has a name")?);
        from_crates.args(naming(&folder)?);
    }
    from_crates.run()?;
    speaks("from-crates", run("crates/bin/tool", ""))
}

/// The arguments by which an unpacked crate stands in for the published one.
fn naming(folder: &Path) -> Result<Vec<String>> {
    let name = folder.file_name().and_then(|name| name.to_str()?.rsplit_once('-'));
    let path = folder.display().to_string();
    Ok(match name.context("a crate's name ends in its version")?.0 {
        "cuebake" => vec!["--path".into(), path],
        name if name.starts_with("cuebake-") => {
            vec!["--config".into(), format!("patch.crates-io.{name}.path={path:?}")]
        }
        _ => Vec::new(),
    })
}
