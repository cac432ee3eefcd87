//! Places boxes in columns from left to right and finds the arrows' ways between them. It knows
//! nothing of what they stand for.
//!
//! The graphlay crate would not do: its time grows about quadratically, and it does not join arrows
//! that leave from a given height, which buries a hub in its returns.

mod columns;
mod cuts;
mod folds;
mod grid;
mod heights;
mod hub;
mod order;
mod packing;
mod parts;
mod path_data;
mod routes;

use grid::Grid;
use parts::Part;
pub use path_data::PathData;

/// Width over height that a large layout aims for.
const ASPECT: f64 = 1.6;
/// What fits on a screen is neither folded nor stacked.
const SCREEN_WIDTH: i64 = 1900;
/// Free space above and below each box.
const BOX_GAP: i64 = 28;
/// The least space between two columns.
const COLUMN_GAP: i64 = 64;
/// From a box to its signposts.
const SIGNPOST_GAP: i64 = 30;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Size {
    pub width: i64,
    pub height: i64,
}

/// Links that reach the same box at the same height join on their way.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    /// Measured from the top of the box.
    pub from_y: i64,
    pub to_y: i64,
    /// The width to keep free beside `from`, should the link turn out to be far.
    pub signpost: i64,
    /// The flow goes on in `from`, so `to` need not stand near.
    pub is_aside: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Route {
    /// From the source on. A step that is neither level nor upright stands for an S-curve.
    pub points: Vec<Point>,
    /// It closes a cycle.
    pub is_back: bool,
    /// It ends at a signpost: a line across many columns is hard to follow, and costs each of them.
    pub is_far: bool,
}

#[derive(Debug, Default)]
pub struct Layout {
    /// The top left of each box.
    pub corners: Vec<Point>,
    pub routes: Vec<Route>,
    pub size: Size,
}

/// Earlier boxes are taken to come earlier, where the links leave that open.
pub fn arrange(boxes: &[Size], links: &[Link]) -> Layout {
    let is_cut = cuts::choose(boxes, links);
    let parts = parts::split(boxes, links, &is_cut);
    let layouts: Vec<Layout> = parts.iter().map(arrange_part).collect();
    let (origins, size) = packing::pack(layouts.iter().map(|layout| layout.size));

    let corners = vec![Point::default(); boxes.len()];
    let mut whole = Layout { corners, routes: vec![Route::default(); links.len()], size };
    for ((part, layout), origin) in parts.iter().zip(layouts).zip(origins) {
        let shift = |point: Point| Point { x: point.x + origin.x, y: point.y + origin.y };
        for (&id, corner) in part.box_ids.iter().zip(layout.corners) {
            whole.corners[id] = shift(corner);
        }
        for (&id, mut route) in part.link_ids.iter().zip(layout.routes) {
            route.points.iter_mut().for_each(|point| *point = shift(*point));
            route.is_back &= !is_cut[id] || links[id].to < links[id].from;
            whole.routes[id] = route;
        }
    }
    whole
}

fn arrange_part(part: &Part) -> Layout {
    let mut columns = columns::assign(part);
    let bands = folds::fold(part, &mut columns);
    let mut grid = Grid::new(part, &columns);
    order::untangle(&mut grid);
    let tops = heights::settle(&grid, &bands);
    routes::trace(part, &columns, &grid, &bands, tops)
}
