//! Whether some conditions can come out a certain way together, by trying values that matter to them.

use std::collections::BTreeMap;

use cuebake_story::Value;
use cuebake_story::language::{Expression, Scope};

use crate::logic::Variables;

/// Past this, the answer is no: a missed warning is better than a false one.
const MOST_TRIED: usize = 4096;
const MOST_CONSTANTS: usize = 64;

/// For each variable and function, the values to try, and which of them it has now.
struct Situation(BTreeMap<String, (Vec<Value>, usize)>);

/// `tests` are conditions as the table has them, each with whether it should hold.
pub fn is_possible<'a>(
    tests: impl Iterator<Item = (&'a str, bool)>,
    variables: &Variables,
) -> bool {
    let tests: Vec<(Expression, bool)> =
        tests.filter_map(|(text, holds)| Some((Expression::parse(text).ok()?, holds))).collect();
    let (mut names, mut constants) =
        (Vec::new(), vec![Value::Number(0.0), Value::Text("\0".into())]);
    for (test, _) in &tests {
        test.walk(&mut |part| match part {
            Expression::Variable(name) => names.push(name.clone()),
            Expression::Call(name, _) => names.push(format!("{name}()")),
            Expression::Value(value)
                if constants.len() < MOST_CONSTANTS && !constants.contains(value) =>
            {
                constants.push(value.clone());
            }
            _ => {}
        });
    }
    let with_values = |name: String| {
        let values = candidates(&name, &constants, variables);
        (name, (values, 0))
    };
    let mut situation = Situation(names.into_iter().map(with_values).collect());
    for _ in 0..MOST_TRIED {
        let fits = |(test, holds): &(Expression, bool)| {
            test.evaluate(&mut situation).is_ok_and(|value| value.to_bool() == *holds)
        };
        if tests.iter().all(fits) {
            return true;
        } else if !situation.advance() {
            break;
        }
    }
    false
}

/// Numbers are taken to be whole, and counts not to be negative, unless a condition says otherwise.
fn candidates(name: &str, constants: &[Value], variables: &Variables) -> Vec<Value> {
    let around = |value: &Value| match *value {
        Value::Number(0.0) => vec![Value::Number(0.0), Value::Number(1.0)],
        Value::Number(number) => [0.0, -1.0, 1.0].map(|step| Value::Number(number + step)).into(),
        _ => Vec::new(),
    };
    match (variables.cases(name), variables.initial(name)) {
        (Some(cases @ [_, ..]), _) => cases.to_vec(),
        // The spent flag is the one that hides.
        (_, Some(Value::Bool(_))) => {
            let first = name.starts_with("$once.");
            vec![Value::Bool(first), Value::Bool(!first)]
        }
        (_, Some(Value::Text(_))) => {
            constants.iter().filter(|it| matches!(it, Value::Text(_))).cloned().collect()
        }
        _ => constants.iter().flat_map(around).collect(),
    }
}

impl Situation {
    /// False once all have been tried.
    fn advance(&mut self) -> bool {
        self.0.values_mut().any(|(values, index)| {
            *index = (*index + 1) % values.len();
            *index > 0
        })
    }
}

impl Scope for Situation {
    fn variable(&mut self, name: &str) -> Result<Value, String> {
        self.0.get(name).map(|(values, index)| values[*index].clone()).ok_or_else(String::new)
    }

    fn call(&mut self, name: &str, _: &[Value]) -> Result<Value, String> {
        self.variable(&format!("{name}()"))
    }
}
