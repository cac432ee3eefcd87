use crate::{refusal, rows};

#[test]
fn each_delimiter_is_found_under_a_title_and_among_commas() {
    for delimiter in [";", "\t", "|"] {
        let text =
            "Act 1, scene 2\nWho@Text\nMira@Well, no\nGuard@Go, then\n".replace('@', delimiter);
        assert_eq!(
            rows("a.csv", text),
            ["a:1:Act 1, scene 2", "a:2:Who|Text", "a:3:Mira|Well, no", "a:4:Guard|Go, then"]
        );
    }
    assert_eq!(rows("a.csv", "Who,Text\nMira,Stop; wait"), ["a:1:Who|Text", "a:2:Mira|Stop; wait"]);
}

#[test]
fn excels_separator_line_is_obeyed_and_counted() {
    assert_eq!(rows("a.csv", "\u{feff}sep=;\r\na,b,c;d\r\n"), ["a:2:a,b,c|d"]);
}

#[test]
fn rows_are_numbered_by_the_line_they_start_on() {
    let text = "\na,\"b\r\nc\"\r\n\r\n , ,\r\n,d,,\r\n";
    assert_eq!(rows("a.csv", text), ["a:2:a|b\nc", "a:6:|d"]);
}

#[test]
fn a_space_after_a_delimiter_is_text_unless_it_is_the_rule() {
    assert_eq!(rows("a.csv", "a, b, c\nd, e,f"), ["a:1:a|b|c", "a:2:d|e|f"]);
    assert_eq!(rows("a.csv", "a,b,c\nd, e,f"), ["a:1:a|b|c", "a:2:d| e|f"]);
}

#[test]
fn excels_unicode_text_is_read() {
    let bytes: Vec<u8> = "\u{feff}é\t猫\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(rows("a.txt", bytes), ["a:1:é|猫"]);
}

#[test]
fn quotation_marks_that_are_part_of_the_text_stay() {
    assert_eq!(
        rows("a.tsv", "Mira\t\"Halt,\" he said\t5\" nail"),
        ["a:1:Mira|\"Halt,\" he said|5\" nail"]
    );
    assert_eq!(rows("a.csv", "Mira, \"Say \"\"no\"\", then\" ,x"), ["a:1:Mira|Say \"no\", then|x"]);
}

#[test]
fn an_unclosed_quote_is_refused_even_if_a_later_cell_is_quoted() {
    for rest in ["Guard,No", "Guard,\"No\""] {
        assert_eq!(
            refusal("a.csv", format!("Who,Text\nZoë,\"Wait\n{rest}\n")),
            "2:5 Zoë,\"Wait: this quotation mark opens a cell and is never closed; \
             close it at the end of the cell, or save the table as .xlsx"
        );
    }
}

#[test]
fn no_short_text_causes_a_panic() {
    let letters = ["\"", ",", ";", "\n", " ", "é"];
    for number in 0..6usize.pow(4) {
        let text: String = (0..4).map(|place| letters[number / 6usize.pow(place) % 6]).collect();
        if let Err(error) = cuebake_table::read_tables("a.csv".as_ref(), text.as_bytes()) {
            assert!(error.place.unwrap().text.contains('"'), "{text:?}");
        }
    }
}
