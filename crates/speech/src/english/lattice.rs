//! Weighs every likely run of phones through some steps, by the sound and by the language.

use std::ops::Range;

use super::sequences::{Context, NO_CONTEXT, PHONES, PhoneSet, Sequences};
use crate::step::STATES;

/// By state, then by phone.
pub type Table = [[f32; PHONES]; STATES];
type States = [f32; STATES];

const SILENCE: usize = 0;
/// Multiplies the chance of each new phone, or runs of few phones would always win.
const BONUS: f32 = 5.0;
/// A path with less than this share of the best one's weight is dropped.
const BEAM: f32 = 1e-4;
/// Bounds the time that noise takes, in which every path is as good as any.
const MOST_PATHS: usize = 300;
/// At one step. Room for so many is made at the start.
const USUAL_PATHS: usize = 50;
/// Less is taken for nothing, since arithmetic near zero is slow.
const NEGLIGIBLE: f32 = 1e-12;

/// How well one step fits each state, and the phones that may start there.
pub struct Sound {
    pub fits: Table,
    pub starting: PhoneSet,
}

/// All the runs that are in one phone, with one context, at one step.
#[derive(Clone, Copy)]
struct Path {
    context: Context,
    phone: u8,
    /// The same path a step earlier.
    earlier: Option<u16>,
    weights: States,
}

impl Path {
    fn new(context: Context, phone: usize, weight: f32) -> Self {
        Self { context, phone: phone as u8, earlier: None, weights: [weight; STATES] }
    }

    /// Its weights a step later, when each state has lasted or led to the next.
    fn carried_into(&self, sound: &Sound) -> States {
        let [start, middle, end] = self.weights;
        let arrivals = [start, start + middle, middle + end];
        std::array::from_fn(|state| arrivals[state] * sound.fits[state][usize::from(self.phone)])
    }
}

/// A phone ends, and the next starts. Paths are numbered within their steps.
struct Link {
    from: u16,
    to: u16,
    chance: f32,
}

struct Column {
    paths: Range<usize>,
    links: Range<usize>,
    /// By which its weights were multiplied, to bring the best to 1.
    scale: f32,
}

pub struct Lattice<'a> {
    sounds: &'a [Sound],
    paths: Vec<Path>,
    links: Vec<Link>,
    /// One for before the first step, and one for each step.
    columns: Vec<Column>,
}

impl<'a> Lattice<'a> {
    pub fn new(sequences: &Sequences, sounds: &'a [Sound]) -> Self {
        // The steps may start in the middle of any phone.
        let mut paths = Vec::with_capacity(USUAL_PATHS * sounds.len());
        sequences.after(NO_CONTEXT, PhoneSet::MAX, 0.0, |phone, chance, context| {
            paths.push(Path::new(context, phone, chance));
        });
        let columns = vec![Column { paths: 0..paths.len(), links: 0..0, scale: 1.0 }];
        let mut lattice = Self { sounds, paths, links: Vec::new(), columns };
        let mut places = vec![0; sequences.contexts()];
        for sound in sounds {
            lattice.advance(sequences, sound, &mut places);
        }
        lattice
    }

    /// `places` is all 0 before and after. Meanwhile it counts the new paths from 1, by context.
    fn advance(&mut self, sequences: &Sequences, sound: &Sound, places: &mut [u16]) {
        let Self { paths, links, columns, .. } = self;
        let before = columns[columns.len() - 1].paths.clone();
        let (first, first_link) = (paths.len(), links.len());
        let least = least_kept(&paths[before.clone()], sound);
        for (number, index) in (0..).zip(before.clone()) {
            let weights = paths[index].carried_into(sound);
            if most(weights) >= least {
                paths.push(Path { earlier: Some(number), weights, ..paths[index] });
                places[paths[index].context as usize] = (paths.len() - first) as u16;
            }
        }
        for (from, index) in (0..).zip(before) {
            let Path { context, phone, weights: [.., end], .. } = paths[index];
            // One pause does not follow another.
            let starting = sound.starting & !PhoneSet::from(usize::from(phone) == SILENCE);
            if starting == 0 || end * BONUS < least {
                continue;
            }
            sequences.after(context, starting, least / (end * BONUS), |phone, chance, context| {
                let weight = end * BONUS * chance * sound.fits[0][phone];
                if weight >= least {
                    if places[context as usize] == 0 {
                        paths.push(Path::new(context, phone, 0.0));
                        places[context as usize] = (paths.len() - first) as u16;
                    }
                    let to = places[context as usize] - 1;
                    paths[first + to as usize].weights[0] += weight;
                    links.push(Link { from, to, chance: BONUS * chance });
                }
            });
        }
        let scale = 1.0 / highest(paths[first..].iter().map(|it| most(it.weights)));
        for path in &mut paths[first..] {
            places[path.context as usize] = 0;
            path.weights = path.weights.map(|it| if it > NEGLIGIBLE { it * scale } else { 0.0 });
        }
        columns.push(Column { paths: first..paths.len(), links: first_link..links.len(), scale });
    }

