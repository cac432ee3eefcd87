use cuebake_story::{Functions, Player, check_plan};

use crate::stage::story;

pub const TOLL: &str = "
    Gate1 line Gate2 | Guard: Halt!
    Gate2 choice Gate4 Gate3 | Pay | $gold > 0
    Gate3 choice Gate5 | Run
    Gate4 command | take {$gold}
    Gate5 fire | alarm
    Chase0 on Chase1 | alarm
    Chase1 line | After him!
    Dice1 line | {dice(1000)}
    Mute1 choice - Mute2 | Speak | false
    Mute2 line | Silence
    Mute3 declare | $gold = 0";

const MENU: &str = "line: `Guard: Halt!` \n option: `Pay` [disabled] \n option: `Run`";

/// The number of steps, or the difference as `LINE: message`.
pub fn check(table: &str, plan: &str) -> Result<usize, String> {
    let (story, functions) = (story(table), Functions::default());
    check_plan(plan, Player::new(&story, &functions), story.opening().unwrap())
        .map_err(|difference| format!("{}: {}", difference.line, difference.message))
}

#[test]
fn a_plan_that_matches_gives_its_number_of_steps() {
    let plan = "
        # The honest way
        set: $gold = 3 # enough
        line: `Guard :  Halt!`

        option: `Pay`
        option: *
        select: 1
        command: `take 3`
        stop";
    assert_eq!(check(TOLL, plan), Ok(7));
    assert_eq!(check(TOLL, &plan.replace('\n', "\r\n")), Ok(7));
}

#[test]
fn a_plan_may_name_events_or_leave_them_out() {
    assert_eq!(check(TOLL, &format!("{MENU} \n select: 2 \n line: `After him!`")), Ok(5));
    assert_eq!(
        check(TOLL, &format!("{MENU} \n select: 2 \n command: `fire alarm` \n line: *")),
        Ok(6)
    );
}

#[test]
fn a_plan_may_name_a_menu_that_nobody_sees_or_leave_it_out() {
    assert_eq!(check(TOLL, "node: Mute \n line: `Silence`"), Ok(2));
    let plan = "node: Mute \n option: `Speak` [disabled] \n select: 0 \n line: `Silence`";
    assert_eq!(check(TOLL, plan), Ok(4));
}

#[test]
fn a_run_may_start_at_an_event_and_end_at_a_menu() {
    assert_eq!(check(TOLL, "event: alarm \n line: `After him!` \n --- \n line: *"), Ok(4));
}

#[test]
fn a_new_run_keeps_the_variables() {
    let table = "A1 set A2 | $n = $n + 1 \n A2 line | {$n}";
    assert_eq!(check(table, "line: `1` \n --- \n line: `2`"), Ok(3));
}

#[test]
fn a_plan_seeds_the_dice() {
    assert_eq!(check(TOLL, "seed: 1 \n node: Dice \n line: `628`"), Ok(3));
}

#[test]
fn saliency_changes_how_a_pick_is_made() {
    let table = "
        A1 pick B1 A2
        A2 pick B2 - | | | 1
        B1 line | low
        B2 line | high";
    for (saliency, first, second) in [
        ("first", "low", "low"),
        ("best", "high", "high"),
        ("best_least_recently_seen", "high", "low"),
    ] {
        let plan = format!("saliency: {saliency} \n line: `{first}` \n --- \n line: `{second}`");
        assert_eq!(check(table, &plan), Ok(4), "{saliency}");
    }
}

#[test]
fn a_comment_is_no_part_of_its_step() {
    let plan = "line: * \n option: `Pay` [disabled] \n option: `Run` # never [disabled]";
    assert_eq!(check(TOLL, plan), Ok(3));
}

#[test]
fn a_difference_says_what_the_story_has_there() {
    for (plan, expected) in [
        ("\n line: `Halt!`", "2: the story has the line `Guard: Halt!` here"),
        ("stop", "1: the story has the line `Guard: Halt!` here"),
        ("line: * \n line: *", "2: the story has a menu here, with `Pay` [disabled]"),
        ("line: * \n option: `Pay`", "2: the menu has `Pay` [disabled] here"),
        ("line: * \n option: * [disabled] \n select: 2", "3: the menu also has `Run`"),
        ("node: Chase \n line: * \n line: *", "3: the story has ended here"),
        ("node: Chase", "1: the plan ends, but the story has the line `After him!` here"),
        (
            "set: gold=1 \n line: * \n option: * \n option: * \n select: 1 \n command: `take 2`",
            "6: the story has the command `take 1` here",
        ),
    ] {
        assert_eq!(check(TOLL, plan).unwrap_err(), expected);
    }
}

#[test]
fn a_menu_must_be_answered_with_an_available_choice() {
    for (step, expected) in [
        ("option: `Hide`", "4: the menu has no more choices"),
        ("select: 1", "4: that choice is not available"),
        ("select: 3", "4: that choice is not available"),
        ("select: 0", "4: a choice is available here"),
        ("line: *", "4: the story waits at a menu here, and the plan has no `select`"),
    ] {
        assert_eq!(check(TOLL, &format!("{MENU} \n {step}")).unwrap_err(), expected);
    }
}

#[test]
fn a_plan_that_cannot_be_read_says_why() {
    let steps = "line, option, select, command, stop, set, node, event, seed, saliency or ---";
    for (plan, expected) in [
        ("# Nothing", "1: the plan has no steps"),
        ("line: Halt!", "1: the text must stand between backticks"),
        ("select: first", "1: `select` needs a whole number"),
        ("saliency: random", "1: saliency is first, best or best_least_recently_seen"),
        ("say: `Halt!`", &format!("1: `say` is not a step; write {steps}")),
    ] {
        assert_eq!(check(TOLL, plan).unwrap_err(), expected);
    }
}
