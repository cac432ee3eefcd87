//! JMdict, kept as one text and a flat list of its parts, which takes a quarter of the memory of a tree.

use std::collections::BTreeSet;
use std::io::{Read, Seek};
use std::path::Path;

use cuebake_job::Diagnostic;
use quick_xml::events::BytesStart;
use rustc_hash::FxHashSet;

use crate::dtd::Entities;
use crate::entry::{Entry, Part};
use crate::xml::{self, Format, Visitor, attribute};

pub const ENGLISH: &str = "eng";
pub const WHERE_TO_GET_JMDICT: &str = "download the dictionary from http://ftp.edrdg.org/pub/Nihongo/JMdict_e.gz, and pass it as it is";
const JMDICT: Format = Format { name: "JMdict", root: "JMdict", remedy: WHERE_TO_GET_JMDICT };
/// The entry that holds the file's date, and is no word.
const DATE_STAMP: u32 = 9_999_999;
const MOST_PARTS_OF_AN_ENTRY: usize = 5000;

#[derive(Default)]
pub struct Dictionary {
    /// As in 2026-04-01.
    pub date: Option<String>,
    /// Of the glosses in the entries that were kept.
    pub languages: BTreeSet<String>,
    tags: Entities,
    text: String,
    /// Each with the end of its text.
    parts: Vec<(Part, u32)>,
    /// Each `ent_seq`, with the end of its parts.
    entries: Vec<(u32, u32)>,
}

impl Dictionary {
    /// Keeps the entries that are `wanted`, with their glosses in English and in `language`.
    pub fn read(
        path: &Path,
        source: impl Read + Seek,
        language: &str,
        wanted: &dyn Fn(u32) -> bool,
    ) -> Result<Self, Diagnostic> {
        let (dictionary, seen) = Default::default();
        let mut reader =
            Reader { dictionary, seen, language, wanted, id: None, its_language: None };
        xml::walk(path, source, &JMDICT, &mut reader)?;
        Ok(reader.dictionary)
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn id(&self, index: usize) -> u32 {
        self.entries[index].0
    }

    pub fn entry(&self, index: usize) -> Entry<'_> {
        let (id, end) = self.entries[index];
        let first = index.checked_sub(1).map_or(0, |before| self.entries[before].1 as usize);
        let mut start = first.checked_sub(1).map_or(0, |before| self.parts[before].1 as usize);
        let parts = self.parts[first..end as usize].iter().map(|&(part, end)| {
            (part, &self.text[std::mem::replace(&mut start, end as usize)..end as usize])
        });
        Entry::of(id, parts)
    }

    pub fn has_examples(&self) -> bool {
        self.parts.iter().any(|(part, _)| *part == Part::Example)
    }

    /// A tag in the words of the file's own DTD.
    pub fn describe<'a>(&'a self, tag: &'a str) -> &'a str {
        self.tags.get(tag).map_or(tag, String::as_str)
    }

    pub fn tags(&self) -> impl Iterator<Item = &str> {
        self.tags.keys().map(String::as_str)
    }
}

struct Reader<'a> {
    dictionary: Dictionary,
    language: &'a str,
    wanted: &'a dyn Fn(u32) -> bool,
    seen: FxHashSet<u32>,
    id: Option<u32>,
    /// Of the open element.
    its_language: Option<String>,
}

