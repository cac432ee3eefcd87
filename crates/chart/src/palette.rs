//! Up to 256 colours, mixed as they are needed, so that an antialiased pixel is still one byte.

use crate::theme::PAPER;

/// Steps of coverage from none to full.
const LEVELS: usize = 16;
const CAPACITY: usize = 256;
/// A mixture this close to a known colour (in squared distance) is not worth a place of its own.
const CLOSE: i32 = 48;
/// Places that mixtures leave free, so that solid colours are exact.
const RESERVED: usize = 24;
const UNMIXED: u16 = u16::MAX;

type Rgb = [u8; 3];

pub struct Palette {
    colours: Vec<Rgb>,
    inks: Vec<Rgb>,
    /// What each ink gives at each level over each colour.
    mixtures: Vec<u16>,
}

/// A colour that is being drawn with.
#[derive(Clone, Copy)]
pub struct Ink(usize);

impl Palette {
    /// Colour 0 is the paper.
    pub fn new() -> Self {
        Self { colours: vec![[PAPER.0, PAPER.1, PAPER.2]], inks: Vec::new(), mixtures: Vec::new() }
    }

    pub fn bytes(&self) -> &[u8] {
        self.colours.as_flattened()
    }

    pub fn solid(&mut self, (red, green, blue): (u8, u8, u8)) -> u8 {
        let colour = [red, green, blue];
        match self.colours.iter().position(|&known| known == colour) {
            Some(index) => index as u8,
            None => self.find_or_add(colour, 0, CAPACITY),
        }
    }

    pub fn ink(&mut self, (red, green, blue): (u8, u8, u8)) -> Ink {
        let colour = [red, green, blue];
        Ink(self.inks.iter().position(|&ink| ink == colour).unwrap_or_else(|| {
            self.inks.push(colour);
            self.mixtures.resize(self.inks.len() * (LEVELS + 1) * CAPACITY, UNMIXED);
            self.inks.len() - 1
        }))
    }

    /// What a pixel becomes when ink covers a part of it, from 0 to 1.
    #[inline]
    pub fn blend(&mut self, under: u8, ink: Ink, coverage: f32) -> u8 {
        let level = usize::from((coverage * LEVELS as f32 + 0.5) as u8).min(LEVELS);
        let slot = (ink.0 * (LEVELS + 1) + level) * CAPACITY + usize::from(under);
        if self.mixtures[slot] == UNMIXED {
            self.mixtures[slot] = self.mix(under, ink, level).into();
        }
        self.mixtures[slot] as u8
    }

    #[cold]
    fn mix(&mut self, under: u8, ink: Ink, level: usize) -> u8 {
        let (under, over) = (self.colours[usize::from(under)], self.inks[ink.0]);
        let mixture = std::array::from_fn(|i| {
            let sum = usize::from(over[i]) * level + usize::from(under[i]) * (LEVELS - level);
            ((sum + LEVELS / 2) / LEVELS) as u8
        });
        // The fuller the palette, the less choosy, so that what is drawn last still finds a place.
        let close = if self.colours.len() < CAPACITY / 2 { CLOSE } else { CLOSE * 4 };
        self.find_or_add(mixture, if level == LEVELS { 0 } else { close }, CAPACITY - RESERVED)
    }

    fn find_or_add(&mut self, colour: Rgb, close: i32, limit: usize) -> u8 {
        let distance = |known: &Rgb| -> i32 {
            (0..3).map(|i| (i32::from(known[i]) - i32::from(colour[i])).pow(2)).sum()
        };
        match self.colours.iter().map(distance).zip(0..=u8::MAX).min() {
            Some((distance, index)) if distance <= close || self.colours.len() >= limit => index,
            _ => {
                self.colours.push(colour);
                (self.colours.len() - 1) as u8
            }
        }
    }
}
