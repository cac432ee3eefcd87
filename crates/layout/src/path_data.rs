use std::fmt::{Display, Formatter, Result};

use crate::Point;

const CORNER: i64 = 8;

/// A route as an SVG path's `d`. It runs from the head backwards, so that the dashes of arrows
/// that have joined fall together.
pub struct PathData<'a>(pub &'a [Point]);

impl Display for PathData<'_> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let points: Vec<Point> = self.0.iter().rev().copied().collect();
        let Some(head) = points.first() else { return Ok(()) };
        write!(out, "M{} {}", head.x, head.y)?;
        for (at, pair) in points.windows(2).enumerate() {
            let (from, to) = (pair[0], pair[1]);
            let turn = points.get(at + 2).filter(|next| (from.x == to.x) != (to.x == next.x));
            if from.x != to.x && from.y != to.y {
                let middle = (from.x + to.x) / 2;
                write!(out, "C{middle} {} {middle} {} {} {}", from.y, to.y, to.x, to.y)?;
            } else if let Some(&next) = turn {
                let (a, b) = (towards(to, from), towards(to, next));
                write!(out, "L{} {}Q{} {} {} {}", a.x, a.y, to.x, to.y, b.x, b.y)?;
            } else {
                write!(out, "L{} {}", to.x, to.y)?;
            }
        }
        Ok(())
    }
}

/// Where the rounding of a corner ends.
fn towards(corner: Point, other: Point) -> Point {
    let step = |distance: i64| (distance / 2).clamp(-CORNER, CORNER);
    Point { x: corner.x + step(other.x - corner.x), y: corner.y + step(other.y - corner.y) }
}