impl Reader<'_> {
    fn push(&mut self, part: Part, text: &str) {
        let Dictionary { text: all, parts, .. } = &mut self.dictionary;
        // Control characters would part Anki's fields and a list's lines.
        match text.bytes().any(|byte| byte < b' ') {
            true => all.push_str(&text.replace(char::is_control, " ")),
            false => all.push_str(text),
        }
        parts.push((part, all.len() as u32));
    }

    fn push_tag(&mut self, part: Part, text: &str) {
        // A tool that rewrites the XML writes the entities out.
        let tags = &self.dictionary.tags;
        let is_name = !text.contains(' ') && tags.contains_key(text);
        let named =
            || tags.iter().filter(|(_, value)| *value == text).map(|(name, _)| name).min().cloned();
        match (!is_name).then(named).flatten() {
            Some(name) => self.push(part, &name),
            None => self.push(part, text),
        }
    }

    fn push_translated(&mut self, [english, wanted]: [Part; 2], text: &str) {
        let language = self.its_language.take();
        let language = language.as_deref().unwrap_or(ENGLISH);
        if english == Part::Gloss && !self.dictionary.languages.contains(language) {
            self.dictionary.languages.insert(language.into());
        }
        match language {
            ENGLISH => self.push(english, text),
            "jpn" if english != Part::Gloss => self.push(Part::Sentence, text),
            other if other == self.language => self.push(wanted, text),
            _ => {}
        }
    }

    fn finish_entry(&mut self) -> Result<(), String> {
        let Dictionary { parts, entries, .. } = &mut self.dictionary;
        let id = self.id.take().ok_or("this entry has no <ent_seq>")?;
        let own = &parts[entries.last().map_or(0, |last| last.1 as usize)..];
        if !own.iter().any(|(part, _)| *part == Part::Reading) {
            return Err(format!("entry {id} has no reading"));
        } else if own.len() > MOST_PARTS_OF_AN_ENTRY {
            return Err(format!(
                "entry {id} is over the limit of {MOST_PARTS_OF_AN_ENTRY} elements"
            ));
        }
        entries.push((id, parts.len() as u32));
        Ok(())
    }
}

impl Visitor for Reader<'_> {
    fn prolog(&mut self, comment: &str, entities: &Entities) {
        self.dictionary.date = comment.split_once("created:").map(|(_, date)| date.trim().into());
        self.dictionary.tags = entities.clone();
    }

    fn open(&mut self, name: &str, tag: &BytesStart) -> bool {
        match name {
            "sense" => self.push(Part::Sense, ""),
            "example" => self.push(Part::Example, ""),
            "gloss" | "ex_sent" => self.its_language = attribute(tag, "xml:lang"),
            "JMdict" => {
                self.dictionary.date = attribute(tag, "created").or(self.dictionary.date.take())
            }
            "pos" | "misc" | "field" | "dial" | "ke_inf" | "re_inf" => return true,
            _ => {}
        }
        false
    }

    fn close(&mut self, name: &str, text: &str) -> Result<bool, String> {
        match name {
            "ent_seq" => {
                let id =
                    text.parse().map_err(|_| format!("`{text:.40}` is not an entry's number"))?;
                if !self.seen.insert(id) {
                    return Err(format!("two entries have the number {id}"));
                }
                self.id = Some(id).filter(|&id| id != DATE_STAMP && (self.wanted)(id));
                return Ok(self.id.is_some());
            }
            "entry" => self.finish_entry()?,
            "re_nokanji" => self.push(Part::NoKanji, ""),
            _ if text.is_empty() => {}
            "keb" => self.push(Part::Kanji, text),
            "reb" => self.push(Part::Reading, text),
            "ke_inf" | "re_inf" => self.push_tag(Part::FormTag, text),
            "ke_pri" | "re_pri" => self.push(Part::Priority, text),
            "re_restr" => self.push(Part::OnlyWith, text),
            "stagk" => self.push(Part::OnlySpelt, text),
            "stagr" => self.push(Part::OnlyRead, text),
            "pos" => self.push_tag(Part::WordClass, text),
            "misc" | "field" | "dial" => self.push_tag(Part::SenseTag, text),
            "s_inf" => self.push(Part::Remark, text),
            "gloss" => self.push_translated([Part::Gloss, Part::ForeignGloss], text),
            "ex_srce" => self.push(Part::Source, text),
            "ex_text" => self.push(Part::AsWritten, text),
            "ex_sent" => self.push_translated([Part::Translation; 2], text),
            _ => {}
        }
        Ok(true)
    }
}
