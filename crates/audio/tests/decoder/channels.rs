use crate::recording::samples;
use crate::riff::floats;
use crate::signal::{chirp, largest_difference, noise, rms, scaled};

const RATE: u32 = 16_000;
const LEN: usize = 16_000;

fn mix(channels: &[&[f32]]) -> Vec<f32> {
    samples(&floats(RATE, channels))
}

/// The largest change of level, in dB, over any 10 ms.
fn worst_level_change(mixed: &[f32], voice: &[f32]) -> f32 {
    let changes = mixed.chunks(160).zip(voice.chunks(160)).map(|(a, b)| rms(a) / rms(b));
    changes.map(|ratio| 20.0 * libm::log10f(ratio).abs()).fold(0.0, f32::max)
}

#[test]
fn identical_channels_give_exactly_the_mono_samples() {
    let voice = chirp(RATE, LEN);
    for count in [2, 3, 6] {
        assert!(mix(&vec![&voice[..]; count]) == mix(&[&voice]));
    }
}

#[test]
fn a_voice_on_one_side_or_in_opposite_phase_is_kept_whole() {
    let (voice, silence) = (chirp(RATE, LEN), vec![0.0; LEN]);
    assert!(mix(&[&voice, &silence]) == mix(&[&voice]));
    assert!(mix(&[&silence, &voice]) == mix(&[&voice]));
    assert!(mix(&[&voice, &scaled(&voice, -1.0, 0.0)]) == mix(&[&voice]));
}

#[test]
fn the_voice_is_found_among_many_microphones() {
    let mut channels: Vec<_> = (0..64).map(|seed| noise(seed, 0.05, LEN)).collect();
    channels[41] = chirp(RATE, LEN);
    let channels: Vec<_> = channels.iter().map(Vec::as_slice).collect();
    assert!(mix(&channels) == mix(&[channels[41]]));
}

#[test]
fn an_offset_does_not_pass_for_a_voice() {
    let voice = scaled(&chirp(RATE, LEN), 0.01, 0.0);
    assert!(mix(&[&scaled(&noise(1, 1e-4, LEN), 1.0, 0.5), &voice]) == mix(&[&voice]));
}

#[test]
fn a_voice_that_jumps_to_the_other_side_keeps_its_level() {
    let voice = chirp(RATE, LEN);
    for at in (8000..8320).step_by(29) {
        let (mut left, mut right) = (voice.clone(), voice.clone());
        left[at..].fill(0.0);
        right[..at].fill(0.0);
        assert!(worst_level_change(&mix(&[&left, &right]), &voice) < 0.5, "jump at {at}");
    }
}

#[test]
fn a_slow_pan_follows_the_louder_side_without_a_click() {
    let voice = chirp(RATE, LEN);
    let panned = |gain: fn(f32) -> f32| -> Vec<f32> {
        voice.iter().enumerate().map(|(at, sample)| sample * gain(at as f32 / LEN as f32)).collect()
    };
    let mixed = mix(&[&panned(|t| 1.0 - t), &panned(|t| t)]);
    let louder = panned(|t| t.max(1.0 - t));
    assert!(worst_level_change(&mixed, &louder) < 0.5);
    assert!(largest_difference(&mixed, &louder) < 0.02);
}

#[test]
fn a_quiet_answer_on_the_other_side_is_heard_from_its_start() {
    let (mut left, mut right) = (noise(1, 1e-4, LEN), noise(2, 1e-4, LEN));
    let answer = scaled(&chirp(RATE, 4000), 0.02, 0.0);
    left[..8000].copy_from_slice(&chirp(RATE, 8000));
    right[8100..12_100].copy_from_slice(&answer);
    assert!(worst_level_change(&mix(&[&left, &right])[8100..12_100], &answer) < 0.5);
}
