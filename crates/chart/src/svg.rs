//! The SVG document around what plotters writes.

use plotters::backend::SVGBackend;

use crate::pen::{Drawn, UNITS};

pub fn document(
    (width, height): (u32, u32),
    draw: impl FnOnce(&mut SVGBackend) -> Drawn,
) -> Drawn<String> {
    let (across, down) = (width * UNITS as u32, height * UNITS as u32);
    let mut svg = String::new();
    draw(&mut SVGBackend::with_string(&mut svg, (across, down)))?;
    // Plotters' opening tag takes a unit for a pixel, and leaves a line's corners as spikes.
    let opening = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {across} {down}\" stroke-linejoin=\"round\" stroke-linecap=\"round\">\n\
         <rect width=\"{across}\" height=\"{down}\" fill=\"#FFFFFF\"/>"
    );
    svg.replace_range(..svg.find('>').map_or(0, |end| end + 1), &opening);
    Ok(svg)
}
