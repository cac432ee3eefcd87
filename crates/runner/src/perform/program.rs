//! Runs a program, and works out afterwards what it read.

use std::path::PathBuf;
use std::time::{Instant, SystemTime};

use super::{Done, Performer};
use crate::digest::{Digest, TICK};
use crate::files::FileId;
use crate::program::Program;
use crate::program::launch::Launch;
use crate::record::Record;
use crate::report::{Reason, Status};
use crate::step::StepId;

impl Performer<'_> {
    pub(super) fn run_program(&self, id: StepId, program: &Program, key: Option<Digest>) -> Done {
        let (step, node) = (&self.steps[id], &self.graph.nodes[id]);
        let launch = Launch { step, program, jobserver: self.settings.jobserver.as_ref() };
        let declared = [&node.inputs[..], &program.input_ids(self.files)].concat();
        self.files.joint_digest(&declared);
        // Should we be killed now, the next run still knows these files for ours.
        let traces = launch.traces().into_iter();
        let traces = traces.map(|path| (self.files.id(&path), Digest::UNKNOWN)).collect();
        self.journal.save(node.identity, self.new_record(id, traces), self.files);
        // A header saved just before the run must not look as if it was saved during the step.
        std::thread::sleep(TICK.saturating_sub(self.start.elapsed()));

        let (started, clock, mut messages) = (SystemTime::now(), Instant::now(), Vec::new());
        let result = launch.run(&mut messages);
        let messages = String::from_utf8_lossy(&messages).into_owned();
        let headers = match result {
            Ok(headers) => headers,
            Err(error) => {
                let mut done = Done::new(Status::Failed, vec![error]);
                done.report.messages = messages;
                return done;
            }
        };
        let outputs = step.outputs.iter().chain(&program.by_products).filter_map(|path| {
            let (file, digest) = (self.files.id(path), Digest::of_file(path).ok()?);
            self.files.wrote(file, digest);
            Some((file, digest))
        });
        let mut record = self.new_record(id, outputs.collect());
        (record.messages, record.microseconds) = (messages, clock.elapsed().as_micros() as u64);
        if self.note_inputs(&mut record, program, &declared, &headers, started) {
            record.key = key.unwrap_or(Digest::UNKNOWN);
        }
        let done = self.succeeded(Status::Ran, &record);
        self.journal.save(node.identity, record, self.files);
        done
    }

    /// False if the program may have seen anything else than what is noted.
    fn note_inputs(
        &self,
        record: &mut Record,
        program: &Program,
        declared: &[FileId],
        headers: &[PathBuf],
        started: SystemTime,
    ) -> bool {
        let mut found: Vec<FileId> = headers.iter().map(|path| self.files.id(path)).collect();
        found.sort_unstable();
        found.dedup();
        found.retain(|file| !declared.contains(file));
        let seen = [declared, &found].concat();
        record.note_reads(&seen, self.files);
        if program.headers.is_some() {
            let texts = self.texts(program, record);
            let (search, unread) = self.searcher.retrace(&texts, &program.search, self.files);
            record.search = Some(search);
            found.extend(unread);
        }
        // These were hashed only afterwards, so their times must vouch for them.
        let is_older = |&file: &FileId| {
            self.files.digest(file) != Digest::ABSENT
                && (self.graph.is_output(file) || self.files.is_older(file, started))
        };
        found.iter().all(is_older) && seen.iter().all(|&file| self.is_steady(file))
    }

    /// The source and its headers, without the compiler.
    fn texts(&self, program: &Program, record: &Record) -> Vec<FileId> {
        let shared = program.input_ids(self.files);
        record.reads.iter().copied().filter(|file| !shared.contains(file)).collect()
    }

    pub(super) fn check_search(
        &self,
        id: StepId,
        program: &Program,
        record: &Record,
    ) -> Result<(), Reason> {
        let Some(before) = &record.search else { return Ok(()) };
        if self.files.joint_digest(&before.folders) == before.folders_digest {
            return Ok(());
        }
        let texts = self.texts(program, record);
        let (search, unread) = self.searcher.retrace(&texts, &program.search, self.files);
        if search.outcome != before.outcome {
            let newest = unread.into_iter().max_by_key(|&file| self.files.changed_at(file));
            return Err(Reason::Shadowed(newest.map(|file| self.files.path(file))));
        }
        let mut record = record.clone();
        record.search = Some(search);
        self.journal.save(self.graph.nodes[id].identity, record, self.files);
        Ok(())
    }
}
