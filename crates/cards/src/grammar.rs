//! Grammar points, each with its pattern found in its examples.

use std::ops::Range;
use std::path::Path;

use cuebake_japanese::kana::{is_hiragana, is_japanese};
use cuebake_japanese::{Lexicon, Token};
use cuebake_job::{Diagnostic, Host};
use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::Level;
use crate::examples::Example;
use crate::sources::grammar::{self, WrittenExample};
use crate::sources::sentences::Sentence;

/// In letters. The search for a part of a pattern is quadratic in it.
const LONGEST_PATTERN: usize = 40;

pub struct Point {
    /// Stays the same when the point is reworded.
    pub key: String,
    pub pattern: String,
    pub formation: String,
    pub meaning: String,
    pub level: Option<Level>,
    /// The level among whose words it comes, as [`Level::difficulty`] counts.
    pub difficulty: u8,
    /// One in which the pattern was not found has an empty span, and no cloze card.
    pub examples: Vec<Example>,
}

pub fn read(
    host: &dyn Host,
    path: &Path,
    lexicon: &Lexicon,
    levels: &[Level],
) -> Result<Vec<Point>, Diagnostic> {
    let text = |value: &Value| {
        if value.is_null() { String::new() } else { value.to_string().trim_matches('"').into() }
    };
    let (mut points, mut counts) = (Vec::new(), FxHashMap::<String, usize>::default());
    for written in grammar::read(host, path)? {
        let (pattern, level) = (written.pattern.trim().to_owned(), text(&written.level));
        let mut key =
            Some(text(&written.id)).filter(|id| !id.is_empty()).unwrap_or(pattern.clone());
        let count = counts.entry(key.clone()).and_modify(|count| *count += 1).or_insert(1);
        key.extend((*count > 1).then(|| format!(" {count}")));
        let level =
            (!level.is_empty()).then(|| level.parse()).transpose().map_err(|remedy: &str| {
                Diagnostic::error(
                    path,
                    format!("the level of {pattern}, `{level:.20}`, is not one"),
                )
                .remedy(remedy)
            })?;
        if levels.is_empty() || level.is_none_or(|level| levels.contains(&level)) {
            let examples =
                written.examples.into_iter().map(|it| example(it, &pattern, lexicon)).collect();
            let (formation, meaning) = (written.formation.unwrap_or_default(), written.meaning);
            let difficulty = Level::difficulty(level);
            points.push(Point { key, pattern, formation, meaning, level, difficulty, examples });
        }
    }
    for point in &points {
        for Example { sentence, .. } in point.examples.iter().filter(|it| it.span.is_empty()) {
            let message = format!("{} is not in its example {}", point.pattern, sentence.japanese);
            host.report(
                Diagnostic::warning(path, message)
                    .remedy("for a cloze card, put {braces} round the part to hide"),
            );
        }
    }
    Ok(points)
}

fn example(written: WrittenExample, pattern: &str, lexicon: &Lexicon) -> Example {
    let marked = [("{{c1::", "}}"), ("{", "}"), ("**", "**")].iter().find_map(|(open, close)| {
        let (before, rest) = written.ja.split_once(open)?;
        let (hidden, after) = rest.split_once(close)?;
        Some(([before, hidden, after].concat(), before.len()..before.len() + hidden.len()))
    });
    let (japanese, span) = marked.unwrap_or_else(|| {
        (written.ja.clone(), find(pattern, &written.ja, lexicon).unwrap_or(0..0))
    });
    Example {
        sentence: Sentence { japanese, translation: written.en, ..Sentence::default() },
        span,
    }
}

/// The longest part of the pattern that the sentence has, grown to the end of its conjugation.
fn find(pattern: &str, sentence: &str, lexicon: &Lexicon) -> Option<Range<usize>> {
    let tokens = lexicon.segment(sentence);
    let is_cut = |at: usize| at == 0 || tokens.iter().any(|token| token.span.end == at);
    let pieces = pattern.split(|it| !is_japanese(it));
    let mut pieces = pieces.filter(|it| (1..=LONGEST_PATTERN).contains(&it.chars().count()));
    let mut found = Vec::new();
    for piece in pieces.clone() {
        let letters = Vec::from_iter(piece.chars());
        for (from, to) in
            (0..letters.len()).flat_map(|from| (from + 1..=letters.len()).map(move |to| (from, to)))
        {
            let (part, missing) =
                (String::from_iter(&letters[from..to]), letters.len() - (to - from));
            if missing > 0 && (to - from < 2 || missing > to - from) {
                continue;
            }
            // After some verbs, て and た are voiced.
            let voiced = [("て", "で"), ("た", "だ")]
                .map(|(plain, voiced)| Some(format!("{voiced}{}", part.strip_prefix(plain)?)));
            for part in voiced.into_iter().flatten().filter(|_| to - from > 1).chain([part.clone()])
            {
                for (start, _) in sentence.match_indices(&part) {
                    let mut end = start + part.len();
                    let is_clean = (is_cut(end), is_cut(start), sentence[end..].starts_with('、'));
                    if to < letters.len() {
                        let grown = tokens
                            .iter()
                            .find(|token| token.span.end > end)
                            .map_or(end, |it| it.span.end);
                        end =
                            if sentence[end..grown].chars().all(is_hiragana) { grown } else { end };
                    }
                    found.push((
                        (to - from, std::cmp::Reverse(missing), is_clean, std::cmp::Reverse(start)),
                        start..end,
                    ));
                }
            }
        }
    }
    let best = found.into_iter().max_by_key(|(merit, _)| *merit).map(|(_, span)| span);
    best.or_else(|| pieces.find_map(|piece| find_reshaped(piece, sentence, &tokens, lexicon)))
}

/// A pattern that ends in a word which the sentence has in other letters: てきた is てくる, and すぎた 過ぎる.
fn find_reshaped(
    piece: &str,
    sentence: &str,
    tokens: &[Token],
    lexicon: &Lexicon,
) -> Option<Range<usize>> {
    piece.char_indices().find_map(|(cut, _)| {
        let (head, tail) = piece.split_at(cut);
        let words = Vec::from_iter(lexicon.look_up(tail).iter().map(|it| it.spelling.word));
        tokens.iter().find_map(|Token { span, .. }| {
            let mut starts =
                span.clone().filter(|&at| sentence.get(..at).is_some_and(|it| it.ends_with(head)));
            let is_word = |&at: &usize| {
                lexicon
                    .look_up(&sentence[at..span.end])
                    .iter()
                    .any(|it| words.contains(&it.spelling.word))
            };
            starts.find(is_word).map(|at| at - head.len()..span.end)
        })
    })
}
