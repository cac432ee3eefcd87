use super::*;

const TOLL: &str = "\
<<declare $gold = 2>>
Guard: You have {$gold}, and roll {dice(1000)}.

- Pay <<if $gold > 2>>
  Guard: Pass.
- Run
  <<ring bell>>
  Guard: Stop!
";

#[test]
fn playing_prints_lines_on_stdout_and_writes_nothing() {
    let studio = studio(&[("a.md", TOLL)]);
    let run = studio.run("dialogue a.md --play --choose 1");
    run.says(0, "> 1. Run\n  <<ring bell>>");
    assert_eq!(run.stdout.lines().last(), Some("Guard: Stop!"));
    assert_eq!(studio.files(""), ["a.md"]);
}

#[test]
fn a_seed_fixes_the_dice() {
    let studio = studio(&[("a.md", TOLL)]);
    let [one, again, other] =
        [1, 1, 2].map(|seed| studio.succeed(&format!("dialogue a.md --play --seed {seed}")).stdout);
    assert!(one == again && one != other);
}

#[test]
fn a_recorded_plan_passes_until_the_story_changes() {
    let studio = studio(&[("a.md", TOLL)]);
    studio.succeed("dialogue a.md --play --set gold=5 --seed 3 --choose 1 --record a.testplan");
    studio.run("dialogue a.md --plan a.testplan").says(0, "a.testplan: all 8 steps pass");
    studio.write("a.md", TOLL.replace("Pass.", "Go on."));
    studio.run("dialogue a.md --plan a.testplan").says(
        1,
        "
error: the story has the line `Guard: Go on.` here
 --> a.testplan:7:1
  |
7 | line: `Guard: Pass.`
  | ^^^^
  |
  = help: if the story is right, record the plan again with --play --record",
    );
}

#[test]
fn a_wrong_flag_for_the_story_is_named() {
    let studio = studio(&[("a.md", TOLL)]);
    for (flags, cause) in [
        ("--choose 2", "--choose asks for choice 2 of a menu that offers 1"),
        ("--start Yard", "no conversation is called \"Yard\""),
        ("--event alarm", "nothing answers the event \"alarm\""),
        ("--set gold=lots", "a number"),
        ("--set gald=1", "$gald"),
        ("--choose 1 --record a.md", "the plan would replace this file"),
    ] {
        let run = studio.run(&format!("dialogue a.md --play {flags}"));
        assert!(run.code == 1 && run.stderr.contains(cause), "{flags}: {}", run.stderr);
    }
    assert_eq!(studio.read("a.md"), TOLL);
}
