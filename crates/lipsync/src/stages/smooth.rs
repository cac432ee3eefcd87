//! Spreads each opening and each closing over time.
//!
//! The usual attack and release filter only looks back, so it makes the mouth late. Here the
//! rises and the falls are blurred apart, each evenly about the moment at which it happens.

use crate::Fps;

pub fn smooth(values: &mut [f32], attack: f64, release: f64, fps: Fps) {
    let (opening, closing) = (spread(attack * fps.value()), spread(release * fps.value()));
    let changes: Vec<f32> = values.windows(2).map(|pair| pair[1] - pair[0]).collect();
    for (index, change) in changes.into_iter().enumerate() {
        let (before, after) = values.split_at_mut(index + 1);
        let shares = if change > 0.0 { &opening } else { &closing };
        before.iter_mut().rev().zip(shares).for_each(|(value, share)| *value += change * share);
        after.iter_mut().zip(shares).for_each(|(value, share)| *value -= change * share);
    }
}

/// For a move that lasts `frames`: the share of it still to come at each frame after its middle.
fn spread(frames: f64) -> Vec<f32> {
    let to_come = (0..).map(|frame| 0.5 - (f64::from(frame) + 0.5) / frames);
    to_come.take_while(|&share| share > 0.0).map(|share| share as f32).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), ..Default::default() })]

        #[test]
        fn each_edge_is_spread_evenly_about_its_own_time(attack in 0.0..1.0, release in 0.0..1.0) {
            let mut values = [vec![0.0; 60], vec![1.0; 120], vec![0.0; 60]].concat();
            smooth(&mut values, attack, release, "60".parse().unwrap());
            for (edge, seconds) in [(60, attack), (180, release)] {
                for offset in 0..60 {
                    prop_assert!((values[edge - 1 - offset] + values[edge + offset] - 1.0).abs() < 1e-5);
                }
                let moving = values[edge - 60..edge + 60].iter().filter(|&&v| v > 0.0 && v < 1.0);
                prop_assert!((moving.count() as f64 - seconds * 60.0).abs() <= 1.01);
            }
        }
    }
}
