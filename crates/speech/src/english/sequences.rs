//! Which phone follows which in English: a model of runs of up to eight phones.
//!
//! A context is the last few phones. The file has the contexts, shortest first. Each is a byte for
//! the cost of forgetting its oldest phone, and then two for each phone that it has seen follow: the
//! phone with two flags, and its cost. Each `LEADS_ON` stands for the next context in the file.

use std::sync::LazyLock;

use cuebake_pronounce::Phone;

/// The first so many phonemes are the English ones.
pub const PHONES: usize = Phone::ALL.len();
const PHONE: u8 = 0b11_1111;
const LEADS_ON: u8 = 1 << 6;
const IS_LAST: u8 = 1 << 7;
const COST_PER_NAT: f32 = 12.0;

pub static SEQUENCES: LazyLock<Sequences> =
    LazyLock::new(|| Sequences::read(include_bytes!("../../data/sequences.bin")));

/// A bit for each phone.
pub type PhoneSet = u64;
/// The number of a context. Of the first, no phone is known.
pub type Context = u32;
pub const NO_CONTEXT: Context = 0;

struct Followers {
    phones: PhoneSet,
    first_arc: u32,
    /// The context without its oldest phone.
    shorter: Context,
    /// The cost of falling back on that.
    forgetting: u8,
}

pub struct Sequences {
    followers: Vec<Followers>,
    /// For each phone after each context, its cost, and above that byte the context that it makes.
    arcs: Vec<u32>,
    chance_of_cost: [f32; 256],
}

impl Sequences {
    fn read(mut bytes: &[u8]) -> Self {
        let mut model = Self {
            followers: Vec::with_capacity(bytes.len() / 3),
            arcs: Vec::with_capacity(bytes.len() / 2),
            chance_of_cost: std::array::from_fn(|cost| libm::expf(-(cost as f32) / COST_PER_NAT)),
        };
        model.add_context(NO_CONTEXT);
        for context in 0.. {
            let [forgetting, rest @ ..] = bytes else { break };
            model.followers[context].forgetting = *forgetting;
            model.followers[context].first_arc = model.arcs.len() as u32;
            bytes = rest;
            while let [flags, cost, rest @ ..] = bytes {
                bytes = rest;
                model.add_arc(context, *flags, *cost);
                if flags & IS_LAST != 0 {
                    break;
                }
            }
        }
        model
    }

    fn add_context(&mut self, shorter: Context) -> Context {
        self.followers.push(Followers { phones: 0, first_arc: 0, shorter, forgetting: 0 });
        self.followers.len() as Context - 1
    }

    fn add_arc(&mut self, context: usize, flags: u8, cost: u8) {
        let (phone, mut next) = (1 << (flags & PHONE), NO_CONTEXT);
        if context > 0 {
            self.after(self.followers[context].shorter, phone, 0.0, |_, _, made| next = made);
        }
        if flags & LEADS_ON != 0 {
            next = self.add_context(next);
        }
        self.followers[context].phones |= phone;
        self.arcs.push(next << 8 | u32::from(cost));
    }

    pub fn contexts(&self) -> usize {
        self.followers.len()
    }

    /// Calls `found` with each of `phones`, its chance after `context`, and the context that it makes.
    /// Phones with less than the `least` chance may be left out.
    pub fn after(
        &self,
        mut context: Context,
        mut phones: PhoneSet,
        least: f32,
        mut found: impl FnMut(usize, f32, Context),
    ) {
        let mut share = 1.0;
        loop {
            let followers = &self.followers[context as usize];
            let mut seen = phones & followers.phones;
            phones ^= seen;
            while seen != 0 {
                let phone = seen.trailing_zeros();
                seen &= seen - 1;
                let place = (followers.phones & ((1 << phone) - 1)).count_ones();
                let arc = self.arcs[(followers.first_arc + place) as usize];
                found(phone as usize, share * self.chance_of_cost[arc as usize & 255], arc >> 8);
            }
            share *= self.chance_of_cost[usize::from(followers.forgetting)];
            if phones == 0 || context == NO_CONTEXT || share < least {
                return;
            }
            context = followers.shorter;
        }
    }
}

#[cfg(test)]
mod tests {
    use Phone::*;

    use super::*;

    #[test]
    fn the_chances_after_a_context_sum_to_one() {
        for context in (0..SEQUENCES.contexts() as Context).step_by(97) {
            let mut sum = 0.0;
            SEQUENCES.after(context, PhoneSet::MAX, 0.0, |_, chance, _| sum += chance);
            assert!((0.85..1.15).contains(&sum), "{sum} after context {context}");
        }
    }

    #[test]
    fn a_long_word_foretells_its_end() {
        let (mut context, mut last_chance) = (NO_CONTEXT, 0.0);
        for phone in [SIL, Y, EH, S, T, ER, D] {
            SEQUENCES.after(context, 1 << phone as usize, 0.0, |_, chance, next| {
                (last_chance, context) = (chance, next);
            });
        }
        assert!(last_chance > 0.8, "{last_chance}");
    }
}
