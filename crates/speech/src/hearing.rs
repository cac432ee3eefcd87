use std::array::from_fn;

use cuebake_pronounce::{Phone, Phoneme};

use crate::segment::Segment;
use crate::step::{NAT, OUTPUTS, PROBABILITY_OF_COST, ROW, STATES, Step, score_index};

/// Time is counted in steps of 10 ms.
pub const STEPS_A_SECOND: usize = 100;
const BLOCK: usize = 1024;

/// What the network made of each step of a recording: 63 MB an hour.
#[derive(Default)]
pub struct Hearing {
    /// In blocks, because one growing list would need twice its size each time that it moved.
    blocks: Vec<Vec<Step>>,
}

impl Hearing {
    /// The length of the recording.
    pub fn steps(&self) -> usize {
        self.blocks.last().map_or(0, |last| (self.blocks.len() - 1) * BLOCK + last.len())
    }

    /// The RMS of the voice band.
    pub fn level(&self, step: usize) -> f32 {
        self.step(step).level
    }

    /// Whether the sound is loud and has a pitch with overtones, as a voice has and noise has not.
    pub fn is_voiced(&self, step: usize) -> bool {
        self.step(step).is_voiced
    }

    /// By phoneme, then by state. They sum to 1 within a few percent.
    pub fn phoneme_probabilities(&self, step: usize) -> [[f32; STATES]; Phoneme::COUNT] {
        let (costs, probabilities) = (&self.step(step).costs, &*PROBABILITY_OF_COST);
        from_fn(|phoneme| from_fn(|state| probabilities[usize::from(costs[state * ROW + phoneme])]))
    }

    /// As [`Self::phoneme_probabilities`], with each phoneme counted as its nearest English phone.
    pub fn probabilities(&self, step: usize) -> [[f32; STATES]; Phone::ALL.len()] {
        let mut phones = [[0.0; STATES]; Phone::ALL.len()];
        for (phoneme, states) in Phoneme::ALL.iter().zip(self.phoneme_probabilities(step)) {
            for (sum, probability) in phones[phoneme.nearest() as usize].iter_mut().zip(states) {
                *sum += probability;
            }
        }
        phones
    }

    /// How sure the network is of this sound at this time, from 0 to 1. Sounds with the same
    /// nearest English phone count as one.
    pub fn confidence<P: Copy + Into<Phoneme>>(&self, segment: &Segment<P>) -> f32 {
        let (phone, probabilities) = (segment.phone.into().nearest(), &*PROBABILITY_OF_COST);
        let mut sum = 0.0;
        for &phoneme in Phoneme::ALL.iter().filter(|phoneme| phoneme.nearest() == phone) {
            for step in segment.steps.clone() {
                for row in self.costs(step).as_chunks::<ROW>().0 {
                    sum += probabilities[usize::from(row[phoneme as usize])];
                }
            }
        }
        (sum / segment.steps.len() as f32).min(1.0)
    }

    /// In nats: how much less likely this sound is than the likeliest, summed over its steps.
    pub(crate) fn strain(&self, segment: &Segment<Phoneme>) -> f32 {
        let excess = |step: &Step| {
            let own = (0..STATES).map(|state| step.costs[score_index(segment.phone, state)]);
            f32::from(
                own.fold(u8::MAX, u8::min) - step.costs.iter().copied().fold(u8::MAX, u8::min),
            )
        };
        segment.steps.clone().map(|step| excess(self.step(step))).sum::<f32>() / NAT
    }

    pub(crate) fn step(&self, step: usize) -> &Step {
        &self.blocks[step / BLOCK][step % BLOCK]
    }

    /// All the steps, about ten seconds at a time.
    pub(crate) fn blocks(&self) -> &[Vec<Step>] {
        &self.blocks
    }

    pub(crate) fn costs(&self, step: usize) -> &[u8; OUTPUTS] {
        &self.step(step).costs
    }

    pub(crate) fn extend(&mut self, steps: Vec<Step>) {
        for step in steps {
            match self.blocks.last_mut() {
                Some(last) if last.len() < BLOCK => last.push(step),
                _ => {
                    let mut block = Vec::with_capacity(BLOCK);
                    block.push(step);
                    self.blocks.push(block);
                }
            }
        }
    }
}

#[cfg(test)]
impl Hearing {
    /// As if these phonemes were spoken clearly, each for six steps.
    pub(crate) fn of(phonemes: &[Phoneme]) -> Self {
        Self::mistaking(phonemes, |phoneme| phoneme, 0.0)
    }

    /// As if each phoneme were taken for another, and came second by so many nats.
    pub(crate) fn mistaking(
        phonemes: &[Phoneme],
        mistake: impl Fn(Phoneme) -> Phoneme,
        nats: f32,
    ) -> Self {
        let step = |phoneme: Phoneme, state: usize| {
            let mut outputs = [0.0; OUTPUTS];
            outputs[score_index(phoneme, state)] = 9.0 - nats;
            outputs[score_index(mistake(phoneme), state)] = 9.0;
            Step::new(&outputs, 0.1)
        };
        let steps = phonemes.iter().flat_map(|&it| (0..6).map(move |n| step(it, n / 2)));
        let mut hearing = Self::default();
        hearing.extend(steps.collect());
        hearing
    }
}
