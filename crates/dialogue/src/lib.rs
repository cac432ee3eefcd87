//! Scripts to stable line IDs and the tables that game engines import.
//!
//! [`Link`] reads the documents of a project, and settles all that needs more than one of them:
//! IDs, jumps, speakers and translations. It yields one table a document, which an [`Export`] writes.

mod export;
mod flow;
mod ids;
mod jumps;
mod link;
mod news;
mod options;
mod project;
mod rows;
mod speakers;
mod table;
mod translations;

pub use cuebake_script::{EXTENSIONS, is_dialogue_table};
pub use cuebake_translation::{EXTENSIONS as TRANSLATION_EXTENSIONS, language_code};
pub use export::{Export, Format, ROW_STRUCT_FILE};
pub use ids::file::SUFFIX as ID_FILE_SUFFIX;
pub use link::Link;
pub use options::{Options, UnrealText};
pub use project::{Document, Project, document_name, holds_speech};
