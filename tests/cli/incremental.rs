use std::fs;

use serde_json::json;

use crate::sound::take;
use crate::studio::{HELLO, Run, Studio};

const BUILD: &str = "lipsync vo -o out --format txt";

fn built() -> Studio {
    let studio = Studio::with_takes(&["vo/a.wav", "vo/act/b.wav"]);
    assert_eq!(studio.counts(BUILD), [2, 0, 0]);
    studio
}

#[test]
fn a_second_run_does_only_what_changed() {
    let studio = built();
    studio.run(BUILD).says(0, "2 up to date");
    studio.write("vo/a.wav", take(0.3));
    assert_eq!(studio.counts(BUILD), [0, 2, 0]);
    studio.write("vo/a.wav", HELLO);
    assert_eq!(studio.counts(BUILD), [1, 1, 0]);
    assert_eq!(studio.counts(&format!("{BUILD} --fps 60")), [2, 0, 0]);
}

#[test]
fn an_edited_or_deleted_output_is_made_again() {
    let studio = built();
    let good = studio.read("out/a.mouth.txt");
    studio.write("out/a.mouth.txt", "edited");
    studio.remove("out/act/b.mouth.txt");
    assert_eq!(studio.counts(BUILD), [2, 0, 0]);
    assert_eq!(studio.read("out/a.mouth.txt"), good);
}

#[test]
fn an_unchanged_output_is_not_touched() {
    let studio = Studio::with_takes(&["a.wav"]);
    studio.succeed("a.wav");
    let output = fs::File::options().write(true).open(studio.path("a.mouth.txt")).unwrap();
    output.set_modified(std::time::UNIX_EPOCH).unwrap();
    studio.succeed("a.wav");
    assert_eq!(
        fs::metadata(studio.path("a.mouth.txt")).unwrap().modified().unwrap(),
        std::time::UNIX_EPOCH
    );
}

#[test]
fn a_moved_project_is_still_up_to_date_from_any_working_folder() {
    let studio = built();
    fs::create_dir(studio.path("moved")).unwrap();
    for folder in ["vo", "out"] {
        fs::rename(studio.path(folder), studio.path("moved").join(folder)).unwrap();
    }
    assert_eq!(studio.counts("moved/vo -o moved/out --format txt"), [0, 2, 0]);
    let inside =
        Run::of(studio.command(". -o ../out --format txt").current_dir(studio.path("moved/vo")));
    inside.says(0, "2 up to date");
}

#[test]
fn a_folder_run_removes_its_own_outputs_of_inputs_that_are_gone() {
    let studio = built();
    studio.succeed("vo -o out --format csv");
    studio.write("out/mine.mouth.txt", "not yours");
    studio.remove("vo/act/b.wav");
    studio.succeed("vo/a.wav -o out --format txt");
    assert!(studio.path("out/act/b.mouth.txt").exists());
    studio.run(BUILD).says(0, "1 up to date, 2 old outputs removed");
    assert_eq!(studio.files("out"), ["a.mouth.csv", "a.mouth.txt", "mine.mouth.txt"]);
    assert!(!studio.path("out/act").exists());
}

#[test]
fn an_orphan_that_someone_edited_is_kept() {
    let studio = built();
    studio.write("out/a.mouth.txt", "0.5\n");
    studio.remove("vo/a.wav");
    studio.run(&format!("{BUILD} -q")).says(
        0,
        "
warning: its input is gone, but this output was changed since, so it stays
--> out/a.mouth.txt
 = help: delete it if it is no longer needed",
    );
    assert_eq!(studio.read("out/a.mouth.txt"), "0.5\n");
}

#[test]
fn a_reused_step_repeats_its_warnings() {
    let studio = Studio::new();
    studio.write("vo/cut.wav", &HELLO[..50_000]);
    let (first, second) = (studio.json(BUILD), studio.json(BUILD));
    assert_eq!(first["diagnostics"][0]["severity"], "warning");
    assert_eq!((&second["reused"], &second["diagnostics"]), (&json!(1), &first["diagnostics"]));
    assert_eq!(second["outputs"], first["outputs"]);
}

#[test]
fn check_reports_and_writes_nothing() {
    let studio = Studio::with_takes(&["vo/a.wav"]);
    studio.run(&format!("{BUILD} --check")).says(0, "1 file checked");
    studio.write("vo/empty.wav", "");
    assert_eq!(studio.counts(&format!("{BUILD} --check")), [1, 0, 1]);
    assert!(!studio.path("out").exists());
}

#[test]
fn verify_fails_where_a_run_would_change_something() {
    let studio = built();
    let verify = format!("{BUILD} --verify -j 1");
    fs::remove_dir_all(studio.path("out/.bake")).unwrap();
    studio.run(&verify).says(0, "2 files verified");
    studio.succeed(BUILD);
    studio.write("vo/a.wav", HELLO);
    fs::rename(studio.path("vo/act/b.wav"), studio.path("vo/c.wav")).unwrap();
    studio.run(&verify).says(
        1,
        "
error: this output is out of date
--> out/a.mouth.txt
 = help: run the same command without --verify
error: this output is missing
--> out/c.mouth.txt
 = help: run the same command without --verify
error: this output's input is gone
--> out/act/b.mouth.txt
 = help: run the same command without --verify
2 failed",
    );
    assert_eq!(studio.files("out"), ["a.mouth.txt", "act/b.mouth.txt"]);
}

#[test]
fn two_runs_in_one_folder_take_turns() {
    let studio = Studio::with_takes(&["vo/a.wav", "vo/b.wav", "vo/c.wav"]);
    let counts = std::thread::scope(|scope| {
        [(); 3].map(|()| scope.spawn(|| studio.counts(BUILD))).map(|run| run.join().unwrap())
    });
    assert_eq!(counts.iter().map(|[ran, _, _]| ran).sum::<u64>(), 3);
    assert_eq!(studio.files("out").len(), 3);
}
