//! The contract between cuebake's converters and its runner.
