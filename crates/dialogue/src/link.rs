//! The job that joins a project's documents, and yields one table for each.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use cuebake_job::{Diagnostic, Host, Job, Product, map_in_parallel, read_bytes};

use crate::flow::{self, Flow};
use crate::ids::{self, Assigned, Ledger, Objection, Role, file};
use crate::jumps::Directory;
use crate::project::Project;
use crate::rows::Reading;
use crate::speakers::{Speakers, read_cast};
use crate::table::{Head, encode};
use crate::translations::{Translations, pseudo_texts};
use crate::{Options, news};

/// A document's own problems travel in its table, so that they fail its export and no other.
#[derive(Debug)]
pub struct Link {
    project: Project,
    options: Options,
}

struct IdFile<'a> {
    path: &'a Path,
    /// `None` if there is no such file.
    text: Result<Option<String>, Diagnostic>,
}

impl Link {
    pub fn new(project: Project, options: Options) -> Self {
        Self { project, options }
    }

    fn read_documents(&self, host: &dyn Host) -> Vec<cuebake_script::Document> {
        map_in_parallel(host, self.project.documents.len(), |index| {
            let path = &self.project.documents[index].path;
            match host.open(path) {
                Ok(source) => cuebake_script::read(path, source),
                Err(error) => cuebake_script::read(path, Unreadable(error.kind())),
            }
        })
    }

    /// The documents' own first, then the orphans, then the neighbours.
    fn read_id_files(&self, host: &dyn Host) -> Vec<IdFile<'_>> {
        let own = self.project.documents.iter().map(|document| &document.id_file);
        let paths: Vec<&PathBuf> =
            own.chain(&self.project.orphans).chain(&self.project.neighbours).collect();
        map_in_parallel(host, paths.len(), |index| IdFile {
            path: paths[index],
            text: cuebake_job::read_text(host, paths[index], file::SIZE_LIMIT),
        })
    }

    fn ledgers<'a>(
        &self,
        readings: &[Reading<'a>],
        id_files: &'a [IdFile],
        problems: &mut [Vec<Diagnostic>],
    ) -> Vec<Ledger<'a>> {
        let mut ledgers = Vec::<Ledger>::new();
        for (index, id_file) in id_files.iter().enumerate() {
            let text = id_file.text.as_ref().map_err(Diagnostic::clone);
            let records = text.and_then(|text| {
                text.as_ref().map(|text| file::parse(id_file.path, text)).transpose()
            });
            let reading = readings.get(index);
            let role = match (reading, &records) {
                // The IDs of a document that cannot be read are not there for the taking.
                (Some(reading), _) if reading.read.script.elements.is_empty() => Role::Neighbour,
                (Some(_), Ok(None)) => Role::Newcomer,
                (Some(_), _) => Role::Document,
                (None, _) if index < readings.len() + self.project.orphans.len() => Role::Orphan,
                (None, _) => Role::Neighbour,
            };
            if let Err(error) = &records {
                // A damaged orphan may hold the IDs of any document that has none.
                let is_hit = |other: usize| {
                    other == index || role == Role::Orphan && ledgers[other].role == Role::Newcomer
                };
                (0..readings.len())
                    .filter(|&other| is_hit(other))
                    .for_each(|other| problems[other].push(error.clone()));
            }
            let prefix =
                reading.map(|reading| ids::prefix(&reading.document.name)).unwrap_or_default();
            let records = records.ok().flatten().unwrap_or_default();
            let mut ledger =
                Ledger { role, prefix, records, lines: Vec::new(), written_ids: Vec::new() };
            reading.into_iter().for_each(|reading| reading.fill(index, &mut ledger));
            ledgers.push(ledger);
        }
        ledgers
    }

    fn objections(
        &self,
        reading: &Reading,
        assigned: &Assigned,
        id_files: &[IdFile],
    ) -> Vec<Diagnostic> {
        let shown: Vec<usize> = reading
            .shown()
            .filter(|_| !assigned.objections.is_empty())
            .map(|node| node.element as usize)
            .collect();
        let describe = |objection: &Objection| {
            match *objection {
            Objection::Duplicate { line, ledger } => Some(reading.error(
                shown[line],
                format!("this line's ID, {}, is also another line's in {}", assigned.ids[line], id_files[ledger].path.display()),
                "change one of the two IDs if you wrote it, or else delete its row from the ID file of the copy",
            )),
            Objection::Copy { ledger } => (!self.options.new_ids).then(|| {
                let message = format!("this document has no ID file, and most of its lines are in {}", id_files[ledger].path.display());
                let remedy = "if it is a new draft, give it the old one's name in place of that; if it is a scene of its own, pass --new-ids once";
                Diagnostic::error(&reading.document.path, message).remedy(remedy)
            }),
        }
        };
        assigned.objections.iter().filter_map(describe).collect()
    }

    /// The bytes that a document's ID file should hold.
    fn id_file_bytes(
        &self,
        host: &dyn Host,
        old: &IdFile,
        new: String,
    ) -> Result<Vec<u8>, Diagnostic> {
        match &old.text {
            // Version control may have changed the line ends, and that is no reason to touch it.
            Ok(Some(text)) if text.trim_end() == new.trim_end() => read_bytes(host, old.path),
            _ if self.options.locked => Err(Diagnostic::error(
                old.path,
                "this ID file is out of date, and --locked forbids changing it",
            )
            .remedy("run without --locked, and commit the ID file with its document")),
            _ => Ok(new.into_bytes()),
        }
    }
}

