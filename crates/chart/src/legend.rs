//! The line under the last row that says what the colours mean.

use plotters::style::RGBColor;
use plotters_backend::DrawingBackend;
use plotters_backend::text_anchor::HPos;

use crate::layout::{LEFT, Layout, RIGHT};
use crate::pen::{Drawn, Pen};
use crate::theme::{CURVE, MUTED, RANGE, SHAPES, SMALL, SOUND};
use crate::{Chart, font};

const SWATCH: f64 = 16.0;

pub fn draw(pen: &mut Pen<impl DrawingBackend>, chart: &Chart, layout: &Layout) -> Drawn {
    let top = layout.legend_top();
    let baseline = top + 12.0;
    let mut x = LEFT;
    if layout.summarised {
        x = entry(pen, (x, top), CURVE, 2.0, "mean mouth opening")?;
        x = entry(pen, (x, top), RANGE, 10.0, "lowest to highest frame")?;
    } else {
        x = entry(pen, (x, top), CURVE, 2.0, "mouth opening")?;
    }
    x = entry(pen, (x, top), SOUND, 10.0, "sound")?;
    if layout.shapes {
        x += 16.0;
        for shape in &SHAPES {
            let middle = x + SWATCH / 2.0;
            x = entry(pen, (x, top), shape.fill, SWATCH, shape.meaning)?;
            pen.text(shape.letter, (middle, baseline), HPos::Center, SMALL, shape.ink)?;
        }
    }
    let hidden = match (chart.shapes, chart.words) {
        _ if layout.shapes || layout.words => return Ok(()),
        ([], []) => return Ok(()),
        (_, []) => "Shapes",
        ([], _) => "Words",
        _ => "Shapes and words",
    };
    let note = format!("{hidden} are too small to show at this length");
    pen.text(&note, (RIGHT, baseline), HPos::Right, SMALL, MUTED)
}

/// Draws a swatch and its meaning, and returns where the next one goes.
fn entry(
    pen: &mut Pen<impl DrawingBackend>,
    (x, top): (f64, f64),
    colour: RGBColor,
    height: f64,
    meaning: &str,
) -> Drawn<f64> {
    let inset = (SWATCH - height) / 2.0;
    pen.rectangle((x, top + inset), (x + SWATCH, top + SWATCH - inset), colour)?;
    let start = x + SWATCH + 5.0;
    pen.text(meaning, (start, top + 12.0), HPos::Left, SMALL, MUTED)?;
    Ok((start + font::width(meaning, SMALL) + 18.0).round())
}