    /// In nats: how much better the language explains the sound than phones drawn at random do.
    pub fn lead_over_chance(&self) -> f32 {
        let likelihood: f32 = self.columns.iter().map(|column| -libm::logf(column.scale)).sum();
        likelihood - likelihood_by_chance(self.sounds)
    }

    /// Calls `found` with each step, the last first, and the probability of each state there.
    pub fn probabilities(&self, mut found: impl FnMut(usize, &Table)) {
        let last = &self.paths[self.columns[self.sounds.len()].paths.clone()];
        let total: f32 = last.iter().flat_map(|path| path.weights).sum();
        // For each path and state, the weight of all the ways on from it.
        let (mut onward, mut earlier) = (vec![[1.0 / total; STATES]; last.len()], Vec::new());
        for (step, sound) in self.sounds.iter().enumerate().rev() {
            let column = &self.columns[step + 1];
            let mut table = [[0.0; PHONES]; STATES];
            earlier.clear();
            earlier.resize(self.columns[step].paths.len(), [0.0; STATES]);
            for (path, onward) in self.paths[column.paths.clone()].iter().zip(&mut onward) {
                let phone = usize::from(path.phone);
                for state in 0..STATES {
                    let probability = path.weights[state] * onward[state];
                    table[state][phone] += probability;
                    let fit = sound.fits[state][phone] * column.scale;
                    onward[state] *= if probability > NEGLIGIBLE { fit } else { 0.0 };
                }
                if let Some(number) = path.earlier {
                    let [start, middle, end] = *onward;
                    earlier[number as usize] = [start + middle, middle + end, end];
                }
            }
            for Link { from, to, chance } in &self.links[column.links.clone()] {
                earlier[*from as usize][STATES - 1] += chance * onward[*to as usize][0];
            }
            found(step, &table);
            std::mem::swap(&mut onward, &mut earlier);
        }
    }
}

/// The weight that a path needs in the step after these.
fn least_kept(paths: &[Path], sound: &Sound) -> f32 {
    let mut weights = Vec::from_iter(paths.iter().map(|path| most(path.carried_into(sound))));
    let least = BEAM * highest(weights.iter().copied());
    if weights.len() <= MOST_PATHS {
        return least;
    }
    least.max(*weights.select_nth_unstable_by(MOST_PATHS, |a, b| b.total_cmp(a)).1)
}

/// What a lattice would give if every phone were as likely as any other, whatever came before.
fn likelihood_by_chance(sounds: &[Sound]) -> f32 {
    let chance = 1.0 / PHONES as f32;
    let (mut weights, mut likelihood): (Table, f32) = ([[chance; PHONES]; STATES], 0.0);
    for sound in sounds {
        let [starts, middles, ends] = weights;
        let entry = if sound.starting == 0 { 0.0 } else { BONUS * chance };
        let after_speech: f32 = ends[SILENCE + 1..].iter().sum();
        let mut entering = [(after_speech + ends[SILENCE]) * entry; PHONES];
        entering[SILENCE] = after_speech * entry;
        let (arrivals, weights) = ([entering, starts, middles], weights.as_flattened_mut());
        let terms = arrivals.as_flattened().iter().zip(sound.fits.as_flattened());
        for (weight, (arrival, fit)) in weights.iter_mut().zip(terms) {
            *weight = (*weight + arrival) * fit + NEGLIGIBLE;
        }
        let best = highest(weights.iter().copied());
        weights.iter_mut().for_each(|weight| *weight *= 1.0 / best);
        likelihood += libm::logf(best);
    }
    likelihood
}

fn most(weights: States) -> f32 {
    highest(weights.into_iter())
}

/// Floats that are not negative have the order of their bits, which are far quicker to compare.
fn highest(weights: impl Iterator<Item = f32>) -> f32 {
    f32::from_bits(weights.map(f32::to_bits).fold(0, u32::max))
}
