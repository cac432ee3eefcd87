//! XML as a flat run of openings, closings and text, with namespaces ignored.

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

pub struct Malformed;

pub enum Node<'a> {
    Open(&'a str, Attributes<'a>),
    Close(&'a str),
    Text(&'a str),
}

#[derive(Clone, Copy)]
pub struct Attributes<'a>(&'a BytesStart<'a>);

impl Attributes<'_> {
    pub fn get(self, name: &str) -> Option<String> {
        let mut all = self.0.attributes();
        // The check for repeated names takes quadratic time.
        all.with_checks(false);
        let found =
            all.map_while(Result::ok).find(|it| it.key.local_name().into_inner() == name)?;
        Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
    }

    pub fn number(self, name: &str) -> Option<usize> {
        self.get(name)?.parse().ok()
    }
}

/// The elements named in `skipped` are shown, but not what is inside them.
pub fn walk(xml: &str, skipped: &[&str], mut visit: impl FnMut(Node)) -> Result<(), Malformed> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut depth = 0_usize;
    loop {
        match reader.read_event().map_err(|_| Malformed)? {
            Event::Start(tag) => {
                let name = tag.local_name().into_inner();
                visit(Node::Open(name, Attributes(&tag)));
                if skipped.contains(&name) {
                    reader.read_to_end(tag.name()).map_err(|_| Malformed)?;
                } else {
                    depth += 1;
                }
            }
            Event::End(tag) => {
                depth = depth.checked_sub(1).ok_or(Malformed)?;
                visit(Node::Close(tag.local_name().into_inner()));
            }
            Event::Text(text) => visit(Node::Text(&text)),
            Event::CData(text) => visit(Node::Text(&text)),
            Event::GeneralRef(entity) => match entity.resolve_char_ref().map_err(|_| Malformed)? {
                Some(letter) => visit(Node::Text(letter.encode_utf8(&mut [0; 4]))),
                None => visit(Node::Text(resolve_xml_entity(&entity).ok_or(Malformed)?)),
            },
            Event::Eof => return if depth == 0 { Ok(()) } else { Err(Malformed) },
            _ => {}
        }
    }
}
