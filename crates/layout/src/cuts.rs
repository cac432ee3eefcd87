//! Chooses links to replace with signposts, so that a crowded graph falls into parts that can each
//! be taken in at a glance.

use std::collections::{HashMap, HashSet};

use crate::columns::{self, Columns};
use crate::hub;
use crate::parts::{self, Part};
use crate::{Link, Size};

/// A box that this many others lead to, such as a shop, ties them all together.
const MANY_SOURCES: usize = 6;
/// How often the parts of a crowded part are cut again.
const ROUNDS: usize = 7;
/// Fewer boxes than this stay with their hub, unless they are what crowds it.
const SMALLEST_BRANCH: usize = 4;

/// For each link, whether it is cut.
pub fn choose(boxes: &[Size], links: &[Link]) -> Vec<bool> {
    let mut is_cut = vec![false; links.len()];
    let mut cuts = to_shared_boxes(links, |link| link.is_aside);
    for _ in 0..ROUNDS {
        cuts.drain(..).for_each(|id| is_cut[id] = true);
        cuts.extend(parts::split(boxes, links, &is_cut).iter().flat_map(relief));
        if cuts.is_empty() {
            break;
        }
    }
    is_cut
}

/// The links to cut if the part is crowded, as indices in the whole graph.
fn relief(part: &Part) -> Vec<usize> {
    let Columns { of_box, is_crowded, .. } = columns::assign(part);
    if !is_crowded {
        return Vec::new();
    }
    let cuts = match hub::find(part) {
        Some(hub) => to_branches(part, hub),
        // Branches that meet again, say at a fight, hang on their hub alone once that is cut off.
        None => to_shared_boxes(&part.links, |link| of_box[link.from] < of_box[link.to]),
    };
    cuts.into_iter().map(|id| part.link_ids[id]).collect()
}

/// Of the links that count, those to a box that many others reach.
fn to_shared_boxes(links: &[Link], counts: impl Fn(&Link) -> bool) -> Vec<usize> {
    let mut sources: HashMap<usize, HashSet<usize>> = HashMap::new();
    for link in links.iter().filter(|link| counts(link)) {
        sources.entry(link.to).or_default().insert(link.from);
    }
    let is_shared = |link: &Link| counts(link) && sources[&link.to].len() >= MANY_SOURCES;
    (0..links.len()).filter(|&id| is_shared(&links[id])).collect()
}

/// The links between a hub and the branches that hang on it alone.
fn to_branches(part: &Part, hub: usize) -> Vec<usize> {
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
    let links = part.links.iter().zip(0..);
    links.filter(|(l, _)| joins(l.from, l.to) || joins(l.to, l.from)).map(|(_, id)| id).collect()
}
