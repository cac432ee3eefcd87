use cuebake_story::{Functions, Player, Type, Value};

use crate::stage::{assert_values, play, story, transcript, with_player};

#[test]
fn a_number_is_the_shortest_decimal_with_no_exponent() {
    assert_values(&[
        ("string(2.50)", "2.5"),
        ("string(1 / 3)", "0.33333334"),
        ("string(100000 * 100000)", "10000000000"),
        ("format_invariant(0.0000001)", "0.0000001"),
        ("string(-1 * 0)", "0"),
        ("string(true) + string(false)", "TrueFalse"),
    ]);
}

#[test]
fn values_convert_to_numbers_and_truths() {
    assert_values(&[
        ("number(true) + number(false)", "1"),
        (r#"number("-2.5") * 2"#, "-5"),
        (r#"number("many")"#, "0"),
        (r#"number("inf") + number("NaN")"#, "0"),
        ("bool(-0.5)", "True"),
        ("bool(0)", "False"),
        (r#"bool("tRUE")"#, "True"),
        (r#"bool("1")"#, "False"),
    ]);
}

#[test]
fn a_half_rounds_to_the_even_neighbour() {
    assert_values(&[
        ("round(2.5)", "2"),
        ("round(3.5)", "4"),
        ("round(-2.5)", "-2"),
        ("round(2.6)", "3"),
        ("round_places(0.125, 2)", "0.12"),
        ("round_places(0.375, 2)", "0.38"),
    ]);
}

#[test]
fn whole_numbers_are_found_in_the_documented_direction() {
    assert_values(&[
        ("min(2, -3)", "-3"),
        ("max(2, -3)", "2"),
        ("floor(-1.25)", "-2"),
        ("ceil(1.25)", "2"),
        ("int(-1.75)", "-1"),
        ("decimal(-1.75)", "-0.75"),
        ("inc(1.5)", "2"),
        ("inc(2)", "3"),
        ("dec(1.5)", "1"),
        ("dec(2)", "1"),
    ]);
}

fn rolls(seed: u32, expression: &str) -> Vec<String> {
    let table =
        format!("A1 line A2 | {{{expression}}} \n A2 line A3 | {{{expression}}} \n A3 note");
    with_player(&table, |player| {
        player.seed(seed);
        transcript(player, &[])
    })
}

#[test]
fn random_is_the_top_24_bits_of_mulberry32() {
    let expected = |outputs: [u32; 2]| outputs.map(|bits| (bits >> 8).to_string());
    assert_eq!(rolls(0, "random() * 16777216"), expected([1_144_304_738, 1_416_247]));
    assert_eq!(rolls(1, "random() * 16777216"), expected([2_693_262_067, 11_749_833]));
}

#[test]
fn ranges_follow_from_random() {
    for seed in 0..50 {
        assert_eq!(rolls(seed, "random_range(-3, 4)"), rolls(seed, "floor(random() * 8) - 3"));
        assert_eq!(rolls(seed, "random_range_float(-1, 1)"), rolls(seed, "random() * 2 - 1"));
        assert_eq!(rolls(seed, "dice(6)"), rolls(seed, "random_range(1, 6)"));
    }
}

#[test]
fn visited_count_reads_the_visits_variable() {
    let table = r#"
        A1 set A2 | $visits.Old_yard_ = 3
        A2 line | {visited_count("Old " + "yard!")} {visited_count("Inn")}"#;
    assert_eq!(play(table, &[]), ["3 0"]);
}

#[test]
fn a_game_s_function_gives_its_declared_value() {
    assert_eq!(play("A1 line | {price(\"ale\")} \n A2 declare | price() = 4", &[]), ["4"]);
}

fn play_with(functions: &Functions, table: &str) -> Vec<String> {
    let story = story(table);
    let mut player = Player::new(&story, functions);
    player.start("A").unwrap();
    transcript(&mut player, &[])
}

#[test]
fn an_added_function_is_called_instead() {
    let mut functions = Functions::default();
    functions.add("twice", &[Type::Number], Type::Number, |values| {
        Ok(Value::Number(values[0].to_number() * 2.0))
    });
    let table = "A1 line A2 | {twice(4)} \n A2 call | twice() \n A3 declare | twice() = 0";
    assert_eq!(play_with(&functions, table), ["8", r#"error: in "A", twice() takes 1 value"#]);
}

#[test]
fn both_sides_are_always_worked_out_and_the_left_first() {
    let mut functions = Functions::default();
    functions.add("fail", &[Type::Text], Type::Bool, |values| Err(values[0].to_string()));
    for (expression, reached) in [
        (r#"false and fail("right")"#, "right"),
        (r#"true or fail("right")"#, "right"),
        (r#"fail("left") or fail("right")"#, "left"),
    ] {
        let played = play_with(&functions, &format!("A1 call | {expression}"));
        assert_eq!(played, [format!(r#"error: in "A", {reached}"#)]);
    }
}
