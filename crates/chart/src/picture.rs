//! The whole picture, from back to front.

use plotters_backend::DrawingBackend;
use plotters_backend::text_anchor::HPos;

use crate::layout::{Layout, MARGIN, RIGHT};
use crate::pen::{Drawn, Pen};
use crate::theme::{BODY, INK, MUTED, TITLE};
use crate::waveform::Waveform;
use crate::{Chart, axes, clock, curve, font, lanes, legend};

pub fn draw(chart: &Chart, layout: &Layout, backend: &mut impl DrawingBackend) -> Drawn {
    let pen = &mut Pen(backend);
    let waveform = Waveform::of(chart, layout.seconds);
    heading(pen, chart)?;
    legend::draw(pen, chart, layout)?;
    for row in layout.rows() {
        axes::draw(pen, chart, layout, &row)?;
        waveform.draw(pen, layout, &row)?;
        if layout.shapes {
            lanes::shapes(pen, chart.shapes, &row)?;
        }
        if layout.words {
            lanes::words(pen, chart.words, &row)?;
        }
        curve::draw(pen, chart, layout, &row)?;
    }
    Ok(())
}

fn heading(pen: &mut Pen<impl DrawingBackend>, chart: &Chart) -> Drawn {
    let frames = chart.curve.len();
    let facts = format!(
        "{} · {frames} frame{} · {} fps",
        clock::length(frames as f64 / chart.fps),
        if frames == 1 { "" } else { "s" },
        font::fit(chart.fps_label, BODY, 120.0),
    );
    let room = RIGHT - MARGIN - font::width(&facts, BODY) - 40.0;
    pen.text(&font::fit(chart.title, TITLE, room), (MARGIN, 31.0), HPos::Left, TITLE, INK)?;
    pen.text(&facts, (RIGHT, 31.0), HPos::Right, BODY, MUTED)
}
