//! A start tag's attributes, taken one by one so that those left over can be reported.

use quick_xml::XmlVersion;
use quick_xml::events::BytesStart;

use super::escape;
use super::fault::Fault;

/// More than any element has. It bounds the parser's check for repeats, which is quadratic.
const MOST: usize = 32;

pub struct Attributes(Vec<(String, String)>);

impl Attributes {
    pub fn of(tag: &BytesStart) -> Result<Self, quick_xml::Error> {
        let mut all = Vec::new();
        for attribute in tag.attributes().take(MOST) {
            let attribute = attribute?;
            let name = attribute.key.into_inner();
            // XML editors add these of their own accord.
            if !["xml:", "xmlns", "xsi:"].iter().any(|prefix| name.starts_with(prefix)) {
                let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
                all.push((name.to_owned(), escape::restored(&value)));
            }
        }
        Ok(Self(all))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(key, _)| key == name)
    }

    /// Empty if there is none.
    pub fn take(&mut self, name: &str) -> String {
        let found = self.0.iter().position(|(key, _)| key == name);
        found.map(|at| self.0.remove(at).1).unwrap_or_default()
    }

    pub fn flag(&mut self, name: &'static str) -> Result<bool, Fault<'static>> {
        match &*self.take(name) {
            "true" => Ok(true),
            "false" | "" => Ok(false),
            _ => Err(Fault::NoFlag(name)),
        }
    }

    pub fn expect_no_more<'a>(&'a self, element: &'a str) -> Result<(), Fault<'a>> {
        self.0.first().map_or(Ok(()), |(name, _)| Err(Fault::UnknownAttribute { element, name }))
    }
}
