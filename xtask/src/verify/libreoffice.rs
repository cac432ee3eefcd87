//! LibreOffice keeps the cells of our workbooks as text, and we read what it saves.

use std::fs;

use anyhow::Result;

use super::scene::{self, TEXTS};
use crate::process::Run;
use crate::workspace::Workspace;

/// Commas, quotes and UTF-8; every text cell quoted, and only those; a file for each sheet.
const CSV: &str = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,true,true,false,false,false,-1";

pub fn check(workspace: &Workspace) -> Result<()> {
    scene::write(workspace, &TEXTS)?;
    scene::translate(workspace)?;
    workspace
        .tool("dialogue scene.events.xml -q --format xlsx,voice --translations french.csv")
        .run()?;

    for kind in ["translate", "voice"] {
        convert(workspace, &format!("scene.{kind}.xlsx"), CSV, kind)?;
        let mut saved = String::new();
        for sheet in fs::read_dir(workspace.path(kind))? {
            saved += &fs::read_to_string(sheet?.path())?;
        }
        let is_text = |text: &&str| saved.contains(&format!(",\"{}\"", text.replace('"', "\"\"")));
        let kept: Vec<_> = TEXTS.into_iter().filter(is_text).collect();
        scene::agree(&format!("text cells of scene.{kind}.xlsx"), &kept, &TEXTS)?;
    }

    for format in ["xlsx", "ods"] {
        convert(workspace, "scene.translate.xlsx", format, "saved")?;
        scene::comes_back(workspace, &format!("saved/scene.translate.{format}"))?;
    }
    scene::comes_back(workspace, "translate/scene.translate-scene.csv")
}

fn convert(workspace: &Workspace, file: &str, format: &str, folder: &str) -> Result<()> {
    let mut office = workspace.command("soffice", "--headless");
    // With a profile of its own, it does not hand the work to a window that is already open.
    office.env("HOME", workspace.path("home")).env_remove("XDG_CONFIG_HOME");
    office.args(["--convert-to", format, "--outdir", folder, file]).stdout_text().map(drop)
}
