use crate::listing::markdown;

#[test]
fn a_google_docs_download_reads_as_it_was_typed() {
    let text = "# **Gate** {#gate}\n\n**Ann:** Stop\\!  \n\tNow.  \n**Bob**: “1\\. No.” \\#line:b\\_1  \nHe leaves.\n\n\
        * Pay \\<\\<if $has\\_gold \\>= 3\\>\\>  \n  * Ann: Thanks.\n\n| |\n| :---- |\n\n![][image1]\n\n\
        [image1]: <data:image/png;base64,AAAA>";
    assert_eq!(
        markdown(text),
        [
            "Heading Gate",
            "Ann> Stop! Now.",
            "Bob> 1. No. | id=b_1",
            "He leaves.",
            "Choice Pay | condition=if $has_gold >= 3",
            "  Ann> Thanks."
        ]
    );
}

#[test]
fn emphasis_becomes_nested_tags_and_struck_text_is_cut() {
    assert_eq!(
        markdown("Ann: *Go **right\nnow***, ~~left~~ &amp; `run`~\nミラ：**「行け」**と"),
        [
            "Ann> Go right now, & run~ | rich=<i>Go <b>right now</b></i>, & run~",
            "ミラ> 「行け」と | rich=<b>「行け」</b>と"
        ]
    );
}

#[test]
fn stars_in_two_speeches_do_not_pair_up() {
    assert_eq!(markdown("Ann: 2*3\nBob: 4*5"), ["Ann> 2*3", "Bob> 4*5"]);
}

#[test]
fn a_link_jumps_only_where_it_stands_alone_or_is_a_choice() {
    assert_eq!(
        markdown(
            "- [Run](#old-yard) <<if $a>>\n- Hide -> [Cellar](my%20inn.md#cellar)\n\n[Inn](inn.md)\n\nAnn: See [this](https://example.com)."
        ),
        [
            "Choice Run | condition=if $a",
            "  Jump old-yard",
            "Choice Hide",
            "  Jump my inn.md#cellar",
            "Jump inn.md# | notes=Inn",
            "Ann> See this. | notes=https://example.com",
        ]
    );
}

#[test]
fn front_matter_and_code_are_notes_and_a_rule_makes_no_heading_of_a_speech() {
    assert_eq!(
        markdown("---\ntitle: Gate\n---\nGate\n====\n\n> Ann: Go\n---\n```\nBob: no\n```"),
        ["Note title: Gate", "Heading Gate", "Ann> Go", "Note Bob: no"]
    );
}
