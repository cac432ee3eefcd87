use std::collections::BTreeMap;
use std::io::{Read, Seek};
use std::path::Path;

use cuebake_job::Diagnostic;
use quick_xml::events::BytesStart;

use crate::xml::{self, Format, Visitor, attribute};

const KANJIDIC: Format = Format {
    name: "KANJIDIC2",
    root: "kanjidic2",
    remedy: "download it from http://www.edrdg.org/kanjidic/kanjidic2.xml.gz, and pass it as it is",
};

#[derive(Default)]
pub struct Kanjidic {
    pub date: Option<String>,
    pub kanji: BTreeMap<char, Kanji>,
}

#[derive(Debug, Default)]
pub struct Kanji {
    pub meanings: Vec<String>,
    pub on: Vec<String>,
    /// A `.` stands before the kana that are written after the kanji.
    pub kun: Vec<String>,
    pub in_names: Vec<String>,
    pub strokes: Option<u8>,
    pub grade: Option<u8>,
}

impl Kanjidic {
    /// Meanings are in `language`, a code of two letters, where there are any, and else in English.
    pub fn read(path: &Path, source: impl Read + Seek, language: &str) -> Result<Self, Diagnostic> {
        let mut reader = Reader { language, ..Reader::default() };
        xml::walk(path, source, &KANJIDIC, &mut reader)?;
        Ok(reader.all)
    }
}

#[derive(Default)]
struct Reader<'a> {
    all: Kanjidic,
    language: &'a str,
    literal: Option<char>,
    kanji: Kanji,
    foreign: Vec<String>,
    /// The open reading's type, or the open meaning's language.
    kind: Option<String>,
}

impl Visitor for Reader<'_> {
    fn open(&mut self, name: &str, tag: &BytesStart) -> bool {
        match name {
            "reading" => self.kind = attribute(tag, "r_type"),
            "meaning" => self.kind = attribute(tag, "m_lang"),
            _ => {}
        }
        false
    }

    fn close(&mut self, name: &str, text: &str) -> Result<bool, String> {
        let kanji = &mut self.kanji;
        match (name, self.kind.as_deref()) {
            ("date_of_creation", _) => self.all.date = Some(text.into()),
            ("literal", _) => self.literal = text.chars().next(),
            ("grade", _) => kanji.grade = text.parse().ok(),
            // Any further counts are common mistakes.
            ("stroke_count", _) => kanji.strokes = kanji.strokes.or(text.parse().ok()),
            ("reading", Some("ja_on")) => kanji.on.push(text.into()),
            ("reading", Some("ja_kun")) => kanji.kun.push(text.into()),
            ("nanori", _) => kanji.in_names.push(text.into()),
            ("meaning", None | Some("en")) => kanji.meanings.push(text.into()),
            ("meaning", Some(language)) if language == self.language => {
                self.foreign.push(text.into())
            }
            ("character", _) => {
                if !self.foreign.is_empty() {
                    kanji.meanings = std::mem::take(&mut self.foreign);
                }
                let literal = self.literal.take().ok_or("this character has no <literal>")?;
                self.all.kanji.insert(literal, std::mem::take(kanji));
            }
            _ => {}
        }
        Ok(true)
    }
}
