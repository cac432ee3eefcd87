//! Whatever is done to a file, the decoder ends with an error or with usable samples.

use std::io::Cursor;

use cuebake_audio::Decoder;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::recording::{fixture, fixtures, read, samples};
use crate::riff::floats;
use crate::signal::chirp;

fn any_file() -> impl Strategy<Value = Vec<u8>> {
    let mut paths: Vec<_> =
        fixtures().read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    paths.sort();
    let mut files: Vec<_> = paths.iter().map(|path| std::fs::read(path).unwrap()).collect();
    files.push(floats(8000, &[&chirp(8000, 500), &chirp(4000, 500)]));
    prop::sample::select(files)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 1000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn changed_bytes_give_an_error_or_finite_samples(
        mut bytes in any_file(),
        changes in prop::collection::vec(
            (any::<Index>(), any::<bool>(), prop_oneof![Just(0), Just(0xff), any::<u8>()]),
            1..6,
        ),
    ) {
        for (place, in_header, value) in changes {
            let at = place.index(if in_header { 96 } else { bytes.len() });
            bytes[at] = value;
        }
        let Ok(mut decoder) = Decoder::open(Box::new(Cursor::new(bytes))) else { return Ok(()) };
        // A changed timestamp can stand for hours of silence, which need not all be heard.
        for _ in 0..100 {
            let Ok(Some(block)) = decoder.next_block() else { break };
            prop_assert!(!block.is_empty() && block.iter().all(|sample| sample.abs() < 1e7));
        }
    }

    #[test]
    fn a_cut_never_loses_samples_without_a_word(bytes in any_file(), place in any::<Index>()) {
        let cut = bytes[..place.index(bytes.len())].to_vec();
        if let Ok(recording) = read(Cursor::new(cut)) {
            let whole = samples(&bytes).len();
            // A cut cannot be seen in bare MPEG frames, between fragments, or in a file written to a pipe.
            let endless = ["piped.aiff", "piped.caf", "fragments.m4a"].map(fixture);
            let states_length = bytes[0] != 0xff && !endless.contains(&bytes);
            prop_assert!(recording.samples.len() <= whole);
            if states_length && recording.samples.len() < whole {
                prop_assert!(!recording.warnings.is_empty());
            }
        }
    }
}
