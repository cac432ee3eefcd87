//! Takes one step from ready to done: skipped, refused, reused, or run and written.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;

use cuebake_job::{Artifact, Diagnostic, Product, Severity};

use crate::digest::Digest;
use crate::files::{FileId, Files};
use crate::graph::{Graph, replaces_an_input};
use crate::host::{Seen, StepHost};
use crate::journal::{Journal, Record, Warning};
use crate::outputs;
use crate::report::{Observer, Status, StepReport};
use crate::run::{Mode, Settings};
use crate::schedule::Schedule;
use crate::step::{Step, StepId};

pub struct Performer<'a> {
    pub steps: &'a [Step],
    pub settings: &'a Settings,
    pub observer: &'a dyn Observer,
    pub files: &'a Files,
    pub journal: &'a Journal,
    pub graph: &'a Graph,
    pub schedule: &'a Schedule<'a>,
    pub done: &'a [OnceLock<Done>],
}

pub struct Done {
    pub report: StepReport,
    values: Vec<Vec<u8>>,
}

impl Performer<'_> {
    pub fn perform(&self, id: StepId) {
        let cost_done = AtomicU64::new(0);
        let done = self.done[id].get_or_init(|| self.reuse_or_run(id, &cost_done));
        self.observer.advanced(self.steps[id].cost - cost_done.into_inner());
        self.observer.finished(&done.report);
    }

    fn reuse_or_run(&self, id: StepId, cost_done: &AtomicU64) -> Done {
        let (step, node) = (&self.steps[id], &self.graph.nodes[id]);
        let done = |status, diagnostics, outputs: &[(FileId, Digest)], values| {
            outputs.iter().for_each(|&(file, _)| self.files.claim(file));
            let outputs = outputs.iter().map(|&(file, _)| self.files.path(file)).collect();
            Done {
                report: StepReport { status, is_counted: step.is_counted, outputs, diagnostics },
                values,
            }
        };
        if let Some(refusal) = &node.refusal {
            return done(Status::Failed, vec![*refusal.clone()], &[], Vec::new());
        }
        let earlier = |&id: &StepId| self.done[id].get().expect("earlier steps are done");
        let succeeded = |done: &Done| matches!(done.report.status, Status::Ran | Status::Reused);
        if !node.before.iter().map(earlier).all(succeeded) {
            return done(Status::Skipped, Vec::new(), &[], Vec::new());
        }
        let value = |(step, index): &(StepId, usize)| {
            earlier(step).values.get(*index).map_or(&[][..], Vec::as_slice)
        };
        let values: Vec<&[u8]> = step.follows.iter().map(value).collect();
        let keys = self.keeps_state(id).then(|| (self.identity(id), self.key(id, &values)));
        if let Some((identity, key)) = keys
            && let Some(record) = self.journal.records.get(&identity).filter(|r| self.holds(r, key))
        {
            let warnings = record.warnings.iter().map(|w| w.repeat(self.files)).collect();
            return done(Status::Reused, warnings, &record.outputs, record.values.clone());
        }

        let (product, mut seen) = self.run(id, &values, cost_done);
        let digest =
            |artifact: &Artifact| (self.files.id(&artifact.path), Digest::of(&artifact.bytes));
        let outputs: Vec<(FileId, Digest)> = product.artifacts.iter().map(digest).collect();
        if !seen.diagnostics.iter().any(Diagnostic::is_error) {
            seen.diagnostics.extend(self.deliver(&product.artifacts, &outputs));
        }
        if seen.diagnostics.iter().any(Diagnostic::is_error) {
            return done(Status::Failed, seen.diagnostics, &[], Vec::new());
        }
        if let Some((identity, key)) = keys.filter(|_| self.journal.is_kept()) {
            self.journal.save(
                identity,
                self.record(id, key, &seen, &outputs, &product),
                self.files,
            );
        }
        done(Status::Ran, seen.diagnostics, &outputs, product.values)
    }

    fn keeps_state(&self, id: StepId) -> bool {
        self.settings.root.is_some() && self.steps[id].job.is_worth_keeping()
    }

    /// What makes a step the same step in the next run.
    fn identity(&self, id: StepId) -> Digest {
        let node = &self.graph.nodes[id];
        self.with_names(
            &[self.steps[id].job.kind().as_bytes()],
            node.inputs[..1].iter().chain(&node.outputs),
        )
    }

    fn key(&self, id: StepId, values: &[&[u8]]) -> Digest {
        let options = self.steps[id].job.options();
        let values: Vec<[u8; 32]> = values.iter().map(|value| Digest::of(value).0).collect();
        self.with_names(
            &[self.settings.build.as_bytes(), &options, values.as_flattened()],
            &self.graph.nodes[id].inputs,
        )
    }

    fn with_names<'f>(
        &self,
        parts: &[&[u8]],
        files: impl IntoIterator<Item = &'f FileId>,
    ) -> Digest {
        let names: Vec<_> = files.into_iter().map(|&file| self.files.name(file)).collect();
        Digest::of_parts(parts.iter().copied().chain(names.iter().map(|n| n.as_encoded_bytes())))
    }

    fn reads_digest(&self, reads: &[FileId]) -> Digest {
        let digests: Vec<[u8; 32]> = reads.iter().map(|&file| self.files.digest(file).0).collect();
        Digest::of(digests.as_flattened())
    }

    fn holds(&self, record: &Record, key: Digest) -> bool {
        record.key == key
            && self.reads_digest(&record.reads) == record.reads_digest
            && record.absences.iter().all(|&file| self.files.is_absent(file))
            && record.outputs.iter().all(|&(file, digest)| self.files.digest(file) == digest)
    }

    fn run(&self, id: StepId, values: &[&[u8]], cost_done: &AtomicU64) -> (Product, Seen) {
        let step = &self.steps[id];
        let host = StepHost {
            files: (self.journal.is_kept() && self.keeps_state(id)).then_some(self.files),
            schedule: self.schedule,
            observer: self.observer,
            values,
            cost: step.cost,
            cost_done,
            seen: Default::default(),
        };
        self.graph.nodes[id].inputs.iter().for_each(|&input| host.depend_on(input));
        // A fault in one job must not cost a batch its other 49,999.
        let result =
            catch_unwind(AssertUnwindSafe(|| step.job.run(&host))).unwrap_or_else(|panic| {
                let cause = panic.downcast_ref::<String>().map(String::as_str);
                let cause = cause.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
                let error =
                    Diagnostic::error(&step.source, format!("cuebake itself failed: {cause}"));
                Err(error.remedy("please report this fault, with the file"))
            });
        let mut seen = host.seen.into_inner();
        let product = result.map_err(|error| seen.diagnostics.push(error)).unwrap_or_default();
        (product, seen)
    }

    /// Writes the artifacts that differ from what is there, or says why not.
    fn deliver(&self, artifacts: &[Artifact], digests: &[(FileId, Digest)]) -> Vec<Diagnostic> {
        let (changed, digests): (Vec<&Artifact>, Vec<(FileId, Digest)>) =
            (artifacts.iter().zip(digests))
                .filter(|(_, (file, digest))| self.files.digest(*file) != *digest)
                .unzip();
        let mut undeclared =
            changed.iter().zip(&digests).filter(|(_, (file, _))| self.graph.is_source(*file));
        if let Some((artifact, _)) = undeclared.next() {
            return vec![replaces_an_input(&artifact.path)];
        }
        if self.settings.mode == Mode::Verify {
            let stale = |artifact: &&Artifact| {
                let state = if artifact.path.exists() { "out of date" } else { "missing" };
                Diagnostic::error(&artifact.path, format!("this output is {state}"))
                    .remedy("run the same command without --verify")
            };
            return changed.iter().map(stale).collect();
        }
        let mut errors: Vec<_> =
            changed.iter().filter_map(|a| outputs::obstacle(&a.path)).collect();
        if errors.is_empty() && self.settings.mode == Mode::Write {
            match outputs::write_all(&changed, self.journal.is_kept()) {
                Ok(()) => digests.iter().for_each(|&(file, digest)| self.files.wrote(file, digest)),
                Err(error) => errors.push(error),
            }
        }
        errors
    }

    fn record(
        &self,
        id: StepId,
        key: Digest,
        seen: &Seen,
        outputs: &[(FileId, Digest)],
        product: &Product,
    ) -> Record {
        let mut files = seen.files.clone();
        files.sort_unstable_by_key(|file| file.0);
        files.dedup();
        // A job that updates its own output has read the old one, and the new one is checked instead.
        files.retain(|file| outputs.iter().all(|(output, _)| output != file));
        let is_steady = |&file: &FileId| {
            self.files.digest(file) != Digest::UNKNOWN && self.files.is_unmoved(file)
        };
        // A step that cannot be reused is still recorded, since its outputs are ours to remove.
        let is_reusable = !seen.read_a_pipe && files.iter().all(is_steady);
        let (absences, reads): (Vec<FileId>, Vec<FileId>) =
            files.iter().partition(|&&file| self.files.digest(file) == Digest::ABSENT);
        Record {
            source: self.graph.nodes[id].inputs[0],
            key: if is_reusable { key } else { Digest::UNKNOWN },
            reads_digest: self.reads_digest(&reads),
            reads,
            absences,
            outputs: outputs.to_vec(),
            sources: product
                .artifacts
                .iter()
                .zip(outputs)
                .filter(|(a, _)| a.is_source)
                .map(|(_, output)| output.0)
                .collect(),
            values: product.values.clone(),
            warnings: seen
                .diagnostics
                .iter()
                .filter(|d| d.severity == Severity::Warning)
                .map(|d| Warning::new(d, self.files))
                .collect(),
        }
    }
}
