//! Spreadsheets: a row for each line, and columns for each language.

mod header;
mod reader;
mod status;
mod writer;

pub use reader::read;

/// What follows a language's code in the titles of its other columns.
const STATUS: &str = " status";
const AS_SENT: &str = " as sent";
