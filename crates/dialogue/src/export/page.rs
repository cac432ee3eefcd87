//! One offline page that plays the story.

use serde::Serialize;

use super::json;
use crate::Options;
use crate::table::Table;

const PAGE: &str = include_str!("page/page.html");
const STYLE: &str = include_str!("page/page.css");
const SCRIPT: &str = concat!(
    include_str!("page/expression.js"),
    include_str!("page/text.js"),
    include_str!("page/player.js"),
    include_str!("page/elements.js"),
    include_str!("page/playthrough.js"),
    include_str!("page/panel.js"),
    include_str!("page/view.js"),
);

#[derive(Serialize)]
struct Story<'a> {
    name: &'a str,
    source_language: &'a str,
    /// How many of the rows are the document's own. Those of its sequels follow.
    own_rows: usize,
    rows: Vec<json::Row<'a>>,
}

pub fn write(name: &str, table: &Table, options: &Options) -> Vec<u8> {
    let mut rows = json::rows(table);
    let own_rows = rows.len();
    rows.extend(table.others().map(json::Row::untranslated));
    let story = Story { name, source_language: &options.source_language, own_rows, rows };
    // With no `<`, nothing in it can end its script element.
    let story =
        serde_json::to_string(&story).expect("a story is plain data").replace('<', r"\u003c");
    // The story goes in last, since its text may hold any of the marks.
    let page = PAGE.replacen("/*STYLE*/", STYLE, 1).replacen("/*SCRIPT*/", SCRIPT, 1);
    page.replacen("/*STORY*/", &story, 1).into_bytes()
}
