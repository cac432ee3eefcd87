//! Sends jobs to the farm, several in one action.

use std::path::{Path, PathBuf};

use cuebake_job::{Artifact, Diagnostic, Job, Product, portable};

use super::{Performer, Task};
use crate::digest::Digest;
use crate::farm::batch::{COMMAND, Made, ORDERS, Order, RESULTS};
use crate::farm::{Action, Farm, Input, Reply};
use crate::files::FileId;
use crate::host::{Seen, ending_beside};
use crate::report::Origin;
use crate::step::{Step, StepId, Work};

/// Some seconds of work, beside which what a farm spends on any action is small.
const COST_OF_A_BATCH: u64 = 20_000_000;
const MOST_JOBS: usize = 64;
const TOOL: &str = "tool";

/// What a job takes along.
pub(super) struct Luggage {
    order: Order,
    /// Those of the order, as they are spelt here. One that is absent has an ID only if it needs one.
    files: Vec<(PathBuf, Option<FileId>)>,
}

#[derive(Default)]
pub(super) struct Batch<'a> {
    jobs: Vec<(Task<'a>, Luggage)>,
    kind: &'static str,
    cost: u64,
}

impl<'a> Batch<'a> {
    pub fn add(&mut self, task: Task<'a>, luggage: Luggage, steps: &[Step]) {
        self.cost += steps[task.id].cost;
        self.kind = kind_of(&steps[task.id]);
        self.jobs.push((task, luggage));
    }

    /// The kind of job that may still join, and the most that it may cost.
    pub fn room(&self) -> Option<(&'static str, u64)> {
        let is_open = (1..MOST_JOBS).contains(&self.jobs.len());
        is_open.then_some((self.kind, COST_OF_A_BATCH.checked_sub(self.cost)?))
    }
}

fn kind_of(step: &Step) -> &'static str {
    if let Work::Job(job) = &step.work { job.kind() } else { "" }
}