impl Job for Link {
    fn kind(&self) -> &'static str {
        "dialogue-link"
    }

    fn options(&self) -> Vec<u8> {
        Vec::new()
    }

    fn is_worth_keeping(&self) -> bool {
        false
    }

    fn run(&self, host: &dyn Host) -> Result<Product, Diagnostic> {
        let (documents, options) = (&self.project.documents, &self.options);
        let read = self.read_documents(host);
        let flows: Vec<Flow> = read
            .iter()
            .zip(documents)
            .map(|(read, document)| flow::of(&read.script, &document.name))
            .collect();
        let cast = options.cast.as_ref().map(|path| read_cast(host, path)).transpose()?;
        let speakers = Speakers::of(read.iter().map(|read| &read.script), cast);
        let readings = documents.iter().zip(&read).zip(&flows).map(|((document, read), flow)| {
            let speakers =
                read.script.speakers.iter().map(|name| speakers.spelling(name)).collect();
            Reading { document, read, flow, speakers }
        });
        let readings: Vec<Reading> = readings.collect();
        let mut problems: Vec<Vec<Diagnostic>> =
            readings.iter().map(|reading| reading.check(&speakers, options)).collect();

        let id_files = self.read_id_files(host);
        let ledgers = self.ledgers(&readings, &id_files, &mut problems);
        let (mut assigned, mut mint) = ids::assign(&ledgers);
        let translations = Translations::read(host, options, &mint);
        let mut names = Vec::new();
        for (index, reading) in readings.iter().enumerate() {
            problems[index].extend(self.objections(reading, &assigned[index], &id_files));
            names.push(reading.names(
                std::mem::take(&mut assigned[index].ids),
                &ledgers[index].prefix,
                &mut mint,
            ));
        }

        let directory = Directory::new(documents, &flows);
        let mut values = Vec::new();
        for (index, ((reading, mut diagnostics), assigned)) in
            readings.iter().zip(problems).zip(assigned).enumerate()
        {
            let land = |&(element, target): &(usize, &str)| match directory.find(index, target) {
                Ok(landing) => {
                    landing.map_or("", |(document, node)| &*names[document][node as usize])
                }
                Err((message, remedy)) => {
                    diagnostics.push(reading.error(element, message, remedy));
                    ""
                }
            };
            let landings: Vec<&str> = reading.flow.jumps.iter().map(land).collect();
            let nodes = reading
                .flow
                .nodes
                .iter()
                .zip(&names[index])
                .filter(|_| options.pseudo || !options.translations.is_empty());
            let lines: Vec<_> = nodes
                .filter(|(node, _)| node.kind.is_shown())
                .map(|(node, id)| (&**id, reading.source(node, options)))
                .collect();
            let pseudo = options.pseudo.then(|| pseudo_texts(&lines));
            let languages = translations.of(&lines, pseudo.as_deref(), options, &mut diagnostics);

            let mut id_file = Vec::new();
            if !diagnostics.iter().any(Diagnostic::is_error) {
                let notes = news::changes(
                    &reading.document.path,
                    &assigned.changes,
                    ledgers[index].lines.len(),
                );
                notes.into_iter().for_each(|note| host.report(note));
                id_file = self
                    .id_file_bytes(host, &id_files[index], assigned.file)
                    .map_err(|e| diagnostics.push(e))
                    .unwrap_or_default();
            }
            let mut bytes = Vec::with_capacity(3 * id_file.len());
            encode(&Head { diagnostics, id_file: &id_file, languages }, &mut bytes);
            reading.encode_rows(&names[index], &landings, options, &mut bytes);
            values.push(bytes);
        }
        if options.stats {
            let parts = news::parts(readings.iter().flat_map(Reading::spoken));
            news::stats(&documents[0].path, &parts).for_each(|note| host.report(note));
        }
        Ok(Product { values, ..Product::default() })
    }
}

/// Lets the reader word the error for a file that could not be opened.
struct Unreadable(ErrorKind);

impl std::io::Read for Unreadable {
    fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
        Err(self.0.into())
    }
}
