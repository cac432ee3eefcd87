//! What a reader finds in the PNG and the SVG.

use std::io::Cursor;

use cuebake_chart::{Chart, Error, Span};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const CURVE: [u8; 3] = [23, 98, 184];
const RANGE: [u8; 3] = [180, 208, 240];
const SOUND: [u8; 3] = [196, 201, 209];
const CLOSED_LIPS: [u8; 3] = [184, 48, 58];

/// The plot of a picture with one row.
const LEFT: f64 = 76.0;
const WIDTH: f64 = 1094.0;
const TOP: usize = 72;
const HEIGHT: usize = 240;

fn chart(curve: &[f32]) -> Chart<'_> {
    Chart {
        title: "line.wav",
        fps: 30.0,
        fps_label: "30",
        curve,
        waveform: &[],
        slice_seconds: 0.001,
        shapes: &[],
        words: &[],
    }
}

struct Picture(Vec<Vec<[u8; 3]>>);

impl Picture {
    fn of(chart: &Chart) -> Self {
        let mut decoder = png::Decoder::new(Cursor::new(chart.png().unwrap()));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        Self(bytes.chunks(frame.line_size).map(|row| row.as_chunks().0.to_vec()).collect())
    }

    /// The heights at which a colour shows, a share of the way along the time axis and above the legend.
    fn find(&self, colour: [u8; 3], share: f64) -> Vec<usize> {
        let x = (LEFT + share * WIDTH) as usize;
        (0..self.0.len() - 32).filter(|&y| self.0[y][x] == colour).collect()
    }
}

fn texts(chart: &Chart) -> Vec<String> {
    let svg = chart.svg().unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap().trim().to_owned()).collect()
}

fn says(chart: &Chart, expected: &[&str]) -> bool {
    let texts = texts(chart);
    expected.iter().all(|expected| texts.iter().any(|text| text == expected))
}

#[test]
fn each_value_is_drawn_in_the_middle_of_its_frame_in_both_formats() {
    let curve = [0.0, 1.0, 0.25, 0.75, 0.5];
    let (picture, svg) = (Picture::of(&chart(&curve)), chart(&curve).svg().unwrap());
    for (frame, value) in curve.into_iter().enumerate() {
        let share = (frame as f64 + 0.5) / 5.0;
        let y = TOP + ((1.0 - value) * HEIGHT as f32) as usize;
        let found = picture.find(CURVE, share);
        assert!(found.contains(&y) && found.iter().all(|at| at.abs_diff(y) <= 3), "{found:?}");
        assert!(svg.contains(&format!("{:.0},{y}0 ", (LEFT + share * WIDTH) * 10.0)));
    }
}

#[test]
fn the_heading_and_axes_give_seconds_and_frames() {
    let expected = ["line.wav", "1.00 s · 30 frames · 30 fps", "0.0", "0.7", "1.0", "17", "29"];
    assert!(says(&chart(&[0.0; 30]), &expected));
    assert!(!says(&chart(&[0.0; 30]), &["30"]), "frames count from 0");
}

#[test]
fn a_whisper_fills_the_plot_even_beside_a_click() {
    let mut waveform = [[-0.004, 0.004]; 1000];
    waveform[100..105].fill([-1.0, 1.0]);
    let picture = Picture::of(&Chart { waveform: &waveform, ..chart(&[0.0; 30]) });
    assert!(picture.find(SOUND, 0.55).len() > HEIGHT / 2);
}

#[test]
fn the_sound_keeps_its_time_when_the_curve_is_padded_or_cut() {
    let waveform = [[[0.0; 2]; 500], [[-0.5, 0.5]; 500]].concat();
    let loud = |frames: usize, share| {
        let picture = Picture::of(&Chart { waveform: &waveform, ..chart(&vec![0.0; frames]) });
        picture.find(SOUND, share).len() > HEIGHT / 2
    };
    assert_eq!([0.24, 0.26, 0.49, 0.51].map(|share| loud(60, share)), [false, true, true, false]);
    assert_eq!([0.73, 0.77, 0.99].map(|share| loud(20, share)), [false, true, true]);
}

#[test]
fn shapes_and_words_lie_under_their_time() {
    let shapes = [Span { start: 0.2, end: 0.4, label: "A" }];
    let words = [Span { start: 0.2, end: 0.9, label: "mama" }];
    let chart = Chart { shapes: &shapes, words: &words, ..chart(&[0.0; 30]) };
    let picture = Picture::of(&chart);
    let closed = [0.19, 0.21, 0.39, 0.41].map(|share| !picture.find(CLOSED_LIPS, share).is_empty());
    assert_eq!(closed, [false, true, true, false]);
    assert!(says(&chart, &["mama", "closed (p b m)"]));
    assert!(!says(&Chart { shapes: &[], ..chart }, &["shape"]));
    assert!(!says(&Chart { words: &[], ..chart }, &["word"]));
}

