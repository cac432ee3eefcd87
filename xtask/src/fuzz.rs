//! Runs libFuzzer on each reader, from seeds that `tool` and the fixtures provide.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::process::Run;
use crate::workspace::{Build, cargo, root, target};

/// What cargo-fuzz passes, less the sanitizer, which needs a nightly compiler.
const COVERAGE: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares --cfg=fuzzing -Coverflow-checks -Copt-level=2";
const HOST: &str = "x86_64-unknown-linux-gnu";

/// The file that each input becomes, and its seeds. Those in `made` come from [`make_seeds`].
const READERS: &[(&str, &str)] = &[
    ("audio/a", "crates/audio/tests/data"),
    ("lipsync/a.txt", "fixtures/hello.txt"),
    ("lipsync/lexicon.txt", "xtask/fuzz/seeds/lexicon.txt"),
    ("lipsync/cs.language", "crates/pronounce/languages"),
    ("lipsync/a.timing.TextGrid", "made/short.mouth.TextGrid"),
    ("lipsync/a.timing.pgo", "made/short.mouth.pgo"),
    ("lipsync/a.timing.json", "made/short.mouth.json"),
    ("lipsync/a.timing.tsv", "made/short.cues.tsv"),
    ("lipsync/rig.yaml", "crates/lipsync/rigs"),
    ("lipsync/emotions.yaml", "crates/lipsync/data/emotions.yaml"),
    ("lipsync/mouth-A.svg", "xtask/fuzz/seeds/mouth.svg"),
    ("lipsync/head.glb", "made/short.mouth.glb"),
    ("dialogue/script.md", "fixtures/ferry.md"),
    ("dialogue/script.txt", "fixtures/habits/cellar.txt"),
    ("dialogue/script.yarn", "fixtures/yarn/ferry.yarn"),
    ("dialogue/script.ink", "crates/dialogue/tests/stories/market.ink"),
    ("dialogue/script.dialogue", "crates/dialogue/tests/stories/market.dialogue"),
    ("dialogue/script.rpy", "crates/dialogue/tests/stories/market.rpy"),
    ("dialogue/script.twee", "crates/dialogue/tests/stories/market.twee"),
    ("dialogue/script.fountain", "xtask/fuzz/seeds/script.fountain"),
    ("dialogue/script.fdx", "xtask/fuzz/seeds/script.fdx"),
    ("dialogue/script.docx/word/document.xml", "xtask/fuzz/seeds/document.xml"),
    ("dialogue/script.odt/content.xml", "xtask/fuzz/seeds/text.xml"),
    ("dialogue/script.tsv", "fixtures/habits/inn.csv"),
    ("dialogue/script.events.xml", "made/ferry.events.xml"),
    ("dialogue/script.csv", "made/ferry.unreal.csv"),
    ("dialogue/script.ods/content.xml", "xtask/fuzz/seeds/content.xml"),
    ("dialogue/a.ids.tsv", "fixtures/demo/story/scene.ids.tsv"),
    ("dialogue/takes.tsv", "fixtures/demo/voice/takes.tsv"),
    ("dialogue/fr.po", "made/scene.fr.po"),
    ("dialogue/fr.xlf", "made/scene.fr.xlf"),
    ("dialogue/fr.csv", "fixtures/demo/loc/fr.csv"),
    ("play/a.unreal.csv", "made/ferry.unreal.csv"),
    ("play/a.dialogue.json", "fixtures/stored/old/gate.dialogue.json"),
    ("play/a.testplan", "made/scene.testplan"),
    ("play/a.save.json", "made/scene.save.json"),
    ("cards/JMdict.xml", "fixtures/JMdict_tiny.xml"),
    ("cards/kanjidic.xml", "xtask/fuzz/seeds/kanjidic.xml"),
    ("cards/words.txt", "xtask/fuzz/seeds/japanese.tsv"),
    ("cards/text.txt", "xtask/fuzz/seeds/japanese.tsv"),
    ("cards/text.srt", "xtask/fuzz/seeds/subtitles.srt"),
    ("cards/text.ass", "xtask/fuzz/seeds/subtitles.ass"),
    ("cards/strokes.zip/072ac.svg", "xtask/fuzz/seeds/strokes.svg"),
    ("cards/sentences.tsv", "xtask/fuzz/seeds/japanese.tsv"),
    ("cards/pitch.tsv", "xtask/fuzz/seeds/japanese.tsv"),
    ("cards/grammar.json", "xtask/fuzz/seeds/grammar.json"),
    ("cards/table.csv", "fixtures/rooms.csv"),
    ("cards/art.jpg", "crates/picture/tests/turned.jpg"),
    ("cards/template.html", "xtask/fuzz/seeds/template.html"),
    ("sound/regions.txt", "xtask/fuzz/seeds/labels.txt"),
    ("sound/regions.csv", "xtask/fuzz/seeds/regions.csv"),
    ("sound/effect.yaml", "crates/effects/presets"),
    ("sound/rules.yaml", "xtask/fuzz/seeds/rules.yaml"),
    ("bake/Bakefile", "xtask/fuzz/seeds/Bakefile"),
    ("bake/own.yaml", "fixtures/stored/toolchain.yaml"),
    ("bake/a.h.in", "xtask/fuzz/seeds/project/config.h.in"),
    ("init/CMakeLists.txt", "xtask/fuzz/seeds/project/CMakeLists.txt"),
    ("init/Makefile", "xtask/fuzz/seeds/project/Makefile"),
    ("init/Makefile.am", "xtask/fuzz/seeds/project/Makefile.am"),
    ("init/configure.ac", "xtask/fuzz/seeds/project/configure.ac"),
    ("init/compile_commands.json", "xtask/fuzz/seeds/project/compile_commands.json"),
    ("init/config.h.in", "xtask/fuzz/seeds/project/config.h.in"),
    ("init/a.c", "xtask/fuzz/seeds/project/a.c"),
];

