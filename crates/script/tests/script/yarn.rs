use crate::listing::{list, problems, read};

fn node(body: &str) -> String {
    format!("title: A\n---\n{body}\n===\n")
}

#[track_caller]
fn body(text: &str) -> Vec<String> {
    list("a.yarn", node(text)).split_off(1)
}

#[test]
fn a_node_is_its_title_then_its_headers_then_its_notes() {
    let text = "#draft\n// About Bark\nposition: 1,2\nWhen:$a == \"//\" // why\ncolorID: 3\nwhen:\n\
        title: Bark // loud\nAuthor: http://ann\ntags: a b\n---\n===\n// End";
    assert_eq!(
        list("a.yarn", text),
        [
            "Heading Bark | notes=loud",
            "Header when: $a == \"//\" | notes=why",
            "Header when:",
            "Header tags: a b",
            "Note #draft",
            "Note About Bark",
            "Note Author: http://ann",
            "Note End",
        ]
    );
    assert!(read("a.yarn", text).script.is_yarn);
}

#[test]
fn only_options_nest() {
    assert_eq!(
        body(
            "<<if $a>>\n  -> Ann: Go\n    => Hi\n      <<stop>>\n    Bob: So.\n  -> No\n<<endif>>"
        ),
        [
            "Command if $a",
            "Choice Ann> Go",
            "  Variant Hi",
            "    Command stop",
            "  Bob> So.",
            "Choice No",
            "Command endif"
        ]
    );
}

#[test]
fn an_empty_line_ends_the_group_and_any_body_in_it() {
    assert_eq!(
        body("-> A\n\n-> B\n  b\n  \n  c\n// So\n-> C\n  d\n\n=> D\n  e\n\n  f"),
        [
            "Choice A",
            "Choice B | anew",
            "  b",
            "  c",
            "Note So",
            "Choice C",
            "  d",
            "Variant D | anew",
            "  e",
            "f"
        ]
    );
}

#[test]
fn a_line_may_end_with_a_condition_tags_and_a_comment() {
    assert_eq!(
        body(
            "Ann: Hi. <<once if $a == \">>\">>#line:A1 #shadow:b // soft\n<<say 5\" {\">>\"}>> #x // y"
        ),
        [
            "Ann> Hi. | condition=once if $a == \">>\" | id=A1 | tags=shadow:b | notes=soft",
            "Command say 5\" {\">>\"} | tags=x | notes=y"
        ]
    );
}

#[test]
fn the_speaker_ends_at_the_first_bare_colon_and_the_words_stay_as_typed() {
    for (line, expected) in [
        ("{$name}: \"(softly) *Go*: now\"", "{$name}> \"(softly) *Go*: now\""),
        ("NOTE: it is a line", "NOTE> it is a line"),
        ("Ann\\: {\"a:#}\"} [x y=\":\"/]", "Ann: {\"a:#}\"} [x y=\":\"/]"),
        ("[b]Look: there[/b]", "[b]Look: there[/b]"),
        ("[b]Ann[/b]: there", "[b]Ann[/b]> there"),
        ("It says:", "It says:"),
        (r"\#1 \<\<a\>\> \/\/ \\ \{b\} \[c\] \n", r"#1 <<a>> // \ \{b\} \[c\] \n"),
        (r"\\{$a}", r#"{"\\"}{$a}"#),
    ] {
        assert_eq!(body(line), [expected]);
    }
}

#[test]
fn every_slip_in_a_body_is_reported_in_one_pass() {
    let text = "<<wave\n-> Go\n  \nA {$b\nWe are #1 now\nHi <<wave>>\n=>\nHi #line:a #line:b";
    assert_eq!(
        problems("a.yarn", node(text)),
        [
            "this << is never closed | 3:1 <<wave | end the command with >>",
            "this indented line is empty | 5:3    | write what follows the option there, or remove the line's spaces",
            "this { is never closed | 6:3 A {$b | end the expression with }, or write \\{ for a plain brace",
            "a # stands among the words of a line | 7:8 We are #1 now | move the tag to the end of the line, or write \\# for a plain #",
            "a command follows the words of a line | 8:4 Hi <<wave>> | give the command a line of its own",
            "there are no words after this arrow | 9:1 => | write the line after the arrow",
            "this line has two IDs | 10:12 Hi #line:a #line:b | keep the one that its recordings and translations use",
        ]
    );
}

#[test]
fn a_broken_node_is_one_error() {
    let bodiless = "this node has no body | 1:1 title: A | put --- below its headers, then its lines, then ===";
    for (text, expected) in [
        ("title: A", bodiless),
        ("title: A\nAnn: Hi.\nRain falls.\n===", bodiless),
        ("title: A\ntitle: B\n---\n===", bodiless),
        (
            "tags: a\n---\n===",
            "this node has no title | 1:1 tags: a | write a line such as \"title: Start\" above its ---",
        ),
        (
            "title: A\n---\nHi\ntitle: B\ntags: b\n---\n===",
            "the node above this one has no === at its end | 4:1 title: B | put === on a line above this node's headers",
        ),
        (
            "title: A\n---\nHi",
            "this node has no === at its end | 1:1 title: A | put === below its last line",
        ),
        (
            "Rain falls.\nIt stops.",
            "this line is outside any node | 1:1 Rain falls. | start a node with \"title: Start\" and ---, and end it with ===",
        ),
    ] {
        assert_eq!(problems("a.yarn", text), [expected]);
    }
}

#[test]
fn nesting_past_the_limit_is_one_error() {
    let nest = |count| {
        node(&(0..count).map(|depth| format!("{}-> a\n", " ".repeat(depth))).collect::<String>())
    };
    assert!(problems("a.yarn", nest(64)).is_empty());
    let (indent, remedy) = (" ".repeat(64), "move this part under its own heading, and jump to it");
    assert_eq!(
        problems("a.yarn", nest(300)),
        [format!("choices are nested more than 64 deep | 67:65 {indent}-> a | {remedy}")]
    );
}
