use cuebake_pronounce::{Lexicon, Phone, pronounce};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{names, variants_with, words};

/// Text that is dense in what the parsers care about.
fn awkward_text() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        "[a-zA-Z]{1,6}",
        "[0-9]{1,9}",
        "[-'.,:/ ]",
        "[-'’.,:;=/ \t\n\"#$£%°&*<>(){}\\[\\]½éİ\u{301}\u{fe0f}]",
        "(ing|in'|'s|ooo|th|ER1| K | AE |Word|Pronunciation)",
        any::<char>().prop_map(String::from),
    ];
    prop::collection::vec(piece, 0..24).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_well_formed_words(text in awkward_text()) {
        for word in words(&text) {
            let all = &word.pronunciations;
            prop_assert!(!word.text.is_empty() && all.len() <= 4);
            for (index, phones) in all.iter().enumerate() {
                prop_assert!(!phones.is_empty() && !phones.contains(&Phone::SIL));
                prop_assert!(!all[..index].contains(phones));
            }
        }
    }

    #[test]
    fn any_lexicon_is_usable_or_has_errors_that_point_into_it(text in awkward_text()) {
        match Lexicon::parse(&text) {
            Ok(lexicon) => prop_assert_eq!(pronounce(&text, &lexicon).len(), words(&text).len()),
            Err(errors) => for error in errors {
                let line = text.split('\n').nth(error.line - 1).unwrap();
                prop_assert!(error.column <= line.chars().count() + 1);
            },
        }
    }

    #[test]
    fn english_letters_and_digits_can_always_be_said(word in "[a-zA-Z0-9]{1,20}") {
        prop_assert!(!words(&word)[0].pronunciations.is_empty());
    }

    #[test]
    fn a_direction_changes_no_word(a in "[a-z ]{0,20}", aside in "[a-z ,.!]{0,20}", b in "[a-z ]{0,20}") {
        prop_assert_eq!(words(&format!("{a} [{aside}] {b}")), words(&format!("{a} {b}")));
    }

    #[test]
    fn arpabet_comes_back_as_written(
        phones in prop::collection::vec(prop::sample::select(&Phone::ALL[1..]), 1..10),
        separator in "[ \t,;:=]",
    ) {
        let lexicon = Lexicon::parse(&format!("Qix{separator}{}", names(&phones))).unwrap();
        prop_assert_eq!(&variants_with("qix", &lexicon)[0], &names(&phones));
    }
}

/// Any of these would take minutes if its cost were quadratic.
#[test]
fn long_repeats_take_linear_time() {
    for unit in ["(", "<a", "a-", "1,", "'s", "*", "\"", "\"a\n", " ", "#", "a.", "\u{301}"] {
        let text = unit.repeat(100_000);
        assert!(words(&text).len() <= 100_000);
        assert!(Lexicon::parse(&text).err().is_none_or(|errors| errors.len() <= 100_000));
    }
}
