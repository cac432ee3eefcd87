//! Praat's TextGrid, long or short: numbers and quoted texts count, and all between them is comment.

use std::str::FromStr;

use cuebake_job::Diagnostic;

use super::{Source, Span, Tier, Tiers};

const SAVE_AGAIN: &str = "save it again from Praat, with \"Save TextGrid as text file\"";

struct Values<'a> {
    source: &'a Source<'a>,
    rest: &'a str,
    line: usize,
}

pub fn read(source: &Source) -> Result<Tiers, Diagnostic> {
    let mut values = Values { source, rest: source.text, line: 1 };
    if !values.text()?.starts_with("ooTextFile") || values.text()? != "TextGrid" {
        return Err(source.error(values.line, "this is not a TextGrid", SAVE_AGAIN));
    }
    let [_, length]: [f64; 2] = [values.number()?, values.number()?];
    let (mut tiers, mut others, mut has_known) = (Tiers::default(), Vec::new(), false);
    for _ in 0..values.number::<usize>()? {
        let (is_of_intervals, name) =
            (values.text()? == "IntervalTier", values.text()?.to_lowercase());
        let spans = values.spans(is_of_intervals)?;
        let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
        let tier = match () {
            _ if has(&["word"]) => &mut tiers.words,
            _ if has(&["phon"]) => &mut tiers.phones,
            _ if has(&["shape", "mouth", "viseme"]) => &mut tiers.shapes,
            _ => {
                others.extend(is_of_intervals.then_some(spans));
                continue;
            }
        };
        tier.extend(spans);
        has_known = true;
    }
    if !has_known {
        let error = || {
            source.error(
                0,
                "no tier is called words, phones or shapes",
                "rename the one that counts",
            )
        };
        tiers =
            Tiers::shapes_or_words(others.pop().filter(|_| others.is_empty()).ok_or_else(error)?);
    }
    Ok(Tiers { length: Some(length), ..tiers })
}

impl Values<'_> {
    fn spans(&mut self, is_of_intervals: bool) -> Result<Tier, Diagnostic> {
        let _bounds: [f64; 2] = [self.number()?, self.number()?];
        let spans = (0..self.number::<usize>()?).map(|_| {
            let (start, end) =
                (self.number()?, is_of_intervals.then(|| self.number()).transpose()?);
            Ok(Span { start, end, label: self.text()?, line: self.line })
        });
        spans.collect()
    }

    fn skip(&mut self, bytes: usize) {
        self.line += self.rest[..bytes].matches('\n').count();
        self.rest = &self.rest[bytes..];
    }

    /// Moves on to the next value, and gives the length of its first word.
    fn find_value(&mut self) -> usize {
        loop {
            self.skip(
                self.rest.len()
                    - self
                        .rest
                        .trim_start_matches(|it: char| it.is_whitespace() || it == '=')
                        .len(),
            );
            let is_comment = self.rest.starts_with('!');
            let is_end = |it: char| it == '\n' || !is_comment && (it.is_whitespace() || it == '=');
            let length = self.rest.find(is_end).unwrap_or(self.rest.len());
            if length == 0
                || self.rest.starts_with(|it: char| it.is_ascii_digit() || "\"-+.".contains(it))
            {
                return length;
            }
            self.skip(length);
        }
    }

    fn number<T: FromStr>(&mut self) -> Result<T, Diagnostic> {
        let length = self.find_value();
        let number = self.rest[..length].parse().map_err(|_| self.missing("a number"))?;
        self.skip(length);
        Ok(number)
    }

    fn text(&mut self) -> Result<String, Diagnostic> {
        self.find_value();
        let mut parts = Vec::new();
        while let Some((part, _)) =
            self.rest.strip_prefix('"').and_then(|rest| rest.split_once('"'))
        {
            parts.push(part);
            self.skip(part.len() + 2);
        }
        if parts.is_empty() {
            Err(self.missing("a text in quotation marks"))
        } else {
            Ok(parts.join("\""))
        }
    }

    fn missing(&self, what: &str) -> Diagnostic {
        let message = if self.rest.is_empty() {
            "this TextGrid is cut short".into()
        } else {
            format!("{what} is needed here")
        };
        self.source.error(self.line, message, SAVE_AGAIN)
    }
}
