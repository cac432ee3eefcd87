//! Orders each column so that few links cross, by the barycentre method.

use crate::grid::{Grid, Side};

const SWEEPS: usize = 13;

pub fn untangle(grid: &mut Grid) {
    let mut places = vec![0; grid.slots.len()];
    grid.columns.iter().for_each(|column| number(column, &mut places));
    let mut best = (usize::MAX, Vec::new());
    for sweep in 0..SWEEPS {
        let count = grid.columns.len();
        for step in 1..count {
            let (column, side) =
                if sweep % 2 == 0 { (step, Side::Left) } else { (count - 1 - step, Side::Right) };
            sort(grid, column, side, &mut places);
        }
        let crossings = grid.columns.iter().map(|column| crossings(grid, column, &places)).sum();
        if crossings < best.0 {
            best = (crossings, grid.columns.clone());
        }
        if crossings == 0 {
            break;
        }
    }
    grid.columns = best.1;
}

fn number(column: &[usize], places: &mut [usize]) {
    column.iter().enumerate().for_each(|(place, &slot)| places[slot] = place);
}

/// By where their neighbours on `side` are. Slots that have none stay where they are.
fn sort(grid: &mut Grid, column: usize, side: Side, places: &mut [usize]) {
    let has_neighbours = |slot: usize| !grid.slots[slot].strands(side).is_empty();
    let centre = |slot: usize| {
        let strands = grid.slots[slot].strands(side);
        let ends = strands.iter().map(|strand| {
            let height = grid.slots[strand.other].height;
            let down = if height == 0 { 0.5 } else { strand.other_y as f64 / height as f64 };
            places[strand.other] as f64 + down
        });
        ends.sum::<f64>() / strands.len() as f64
    };
    let column = &mut grid.columns[column];
    let mut sorted: Vec<(f64, usize)> =
        column.iter().filter(|&&slot| has_neighbours(slot)).map(|&s| (centre(s), s)).collect();
    sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (place, (_, slot)) in column.iter_mut().filter(|slot| has_neighbours(**slot)).zip(sorted) {
        *place = slot;
    }
    number(column, places);
}

/// In the gap to the right of `column`.
fn crossings(grid: &Grid, column: &[usize], places: &[usize]) -> usize {
    let mut ends = Vec::new();
    for &slot in column {
        let strands = grid.slots[slot].strands(Side::Right).iter();
        ends.extend(strands.map(|s| ((places[slot], s.own_y), (places[s.other], s.other_y))));
    }
    ends.sort_unstable();
    let mut rights: Vec<_> = ends.iter().map(|&(_, right)| right).collect();
    rights.sort_unstable();
    // A Fenwick tree, from the bottom up, of the right ends that have been passed.
    let (mut passed, mut crossings) = (vec![0; ends.len() + 1], 0);
    for (_, right) in &ends {
        let below = rights.len() - rights.partition_point(|other| other <= right);
        let mut at = below;
        while at > 0 {
            crossings += passed[at];
            at &= at - 1;
        }
        at = below + 1;
        while at < passed.len() {
            passed[at] += 1;
            at += at & at.wrapping_neg();
        }
    }
    crossings
}
