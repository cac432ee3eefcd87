use cuebake_story::language::Expression;

use crate::stage::{assert_values, play, shown};

#[test]
fn operators_bind_in_the_documented_order() {
    assert_values(&[
        ("(1 + 2) * 3", "9"),
        ("-(1) + 2", "1"),
        ("not true and false", "False"),
        ("1 + 2 * 3", "7"),
        ("1 + 5 % 3", "3"),
        ("3 < 1 + 3", "True"),
        ("true == 2 < 3", "True"),
        ("false and false == false", "False"),
    ]);
}

#[test]
fn operators_of_one_level_go_from_left_to_right() {
    assert_values(&[
        ("8 - 2 - 1", "5"),
        ("8 / 2 * 4", "16"),
        ("true or true and false", "False"),
        ("true or true xor true", "False"),
    ]);
}

#[test]
fn comparisons_and_logic_have_their_truth_tables() {
    let table = |operator: &str, pairs: &[(&str, &str)]| -> String {
        pairs.iter().map(|(a, b)| shown(&format!("{{number({a} {operator} {b})}}"))).collect()
    };
    let numbers = [("1", "2"), ("2", "2"), ("2", "1")];
    let compared = ["<", "<=", ">", ">=", "==", "!="].map(|operator| table(operator, &numbers));
    assert_eq!(compared, ["100", "110", "001", "011", "010", "101"]);
    let truths = [("false", "false"), ("false", "true"), ("true", "false"), ("true", "true")];
    assert_eq!(["and", "or", "xor"].map(|it| table(it, &truths)), ["0001", "0111", "0110"]);
}

#[test]
fn the_remainder_has_the_sign_of_the_left_side() {
    assert_values(&[("-7 % 3", "-1"), ("7 % -3", "1"), ("5.5 % 2", "1.5")]);
}

#[test]
fn numbers_have_32_bits() {
    assert_values(&[("0.1 + 0.2 == 0.3", "True"), ("16777216 + 1", "16777216")]);
}

#[test]
fn dividing_by_zero_does_not_stop_the_story() {
    assert_values(&[("1 / 0", "Infinity"), ("-1 / 0", "-Infinity"), ("0 / 0", "NaN")]);
}

#[test]
fn strings_join_and_hold_escapes() {
    assert_values(&[(r#""a" + "b""#, "ab"), (r#""a \"b\" \\""#, r#"a "b" \"#)]);
}

#[test]
fn values_of_different_types_are_unequal() {
    assert_values(&[(r#"1 == "1""#, "False"), ("1 != true", "True"), (r#""a" == "a""#, "True")]);
}

#[test]
fn a_variable_s_name_may_be_in_any_alphabet() {
    let table = "A1 set A2 | $монеты.金_2 = 4 \n A2 line | {$монеты.金_2}";
    assert_eq!(play(table, &[]), ["4"]);
}

#[test]
fn other_spellings_are_written_in_the_table_s_one() {
    for (written, expected) in [
        ("!$a&&$b||$c^TRUE", "not $a and $b or $c xor true"),
        ("$a is 1 eq 2 neq 3 ≠ 4", "$a == 1 == 2 != 3 != 4"),
        ("1 lt 2 lte 3 gt 4 gte 5 ≤ 6 ≥ 7", "1 < 2 <= 3 > 4 >= 5 <= 6 >= 7"),
        ("$a – 1 − 2.50", "$a - 1 - 2.5"),
        ("“Tam” + „Odile“", r#""Tam" + "Odile""#),
        ("((1 * 2)) + (3 + max( 4,5 ))", "1 * 2 + (3 + max(4, 5))"),
    ] {
        assert_eq!(Expression::parse(written).unwrap().to_string(), expected);
    }
}

#[test]
fn a_mistake_is_explained_in_a_writer_s_words() {
    for (written, expected) in [
        ("", "a value is missing at the end"),
        ("1 + * 2", "a value is missing before `*`"),
        ("max(1,)", "a value is missing before `)`"),
        ("$a = 1", "a comparison needs `==`, not `=`"),
        ("gold > 1", "`gold` needs a $ if it is a variable, or quotes if it is text"),
        ("(1 + 2", "a bracket is never closed"),
        ("max(1 2)", "`2` does not belong there"),
        ("\"Tam", "a quotation mark is never closed"),
        (&"9".repeat(40), "this number is too large"),
    ] {
        assert_eq!(Expression::parse(written).unwrap_err(), expected, "{written}");
    }
}
