//! From timed phones to fifteen weights that overlap, and always make 1.

use cuebake_pronounce::Phone::{self, *};

use crate::Analyzer;
use crate::performance::Performance;

pub const VISEMES: [&str; 15] =
    ["sil", "PP", "FF", "TH", "DD", "kk", "CH", "SS", "nn", "RR", "aa", "E", "ih", "oh", "ou"];
pub type Weights = [f32; VISEMES.len()];
pub const AT_REST: Weights = [1., 0., 0., 0., 0., 0., 0., 0., 0., 0., 0., 0., 0., 0., 0.];

/// In seconds: the standard deviation of the blend between neighbours, and how far that is followed.
const BLEND: f64 = 0.028;
const REACH: f64 = 4.0 * BLEND;
/// Seconds in which the lips come together.
const CLOSING: f64 = 0.06;
/// The sounds that the lips must reach however short they are, and how fully.
const INSISTENT: [(&str, f32); 2] = [("FF", 0.85), ("PP", 1.0)];

struct Stretch {
    start: f64,
    end: f64,
    viseme: usize,
}

fn index(name: &str) -> usize {
    VISEMES.iter().position(|&known| known == name).expect("only known visemes are named here")
}

/// How a phone begins and ends.
fn visemes_of(phone: Phone) -> [&'static str; 2] {
    match phone {
        SIL => ["sil"; 2],
        P | B | M => ["PP"; 2],
        F | V => ["FF"; 2],
        TH | DH => ["TH"; 2],
        T | D => ["DD"; 2],
        K | G | NG | HH => ["kk"; 2],
        CH | JH | SH | ZH => ["CH"; 2],
        S | Z => ["SS"; 2],
        N | L => ["nn"; 2],
        R | ER => ["RR"; 2],
        AA | AE | AH => ["aa"; 2],
        EH => ["E"; 2],
        IH | IY | Y => ["ih"; 2],
        AO => ["oh"; 2],
        UH | UW | W => ["ou"; 2],
        EY => ["E", "ih"],
        AY => ["aa", "ih"],
        AW => ["aa", "ou"],
        OW => ["oh", "ou"],
        OY => ["oh", "ih"],
    }
}

pub fn by_frame(performance: &Performance) -> Vec<Weights> {
    let Performance { fps, curve, lead, .. } = performance;
    if performance.analyzer == Analyzer::Loudness {
        return curve.iter().map(|&open| towards(AT_REST, index("aa"), open)).collect();
    }
    let stretches = stretches(performance);
    let half_frame = fps.start(1) / 2.0;
    let weights = |frame: usize| {
        let time = fps.start(frame) + half_frame + lead;
        let reach = REACH + half_frame;
        let first = stretches.partition_point(|it| it.end < time - reach);
        let near = || stretches[first..].iter().take_while(|it| it.start < time + reach);
        let mut weights = blend(near(), time);
        for (viseme, fullness) in INSISTENT.map(|(name, fullness)| (index(name), fullness)) {
            let pull = near().filter(|it| it.viseme == viseme).map(|it| {
                // The frame in which its middle lies is its own, even at a low frame rate.
                let is_own = (((it.start + it.end) / 2.0 - lead) * fps.value()) as usize == frame;
                let away = if is_own { 0.0 } else { (it.start - time).max(time - it.end) };
                let nearness = (1.0 - away / CLOSING).clamp(0.0, 1.0) as f32;
                fullness * nearness * nearness * (3.0 - 2.0 * nearness)
            });
            weights = towards(weights, viseme, pull.fold(0.0, f32::max));
        }
        weights
    };
    (0..curve.len()).map(weights).collect()
}

fn stretches(performance: &Performance) -> Vec<Stretch> {
    let mut stretches = Vec::<Stretch>::new();
    for heard in &performance.phones {
        let [first, last] = visemes_of(heard.text.parse().unwrap_or(SIL)).map(index);
        let turn = if first == last { heard.end } else { (heard.start + 2.0 * heard.end) / 3.0 };
        stretches.push(Stretch { start: heard.start, end: turn, viseme: first });
        stretches.extend((first != last).then_some(Stretch {
            start: turn,
            end: heard.end,
            viseme: last,
        }));
    }
    stretches
}

/// Each stretch weighs as much as the part of a bell around `time` that it covers. The rest is silence.
fn blend<'a>(near: impl Iterator<Item = &'a Stretch>, time: f64) -> Weights {
    let below =
        |edge: f64| 0.5 * libm::erff(((edge - time) / (BLEND * std::f64::consts::SQRT_2)) as f32);
    let mut weights = AT_REST;
    for stretch in near {
        let share = below(stretch.end) - below(stretch.start);
        weights[0] -= share;
        weights[stretch.viseme] += share;
    }
    weights
}

fn towards(weights: Weights, viseme: usize, share: f32) -> Weights {
    std::array::from_fn(|other| {
        weights[other] * (1.0 - share) + if other == viseme { share } else { 0.0 }
    })
}
