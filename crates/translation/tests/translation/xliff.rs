use cuebake_translation::Catalogue;

use crate::{SCENE, found, french, problems};

fn written() -> String {
    String::from_utf8(Catalogue { max_length: Some(40), ..SCENE }.xliff(Some(&french()))).unwrap()
}

fn version_1(units: &str) -> String {
    format!(
        "<xliff><file target-language='fr_FR'><body><group>\n{units}</group></body></file></xliff>"
    )
}

#[test]
fn a_unit_carries_context_its_limit_and_the_old_source() {
    let unit = r#"
      <trans-unit id="a" resname="a" maxwidth="40" size-unit="char" approved="no" xml:space="preserve">
        <source>Halt!</source>
        <target state="needs-review-translation">Stop !</target>
        <alt-trans alttranstype="previous-version"><source>Stop!</source><target>Stop !</target></alt-trans>
        <note from="developer">Conversation: Gate</note>
        <note from="developer">Speaker: Guard</note>
"#;
    assert!(written().contains(unit), "{}", written());
}

#[test]
fn a_new_state_or_an_approval_makes_a_translation_current() {
    assert_eq!(found("a.xlf", written()), ["fr a: Stop! = Stop ! ?", "fr b: Run = Fuir"]);
    for (from, to) in [("needs-review-translation", "translated"), ("\"no\"", "\"yes\"")] {
        assert_eq!(found("a.xlf", written().replace(from, to))[0], "fr a: Halt! = Stop !");
    }
    let flagged = written().replace("\"translated\"", "\"needs-l10n\"");
    assert_eq!(found("a.xlf", flagged)[1], "fr b: Run = Fuir ?");
}

#[test]
fn inline_tags_become_the_text_they_stand_for() {
    let units = "<trans-unit id='17' resname='a'><source>Hi</source><seg-source>x</seg-source>\
        <target><mrk mtype='seg'><bpt>&lt;i></bpt><g id='1'>Hé</g><ept>&lt;/i></ept></mrk> \
        <x equiv-text='{n}'/> &amp; <ph>{m}</ph><![CDATA[ <3]]></target>\
        <alt-trans><source>Ho</source><target>Oh</target></alt-trans></trans-unit>\
        <trans-unit id='b'><source>To do</source><target state='new'>To do</target></trans-unit>\
        <trans-unit id='c'><source>A b</source><target>\n    Un\n    b\n  </target></trans-unit>";
    assert_eq!(
        found("a.xlf", version_1(units)),
        ["fr-FR a: Hi = <i>Hé</i> {n} & {m} <3", "fr-FR c: A b = Un b"]
    );
}

#[test]
fn version_2_is_read_with_its_segments_joined() {
    let xml = "<x:xliff xmlns:x='urn:oasis:names:tc:xliff:document:2.0' trgLang='de'><x:file>\
        <x:unit id='1' name='a'><x:originalData><x:data id='d'>{n}</x:data></x:originalData>\
        <x:segment><x:source>One.</x:source><x:target order='3'>Eins<x:cp hex='7'/></x:target></x:segment>\
        <x:ignorable><x:source> </x:source></x:ignorable><x:segment><x:source>Two.</x:source>\
        <x:target order='1'><x:pc equivStart='[' equivEnd=']'><x:ph dataRef='d'/></x:pc></x:target></x:segment></x:unit>\
        <x:unit id='b'><x:segment state='initial'><x:source>No</x:source><x:target>Nein</x:target></x:segment></x:unit>\
        <x:unit id='c'><x:segment><x:source>Later</x:source></x:segment></x:unit></x:file></x:xliff>";
    assert_eq!(found("a.xliff", xml), ["de a: One. Two. = [{n}] Eins\x07", "de b: No = Nein ?"]);
    assert_eq!(
        problems("a.xlf", xml.replace("trgLang='de'", "")),
        ["the file does not say which language it is in; \
          set trgLang=\"fr\" in <xliff>, or name the file like a.fr.xlf"]
    );
}

#[test]
fn broken_xml_is_reported_with_its_place() {
    let deep = "<g>".repeat(200);
    for (xml, place, cause) in [
        ("é & b</a>", "2:3", "an & stands alone"),
        ("&nbsp;", "2:1", "&nbsp; means nothing"),
        ("<i></b>", "2:4", "<i> is still open at </b>"),
        ("<i a=1>", "2:1", "a tag is malformed"),
        ("<unit", "2:1", "a tag is never finished"),
        ("<unit>Ou", "2:1", "the file ends inside <unit>"),
        (&deep, "2:298", "its tags are nested more than 100 deep"),
    ] {
        let remedy = "in a text, write & as &amp; and < as &lt;, or export the file again";
        assert_eq!(
            problems("a.xlf", format!("<xliff>\n{xml}")),
            [format!("{place} the XML is broken: {cause}; {remedy}")]
        );
    }
}

#[test]
fn what_a_file_lacks_is_named() {
    assert_eq!(
        problems("a.xlf", "<html/>"),
        ["the file is not XLIFF; export it again as XLIFF 1.2 or 2.0"]
    );
    assert_eq!(
        problems("a.xlf", version_1("<trans-unit><target>Oui</target></trans-unit>")),
        ["2:1 this translation has no ID; restore its id attribute"]
    );
    assert_eq!(
        problems("a.xlf", written().replace("target-language=\"fr\"", "")),
        ["the file does not say which language it is in; \
          set target-language=\"fr\" in <file>, or name the file like a.fr.xlf"]
    );
}
