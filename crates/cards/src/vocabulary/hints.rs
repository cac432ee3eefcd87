//! Tells apart the words whose fronts look the same.

use rustc_hash::FxHashMap;

const MOST_RULED_OUT: usize = 3;

/// The little that a hint needs to know of a word.
pub struct Face<'a> {
    pub entry: u32,
    pub text: &'a str,
    pub reading: &'a str,
    pub kanji: Option<&'a str>,
    pub gloss: &'a str,
}

/// By entry. A hint rules the others out, and so does not give its own answer away.
pub fn of(mut faces: Vec<Face>) -> FxHashMap<u32, String> {
    faces.sort_unstable_by_key(|face| (face.text, face.entry));
    faces.dedup_by_key(|face| face.entry);
    let mut hints = FxHashMap::default();
    for group in faces.chunk_by(|a, b| a.text == b.text).filter(|group| group.len() > 1) {
        for (index, face) in group.iter().enumerate() {
            let others = || group[index + 1..].iter().chain(&group[..index]).take(MOST_RULED_OUT);
            let hint = match face.kanji.filter(|_| others().all(|other| other.kanji != face.kanji))
            {
                Some(kanji) => format!("also written {kanji}"),
                None => {
                    let mut names =
                        Vec::from_iter(others().map(|other| match other.reading == face.reading {
                            true => {
                                format!("“{}”", other.gloss.split(" (").next().unwrap_or_default())
                            }
                            false => other.reading.into(),
                        }));
                    names.dedup();
                    format!("not {}", names.join(", "))
                }
            };
            hints.insert(face.entry, hint);
        }
    }
    hints
}
