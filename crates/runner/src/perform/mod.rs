//! Takes one step from ready to done: skipped, refused, reused, or run and written.

mod job;
mod program;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use cuebake_job::Diagnostic;

use crate::digest::Digest;
use crate::files::{FileId, Files};
use crate::graph::Graph;
use crate::journal::Journal;
use crate::program::search::Searcher;
use crate::program::tokens::Tokens;
use crate::record::Record;
use crate::report::{Observer, Reason, Status, StepReport};
use crate::run::{Mode, Settings};
use crate::schedule::Schedule;
use crate::step::{Step, StepId, Work};

/// Threads that only check stamps mostly wait for each other. Past this, files are being hashed.
const CHECKED_ALONE: Duration = Duration::from_millis(300);

pub struct Performer<'a> {
    pub steps: &'a [Step],
    pub settings: &'a Settings,
    pub observer: &'a dyn Observer,
    pub files: &'a Files,
    pub journal: &'a Journal,
    pub graph: &'a Graph,
    pub schedule: &'a Schedule<'a>,
    pub done: &'a [OnceLock<Done>],
    pub start: Instant,
    pub searcher: Searcher,
    pub tokens: Option<Tokens>,
    pub has_failed: AtomicBool,
}

#[derive(Default)]
pub struct Done {
    pub report: StepReport,
    values: Vec<Vec<u8>>,
}

impl Done {
    fn new(status: Status, diagnostics: Vec<Diagnostic>) -> Self {
        Self { report: StepReport { status, diagnostics, ..Default::default() }, values: vec![] }
    }
}

impl Performer<'_> {
    pub fn perform(&self, id: StepId, call_others: &dyn Fn()) {
        if self.start.elapsed() > CHECKED_ALONE {
            call_others();
        }
        let (step, cost_done) = (&self.steps[id], AtomicU64::new(0));
        let mut done = self.reuse_or_run(id, &cost_done, call_others);
        done.report.is_counted = step.is_counted;
        if done.report.status == Status::Failed {
            self.has_failed.store(true, Relaxed);
        }
        self.observer.advanced(step.cost - cost_done.into_inner());
        self.observer.finished(step, &self.done[id].get_or_init(|| done).report);
    }

    fn reuse_or_run(&self, id: StepId, cost_done: &AtomicU64, call_others: &dyn Fn()) -> Done {
        let (step, node) = (&self.steps[id], &self.graph.nodes[id]);
        if let Some(refusal) = &node.refusal {
            return Done::new(Status::Failed, vec![*refusal.clone()]);
        }
        let earlier = |id: StepId| self.done[id].get().expect("earlier steps are done");
        let follows_one =
            |status| node.before.iter().any(|&id| earlier(id).report.status == status);
        if !step.outlasts_failures && (follows_one(Status::Failed) || follows_one(Status::Skipped))
        {
            return Done::default();
        }
        let values: Vec<&[u8]> = (step.follows.iter().filter(|_| step.program().is_none()))
            .map(|&(step, index)| earlier(step).values.get(index).map_or(&[][..], Vec::as_slice))
            .collect();
        let is_blind = step.program().is_none() && follows_one(Status::Due);
        let key = self.keeps_state(id).then(|| self.key(id, &values));
        let reason = match key.zip(self.journal.records.get(&node.identity)) {
            None => Reason::New,
            Some((key, record)) => match self.check(id, record, key) {
                Ok(()) if is_blind => Reason::Inputs,
                Ok(()) => return self.succeeded(Status::Reused, record),
                Err(reason) => reason,
            },
        };
        call_others();
        let _token = self.tokens.as_ref().map(Tokens::take);
        if self.settings.fails_fast && self.has_failed.load(Relaxed) {
            return Done::default();
        }
        let started = self.start.elapsed();
        let mut done = match (&step.work, self.settings.mode) {
            (Work::Program(program), Mode::Write) => self.run_program(id, program, key),
            (Work::Job(job), mode) if mode != Mode::Dry && !is_blind => {
                self.run_job(id, job.as_ref(), key, &values, cost_done)
            }
            _ => self.due(id),
        };
        (done.report.started, done.report.took) = (started, self.start.elapsed() - started);
        done.report.reason = Some(reason);
        done
    }

    fn keeps_state(&self, id: StepId) -> bool {
        let is_trivial = matches!(&self.steps[id].work, Work::Job(job) if !job.is_worth_keeping());
        self.settings.root.is_some() && !is_trivial
    }

    fn key(&self, id: StepId, values: &[&[u8]]) -> Digest {
        let inputs = &self.graph.nodes[id].inputs;
        match &self.steps[id].work {
            // What a compiler makes does not depend on which build of ours starts it.
            Work::Program(program) => self.files.with_names(&[&program.fingerprint()], inputs),
            Work::Job(job) => {
                let values: Vec<[u8; 32]> =
                    values.iter().map(|value| Digest::of(value).0).collect();
                let parts = [self.settings.build.as_bytes(), &job.options(), values.as_flattened()];
                self.files.with_names(&parts, inputs)
            }
        }
    }

    fn check(&self, id: StepId, record: &Record, key: Digest) -> Result<(), Reason> {
        record.check(key, self.files)?;
        self.steps[id].program().map_or(Ok(()), |program| self.check_search(id, program, record))
    }

    fn succeeded(&self, status: Status, record: &Record) -> Done {
        let warnings = record.warnings.iter().map(|warning| warning.repeat(self.files));
        let mut done = Done::new(status, warnings.collect());
        done.report.outputs = self.claim(&record.outputs);
        (done.report.messages, done.values) = (record.messages.clone(), record.values.clone());
        done
    }

    fn claim(&self, outputs: &[(FileId, Digest)]) -> Vec<std::path::PathBuf> {
        outputs.iter().map(|&(file, _)| self.files.claim(file)).collect()
    }

    /// For a step that cannot run without writing.
    fn due(&self, id: StepId) -> Done {
        if self.settings.mode == Mode::Verify {
            let step = &self.steps[id];
            let error = job::out_of_date(step.outputs.first().unwrap_or(&step.source));
            return Done::new(Status::Failed, vec![error]);
        }
        self.graph.nodes[id].outputs.iter().for_each(|&file| self.files.expect(file));
        Done::new(Status::Due, Vec::new())
    }

    fn new_record(&self, id: StepId, outputs: Vec<(FileId, Digest)>) -> Record {
        Record::new(self.graph.nodes[id].inputs[0], self.steps[id].target.as_deref(), outputs)
    }

    /// Whether a file is still as this run first saw it.
    fn is_steady(&self, file: FileId) -> bool {
        self.files.digest(file) != Digest::UNKNOWN && self.files.is_unmoved(file)
    }
}
