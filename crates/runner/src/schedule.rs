//! Hands steps to threads: each step waits, is ready, runs, and is done.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::{self, Scope};

use parking_lot::{Condvar, Mutex, Once};

use crate::graph::Graph;
use crate::step::StepId;

pub struct Schedule<'a> {
    graph: &'a Graph,
    threads: usize,
    /// Threads at work, on a step or on part of one.
    busy: AtomicUsize,
    queue: Mutex<Queue>,
    changed: Condvar,
}

struct Queue {
    /// For each step, how many steps it still waits for.
    waiting: Vec<usize>,
    ready: BinaryHeap<(u64, Reverse<StepId>)>,
    unfinished: usize,
}

impl<'a> Schedule<'a> {
    pub fn new(graph: &'a Graph, threads: usize) -> Self {
        let first = graph.nodes.iter().enumerate().filter(|(_, node)| node.before.is_empty());
        let queue = Mutex::new(Queue {
            waiting: graph.nodes.iter().map(|node| node.before.len()).collect(),
            ready: first.map(|(id, node)| (node.priority, Reverse(id))).collect(),
            unfinished: graph.nodes.len(),
        });
        Self { graph, threads, busy: AtomicUsize::new(0), queue, changed: Condvar::new() }
    }

    /// Calls `perform` for every step, after the steps before it. This thread works alone until
    /// `perform` calls the function that it is given, which starts the others.
    pub fn run(&self, perform: impl Fn(StepId, &dyn Fn()) + Sync) {
        let work = |call_others: &dyn Fn()| {
            while let Some(id) = self.start() {
                perform(id, call_others);
                self.finish(id);
            }
        };
        let (help, called) = (|| work(&|| {}), Once::new());
        let helpers = self.threads.min(self.graph.nodes.len()).saturating_sub(1);
        thread::scope(|scope| work(&|| called.call_once(|| spawn(scope, helpers, &help))));
    }

    /// Spreads part of a step over the threads that have no step of their own.
    pub fn share(&self, count: usize, task: &(dyn Fn(usize) + Sync)) {
        let spare = |busy: usize| self.threads.saturating_sub(busy).min(count.saturating_sub(1));
        let helpers = spare(self.busy.update(Relaxed, Relaxed, |busy| busy + spare(busy)));
        let next = AtomicUsize::new(0);
        let work = || {
            let indexes = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            indexes.take_while(|&index| index < count).for_each(task);
        };
        thread::scope(|scope| {
            spawn(scope, helpers, &work);
            work();
        });
        self.busy.fetch_sub(helpers, Relaxed);
    }

    fn start(&self) -> Option<StepId> {
        let mut queue = self.queue.lock();
        self.changed.wait_while(&mut queue, |queue| queue.ready.is_empty() && queue.unfinished > 0);
        let (_, Reverse(id)) = queue.ready.pop()?;
        self.busy.fetch_add(1, Relaxed);
        Some(id)
    }

    fn finish(&self, id: StepId) {
        let mut queue = self.queue.lock();
        self.busy.fetch_sub(1, Relaxed);
        queue.unfinished -= 1;
        for &later in &self.graph.nodes[id].after {
            queue.waiting[later] -= 1;
            if queue.waiting[later] == 0 {
                queue.ready.push((self.graph.nodes[later].priority, Reverse(later)));
            }
        }
        self.changed.notify_all();
    }
}

fn spawn<'a>(scope: &'a Scope<'a, '_>, count: usize, work: &'a (impl Fn() + Sync)) {
    for _ in 0..count {
        // Where the system grants fewer threads, the others do their share.
        let _ = thread::Builder::new().spawn_scoped(scope, work);
    }
}
