//! What holds for any input. The seed is fixed, so that a failure comes again.

use cuebake_story::language::{Expression, Operator};
use cuebake_story::{Beat, Value};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::plans::{TOLL, check};
use crate::stage::{shown, with_player};

fn expression() -> impl Strategy<Value = Expression> {
    let number = any::<f32>().prop_filter("finite", |number| number.is_finite());
    let text = prop_oneof![any::<String>(), jumble(SIGNS)];
    let leaf = prop_oneof![
        any::<bool>().prop_map(|truth| Expression::Value(Value::Bool(truth))),
        number.prop_map(|number| Expression::Value(Value::Number(number))),
        text.prop_map(|text| Expression::Value(Value::Text(text))),
        "\\$[a-zé金_][a-z0-9_.]{0,4}".prop_map(Expression::Variable),
    ];
    leaf.prop_recursive(6, 40, 3, |part| {
        let operators = Vec::from_iter("and or xor == != < <= > >= + - * / %".split(' '));
        prop_oneof![
            4 => (select(operators), part.clone(), part.clone())
                .prop_map(|(word, a, b)| Expression::binary(Operator::spelt(word).unwrap(), a, b)),
            1 => part.clone().prop_map(|inner| Expression::Not(inner.into())),
            1 => part.clone().prop_map(|inner| match inner {
                // A minus before a number is read as part of it.
                Expression::Value(Value::Number(_)) => inner,
                _ => Expression::Negative(inner.into()),
            }),
            1 => vec(part, 0..3).prop_map(|arguments| Expression::Call("f".into(), arguments)),
        ]
    })
}

const SIGNS: &str = "{|}|[|]|[/|/]|(|)|\"|“|”|\\| |=|,|.|-|−|+|<|!|%|$|$a|a|é|金|1|2.5|not |\
    max(|dice(|round_places(|[select |[ordinal |value=|other=|[nomarkup]|[/nomarkup]|[/]";
const STEPS: &str = "line:|option:|select:|command:|stop|set:|node:|event:|seed:|---|\n|\n|\n|\
    `|*| |#|\"|=|:|é|0|1|2|$gold|Mute|alarm|[disabled]|line: *\n|option: *\n";

/// Pieces that mean something to a parser, in an order that mostly does not.
fn jumble(pieces: &'static str) -> impl Strategy<Value = String> {
    vec(select(Vec::from_iter(pieces.split('|'))), 0..16).prop_map(|pieces| pieces.concat())
}

/// Rows that name any row, and never loop in silence for want of a way back.
fn tangle() -> impl Strategy<Value = String> {
    let kinds =
        Vec::from_iter("line choice pick branch set command fire jump detour leave on".split(' '));
    let row = (select(kinds), [1..4usize, 1..4, 1..4], select(&["", "false", "$a", "1 +"][..]));
    vec(row, 1..16).prop_map(|rows| {
        let rows = rows.iter().enumerate().map(|(id, (kind, steps, condition))| {
            let [next, otherwise, target] = steps.map(|step| id + step);
            format!("A{id} {kind} A{next} A{otherwise} | A{target} | {condition}\n")
        });
        rows.chain(["A99 note".into()]).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn an_expression_written_and_read_is_the_same(expression in expression()) {
        prop_assert_eq!(Expression::parse(&expression.to_string()), Ok(expression));
    }

    #[test]
    fn any_text_is_refused_or_read_as_an_expression_that_lasts(text in jumble(SIGNS)) {
        match Expression::parse(&text) {
            Ok(expression) => prop_assert_eq!(Expression::parse(&expression.to_string()), Ok(expression)),
            Err(problem) => prop_assert!(!problem.is_empty()),
        }
    }

    #[test]
    fn any_text_can_be_shown(text in prop_oneof![4 => jumble(SIGNS), 1 => any::<String>()]) {
        let line = shown(&text);
        prop_assert!(!line.starts_with("error: ") && line == line.trim(), "{line}");
    }

    #[test]
    fn escaped_text_is_shown_as_it_is(text in jumble(SIGNS)) {
        let text = text.replace('\\', "");
        let escape = |text: String, sign| text.replace(sign, &format!("\\{sign}"));
        prop_assert_eq!(shown(&"{}[]".chars().fold(text.clone(), escape)), text.trim());
    }

    #[test]
    fn any_plan_passes_or_names_one_of_its_lines(plan in jumble(STEPS)) {
        if let Err(difference) = check(TOLL, &plan) {
            let line: usize = difference.split(':').next().unwrap().parse().unwrap();
            prop_assert!((1..=plan.lines().count().max(1)).contains(&line));
        }
    }

    #[test]
    fn a_choice_of_any_table_can_be_taken_just_if_it_is_available(table in tangle()) {
        with_player(&table, |player| {
            for index in 0..20 {
                if let Ok(Beat::Menu(menu)) = player.advance() {
                    let index = index % menu.len();
                    assert_eq!(player.choose(index).is_ok(), menu[index].is_available);
                }
            }
        });
    }
}
