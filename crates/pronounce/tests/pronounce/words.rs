use cuebake_pronounce::Phone;

use crate::{said, variants, words};

#[test]
fn phones_keep_their_numbers_and_parse_in_any_case() {
    assert_eq!((Phone::SIL as usize, Phone::K as usize, Phone::ZH as usize), (0, 20, 39));
    for (index, phone) in Phone::ALL.into_iter().enumerate() {
        assert_eq!(phone as usize, index);
        assert_eq!(phone.name().to_lowercase().parse(), Ok(phone));
    }
    assert_eq!("Er1".parse(), Ok(Phone::ER));
    assert!("ER3".parse::<Phone>().is_err());
}

#[test]
fn the_dictionary_is_found_from_end_to_end_with_its_variants() {
    assert_eq!(variants("'bout"), ["B AW T"]);
    assert_eq!(variants("THE"), ["DH AH", "DH IY"]);
    assert_eq!(variants("zywicki"), ["Z IH W IH K IY"]);
    assert!(words("'bout the zywicki").iter().all(|word| !word.is_guessed));
}

#[test]
fn invented_names_are_guessed() {
    for (name, phones) in [
        ("Zyrthak", "Z IH R TH AH K"),
        ("Eldoria", "EH L D AO R IY AH"),
        ("Vexmoor", "V EH K S M UH R"),
    ] {
        assert!(variants(name).contains(&phones.to_owned()), "{:?}", variants(name));
        assert!(words(name)[0].is_guessed);
    }
}

#[test]
fn every_pair_of_letters_can_be_said() {
    for pair in ('a'..='z').flat_map(|a| ('a'..='z').map(move |b| format!("{a}{b}"))) {
        assert!(!variants(&pair).is_empty(), "{pair}");
    }
}

#[test]
fn endings_agree_with_their_stem() {
    assert_eq!(said("goblet's"), "G AA B L AH T S");
    assert_eq!(said("dungeon’ll"), said("dungeon") + " AH L");
    assert_eq!(said("torch's"), "T AO R CH IH Z");
    assert_eq!(said("ninja'd"), said("ninja") + " D");
    assert_eq!(said("wizarded"), said("wizard") + " IH D");
    assert_eq!(said("zombieing"), said("zombie") + " IH NG");
    assert_eq!(said("lootin'"), "L UW T IH N");
    assert!(!words("wizarded")[0].is_guessed);
}

#[test]
fn compounds_are_said_by_their_parts() {
    assert_eq!(said("Stormcloak"), said("storm cloak"));
    assert_eq!(said("half-goblin"), said("half goblin"));
}

#[test]
fn accents_are_folded_however_they_are_encoded() {
    assert_eq!(variants("Café"), variants("cafe"));
    assert_eq!(variants("nai\u{308}ve"), variants("naive"));
    assert_eq!(variants("Ærøß"), variants("Aeross"));
}

#[test]
fn drawn_out_words_sound_like_the_plain_ones() {
    assert_eq!(said("Noooo, pleeease! Goood. Aaargh!"), said("no please good argh"));
    assert_eq!(said("hmmm mmmm shhhh zzz grrr aaaa"), "HH M M SH Z G ER AA");
    assert_eq!(said(&format!("N{}", "o".repeat(500))), "N OW");
}

#[test]
fn a_stutter_repeats_the_sound_and_not_the_letter() {
    assert_eq!(said("w-w-what"), "W W W AH T");
    assert_eq!(said("Th-the c-city"), "DH DH AH S S IH T IY");
    assert_eq!(said("I-I'm"), "AY AY M");
}

#[test]
fn short_unknown_capitals_may_be_spelt_out() {
    assert_eq!(said("NPC NPCs"), "EH N P IY S IY EH N P IY S IY Z");
    assert_eq!(variants("ZORG")[0], variants("zorg")[0]);
    assert!(variants("ZORG").contains(&said("z o r g")));
    assert_eq!(variants("ZYRTHAK"), variants("Zyrthak"));
}

#[test]
fn titles_and_signs_are_said_in_full() {
    assert_eq!(
        said("Dr. & Lt. Smith + Mr. Li"),
        said("doctor and lieutenant smith plus mister li")
    );
    assert_eq!(said("S.O.S."), "EH S OW EH S");
    assert!(variants("VIII").contains(&said("the eighth")));
}

#[test]
fn other_scripts_are_words_without_a_sound() {
    for text in ["こんにちは", "Привет", "{player name}", &"ab".repeat(5_000)] {
        assert!(variants(text).is_empty());
    }
}
