use crate::recording::{decode, fixture, places, samples};
use crate::riff::{chunk, file, floats, format};
use crate::signal::{chirp, largest_difference};

const COPY_AGAIN: &str = "copy or export the file again, and let that finish";

#[test]
fn a_cut_file_keeps_its_samples_and_says_what_is_missing() {
    for (name, place) in [
        ("chirp.wav", "0.280 s, but the header promises 0.375 s"),
        ("mulaw.wav", "0.278 s, but the header promises 0.375 s"),
        ("chirp.aiff", "0.280 s, but the header promises 0.375 s"),
        ("chirp.caf", "0.279 s, but the header promises 0.375 s"),
        ("chirp.flac", "0.288 s, but the header promises 0.375 s"),
        ("chirp.mp3", "1.445 s, but the header promises 2.000 s"),
        ("aac.m4a", "0.128 s, but the header promises 0.375 s"),
        ("headerless.mp3", "0.360 s"),
        ("chirp.ogg", "0.480 s"),
        ("chirp.opus", "0.593 s"),
    ] {
        let whole = fixture(name);
        let cut = decode(&whole[..whole.len() * 3 / 4 - 1]);
        let expected = format!("the file is cut short: the sound ends at {place}\n{COPY_AGAIN}");
        assert_eq!(cut.warnings, [expected], "{name}");
        let difference = largest_difference(&cut.samples, &samples(&whole)[..cut.samples.len()]);
        assert!(difference < 0.01, "{name}: {difference}");
    }
}

#[test]
fn mp3_inside_wav_is_known_to_be_cut_even_between_two_frames() {
    let wav = fixture("mp3.wav");
    let frame_len = 216;
    let message = format!("the file is cut short: the sound ends at 0.504 s\n{COPY_AGAIN}");
    assert_eq!(decode(&wav[..wav.len() - frame_len]).warnings, [message]);
}

#[test]
fn long_times_are_shown_as_on_a_clock() {
    let mut wav = file(&[format(1, 1, 4000, 8), chunk(b"data", &vec![128; 245_000])]);
    wav[40..44].copy_from_slice(&(4000u32 * 3725).to_le_bytes());
    let message =
        "the file is cut short: the sound ends at 1:01.250, but the header promises 1:02:05.000";
    assert_eq!(decode(&wav).warnings, [format!("{message}\n{COPY_AGAIN}")]);
}

#[test]
fn damage_becomes_silence_and_what_follows_keeps_its_place() {
    let page = |name, index: usize| places(&fixture(name), b"OggS")[index] + 60;
    let first_packet = places(&fixture("aac.m4a"), b"mdat")[0] + 4;
    for (name, at, len, first, total) in [
        ("chirp.flac", 1200, 10, "0.160 s", "0.032 s"),
        ("chirp.mp3", 2000, 400, "0.797 s", "0.144 s"),
        ("chirp.ogg", page("chirp.ogg", 4), 10, "0.480 s", "0.256 s"),
        ("chirp.ogg", page("chirp.ogg", 2), 10, "0.000 s", "0.224 s"),
        ("chirp.opus", page("chirp.opus", 3), 10, "0.193 s", "0.200 s"),
        ("chirp.opus", page("chirp.opus", 2), 10, "0.000 s", "0.193 s"),
        ("aac.m4a", first_packet + 300, 300, "0.000 s", "0.128 s"),
    ] {
        let mut bytes = fixture(name);
        bytes[at..at + len].fill(0x55);
        let (damaged, whole) = (decode(&bytes), samples(&fixture(name)));
        let expected = format!(
            "the sound is damaged, first at {first}; silence replaces {total} in all\n\
             export it again from the original recording"
        );
        assert_eq!(damaged.warnings, [expected], "{name}");
        assert_eq!(damaged.samples.len(), whole.len(), "{name}");
        assert!(damaged.samples.windows(200).any(|run| run == [0.0; 200]), "{name}");
        let tail = whole.len() - 500;
        assert!(largest_difference(&damaged.samples[tail..], &whole[tail..]) < 0.02, "{name}");
    }
}

#[test]
fn a_joined_recording_in_another_format_is_left_out() {
    let joined = decode(&[fixture("short.ogg"), fixture("chirp.opus")].concat());
    assert_eq!(joined.samples.len(), 3001);
    assert_eq!(
        joined.warnings,
        ["the sample rate or channel count changes at 0.375 s; the rest is left out\n\
          export each recording as a file of its own"]
    );
}

#[test]
fn a_stereo_mp3_joined_to_a_mono_one_is_left_out() {
    let joined = decode(&[fixture("chirp.mp3"), fixture("stereo.mp3")].concat());
    assert!(joined.warnings[0].contains("channel count changes"), "{:?}", joined.warnings);
}

#[test]
fn raw_aac_goes_on_after_a_damaged_header() {
    let (mut bytes, whole) = (fixture("aac.aac"), samples(&fixture("aac.aac")));
    // These bits are the sample rate's number, and 13 stands for none.
    let second = places(&bytes, &bytes[..3])[1];
    bytes[second + 2] = bytes[second + 2] & 0xc3 | 13 << 2;
    let damaged = decode(&bytes);
    assert!(damaged.samples.len() >= whole.len() && damaged.warnings[0].contains("damaged"));
}

#[test]
fn samples_that_are_not_numbers_become_silence() {
    let mut sound = chirp(8000, 8000);
    sound[6000] = f32::NEG_INFINITY;
    assert_eq!(
        decode(&floats(8000, &[&sound])).warnings,
        ["the sample at 0.750 s is NaN or infinite; silence replaces it\n\
          export it again with its effects switched off"]
    );
    sound[2000..3000].fill(f32::NAN);
    let recording = decode(&floats(8000, &[&sound]));
    assert_eq!(
        recording.warnings,
        ["1001 samples are NaN or infinite, the first at 0.250 s; silence replaces them\n\
          export it again with its effects switched off"]
    );
    assert_eq!(recording.samples[2000..3000], [0.0; 1000]);
    assert!(largest_difference(&recording.samples[3000..6000], &sound[3000..6000]) < 0.005);
}

#[test]
fn a_huge_sample_is_clamped_and_leaves_the_rest_alone() {
    let mut sound = chirp(8000, 8000);
    sound[4000] = f32::MAX;
    let out = samples(&floats(8000, &[&sound]));
    assert!((1e6..2e6).contains(&out[4000]));
    assert!(largest_difference(&out[4160..], &sound[4160..]) < 0.005);
    assert!(largest_difference(&out[..4000], &sound[..4000]) < 0.005);
}