/// Each reader whose name holds one of `parts`, or every reader, gets this many seconds.
pub fn fuzz(seconds: &str, parts: &[&str]) -> Result<()> {
    let folder = target().join("fuzz");
    let mut build = cargo("build -q --release -p fuzz --example fuzz --features libfuzzer");
    // Link-time optimisation drops the coverage tables, and a finding needs its symbols.
    build.env("CARGO_PROFILE_RELEASE_LTO", "off").env("CARGO_PROFILE_RELEASE_STRIP", "none");
    build.args(["--target", HOST, "--target-dir"]).arg(&folder).env("RUSTFLAGS", COVERAGE).run()?;
    make_seeds(&folder.join("made"))?;
    let mut failed = Vec::new();
    for (name, seeds) in
        READERS.iter().filter(|it| parts.is_empty() || parts.iter().any(|part| it.0.contains(part)))
    {
        let own = folder.join(name.replace('/', "-"));
        fs::create_dir_all(own.join("corpus"))?;
        fs::create_dir_all(own.join("work"))?;
        let seeds = if seeds.starts_with("made") { folder.join(seeds) } else { root().join(seeds) };
        Command::new("cp").arg("-r").arg(seeds).arg(own.join("corpus")).run()?;
        let mut fuzzer = Command::new(folder.join(HOST).join("release/examples/fuzz"));
        fuzzer.args([
            "../corpus",
            "-artifact_prefix=../",
            "-timeout=20",
            "-max_len=16384",
            &format!("-max_total_time={seconds}"),
        ]);
        let log = fs::File::create(own.join("log"))?;
        if name.starts_with("init/") {
            fuzzer.env("PATH", "none");
        }
        fuzzer.current_dir(own.join("work")).env("FUZZ_FILE", name);
        let passed = fuzzer.stderr(log).status()?.success();
        let log = fs::read_to_string(own.join("log"))?;
        println!("{name}: {}", log.lines().last().unwrap_or_default());
        if !passed {
            failed.push(own);
        }
    }
    ensure!(failed.is_empty(), "see the log and the input in {failed:#?}");
    Ok(())
}

fn make_seeds(folder: &Path) -> Result<()> {
    if folder.join("scene.testplan").exists() {
        return Ok(());
    }
    let tool = Build::Tested.make()?;
    let fixtures = root().join("fixtures");
    fs::create_dir_all(folder)?;
    fs::write(folder.join("short.wav"), &fs::read(fixtures.join("hello.wav"))?[..16_000])?;
    fs::write(folder.join("short.txt"), "Maybe my")?;
    for file in ["ferry.md", "demo/story/scene.md", "demo/story/scene.ids.tsv", "demo/loc/fr.csv"] {
        Command::new("cp").arg(fixtures.join(file)).arg(folder).run()?;
    }
    for line in [
        "lipsync short.wav --format textgrid,papagayo,json,cues,gltf",
        "dialogue ferry.md --format xml,unreal",
        "dialogue scene.md --format po,xliff --translations fr.csv",
        "dialogue scene.md --play --choose 1 --record scene.testplan",
        "dialogue scene.md --play --choose 1 --save scene.save.json",
    ] {
        Command::new(&tool).args(line.split(' ')).arg("-q").current_dir(folder).stdout_text()?;
    }
    Ok(())
}
