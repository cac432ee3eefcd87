//! Scores on `dev/`, with no text, its own text and the wrong text.

use std::fs;
use std::os::unix::fs::symlink;

use anyhow::Result;

use crate::score::{score, score_speech};
use crate::workspace::Workspace;

pub fn check(workspace: &Workspace) -> Result<()> {
    let dev = workspace.dev();
    let loudness = score(workspace, &dev, "--analyzer loudness --format txt")?;
    workspace.expect("curve score by loudness", loudness.curve, 34.5..);

    let heard = score_speech(workspace, "no text", &dev, "--no-text")?;
    workspace.expect("  cue score", heard.cues, 75.0..);
    workspace.expect("  curve score", heard.curve, 78.0..);
    workspace.expect("  cue score", score_speech(workspace, "with text", &dev, "")?.cues, 92.0..);

    mix_up_transcripts(workspace, "wrong")?;
    let misled = score_speech(workspace, "another line's text", &workspace.path("wrong"), "")?;
    workspace.expect("  cue score lost", heard.cues - misled.cues, ..=0.5);
    Ok(())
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
