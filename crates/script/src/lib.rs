//! Writers' documents to one model of a script.

mod script;

pub use script::{Details, Element, Kind, Script};
