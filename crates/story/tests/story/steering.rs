//! What a game or a writer does to a player from the outside.

use crate::stage::{story, transcript, with_player};

#[test]
fn a_story_opens_at_start_or_else_at_the_top() {
    assert_eq!(story("A1 line \n Start1 line").opening(), Some("Start"));
    assert_eq!(story("V1 declare | $x = 1 \n B1 line \n A1 line").opening(), Some("B"));
    assert_eq!(story("").opening(), None);
}

#[test]
fn a_typed_name_may_differ_in_case_and_punctuation() {
    with_player("A1 line \n Old_Yard1 line | First \n oldyard1 line | Second", |player| {
        for (typed, expected) in [("#old-yard", "First"), ("oldyard", "Second")] {
            player.start(typed).unwrap();
            assert_eq!(transcript(player, &[]), [expected]);
        }
    });
}

#[test]
fn an_unknown_conversation_lists_some_known_ones() {
    let table: String = ('A'..='Z').map(|name| format!("{name}1 line\n")).collect();
    assert_eq!(
        with_player(&table, |player| player.start("Inn").unwrap_err()),
        r#"no conversation is called "Inn"; choose from A, B, C, D, E, F, G, H, I, J, K, L and others"#
    );
}

#[test]
fn starting_again_drops_detours_and_events_but_keeps_variables() {
    let table = "
        A1 set A2 | $met = true
        A2 fire A3 | bell
        A3 detour A4 | B1
        A4 line | Never back
        B1 choice | Wait
        C1 line | {$met}
        D0 on D1 | bell
        D1 line | Never answered";
    with_player(table, |player| {
        assert_eq!(transcript(player, &[]), ["<<fire bell>>", "[Wait]"]);
        player.start("C").unwrap();
        assert!(player.choose(0).is_err());
        assert_eq!(transcript(player, &[]), ["True"]);
    });
}

fn after_setting(setting: &str) -> Result<String, String> {
    let table = r#"
        A1 line | {$gold + 1} {$name + 1} {$any} {has_key()}
        A2 declare | $gold = 0
        A3 declare | $name = "Tam"
        A4 declare | $any
        A5 declare | has_key() = false"#;
    with_player(table, |player| player.set(setting).map(|()| transcript(player, &[]).concat()))
}

#[test]
fn a_setting_needs_neither_dollar_nor_quotes() {
    for (setting, expected) in [
        ("$gold = 5", "6 Tam1 0 False"),
        ("gold=-.5", "0.5 Tam1 0 False"),
        ("name=Old Odile", "1 Old Odile1 0 False"),
        (r#"name = "a=b""#, "1 a=b1 0 False"),
        ("name=7", "1 71 0 False"),
        ("any=TRUE", "1 Tam1 True False"),
        ("has_key()=true", "1 Tam1 0 True"),
    ] {
        assert_eq!(after_setting(setting).unwrap(), expected, "{setting}");
    }
}

#[test]
fn a_setting_of_the_wrong_name_or_type_is_refused() {
    for (setting, expected) in [
        ("gld=1", "the story has no variable $gld; choose from $any, $gold, $name, has_key()"),
        ("gold=lots", "$gold holds a number, not `lots`"),
        ("has_key()=1", "has_key() holds true or false, not `1`"),
    ] {
        assert_eq!(after_setting(setting).unwrap_err(), expected);
    }
}
