//! What each kind of row does.

use cuebake_story::Kind;

use crate::stage::{play, transcript, with_player};

#[test]
fn kinds_have_the_names_of_the_table() {
    let names = "line choice pick branch set call command fire jump detour leave on declare note";
    for name in names.split(' ') {
        let kind = Kind::named(&name.to_uppercase()).unwrap();
        assert_eq!(format!("{kind:?}").to_lowercase(), name);
        assert_eq!((kind.name(), kind.is_shown()), (name, name == "line" || name == "choice"));
    }
    assert_eq!(Kind::named("song"), None);
}

#[test]
fn play_follows_next_and_not_the_order_of_the_rows() {
    let table = "
        A1 line A3 | Mira: One
        A2 line | Three
        A3 note A4
        A4 line A2 | Two
        A5 line | Never";
    assert_eq!(play(table, &[]), ["Mira: One", "Two", "Three"]);
}

#[test]
fn a_line_whose_condition_fails_is_passed_over() {
    let table = "
        A1 line A2 A3 | Hidden | false
        A2 line | Shown | true
        A3 line | Never";
    assert_eq!(play(table, &[]), ["Shown"]);
}

const MENU: &str = "
    A1 choice A4 A2 | Pay | $gold > 0
    A2 choice A5 A3 | Beg | not $proud
    A3 line | Nothing to say
    A4 line | Paid
    A5 line | Begged
    A6 declare | $gold = 0
    A7 declare | $proud = false";

#[test]
fn a_menu_is_the_choices_chained_through_else() {
    assert_eq!(play(MENU, &[1]), ["(Pay) [Beg]", "Begged"]);
    assert_eq!(play(&MENU.replace("$gold = 0", "$gold = 1"), &[0]), ["[Pay] [Beg]", "Paid"]);
}

#[test]
fn a_menu_with_nothing_to_offer_goes_to_its_last_else() {
    let table = MENU.replace("= false", "= true");
    assert_eq!(play(&table, &[]), ["(Pay) (Beg)", "Nothing to say"]);
}

#[test]
fn a_menu_waits_until_an_available_choice_is_taken() {
    with_player(MENU, |player| {
        let refusal = Err("that choice is not available".into());
        assert_eq!(player.choose(1), refusal);
        assert_eq!(transcript(player, &[]), ["(Pay) [Beg]"]);
        assert_eq!([player.choose(0), player.choose(2)], [refusal.clone(), refusal.clone()]);
        assert_eq!(transcript(player, &[1]), ["(Pay) [Beg]", "Begged"]);
        assert_eq!(player.choose(1), refusal);
    });
}

#[test]
fn a_pick_takes_the_least_taken_then_the_highest_priority_then_the_first() {
    let table = "
        A1 pick B1 A2
        A2 pick B2 A3 | | | 1
        A3 pick B3 A4 | | false | 9
        A4 pick B4 - | | | 1
        B1 line | low
        B2 line | high
        B3 line | never
        B4 line | as high";
    let barks = with_player(table, |player| {
        [(); 5].map(|()| {
            player.start("A").unwrap();
            transcript(player, &[]).concat()
        })
    });
    assert_eq!(barks, ["high", "as high", "low", "high", "as high"]);
}

#[test]
fn a_pick_with_nothing_to_take_goes_to_its_last_else() {
    let table = "
        A1 pick - A2 | | false
        A2 pick - A3 | | false
        A3 choice | Not a pick";
    assert_eq!(play(table, &[]), ["[Not a pick]"]);
}

#[test]
fn a_branch_goes_to_else_unless_its_condition_holds() {
    for (condition, expected) in [("1 < 2", "Then"), ("", "Then"), ("1 > 2", "Else")] {
        let table = format!("A1 branch A2 A3 | | {condition} \n A2 line | Then \n A3 line | Else");
        assert_eq!(play(&table, &[]), [expected]);
    }
}

#[test]
fn a_variable_is_as_declared_until_it_is_set() {
    let table = "
        A1 line A2 | {$gold} {$anything}
        A2 set A3 | $gold = $gold * 2
        A3 set A4 | $anything = $gold == -6
        A4 line | {$gold} {$anything}
        A5 declare | $gold = -3
        A6 declare | $anything";
    assert_eq!(play(table, &[]), ["-3 0", "-6 True"]);
}

#[test]
fn a_call_is_worked_out_and_shows_nothing() {
    let second = play("A1 line A2 | {random()} \n A2 line | {random()}", &[]).split_off(1);
    assert_eq!(play("A1 call A2 | random() \n A2 line | {random()}", &[]), second);
}

#[test]
fn a_command_is_filled_in_and_keeps_its_brackets() {
    assert_eq!(play("A1 command | give {1 + 1} [b]x[/b]", &[]), ["<<give 2 [b]x[/b]>>"]);
}

#[test]
fn a_jump_goes_to_next_or_to_the_conversation_that_its_expression_names() {
    let table = r#"
        A1 jump B1
        B1 jump B2 | "Ya" + "rd"
        B2 line | Never
        Yard0 on B2 | bell
        Yard1 line | In the yard"#;
    assert_eq!(play(table, &[]), ["In the yard"]);
}

#[test]
fn a_worked_out_name_must_match_exactly() {
    assert_eq!(
        play("A1 jump | \"yard\" \n Yard1 line", &[]),
        [r#"error: in "A", no conversation is called "yard""#]
    );
}

#[test]
fn a_row_of_a_missing_table_is_named() {
    assert_eq!(
        play("A1 line Inn1 | Hello", &[]),
        ["Hello", "error: the story goes on at the row Inn1, whose table was not given"]
    );
}

#[test]
fn a_broken_condition_names_its_conversation() {
    assert_eq!(
        play("Gate1 line | Hello | 1 +", &[]),
        [r#"error: in "Gate", `1 +` is not an expression: a value is missing at the end"#]
    );
}
