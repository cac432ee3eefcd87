//! What the cards say, beside other people's answers.

use std::collections::HashMap;
use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result, ensure};

use crate::process::Run;
use crate::workspace::Workspace;

type Row = HashMap<String, String>;

/// The vocabulary that these flags give, as its CSV has it.
fn vocabulary(workspace: &Workspace, flags: &str) -> Result<Vec<Row>> {
    workspace.tool(&format!("cards {flags} -q --format csv")).run()?;
    let mut table = csv::Reader::from_path(workspace.path("deck.vocabulary.csv"))?;
    Ok(table.deserialize().collect::<Result<_, _>>()?)
}

fn unpacked(workspace: &Workspace, name: &str) -> Result<String> {
    workspace.command("gzip", "-dc").arg(workspace.cards().join("data").join(name)).stdout_text()
}

fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole as f64
}

/// Each of the oracle's pairs is made an entry, so that every row is asked, not only headwords.
pub fn furigana(workspace: &Workspace) -> Result<()> {
    workspace.link_dictionaries()?;
    let oracle = unpacked(workspace, "furigana-oracle.txt.gz")?;
    let oracle = Vec::from_iter(oracle.lines().map(|line| Vec::from_iter(line.split('|'))));
    let mut entries = String::new();
    for (number, row) in oracle.iter().enumerate() {
        let forms =
            format!("<k_ele><keb>{}</keb></k_ele><r_ele><reb>{}</reb></r_ele>", row[0], row[1]);
        writeln!(
            entries,
            "<entry><ent_seq>{number}</ent_seq>{forms}<sense><gloss>-</gloss></sense></entry>"
        )?;
    }
    fs::write(workspace.path("pairs.xml"), format!("<JMdict>{entries}</JMdict>"))?;
    let rows = vocabulary(workspace, "pairs.xml --all --order given --kanjidic kanjidic.gz")?;
    ensure!(rows.len() == oracle.len(), "{} cards from {} pairs", rows.len(), oracle.len());
    let agreeing =
        rows.iter().zip(&oracle).filter(|(ours, row)| spans(&ours["furigana"]).0 == row[2]);
    workspace.expect("% of the oracle's rows", percent(agreeing.count(), oracle.len()), 98.0..);

    for flags in ["", "--kanjidic kanjidic.gz"] {
        let rows = vocabulary(workspace, &format!("JMdict_e.gz --all {flags}"))?;
        let hiragana = |text: &str| {
            Vec::from_iter(
                text.chars().map(|it| it as u32 - 0x60 * u32::from(matches!(it, 'ァ'..='ヶ'))),
            )
        };
        let wrong = rows
            .iter()
            .filter(|row| hiragana(&spans(&row["furigana"]).1) != hiragana(&row["reading"]));
        let what = format!("of {} words, not spelling their reading {flags}", rows.len());
        workspace.expect(&what, wrong.count() as f64, ..=0.0);
    }
    Ok(())
}

/// Anki's furigana in the oracle's notation, and the reading that it spells.
fn spans(furigana: &str) -> (String, String) {
    let (mut spans, mut spelt, mut place) = (Vec::new(), String::new(), 0);
    for part in furigana.split(']') {
        let Some((before, reading)) = part.split_once('[') else {
            spelt += part;
            continue;
        };
        let (kana, base) = before.rsplit_once(' ').unwrap_or(("", before));
        let start = place + kana.chars().count();
        place = start + base.chars().count();
        let end = if place - start > 1 { format!("-{}", place - 1) } else { String::new() };
        spans.push(format!("{start}{end}:{reading}"));
        spelt.extend([kana, reading]);
    }
    (spans.join(";"), spelt)
}

pub fn levels(workspace: &Workspace) -> Result<()> {
    workspace.link_dictionaries()?;
    let mut wanted = HashMap::<String, String>::new();
    for row in
        csv::Reader::from_reader(unpacked(workspace, "jlpt-vocab.csv.gz")?.as_bytes()).deserialize()
    {
        let row: Row = row?;
        let easiest = wanted.entry(row["ent_seq"].clone()).or_default();
        *easiest = row["level"].clone().max(easiest.clone());
    }
    wanted.remove("");
    let rows = vocabulary(workspace, "JMdict_e.gz --jlpt N5,N4,N3,N2,N1 --sentences sentences.gz")?;
    let agreeing = rows.iter().filter(|row| wanted.get(&row["id"]) == Some(&row["level"])).count();
    println!("{} entries have a level here, and {} in the other list", rows.len(), wanted.len());
    workspace.expect("% of its entries at the same level", percent(agreeing, wanted.len()), 95.0..);
    for level in ["N5", "N4"] {
        let rows =
            vocabulary(workspace, &format!("JMdict_e.gz --jlpt {level} --sentences sentences.gz"))?;
        let count = rows.iter().filter(|row| !row["sentence"].is_empty()).count();
        workspace.expect(
            &format!("% of {level} with a sentence"),
            percent(count, rows.len()),
            90.0..,
        );
    }
    Ok(())
}

/// The entry, a column, a text, and whether the column has it.
const TRAPS: &[(&str, &str, &str, bool)] = &[
    ("1582820", "furigana", "入[い]り 口[ぐち]", true),
    ("1577670", "reading", "めがね", true),
    ("1275320", "meaning", "thick", true),
    ("1275320", "meaning", "illness", false),
    ("1532350", "word", "明るい", true),
    ("1042620", "word", "キログラム", true),
    ("1006980", "word", "それから", true),
    ("1000320", "word", "あそこ", true),
    ("1258330", "word", "犬", true),
    ("2301470", "meaning", "less-than mark (<)", true),
    ("1258560", "meaning", "R&D", true),
    ("1579470", "other_readings", "よん", true),
];

pub fn traps(workspace: &Workspace) -> Result<()> {
    workspace.link_dictionaries()?;
    let rows = vocabulary(workspace, "JMdict_e.gz --all")?;
    ensure!(rows.iter().all(|row| row["id"] != "9999999"), "the date stamp has a card");
    for &(id, column, text, is_wanted) in TRAPS {
        let cell = &rows.iter().find(|row| row["id"] == id).context(id)?[column];
        ensure!(cell.contains(text) == is_wanted, "{id}: the {column} is {cell}");
    }
    println!("{} traps avoided", TRAPS.len());

    let data = workspace.cards().join("data");
    for (sample, flags, column) in [
        ("JMdict-multilingual-sample.xml.gz", "--lang ger", "meaning"),
        ("JMdict_e_examp-sample.xml.gz", "", "sentence"),
    ] {
        std::os::unix::fs::symlink(data.join(sample), workspace.path(sample))?;
        let rows = vocabulary(workspace, &format!("{sample} --all {flags}"))?;
        let count = rows.iter().filter(|row| !row[column].is_empty()).count();
        workspace.expect(
            &format!("% of {sample} with a {column}"),
            percent(count, rows.len()),
            90.0..,
        );
    }
    Ok(())
}
