//! What the compiler finds wrong, by the element that it is about.

use std::cell::Cell;

/// Each suggestion looks at every name, so only the first few problems get one.
const MOST_SUGGESTIONS: usize = 50;
const LONGEST_SUGGESTED: usize = 200;

#[derive(Clone, Copy)]
pub struct Spot {
    pub document: usize,
    pub element: usize,
}

/// A cause and its remedy, with no place yet.
pub struct Fault {
    pub message: String,
    pub remedy: String,
    /// The part of the line to point at, if it stands there as it is spelt here.
    pub subject: Option<String>,
}

impl Fault {
    pub fn about(self, subject: impl ToString) -> Self {
        Self { subject: Some(subject.to_string()), ..self }
    }
}

pub fn fault(message: impl Into<String>, remedy: impl Into<String>) -> Fault {
    Fault { message: message.into(), remedy: remedy.into(), subject: None }
}

pub struct Problem {
    pub spot: Spot,
    pub is_error: bool,
    pub fault: Fault,
}

#[derive(Default)]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    pub fn error(&mut self, spot: Spot, fault: Fault) {
        self.0.push(Problem { spot, is_error: true, fault });
    }

    pub fn warn(&mut self, spot: Spot, fault: Fault) {
        self.0.push(Problem { spot, is_error: false, fault });
    }

    pub fn keep<T>(&mut self, spot: Spot, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| self.error(spot, fault)).ok()
    }
}

#[derive(Default)]
pub struct Suggester(Cell<usize>);

impl Suggester {
    /// "did you mean ...?", if one of `known` is a slip away from `name`.
    pub fn suggest<'a>(&self, name: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
        if self.0.replace(self.0.get() + 1) >= MOST_SUGGESTIONS || name.len() > LONGEST_SUGGESTED {
            return None;
        }
        let wanted = name.to_lowercase();
        let slips = wanted.chars().count().div_ceil(4).min(3);
        let distances = known
            .filter(|other| *other != name && other.len().abs_diff(name.len()) <= 4 * slips)
            .map(|other| (strsim::osa_distance(&other.to_lowercase(), &wanted), other));
        let (_, nearest) = distances.min().filter(|(distance, _)| *distance <= slips)?;
        Some(format!("did you mean \"{nearest}\"?"))
    }
}
