use crate::studio::Studio;

#[test]
fn what_is_passed_over_or_has_no_effect_is_mentioned() {
    let studio = Studio::with_takes(&["a.wav", "reference.mp4"]);
    studio.write("reference.txt", "Ann: Hello.");
    studio.write("a.fr.po", "");
    studio.run(". -o out").mentions(0, "videos are read only when named; passed over: 1");
    assert!(!studio.path("reference.ids.tsv").exists());
    studio.run("dialogue a.fr.po").mentions(1, "--translations");
    studio.run("lipsync a.wav --rig arkit").mentions(0, "add --format unity");
    studio.run("lipsync a.wav --unity").mentions(2, "--format unity");
}

#[test]
fn a_drop_finds_recordings_at_any_depth_and_leaves_no_state() {
    let studio = Studio::with_takes(&["a.wav", "vo/act 1/b.v2.WAV", "vo/.old/c.wav", "vo/._b.wav"]);
    studio.write("vo/notes.pdf", "");
    studio.write("vo/.gitignore", "*");
    for _ in 0..2 {
        studio.run("a.wav vo --format txt").says(0, "2 files converted");
    }
    let outputs: Vec<_> =
        studio.files("").into_iter().filter(|name| name.contains("mouth")).collect();
    assert_eq!(outputs, ["a.mouth.txt", "vo/act 1/b.v2.mouth.txt"]);
    assert!(!studio.path(".bake").exists() && !studio.path("vo/.bake").exists());
}

#[test]
fn one_folder_keeps_its_layout_and_several_keep_their_names() {
    let studio = Studio::with_takes(&["en/act/a.wav", "fr/act/a.wav", "b.wav"]);
    studio.succeed("en b.wav -o one --format txt");
    assert_eq!(studio.files("one"), ["act/a.mouth.txt", "b.mouth.txt"]);
    studio.succeed("en/ ./fr -o two --format txt");
    assert_eq!(studio.files("two"), ["en/act/a.mouth.txt", "fr/act/a.mouth.txt"]);
}

#[test]
fn a_file_named_twice_is_done_once() {
    let studio = Studio::with_takes(&["vo/a.wav"]);
    assert_eq!(studio.counts("vo vo/a.wav ./vo/../vo/a.wav"), [1, 0, 0]);
}

#[test]
fn a_file_given_by_name_is_read_whatever_it_is_called() {
    let studio = Studio::with_takes(&[".take.bin"]);
    studio.run("lipsync .take.bin --format txt").says(0, "1 file converted: .take.mouth.txt");
}

#[test]
fn dropping_all_that_a_folder_holds_converts_its_recordings() {
    let studio = Studio::with_takes(&["a.wav"]);
    studio.succeed("a.wav");
    studio.write("a.txt", "");
    assert_eq!(studio.counts(&studio.files("").join(" ")), [1, 0, 0]);
}

#[test]
fn two_inputs_for_one_output_are_both_refused_and_the_rest_runs() {
    let studio = Studio::with_takes(&["a.wav", "a.flac", "b.wav"]);
    studio.run(". --format txt -j 1").says(
        1,
        "
error: this and ./a.wav would both write ./a.mouth.txt
--> ./a.flac
 = help: rename or move one of the two
error: this and ./a.flac would both write ./a.mouth.txt
--> ./a.wav
 = help: rename or move one of the two
1 file converted, 2 failed: ./b.mouth.txt",
    );
    assert!(!studio.path("a.mouth.txt").exists());
}

#[test]
fn finding_nothing_is_an_error() {
    let studio = Studio::new();
    studio.write("vo/notes.pdf", "");
    let run = studio.run("lipsync vo");
    assert_eq!(run.code, 1);
    assert!(run.stderr.starts_with(
        "error: there are no recordings here\n--> vo\n = help: the files that count end in ."
    ));
}

#[test]
#[cfg(unix)]
fn links_are_followed_but_not_round_a_loop() {
    use std::os::unix::fs::symlink;
    let studio = Studio::with_takes(&["store/a.wav", "vo/b.wav"]);
    symlink("../store", studio.path("vo/linked")).unwrap();
    symlink("..", studio.path("store/up")).unwrap();
    symlink("nowhere", studio.path("vo/notes.pdf")).unwrap();
    let [ran, _, failed] = studio.counts("vo -o out --format txt");
    assert!(ran >= 2 && failed == 0 && studio.path("out/linked/a.mouth.txt").exists());
    symlink("nowhere", studio.path("vo/lost.wav")).unwrap();
    assert_eq!(studio.run("vo -o out --format txt").code, 1);
}
