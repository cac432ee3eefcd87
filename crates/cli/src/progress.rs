//! Shows how far a run is: a bar on a terminal, and now and then a plain line anywhere else.

use std::io::{IsTerminal, stderr};
use std::path::Path;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use cuebake_job::Diagnostic;
use cuebake_runner::{Observer, Step, StepReport};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::terminal::Terminal;

const TEMPLATE: &str = "{bar:30.cyan/blue} {percent:>3}%  {msg}, {eta} left";
const PLAIN_LINE_EVERY: Duration = Duration::from_secs(5);

pub struct Progress<'a> {
    terminal: &'a Terminal,
    /// Keeps the time even when it is hidden.
    bar: ProgressBar,
    steps: usize,
    finished: AtomicUsize,
    plain_lines: AtomicU64,
}

impl<'a> Progress<'a> {
    pub fn new<'s>(terminal: &'a Terminal, steps: impl Iterator<Item = &'s Step>) -> Self {
        let (steps, cost) = steps.fold((0, 0), |(count, cost), step| {
            (count + usize::from(step.is_counted), cost + step.cost)
        });
        let is_drawn =
            stderr().is_terminal() && !terminal.is_quiet && std::env::var_os("CI").is_none();
        let target =
            if is_drawn { ProgressDrawTarget::stderr() } else { ProgressDrawTarget::hidden() };
        let bar = ProgressBar::with_draw_target(Some(cost), target)
            .with_style(ProgressStyle::with_template(TEMPLATE).expect("the template is valid"))
            .with_message(count(0, steps))
            .with_finish(ProgressFinish::AndClear);
        Self { terminal, bar, steps, finished: AtomicUsize::new(0), plain_lines: AtomicU64::new(0) }
    }

    pub fn show(&self, diagnostic: &Diagnostic) {
        self.bar.suspend(|| self.terminal.show(diagnostic));
    }
}

fn count(finished: usize, steps: usize) -> String {
    format!("{finished} of {steps} files")
}

impl Observer for Progress<'_> {
    fn waiting(&self, folder: &Path) {
        let line = format!("waiting for another run that writes to {}", folder.display());
        self.bar.suspend(|| self.terminal.say(&line));
    }

    fn advanced(&self, cost: u64) {
        self.bar.inc(cost);
        let due = self.bar.elapsed().as_secs() / PLAIN_LINE_EVERY.as_secs();
        if self.plain_lines.fetch_max(due, Relaxed) < due && self.bar.is_hidden() {
            let count = count(self.finished.load(Relaxed), self.steps);
            self.terminal.say(&format!("{count}, about {} s left", self.bar.eta().as_secs() + 1));
        }
    }

    fn finished(&self, report: &StepReport) {
        report.diagnostics.iter().for_each(|diagnostic| self.show(diagnostic));
        let counted = usize::from(report.is_counted);
        let finished = self.finished.fetch_add(counted, Relaxed) + counted;
        if !self.bar.is_hidden() {
            self.bar.set_message(count(finished, self.steps));
        }
    }
}
