use std::io::{Cursor, Write};
use std::path::Path;

use cuebake_dictionary::{Dictionary, ENGLISH};
use cuebake_job::Diagnostic;
use flate2::write::GzEncoder;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn with_gloss(gloss: &str) -> String {
    format!(
        "<!DOCTYPE JMdict [\n<!ENTITY n \"noun\">\n]>\n<JMdict>\n<entry><ent_seq>1</ent_seq>\n\
        <r_ele><reb>いぬ</reb></r_ele>\n<sense><pos>&n;</pos><gloss>{gloss}</gloss></sense></entry>\n</JMdict>"
    )
}

fn read(bytes: impl AsRef<[u8]>) -> Result<Dictionary, Diagnostic> {
    Dictionary::read(Path::new("JMdict"), Cursor::new(bytes), ENGLISH, &|_| true)
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Default::default());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn gzip_in_several_members_and_utf16_read_like_plain_text() {
    let text = with_gloss("dog");
    let (start, end) = text.as_bytes().split_at(40);
    let wide = "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes);
    for bytes in
        [[gzip(start), gzip(end)].concat(), wide.collect(), text.replace('\n', "\r\n").into()]
    {
        assert_eq!(read(bytes).unwrap().entry(0).senses[0].glosses, ["dog"]);
    }
}

#[test]
fn every_cut_is_an_error() {
    let text = with_gloss("dog").into_bytes();
    for bytes in [gzip(&text), text] {
        assert!(read(&bytes).is_ok());
        assert_eq!((0..bytes.len()).find(|&length| read(&bytes[..length]).is_ok()), None);
    }
}

#[test]
fn limits_are_named() {
    for (gloss, cause) in
        [("<a>".repeat(100), "nested over 64 deep"), ("&n;".repeat(300_000), "limit of 1 MiB")]
    {
        let message = read(with_gloss(&gloss)).err().unwrap().message;
        assert!(message.contains(cause), "{message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(1000) })]

    #[test]
    fn a_gloss_comes_back_as_it_was_written(gloss in "[a&<>犬][a &<>;#\"犬]{0,12}[a&<>犬]") {
        let escaped = gloss.replace('&', "&amp;").replace('<', "&lt;").replace('犬', "&#x72AC;");
        let dictionary = read(with_gloss(&escaped)).unwrap();
        prop_assert_eq!(&dictionary.entry(0).senses[0].glosses, &[gloss]);
    }

    #[test]
    fn damage_gives_a_place_or_entries_with_readings(place in 0..150usize, length in 0..20usize, bytes in "[<>&;/!\"a\n]{0,3}") {
        let mut text = with_gloss("dog").into_bytes();
        text.splice(place..place + length, bytes.bytes());
        match read(text) {
            Ok(read) => prop_assert!((0..read.len()).all(|at| read.entry(at).readings().count() > 0)),
            Err(error) => prop_assert!(error.place.is_some()),
        }
    }
}
