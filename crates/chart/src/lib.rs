//! The graph of one recording: its mouth curve over its waveform, with lanes for shapes and words.
//!
//! `layout` decides where things go and `picture` draws them on a plotters backend: plotters' own for SVG, and
//! `bitmap` for PNG. Nothing here reads a file or a clock, and all arithmetic is of the kind that IEEE 754 defines
//! exactly, so equal input gives equal bytes.

mod axes;
mod bitmap;
mod clock;
mod curve;
mod font;
mod lanes;
mod layout;
mod legend;
mod palette;
mod pen;
mod picture;
mod stroke;
mod svg;
mod theme;
mod waveform;

use bitmap::Bitmap;
use layout::Layout;

/// What to draw. Values that are not finite count as zero, and spans that make no sense are left out.
#[derive(Clone, Copy, Debug)]
pub struct Chart<'a> {
    /// The recording's name: any text, of any length.
    pub title: &'a str,
    /// Frame `i`, counted from 0, covers `i / fps` to `(i + 1) / fps`, and its value is drawn halfway.
    pub fps: f64,
    /// The frame rate as people write it: "29.97".
    pub fps_label: &'a str,
    /// The mouth's opening from 0 to 1, one value a frame. The time axis spans this, however long the sound is.
    pub curve: &'a [f32],
    /// The lowest and highest sample of each slice of the sound.
    pub waveform: &'a [[f32; 2]],
    /// The length of one slice of `waveform`.
    pub slice_seconds: f64,
    /// Mouth shapes, "A" to "H" and "X". With none, there is no lane for them.
    pub shapes: &'a [Span<'a>],
    /// Spoken words, in order. With none, there is no lane for them.
    pub words: &'a [Span<'a>],
}

/// A labelled stretch of time, in seconds.
#[derive(Clone, Copy, Debug)]
pub struct Span<'a> {
    pub start: f64,
    pub end: f64,
    pub label: &'a str,
}

/// Why there is no picture.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot draw a graph at {0} frames a second")]
    FrameRate(f64),
    #[error("cannot draw the graph: {0}")]
    Drawing(String),
}

impl Chart<'_> {
    /// The graph as a PNG file, 1,200 pixels wide.
    pub fn png(&self) -> Result<Vec<u8>, Error> {
        let layout = Layout::of(self)?;
        let mut bitmap = Bitmap::new(layout.size());
        picture::draw(self, &layout, &mut bitmap)?;
        bitmap.png().map_err(|error| Error::Drawing(error.to_string()))
    }

    /// The same graph as an SVG document, whose text stays text.
    pub fn svg(&self) -> Result<String, Error> {
        let layout = Layout::of(self)?;
        svg::document(layout.size(), |backend| picture::draw(self, &layout, backend))
    }
}
