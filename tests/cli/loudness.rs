use crate::sound::*;
use crate::studio::Studio;

fn curve_of(file: Vec<u8>, flags: &str) -> Vec<f32> {
    let studio = Studio::new();
    studio.write("a.wav", file);
    studio.succeed(&format!("lipsync a.wav --analyzer loudness --format txt {flags}"));
    studio.curve("a")
}

fn curve(samples: &[f32], flags: &str) -> Vec<f32> {
    curve_of(mono(samples), flags)
}

#[test]
fn there_is_exactly_one_value_a_frame() {
    let mut samples = tone(1.0, 0.3);
    for (fps, frames) in [("30", 30), ("24", 24), ("29.97", 30), ("30000/1001", 30), ("1000", 1000)]
    {
        assert_eq!(curve(&samples, &format!("--fps {fps}")).len(), frames);
    }
    samples.push(0.0);
    assert_eq!(curve(&samples, "").len(), 31);
    assert_eq!(curve(&[0.5], "").len(), 1);
}

#[test]
fn a_fixed_length_pads_or_cuts_and_never_stretches() {
    let whole = curve(&speech(), "");
    assert_eq!(curve(&speech(), "--frames 20"), whole[..20]);
    assert_eq!(
        curve(&speech(), "--frames 300"),
        [&whole[..], &vec![0.0; 300 - whole.len()]].concat()
    );
}

#[test]
fn raw_values_are_each_frames_level() {
    let raw = curve_of(take(0.5), "--raw --fps 10");
    assert!(raw[3..7].iter().all(|level| (level - 0.5 / 2f32.sqrt()).abs() < 0.04), "{raw:?}");
    assert_eq!((raw[0], raw[1], raw[8], raw[9]), (0.0, 0.0, 0.0, 0.0));
}

#[test]
fn smoothing_adds_no_lag() {
    for flags in ["--fps 100", "--fps 100 --attack 40 --release 300"] {
        let values = curve_of(take(0.5), flags);
        let first = values.iter().position(|&value| value >= 0.5).unwrap();
        let last = values.iter().rposition(|&value| value >= 0.5).unwrap();
        assert!(first.abs_diff(30) <= 1 && last.abs_diff(69) <= 1, "{first} to {last}");
    }
}

#[test]
fn room_tone_keeps_the_mouth_shut() {
    assert_eq!(peak(&curve(&noise(3.0, 0.01), "")), 0.0);
    assert_eq!(peak(&curve(&silence(1.0), "")), 0.0);
    let line = [silence(1.0), speech(), silence(1.0)].concat();
    let in_a_room: Vec<f32> = line.iter().zip(noise(9.0, 0.01)).map(|(a, b)| a + b).collect();
    let values = curve(&[silence(0.5), in_a_room].concat(), "");
    assert_eq!(peak(&values[..40]), 0.0);
    assert!(peak(&values) > 0.9);
}

#[test]
fn a_whisper_and_a_shout_both_use_the_whole_range() {
    let (whisper, shout) = (curve(&scaled(&speech(), 0.01), ""), curve(&speech(), ""));
    assert!(peak(&whisper) > 0.9 && whisper.contains(&0.0));
    assert!(largest_difference(&whisper, &shout) < 0.1);
}

#[test]
fn one_click_does_not_flatten_the_line() {
    let mut samples = [scaled(&speech(), 0.02), silence(0.4)].concat();
    let clean = curve(&samples, "");
    let click = samples.len() - 4400;
    samples[click..click + 110].copy_from_slice(&tone(0.005, 1.0));
    let spoken = clean.len() - 12;
    assert!(largest_difference(&curve(&samples, "")[..spoken], &clean[..spoken]) < 0.02);
}

#[test]
fn a_line_that_ends_20_db_quieter_still_moves_the_mouth() {
    let mut samples = speech();
    let half = samples.len() / 2;
    samples[half..].iter_mut().for_each(|sample| *sample *= 0.1);
    let values = curve(&samples, "");
    assert!(peak(&values[values.len() * 3 / 4..]) > 0.6);
    let unadapted = curve(&samples, "--normalise file");
    assert!(peak(&unadapted[values.len() * 3 / 4..]) < 0.3);
}

#[test]
fn each_stage_can_be_set_or_left_out() {
    let raw = curve(&speech(), "--raw");
    let only =
        |gate| curve(&speech(), &format!("--gate {gate} --normalise off --attack 0 --release 0"));
    assert_eq!(only("off"), raw);
    assert_eq!(only("-20dB"), only("0.1"));
    assert!(
        only("0.1")
            .iter()
            .zip(&raw)
            .all(|(&gated, &raw)| gated == raw && raw >= 0.1 || gated == 0.0 && raw <= 0.1)
    );
}

#[test]
fn layout_and_offset_make_no_difference() {
    let plain = curve(&speech(), "");
    let layouts: [fn(f32) -> [f32; 2]; 3] = [|s| [0.0, s], |s| [s, -s], |s| [s + 0.2, s + 0.2]];
    for layout in layouts {
        let stereo: Vec<f32> = speech().into_iter().flat_map(layout).collect();
        assert!(largest_difference(&curve_of(wav(&stereo, RATE, 2), ""), &plain) < 0.01);
    }
}
