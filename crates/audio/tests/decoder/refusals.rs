use std::io::{self, Cursor, Read, Seek, SeekFrom};

use cuebake_audio::Source;

use crate::recording::{fixture, places, read};
use crate::riff::{chunk, file, floats, format};
use crate::signal::noise;

const COPY_AGAIN: &str = "copy or export the file again, and let that finish";
const EXPORT_AGAIN: &str = "export it again from the original recording";

#[track_caller]
fn assert_source_refused(source: impl Source + 'static, message: &str, remedy: &str) {
    let error = read(source).err().expect("the file should be refused");
    assert_eq!((error.to_string().as_str(), error.remedy()), (message, remedy));
}

#[track_caller]
fn assert_refused(bytes: &[u8], message: &str, remedy: &str) {
    assert_source_refused(Cursor::new(bytes.to_vec()), message, remedy);
}

fn wav(tag: u16, channels: u16, rate: u32) -> Vec<u8> {
    file(&[format(tag, channels, rate, 8), chunk(b"data", &[1; 1000])])
}

/// A fixture with zeros over `len` bytes, `after` bytes from the start of `id`.
fn zeroed(name: &str, id: &[u8], after: usize, len: usize) -> Vec<u8> {
    let mut bytes = fixture(name);
    let at = places(&bytes, id)[0] + after;
    bytes[at..at + len].fill(0);
    bytes
}

#[test]
fn an_empty_file_is_called_empty() {
    assert_refused(b"", "the file is empty", COPY_AGAIN);
}

#[test]
fn a_file_without_sound_is_refused() {
    let remedy = "export it again, and check that the voice is selected";
    let (format, no_data) = (format(1, 1, 8000, 16), chunk(b"data", &[]));
    for bytes in [
        file(std::slice::from_ref(&format)),
        file(&[format.clone(), no_data.clone()]),
        file(&[format, no_data, chunk(b"LIST", b"INFO")]),
        wav(1, 1, 8000)[..44].to_vec(),
    ] {
        assert_refused(&bytes, "the file has a header but no sound", remedy);
    }
    assert_refused(&fixture("mute.mp4"), "the file has no audio track", remedy);
}

#[test]
fn a_cut_header_is_named_with_its_place() {
    for name in ["chirp.wav", "chirp.flac", "chirp.aiff", "chirp.caf", "chirp.ogg", "chirp.mp3"] {
        for len in [6, 30, 40] {
            let message = format!("the file ends at byte {len}, inside its header");
            assert_refused(&fixture(name)[..len], &message, COPY_AGAIN);
        }
    }
    let message = "the file ends at byte 200, inside its header";
    assert_refused(&fixture("aac.m4a")[..200], message, COPY_AGAIN);
    let message = "the file ends at byte 900, before the index that is needed to play it";
    assert_refused(&fixture("alac.m4a")[..900], message, COPY_AGAIN);
}

#[test]
fn a_git_lfs_pointer_says_how_to_fetch_the_file() {
    assert_refused(
        b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n",
        "the file is a Git LFS pointer, not the recording itself",
        "run `git lfs pull` to fetch the recording",
    );
}

#[test]
fn other_files_are_called_what_they_are() {
    let remedy = "check that this is the right file, or export it as WAV";
    let random: Vec<u8> = noise(1, 128.0, 100_000).iter().map(|v| (v + 128.0) as u8).collect();
    for (bytes, message) in [
        (&random[..], "the file is not audio"),
        ("Halt! Qui va là?\r\n".as_bytes(), "the file is not audio: it holds text"),
        (b"\xff\xfeH\0i\0", "the file is not audio: it holds text"),
        (b"\n<!DOCTYPE html><p>Sign in", "the file is not audio: it holds a web page (HTML)"),
        (&[0; 5000], "the file is not audio: it holds zeros where its header should be"),
    ] {
        assert_refused(bytes, message, remedy);
    }
}

