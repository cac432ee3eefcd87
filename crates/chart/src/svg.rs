//! The SVG document around what plotters writes.

use std::borrow::Cow;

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
    Ok(svg.split_inclusive('\n').map(text_in_pixels).collect())
}

/// Gives a text element a scale of its own. Large type that is scaled down would be simpler, but librsvg then moves
/// a line off the page if it has no font for one of its letters. Users' text never matches, as its `<` is escaped.
fn text_in_pixels(line: &str) -> Cow<'_, str> {
    let scaled = || {
        let (x, rest) = line.strip_prefix("<text x=\"")?.split_once("\" y=\"")?;
        let (y, rest) = rest.split_once('"')?;
        Some(format!("<text transform=\"translate({x} {y}) scale({UNITS})\"{rest}"))
    };
    scaled().map_or(Cow::Borrowed(line), Cow::Owned)
}
