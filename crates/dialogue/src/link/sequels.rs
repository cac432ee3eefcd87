//! The rows of other documents that a document's story can go on to.

use std::collections::VecDeque;
use std::ops::Range;

use cuebake_story::Kind;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::flow::{Flows, Target};
use crate::logic::Outline;

/// Keeps the pages of a large project from each holding all of it. The nearest rows come first.
const MOST_ROWS: usize = 20_000;

pub struct Sequels<'a> {
    flows: &'a Flows,
    outline: &'a Outline<'a>,
    /// The conversations that answer each event.
    answers: FxHashMap<&'a str, Vec<usize>>,
}

impl<'a> Sequels<'a> {
    pub fn new(flows: &'a Flows, outline: &'a Outline<'a>) -> Self {
        let mut answers = FxHashMap::<_, Vec<_>>::default();
        for (_, node) in flows.nodes().filter(|(_, node)| node.kind == Kind::On) {
            answers.entry(&*node.command).or_default().push(node.conversation as usize);
        }
        Self { flows, outline, answers }
    }

    /// Documents, and runs of their nodes, in the project's order.
    pub fn of(&self, home: usize) -> Vec<(usize, Range<usize>)> {
        let mut pending = VecDeque::from_iter(self.outline.of_document(home));
        let mut seen: FxHashSet<usize> = pending.iter().copied().collect();
        let (mut runs, mut visited, mut count) = (Vec::new(), FxHashSet::from_iter([home]), 0);
        let mut everywhere = Some(0..self.outline.conversations.len().min(MOST_ROWS));
        while let Some(id) = pending.pop_front().filter(|_| count < MOST_ROWS) {
            let document = self.outline.conversations[id].document;
            let nodes = &self.flows.documents[document].nodes;
            let declared = nodes.partition_point(|node| node.kind != Kind::Declare);
            let from =
                |id| nodes[..declared].partition_point(|node| (node.conversation as usize) < id);
            let run = from(id)..from(id + 1);
            for node in &nodes[run.clone()] {
                let starts = node.exits.iter().filter_map(|exit| match exit {
                    Target::Start(id) => Some(*id as usize),
                    _ => None,
                });
                let answers = self.answers.get(&*node.command).filter(|_| node.kind == Kind::Fire);
                let anywhere =
                    everywhere.take_if(|_| node.kind == Kind::Jump && !node.command.is_empty());
                let next = starts
                    .chain(answers.into_iter().flatten().copied())
                    .chain(anywhere.into_iter().flatten());
                pending.extend(next.filter(|&next| seen.insert(next)));
            }
            if document != home {
                count += run.len();
                runs.push((document, run));
                runs.extend(visited.insert(document).then_some((document, declared..nodes.len())));
            }
        }
        runs.sort_by_key(|(document, run)| (*document, run.start));
        runs
    }
}
