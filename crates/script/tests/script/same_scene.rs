use crate::docx::{bullet, document, paragraph, styled};
use crate::listing::list;

#[test]
fn a_scene_is_the_same_in_every_format() {
    let typed = "# Gate\nGUARD: Halt. Who goes there?\nMIRA (quietly): I have {$gold} coins.\n\n(He waits.)\n";
    let word = styled("Heading1", "Gate")
        + &typed.lines().skip(1).map(|line| paragraph("", line)).collect::<String>();
    let fdx = [
        ("Scene Heading", "Gate"),
        ("Character", "GUARD"),
        ("Dialogue", "Halt. Who goes there?"),
        ("Character", "MIRA"),
        ("Parenthetical", "(quietly)"),
        ("Dialogue", "I have {$gold} coins."),
        ("Action", "He waits."),
    ]
    .map(|(kind, text)| format!(r#"<Paragraph Type="{kind}"><Text>{text}</Text></Paragraph>"#));
    let files: [(&str, Vec<u8>); 6] = [
        ("a.md", typed.into()),
        ("a.txt", format!("\u{feff}{}", typed.replace('\n', "\r\n")).into()),
        ("a.docx", document(&word, &[])),
        ("a.fountain", ".Gate\n\nGUARD\nHalt.\nWho goes there?\n\nMIRA\n(quietly)\nI have {$gold} coins.\n\nHe waits.".into()),
        ("a.fdx", format!("<FinalDraft><Content>{}</Content></FinalDraft>", fdx.concat()).into()),
        ("a.csv", "Scene,Speaker,Text,Direction\nGate,GUARD,Halt. Who goes there?\nGate,MIRA,I have {$gold} coins.,quietly\n,,(He waits.)".into()),
    ];
    let expected = [
        "Heading Gate",
        "GUARD> Halt. Who goes there?",
        "MIRA> I have {$gold} coins. | direction=quietly",
        "Direction He waits.",
    ];
    for (name, bytes) in files {
        assert_eq!(list(name, bytes), expected, "{name}");
    }
}

#[test]
fn a_branching_scene_is_the_same_in_markdown_text_and_word() {
    let typed = "# Gate\n<<on gate_reached>>\n\n- Show the pass <<if $has_pass>>\n  Guard: Go on.\n  -> Yard\n- Run\n  <<fire alarm>>\n";
    let bullets = [
        (0, "Show the pass «if $has_pass»"),
        (1, "Guard: Go on."),
        (1, "→ Yard"),
        (0, "Run"),
        (1, "<<fire alarm>>"),
    ];
    let word = styled("Heading1", "Gate")
        + &paragraph("", "«on gate_reached»")
        + &bullets.map(|(level, text)| bullet(level, text)).concat();
    let pasted: String = typed.lines().map(|line| paragraph("", line)).collect();
    let expected = [
        "Heading Gate",
        "Command on gate_reached",
        "Choice Show the pass | condition=if $has_pass",
        "  Guard> Go on.",
        "  Jump Yard",
        "Choice Run",
        "  Command fire alarm",
    ];
    assert_eq!(list("a.md", typed), expected);
    assert_eq!(list("a.txt", typed.replace("- ", "• ")), expected);
    assert_eq!(list("a.docx", document(&word, &[])), expected);
    assert_eq!(list("a.docx", document(&pasted, &[])), expected);
}
