//! Drawing in fractions of a pixel on a plotters backend, which only knows whole numbers.

use plotters::style::{Color, FontDesc, FontFamily, FontStyle, RGBAColor, RGBColor};
use plotters_backend::text_anchor::{HPos, Pos, VPos};
use plotters_backend::{BackendCoord, DrawingBackend};

use crate::Error;

/// Backend units to a pixel. Only the size of text stays in pixels.
pub const UNITS: f64 = 10.0;
/// Plotters' text size for each unit of the em, and how many ems it puts a baseline under the top of its text.
pub const SIZE_PER_EM: f64 = 1.24;
pub const ASCENT: f64 = 0.76;
/// Verdana is nearly as wide as DejaVu Sans, so labels fit much the same on Windows and macOS.
const FAMILIES: &str = "DejaVu Sans, Verdana, sans-serif";

/// Pixels from the left and from the top.
pub type Point = (f64, f64);
pub type Drawn<T = ()> = Result<T, Error>;

pub struct Pen<'a, B>(pub &'a mut B);

impl<B: DrawingBackend> Pen<'_, B> {
    /// Fills whole pixels, so that edges are sharp.
    pub fn rectangle(&mut self, top_left: Point, bottom_right: Point, colour: RGBColor) -> Drawn {
        let [from, to] = [top_left, bottom_right].map(|(x, y)| units((x.round(), y.round())));
        if from.0 >= to.0 || from.1 >= to.1 {
            return Ok(());
        }
        self.0.draw_rect(from, to, &colour, true).map_err(failed)
    }

    /// Fills between two lines that both run from left to right.
    pub fn band(&mut self, upper: &[Point], lower: &[Point], colour: RGBAColor) -> Drawn {
        let outline = upper.iter().chain(lower.iter().rev());
        self.0.fill_polygon(outline.copied().map(units), &colour).map_err(failed)
    }

    /// Strokes a line that runs from left to right.
    pub fn line(&mut self, points: &[Point], width: f64, colour: RGBColor) -> Drawn {
        let style = colour.stroke_width((width * UNITS).round() as u32);
        self.0.draw_path(points.iter().copied().map(units), &style).map_err(failed)
    }

    pub fn dot(&mut self, centre: Point, radius: f64, colour: RGBColor) -> Drawn {
        let radius = (radius * UNITS).round() as u32;
        self.0.draw_circle(units(centre), radius, &colour, true).map_err(failed)
    }

    /// Users' text must have been through `font::fit`, which removes what XML forbids.
    pub fn text(
        &mut self,
        text: &str,
        (x, baseline): Point,
        anchor: HPos,
        size: f64,
        colour: RGBColor,
    ) -> Drawn {
        if text.is_empty() {
            return Ok(());
        }
        let family = FontFamily::Name(FAMILIES);
        let font = FontDesc::new(family, size * SIZE_PER_EM, FontStyle::Normal);
        let style = font.color(&colour).pos(Pos::new(anchor, VPos::Top));
        self.0.draw_text(text, &style, units((x, baseline.round() - size * ASCENT))).map_err(failed)
    }
}

/// The reverse of what a pen does to a point.
pub fn pixels((x, y): BackendCoord) -> (f32, f32) {
    (x as f32 / UNITS as f32, y as f32 / UNITS as f32)
}

fn units((x, y): Point) -> BackendCoord {
    ((x * UNITS + 0.5) as i32, (y * UNITS + 0.5) as i32)
}

fn failed(error: impl std::fmt::Display) -> Error {
    Error::Drawing(error.to_string())
}
