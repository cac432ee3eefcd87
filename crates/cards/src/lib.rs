//! Study decks from JMdict, and playtest cards from any table.
//!
//! One reader a source, one deck in the middle, and one exporter a format.

mod deck;
mod examples;
mod export;
mod grammar;
mod html;
mod index;
mod job;
mod kanji;
mod notes;
mod options;
mod selection;
mod sources;
mod table;
mod template;
mod vocabulary;

pub use cuebake_dictionary::WHERE_TO_GET_JMDICT;
pub use job::{Cards, TABLE_EXTENSIONS, is_table, unpacked_name};
pub use options::{Format, Kind, Language, Level, Options, Order};
