//! The job that makes one deck.

use std::path::{Path, PathBuf};

use cuebake_job::{Artifact, Diagnostic, Host, Job, Parcel, Product, portable};
use serde::{Deserialize, Serialize};

use crate::deck::Deck;
use crate::export::{self, Previous};
use crate::notes::Pack;
use crate::table::TableDeck;
use crate::{Format, Kind, Options};

pub const TABLE_EXTENSIONS: &[&str] = &["csv", "tsv", "xlsx", "xlsm", "ods"];

/// The name that a file has, or would have once unpacked.
pub fn unpacked_name(path: &Path) -> &Path {
    let is_packed = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("gz"));
    Path::new(if is_packed { path.file_stem() } else { path.file_name() }.unwrap_or_default())
}

/// Anything else is taken for JMdict, whose published name has no extension once it is unpacked.
pub fn is_table(path: &Path) -> bool {
    let extension = unpacked_name(path).extension().unwrap_or_default();
    TABLE_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Cards {
    input: PathBuf,
    /// Each output's path, but for its suffix.
    stem: PathBuf,
    formats: Vec<Format>,
    options: Options,
}

impl Cards {
    pub fn new(input: PathBuf, stem: PathBuf, formats: Vec<Format>, options: Options) -> Self {
        Self { input, stem, formats, options }
    }

    /// The inverse of [`Job::parcel`].
    pub fn unpack(parcel: &[u8]) -> Option<Self> {
        postcard::from_bytes(parcel).ok()
    }

    pub fn outputs(&self) -> Vec<PathBuf> {
        self.files().map(|(_, _, path)| path).collect()
    }

    /// The kind matters only to CSV, which has a file for each.
    fn files(&self) -> impl Iterator<Item = (Format, Kind, PathBuf)> {
        self.formats.iter().flat_map(move |&format| {
            let files = Kind::all().zip(format.suffixes());
            let files =
                files.filter(move |(kind, _)| format != Format::Csv || self.options.has(*kind));
            files.map(move |(kind, suffix)| {
                let mut path = self.stem.clone().into_os_string();
                path.push(suffix);
                (format, kind, path.into())
            })
        })
    }

    fn write(
        &self,
        host: &dyn Host,
        pack: &dyn Pack,
        deck: Option<&Deck>,
    ) -> Result<Product, Diagnostic> {
        let mut product = Product::default();
        for (format, kind, path) in self.files() {
            let bytes = match (format, deck) {
                (Format::Apkg, _) => {
                    let previous = Previous::find(host, &self.options, &path)?;
                    let deck = export::apkg(pack, &previous);
                    let news = previous.farewell(&path).filter(|_| self.options.update.is_none());
                    news.into_iter().for_each(|note| host.report(note));
                    deck
                }
                (Format::Html, _) => Ok(export::page(pack)),
                (Format::Csv, Some(deck)) => export::csv(deck, kind),
                (Format::Sqlite, Some(deck)) => {
                    export::protect_sqlite(host, &path)?;
                    export::sqlite(deck)
                }
                (_, None) => {
                    let message = format!("a table's cards have no {} format", format.name());
                    return Err(
                        Diagnostic::error(&self.input, message).remedy("choose apkg or html")
                    );
                }
            };
            let bytes = bytes.map_err(|cause| {
                Diagnostic::error(&path, format!("cannot be put together: {cause}"))
                    .remedy("check that the folder for temporary files has room")
            })?;
            product.artifacts.push(Artifact::new(path, bytes));
        }
        Ok(product)
    }
}

impl Job for Cards {
    fn kind(&self) -> &'static str {
        "cards"
    }

    fn options(&self) -> Vec<u8> {
        let options = self.options.with_paths(|_| PathBuf::new());
        postcard::to_stdvec(&(&self.formats, options)).expect("options are plain data")
    }

    fn parcel(&self) -> Option<Parcel> {
        let (formats, options) = (self.formats.clone(), self.options.with_paths(portable));
        let job = Self::new(portable(&self.input), portable(&self.stem), formats, options);
        let previous = self
            .files()
            .filter(|file| matches!(file.0, Format::Apkg | Format::Sqlite))
            .map(|file| file.2);
        Some(Parcel { job: postcard::to_stdvec(&job).ok()?, may_read: previous.collect() })
    }

    fn run(&self, host: &dyn Host) -> Result<Product, Diagnostic> {
        if is_table(&self.input) {
            return self.write(host, &TableDeck::read(host, &self.input, &self.options)?, None);
        }
        let deck = Deck::build(host, &self.input, &self.options)?;
        host.progress(0.5);
        self.write(host, &deck, Some(&deck))
    }
}
