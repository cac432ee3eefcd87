//! The likeliest sounds, with no transcript: any may follow any other.
//!
//! The network hears over half a second each way, which is how it knows what follows what. For
//! English, the `english` module first adds what the language knows.

use cuebake_pronounce::Phoneme::{self, *};

use crate::english;
use crate::hearing::Hearing;
use crate::segment::Segment;
use crate::step::{NAT, PROBABILITY_OF_COST, ROW, STATES, Step};
use crate::threads::{self, ONE_THREAD, Threads};

/// What each new phoneme costs, in nats.
const NEW_PHONEME: f32 = 2.0;
const UNREACHED: i16 = 8000;
/// Enough to share among threads, and few enough to hold little memory.
const BLOCKS_AT_ONCE: usize = 24;

/// What is known of the speech before it is heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Expecting {
    /// Nothing.
    Anything,
    /// It is probably English. Where it does not sound so, this changes nothing.
    English,
}

/// What matters most about a sound, since it shows most.
#[derive(Clone, Copy)]
enum Look {
    Rest,
    Closure,
    Bite,
    Other,
}

const LOOKS: usize = 4;
/// In nats a step, by look. A missed closure shows more than a false one.
const FAVOURS: [f32; LOOKS] = [0.0, 0.65, 1.05, 0.0];

fn look(phoneme: Phoneme) -> Look {
    match phoneme {
        SIL => Look::Rest,
        P | B | M => Look::Closure,
        F | V => Look::Bite,
        _ => Look::Other,
    }
}

type Costs = [[i16; ROW]; STATES];

/// How the path came to each state at one step.
struct Moves {
    /// For each phoneme, a bit a state: whether that state was entered at this step.
    entered: [u8; ROW],
    /// The phoneme that a new one followed.
    previous: u8,
}

/// The likeliest sounds, as the nearest English phones. They cover every step.
pub fn recognise(hearing: &Hearing) -> Vec<Segment> {
    recognise_phonemes(hearing).iter().map(Segment::nearest).collect()
}

/// The likeliest sounds of any language. They cover every step.
pub fn recognise_phonemes(hearing: &Hearing) -> Vec<Segment<Phoneme>> {
    recognise_expecting(hearing, Expecting::Anything, ONE_THREAD)
}

/// As [`recognise_phonemes`], with unclear sounds settled by what is expected.
pub fn recognise_expecting(
    hearing: &Hearing,
    expecting: Expecting,
    threads: Threads,
) -> Vec<Segment<Phoneme>> {
    let costs_of = |steps: &Vec<Step>| {
        let revised = if expecting == Expecting::English { english::revise(steps) } else { None };
        Vec::from_iter(revised.as_ref().unwrap_or(steps).iter().map(pooled_costs))
    };
    let mut totals: Costs = [[0; ROW]; STATES];
    let mut moves = Vec::with_capacity(hearing.steps());
    for blocks in hearing.blocks().chunks(BLOCKS_AT_ONCE) {
        let costs = threads::map(threads, blocks, costs_of);
        moves.extend(costs.iter().flatten().map(|costs| advance(&mut totals, costs)));
    }
    let last = cheapest(totals.as_flattened()).0;
    trace(&moves, last % ROW, last / ROW)
}

/// Takes the cheapest way to each state one step further.
fn advance(totals: &mut Costs, costs: &Costs) -> Moves {
    let toll = (NEW_PHONEME * NAT) as i16;
    let (previous, best) = cheapest(&totals[STATES - 1]);
    let mut entered = [0; ROW];
    for state in (0..STATES).rev() {
        let arrivals = if state == 0 { [best + toll; ROW] } else { totals[state - 1] };
        for index in 0..ROW {
            let total = &mut totals[state][index];
            entered[index] |= u8::from(arrivals[index] < *total) << state;
            // Taking off the best keeps an hour's totals small.
            *total = (arrivals[index].min(*total) - best + costs[state][index]).min(UNREACHED);
        }
    }
    Moves { entered, previous: previous as u8 }
}

