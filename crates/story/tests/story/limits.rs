use cuebake_story::language::{Expression, MAX_DEPTH};

use crate::stage::{play, shown};

const GIVEN_UP: &str = r#"error: in "A", the story goes round and round, with no line or menu"#;

#[test]
fn nesting_past_the_limit_is_refused() {
    for (before, after) in [("(", ")"), ("-", ""), ("not ", ""), ("int(", ")"), ("", " + 1")] {
        let nested = |depth| format!("{}$a{}", before.repeat(depth), after.repeat(depth));
        assert!(Expression::parse(&nested(MAX_DEPTH - 1)).is_ok(), "{before}{after}");
        let refusal = Expression::parse(&nested(100_000)).unwrap_err();
        assert_eq!(refusal, "it is nested more than 200 deep");
    }
}

#[test]
fn the_deepest_expression_can_be_written_and_read_again() {
    let nested = |depth| format!("{}$a{}", "1 - (".repeat(depth), ")".repeat(depth));
    let deepest = Expression::parse(&nested(MAX_DEPTH - 1)).unwrap();
    assert_eq!(deepest.depth(), MAX_DEPTH);
    assert_eq!(Expression::parse(&deepest.to_string()), Ok(deepest));
    assert!(Expression::parse(&nested(MAX_DEPTH)).is_err());
}

#[test]
fn an_endless_loop_is_given_up() {
    for table in ["A1 jump A1", "A1 detour | A1", "A1 leave A1", "A1 line A1 | Hidden | false"] {
        assert_eq!(play(table, &[]), [GIVEN_UP], "{table}");
    }
}

#[test]
fn events_do_not_keep_an_endless_loop_alive() {
    let played = play("A0 on A1 | bell \n A1 fire | bell", &[]);
    assert_eq!(played[1_000_000..], [GIVEN_UP]);
}

#[test]
fn a_line_starts_the_count_of_silent_rows_again() {
    let notes: String = (2..1000).map(|id| format!("A{id} note A{}\n", id + 1)).collect();
    let table = format!(
        "A1 set A2 | $n = $n + 1 \n {notes} A1000 line A1001 | {{$n}} | $n % 600 == 0
        A1001 branch A1 | | $n < 1200"
    );
    assert_eq!(play(&table, &[]), ["600", "1200"]);
}

#[test]
fn choices_chained_in_a_circle_are_offered_once_each() {
    let table = "
        A1 choice A4 A2 | One
        A2 choice A4 A3 | Two
        A3 choice A4 A2 | Three
        A4 line | Out";
    assert_eq!(play(table, &[2]), ["[One] [Two] [Three]", "Out"]);
}

#[test]
fn a_text_that_keeps_doubling_is_stopped() {
    let table = "A1 set A1 | $a = $a + $a \n A2 declare | $a = \"ha\"";
    assert_eq!(play(table, &[]), [r#"error: in "A", a text has grown longer than 1 MiB"#]);
}

#[test]
fn a_long_run_of_stray_signs_stays_as_it_is() {
    for sign in ["{", "[", "{(", "[a \"", "é["] {
        let text = sign.repeat(5_000);
        assert!(shown(&text) == text, "{sign}");
    }
}
