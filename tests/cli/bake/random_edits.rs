//! After any sequence of changes, an incremental build equals a clean one.

use std::collections::BTreeMap;
use std::fs;

use fastrand::Rng;

use super::*;

const FOLDERS: [&str; 4] = ["core", "engine", "first", "second"];

fn bakefile(random: &mut Rng) -> String {
    let mut choose = |options: &[&'static str]| options[random.usize(..options.len())];
    format!(
        "defaults: {{includes: [{}], flags: [{}]}}
targets:
  table: {{kind: command, run: [cat, table.txt], stdout: true, outputs: [{}]}}
  core: {{kind: static, sources: [core/*.c], deps: [table], public: {{defines: [LEVEL={}]}}}}
  engine: {{kind: {}, sources: [engine/*.c], deps: [core]}}
  game: {{kind: executable, name: {}, sources: [main.c], deps: [engine]}}
  box: {{kind: package, format: {}, deps: [game], sources: [first]}}",
        choose(&["first, second", "second, first"]),
        choose(&["", "", "-O1"]),
        choose(&["c.h", "unused.h"]),
        choose(&["1", "1", "2"]),
        choose(&["static", "shared"]),
        choose(&["game", "game", "play"]),
        choose(&["folder", "zip"]),
    )
}

fn source(name: &str, random: &mut Rng) -> String {
    let header = random.choice(["\"a.h\"", "<a.h>", "\"sub/b.h\""]).unwrap();
    let optional = "#if __has_include(\"c.h\")\n#include \"c.h\"\n#endif";
    format!("int {name} = LEVEL\n#include {header}\n{optional}\n+ {};\n", random.u8(..3))
}

fn change(studio: &Studio, random: &mut Rng) -> String {
    let folder = FOLDERS[random.usize(..4)];
    let (name, text) = match random.u8(..8) {
        0 => ("Bakefile".into(), bakefile(random)),
        1 => ("table.txt".into(), format!("+ {}\n", random.u8(..))),
        2 | 3 => {
            let (folder, stem) = (FOLDERS[random.usize(..2)], random.char('x'..='z'));
            (format!("{folder}/{stem}.c"), source(&format!("{folder}_{stem}"), random))
        }
        _ => {
            let header = random.choice(["a.h", "sub/b.h", "c.h"]).unwrap();
            (format!("{folder}/{header}"), format!("+ {}\n", random.u8(..)))
        }
    };
    let is_needed = ["Bakefile", "table.txt", "second/a.h", "second/sub/b.h"].contains(&&*name);
    if !is_needed && studio.path(&name).exists() && random.bool() {
        studio.remove(&name);
        return format!("remove {name}");
    }
    studio.write(&name, text);
    format!("write {name}")
}

fn outputs(studio: &Studio) -> BTreeMap<String, Vec<u8>> {
    let read = |name: String| (name.clone(), fs::read(studio.path("out").join(name)).unwrap());
    studio.files("out").into_iter().map(read).collect()
}

#[test]
fn an_incremental_build_equals_a_clean_one() {
    let seeds = std::env::var("BAKE_SEEDS").map_or(2, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let mut random = Rng::with_seed(seed);
        let studio = project(&[
            ("Bakefile", &bakefile(&mut random)),
            ("main.c", "extern int engine; int main(void) { return engine; }"),
            ("core/core.c", &source("core", &mut random)),
            ("engine/engine.c", &source("engine", &mut random)),
            ("table.txt", "+ 1\n"),
            ("first/keep.txt", ""),
            ("second/a.h", "+ 2\n"),
            ("second/sub/b.h", "+ 3\n"),
        ]);
        let mut history = Vec::new();
        for _ in 0..12 {
            for _ in 0..random.u8(1..4) {
                history.push(change(&studio, &mut random));
            }
            if random.u8(..3) == 0 {
                studio.succeed("bake -o out core");
                continue;
            }
            studio.succeed(BAKE);
            let incremental = outputs(&studio);
            fs::rename(studio.path("out"), studio.path("kept")).unwrap();
            studio.succeed(BAKE);
            let clean = outputs(&studio);
            let differing = clean
                .keys()
                .chain(incremental.keys())
                .find(|it| clean.get(*it) != incremental.get(*it));
            assert_eq!(differing, None, "seed {seed}: {history:?}");
            fs::remove_dir_all(studio.path("out")).unwrap();
            fs::rename(studio.path("kept"), studio.path("out")).unwrap();
        }
    }
}
