use cuebake_audio::{EXTENSIONS, looks_like_audio};

use crate::recording::{decode, fixture, places, samples};
use crate::signal::{chirp, rms, shift};

#[track_caller]
fn assert_chirp(name: &str, bytes: &[u8], rate: u32, len: usize) {
    let recording = decode(bytes);
    let original = chirp(rate, len);
    assert_eq!(recording.warnings, [""; 0], "{name}");
    assert_eq!((recording.rate, recording.samples.len()), (rate, len), "{name}");
    let error: Vec<f32> = recording.samples.iter().zip(&original).map(|(a, b)| a - b).collect();
    assert_eq!(shift(&recording.samples, &original), 0, "{name}");
    assert!(rms(&error) < 0.04, "{name}: error {}", rms(&error));
}

#[test]
fn lossless_formats_give_exactly_the_samples_of_the_wav() {
    assert_chirp("chirp.wav", &fixture("chirp.wav"), 8000, 3001);
    for name in [
        "chirp.flac",
        "flac.oga",
        "chirp.aiff",
        "chirp.caf",
        "alac.m4a",
        "alac.caf",
        "piped.aiff",
        "piped.caf",
    ] {
        assert!(samples(&fixture(name)) == samples(&fixture("chirp.wav")), "{name}");
    }
}

#[test]
fn lossy_formats_have_the_exact_length_and_no_shift() {
    for (name, rate, len) in [
        ("mulaw.wav", 8000, 3001),
        ("alaw.wav", 8000, 3001),
        ("aac.m4a", 8000, 3001),
        ("video.mp4", 8000, 3001),
        ("mp3.mp4", 8000, 3001),
        ("cover.mp3", 8000, 3001),
        ("short.ogg", 8000, 3001),
        ("chirp.mp3", 8000, 16_001),
        ("chirp.ogg", 8000, 16_001),
        ("chirp.opus", 48_000, 48_001),
        ("tiny-packets.opus", 48_000, 9601),
        ("surround.opus", 48_000, 9601),
        ("opus.mp4", 48_000, 9601),
    ] {
        assert_chirp(name, &fixture(name), rate, len);
    }
}

#[test]
fn every_fragment_of_an_mp4_is_read() {
    let recording = decode(&fixture("fragments.m4a"));
    assert!(recording.warnings.is_empty() && (16_001..18_500).contains(&recording.samples.len()));
}

#[test]
fn adpcm_has_no_shift_and_ends_where_its_fact_chunk_says() {
    for name in ["ms-adpcm.wav", "ima-adpcm.wav"] {
        let mut wav = fixture(name);
        // ffmpeg counts the padding of the last block as sound.
        let fact = places(&wav, b"fact")[0] + 8;
        wav[fact..fact + 4].copy_from_slice(&3001u32.to_le_bytes());
        assert_chirp(name, &wav, 8000, 3001);
    }
}

#[test]
fn a_delay_that_the_file_does_not_state_stays() {
    for (name, delay) in [("headerless.mp3", 1105), ("mp3.wav", 1105), ("aac.aac", 1024)] {
        assert_eq!(shift(&samples(&fixture(name)), &chirp(8000, 3001)), delay, "{name}");
    }
}

#[test]
fn apples_gapless_tag_stands_in_for_an_edit_list() {
    let boxed =
        |name: &[u8], body: &[u8]| [&(body.len() as u32 + 8).to_be_bytes(), name, body].concat();
    let data = boxed(b"data", b"\0\0\0\x01\0\0\0\0 00000000 00000400 00000047 0000000000000BB9");
    let tag = boxed(b"----", &[boxed(b"name", b"\0\0\0\0iTunSMPB"), data].concat());
    let user_data = boxed(b"udta", &boxed(b"meta", &[vec![0; 4], boxed(b"ilst", &tag)].concat()));

    // This file ends with its index, so the tag can be appended to that.
    let mut mp4 = fixture("video.mp4");
    for at in [places(&mp4, b"edts"), places(&mp4, b"udta")].concat() {
        mp4[at..at + 4].copy_from_slice(b"free");
    }
    mp4.extend(user_data);
    let movie = places(&mp4, b"moov")[0] - 4;
    let len = (mp4.len() - movie) as u32;
    mp4[movie..movie + 4].copy_from_slice(&len.to_be_bytes());
    assert_chirp("tagged", &mp4, 8000, 3001);
}

#[test]
fn tags_and_padding_around_the_sound_do_no_harm() {
    let id3 = [&b"ID3\x04\0\0\0\0\x02\0"[..], &[0xff; 256]].concat();
    for name in ["chirp.mp3", "chirp.flac", "chirp.wav", "aac.aac"] {
        assert!(
            samples(&[id3.clone(), fixture(name)].concat()) == samples(&fixture(name)),
            "{name}"
        );
    }
    let mp3 = fixture("headerless.mp3");
    let wrapped = [&id3[..], &[0; 999], &mp3, b"TAG", &[0xff; 125]].concat();
    assert!(samples(&wrapped) == samples(&mp3));
}

#[test]
fn files_joined_end_to_end_are_read_whole() {
    let chained = samples(&[fixture("chirp.ogg"), fixture("short.ogg")].concat());
    assert_eq!(chained.len(), 16_001 + 3001);
    assert_eq!(shift(&chained[16_001..], &chirp(8000, 3001)), 0);
    assert!(samples(&fixture("chirp.mp3").repeat(2)).len() >= 2 * 16_001);
}

#[test]
fn audio_is_recognised_by_its_first_64_bytes() {
    for name in [
        "chirp.wav",
        "chirp.flac",
        "chirp.aiff",
        "chirp.caf",
        "chirp.mp3",
        "headerless.mp3",
        "chirp.ogg",
        "chirp.opus",
        "aac.m4a",
        "aac.aac",
    ] {
        assert!(looks_like_audio(&fixture(name)[..64]), "{name}");
        assert!(EXTENSIONS.contains(&name.split_once('.').unwrap().1), "{name}");
    }
    let others: [&[u8]; 6] = [
        b"",
        b"ID3 is a tag",
        b"\xff\xfeH\0i\0",
        b"\xff\xd8\xff\xe0",
        b"RIFF\0\0\0\0WEBP",
        b"\0\0\0\x18ftypheic",
    ];
    assert!(!others.into_iter().any(looks_like_audio));
}
