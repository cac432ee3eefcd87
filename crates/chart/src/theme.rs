//! Colours and type sizes.

use plotters::style::RGBColor;

pub const PAPER: RGBColor = RGBColor(255, 255, 255);
pub const INK: RGBColor = RGBColor(31, 41, 55);
pub const MUTED: RGBColor = RGBColor(88, 98, 114);
pub const AXIS: RGBColor = RGBColor(160, 168, 180);
pub const GRID: RGBColor = RGBColor(229, 232, 237);
pub const STRIPE: RGBColor = RGBColor(245, 246, 249);
pub const SOUND: RGBColor = RGBColor(196, 201, 209);
pub const CURVE: RGBColor = RGBColor(23, 98, 184);
pub const RANGE: RGBColor = RGBColor(180, 208, 240);
pub const WORD: RGBColor = RGBColor(229, 236, 246);

/// Type sizes, in pixels to the em.
pub const TITLE: f64 = 18.0;
pub const BODY: f64 = 13.0;
pub const SMALL: f64 = 11.0;

pub struct Shape {
    pub letter: &'static str,
    pub meaning: &'static str,
    pub fill: RGBColor,
    pub ink: RGBColor,
}

/// Only A is dark, since a missed lip closure is what a reviewer looks for.
pub const SHAPES: [Shape; 9] = [
    Shape { letter: "A", meaning: "closed (p b m)", fill: RGBColor(184, 48, 58), ink: PAPER },
    Shape { letter: "B", meaning: "teeth", fill: RGBColor(198, 219, 240), ink: INK },
    Shape { letter: "C", meaning: "open", fill: RGBColor(248, 228, 164), ink: INK },
    Shape { letter: "D", meaning: "wide", fill: RGBColor(244, 187, 122), ink: INK },
    Shape { letter: "E", meaning: "rounded", fill: RGBColor(196, 226, 180), ink: INK },
    Shape { letter: "F", meaning: "puckered", fill: RGBColor(138, 205, 194), ink: INK },
    Shape { letter: "G", meaning: "lip bite (f v)", fill: RGBColor(202, 182, 230), ink: INK },
    Shape { letter: "H", meaning: "tongue (l)", fill: RGBColor(244, 202, 220), ink: INK },
    Shape { letter: "X", meaning: "rest", fill: RGBColor(240, 241, 244), ink: MUTED },
];
