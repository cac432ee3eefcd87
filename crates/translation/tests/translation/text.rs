use cuebake_translation::{lost_placeholders, pseudo};

#[test]
fn placeholders_may_move_and_repeat_but_not_change() {
    assert_eq!(lost_placeholders("{a} {b}", "{b} {a} {a}"), (vec![], vec![]));
    assert_eq!(lost_placeholders("{ {$gold} {$gold}", "{$or} }"), (vec!["{$gold}"], vec!["{$or}"]));
}

#[test]
fn the_words_inside_a_plural_are_the_translators() {
    let (source, translation) = ("{n, plural, other {# cats}}", "{n, plural, other {# chats}}");
    assert_eq!(lost_placeholders(source, translation), (vec![], vec![]));
    assert_eq!(lost_placeholders(source, "chats").0, [source]);
}

#[test]
fn a_mock_translation_is_longer_and_leaves_markup_alone() {
    assert_eq!(pseudo("Go now"), "[Ĝó ñóŵ~~]");
    assert_eq!(
        pseudo("<color={c}>a</color>{$gold}[i]Z[/i] < b [x]"),
        "[<color={c}>á</color>{$gold}[i]Ž[/i] < ƀ [ẋ]~~~~]"
    );
}
