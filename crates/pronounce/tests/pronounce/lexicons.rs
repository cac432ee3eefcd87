use cuebake_pronounce::{Lexicon, pronounce};

use crate::{variants, variants_with};

#[track_caller]
fn with(lexicon: &str, word: &str) -> Vec<String> {
    variants_with(word, &Lexicon::parse(lexicon).unwrap())
}

fn errors(lexicon: &str) -> Vec<String> {
    let errors = Lexicon::parse(lexicon).unwrap_err();
    errors.iter().map(|e| format!("{}:{} {}; {}", e.line, e.column, e.message, e.remedy)).collect()
}

#[test]
fn an_entry_may_be_typed_or_saved_in_any_way() {
    for lexicon in [
        "Qix Z ER1 TH AE K",
        "QIX(2)  Z ER1 TH AE2 K # the villain",
        "qix\tz er th ae k\n",
        "\u{feff}Qix: zur-thack",
        "Qix = ZUR thack",
        "Qix \"zur-thack\"",
        "\"Qix\",\"Z ER TH AE K\",\"a \"\"note\"\",\nover two lines\"\n",
        "Qix;zur-thack;;",
        "Qix,Z,ER1,TH,AE,K",
        "Qix Z ER1 TH AE K,,",
        ",Qix,zur-thack",
        "# names\n;;; old, new\n\n,,\nMira,\nQix,zur-thack",
        "Lord Qix: lord zur-thack",
        "Id,Name,Notes,Pronunciation\n7,Qix,a villain,zur-thack\n8,Mira,to do,",
    ] {
        assert_eq!(with(lexicon, "Qix")[0], "Z ER TH AE K", "{lexicon}");
    }
}

#[test]
fn a_title_and_a_header_define_no_words() {
    for lexicon in [
        "Names of the realm,\n,\nWord,Pronunciation\nQix,kicks",
        "Names of the realm\nWord  Sounds like\nQix kicks",
        "Names: a pronunciation guide\nWord,Say,Kind,Note\nQix,kicks,place name,pronounced fast",
        "Names and pronunciations\nQix kicks",
    ] {
        assert_eq!(with(lexicon, "Qix"), ["K IH K S"]);
        assert_eq!(with(lexicon, "names"), variants("names"));
        assert_eq!(with(lexicon, "word"), variants("word"));
    }
}

#[test]
fn syllables_are_read_as_pronunciation_guides_mean_them() {
    assert_eq!(with("Khajiit: kah-JEET", "Khajiit")[0], "K AA JH IY T");
    assert_eq!(with("Xu: zhoo-eye-vuh", "Xu")[0], "ZH UW AY V AH");
    assert_eq!(with("Sylvar: sil var", "Sylvar")[0], "S IH L V AA R");
}

#[test]
fn entries_win_over_the_dictionary_and_add_up() {
    assert_eq!(with("read R EH D", "Read"), ["R EH D"]);
    assert_eq!(with("Qix K IH K\nqix CH IY", "QIX"), ["K IH K", "CH IY"]);
    assert_eq!(with("勇者 Y UW SH AH", "勇者"), ["Y UW SH AH"]);
    assert_eq!(with("R2 AA R T UW D IY", "r2"), ["AA R T UW D IY"]);
}

#[test]
fn entries_serve_as_stems() {
    let lexicon = "Qix CH IY K\nJohn Y OW N";
    assert_eq!(with(lexicon, "Qix’s"), ["CH IY K S"]);
    assert_eq!(with(lexicon, "John's"), ["Y OW N Z"]);
    assert_eq!(with(lexicon, "qixed"), ["CH IY K T"]);
    assert_eq!(with(lexicon, "Q-Qiiiix")[0], "CH CH IY K");
    assert!(!pronounce("Qix's", &Lexicon::parse(lexicon).unwrap())[0].is_guessed);
}

#[test]
fn every_mistake_is_reported_with_its_place_and_a_remedy() {
    assert_eq!(
        errors("Zoë Z OH1 EE\n\nJax,\"J AE1 K S\"\nMira\nIo: ˈaɪoʊ\nOld Qix: kicks\nBo B OW3"),
        [
            "1:7 \"OH1\" is not an ARPAbet phone; did you mean \"OW\"?",
            "1:11 \"EE\" is not an ARPAbet phone; did you mean \"IY\"?",
            "3:6 \"J\" is not an ARPAbet phone; did you mean \"JH\"?",
            "4:1 \"Mira\" has no pronunciation; add one after the word, as in \"Zyrthak: zur-thack\"",
            "5:5 \"ˈaɪoʊ\" cannot be sounded out; respell it in English letters, as in \
                \"zur-thack\", or give ARPAbet phones, as in \"Z ER TH AE K\"",
            "6:1 \"Old Qix\" is more than one word; give each word a line of its own",
            "7:6 \"OW3\" is not an ARPAbet phone; did you mean \"OW\"?",
        ]
    );
}
