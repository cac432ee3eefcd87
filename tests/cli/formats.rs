use std::fs;

use serde_json::{Value, json};

use crate::studio::{HELLO, Run, Studio};

#[test]
fn every_format_holds_the_same_curve() {
    let studio = Studio::new();
    studio.write("a.wav", HELLO);
    studio.succeed("lipsync a.wav --fps 30000/1001 --format TXT,csv --format json,svg,txt");
    assert_eq!(
        studio.files(""),
        ["a.mouth.csv", "a.mouth.json", "a.mouth.svg", "a.mouth.txt", "a.wav"]
    );
    let (txt, csv) = (studio.read("a.mouth.txt"), studio.read("a.mouth.csv"));
    assert_eq!(csv.lines().next(), Some("frame,time,open"));
    assert_eq!(
        csv.lines().nth(31).unwrap(),
        format!("30,1.001000,{}", txt.lines().nth(30).unwrap())
    );
    assert_eq!(csv.lines().count(), txt.lines().count() + 1);
    let json: Value = serde_json::from_str(&studio.read("a.mouth.json")).unwrap();
    assert_eq!((&json["version"], &json["fps_fraction"]), (&json!(1), &json!([30000, 1001])));
    assert_eq!(
        serde_json::from_value::<Vec<f32>>(json["curve"].clone()).unwrap(),
        studio.curve("a")
    );
}

#[test]
fn bytes_do_not_depend_on_threads_or_folder() {
    let studio = Studio::new();
    for name in ["one/a.wav", "one/b.wav", "elsewhere/deep/a.wav"] {
        studio.write(name, HELLO);
    }
    studio.succeed("one -j 4 --format txt,png,svg,csv,json -o first");
    studio.succeed("elsewhere/deep/a.wav -j 1 --format txt,png,svg,csv,json -o second");
    assert_eq!(studio.files("second").len(), 5);
    for name in studio.files("second") {
        let read = |folder| fs::read(studio.path(folder).join(&name)).unwrap();
        assert!(read("first") == read("second"), "{name}");
    }
}

#[test]
fn a_dash_reads_standard_input_afresh_each_time() {
    let studio = Studio::with_takes(&["short.wav"]);
    studio.write("long.wav", HELLO);
    for name in ["short", "long"] {
        studio.succeed(&format!("{name}.wav"));
        let input = fs::File::open(studio.path(&format!("{name}.wav"))).unwrap();
        let run = Run::of(studio.command("lipsync - --format txt -o out").stdin(input));
        run.says(0, "1 file converted: out/stdin.mouth.txt");
        assert_eq!(studio.curve("out/stdin"), studio.curve(name));
    }
    studio.succeed(". -o out --format txt");
    assert!(studio.path("out/stdin.mouth.txt").exists());
}
