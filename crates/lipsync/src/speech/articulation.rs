//! What a face does for each phone.

use std::sync::LazyLock;

use cuebake_pronounce::Phone::{self, *};
use cuebake_speech::{STATES, Segment};

use crate::cues::Shape;

#[derive(Clone, Copy)]
pub struct Pose {
    /// How far the lips are apart, from 0 to 1.
    pub opening: f32,
    pub shape: Shape,
    /// How much the shape matters. A sound made with the tongue alone can take its neighbours'.
    pub insistence: f32,
}

/// By phone, then by state: only a diphthong ends otherwise than it began.
pub static POSES: LazyLock<[[Pose; STATES]; Phone::ALL.len()]> =
    LazyLock::new(|| Phone::ALL.map(poses));

fn poses(phone: Phone) -> [Pose; STATES] {
    let pose = |opening, shape, insistence| Pose { opening, shape, insistence };
    let steady = |opening, shape, insistence| [pose(opening, shape, insistence); STATES];
    let glide = |from, to| [from, from, to];
    match phone {
        SIL => steady(0.0, Shape::X, 1.0),
        P | B | M => steady(0.0, Shape::A, 1.5),
        F | V => steady(0.13, Shape::G, 1.5),
        W => steady(0.16, Shape::F, 1.2),
        S | Z | SH | ZH | CH | JH => steady(0.2, Shape::B, 1.0),
        TH | DH | Y => steady(0.28, Shape::B, 0.8),
        T | D | N | R => steady(0.28, Shape::B, 0.3),
        K | G | NG => steady(0.33, Shape::B, 0.3),
        L => steady(0.38, Shape::B, 0.15),
        HH => steady(0.45, Shape::C, 0.15),
        IY => steady(0.33, Shape::B, 1.0),
        IH => steady(0.43, Shape::B, 0.6),
        AH => steady(0.53, Shape::C, 0.5),
        EH => steady(0.7, Shape::C, 1.5),
        AE => steady(0.85, Shape::C, 1.5),
        AA => steady(0.98, Shape::D, 1.5),
        ER => steady(0.37, Shape::E, 0.5),
        AO => steady(0.78, Shape::E, 1.2),
        UH => steady(0.37, Shape::F, 1.0),
        UW => steady(0.26, Shape::F, 1.0),
        EY => glide(pose(0.64, Shape::C, 1.0), pose(0.42, Shape::B, 0.6)),
        AY => glide(pose(0.93, Shape::D, 1.2), pose(0.53, Shape::C, 0.6)),
        AW => glide(pose(0.93, Shape::D, 1.2), pose(0.48, Shape::E, 0.8)),
        OW => glide(pose(0.62, Shape::E, 1.2), pose(0.33, Shape::F, 1.0)),
        OY => glide(pose(0.68, Shape::E, 1.2), pose(0.4, Shape::B, 0.6)),
    }
}

pub fn pose_at(segment: &Segment, step: usize) -> Pose {
    let state = STATES * (2 * (step - segment.steps.start) + 1) / (2 * segment.steps.len());
    POSES[segment.phone as usize][state]
}

pub fn closes_lips(phone: Phone) -> bool {
    matches!(phone, P | B | M)
}

pub fn bites_lip(phone: Phone) -> bool {
    matches!(phone, F | V)
}

pub fn is_vowel(phone: Phone) -> bool {
    phone.name().starts_with(['A', 'E', 'I', 'O', 'U'])
}

/// Steps after which a sound is held on purpose, and the mouth should hold still too.
const HELD: usize = 25;

/// Calls `add` with poses and their shares, which make 1, for what the mouth does at one step.
///
/// Where the network hesitates between phones, the mouth goes between them. That is not so where
/// a transcript knows better, where the lips must meet, or in a held sound.
pub fn blend(
    segment: &Segment,
    step: usize,
    hearing: &cuebake_speech::Hearing,
    mut add: impl FnMut(Pose, f32),
) {
    let is_settled = segment.is_certain
        || segment.steps.len() > HELD
        || segment.phone == SIL
        || closes_lips(segment.phone)
        || bites_lip(segment.phone);
    let mut left = 1.0;
    if !is_settled {
        for (probabilities, poses) in hearing.probabilities(step).iter().zip(&*POSES) {
            for (&probability, &pose) in probabilities.iter().zip(poses) {
                if probability > 0.01 && !matches!(pose.shape, Shape::A | Shape::G | Shape::X) {
                    add(pose, 0.9 * probability);
                    left -= 0.9 * probability;
                }
            }
        }
    }
    add(pose_at(segment, step), left);
}
