use crate::listing::{list, markdown};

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
