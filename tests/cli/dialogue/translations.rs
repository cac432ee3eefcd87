use super::*;

const SCENE: &str =
    "Ann: I have {$gold} coins. #line:a\nBo: That is not enough. #line:b\n<<declare $gold = 0>>\n";
const FRENCH: &str =
    "id,en,fr\na,I have {$gold} coins.,J'ai {$gold} pièces.\nb,That is not enough.,Pas assez.\n";

#[test]
fn translations_become_columns_for_unity_and_godot_and_po_for_unreal() {
    let studio = studio(&[("s.md", SCENE), ("loc/fr.csv", FRENCH)]);
    studio.succeed("dialogue s.md --translations loc --format unreal,unity,godot --pseudo -o out");
    assert_eq!(column(&studio, "out/s.godot.csv", "fr"), ["J'ai {$gold} pièces.", "Pas assez."]);
    assert_eq!(column(&studio, "out/s.unity.csv", "French(fr)")[1], "Pas assez.");
    assert!(column(&studio, "out/s.godot.csv", "qps_ploc")[0].contains("{$gold}"));
    assert!(studio.read("out/s.fr.po").contains(
        "msgctxt \"s_unreal,b_Text\"\nmsgid \"That is not enough.\"\nmsgstr \"Pas assez.\""
    ));
    assert!(!studio.read("out/s.unreal.csv").contains("assez"));
}

#[test]
fn a_stale_translation_is_kept_and_marked_once_through_every_format() {
    let studio =
        studio(&[("s.md", &SCENE.replace("not enough", "not nearly enough")), ("0/s.csv", FRENCH)]);
    for (trip, format) in ["po", "xliff", "xlsx", "po", "godot"].iter().enumerate() {
        let result = studio.json(&format!(
            "dialogue s.md --translations {trip} --format {format} -o {}",
            trip + 1
        ));
        assert_eq!(
            result["diagnostics"][0]["message"], "1 translation is stale in fr, starting with b",
            "{format}"
        );
    }
    assert_eq!(studio.read("4/s.fr.po").matches("fuzzy").count(), 1);
    assert_eq!(column(&studio, "5/s.godot.csv", "fr")[1], "Pas assez.");
    assert_eq!(column(&studio, "5/s.godot.csv", "_stale"), ["", "fr"]);
}

#[test]
fn a_lost_placeholder_is_an_error_unless_the_writer_has_just_added_it() {
    let studio =
        studio(&[("s.md", SCENE), ("fr.csv", &FRENCH.replace("J'ai {$gold}", "J'ai des"))]);
    let result = studio.json("dialogue s.md --translations fr.csv");
    assert_eq!((&result["failed"], &result["diagnostics"][0]["line"]), (&1.into(), &2.into()));
    assert_eq!(
        result["diagnostics"][0]["message"],
        "the fr translation of a lacks the placeholder {$gold}"
    );
    studio.write("fr.csv", FRENCH);
    studio.write("s.md", SCENE.replace("enough", "enough, {$name}"));
    studio.succeed("dialogue s.md --translations fr.csv");
}

#[test]
fn a_translators_file_is_never_overwritten() {
    let studio = studio(&[("s.md", SCENE), ("fr.csv", FRENCH)]);
    studio.succeed("dialogue s.md --translations fr.csv --format xlsx,po");
    let edited = studio.read("s.fr.po").replace("Pas assez.", "Trop peu.") + "\n# mine\n";
    studio.write("s.fr.po", &edited);
    for (flags, cause) in [
        ("--translations s.fr.po", "an output would replace this input"),
        ("--translations s.translate.xlsx --format xlsx", "an output would replace this input"),
        ("--format xlsx", "this file holds translations, which the new one would not"),
    ] {
        assert_eq!(
            studio.json(&format!("dialogue s.md {flags}"))["diagnostics"][0]["message"],
            cause
        );
    }
    assert_eq!(studio.read("s.fr.po"), edited);
}
