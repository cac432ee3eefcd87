use std::collections::HashSet;

/// Excel's limit, in UTF-16 units.
const MAX_LENGTH: usize = 31;

/// The names given so far, which Excel compares without regard to case.
pub struct SheetNames(HashSet<String>);

impl SheetNames {
    pub fn new() -> Self {
        // Excel keeps this one for its log of changes.
        Self(HashSet::from(["history".into()]))
    }

    /// The nearest name to `wanted` that Excel accepts and no other sheet has.
    pub fn claim(&mut self, wanted: &str) -> String {
        let legal = wanted.replace(|c: char| c.is_control() || "[]:*?/\\".contains(c), " ");
        let mut name = shorten(&legal, MAX_LENGTH).to_owned();
        let mut copy = 1;
        while !self.0.insert(name.to_lowercase()) {
            copy += 1;
            let suffix = format!(" ({copy})");
            name = format!("{}{suffix}", shorten(&legal, MAX_LENGTH - suffix.len()));
        }
        name
    }
}

fn shorten(name: &str, room: usize) -> &str {
    let name = name.trim_start_matches([' ', '\'']);
    let mut length = 0;
    let overflow = name.find(|letter: char| {
        length += letter.len_utf16();
        length > room
    });
    match name[..overflow.unwrap_or(name.len())].trim_end_matches([' ', '\'']) {
        "" => "Sheet",
        name => name,
    }
}
