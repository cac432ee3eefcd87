//! Voices as games have them: sped up, slowed down, on the radio, humming, and in several takes.

use std::f32::consts::TAU;

use serde_json::Value;

use crate::sound::*;
use crate::studio::Studio;

const TEXT: &str = include_str!("../../fixtures/hello.txt");

fn analyse(recording: Vec<u8>, text: &str, flags: &str) -> Value {
    let studio = Studio::new();
    studio.write("a.wav", recording);
    studio.write("a.txt", text);
    studio.succeed(&format!("lipsync a.wav --format json --lead 0 {flags}"));
    serde_json::from_str(&studio.read("a.mouth.json")).unwrap()
}

/// The start and end of each item in one of the result's lists that `is_wanted`.
fn times(result: &Value, list: &str, is_wanted: impl Fn(&Value) -> bool) -> Vec<(f64, f64)> {
    let items = result[list].as_array().unwrap().iter().filter(|item| is_wanted(item));
    items.map(|item| (item["start"].as_f64().unwrap(), item["end"].as_f64().unwrap())).collect()
}

fn closures(result: &Value) -> Vec<(f64, f64)> {
    times(result, "phones", |phone| matches!(phone["text"].as_str(), Some("P" | "B" | "M")))
}

fn shape_at(result: &Value, seconds: f64) -> &str {
    let mut cues = result["cues"].as_array().unwrap().iter();
    cues.rfind(|cue| cue["start"].as_f64().unwrap() <= seconds).unwrap()["shape"].as_str().unwrap()
}

/// A second and a half of a buzz through these resonances (hertz and width), between silences.
fn held(resonances: &[(f32, f32)]) -> Vec<u8> {
    let mut phase = 0.0;
    let pulse = |index: u32| {
        let vibrato = 1.0 + 0.02 * (TAU * 5.0 * index as f32 / RATE as f32).sin();
        phase = (phase + 130.0 * vibrato / RATE as f32) % 1.0;
        phase - 0.5
    };
    let mut samples = Vec::from_iter((0..RATE * 3 / 2).map(pulse));
    for &(hertz, width) in resonances {
        let radius = (-TAU / 2.0 * width / RATE as f32).exp();
        let (mut last, mut older) = (0.0, 0.0);
        for sample in &mut samples {
            *sample += 2.0 * radius * (TAU * hertz / RATE as f32).cos() * last;
            *sample -= radius * radius * older;
            (last, older) = (*sample, last);
        }
    }
    mono(&[silence(0.3), scaled(&samples, 0.5 / peak(&samples)), silence(0.3)].concat())
}

/// The phone at each 10 ms of the first four seconds.
fn phones_by_step(result: &Value) -> Vec<&Value> {
    let phones = result["phones"].as_array().unwrap();
    let at = |seconds: f64| phones.iter().rfind(|it| it["start"].as_f64().unwrap() <= seconds);
    (0..400).map(|step| &at(f64::from(step) / 100.0).unwrap()["text"]).collect()
}

fn in_noise(amplitude: f32) -> Vec<u8> {
    let noisy = speech().into_iter().zip(noise(5.0, amplitude)).map(|(a, b)| (a + b) / 2.0);
    mono(&Vec::from_iter(noisy))
}

#[test]
fn noisy_english_is_heard_better_for_being_english() {
    let truth = analyse(mono(&speech()), TEXT, "");
    let right_steps = |flags: &str| {
        let count = |amplitude| {
            let heard = analyse(in_noise(amplitude), "", flags);
            phones_by_step(&heard)
                .iter()
                .zip(phones_by_step(&truth))
                .filter(|(a, b)| *a == b)
                .count()
        };
        [0.03, 0.06, 0.1, 0.15].map(count).iter().sum::<usize>()
    };
    let [english, other] = ["--no-text", "--no-text --lang de"].map(right_steps);
    assert!(english > other, "{english} against {other}");
}