impl Performer<'_> {
    pub(super) fn farm(&self) -> Option<&dyn Farm> {
        self.settings.farm.as_deref().filter(|farm| farm.is_there())
    }

    pub(super) fn execute(&self, action: &Action) -> Option<Reply> {
        let farm = self.farm()?;
        self.schedule.away(|| farm.execute(action)).map_err(|warning| self.warn(warning)).ok()
    }

    pub(super) fn fits(&self, id: StepId, (kind, cost): (&str, u64)) -> bool {
        kind_of(&self.steps[id]) == kind && self.steps[id].cost <= cost
    }

    pub(super) fn pack(&self, task: &Task, job: &dyn Job) -> Option<Luggage> {
        let parcel =
            self.farm().and(self.settings.farm_tool.as_ref()).and_then(|_| job.parcel())?;
        let step = &self.steps[task.id];
        let (mut files, mut named) = (Vec::new(), Vec::new());
        for path in [&step.source].into_iter().chain(&step.inputs).chain(&parcel.may_read) {
            let is_lacking = ending_beside(step, path).is_some() && !path.exists();
            let file = (!is_lacking).then(|| self.files.id(path));
            let input = match file.map(|file| self.files.digest(file)) {
                None | Some(Digest::ABSENT) if *path != step.source => None,
                None | Some(Digest::ABSENT | Digest::UNKNOWN) => return None,
                Some(_) => Some(format!("in/{}", blake3::hash(path.to_str()?.as_bytes()))),
            };
            named.push((portable(path).to_str()?.into(), input));
            files.push((path.clone(), file));
        }
        for path in &step.outputs {
            named.push((portable(path).to_str()?.into(), None));
            files.push((path.clone(), Some(self.files.id(path))));
        }
        let values = task.values.iter().map(|value| value.to_vec().into()).collect();
        let order = Order { kind: job.kind().into(), job: parcel.job.into(), values, files: named };
        Some(Luggage { order, files })
    }

    pub(super) fn send(&self, batch: Batch) {
        let Some(tool) = self.settings.farm_tool.as_ref().filter(|_| !batch.jobs.is_empty()) else {
            return;
        };
        let reply = self.execute(&self.action_of(&batch, tool));
        let was_cached = reply.as_ref().is_some_and(|reply| reply.was_cached);
        let origin = if was_cached { Origin::Cache } else { Origin::Farm };
        let mut results = reply.map_or(Vec::new(), |it| self.results_of(&it, tool)).into_iter();
        for (mut task, luggage) in batch.jobs {
            match results.next().flatten().and_then(|made| self.unpack(task.id, &luggage, made)) {
                Some((product, seen)) => {
                    let done = self.accept(&mut task, product, seen, origin);
                    self.conclude(task, done);
                }
                None => drop(self.run_here(task)),
            }
        }
    }

    fn action_of(&self, batch: &Batch, tool: &Path) -> Action {
        let words = vec![format!("./{TOOL}"), COMMAND.into(), self.settings.build.into()];
        let mut action = Action { words, outputs: vec![RESULTS.into()], ..Action::default() };
        action.inputs.insert(TOOL.into(), Input::File { path: tool.into(), is_executable: true });
        for (_, Luggage { order, files }) in &batch.jobs {
            for ((_, input), (path, _)) in order.files.iter().zip(files) {
                let file = || Input::File { path: path.clone(), is_executable: false };
                action.inputs.extend(input.clone().map(|name| (name, file())));
            }
        }
        let orders = Vec::from_iter(batch.jobs.iter().map(|(_, luggage)| &luggage.order));
        let orders = postcard::to_stdvec(&orders).expect("an order's paths are Unicode");
        action.inputs.insert(ORDERS.into(), Input::Bytes(orders));
        action
    }

    fn results_of(&self, reply: &Reply, tool: &Path) -> Vec<Option<Made>> {
        let results = reply.outputs.get(RESULTS).filter(|_| reply.exit_code == 0);
        results.and_then(|it| postcard::from_bytes(&it.bytes).ok()).unwrap_or_else(|| {
            let message = format!("the farm cannot run this program: {}", complaint(reply));
            let remedy = "assets are made here instead; give --remote-tool a static build of the \
                          same version, for the workers' system";
            self.warn(Diagnostic::warning(tool, message).remedy(remedy));
            Vec::new()
        })
    }

    /// `None` unless it made just the step's own outputs.
    fn unpack(&self, id: StepId, luggage: &Luggage, made: Made) -> Option<(Product, Seen)> {
        let step = &self.steps[id];
        let path = |place: usize| luggage.files.get(place).map(|(path, _)| path.clone());
        let artifacts = made.artifacts.into_iter();
        let artifacts =
            artifacts.map(|(at, bytes)| Some(Artifact::new(path(at)?, bytes.into_vec())));
        let artifacts: Vec<Artifact> = artifacts.collect::<Option<_>>()?;
        artifacts.iter().map(|artifact| &artifact.path).eq(&step.outputs).then_some(())?;
        let mut seen = Seen { files: self.declared(id), ..Seen::default() };
        for place in made.opened {
            match luggage.files.get(place)? {
                (_, Some(file)) => seen.files.push(*file),
                (path, None) => seen.lacking.extend([ending_beside(step, path)?, "/"]),
            }
        }
        for (place, diagnostic) in made.diagnostics {
            seen.diagnostics.push(Diagnostic { path: path(place)?, ..diagnostic });
        }
        let values = made.values.into_iter().map(|value| value.into_vec()).collect();
        Some((Product { artifacts, values }, seen))
    }
}

/// The last thing that a failed action said.
pub(super) fn complaint(reply: &Reply) -> String {
    let said = String::from_utf8_lossy(&reply.stderr);
    let said = anstream::adapter::strip_str(&said).to_string();
    let line = said.lines().find(|line| line.contains("error")).or(said.trim().lines().last());
    let line = line.map(|line| line.chars().take(300).collect());
    line.unwrap_or_else(|| format!("it ended with code {}", reply.exit_code))
}