/// Sounds that look alike split the vote, so the best of each look is given the votes of them all.
fn pooled_costs(step: &Step) -> Costs {
    let (rows, probabilities) = (step.costs.as_chunks::<ROW>().0, &*PROBABILITY_OF_COST);
    let mut others = step.costs;
    let (mut sums, mut least) = ([0.0; LOOKS], [u8::MAX; LOOKS]);
    for phoneme in [SIL, P, B, M, F, V] {
        for row in others.as_chunks_mut::<ROW>().0 {
            let cost = std::mem::replace(&mut row[phoneme as usize], u8::MAX);
            sums[look(phoneme) as usize] += probabilities[usize::from(cost)];
            least[look(phoneme) as usize] = least[look(phoneme) as usize].min(cost);
        }
    }
    least[Look::Other as usize] = others.into_iter().fold(u8::MAX, u8::min);
    let likeliest_other = probabilities[usize::from(least[Look::Other as usize])];
    sums[Look::Other as usize] = (1.0 - sums.iter().sum::<f32>()).max(likeliest_other);
    let discounts: [i16; LOOKS] = std::array::from_fn(|look| {
        ((libm::logf(sums[look]) + FAVOURS[look]) * NAT + f32::from(least[look]) + 0.5) as i16
    });
    let mut costs = [[UNREACHED; ROW]; STATES];
    for (costs, row) in costs.iter_mut().zip(rows) {
        for (to, &cost) in costs[..Phoneme::COUNT].iter_mut().zip(row) {
            *to = i16::from(cost) - discounts[Look::Other as usize];
        }
        for phoneme in [P, B, M, F, V] {
            costs[phoneme as usize] =
                i16::from(row[phoneme as usize]) - discounts[look(phoneme) as usize];
        }
        costs[SIL as usize] = i16::from(step.costs[0]) - discounts[Look::Rest as usize];
    }
    costs
}

fn cheapest(totals: &[i16]) -> (usize, i16) {
    let least = totals.iter().copied().fold(i16::MAX, i16::min);
    (totals.iter().position(|&total| total == least).unwrap_or(0), least)
}

fn trace(moves: &[Moves], mut phoneme: usize, mut state: usize) -> Vec<Segment<Phoneme>> {
    let (mut segments, mut end) = (Vec::new(), moves.len());
    for (step, moves) in moves.iter().enumerate().rev() {
        let was_entered = moves.entered[phoneme] >> state & 1 == 1;
        if step == 0 || was_entered && state == 0 {
            let phone = Phoneme::ALL[phoneme];
            segments.push(Segment { phone, steps: step..end, is_certain: false });
            (phoneme, state, end) = (moves.previous.into(), STATES - 1, step);
        } else if was_entered {
            state -= 1;
        }
    }
    segments.reverse();
    segments
}

#[cfg(test)]
mod tests {
    use cuebake_pronounce::Phone;

    use super::*;
    use crate::step::{OUTPUTS, score_index};

    #[test]
    fn clear_sounds_are_found_where_they_are() {
        let spoken = [SIL, M, AA, M, M, UE, ZJ];
        let segments = recognise_phonemes(&Hearing::of(&spoken));
        assert!(segments.iter().map(|segment| segment.phone).eq(spoken));
        assert!(
            segments.iter().enumerate().all(|(index, s)| s.steps == (6 * index..6 * index + 6))
        );
        assert_eq!(recognise(&Hearing::of(&spoken))[5].phone, Phone::UW);
    }

    #[test]
    fn the_lips_close_where_p_b_and_m_together_outvote_a_likelier_sound() {
        let step = |step: usize| {
            let mut outputs = [0.0; OUTPUTS];
            for (phoneme, score) in [(P, 9.0), (B, 9.0), (M, 9.0), (D, 9.7)] {
                outputs[score_index(phoneme, step / 2)] = score;
            }
            Step::new(&outputs, 0.1)
        };
        let mut hearing = Hearing::default();
        hearing.extend((0..6).map(step).collect());
        assert!(matches!(recognise_phonemes(&hearing)[..], [Segment { phone: P | B | M, .. }]));
    }
}
