use crate::listing::list;

#[test]
fn fountain_keeps_all_but_its_boneyards() {
    let text = "Title: _Gate_\n\nEXT. GATE - DAY #1#\n= They meet.\n\nRain. /* cut\n\nANN\nNo. */\n\n\
        ANN (V.O.) (CONT'D)\n(softly)\nGo *now*. [[Too soft?]]\n  \nPlease.\n\n@McBo ^\n~La la\n\n!BANG\nBANG\n\nCUT TO:";
    assert_eq!(
        list("a.fountain", text),
        [
            "Note Title: Gate",
            "Heading EXT. GATE - DAY",
            "Note They meet.",
            "Direction Rain.",
            "ANN> Go now. Please. | rich=Go <i>now</i>. Please. | direction=V.O.; softly | notes=Too soft?",
            "McBo> La la",
            "Direction BANG BANG",
            "Direction CUT TO:",
        ]
    );
}

#[test]
fn action_may_hold_logic() {
    assert_eq!(
        list("a.spmd", "ANN\nGo. <<if $a>> #line:x\n\n<<fire bell>>\n\n- Run -> Yard\n- Stay"),
        [
            "ANN> Go. | condition=if $a | id=x",
            "Command fire bell",
            "Choice Run",
            "  Jump Yard",
            "Choice Stay"
        ]
    );
}

#[test]
fn final_draft_gives_dual_dialogue_notes_and_its_title_page() {
    let xml = r#"<FinalDraft><Content><Paragraph><DualDialogue>
        <Paragraph Type="Character"><Text>ANN</Text></Paragraph>
        <Paragraph Type="Dialogue"><ScriptNote><Paragraph><Text>Cut?</Text></Paragraph></ScriptNote>
          <Text>You &amp; </Text><Text Style="Bold+Underline">I</Text><Text Style="Strikeout"> two</Text></Paragraph>
        <Paragraph Type="Character"><Text>BOB (O.S.)</Text></Paragraph>
        <Paragraph Type="Dialogue"><Text>No.</Text></Paragraph></DualDialogue></Paragraph>
        <Paragraph Type="Transition"><Text>CUT TO:</Text></Paragraph></Content>
        <HeaderAndFooter><Paragraph><Text>1.</Text></Paragraph></HeaderAndFooter>
        <TitlePage><Content><Paragraph Type="Character"><Text>Gate</Text></Paragraph></Content></TitlePage></FinalDraft>"#;
    assert_eq!(
        list("a.fdx", xml),
        [
            "ANN> You & I | rich=You & <b>I</b> | notes=Cut?",
            "BOB> No. | direction=O.S.",
            "Direction CUT TO:",
            "Note Gate"
        ]
    );
}

#[test]
fn what_is_indented_under_a_choice_belongs_to_it_in_both_formats() {
    let paragraphs = [
        ("Action", "- Wait"),
        ("Action", "- Ask"),
        ("Character", "  GUARD"),
        ("Dialogue", "=> What?"),
        ("Dialogue", "=> Well? <<once>>"),
        ("Action", "  He yawns."),
        ("Action", "  - [Leave](#road)"),
        ("Action", "  - Stay"),
        ("Character", "    ANN"),
        ("Dialogue", "Fine."),
        ("Dialogue", "-> Inn"),
        ("Action", "Rain falls. <<if $wet>>"),
        ("Action", "=> A bell rings."),
    ];
    let gap = |kind| if kind == "Dialogue" { "\n" } else { "\n\n" };
    let fountain = paragraphs.map(|(kind, text)| format!("{}{text}", gap(kind))).concat();
    let xml = paragraphs.map(|(kind, text)| {
        format!(
            "<Paragraph Type='{kind}'><Text>{}</Text></Paragraph>",
            quick_xml::escape::escape(text)
        )
    });
    let xml = format!("<FinalDraft><Content>{}</Content></FinalDraft>", xml.concat());
    for found in [list("a.fountain", fountain), list("a.fdx", xml)] {
        assert_eq!(
            found,
            [
                "Choice Wait",
                "Choice Ask",
                "  Variant GUARD> What?",
                "  Variant GUARD> Well? | condition=once",
                "  Direction He yawns.",
                "  Choice Leave",
                "    Jump road",
                "  Choice Stay",
                "    ANN> Fine.",
                "    Jump Inn",
                "Rain falls. | condition=if $wet",
                "Variant A bell rings."
            ]
        );
    }
}

#[test]
fn a_plain_list_and_cues_indented_for_looks_make_no_menu() {
    assert_eq!(
        list("a.fountain", "    ANN\n  Look.\n\n- a rope\n- a lamp\n\n    BOB\n  Good."),
        ["ANN> Look.", "Direction - a rope - a lamp", "BOB> Good."]
    );
}
