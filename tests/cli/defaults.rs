use crate::studio::Studio;

#[test]
fn the_nearest_file_gives_defaults_and_flags_win() {
    let studio = Studio::with_takes(&["a.wav", "anime/ep1/b.wav"]);
    studio.write(
        "tool.yaml",
        "version: 1\nlipsync: {fps: 60, format: [txt]}\ndialogue: {any: thing}",
    );
    studio.write("anime/tool.yaml", "lipsync:\n  fps: 12\n  format: txt\n");
    studio.run(".").says(0, "2 files converted (defaults from anime/tool.yaml, tool.yaml)");
    assert_eq!((studio.curve("a").len(), studio.curve("anime/ep1/b").len()), (60, 12));
    studio.run("a.wav --fps 24").says(0, "1 file converted: a.mouth.txt (defaults from tool.yaml)");
    assert_eq!(studio.curve("a").len(), 24);
    studio
        .run("a.wav --format csv")
        .says(0, "1 file converted: a.mouth.csv (defaults from tool.yaml)");
}

#[test]
fn a_projects_output_folder_mirrors_the_project_whatever_is_dropped() {
    let studio = Studio::with_takes(&["game/vo/act/a.wav"]);
    studio.write("game/tool.yaml", "lipsync: {out: mouths, format: txt}");
    assert_eq!(studio.counts("game/vo/act/a.wav"), [1, 0, 0]);
    assert_eq!(studio.counts("game/vo"), [0, 1, 0]);
    assert_eq!(studio.files("game/mouths"), ["vo/act/a.mouth.txt"]);
}

#[test]
fn a_file_as_people_type_it_means_the_same() {
    let studio = Studio::with_takes(&["a.wav"]);
    studio.succeed("a.wav --fps 12.5 --gate off --raw --format txt -o clean");
    for text in [
        "\u{feff}# ours\r\nLipsync:\r\n\r\n  FPS: '12,5'\r\n  Gate: OFF\r\n  raw: yes\r\n  format: TXT\r\n",
        "---\nlipsync: {--fps: 25/2, gate: off, raw: true, format: 'txt, txt'}\ncards:\n",
    ] {
        studio.write("tool.yaml", text);
        assert_eq!(studio.counts("a.wav -o clean"), [0, 1, 0], "{text}");
    }
    for text in ["", "# nothing yet", "lipsync:"] {
        studio.write("tool.yaml", text);
        studio.succeed("a.wav");
    }
}

#[test]
fn every_wrong_setting_is_shown_and_only_its_own_folder_fails() {
    let studio = Studio::with_takes(&["bad/a.wav", "good/b.wav"]);
    studio.write(
        "bad/tool.yaml",
        "lipsync:\n  fsp: 60\n  fps: fast\n  hook: touch pwned\n  jobs: 2\n",
    );
    studio.run("bad good --format txt").says(
        1,
        "
error: lipsync has no setting `fsp`
 --> bad/tool.yaml:2:3
  |
2 |   fsp: 60
  |   ^^^
  |
  = help: did you mean `fps`?
error: `fps` cannot be `fast`
 --> bad/tool.yaml:3:3
  |
3 |   fps: fast
  |   ^^^
  |
  = help: write a frame rate as 24, 29.97 or 30000/1001
error: tool.yaml cannot start a program
 --> bad/tool.yaml:4:3
  |
4 |   hook: touch pwned
  |   ^^^^
  |
  = help: pass --hook on the command line
error: `jobs` belongs to a whole run, not to a folder
 --> bad/tool.yaml:5:3
  |
5 |   jobs: 2
  |   ^^^^
  |
  = help: pass --jobs on the command line
1 file converted, 1 failed: good/b.mouth.txt",
    );
}

#[test]
fn a_malformed_file_is_refused_with_its_line() {
    let studio = Studio::with_takes(&["a.wav"]);
    let mut bomb = String::from("cards:\n  a0: &a0 [x, x, x, x, x, x, x, x]\n");
    (1..12).for_each(|n| {
        bomb += &format!("  a{n}: &a{n} [{}]\n", vec![format!("*a{}", n - 1); 8].join(", "))
    });
    for (text, cause) in [
        ("lipsync: {fps: 60", "bracket"),
        ("fps: 60", "`fps` is not a command"),
        ("lipsync: {fps: [24, 30]}", "`fps` takes one value, not a list"),
        ("lipsync: {fps: }", "`fps` needs a value, or a list of values"),
        ("future: 1\nversion: 2", "this tool.yaml has version 2"),
        (&bomb, "aliases"),
    ] {
        studio.write("tool.yaml", text);
        let error = &studio.json("a.wav")["diagnostics"][0];
        assert!(
            error["message"].as_str().unwrap().contains(cause) && error["line"].is_u64(),
            "{error}"
        );
    }
}
