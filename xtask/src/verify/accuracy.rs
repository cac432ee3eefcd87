//! Scores on `dev/`, as it is and as a game would mistreat it.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use anyhow::Result;

use crate::process::Run;
use crate::python::Scripts;
use crate::score::{Scores, score};
use crate::workspace::Workspace;

pub fn check(workspace: &Workspace) -> Result<()> {
    let speech = |name: &str, folder: &Path, flags: &str| {
        let scores = score(workspace, folder, &format!("--format txt,cues {flags}"))?;
        show(name, &scores);
        anyhow::Ok(scores)
    };
    let dev = workspace.dev();
    let loudness = score(workspace, &dev, "--analyzer loudness --format txt")?;
    workspace.expect("curve score by loudness", loudness.curve, 34.5..);

    let heard = speech("no text", &dev, "--no-text")?;
    workspace.expect("  cue score", heard.cues, 75.0..);
    workspace.expect("  curve score", heard.curve, 78.0..);
    workspace.expect("  cue score", speech("with text", &dev, "")?.cues, 92.0..);

    mix_up_transcripts(workspace, "wrong")?;
    let misled = speech("another line's text", &workspace.path("wrong"), "")?;
    workspace.expect("  cue score lost", heard.cues - misled.cues, ..=0.5);

    Scripts::install("peers")?.command("degrade.py").args([dev, workspace.path("")]).run()?;
    for folder in ["noise", "room", "noise-and-room"] {
        let degraded = speech(folder, &workspace.path(folder), "--no-text")?;
        workspace.expect("  cue score lost", heard.cues - degraded.cues, ..=10.0);
    }
    Ok(())
}

fn show(name: &str, scores: &Scores) {
    let figure =
        |kind: &str, key: &str| scores.details[kind]["output"][key].as_f64().unwrap_or(f64::NAN);
    let cue = |key| figure("cues", key);
    println!(
        "{name}: cues {:.1}, curve {:.1}; A {:.2} / {:.2}, G {:.2} / {:.2} (recall / precision); p, b, m closed {:.2}",
        scores.cues,
        scores.curve,
        cue("a_recall"),
        cue("a_precision"),
        cue("g_recall"),
        cue("g_precision"),
        figure("curve", "pbm_closed"),
    );
}

fn mix_up_transcripts(workspace: &Workspace, name: &str) -> Result<()> {
    let (recordings, folder) = (workspace.dev_recordings()?, workspace.path(name));
    fs::create_dir(&folder)?;
    for (recording, other) in recordings.iter().zip(recordings.iter().cycle().skip(7)) {
        let link = folder.join(recording.file_name().unwrap_or_default());
        symlink(recording, &link)?;
        symlink(other.with_extension("txt"), link.with_extension("txt"))?;
    }
    Ok(())
}
