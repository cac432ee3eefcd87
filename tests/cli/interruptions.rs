//! A run that is cut short, at seeded moments, and the run after it.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::sound::take;
use crate::studio::{Run, Studio};

const BAKEFILE: &str = "targets:
  game: {kind: executable, sources: ['*.c']}
  story: {kind: dialogue, sources: [story], format: [unreal, godot]}
  mouths: {kind: lipsync, sources: [vo], analyzer: loudness, format: [txt, csv, json]}
  all: {kind: package, deps: [game, story, mouths]}";
const LINES: [&str; 3] = [
    "bake -o out --cache ../cache",
    "story vo",
    "lipsync vo -o out --analyzer loudness --format txt,csv,json,cues",
];

fn project() -> Studio {
    let studio = Studio::new();
    studio.write("game/Bakefile", BAKEFILE);
    studio.write("game/tool.yaml", "lipsync: {analyzer: loudness, format: [txt, csv, json]}");
    studio.write("game/main.c", "int other(void); int main(void) { return other(); }\n");
    studio.write("game/other.c", "int other(void) { return 0; }\n");
    for n in 0..8 {
        studio.write(&format!("game/vo/{n}.wav"), take(0.1 + n as f32 / 10.0));
        let lines =
            String::from_iter((0..=10 * n).map(|line| format!("Mira: Line {line} of {n}.\n")));
        studio.write(&format!("game/story/s{n}.md"), format!("# Scene {n}\n{lines}"));
    }
    studio
}

fn command(studio: &Studio, line: &str) -> Command {
    let mut command = studio.command(line);
    command.current_dir(studio.path("game"));
    command
}

/// `cut_short` is given the line and how long it takes, and says whether it stopped the run.
fn recovers(moments: usize, cut_short: impl Fn(&Studio, &str, Duration, f64) -> bool) {
    let mut random = fastrand::Rng::with_seed(9);
    for line in LINES {
        let finish = |studio: &Studio| Run::of(&mut command(studio, line)).mentions(0, "");
        let (clean, start) = (project(), Instant::now());
        finish(&clean);
        let (took, mut stopped) = (start.elapsed(), 0);
        for moment in 0..moments {
            let (studio, share) = (project(), (moment as f64 + random.f64()) / moments as f64);
            stopped += usize::from(cut_short(&studio, line, took, share));
            finish(&studio);
            studio.assert_same("game", &clean);
        }
        assert!(stopped > 0, "{line} was never stopped");
    }
}

#[test]
fn after_a_kill_the_next_run_ends_as_a_clean_one() {
    recovers(25, |studio, line, took, share| {
        let mut run = command(studio, line).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(took.mul_f64(share));
        run.kill().unwrap();
        run.wait().unwrap().code().is_none()
    });
}

/// A limit on the size of files stops a write halfway, as a full disk does, and needs no mount.
#[test]
fn after_failed_or_fatal_writes_the_next_run_ends_as_a_clean_one() {
    for trap in ["trap '' XFSZ;", ""] {
        recovers(6, |studio, line, _, share| {
            let limits = format!("{trap} ulimit -c 0; ulimit -f {}", 40_f64.powf(share) as u32);
            let mut shell = Command::new("sh");
            shell.args([
                "-c",
                &format!("{limits}; exec \"$0\" {line}"),
                env!("CARGO_BIN_EXE_tool"),
            ]);
            !shell.current_dir(studio.path("game")).output().unwrap().status.success()
        });
    }
}
