use std::path::Path;

use cuebake_script::is_dialogue_table;

use crate::docx::{document, paragraph};
use crate::listing::{list, markdown};

#[test]
fn a_sheet_may_have_a_title_gaps_and_columns_in_any_order() {
    let csv = "Act one,,\n,,\nSCENE,Line ID,dialogue,Character,Direction,Notes,Condition,Take\n\
        Gate,A1,\"Halt,\nyou.\",Guard,(loud),Twice,$armed,3\n\n,,Rain falls.\nGate,,-> Yard\nYard,,,Ann";
    assert_eq!(
        list("a.csv", csv),
        [
            "Note Act one",
            "Heading Gate",
            "Guard> Halt, you. | direction=loud | condition=if $armed | id=A1 | notes=Twice\nTake: 3",
            "Rain falls.",
            "Jump Yard",
            "Heading Yard",
            "Note Ann",
        ]
    );
}

#[test]
fn only_a_table_with_both_columns_is_dialogue() {
    let is_dialogue = |text: &str| is_dialogue_table(Path::new("a.tsv"), text.as_bytes());
    assert!(is_dialogue("Speaker\tText\nAnn\tGo."));
    assert!(!is_dialogue("Name\tPrice\nSword\t3"));
    assert!(!is_dialogue("id\tconversation\ttext\na\tb\tc"));
}

#[test]
fn a_table_in_a_document_is_dialogue_with_or_without_a_header() {
    let expected = ["Ann> Go. | direction=softly", "Bob> No."];
    assert_eq!(markdown("Who | Line\n--- | ---\nAnn (softly) | Go.\nBob | No."), expected);
    assert_eq!(markdown("| \\*\\*Ann\\*\\* (softly) | Go. |\n|---|---|\n| Bob: | No. |"), expected);
    let row = |cells: [&str; 2]| {
        format!(
            "<w:tr>{}</w:tr>",
            cells.map(|text| format!("<w:tc>{}</w:tc>", paragraph("", text))).concat()
        )
    };
    let body = format!("<w:tbl>{}{}</w:tbl>", row(["Ann (softly)", "Go."]), row(["Bob", "No."]));
    assert_eq!(list("a.docx", document(&body, &[])), expected);
}

#[test]
fn any_other_table_is_notes() {
    assert_eq!(
        markdown("| Item | Price |\n|-|-|\n| Sword | 3 |"),
        ["Note Item | Price", "Note Sword | 3"]
    );
}
