use super::{Expression, Operator};
use crate::Value;

/// Stops a loop that doubles a string before it fills the memory.
const LONGEST_TEXT: usize = 1 << 20;

/// What an expression can see.
pub trait Scope {
    fn variable(&mut self, name: &str) -> Result<Value, String>;
    fn call(&mut self, name: &str, arguments: &[Value]) -> Result<Value, String>;
}

impl Expression {
    pub fn evaluate(&self, scope: &mut impl Scope) -> Result<Value, String> {
        match self {
            Self::Value(value) => Ok(value.clone()),
            Self::Variable(name) => scope.variable(name),
            Self::Case { .. } => Err(format!("`{self}` is not a value")),
            Self::Not(inner) => Ok(Value::Bool(!inner.evaluate(scope)?.to_bool())),
            Self::Negative(inner) => Ok(Value::Number(-inner.evaluate(scope)?.to_number())),
            Self::Binary(operator, sides) => {
                apply(*operator, &sides[0].evaluate(scope)?, &sides[1].evaluate(scope)?)
            }
            Self::Call(name, arguments) => {
                let values: Result<Vec<_>, _> =
                    arguments.iter().map(|it| it.evaluate(scope)).collect();
                scope.call(name, &values?)
            }
        }
    }
}

fn apply(operator: Operator, left: &Value, right: &Value) -> Result<Value, String> {
    let (a, b) = (left.to_number(), right.to_number());
    Ok(match operator {
        Operator::And => Value::Bool(left.to_bool() && right.to_bool()),
        Operator::Or => Value::Bool(left.to_bool() || right.to_bool()),
        Operator::Xor => Value::Bool(left.to_bool() != right.to_bool()),
        Operator::Equal => Value::Bool(left == right),
        Operator::Unequal => Value::Bool(left != right),
        Operator::Less => Value::Bool(a < b),
        Operator::AtMost => Value::Bool(a <= b),
        Operator::More => Value::Bool(a > b),
        Operator::AtLeast => Value::Bool(a >= b),
        Operator::Add if matches!((left, right), (Value::Text(_), _) | (_, Value::Text(_))) => {
            let joined = format!("{left}{right}");
            if joined.len() > LONGEST_TEXT {
                return Err("a text has grown longer than 1 MiB".into());
            }
            Value::Text(joined)
        }
        Operator::Add => Value::Number(a + b),
        Operator::Subtract => Value::Number(a - b),
        Operator::Multiply => Value::Number(a * b),
        Operator::Divide => Value::Number(a / b),
        Operator::Remainder => Value::Number(a % b),
    })
}
