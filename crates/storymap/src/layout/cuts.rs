//! Chooses links to replace with signposts, so that a crowded graph falls into parts that can each
//! be taken in at a glance.

use std::collections::{HashMap, HashSet};

use super::parts::{self, Part};
use super::{Link, Size, columns};

/// A box that this many others call aside, such as a shop, would tie them all together.
const MANY_CALLERS: usize = 6;
/// How often the parts of a crowded part are cut again.
const ROUNDS: usize = 5;
/// Fewer boxes than this stay with their hub, unless they are what crowds it.
const SMALLEST_BRANCH: usize = 4;

/// For each link, whether it is cut.
pub fn choose(boxes: &[Size], links: &[Link]) -> Vec<bool> {
    let mut is_cut = calls_to_shared_boxes(boxes.len(), links);
    for _ in 0..ROUNDS {
        let parts = parts::split(boxes, links, &is_cut);
        let crowded = parts.iter().filter(|part| columns::assign(part).is_crowded);
        let cuts: Vec<usize> = crowded.flat_map(links_to_branches).collect();
        if cuts.is_empty() {
            break;
        }
        cuts.into_iter().for_each(|id| is_cut[id] = true);
    }
    is_cut
}

fn calls_to_shared_boxes(count: usize, links: &[Link]) -> Vec<bool> {
    let calls: HashSet<_> = links.iter().filter(|l| l.is_aside).map(|l| (l.from, l.to)).collect();
    let mut callers = vec![0; count];
    calls.iter().for_each(|&(_, to)| callers[to] += 1);
    links.iter().map(|link| link.is_aside && callers[link.to] >= MANY_CALLERS).collect()
}

/// The links between a part's hub and the branches that hang on it alone, as indices in the whole.
fn links_to_branches(part: &Part) -> Vec<usize> {
    let Some(hub) = hub(part) else { return Vec::new() };
    let apart = part.links.iter().filter(|link| link.from != hub && link.to != hub);
    let branch_of = parts::first_boxes(part.boxes.len(), apart);
    let mut sizes = HashMap::new();
    branch_of.iter().for_each(|&branch| *sizes.entry(branch).or_insert(0) += 1);
    // The way in from the first box stays, so that the part still reads from its beginning.
    sizes.retain(|&branch, _| branch != 0 && branch != hub);
    if sizes.values().any(|&size| size >= SMALLEST_BRANCH) {
        sizes.retain(|_, size| *size >= SMALLEST_BRANCH);
    }
    let joins = |a: usize, b: usize| a == hub && sizes.contains_key(&branch_of[b]);
    let links = part.links.iter().zip(&part.link_ids);
    links.filter(|(l, _)| joins(l.from, l.to) || joins(l.to, l.from)).map(|(_, &id)| id).collect()
}

/// What a depth-first search has learnt of a box, as in Tarjan's search for cut vertices.
#[derive(Clone, Copy, Default)]
struct Visit {
    /// From 1.
    number: usize,
    /// The lowest number that it, or a box found through it, has a link with.
    lowest: usize,
    found: usize,
    /// How many boxes hang on it alone, and how many of them form the largest branch.
    hanging: usize,
    largest: usize,
}

/// The box without which the largest piece is smallest, if that takes a quarter off the part.
fn hub(part: &Part) -> Option<usize> {
    let count = part.boxes.len();
    let mut neighbours = vec![Vec::new(); count];
    for link in &part.links {
        neighbours[link.from].push(link.to);
        neighbours[link.to].push(link.from);
    }
    let fresh = |number| Visit { number, lowest: number, found: 1, ..Visit::default() };
    let (mut visits, mut numbered) = (vec![Visit::default(); count], 1);
    visits[0] = fresh(1);
    let mut path = vec![0];
    while let Some(&id) = path.last() {
        match neighbours[id].pop() {
            Some(next) if visits[next].number == 0 => {
                numbered += 1;
                visits[next] = fresh(numbered);
                path.push(next);
            }
            Some(seen) => visits[id].lowest = visits[id].lowest.min(visits[seen].number),
            None => {
                path.pop();
                let (child, Some(&parent)) = (visits[id], path.last()) else { break };
                visits[parent].adopt(child);
            }
        }
    }
    let largest_piece = |visit: &Visit| visit.largest.max(count - 1 - visit.hanging);
    let (left, hub) = visits.iter().map(largest_piece).zip(0..).min()?;
    (4 * left <= 3 * count).then_some(hub)
}

impl Visit {
    fn adopt(&mut self, child: Self) {
        self.found += child.found;
        self.lowest = self.lowest.min(child.lowest);
        if child.lowest >= self.number {
            self.hanging += child.found;
            self.largest = self.largest.max(child.found);
        }
    }
}
