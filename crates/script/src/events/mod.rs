//! `NAME.events.xml`: a script as nested commands, which is both an output and an input.

mod attributes;
mod blocks;
mod escape;
mod fault;
mod meaning;
mod read;
mod vocabulary;
mod write;

pub use read::read;
pub use write::events_xml;
