//! The recording sheets: a summary, then one sheet for each part.

use cuebake_story::Kind;
use cuebake_table::{Cell, Column, Sheet, write_workbook};
use rustc_hash::FxHashMap;

use crate::news::parts;
use crate::table::{Row, Table};

const SUMMARY: [(&str, u16); 3] = [("Speaker", 28), ("Lines", 10), ("Words", 10)];
const LINES: [(&str, u16); 7] = [
    ("File", 26),
    ("Conversation", 18),
    ("Cue", 36),
    ("Line", 52),
    ("Direction", 26),
    ("Notes", 26),
    ("ID", 22),
];

/// A choice is read, not heard, unless the writer gave it a speaker.
pub fn is_spoken(row: &Row) -> bool {
    row.kind == Kind::Line || row.kind == Kind::Choice && !row.speaker.is_empty()
}

pub fn write(table: &Table) -> Result<Vec<u8>, String> {
    let columns = |titles: &[(&'static str, u16)]| {
        titles.iter().map(|&(title, width)| Column { title, width, is_hidden: false }).collect()
    };
    // The cue is what leads to a line in the story, which after a menu is not the row above it.
    let mut cues = FxHashMap::<&str, Row>::default();
    for row in table.rows() {
        let cue = if row.kind.is_shown() { Some(row) } else { cues.get(row.name).copied() };
        let before = cues.get(row.name).copied();
        for (target, cue) in [(row.next, cue), (row.otherwise, before)] {
            cue.into_iter().for_each(|cue| _ = cues.entry(target).or_insert(cue));
        }
    }
    let mut lines = FxHashMap::<&str, Vec<Vec<Cell>>>::default();
    for row in table.rows().filter(is_spoken) {
        let cue = cues.get(row.name).map(|cue| {
            [cue.speaker, if cue.speaker.is_empty() { "" } else { ": " }, cue.text].concat()
        });
        let (file, cue) = (format!("{}.wav", row.name), cue.unwrap_or_default());
        let cells = [
            file.into(),
            row.conversation.into(),
            cue.into(),
            row.text.into(),
            row.direction.into(),
            row.notes.into(),
            row.name.into(),
        ];
        lines.entry(row.speaker).or_default().push(cells.map(Cell::Text).into());
    }
    let parts = parts(table.rows().filter(is_spoken).map(|row| (row.speaker, row.text)));
    let counts = parts.iter().map(|part| {
        vec![Cell::Text(part.name().into()), Cell::Count(part.lines), Cell::Count(part.words)]
    });
    let mut sheets =
        vec![Sheet { name: "Summary", columns: columns(&SUMMARY), rows: counts.collect() }];
    for part in &parts {
        sheets.push(Sheet {
            name: part.name(),
            columns: columns(&LINES),
            rows: lines.remove(part.speaker).unwrap_or_default(),
        });
    }
    write_workbook(&sheets)
}
