//! What the network made of 10 ms.

use std::array::from_fn;
use std::sync::LazyLock;

use cuebake_pronounce::Phoneme;

/// A phone has a start, a middle and an end.
pub const STATES: usize = 3;
/// The network's outputs lie in a row for each state: the phonemes, and one more to fill a vector.
pub const ROW: usize = Phoneme::COUNT + 1;
pub const OUTPUTS: usize = STATES * ROW;
/// This one of those is the logarithm of the tape speed that the voice seems to have.
pub const LOG_SPEED: usize = Phoneme::COUNT;
/// A cost is a negative log probability, counted in eighths.
pub const NAT: f32 = 8.0;
/// Quieter than any recording's own noise. The network hears only contrast, so it cannot tell.
const DIGITAL_SILENCE: f32 = 1e-7;

pub static PROBABILITY_OF_COST: LazyLock<[f32; 256]> =
    LazyLock::new(|| from_fn(|cost| libm::expf(-(cost as f32) / NAT)));

pub type Outputs = [f32; OUTPUTS];

#[derive(Clone)]
pub struct Step {
    pub costs: [u8; OUTPUTS],
    pub level: f32,
    pub is_voiced: bool,
}

impl Step {
    pub fn new(outputs: &Outputs, level: f32) -> Self {
        let mut costs = [u8::MAX; OUTPUTS];
        if level < DIGITAL_SILENCE {
            costs[0] = 0;
        } else {
            costs = costs_of(*outputs);
        }
        Self { costs, level, is_voiced: false }
    }

    /// Of each phoneme, in any of its states.
    pub fn probabilities(&self) -> [f32; Phoneme::COUNT] {
        let (probabilities, mut sums) = (&*PROBABILITY_OF_COST, [0.0; Phoneme::COUNT]);
        for row in self.costs.as_chunks::<ROW>().0 {
            for (sum, &cost) in sums.iter_mut().zip(row) {
                *sum += probabilities[usize::from(cost)];
            }
        }
        sums
    }
}

fn costs_of(mut scores: Outputs) -> [u8; OUTPUTS] {
    const LANES: usize = 8;
    // Adding 2²³ leaves the rounded number in the low bits, and unlike a cast it vectorises.
    const ROUNDER: f32 = 8_388_608.0;
    for row in scores.as_chunks_mut::<ROW>().0 {
        row[Phoneme::COUNT] = -1e9;
    }
    let mut highest = [f32::MIN; LANES];
    for part in scores.as_chunks::<LANES>().0 {
        for (highest, &score) in highest.iter_mut().zip(part) {
            *highest = if score > *highest { score } else { *highest };
        }
    }
    let best = highest.into_iter().fold(f32::MIN, f32::max);
    let mut costs = [0; OUTPUTS];
    for (to, score) in costs.iter_mut().zip(scores) {
        let cost = (best - score) * NAT;
        *to = (if cost < 255.0 { cost } else { 255.0 } + ROUNDER).to_bits() as u8;
    }
    let (probabilities, mut sums) = (&*PROBABILITY_OF_COST, [0.0; LANES]);
    for part in costs.as_chunks::<LANES>().0 {
        for (sum, &cost) in sums.iter_mut().zip(part) {
            *sum += probabilities[usize::from(cost)];
        }
    }
    let offset = (libm::logf(sums.iter().sum()) * NAT + 0.5) as u8;
    for cost in &mut costs {
        *cost = cost.saturating_add(offset);
    }
    costs
}

/// Where a state's score stands. Silence has no start, middle and end, and uses one for all.
pub fn score_index(phoneme: Phoneme, state: usize) -> usize {
    if phoneme == Phoneme::SIL { 0 } else { state * ROW + phoneme as usize }
}
