//! Antialiased lines with round ends and corners.

type Point = (f32, f32);

/// Calls `plot` once with each pixel that a left-to-right line touches, and its coverage. A single point is a dot.
pub fn rasterise(
    points: &[Point],
    radius: f32,
    height: usize,
    mut plot: impl FnMut(i32, i32, f32),
) {
    let (Some(first), Some(last)) = (points.first(), points.last()) else { return };
    let reach = radius + 0.5;
    // Coverage comes from the nearest segment alone, or every joint would be drawn twice.
    let mut nearest = vec![f32::INFINITY; height];
    let mut passed = 0;
    for column in (first.0 - reach) as i32..=(last.0 + reach) as i32 {
        let x = column as f32 + 0.5;
        while points.get(passed + 1).is_some_and(|next| next.0 < x - reach) {
            passed += 1;
        }
        let (mut top, mut bottom) = (height, 0);
        for i in (passed..points.len()).take_while(|&i| points[i].0 <= x + reach) {
            let segment = Segment::new(points[i], *points.get(i + 1).unwrap_or(last));
            let (upper, lower) = segment.heights(x - reach, x + reach);
            let from = (upper - radius) as usize;
            let to = ((lower + radius) as usize + 1).min(height);
            for (row, nearest) in nearest.iter_mut().enumerate().take(to).skip(from) {
                *nearest = nearest.min(segment.squared_distance((x, row as i32 as f32 + 0.5)));
            }
            (top, bottom) = (top.min(from), bottom.max(to));
        }
        for (row, nearest) in nearest.iter_mut().enumerate().take(bottom).skip(top) {
            let squared = std::mem::replace(nearest, f32::INFINITY);
            if squared < reach * reach {
                plot(column, row as i32, reach - squared.sqrt());
            }
        }
    }
}

struct Segment {
    start: Point,
    step: Point,
    inverse_squared_length: f32,
}

impl Segment {
    fn new(start: Point, end: Point) -> Self {
        let step = (end.0 - start.0, end.1 - start.1);
        let inverse_squared_length = 1.0 / (step.0 * step.0 + step.1 * step.1).max(1e-6);
        Self { start, step, inverse_squared_length }
    }

    /// The least and greatest y of the part between two values of x.
    fn heights(&self, left: f32, right: f32) -> (f32, f32) {
        let shares = if self.step.0 > 0.0 {
            [left, right].map(|x| ((x - self.start.0) / self.step.0).clamp(0.0, 1.0))
        } else {
            [0.0, 1.0]
        };
        let [a, b] = shares.map(|share| self.start.1 + share * self.step.1);
        (a.min(b), a.max(b))
    }

    fn squared_distance(&self, (x, y): Point) -> f32 {
        let (x, y) = (x - self.start.0, y - self.start.1);
        let share =
            ((x * self.step.0 + y * self.step.1) * self.inverse_squared_length).clamp(0.0, 1.0);
        let (x, y) = (x - share * self.step.0, y - share * self.step.1);
        x * x + y * y
    }
}
