//! One exporter a format.

mod apkg;
mod collection;
mod csv;
mod page;
mod previous;
mod sqlite;

use std::error::Error;

pub use apkg::write as apkg;
pub use page::write as page;
pub use previous::Previous;
use rusqlite::Connection;
pub use sqlite::{protect as protect_sqlite, write as sqlite};
use tempfile::NamedTempFile;

pub use self::csv::write as csv;

type Fallible<T> = Result<T, Box<dyn Error>>;

/// A database in a scratch file, since all of JMdict would take 100 MiB of memory.
fn database(
    schema: &str,
    fill: impl FnOnce(&Connection) -> Fallible<()>,
) -> Fallible<NamedTempFile> {
    let file = NamedTempFile::new()?;
    let database = Connection::open(file.path())?;
    database.execute_batch(&format!(
        "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA foreign_keys = OFF; BEGIN; {schema}"
    ))?;
    fill(&database)?;
    database.execute_batch("COMMIT")?;
    Ok(file)
}
