use crate::docx::{document, paragraph, run};
use crate::listing::{list, markdown, problems};

#[test]
fn choices_nest_and_a_sub_bullet_with_a_speaker_is_a_line() {
    assert_eq!(
        markdown(
            "- Mira: Ask\n  - Guard: What?\n  - The way\n\n    He points.\n    - -> Road\n- [Leave]\nGuard: Next."
        ),
        [
            "Choice Mira> Ask",
            "  Guard> What?",
            "  Choice The way",
            "    He points.",
            "    Jump Road",
            "Choice [Leave]",
            "Guard> Next."
        ]
    );
}

#[test]
fn every_arrow_jumps() {
    for arrow in ["->", "-->", "→", "–>", "—>", "\\-\\>"] {
        assert_eq!(markdown(&format!("{arrow} Old yard")), ["Jump Old yard"]);
        assert_eq!(markdown(&format!("- Run {arrow} Yard")), ["Choice Run", "  Jump Yard"]);
    }
}

#[test]
fn a_trailing_if_or_once_is_a_condition_and_other_commands_follow() {
    assert_eq!(
        markdown(
            "Ann: Hi. <<once>> #line:A1 #sad\n- Pay <<if $gold >= 2*3*4>> <<set $a = 1>> -> Shop\n\n-> Yard <<if $b>>\n<<if $c>>"
        ),
        [
            "Ann> Hi. | condition=once | id=A1 | tags=sad",
            "Choice Pay | condition=if $gold >= 2*3*4",
            "  Command set $a = 1",
            "  Jump Shop",
            "Jump Yard | condition=if $b",
            "Command if $c",
        ]
    );
}

#[test]
fn autocorrect_does_no_harm_to_commands_and_french_stays_speech() {
    assert_eq!(
        list(
            "a.txt",
            "«set $name = “Ann”»\n« endif »\n\n« on y va »\n\nAnn : Il a dit « stop ! » hier."
        ),
        [
            "Command set $name = \"Ann\"",
            "Command endif",
            "« on y va »",
            "Ann> Il a dit « stop ! » hier."
        ]
    );
}

#[test]
fn expressions_and_engine_tags_stay_exactly() {
    let text = "<color=red>{$a*$b*$_c_ + \"  // \"}</color> <b>is</b> \\{ #1";
    for name in ["a.md", "a.txt"] {
        assert_eq!(list(name, format!("Ann: {text}")), [format!("Ann> {text}")]);
    }
}

#[test]
fn a_line_group_nests_like_a_menu_in_every_kind_of_prose() {
    let text = "=> Guard (bored): Halt. <<if $a>> #line:x\n  Ann: Why?\n  => Rain falls.\n\
        => Guard: Stop. -> Cell\n\nAnn: So.";
    let word: String = text.lines().map(|line| paragraph("", line)).collect();
    for found in [list("a.md", text), list("a.txt", text), list("a.docx", document(&word, &[]))] {
        assert_eq!(
            found,
            [
                "Variant Guard> Halt. | direction=bored | condition=if $a | id=x",
                "  Ann> Why?",
                "  Variant Rain falls.",
                "Variant Guard> Stop.",
                "  Jump Cell",
                "Ann> So."
            ]
        );
    }
}

#[test]
fn every_double_arrow_starts_a_variant() {
    let expected = ["Variant Ann> Hi.", "Variant Ann> Ho."];
    for arrow in ["=>", "==>", "⇒", "🡺", "\\=\\>", "**=>**", "- =>"] {
        assert_eq!(markdown(&format!("{arrow} Ann: Hi.\n{arrow} **Ann:** Ho.")), expected);
    }
    let arrow = r#"<w:r><w:sym w:font="Wingdings" w:char="F0E8"/></w:r>"#;
    let word =
        ["Hi.", "Ho."].map(|it| format!("<w:p>{arrow}{}</w:p>", run("", &format!(" Ann: {it}"))));
    assert_eq!(list("a.docx", document(&word.concat(), &[])), expected);
}

#[test]
fn a_variant_needs_words() {
    assert_eq!(
        problems("a.md", "=> <<wave>>"),
        ["there are no words after this arrow | 1:1 => <<wave>> | write the line after the arrow"]
    );
}
