use crate::docx::{archive, bullet, document, paragraph, run, styled};
use crate::listing::list;

fn read(body: &str, parts: &[(&str, &str)]) -> Vec<String> {
    list("a.docx", document(body, parts))
}

#[test]
fn split_runs_join_and_soft_breaks_part_speeches() {
    let runs = [
        run("<w:b/>", "An"),
        run("<w:b/>", "n:"),
        run(r#"<w:b w:val="0"/>"#, " R&D "),
        run("<w:i/>", "now"),
    ];
    let (soft, bob, rest) = ("<w:r><w:br/></w:r>", run("", "Bob: Not"), run("", "yet."));
    let body = format!("<w:p>{}{soft}{bob}{soft}{rest}</w:p>", runs.concat());
    assert_eq!(read(&body, &[]), ["Ann> R&D now | rich=R&D <i>now</i>", "Bob> Not yet."]);
}

#[test]
fn tracked_changes_are_accepted_and_struck_text_is_cut() {
    let (go, left, up, right) =
        (run("", "Ann: Go "), run("", "left"), run("<w:strike/>", "up"), run("", "right"));
    let body = format!(
        "<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{go}<w:del>{left}</w:del></w:p>\
         <w:p><w:moveFrom>{left}</w:moveFrom>{up}<w:ins>{right}</w:ins></w:p>"
    );
    assert_eq!(read(&body, &[]), ["Ann> Go right"]);
}

#[test]
fn comments_and_page_headers_are_notes() {
    let comments = format!(
        r#"<w:comments><w:comment w:id="7">{}</w:comment></w:comments>"#,
        paragraph("", "Louder?")
    );
    let header = format!("<w:hdr>{}</w:hdr>", paragraph("", "Second draft"));
    let body =
        format!(r#"<w:p>{}<w:r><w:commentReference w:id="7"/></w:r></w:p>"#, run("", "Ann: Go."));
    assert_eq!(
        read(&body, &[("word/comments.xml", &comments), ("word/header1.xml", &header)]),
        ["Ann> Go. | notes=Louder?", "Note Second draft"]
    );
}

#[test]
fn styles_make_headings_and_lists_in_any_language() {
    let styles = r#"<w:styles>
        <w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>
        <w:style w:styleId="Szene"><w:basedOn w:val="berschrift1"/></w:style>
        <w:style w:styleId="Titel"><w:name w:val="Title"/><w:basedOn w:val="Titel"/></w:style>
        <w:style w:styleId="A1"><w:pPr><w:numPr><w:numId w:val="3"/></w:numPr></w:pPr></w:style>
        <w:style w:styleId="A2"><w:name w:val="List Bullet 2"/></w:style></w:styles>"#;
    let body = [("Titel", "Spiel"), ("Szene", "Tor"), ("A1", "Geh"), ("A2", "Ann: Gut.")]
        .map(|(id, text)| styled(id, text));
    assert_eq!(
        read(&body.concat(), &[("word/styles.xml", styles)]),
        ["Note Spiel", "Heading Tor", "Choice Geh", "  Ann> Gut."]
    );
}

#[test]
fn an_indented_paragraph_lies_under_its_choice() {
    let arrow = format!(
        r#"<w:p><w:r><w:tab/><w:sym w:font="Wingdings" w:char="F0E0"/></w:r>{}</w:p>"#,
        run("", " Yard")
    );
    let body = [
        bullet(0, "Run"),
        paragraph(r#"<w:ind w:left="720"/>"#, "Ann: Wait."),
        arrow,
        paragraph("", "Ann: So."),
    ];
    assert_eq!(
        read(&body.concat(), &[]),
        ["Choice Run", "  Ann> Wait.", "  Jump Yard", "Ann> So."]
    );
}

#[test]
fn a_text_box_is_read_once() {
    let inside = format!("<w:txbxContent>{}</w:txbxContent>", paragraph("", "Ann: Boxed."));
    let body = format!(
        "<w:p><w:r><mc:Choice>{inside}</mc:Choice><mc:Fallback>{inside}</mc:Fallback></w:r></w:p>"
    );
    assert_eq!(read(&body, &[]), ["Ann> Boxed."]);
}

#[test]
fn a_strict_file_is_read_whatever_its_part_is_called() {
    let links = r#"<Relationships><Relationship Target="/word/document2.xml"
        Type="http://purl.oclc.org/ooxml/officeDocument/relationships/officeDocument"/></Relationships>"#;
    let xml = r#"<document xmlns="http://purl.oclc.org/ooxml/wordprocessingml/main"><body><p><r><t>Ann: Go.</t></r></p></body></document>"#;
    assert_eq!(
        list("a.docx", archive(&[("_rels/.rels", links), ("word/document2.xml", xml)])),
        ["Ann> Go."]
    );
}
