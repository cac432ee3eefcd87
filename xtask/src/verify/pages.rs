//! The pages that talk, used in Chromium: previews, the demo game and the web player.

use std::fs;

use anyhow::Result;

use super::animation::NAME;
use crate::node;
use crate::process::Run;
use crate::workspace::{Workspace, root, target};

pub fn check(workspace: &Workspace) -> Result<()> {
    let [sound, text] = ["wav", "txt"].map(|it| root().join(format!("fixtures/hello.{it}")));
    workspace.write(&format!("takes/{NAME}.wav"), fs::read(&sound)?)?;
    workspace
        .write(&format!("takes/{NAME}.txt"), fs::read_to_string(text)? + " </script><img src=x>")?;
    workspace
        .write("takes/zz_wrong.txt", "Nobody expects a quiet evening under these circumstances.")?;
    for (name, gain) in [("wrong", 1), ("clipped", 12), ("silent", 0)] {
        workspace
            .ffmpeg("-i")
            .arg(&sound)
            .args(["-af", &format!("volume={gain}"), &format!("takes/zz_{name}.wav")])
            .run()?;
    }
    workspace
        .tool("lipsync takes -q -o previews --format html,txt")
        .stderr(std::process::Stdio::null())
        .run()?;

    let demo = root().join("fixtures/demo");
    workspace.tool("dialogue -q --locked -o demo").arg(demo.join("story")).run()?;
    workspace.tool("init web web -q").run()?;
    std::os::unix::fs::symlink(demo.join("voice"), workspace.path("web/voice"))?;
    workspace
        .tool("dialogue -q --locked -o web --format json --merge story")
        .arg(demo.join("story"))
        .run()?;
    workspace.tool("lipsync -q -o web/mouths --format json").arg(demo.join("voice")).run()?;

    let chromium = workspace.command("which", "chromium").stdout_text()?;
    node::script(workspace, "use_pages.js")?.args([chromium.trim(), NAME]).run()?;
    for picture in ["index.png", "preview.png"] {
        fs::copy(workspace.path(picture), target().join(picture))?;
    }
    Ok(())
}
