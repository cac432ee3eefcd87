use cuebake_story::{Beat, Recording};

use crate::plans::{TOLL, check};
use crate::stage::with_player;

/// Takes the last choice of each menu.
fn record(table: &str, conversation: &str) -> String {
    with_player(table, |player| {
        let mut recording = Recording::default();
        recording.step("node", conversation);
        player.start(conversation).unwrap();
        loop {
            let beat = player.advance().unwrap();
            recording.beat(&beat);
            match beat {
                Beat::Menu(menu) if player.choose(menu.len() - 1).is_ok() => {
                    recording.step("select", menu.len());
                }
                Beat::End => return recording.to_string(),
                _ => {}
            }
        }
    })
}

#[test]
fn a_recording_is_a_plan() {
    let expected = "\
node: Gate
line: `Guard: Halt!`
option: `Pay` [disabled]
option: `Run`
select: 2
command: `fire alarm`
line: `After him!`
stop
";
    assert_eq!(record(TOLL, "Gate"), expected);
}

#[test]
fn a_recording_passes_and_fails_without_any_one_of_its_lines() {
    for conversation in ["Gate", "Dice", "Mute"] {
        let plan = record(TOLL, conversation);
        assert_eq!(check(TOLL, &plan), Ok(plan.lines().count()));
        for line in plan.lines().filter(|line| line.starts_with("line")) {
            assert!(check(TOLL, &plan.replace(line, "")).is_err(), "{line}");
        }
    }
}

#[test]
fn text_that_looks_like_a_plan_s_own_signs_is_recorded_faithfully() {
    for text in ["Say `yes`", "No. #1", "*", "Door [disabled]", "`a` [disabled]", "a\rb", ""] {
        let table = format!("A1 line A2 | {text} \n A2 command A3 | {text} \n A3 choice | {text}");
        assert_eq!(check(&table, &record(&table, "A")), Ok(6), "{text}");
    }
}
