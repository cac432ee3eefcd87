//! The join of recordings and lines.

use std::collections::HashMap;

use crate::sound::take;
use crate::studio::{HELLO, Studio};

const SAID: &str = include_str!("../../fixtures/hello.txt");
const JOIN: &str = "dialogue story --voice voice -o out";

fn rows(studio: &Studio) -> Vec<HashMap<String, String>> {
    let mut table = csv::Reader::from_path(studio.path("out/gate.unreal.csv")).unwrap();
    table.deserialize().map(Result::unwrap).collect()
}

/// A scene of two lines, with their IDs.
fn scene() -> (Studio, [String; 2]) {
    let studio = Studio::new();
    studio.write(
        "story/gate.md",
        format!("Ann: {SAID}\nBen: Nobody expects a quiet evening around here.\n"),
    );
    studio.succeed("dialogue story -o out");
    let rows = rows(&studio);
    (studio, [0, 1].map(|row| rows[row]["Name"].clone()))
}

#[test]
fn the_last_take_goes_into_the_table_and_the_rest_is_reported_by_speaker_and_language() {
    let (studio, [ann, ben]) = scene();
    studio.write(&format!("voice/{ann}_take2.wav"), take(0.5));
    studio.write(&format!("voice/{ann}_take10.wav"), HELLO);
    studio.write(&format!("voice/fr/{ben}.wav"), take(0.5));
    studio.write("voice/cough.wav", take(0.5));
    let run = studio.succeed(JOIN);
    for news in [
        "the last of 2 takes",
        "orphaned",
        &format!("Ben (en) is missing the recording of {ben}"),
        "Ben (fr): 1 of 1",
    ] {
        run.mentions(0, news);
    }
    let rows = rows(&studio);
    assert_eq!([&rows[0]["Audio"], &rows[1]["Audio"]], [&format!("{ann}_take10.wav"), ""]);
    assert!(rows[0]["Duration"].parse::<f64>().unwrap() > 1.0);
    assert!(studio.path("out/voice-report.xlsx").exists());
}

#[test]
fn a_rewritten_line_stays_flagged_until_it_is_recorded_again() {
    let (studio, [_, ben]) = scene();
    let file = format!("voice/fr/{ben}.wav");
    studio.write(&file, take(0.5));
    studio.run(&format!("{JOIN} --locked")).mentions(1, "--locked forbids");
    studio.succeed(JOIN);
    studio.write("story/gate.md", studio.read("story/gate.md").replace("evening", "morning"));
    for _ in 0..2 {
        studio.succeed(JOIN).mentions(0, "rewritten since it was recorded");
    }
    studio.write(&file, take(0.4));
    assert!(!studio.succeed(JOIN).stderr.contains("rewritten"));
    assert_eq!(studio.read("voice/takes.tsv").matches(&ben).count(), 2);
}

#[test]
fn a_take_of_other_words_is_a_pick_up_and_a_broken_file_spares_the_table() {
    let (studio, [ann, ben]) = scene();
    for id in [&ann, &ben] {
        studio.write(&format!("voice/{id}.wav"), HELLO);
    }
    studio.succeed(&format!("{JOIN} --pickups")).mentions(0, &format!("does not match {ben}"));
    let mut sheet =
        zip::ZipArchive::new(std::fs::File::open(studio.path("out/gate.voice.xlsx")).unwrap())
            .unwrap();
    let texts = std::io::read_to_string(sheet.by_name("xl/sharedStrings.xml").unwrap()).unwrap();
    assert!(texts.contains(&ben) && !texts.contains(&ann));

    studio.write(&format!("voice/{ben}.wav"), "cut short");
    studio.run(JOIN).mentions(1, "not audio");
    assert_eq!(rows(&studio)[1]["Audio"], "");
}

#[test]
fn a_recording_takes_its_words_from_the_script_and_depends_on_its_own_line_alone() {
    let (studio, [ann, ben]) = scene();
    for id in [&ann, &ben] {
        studio.write(&format!("voice/{id}.wav"), HELLO);
    }
    let line = "lipsync voice --script story -o mouths --format json";
    assert_eq!(studio.counts(line), [2, 0, 0]);
    let first_word =
        SAID.split(|letter: char| !letter.is_alphabetic()).next().unwrap().to_lowercase();
    assert!(
        studio
            .read(&format!("mouths/{ann}.mouth.json"))
            .to_lowercase()
            .contains(&format!("\"{first_word}"))
    );
    studio.write("story/gate.md", studio.read("story/gate.md").replace("evening", "morning"));
    assert_eq!(studio.counts(line), [1, 1, 0]);
    studio.run("lipsync voice --script stroy").mentions(1, "no such file");
}
