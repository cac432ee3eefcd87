use std::io::{Cursor, read_to_string};

use cuebake_table::{Cell, Column, Sheet, read_tables, write_workbook};

use crate::rows;

fn sheet<'a>(name: &'a str, rows: Vec<Vec<Cell<'a>>>) -> Sheet<'a> {
    Sheet { name, columns: vec![Column::new("A", 10), Column::new("B", 10)], rows }
}

fn part(bytes: &[u8], name: &str) -> String {
    read_to_string(zip::ZipArchive::new(Cursor::new(bytes)).unwrap().by_name(name).unwrap())
        .unwrap()
}

#[test]
fn text_stays_text_even_in_the_cells_still_to_be_typed() {
    let cells = vec![vec!["=5 coins".into()], vec![" 007\r\n_x000D_".into(), Cell::Count(3)]];
    let bytes = write_workbook(&[sheet("S", cells)]).unwrap();
    assert_eq!(rows("a.xlsx", &bytes), ["S:1:A|B", "S:2:=5 coins", "S:3: 007\r\n_x000D_|3"]);
    let (page, styles) = (part(&bytes, "xl/worksheets/sheet1.xml"), part(&bytes, "xl/styles.xml"));
    let style = page.split_once("<c r=\"B2\" s=\"").unwrap().1.split('"').next().unwrap();
    let mut formats = styles.split_once("<cellXfs").unwrap().1.split("<xf ").skip(1);
    let format = formats.nth(style.parse().unwrap()).unwrap();
    assert!(format.starts_with("numFmtId=\"49\""), "{format}");
    assert!(page.contains("state=\"frozen\"") && page.contains("<autoFilter ref=\"A1:B3\""));
}

#[test]
fn equal_sheets_give_equal_bytes_at_any_time() {
    let write = || write_workbook(&[sheet("S", vec![vec!["a".into()]])]).unwrap();
    assert_eq!(write(), write());
    assert_eq!(part(&write(), "docProps/core.xml").matches("2000-01-01T00:00:00Z").count(), 2);
}

#[test]
fn any_sheet_name_is_made_legal_and_unique() {
    let long = "🐈".repeat(40);
    let wanted = ["Mira", "MIRA", "", "'a/b?'", "History", &long, &long];
    let bytes = write_workbook(&wanted.map(|name| sheet(name, vec![]))).unwrap();
    let tables = read_tables("a.xlsx".as_ref(), &bytes).unwrap();
    let names: Vec<_> = tables.iter().map(|table| &table.name).collect();
    let (first, second) = ("🐈".repeat(15), "🐈".repeat(13) + " (2)");
    assert_eq!(names, ["Mira", "MIRA (2)", "Sheet", "a b", "History (2)", &first, &second]);
}

#[test]
fn what_excel_cannot_hold_is_an_error() {
    assert_eq!(
        write_workbook(&[sheet("S", vec![vec!["a".repeat(32_768).into()]])]).unwrap_err(),
        "cell A2 of \"S\" is longer than the 32,767 characters that Excel allows"
    );
    assert_eq!(
        write_workbook(&[sheet("S", vec![vec![]; 1_048_576])]).unwrap_err(),
        "the sheet \"S\" has more rows or columns than Excel allows"
    );
}
