//! `{expressions}` in text.

use crate::stage::{assert_shown, play};

#[test]
fn speakers_lines_and_choices_are_filled_in() {
    let table = r#"
        A1 line A2 | {$name}: I have {1 + 1} coins{ "!" }
        A2 choice | Thank {$name}
        A3 declare | $name = "Tam""#;
    assert_eq!(play(table, &[]), ["Tam: I have 2 coins!", "[Thank Tam]"]);
}

#[test]
fn braces_that_hold_no_expression_stay() {
    for text in ["Hello {PlayerName}", "{player.name}", "{}", "{1 +}", "a { b", "a } b", "{$a"] {
        assert_shown(&[(text, text)]);
    }
    assert_shown(&[("{Name} has {1 + 1}", "{Name} has 2"), ("{{1 + 1}}", "{2}")]);
}

#[test]
fn escaped_braces_are_plain() {
    assert_shown(&[(r"\{1 + 1\} is {1 + 1}", "{1 + 1} is 2"), (r"C:\games", r"C:\games")]);
}

#[test]
fn a_value_is_not_filled_in_again() {
    assert_shown(&[(r#"{"{1 + 1}"}"#, "{1 + 1}"), (r#"{"}"}"#, "}")]);
}
