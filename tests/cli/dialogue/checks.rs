use super::*;

fn problems(scene: &str) -> Vec<String> {
    let result = studio(&[("a.md", scene)]).json("dialogue a.md");
    let brief = |it: &serde_json::Value| {
        let [severity, message, remedy] =
            ["severity", "message", "remedy"].map(|key| it[key].as_str().unwrap());
        format!("{severity} at {}: {message}; {remedy}", it["line"])
    };
    result["diagnostics"].as_array().unwrap().iter().map(brief).collect()
}

#[test]
fn a_jump_to_nowhere_hints_at_the_folder() {
    assert_eq!(
        problems("A: Hi.\n-> Yard\n"),
        [
            "error at 2: no conversation is called \"Yard\"; add a heading of that name; if it is in another document, pass the whole folder"
        ]
    );
}

#[test]
fn a_line_below_a_jump_is_unreachable() {
    assert_eq!(
        problems("# One\nA: Hi.\n-> Two\nA: Lost.\nA: Also lost.\n# Two\nA: Bye.\n"),
        [
            "warning at 4: no play can reach this line; every way here jumps or stops first; move the line up, or under a heading"
        ]
    );
}

#[test]
fn a_loop_is_refused_only_if_it_shows_nothing_and_cannot_end() {
    let found = problems("# One\n<<set $n += 1>>\n-> Two\n# Two\n-> One\n");
    assert!(
        found.len() == 1 && found[0].starts_with("error at 2: this loop never ends"),
        "{found:?}"
    );
    assert_eq!(problems("# One\n<<set $n += 1>>\n-> One <<if $n < 5>>\nA: Done.\n"), [""; 0]);
    assert_eq!(problems("# One\nA: Again.\n-> One\n"), [""; 0]);
}

#[test]
fn a_variable_that_is_never_set_gets_a_suggestion() {
    assert_eq!(
        problems("<<set $gold = 1>>\nA: I have {$glod}.\n"),
        ["warning at 2: $glod is read, but never set; did you mean \"$gold\"?"]
    );
}

#[test]
fn a_variable_keeps_its_type() {
    assert_eq!(
        problems("<<set $gold = 1>>\nA: Hi. <<if $gold == \"lots\">>\n"),
        [
            "error at 2: `\"lots\"` is text, but a number is needed here; a variable or function has one type throughout; compare it, or use string() or number()"
        ]
    );
}

#[test]
fn a_menu_is_doubted_only_if_all_its_choices_can_be_hidden() {
    let menu = |second: &str| {
        problems(&format!(
            "<<declare $n = 0>>\nA: Well?\n\n- Few <<if $n < 3>>\n- Many <<if {second}>>\n"
        ))
    };
    assert_eq!(menu("$n >= 3"), [""; 0]);
    assert_eq!(
        menu("$n > 3"),
        [
            "warning at 4: every choice of this menu can be hidden at once; add one with no condition; as it is, the story then goes on below the menu"
        ]
    );
}

#[test]
fn a_misspelt_event_is_noticed() {
    assert_eq!(
        problems("# One\n<<fire alram>>\n<<fire for_the_game>>\n# Two\n<<on alarm>>\nA: Hi.\n"),
        ["warning at 2: nothing answers the event \"alram\"; did you mean \"alarm\"?"]
    );
}

#[test]
fn nesting_past_the_limits_is_refused() {
    let deep = |open: &str, middle: &str, close: &str| {
        [open.repeat(50_000), middle.into(), close.repeat(50_000)].concat()
    };
    let blocks = deep("<<if true>>\n", "A: Hi.\n", "<<endif>>\n");
    let brackets = format!("A: Hi. <<if {}>>\n", deep("(", "true", ")"));
    for (scene, limit) in [(blocks, "64"), (brackets, "200")] {
        let found = problems(&scene);
        assert!(found.len() == 1 && found[0].contains(limit), "{:.400}", found.join("\n"));
    }
}
