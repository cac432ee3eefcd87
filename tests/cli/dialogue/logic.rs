use super::*;

/// The lines that a scene shows, which its compiled table and its XML must show too.
#[track_caller]
fn played(scene: &str, flags: &str) -> String {
    let studio = studio(&[("a.md", scene)]);
    studio.succeed("a.md --format unreal,json,xml -o out");
    let play = |file: &str| studio.succeed(&format!("dialogue {file} --play {flags}")).stdout;
    let lines = play("a.md");
    for file in ["out/a.unreal.csv", "out/a.dialogue.json", "out/a.events.xml"] {
        assert_eq!(play(file), lines, "{file}");
    }
    Vec::from_iter(lines.lines()).join(" | ")
}

#[test]
fn nested_choices_rejoin_below_their_list() {
    let scene = "A: Well?\n\n- Yes\n  A: Sure?\n  - Quite\n    A: Good.\n  - No\n  A: So.\n- No\n\nA: Bye.\n";
    assert_eq!(played(scene, "--choose 1,1"), "A: Well? | A: Sure? | A: Good. | A: So. | A: Bye.");
    assert_eq!(played(scene, "--choose 2"), "A: Well? | A: Bye.");
}

#[test]
fn a_detour_comes_back_and_a_jump_does_not() {
    let scene = "# Start\n<<detour Aside>>\nA: Back.\n<<detour Away>>\nA: Never.\n\
        # Aside\nA: Aside.\n<<return>>\n# Away\n-> Far\n# Far\nA: Far, after {visited_count(\"Aside\")}.\n";
    assert_eq!(played(scene, ""), "A: Aside. | A: Back. | A: Far, after 1.");
}

#[test]
fn once_and_line_groups_vary_a_repeated_scene() {
    let scene = "# Start\n<<set $n += 1>>\nA: Hello. <<once>>\n\n=> A: Plain.\n=> A: Late. <<if $n > 2>>\n=> A: Other.\n\n-> Start <<if $n < 4>>\n";
    assert_eq!(played(scene, ""), "A: Hello. | A: Plain. | A: Other. | A: Late. | A: Late.");
}

#[test]
fn enums_and_smart_variables_leave_only_plain_ones_in_the_table() {
    let scene = "<<enum Tide>>\n<<case Low>>\n<<case High>>\n<<endenum>>\n<<declare $tide = Tide.Low>>\n\
        <<declare $is_wet = $tide == .High>>\nA: Wet. <<if $is_wet>>\n<<set $tide = .High>>\nA: Now {$is_wet}.\n";
    assert_eq!(played(scene, ""), "A: Now True.");
    let studio = studio(&[("a.md", scene)]);
    studio.succeed("a.md");
    let table = studio.read("a.unreal.csv");
    assert!(table.contains("$tide == 1") && !table.contains("High"), "{table}");
}

#[test]
fn an_event_waits_for_the_dialogue_and_its_most_particular_answer_wins() {
    let scene = "# Start\n<<declare $is_night = false>>\n<<fire alarm>>\n<<fire alarm>>\nA: First.\n\
        # One\n<<on alarm>>\nA: One.\n# Two\n<<on alarm>>\nA: Two.\n\
        # Night\n<<on alarm if $is_night>>\nA: Night.\n# After\n<<on end of Two>>\nA: After.\n";
    assert_eq!(played(scene, ""), "A: First. | A: One. | A: Two. | A: After.");
    assert_eq!(played(scene, "--set is_night=true"), "A: First. | A: Night. | A: Night.");
    assert_eq!(played(scene, "--event alarm"), "A: One.");
}

#[test]
fn conversations_of_one_name_are_a_group_if_each_says_when() {
    let scene = "# Start\n<<declare $gold = 0>>\n<<detour Bark>>\n<<detour Bark>>\n\
        # Bark\n<<when always>>\nA: Hm.\n# Bark\n<<when $gold > 9>>\nA: Rich!\n";
    assert_eq!(played(scene, ""), "A: Hm. | A: Hm.");
    assert_eq!(played(scene, "--set gold=10"), "A: Rich! | A: Hm.");
}

#[test]
fn a_link_jumps_to_another_document() {
    let studio = studio(&[
        (
            "s/a.md",
            "# Start\nA: Go?\n\n- [Yes](b.md#the-road)\n- No\n\n# The road\nA: Wrong one.\n",
        ),
        ("s/b.md", "# The road\nB: Dusty.\n"),
    ]);
    assert_eq!(studio.succeed("dialogue s --play --choose 1").stdout, "A: Go?\nB: Dusty.\n");
    studio.succeed("dialogue s --format html,graph");
    assert!(studio.read("s/a.play.html").contains("Dusty."));
}

#[test]
fn the_xml_gives_the_same_table_and_the_same_xml_again() {
    for (name, text) in [
        ("ferry.md", include_str!("../../../fixtures/ferry.md")),
        ("ferry.yarn", include_str!("../../../fixtures/yarn/ferry.yarn")),
    ] {
        let studio = studio(&[(name, text)]);
        studio.succeed(&format!("{name} --format unreal,xml -o one"));
        studio.succeed("one/ferry.events.xml --format unreal,xml -o two");
        for file in ["ferry.unreal.csv", "ferry.events.xml"] {
            assert_eq!(studio.read(&format!("one/{file}")), studio.read(&format!("two/{file}")));
        }
    }
}

#[test]
fn a_yarn_script_keeps_its_line_ids() {
    let studio = studio(&[("a.yarn", "title: Start\n---\nAnn: Hi. #line:0A1b\n===\n")]);
    studio.succeed("a.yarn");
    assert_eq!(id(&studio, "a", "Hi."), "0A1b");
}