#[test]
fn rhubarbs_phonetic_recognizer_does_not_expect_english() {
    let studio = Studio::new();
    studio.write("a.wav", in_noise(0.1));
    let cues = |line: &str| {
        studio.succeed(line);
        studio.read("a.cues.tsv")
    };
    let foreign = cues("lipsync a.wav --lang de");
    assert_eq!(cues("rhubarb a.wav -r phonetic -o a.cues.tsv"), foreign);
    assert_ne!(cues("rhubarb a.wav -o a.cues.tsv"), foreign);
}

#[test]
fn at_another_tape_speed_most_closures_are_heard_and_the_text_gives_them_all() {
    let known = closures(&analyse(mono(&speech()), TEXT, ""));
    assert_eq!(known.len(), 11);
    for speed in [0.5, 1.5] {
        let tape = || wav(&speech(), (f64::from(RATE) * speed) as u32, 1);
        let heard = closures(&analyse(tape(), "", "--no-text"));
        let is_heard = |(start, end): &&(f64, f64)| {
            heard.iter().any(|(from, to)| from * speed < *end && to * speed > *start)
        };
        assert!(known.iter().filter(is_heard).count() >= 7, "{speed}: {heard:?}");
        assert_eq!(closures(&analyse(tape(), TEXT, "")).len(), 11);
    }
}

#[test]
fn a_radios_squelch_leaves_the_mouth_at_rest() {
    let squelch = || [silence(0.1), noise(0.3, 0.5), silence(0.1)].concat();
    for flags in ["", "--no-text"] {
        let result = analyse(mono(&[squelch(), speech(), squelch()].concat()), TEXT, flags);
        let after = 0.5 + speech().len() as f64 / f64::from(RATE);
        for seconds in [0.15, 0.25, after + 0.25, after + 0.35] {
            assert_eq!(shape_at(&result, seconds), "X", "{flags} at {seconds}");
        }
    }
}

#[test]
fn gunfire_leaves_the_mouth_at_rest() {
    let fade = |(index, hiss): (usize, f32)| hiss * (-((index % 4000) as f32) / 700.0).exp();
    let shots = Vec::from_iter(noise(1.5, 0.9).into_iter().enumerate().map(fade));
    let result = analyse(mono(&[silence(0.2), shots].concat()), "", "--no-text");
    assert_eq!(times(&result, "cues", |cue| cue["shape"] != "X"), []);
}

#[test]
fn a_hum_stays_shut_and_a_held_ooh_puckered() {
    let hum = held(&[(250.0, 90.0), (1100.0, 500.0), (2200.0, 300.0)]);
    let ooh = held(&[(330.0, 60.0), (800.0, 70.0), (2300.0, 110.0), (3300.0, 180.0)]);
    let aah = held(&[(750.0, 80.0), (1200.0, 90.0), (2500.0, 120.0), (3400.0, 180.0)]);
    for (recording, shape) in [(hum, "A"), (ooh, "F"), (aah, "D")] {
        let result = analyse(recording, "", "--no-text");
        assert_eq!([0.9, 1.2, 1.5].map(|seconds| shape_at(&result, seconds)), [shape; 3]);
    }
}

#[test]
fn a_line_that_was_recorded_twice_has_its_words_in_one_take_and_its_closures_in_both() {
    let result = analyse(mono(&[speech(), silence(0.5), speech()].concat()), TEXT, "");
    let words = times(&result, "words", |_| true);
    assert!(words.len() == 14 && words[13].1 < 4.3, "{words:?}");
    assert_eq!(closures(&result).len(), 22);
}

#[test]
fn a_trusted_text_is_used_though_it_does_not_match() {
    let text = "Six ships sailed across the sea, and the king watched each one";
    let words = |flags| times(&analyse(mono(&speech()), text, flags), "words", |_| true).len();
    assert_eq!((words(""), words("--trust-text")), (0, 12));
}
