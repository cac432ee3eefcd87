use std::path::Path;

use cuebake_script::is_dialogue_table;

use crate::docx::{document, paragraph};
use crate::listing::{list, markdown, problems};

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

#[test]
fn a_sheet_has_choices_by_a_column_or_by_typed_marks() {
    let expected = [
        "Choice Ann> Pay | condition=if $rich",
        "  Command set $gold -= 1",
        "  Command fire paid",
        "  Variant Guard> Thanks.",
        "  Choice Leave",
        "    Jump Yard",
        "Choice Run",
        "Guard> - Next.",
    ];
    let columns = "Type,Depth,Speaker,Text,Condition,Commands,Go to\n\
        Choice,,Ann,Pay,$rich,\"set $gold -= 1\n<<fire paid>>\"\nvariant,1,Guard,Thanks.\n\
        Option,1,,Leave,,,Yard\nchoice,0,,Run\nLine,,Guard,- Next.";
    assert_eq!(list("a.csv", columns), expected);
    let marks = "Indent,Speaker,Text\n1,,- Ann: Pay <<if $rich>> <<set $gold -= 1>>\n2,,<<fire paid>>\n\
        2,Guard,=> Thanks.\n2,,- Leave -> Yard\n1,,- Run\n1,Guard,- Next.";
    assert_eq!(list("a.csv", marks), expected);
}

#[test]
fn a_rows_condition_covers_all_that_the_row_does() {
    assert_eq!(
        list("a.csv", "Who,Text,If,Jump,Type\nAnn,Go.,$a,→ Yard,Bark\n,<<wave>>,once"),
        [
            "Command if $a",
            "Ann> Go. | notes=Type: Bark",
            "Jump Yard",
            "Command endif",
            "Command once",
            "Command wave",
            "Command endonce"
        ]
    );
}

#[test]
fn a_depth_must_be_a_number() {
    assert_eq!(
        problems("a.csv", "Who,Text,Depth\nAnn,Go.,two"),
        [
            "this row's depth is not a whole number (row 2) | 2:1 Ann | Go. | two | write how many choices the row lies under, or leave the cell empty"
        ]
    );
}

#[test]
fn a_compiled_table_is_no_script_under_any_name() {
    let compiled = "Name,Conversation,Kind,Speaker,Text,Next,Else\na,Gate,line,Ann,Go.,,";
    for (name, text) in [("a.unreal.csv", "Speaker,Text\nAnn,Go."), ("copy.csv", compiled)] {
        assert_eq!(
            problems(name, text),
            [
                "this is a compiled table, not a script | convert the document that it was made from; to play the table, add --play"
            ]
        );
        assert!(!is_dialogue_table(Path::new(name), text.as_bytes()));
    }
}
