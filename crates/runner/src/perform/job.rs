//! Runs a job, and writes what it made.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::atomic::AtomicU64;

use cuebake_job::{Artifact, Diagnostic, Job, Product, Severity};

use super::{Done, Performer};
use crate::digest::Digest;
use crate::files::FileId;
use crate::graph::replaces_an_input;
use crate::host::{Seen, StepHost};
use crate::outputs;
use crate::record::{Record, Warning};
use crate::report::Status;
use crate::run::Mode;
use crate::step::StepId;

impl Performer<'_> {
    pub(super) fn run_job(
        &self,
        id: StepId,
        job: &dyn Job,
        key: Option<Digest>,
        values: &[&[u8]],
        cost_done: &AtomicU64,
    ) -> Done {
        let key = key.filter(|_| self.journal.is_kept());
        let host = StepHost {
            files: key.map(|_| self.files),
            schedule: self.schedule,
            observer: self.observer,
            values,
            cost: self.steps[id].cost,
            cost_done,
            seen: Default::default(),
        };
        self.graph.nodes[id].inputs.iter().for_each(|&input| host.depend_on(input));
        let result = run_guarded(job, &host, &self.steps[id].source);
        let mut seen = host.seen.into_inner();
        let product = result.map_err(|error| seen.diagnostics.push(error)).unwrap_or_default();
        let digest =
            |artifact: &Artifact| (self.files.id(&artifact.path), Digest::of(&artifact.bytes));
        let outputs: Vec<(FileId, Digest)> = product.artifacts.iter().map(digest).collect();
        if !seen.diagnostics.iter().any(Diagnostic::is_error) {
            seen.diagnostics.extend(self.deliver(&product.artifacts, &outputs));
        }
        if seen.diagnostics.iter().any(Diagnostic::is_error) {
            return Done::new(Status::Failed, seen.diagnostics);
        }
        if let Some(key) = key {
            let record = self.job_record(id, key, &seen, &outputs, &product);
            self.journal.save(self.graph.nodes[id].identity, record, self.files);
        }
        let mut done = Done::new(Status::Ran, seen.diagnostics);
        (done.report.outputs, done.values) = (self.claim(&outputs), product.values);
        done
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
            return changed.iter().map(|artifact| out_of_date(&artifact.path)).collect();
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

    fn job_record(
        &self,
        id: StepId,
        key: Digest,
        seen: &Seen,
        outputs: &[(FileId, Digest)],
        product: &Product,
    ) -> Record {
        let mut files = seen.files.clone();
        files.sort_unstable();
        files.dedup();
        // A job that updates its own output has read the old one, and the new one is checked instead.
        files.retain(|file| outputs.iter().all(|(output, _)| output != file));
        let mut record = self.new_record(id, outputs.to_vec());
        record.note_reads(&files, self.files);
        if !seen.read_a_pipe && files.iter().all(|&file| self.is_steady(file)) {
            record.key = key;
        }
        let sources = product.artifacts.iter().zip(outputs).filter(|(made, _)| made.is_source);
        record.sources = sources.map(|(_, output)| output.0).collect();
        record.values = product.values.clone();
        let warnings = seen.diagnostics.iter().filter(|it| it.severity == Severity::Warning);
        record.warnings = warnings.map(|warning| Warning::new(warning, self.files)).collect();
        record
    }
}

/// A fault in one job must not cost a batch its other 49,999.
fn run_guarded(job: &dyn Job, host: &StepHost, source: &Path) -> Result<Product, Diagnostic> {
    catch_unwind(AssertUnwindSafe(|| job.run(host))).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str);
        let cause = cause.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
        let error = Diagnostic::error(source, format!("cuebake itself failed: {cause}"));
        Err(error.remedy("please report this fault, with the file"))
    })
}

pub fn out_of_date(output: &Path) -> Diagnostic {
    let state = if output.exists() { "out of date" } else { "missing" };
    Diagnostic::error(output, format!("this output is {state}"))
        .remedy("run the same command without --verify")
}