#[test]
fn an_unsupported_codec_is_named() {
    for (bytes, name) in [
        (wav(0x31, 1, 8000), "GSM 6.10"),
        (wav(0x1234, 1, 8000), "WAV codec 0x1234"),
        (wav(3, 1, 8000), "8-bit float"),
        (fixture("ac3.mp4"), "Dolby Digital (AC-3)"),
        (b"wvpk and so on".to_vec(), "WavPack"),
    ] {
        let message = format!("the audio is stored as {name}, which is not supported");
        assert_refused(&bytes, &message, "export it as uncompressed WAV or as FLAC");
    }
}

#[test]
fn impossible_rates_and_channel_counts_are_named() {
    let aiff = |after, len| zeroed("chirp.aiff", b"COMM", after, len);
    for bytes in [wav(1, 1, 0), aiff(16, 10), zeroed("chirp.flac", b"fLaC", 18, 3)] {
        assert_refused(&bytes, "the header gives a sample rate of zero", EXPORT_AGAIN);
    }
    for bytes in [wav(1, 0, 8000), aiff(8, 2)] {
        assert_refused(&bytes, "the header gives zero channels", EXPORT_AGAIN);
    }
    for rate in [3999, 768_001] {
        let message =
            format!("the sample rate is {rate} Hz, outside the supported 4000 to 768000 Hz");
        assert_refused(&wav(1, 1, rate), &message, "export it at 48000 Hz");
    }
    assert_refused(
        &wav(1, 257, 8000),
        "the file has 257 channels, more than the limit of 256",
        "export only the channels with the voice",
    );
}

#[test]
fn a_broken_header_is_called_damaged() {
    let data = chunk(b"data", &[1; 100]);
    for (bytes, cause) in [
        (file(std::slice::from_ref(&data)), "its header does not describe the samples"),
        (file(&[chunk(b"fmt ", &[1, 0]), data]), "its header is incomplete"),
        (file(&[vec![0; 50_000]]), "its header does not lead to the samples"),
        (zeroed("chirp.flac", b"fLaC", 8, 4), "its header is not valid"),
    ] {
        assert_refused(&bytes, &format!("the file is damaged: {cause}"), EXPORT_AGAIN);
    }
}

#[test]
fn a_file_of_nothing_but_damage_is_refused() {
    let mut m4a = fixture("aac.m4a");
    let packets = places(&m4a, b"mdat")[0] + 4;
    m4a[packets..].fill(0x55);
    assert_refused(&m4a, "the file is damaged: none of its sound can be decoded", EXPORT_AGAIN);
    assert_refused(
        &floats(8000, &[&[f32::NAN; 9000]]),
        "every sample is NaN or infinite",
        "export it again with its effects switched off",
    );
}

#[test]
fn a_panic_in_a_dependency_is_an_error() {
    struct Panics;
    impl Read for Panics {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("this panic is part of the test")
        }
    }
    impl Seek for Panics {
        fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
            Ok(100)
        }
    }
    let message = "the file is damaged: the decoder cannot make sense of it";
    assert_source_refused(Panics, message, EXPORT_AGAIN);
}

/// Claims `len` bytes, and fails after those that it has.
struct Failing {
    bytes: Cursor<Vec<u8>>,
    len: u64,
}

impl Read for Failing {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.bytes.read(buffer)? {
            0 => Err(io::Error::other("the drive was removed")),
            count => Ok(count),
        }
    }
}

impl Seek for Failing {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(if to == SeekFrom::End(0) { SeekFrom::Start(self.len) } else { to })
    }
}

#[test]
fn a_failed_read_is_not_taken_for_a_cut_file() {
    for name in ["chirp.wav", "chirp.flac", "chirp.mp3", "chirp.ogg", "chirp.aiff", "aac.m4a"] {
        let bytes = fixture(name);
        assert_source_refused(
            Failing { bytes: Cursor::new(bytes[..2000].to_vec()), len: bytes.len() as u64 },
            "the file cannot be read: the drive was removed",
            "check the disk or network drive, then try again",
        );
    }
}

#[test]
fn more_than_a_day_is_refused_without_reading_it() {
    let mut streamed = wav(1, 1, 8000);
    streamed[40..44].fill(0xff);
    assert_source_refused(
        Failing { bytes: Cursor::new(streamed), len: 44 + 8000 * 86_400 + 1 },
        "the recording is longer than the limit of 24 hours",
        "split it into shorter recordings",
    );
}
