use crate::stage::{play, transcript, with_player};

/// What answers `bell` each time that the game raises it.
fn answers<const TIMES: usize>(table: &str) -> [String; TIMES] {
    with_player(table, |player| {
        player.stop();
        [(); TIMES].map(|()| {
            player.raise("bell").unwrap();
            transcript(player, &[]).concat()
        })
    })
}

#[test]
fn an_event_is_told_at_once_and_answered_after_the_last_detour_has_ended() {
    let table = "
        A1 detour A2 | B1
        A2 line | Back
        B1 fire B2 | bell
        B2 line | Still here
        C0 on C1 | bell
        C1 line | Answer";
    assert_eq!(play(table, &[]), ["<<fire bell>>", "Still here", "Back", "Answer"]);
}

#[test]
fn the_oldest_event_is_answered_first_and_an_unanswered_one_is_passed_over() {
    let table = "
        A1 fire A2 | unheard
        A2 fire A3 | horn
        A3 fire | end:A
        B0 on B1 | end:A
        B1 line | After A
        C0 on C1 | horn
        C1 line | Horn";
    assert_eq!(play(table, &[])[3..], ["Horn", "After A"]);
}

#[test]
fn the_highest_priority_answers_however_often_it_has() {
    let table = "
        A0 on A1 | bell
        A1 line | low
        B0 on B1 | bell | | 1
        B1 line | high
        C0 on C1 | bell | false | 2
        C1 line | never";
    assert_eq!(answers(table), ["high", "high", "high"]);
}

#[test]
fn answers_of_one_priority_take_turns_from_the_first() {
    let table = "
        A0 on A1 | bell
        A1 line | one
        B0 on B1 | bell
        B1 line | two";
    assert_eq!(answers(table), ["one", "two", "one", "two"]);
}

#[test]
fn a_condition_is_tested_when_the_event_s_turn_comes() {
    let table = "
        A1 fire A2 | bell
        A2 set | $awake = true
        B0 on B1 | bell | not $awake
        B1 line | Snoring
        C0 on C1 | bell | $awake
        C1 line | Coming!";
    assert_eq!(play(table, &[]), ["<<fire bell>>", "Coming!"]);
}

#[test]
fn leave_keeps_the_queue() {
    let table = "
        A1 fire A2 | bell
        A2 leave
        B0 on B1 | bell
        B1 line | Answer";
    assert_eq!(play(table, &[]), ["<<fire bell>>", "Answer"]);
}

#[test]
fn raising_an_unknown_event_lists_the_known_ones() {
    let raise = |table| with_player(table, |player| player.raise("bel").unwrap_err());
    assert_eq!(
        raise("A0 on A2 | horn \n A1 on A2 | bell \n A2 line"),
        r#"nothing answers the event "bel"; choose from bell, horn"#
    );
    assert_eq!(raise("A1 line"), r#"nothing answers the event "bel"; there are none"#);
}
