//! The contract between cuebake's converters and its runner.
//!
//! A [`Job`] sees the outside only through its [`Host`], so the runner learns every input without
//! being told. It returns [`Artifact`]s and [`Diagnostic`]s, and never writes or prints.
//!
//! Spreadsheets are read and written by `cuebake-table`.

mod diagnostic;
mod host;
mod job;
mod spelling;
mod text;

pub use diagnostic::{Diagnostic, Place, Severity};
pub use host::{Exit, Host, Invocation, STDIN, Source, map_in_parallel};
pub use job::{Artifact, Job, Parcel, Product, portable};
pub use spelling::suggest;
pub use text::{decode_text, read_at_most, read_bytes, read_text};
