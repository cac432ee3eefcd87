use crate::words;

fn texts(text: &str) -> String {
    words(text).into_iter().map(|word| word.text).collect::<Vec<_>>().join("|")
}

#[test]
fn words_keep_their_spelling_and_lose_the_sentence_punctuation() {
    assert_eq!(texts("GUARD: “Halt—don’t...move!”"), "GUARD|Halt|don’t|move");
    assert_eq!(texts("Wait--it's 1,250, or 3,4. No.I see"), "Wait|it's|1,250|or|3|4|No|I|see");
    assert_eq!(texts("Get 'em goin', 'listen' he said"), "Get|'em|goin'|listen|he|said");
}

#[test]
fn directions_tags_and_commands_are_not_spoken() {
    let line = "[laughs] Oh(very (very) softly)my <color=red><b>H</b>ero</color><br>go \
        <<if $gold > 3>> on #line:0a1f";
    assert_eq!(texts(line), "Oh|my|Hero|go|on");
}

#[test]
fn emphasised_words_are_spoken() {
    assert_eq!(texts("*so* __very__ un**believ**able ~~bad~~ `x`"), "so|very|unbelievable|bad|x");
}

#[test]
fn emoji_and_rulers_are_skipped() {
    assert_eq!(texts("Hi😀there ❤️ 👩‍👩‍👧 ℹ️ 1️⃣ 🇫🇷 ==== @#$%!"), "Hi|there");
}

#[test]
fn a_placeholder_is_one_word() {
    assert_eq!(texts("Take {player name}'s {0}!"), "Take|{player name}'s|{0}");
}

#[test]
fn an_unclosed_bracket_swallows_nothing() {
    assert_eq!(texts("a [b (c {d <e f"), "a|b|c|d|e|f");
    assert_eq!(texts("(sighs Well (laughs) no"), "sighs|Well|no");
    assert_eq!(texts("one (two\n\nthree) four"), "one|two|three|four");
    assert_eq!(texts("x < y and y > z"), "x|y|and|y|z");
}
