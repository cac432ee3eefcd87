//! Settles unclear English by what English is likely to say.
//!
//! In noise or an echoing room, the network often cannot tell an m from an n. Which of them makes
//! a word with its neighbours usually can.

mod lattice;
mod sequences;

use std::array::from_fn;
use std::sync::LazyLock;

use cuebake_pronounce::Phoneme;
use lattice::{Lattice, Sound, Table};
use sequences::{PHONES, PhoneSet, SEQUENCES};

use crate::hearing::STEPS_A_SECOND;
use crate::step::{NAT, OUTPUTS, PROBABILITY_OF_COST, ROW, STATES, Step, score_index};

/// Neighbouring steps say much the same, so each counts for this much beside the language.
const WEIGHT_OF_A_STEP: f32 = 0.25;
/// In nats. A phone does not start where it is this much less likely than the likeliest.
const UNHEARD: f32 = 7.0;
/// The network keeps the rest of the say, for names and made-up words.
const MOST_SAY: f32 = 0.8;
/// Sounds that English lacks make up less than this share of English, and more of other languages.
const MOST_FOREIGN: f32 = 0.025;
/// In nats a second: with the first lead over chance, the language starts to have a say, and with
/// the second it has its whole say. Codes, lists and gibberish lead by less.
const LEADS: [f32; 2] = [3.0, 7.0];
/// In seconds with no lead. They are counted in, since a word or two can sound English by luck.
const DOUBT: f32 = 1.0;
/// Only every so many steps are looked at to tell the language.
const STRIDE: usize = 4;

static FIT_OF_COST: LazyLock<[f32; 256]> =
    LazyLock::new(|| from_fn(|cost| libm::expf(-(cost as f32) / NAT * WEIGHT_OF_A_STEP)));

/// The steps, with the sounds that fit into English made likelier. `None` if they are not English.
pub fn revise(steps: &[Step]) -> Option<Vec<Step>> {
    let (mut speech, mut foreign) = (0.0, 0.0);
    for probabilities in steps.iter().step_by(STRIDE).map(Step::probabilities) {
        speech += probabilities[1..].iter().sum::<f32>();
        foreign += probabilities[PHONES..].iter().sum::<f32>();
    }
    if speech < 1.0 || foreign > MOST_FOREIGN * speech {
        return None;
    }
    let sounds = Vec::from_iter(steps.iter().enumerate().map(|(index, step)| sound(index, step)));
    let lattice = Lattice::new(&SEQUENCES, &sounds);
    let seconds = speech * STRIDE as f32 / STEPS_A_SECOND as f32;
    let ([least, full], lead) = (LEADS, lattice.lead_over_chance() / (seconds + DOUBT));
    let say = MOST_SAY * ((lead - least) / (full - least)).min(1.0);
    (say > 0.0).then(|| {
        let mut revised = steps.to_vec();
        lattice.probabilities(|step, expected| blend(&mut revised[step], expected, say));
        revised
    })
}

/// Phones start only at every second step. The network works at that pace too, and it halves the cost.
fn sound(index: usize, step: &Step) -> Sound {
    let mut sound = Sound { fits: [[0.0; PHONES]; STATES], starting: 0 };
    let fit_of_cost = &*FIT_OF_COST;
    for (fits, costs) in sound.fits.iter_mut().zip(step.costs.as_chunks::<ROW>().0) {
        fits.iter_mut().zip(costs).for_each(|(fit, &cost)| *fit = fit_of_cost[usize::from(cost)]);
        fits[Phoneme::SIL as usize] = fit_of_cost[usize::from(step.costs[0])];
    }
    if index.is_multiple_of(2) {
        let best = step.costs.into_iter().fold(u8::MAX, u8::min);
        let may_start = |phone: usize| step.costs[phone] - best <= (UNHEARD * NAT) as u8;
        sound.starting = (0..PHONES).map(|phone| PhoneSet::from(may_start(phone)) << phone).sum();
    }
    sound
}

fn blend(step: &mut Step, expected: &Table, say: f32) {
    let cost_of = |probability: f32| (0.5 - libm::logf(probability) * NAT) as u8;
    let mut added = [0.0; OUTPUTS];
    for (state, row) in expected.iter().enumerate() {
        for (&phoneme, probability) in Phoneme::ALL.iter().zip(row) {
            added[score_index(phoneme, state)] += say * probability;
        }
    }
    // Most states get nothing, and need no logarithm of their own.
    let (probabilities, cost_of_keeping) = (&*PROBABILITY_OF_COST, cost_of(1.0 - say));
    for (cost, added) in step.costs.iter_mut().zip(added) {
        *cost = match added {
            0.0 => cost.saturating_add(cost_of_keeping),
            _ => cost_of(added + (1.0 - say) * probabilities[usize::from(*cost)]),
        };
    }
}

#[cfg(test)]
mod tests {
    use cuebake_pronounce::Phoneme::*;

    use super::*;
    use crate::threads::ONE_THREAD;
    use crate::{Expecting, Hearing, recognise_expecting};

    const REMEMBER: [Phoneme; 17] = [SIL, AY, D, OW, N, T, R, IH, M, EH, M, B, ER, DH, AE, T, SIL];

    fn heard(hearing: &Hearing, expecting: Expecting) -> Vec<Phoneme> {
        recognise_expecting(hearing, expecting, ONE_THREAD).iter().map(|it| it.phone).collect()
    }

    fn n_for_m(phoneme: Phoneme) -> Phoneme {
        if phoneme == M { N } else { phoneme }
    }

    #[test]
    fn an_unclear_sound_becomes_the_one_that_makes_a_word() {
        let hearing = Hearing::mistaking(&REMEMBER, n_for_m, 1.5);
        assert_eq!(heard(&hearing, Expecting::Anything), REMEMBER.map(n_for_m));
        assert_eq!(heard(&hearing, Expecting::English), REMEMBER);
    }

    #[test]
    fn a_clear_sound_stands_though_it_makes_no_word() {
        let spoken = REMEMBER.map(n_for_m);
        assert_eq!(heard(&Hearing::of(&spoken), Expecting::English), spoken);
    }

    #[test]
    fn another_language_gibberish_and_silence_are_left_as_they_were_heard() {
        let foreign = [&REMEMBER[..], &[RU, UE, X, OE, SIL]].concat();
        for spoken in [&foreign[..], &[SIL, NG, OY, ZH, HH, UH, AW, TH, CH, SIL], &[SIL]] {
            assert!(revise(&Hearing::of(spoken).blocks()[0]).is_none(), "{spoken:?}");
        }
    }

    #[test]
    fn whatever_is_heard_the_probabilities_sum_to_one() {
        let mut random = fastrand::Rng::with_seed(1);
        for (count, spread) in [(1, 5.0), (2, 50.0), (300, 0.0), (300, 8.0), (1000, 300.0)] {
            let mut score =
                |index| if index % ROW < PHONES { random.f32() * spread } else { -99.0 };
            let steps = (0..count).map(|_| Step::new(&from_fn(&mut score), 0.1));
            let sounds = Vec::from_iter(steps.enumerate().map(|(index, step)| sound(index, &step)));
            let lattice = Lattice::new(&SEQUENCES, &sounds);
            assert!(lattice.lead_over_chance().is_finite());
            lattice.probabilities(|step, table| {
                let sum: f32 = table.as_flattened().iter().sum();
                assert!((sum - 1.0).abs() < 0.01, "{sum} at step {step} of {count}");
            });
        }
    }
}
