use cuebake_story::Kind;
use quick_xml::events::Event;

use super::stories::{FERRY, rows, saga, tangle};
use crate::draw;

fn elements(svg: &str) -> Vec<String> {
    let (mut reader, mut names) = (quick_xml::Reader::from_str(svg), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => names.push(format!("{:?}", tag.name())),
            Event::Eof => return names,
            _ => {}
        }
    }
}

#[test]
fn each_jump_has_an_arrow() {
    let story = saga(200, 3);
    let svg = draw("Saga", &story, &[]);
    for row in story.iter().filter(|row| row.kind == Kind::Choice && !row.next.is_empty()) {
        let arrow = format!("<title>{} → {}", row.conversation, row.next.trim_end_matches("/0"));
        assert!(
            svg.contains(&format!("{arrow}\n")) || svg.contains(&format!("{arrow}<")),
            "{arrow}"
        );
    }
}

#[test]
fn a_writer_s_text_stays_text() {
    let with = |text: &str| {
        let mut story = rows(FERRY);
        for row in &mut story {
            row.conversation += text;
            (row.speaker, row.text) = (text.into(), text.into());
            row.condition += if row.condition.is_empty() { "" } else { text };
        }
        draw(text, &story, &[])
    };
    let svg = with("<b a=\"\">&\u{0}\u{1b}\u{ffff}]]>");
    assert!(svg.contains("<title>&lt;b a=&quot;&quot;&gt;&amp;]]&gt;</title>"));
    assert!(!svg.contains(['\u{0}', '\u{1b}', '\u{ffff}']));
    let expected = elements(&with("plain"));
    assert!(elements(&svg).iter().all(|name| expected.contains(name)));
}

#[test]
fn long_text_is_shortened_by_its_width_and_whole_in_the_tooltip() {
    let shown = |letter: &str| {
        let svg = draw("", &rows(&format!("A/1 choice | {}", letter.repeat(99))), &[]);
        assert!(svg.contains(&format!("<title>{}</title>", letter.repeat(99))));
        svg.split("…</text>").next().unwrap().rsplit('>').next().unwrap().chars().count()
    };
    assert_eq!((shown("a"), shown("渡")), (28, 16));
}

#[test]
fn bookkeeping_is_left_out() {
    let svg = draw("Ferry", &rows(&format!("{FERRY} Variables/1 declare | $x = 1")), &[]);
    assert!(!["$once", "$visits", "Variables"].iter().any(|word| svg.contains(word)));
}

#[test]
fn the_same_rows_give_the_same_bytes() {
    for story in [saga(200, 2), tangle(500, 2)] {
        assert_eq!(draw("Story", &story, &[]), draw("Story", &story, &[]));
    }
}

#[test]
fn an_empty_story_is_still_a_picture() {
    let svg = draw("Nothing", &[], &[]);
    assert!(svg.contains("0 conversations") && !elements(&svg).is_empty());
}

#[test]
fn a_card_without_choices_quotes_its_first_line() {
    let svg = draw("Ferry", &rows(FERRY), &[]);
    assert!(svg.contains(">Thief!</text>") && !svg.contains(">One throw, stranger.</text>"));
}
