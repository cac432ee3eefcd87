//! Other programs can read the graphs, and see the same picture in both.

use std::fs;

use anyhow::Result;

use crate::process::Run;
use crate::workspace::{Workspace, root};

const NAME: &str = "<b>&\"quotes\" ü";

pub fn check(workspace: &Workspace) -> Result<()> {
    fs::copy(root().join("fixtures/hello.wav"), workspace.path(&format!("{NAME}.wav")))?;
    fs::copy(root().join("fixtures/hello.txt"), workspace.path(&format!("{NAME}.txt")))?;
    workspace.tool("lipsync . -q --format png,svg").run()?;
    workspace.command("rsvg-convert", "-o drawn.png").arg(format!("{NAME}.mouth.svg")).run()?;
    let pixels = |name: &str| {
        workspace
            .ffmpeg("-y -i")
            .arg(name)
            .args("-f rawvideo -pix_fmt gray pixels".split(' '))
            .run()?;
        anyhow::Ok(fs::read(workspace.path("pixels"))?)
    };
    let (png, svg) = (pixels(&format!("{NAME}.mouth.png"))?, pixels("drawn.png")?);
    anyhow::ensure!(png.len() == svg.len(), "the two differ in size");
    let share = |count: usize| count as f64 / png.len() as f64;
    workspace.expect(
        "share of dark pixels",
        share(png.iter().filter(|&&grey| grey < 128).count()),
        0.005..,
    );
    let unlike = png.iter().zip(&svg).filter(|(a, b)| a.abs_diff(**b) > 64).count();
    workspace.expect("share of pixels that differ between PNG and SVG", share(unlike), ..=0.015);
    Ok(())
}
