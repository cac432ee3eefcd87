use crate::{said, variants};

/// The first reading must come first, and the others must be there.
#[track_caller]
fn reads(written: &str, readings: &[&str]) {
    let variants = variants(written);
    assert_eq!(variants[0], said(readings[0]), "{written}");
    for reading in readings {
        assert!(variants.contains(&said(reading)), "{written} is not {reading}: {variants:?}");
    }
}

#[test]
fn amounts_are_spoken_out() {
    reads("0", &["zero", "oh"]);
    reads("42", &["forty two"]);
    reads("105", &["one hundred five", "a hundred and five", "one oh five"]);
    reads("1,250", &["one thousand two hundred fifty", "twelve hundred fifty"]);
    reads("3000000000", &["three billion"]);
    reads("3.5", &["three point five", "three and a half"]);
    reads("-7", &["minus seven", "seven"]);
    reads("1½", &["one and a half"]);
    reads("5-10", &["five to ten"]);
}

#[test]
fn ordinals_change_the_last_word() {
    reads("1st", &["first"]);
    reads("22ND", &["twenty second"]);
    reads("40th", &["fortieth"]);
}

#[test]
fn four_digits_may_be_a_year() {
    reads("1984", &["nineteen eighty four", "one thousand nine hundred eighty four"]);
    reads("2005", &["two thousand five", "twenty oh five"]);
    reads("1990s", &["nineteen nineties"]);
    reads("80's", &["eighties"]);
}

#[test]
fn signs_and_units_follow_the_amount() {
    reads("$1", &["one dollar"]);
    reads("$5", &["five dollars"]);
    reads("£2.50", &["two pounds and fifty pence", "two fifty"]);
    reads("$3M", &["three million dollars"]);
    reads("50%", &["fifty percent"]);
    reads("10km", &["ten kilometers"]);
    reads("#1", &["number one"]);
}

#[test]
fn times_are_read_as_from_a_clock() {
    reads("7:30", &["seven thirty", "half past seven"]);
    reads("9:05pm", &["nine oh five p m"]);
    reads("0600", &["zero six zero zero", "oh six hundred"]);
}

#[test]
fn codes_are_read_sign_by_sign() {
    reads("R2D2", &["r two d two"]);
    reads("007", &["zero zero seven", "double oh seven"]);
    reads("4815162342", &["four eight one five one six two three four two"]);
    reads(&"9".repeat(30), &[&"nine ".repeat(30)]);
}
