use crate::recording::samples;
use crate::riff::floats;
use crate::signal::{chirp, largest_difference, noise, scaled};

const RATE: u32 = 16_000;

fn cleaned(sound: &[f32]) -> Vec<f32> {
    samples(&floats(RATE, &[sound]))
}

/// Room tone, a sound, and room tone again.
fn take() -> Vec<f32> {
    [noise(1, 1e-3, 4100), chirp(RATE, 6000), noise(2, 1e-3, 4100)].concat()
}

#[test]
fn an_offset_is_gone_from_the_first_sample_to_the_last() {
    for offset in [0.0, 0.01, -0.4] {
        assert!(largest_difference(&cleaned(&scaled(&take(), 1.0, offset)), &take()) < 1e-4);
    }
}

#[test]
fn a_sound_that_starts_at_once_has_no_thump() {
    let sound = chirp(RATE, 16_000);
    assert!(largest_difference(&cleaned(&scaled(&sound, 1.0, 0.3)), &sound) < 0.005);
}

#[test]
fn a_sound_that_stops_at_once_has_no_thump() {
    for len in 4800..4810 {
        let sound = chirp(RATE, len);
        assert!(largest_difference(&cleaned(&sound), &sound) < 0.005, "{len} samples");
    }
}

#[test]
fn rumble_is_not_chopped_into_clicks() {
    let rumble = (0..8000).map(|at| 0.1 * libm::sinf(at as f32 * std::f32::consts::TAU / 1000.0));
    let sound = [noise(1, 1e-3, 4000), rumble.collect(), noise(2, 1e-3, 4000)].concat();
    assert!(largest_difference(&cleaned(&sound), &sound) < 0.01);
}

#[test]
fn digital_silence_is_exactly_zero_right_up_to_the_sound() {
    // The last case is a take with an offset, padded with zeros in an editor.
    for (silence, offset) in [(0.0, 0.0), (0.2, 0.2), (0.0, 0.2)] {
        let padding = vec![silence; 1234];
        let out = cleaned(&[&padding[..], &scaled(&take(), 1.0, offset), &padding].concat());
        let (before, rest) = out.split_at(1234);
        let (sound, after) = rest.split_at(take().len());
        assert!(before.iter().chain(after).all(|&sample| sample == 0.0));
        assert!(largest_difference(sound, &take()) < 2e-3, "{silence} around {offset}");
    }
}

#[test]
fn joined_takes_each_lose_their_own_offset() {
    let joined = [scaled(&take(), 1.0, 0.1), scaled(&take(), 1.0, -0.1)].concat();
    let (out, len) = (cleaned(&joined), take().len());
    // Only the 20 ms around the join are in doubt.
    assert!(largest_difference(&out[..len - 320], &take()[..len - 320]) < 2e-4);
    assert!(largest_difference(&out[len + 320..], &take()[320..]) < 2e-4);
}
