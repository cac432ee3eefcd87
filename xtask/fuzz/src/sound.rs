//! The jobs of `tool sound` are reached only through its plan, so they get real files.

use std::fs;

use cuebake_convert::{Door, Request, Roster};
use cuebake_dialogue::DialogueConverter;
use cuebake_runner::{Mode, Settings};
use cuebake_sound::SoundConverter;
use cuebake_voice::Studio;

use crate::Unseen;
use crate::memory::SOUND;

const SCRIPT: &[u8] = b"Guard (over radio): Maybe my. #line:gate #cave\n";

/// The file's stem is the flag that takes it.
pub fn convert(name: &str, bytes: &[u8]) {
    let flag = name.split('.').next().unwrap_or_default();
    // An effect may name other files, and none outside the working folder is to be opened.
    let may_lead_out = bytes.iter().any(|byte| b"/\\".contains(byte));
    if flag != "regions" && may_lead_out {
        return;
    }
    let files = [("gate.wav", &SOUND[..16_000]), ("a.md", SCRIPT), (name, bytes)];
    files.iter().try_for_each(|(name, bytes)| fs::write(name, bytes)).expect("the folder is ours");

    let door = Door::to::<SoundConverter<Studio>>();
    let script = if flag == "rules" { "--script a.md" } else { "" };
    let line = format!("sound gate.wav -o out --{flag} {name} {script}");
    let matches = door.command().get_matches_from(line.split_whitespace());
    let Ok((inputs, given)) = door.typed(&matches) else { panic!("{line} is refused") };
    let converters = vec![(door, given)];
    let request = Request { inputs, is_drop: false, is_only_checking: false, converters };
    let doors = [door, Door::to::<DialogueConverter<Studio>>()];
    let plan = request.plan(&Roster::new(&doors, clap::Command::default));
    assert!(plan.refused == 0, "{:?}", plan.diagnostics);
    for (root, steps) in plan.steps {
        // This mode does all the work, and writes nothing.
        let settings = Settings { root, mode: Mode::Verify, threads: 1, ..Settings::default() };
        cuebake_runner::run(&steps, &settings, &Unseen);
    }
}
