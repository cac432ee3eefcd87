use crate::studio::{HELLO, Run, Studio};

fn hooked(studio: &Studio, hook: &str, flags: &str) -> Run {
    Run::of(studio.command(&format!("lipsync a.wav --format txt {flags} --hook")).arg(hook))
}

#[test]
fn a_hook_that_changes_nothing_changes_nothing() {
    let studio = Studio::new();
    studio.write("a.wav", HELLO);
    studio.succeed("a.wav");
    let plain = studio.curve("a");
    assert_eq!(hooked(&studio, "cat", "").code, 0);
    assert_eq!(studio.curve("a"), plain);
}

#[test]
fn a_hook_knows_the_frame_rate_and_its_values_end_clamped() {
    let studio = Studio::with_takes(&["a.wav"]);
    hooked(&studio, r#"awk '{ print (NR - 2) * 2 / ENVIRON["TOOL_FPS"] "\r" }'"#, "--raw --fps 5");
    assert_eq!(studio.curve("a"), [0.0, 0.0, 0.4, 0.8, 1.0]);
}

#[test]
fn the_stages_follow_the_hook() {
    let studio = Studio::with_takes(&["a.wav"]);
    hooked(&studio, "awk '{ print (NR > 15) * 0.2 }'", "--analyzer loudness");
    assert_eq!((studio.curve("a")[5], studio.curve("a")[25]), (0.0, 1.0));
}

#[test]
fn no_shell_sees_the_command() {
    let studio = Studio::with_takes(&["a.wav"]);
    assert_eq!(hooked(&studio, "cat ; touch pwned", "").code, 1);
    assert_eq!(studio.files(""), ["a.wav"]);
}

#[test]
fn files_that_the_hook_names_are_inputs() {
    let studio = Studio::with_takes(&["a.wav"]);
    let run = || hooked(&studio, "awk -f tune.awk", "--raw -o out");
    studio.write("tune.awk", "{ print 0.25 }");
    run().says(0, "1 file converted: out/a.mouth.txt");
    run().says(0, "1 up to date: out/a.mouth.txt");
    studio.write("tune.awk", "{ print 0.75 }");
    run();
    assert_eq!(studio.curve("out/a")[0], 0.75);
}

#[test]
fn a_hook_that_goes_wrong_is_named() {
    let contract = "a hook prints one number a line, as many as it was given, and nothing else";
    let cases = [
        ("head -n 3", "was given 30 values and printed 3", contract),
        ("echo nan", "printed `nan` on line 1, which is not a number", contract),
        ("yes 0", "would not stop printing", contract),
        (
            "no-such-hook",
            "cannot start: there is no program `no-such-hook`",
            "give its path, or put it on the PATH",
        ),
        (
            "sh -c 'echo broken >&2; exit 3'",
            "failed with exit code 3\n       broken",
            "run it by itself, with one number a line on its standard input",
        ),
    ];
    let studio = Studio::with_takes(&["a.wav"]);
    for (hook, cause, remedy) in cases {
        let message =
            format!("error: the hook `{hook}` {cause}\n--> a.wav\n = help: {remedy}\n1 failed");
        hooked(&studio, hook, "").says(1, &message);
    }
    assert_eq!(studio.files(""), ["a.wav"]);
}

#[test]
fn no_output_replaces_a_file_that_the_hook_names() {
    let studio = Studio::with_takes(&["a.wav"]);
    studio.write("a.mouth.txt", "0.5\n");
    hooked(&studio, "cat a.mouth.txt", "").says(
        1,
        "
error: an output would replace this input
--> a.mouth.txt
 = help: rename it, or choose another folder with -o
1 failed",
    );
}
