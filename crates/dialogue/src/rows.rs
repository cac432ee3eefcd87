//! One document on its way through linking, and the rows that it ends as.

use std::borrow::Cow;

use cuebake_job::Diagnostic;
use cuebake_script::{Details, Element, Kind};

use crate::Options;
use crate::flow::{Flow, Node, Target};
use crate::ids::{Ledger, Line, Mint, Role, hash};
use crate::project::Document;
use crate::speakers::Speakers;
use crate::table::{Row, encode};
use crate::translations::too_long;

/// What Unreal deletes from a row's name, and what no file name can hold.
const UNSAFE_IN_ID: &[char] = &[',', '"', '\'', '/', '\\', '*', '?', '<', '>', '|'];

pub struct Reading<'a> {
    pub document: &'a Document,
    pub read: &'a cuebake_script::Document,
    pub flow: &'a Flow<'a>,
    /// The project's spelling of each of the script's speakers.
    pub speakers: Vec<&'a str>,
}

impl<'a> Reading<'a> {
    fn element(&self, node: &Node) -> &'a Element {
        &self.read.script.elements[node.element as usize]
    }

    fn speaker(&self, element: &Element) -> &'a str {
        element.speaker.map_or("", |speaker| self.speakers[speaker as usize])
    }

    fn conversation(&self, node: &Node) -> &'a str {
        self.flow.conversations[node.conversation as usize].name
    }

    pub fn shown(&self) -> impl Iterator<Item = &'a Node<'a>> + use<'a> {
        self.flow.nodes.iter().filter(|node| node.kind.is_shown())
    }

    /// The speaker and text of each line that someone says.
    pub fn spoken(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let elements = self.shown().map(|node| self.element(node));
        elements
            .filter(|e| e.kind == Kind::Line || e.speaker.is_some())
            .map(|e| (self.speaker(e), e.text.as_str()))
    }

    /// What translators are given for a shown node.
    pub fn source(&self, node: &Node, options: &Options) -> &'a str {
        let element = self.element(node);
        let rich = element
            .details
            .as_ref()
            .filter(|details| options.rich_text && !details.rich_text.is_empty());
        rich.map_or(&element.text, |details| &details.rich_text)
    }

    pub fn error(&self, element: usize, message: String, remedy: impl Into<String>) -> Diagnostic {
        self.read.point(element, Diagnostic::error(&self.document.path, message).remedy(remedy))
    }

    /// Its lines, to be given IDs.
    pub fn fill(&self, index: usize, ledger: &mut Ledger<'a>) {
        if ledger.role == Role::Neighbour {
            return;
        }
        ledger.lines.reserve(self.flow.nodes.len());
        for node in self.shown() {
            let element = self.element(node);
            let written = element
                .details
                .as_ref()
                .map(|details| details.id.as_str())
                .filter(|id| !id.is_empty());
            ledger.written_ids.extend(written.map(|id| (ledger.lines.len(), id)));
            ledger.lines.push(Line::new(
                index,
                self.conversation(node),
                self.speaker(element),
                &element.text,
            ));
        }
    }

    /// The problems that need no other document, but for who else speaks in the project.
    pub fn check(&self, speakers: &Speakers, options: &Options) -> Vec<Diagnostic> {
        let (path, script) = (&self.document.path, &self.read.script);
        let mut found = self.read.diagnostics.clone();
        found.extend(
            self.flow.problems.iter().map(|p| self.error(p.element, p.message.clone(), p.remedy)),
        );
        let doubts: Vec<_> = script.speakers.iter().map(|name| speakers.doubt(name)).collect();
        for node in self.shown() {
            let (index, element) = (node.element as usize, self.element(node));
            let doubt = element.speaker.and_then(|speaker| doubts[speaker as usize].as_ref());
            let doubt =
                doubt.map(|(message, remedy)| Diagnostic::warning(path, message).remedy(remedy));
            found.extend(
                doubt
                    .into_iter()
                    .chain(too_long(path, &element.text, options.max_length))
                    .map(|d| self.read.point(index, d)),
            );
            if let Some(Details { id, .. }) = element.details.as_deref()
                && (id.contains(UNSAFE_IN_ID)
                    || id.contains(char::is_whitespace)
                    || id.eq_ignore_ascii_case("none"))
            {
                found.push(self.error(
                    index,
                    format!("`{id}` cannot be a line's ID"),
                    "use letters, digits, `_` and `-`, and not the word None",
                ));
            }
        }
        if found.is_empty() && self.shown().next().is_none() {
            found.push(
                Diagnostic::warning(path, "nobody says anything in this document")
                    .remedy("write each speech as `Name: words`"),
            );
        }
        found
    }

    /// A name for every node: its line's ID, or else one that is drawn anew each run.
    pub fn names(
        &self,
        ids: Vec<Cow<'a, str>>,
        prefix: &str,
        mint: &mut Mint,
    ) -> Vec<Cow<'a, str>> {
        let mut ids = ids.into_iter();
        let name = |node: &Node| {
            let id = node.kind.is_shown().then(|| ids.next()).flatten();
            let key = || hash(&format!("{} {} {}", node.kind.name(), node.command, node.condition));
            id.unwrap_or_else(|| mint.fresh(prefix, self.conversation(node), key()).into())
        };
        self.flow.nodes.iter().map(name).collect()
    }

    /// `landings` are the names of the rows that the jumps lead to.
    pub fn encode_rows(
        &self,
        names: &[Cow<str>],
        landings: &[&str],
        options: &Options,
        bytes: &mut Vec<u8>,
    ) {
        let name = |target| match target {
            Target::End => "",
            Target::Node(node) => &*names[node as usize],
            Target::Jump(jump) => landings[jump as usize],
        };
        let (mut asides, none) = (&self.flow.asides[..], Details::default());
        for (index, node) in self.flow.nodes.iter().enumerate() {
            let own;
            (own, asides) = asides
                .split_at(asides.iter().take_while(|aside| aside.0 as usize == index).count());
            let element = self.element(node);
            let details = element.details.as_deref().unwrap_or(&none);
            let [direction, notes] = self.remarks(node.element as usize, own);
            let (speaker, text, source) = match node.kind.is_shown() {
                true => (self.speaker(element), element.text.as_str(), self.source(node, options)),
                false => ("", "", ""),
            };
            let row = Row {
                name: &names[index],
                conversation: self.conversation(node),
                kind: node.kind,
                speaker,
                text,
                rich_text: if source.len() == text.len() { "" } else { source },
                next: name(node.exits[0]),
                otherwise: name(node.exits[1]),
                condition: node.condition,
                command: node.command,
                direction: &direction,
                notes: &notes,
                tags: &details.tags.join(" "),
            };
            encode(&row, bytes);
        }
    }

    /// The directions and the notes of an element and its asides, in reading order.
    fn remarks(&self, own: usize, asides: &[(u32, usize)]) -> [String; 2] {
        let elements = &self.read.script.elements;
        let mut remarks = [String::new(), String::new()];
        if asides.is_empty() && elements[own].details.is_none() {
            return remarks;
        }
        let mut indexes: Vec<usize> = asides.iter().map(|aside| aside.1).chain([own]).collect();
        indexes.sort_unstable();
        indexes.dedup();
        for element in indexes.into_iter().map(|index| &elements[index]) {
            let details = element.details.as_deref();
            let columns = [
                (Kind::Direction, details.map(|d| &d.direction), "; "),
                (Kind::Note, details.map(|d| &d.notes), "\n"),
            ];
            for (remark, (kind, attached, separator)) in remarks.iter_mut().zip(columns) {
                for text in (element.kind == kind)
                    .then_some(&element.text)
                    .into_iter()
                    .chain(attached)
                    .filter(|text| !text.is_empty())
                {
                    remark.extend([if remark.is_empty() { "" } else { separator }, text]);
                }
            }
        }
        remarks
    }
}
