//! Anki's package: a zip of a SQLite collection, in the layout that every Anki since 2.1 reads.

use std::io::{self, BufReader, Cursor, Write};

use rusqlite::{Connection, params};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::previous::content;
use super::{Fallible, Previous, collection, database};
use crate::notes::{NoteType, Pack, REVERSE_FIELD, TABLE, TYPES_REVISED, VOCABULARY, digest};

pub const COLLECTION: &str = "collection.anki21";
/// Anki takes an ID for a time in milliseconds, and renumbers one that is in use.
const FIRST_ID: i64 = TYPES_REVISED * 1000;
/// Past so many bytes, the quickest compression is worth its larger file.
const LARGE: u64 = 32 << 20;

const SCHEMA: &str = "
CREATE TABLE col (id integer PRIMARY KEY, crt integer, mod integer, scm integer, ver integer, dty integer,
    usn integer, ls integer, conf text, models text, decks text, dconf text, tags text);
CREATE TABLE notes (id integer PRIMARY KEY, guid text, mid integer, mod integer, usn integer, tags text,
    flds text, sfld integer, csum integer, flags integer, data text);
CREATE TABLE cards (id integer PRIMARY KEY, nid integer, did integer, ord integer, mod integer, usn integer,
    type integer, queue integer, due integer, ivl integer, factor integer, reps integer, lapses integer,
    left integer, odue integer, odid integer, flags integer, data text);
CREATE TABLE revlog (id integer PRIMARY KEY, cid integer, usn integer, ease integer, ivl integer,
    lastIvl integer, factor integer, time integer, type integer);
CREATE TABLE graves (usn integer, oid integer, type integer);";

pub fn write(pack: &dyn Pack, previous: &Previous) -> Fallible<Vec<u8>> {
    let file = database(SCHEMA, |database| fill(database, pack, previous))?;
    let level = if file.as_file().metadata()?.len() > LARGE { 2 } else { 6 };
    let options =
        SimpleFileOptions::default().compression_level(Some(level)).system(zip::System::Unix);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(COLLECTION, options)?;
    io::copy(&mut BufReader::with_capacity(1 << 18, file), &mut zip)?;
    zip.start_file("media", options)?;
    zip.write_all(b"{}")?;
    Ok(zip.finish()?.into_inner())
}

fn fill(database: &Connection, pack: &dyn Pack, previous: &Previous) -> Fallible<()> {
    let about = pack.about();
    // Anki replaces a note only with a newer one.
    let now = about.revised.unwrap_or(TYPES_REVISED).max(previous.revised + 1);
    let mut add_note =
        database.prepare("INSERT INTO notes VALUES (?, ?, ?, ?, -1, ?, ?, ?, ?, 0, '')")?;
    let mut add_card = database.prepare(
        "INSERT INTO cards VALUES (?, ?, ?, ?, ?, -1, 0, 0, ?, 0, 0, 0, 0, 0, 0, 0, 0, '')",
    )?;
    let (mut kinds, mut latest) = (Vec::<(&NoteType, i64)>::new(), previous.revised);
    for (place, mut note) in (1..).zip(pack.notes()) {
        let known =
            kinds.iter().position(|(kind, _)| kind.id == note.kind.id).unwrap_or_else(|| {
                kinds.push((
                    note.kind,
                    collection::deck_id(&collection::deck_name(&about, note.kind)),
                ));
                kinds.len() - 1
            });
        let old = previous.notes.get(&note.guid);
        previous.kept.update(|kept| kept + usize::from(old.is_some()));
        // A reverse card that has been studied must not go blank.
        if old.is_some_and(|old| old.is_reversed) {
            note.fields[REVERSE_FIELD] = "y".into();
        }
        if note.kind.id == TABLE.id {
            note.fields[3].clone_from(&about.style);
        }
        let is_reversed = note.kind.id == VOCABULARY.id && !note.fields[REVERSE_FIELD].is_empty();
        let (fields, tags) = (note.fields.join("\x1f"), format!(" {} ", note.tags.trim()));
        let revised =
            old.filter(|old| old.content == content(&fields, &tags)).map_or(now, |old| old.revised);
        let (id, sum) = (FIRST_ID + 2 * place, (digest(&note.fields[0]) >> 32) as i64);
        add_note.execute(params![
            id,
            note.guid,
            note.kind.id,
            revised,
            tags,
            fields,
            note.fields[0],
            sum
        ])?;
        for card in 0..=i64::from(is_reversed) {
            add_card.execute(params![id + card, id, kinds[known].1, card, revised, place])?;
        }
        latest = latest.max(revised);
    }
    let kinds = Vec::from_iter(kinds.into_iter().map(|(kind, _)| kind));
    let [settings, models, decks, presets] =
        collection::describe(&about, &kinds).map(|json| json.to_string());
    let row = params![TYPES_REVISED, latest * 1000, FIRST_ID, settings, models, decks, presets];
    database.execute("INSERT INTO col VALUES (1, ?, ?, ?, 11, 0, 0, 0, ?, ?, ?, ?, '{}')", row)?;
    Ok(())
}
