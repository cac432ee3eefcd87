use crate::listing::{list, markdown, read};

#[test]
fn every_usual_way_to_name_a_speaker_works_in_markdown_and_in_text() {
    let cues = [
        "Mira: Go.",
        "**Mira:** Go.",
        "**Mira**: Go.",
        "**Mira:**Go.",
        "**Mira: **Go.",
        "[Mira]: Go.",
        "Mira : Go.",
        "Mira\u{a0}: Go.",
        "Mira：Go.",
        "Mira:\tGo.",
        "Mira:\nGo.",
        "Mira:\n\nGo.",
        "Mira: “Go.”",
        "**Mira:**”Go.\"",
        "\u{200b}Mira: Go.",
        "        Mira: Go.",
    ];
    for (cue, name) in cues.iter().flat_map(|cue| [(cue, "a.md"), (cue, "a.TXT")]) {
        assert_eq!(list(name, cue), ["Mira> Go."], "{cue:?} in {name}");
    }
}

#[test]
fn a_name_may_be_in_any_script() {
    let names = [
        "ミラ",
        "Мира",
        "ميرا",
        "guard",
        "Guard 2",
        "Dr. O'Neil",
        "Old man",
        "Captain of the Guard",
        "???",
        "{$hero}",
    ];
    for name in names {
        assert_eq!(markdown(&format!("{name}: Go.")), [format!("{name}> Go.")]);
    }
}

#[test]
fn prose_with_a_colon_is_narration() {
    for text in [
        "At 10:30 the gate shuts.",
        "See https://example.com/gate for the map.",
        "The sign says: Keep out.",
        "She had one rule: never run.",
        "Remember: never run.",
        "Slowly, Mira turns: nobody.",
    ] {
        assert_eq!(markdown(text), [text]);
    }
}

#[test]
fn an_unlikely_name_is_a_speaker_if_it_recurs() {
    assert_eq!(markdown("The tall guard: Halt."), ["The tall guard: Halt."]);
    assert_eq!(
        markdown("The tall guard: Halt.\nThe tall guard: Stop."),
        ["The tall guard> Halt.", "The tall guard> Stop."]
    );
}

#[test]
fn a_play_names_its_speakers_with_full_stops() {
    let play = "FIRST ACT\n\n[Enter Ann.]\n\nAnn.  Is he in?\n\nMr. Gray.  [Bows.]  He is\n_not_ in.\n\n\
        Ann.  Oh.  [Sits down.]\n\nMr. Gray.  Quite.\n\nNight. The lamps are lit.";
    assert_eq!(
        list("play.txt", play),
        [
            "Heading FIRST ACT",
            "Direction Enter Ann.",
            "Ann> Is he in?",
            "Mr. Gray> He is not in. | rich=He is <i>not</i> in. | direction=Bows.",
            "Ann> Oh. | direction=Sits down.",
            "Mr. Gray> Quite.",
            "Night. The lamps are lit.",
        ]
    );
}

#[test]
fn wrapped_lines_join_and_adjacent_speeches_do_not() {
    let text = "ANN: There is one thing that I have wanted to ask, and it is this\nquestion: Why?\nBob: no idea\nCy: Nor I.";
    assert_eq!(
        list("a.txt", text),
        [
            "ANN> There is one thing that I have wanted to ask, and it is this question: Why?",
            "Bob> no idea",
            "Cy> Nor I."
        ]
    );
}

#[test]
fn in_text_that_is_not_wrapped_each_line_is_a_paragraph() {
    let long = "On and on. ".repeat(12);
    assert_eq!(list("a.txt", format!("Ann: {long}\nThe gate opens."))[1], "The gate opens.");
}

#[test]
fn directions_leave_the_speech_and_other_brackets_stay() {
    assert_eq!(
        markdown(
            "Ann (V.O.) (softly): (sits) Go *(points)*, now (or never).\n\
             Ann: Press [Space] and [wave]jump[/wave].\nAnn: (nods)\n\n(The gate opens.)"
        ),
        [
            "Ann> Go, now (or never). | direction=V.O.; softly; sits; points",
            "Ann> Press [Space] and [wave]jump[/wave].",
            "Ann> (nods)",
            "Direction The gate opens.",
        ]
    );
}

#[test]
fn only_quotes_around_the_whole_speech_are_dropped() {
    assert_eq!(markdown("Ann: \"Go\" means \"go\""), ["Ann> \"Go\" means \"go\""]);
}

#[test]
fn notes_are_kept_as_notes() {
    assert_eq!(
        markdown(
            "SCENE: A gate.\n**TODO:** trim\n// cold\nAnn: Go. // twice?\nBob: No. <!-- firm -->\n\n<!-- a\nb -->"
        ),
        [
            "Note SCENE: A gate.",
            "Note TODO: trim",
            "Note cold",
            "Ann> Go. | notes=twice?",
            "Bob> No. | notes=firm",
            "Note a",
            "Note b"
        ]
    );
}

#[test]
fn a_flat_list_before_the_first_speech_is_a_cast_list() {
    let text = "- Mira: a smuggler\n- A guard\n\nGuard: Halt.\n\n- Run\n- Stay";
    assert_eq!(
        markdown(text),
        ["Note Mira: a smuggler", "Note A guard", "Guard> Halt.", "Choice Run", "Choice Stay"]
    );
    assert_eq!(read("a.md", text).script.speakers, ["Guard"]);
    assert_eq!(
        markdown("- Stay\n- Run\n  Guard: Halt."),
        ["Choice Stay", "Choice Run", "  Guard> Halt."]
    );
}