#[test]
fn quick_words_are_still_named() {
    let words = [(1.0, "out"), (1.1, "of"), (1.2, "the")].map(|(start, label)| Span {
        start,
        end: start + 0.1,
        label,
    });
    assert!(says(&Chart { words: &words, ..chart(&[0.0; 240]) }, &["out", "of", "the"]));
}

#[test]
fn ten_minutes_are_read_on_a_clock_and_say_what_is_left_out() {
    let words = [Span { start: 0.0, end: 1.0, label: "hello" }];
    let curve = vec![0.5; 18_000];
    let chart = Chart { words: &words, ..chart(&curve) };
    assert!(says(&chart, &["0:00", "4:30", "10:00", "Words are too small to show at this length"]));
    assert!(!says(&chart, &["hello"]));
}

#[test]
fn one_open_frame_shows_in_a_whole_day_and_the_picture_stays_bounded() {
    let frames = 24 * 3600 * 30;
    for (frame, share) in [(0, 0.0), (frames - 1, 0.9999)] {
        let mut curve = vec![0.0; frames];
        curve[frame] = 1.0;
        let picture = Picture::of(&chart(&curve));
        assert!(picture.find(RANGE, share).len() > 70);
        assert!(picture.find(RANGE, 0.5).is_empty());
        assert!(picture.0.len() < 2400);
    }
}

#[test]
fn markup_and_control_characters_stay_text() {
    let words = [Span { start: 0.0, end: 1.0, label: "</text>]]>\u{ffff}&amp;" }];
    let title = "<b>\"Příliš\" & 'да'\0\u{1b}\n日本語";
    let chart = Chart { title, words: &words, ..chart(&[0.0; 30]) };
    assert!(says(&chart, &["<b>\"Příliš\" & 'да' 日本語", "</text>]]> &amp;"]));
    assert!(chart.svg().unwrap().contains(", sans-serif\""));
}

#[test]
fn svg_text_is_set_at_its_real_size() {
    let svg = chart(&[0.0]).svg().unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert_eq!(document.root_element().attribute("width"), Some("1200"));
    let title = document.descendants().find(|node| node.has_tag_name("text")).unwrap();
    assert_eq!(title.attribute("font-size"), Some("18"));
    assert_eq!(title.attribute("transform"), Some("translate(160 173) scale(10)"));
}

#[test]
fn a_long_title_keeps_both_its_ends() {
    let title = format!("guard_{}_take7.wav", "x".repeat(100_000));
    let shown = &texts(&Chart { title: &title, ..chart(&[0.0]) })[0];
    assert!(shown.starts_with("guard_") && shown.ends_with("_take7.wav"));
    assert!(shown.contains('…') && shown.len() < 100);
}

#[test]
fn the_bytes_do_not_depend_on_the_thread_or_on_what_it_drew_before() {
    let draw = || chart(&[0.1, 0.9, 0.4]).png().unwrap();
    Chart { title: "another line.wav", ..chart(&[0.3; 77]) }.png().unwrap();
    assert!(draw() == std::thread::spawn(draw).join().unwrap());
}

#[test]
fn a_senseless_frame_rate_is_an_error() {
    let error = Chart { fps: 0.0, ..chart(&[0.0]) }.png().unwrap_err();
    assert_eq!(error.to_string(), "cannot draw a graph at 0 frames a second");
}

fn number(usual: std::ops::Range<f64>) -> impl Strategy<Value = f64> {
    let odd = prop::sample::select(vec![0.0, -1.0, 1e-6, 1e6, f64::NAN, f64::INFINITY]);
    prop_oneof![6 => usual, 1 => odd, 1 => prop::num::f64::ANY]
}

fn text() -> impl Strategy<Value = String> {
    prop::collection::vec(any::<char>(), 0..30).prop_map(String::from_iter)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_input_gives_a_bounded_png_and_a_well_formed_svg(
        title in text(),
        fps in prop_oneof![number(0.001..2.0), number(2.0..240.0)],
        curve in prop::collection::vec(number(-0.2..1.2).prop_map(|value| value as f32), 0..400),
        waveform in prop::collection::vec(any::<[u32; 2]>().prop_map(|bits| bits.map(f32::from_bits)), 0..400),
        slice_seconds in number(0.0..0.1),
        spans in prop::collection::vec((number(-1.0..9.0), number(-1.0..9.0), text()), 0..12),
    ) {
        let spans: Vec<_> = spans.iter().map(|(start, end, label)| Span { start: *start, end: *end, label }).collect();
        let chart = Chart {
            title: &title,
            fps,
            fps_label: &title,
            curve: &curve,
            waveform: &waveform,
            slice_seconds,
            shapes: &spans,
            words: &spans,
        };
        if (1e-6..=1e6).contains(&fps) {
            prop_assert!(Picture::of(&chart).0.len() < 2600);
            prop_assert!(!texts(&chart).is_empty());
        } else {
            prop_assert!(matches!(chart.png(), Err(Error::FrameRate(_))));
        }
    }
}
