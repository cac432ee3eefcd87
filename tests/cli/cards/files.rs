//! The outputs, and how inputs are found.

use rusqlite::Connection;

use super::{DICTIONARY, cell, library};
use crate::studio::Studio;

#[test]
fn a_dropped_dictionary_becomes_a_deck_beside_it() {
    let studio = Studio::new();
    studio.write("downloads/JMdict_e", DICTIONARY);
    studio.run("downloads/JMdict_e").says(
        0,
        "
21 words
1 file converted: downloads/deck.apkg",
    );
    studio.write("downloads/tool.yaml", "cards: {jlpt: N4, format: [csv], name: n4}");
    studio.succeed("downloads");
    assert_eq!(studio.table("downloads/n4.vocabulary.csv").len(), 1);
}

#[test]
fn a_folder_run_passes_over_its_own_outputs_and_sources() {
    let studio = library();
    studio.write("list.csv", "word\n犬");
    for _ in 0..2 {
        assert_eq!(studio.counts("cards . --words list.csv --format csv"), [1, 0, 0]);
    }
}

#[test]
fn the_dictionarys_text_stays_text() {
    let studio = library();
    assert_eq!(
        cell(&studio.vocabulary("--all"), "タグ", "meaning"),
        " =1 <b> & {{c1::x}} [sound:y]"
    );
    studio.succeed("cards JMdict --all --format apkg,html");
    let safe = "=1 &lt;b&gt; &amp; &#123;&#123;c1::x&#125;&#125; &#91;sound:y]";
    assert!(studio.notes("deck.apkg").iter().any(|note| note.fields[3].contains(safe)));
    assert!(studio.read("deck.cards.html").contains(safe));
}

#[test]
fn the_database_finds_a_word_by_spelling_reading_and_meaning_without_a_scan() {
    let studio = library();
    studio.succeed("cards JMdict --format sqlite");
    let database = Connection::open(studio.path("deck.sqlite")).unwrap();
    for (table, key, wanted) in [
        ("spelling", "其れから", "それから"),
        ("reading", "めがね", "眼鏡"),
        ("keyword", "eat", "食べる"),
    ] {
        let query =
            format!("SELECT word FROM {table}s t JOIN words ON id = word_id WHERE t.{table} = ?");
        assert_eq!(database.query_row(&query, [key], |it| it.get(0)), Ok(wanted.to_owned()));
        let plan: String = database
            .query_row(&format!("EXPLAIN QUERY PLAN {query}"), [key], |it| it.get(3))
            .unwrap();
        assert!(plan.starts_with("SEARCH"), "{plan}");
    }
    let credits: String = database
        .query_row("SELECT value FROM about WHERE key = 'credits'", [], |it| it.get(0))
        .unwrap();
    assert!(credits.contains("2026-01-15") && credits.contains("CC BY-SA 4.0"));
}

#[test]
fn the_page_has_a_front_and_a_back_for_every_card() {
    let studio = library();
    studio.succeed("cards JMdict --reverse --kanjidic kanjidic.xml --format html");
    let page = studio.read("deck.cards.html");
    assert_eq!(page.matches("<article").count(), 2 * (2 * 21 + 2));
    assert!(page.contains("<ruby>学<rt>がっ</rt></ruby>") && !page.contains("{{"));
}
