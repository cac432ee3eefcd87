//! Yarn's expressions. They are read in all of Yarn's spellings, and written in the table's one.

mod evaluate;
mod parser;
mod token;

use std::fmt;

pub use evaluate::Scope;
pub use token::is_name_letter;

use crate::Value;

/// Bounds the recursion of everything that walks an expression.
pub const MAX_DEPTH: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Value(Value),
    /// With its `$`.
    Variable(String),
    /// `Food.Apple`, or `.Apple` with no enum. It never reaches a table.
    Case {
        enumeration: String,
        case: String,
    },
    Not(Box<Self>),
    Negative(Box<Self>),
    Binary(Operator, Box<[Self; 2]>),
    Call(String, Vec<Self>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    And,
    Or,
    Xor,
    Equal,
    Unequal,
    Less,
    AtMost,
    More,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// In the order of the enum: how tightly each binds, and its spellings, the table's first.
const OPERATORS: [(Operator, u8, &[&str]); 14] = [
    (Operator::And, 0, &["and", "&&"]),
    (Operator::Or, 0, &["or", "||"]),
    (Operator::Xor, 0, &["xor", "^"]),
    (Operator::Equal, 1, &["==", "is", "eq"]),
    (Operator::Unequal, 1, &["!=", "neq", "≠"]),
    (Operator::Less, 2, &["<", "lt"]),
    (Operator::AtMost, 2, &["<=", "lte", "≤"]),
    (Operator::More, 2, &[">", "gt"]),
    (Operator::AtLeast, 2, &[">=", "gte", "≥"]),
    (Operator::Add, 3, &["+"]),
    // Autocorrect makes a dash of a minus between spaces.
    (Operator::Subtract, 3, &["-", "–", "−"]),
    (Operator::Multiply, 4, &["*"]),
    (Operator::Divide, 4, &["/"]),
    (Operator::Remainder, 4, &["%"]),
];
const TIGHTEST: u8 = 5;

impl Operator {
    pub fn spelt(word: &str) -> Option<Self> {
        let is_it = |spellings: &[&str]| spellings.iter().any(|one| one.eq_ignore_ascii_case(word));
        OPERATORS.iter().find(|(_, _, spellings)| is_it(spellings)).map(|row| row.0)
    }

    pub fn spelling(self) -> &'static str {
        OPERATORS[self as usize].2[0]
    }

    pub fn is_logical(self) -> bool {
        self.binding() == 0
    }

    fn binding(self) -> u8 {
        OPERATORS[self as usize].1
    }
}

impl Expression {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Not(inner) | Self::Negative(inner) => std::slice::from_ref(inner),
            Self::Binary(_, sides) => &sides[..],
            Self::Call(_, arguments) => arguments,
            _ => &[],
        }
    }

    pub fn parts_mut(&mut self) -> &mut [Self] {
        match self {
            Self::Not(inner) | Self::Negative(inner) => std::slice::from_mut(inner),
            Self::Binary(_, sides) => &mut sides[..],
            Self::Call(_, arguments) => arguments,
            _ => &mut [],
        }
    }

    /// Calls `visit` with this and everything in it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.parts().iter().for_each(|part| part.walk(visit));
    }

    pub fn count(&self, is_counted: impl Fn(&Self) -> bool) -> usize {
        let mut count = 0;
        self.walk(&mut |part| count += usize::from(is_counted(part)));
        count
    }

    pub fn depth(&self) -> usize {
        1 + self.parts().iter().map(Self::depth).max().unwrap_or(0)
    }

    fn write_within(&self, binding: u8, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Binary(operator, _) if operator.binding() < binding => write!(out, "({self})"),
            _ => write!(out, "{self}"),
        }
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Value(Value::Bool(is_true)) => write!(out, "{is_true}"),
            Self::Value(Value::Text(text)) => {
                write!(out, "\"{}\"", text.replace('\\', r"\\").replace('"', "\\\""))
            }
            Self::Value(number) => write!(out, "{number}"),
            Self::Variable(name) => out.write_str(name),
            Self::Case { enumeration, case } => write!(out, "{enumeration}.{case}"),
            Self::Not(inner) => out.write_str("not ").and(inner.write_within(TIGHTEST, out)),
            Self::Negative(inner) => out.write_str("-").and(inner.write_within(TIGHTEST, out)),
            Self::Binary(operator, sides) => {
                sides[0].write_within(operator.binding(), out)?;
                write!(out, " {} ", operator.spelling())?;
                sides[1].write_within(operator.binding() + 1, out)
            }
            Self::Call(name, arguments) => {
                write!(
                    out,
                    "{name}({})",
                    Vec::from_iter(arguments.iter().map(Self::to_string)).join(", ")
                )
            }
        }
    }
}
