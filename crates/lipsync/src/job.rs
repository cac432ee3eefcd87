use std::path::{Path, PathBuf};
use std::sync::Arc;

use cuebake_job::{Diagnostic, Host, Job, Parcel, Product, portable};

use crate::export::{Export, Shared, way_from};
use crate::failure::Failure;
use crate::model::{HeadFile, Line};
use crate::perform::perform_for;
use crate::preview::Summary;
use crate::recording::Needs;
use crate::rig::Rig;
use crate::{MouthFormat, Options};

/// The job of turning one recording into its output files.
///
/// With a preview among them, its value is what an [`Index`](crate::Index) says of the recording.
#[derive(Debug)]
pub struct Lipsync {
    audio: Box<Path>,
    name: Box<str>,
    outputs: Outputs,
    options: Arc<Options>,
}

#[derive(Debug)]
enum Outputs {
    Listed(Vec<(MouthFormat, PathBuf)>),
    /// Each is the stem with its format's suffix, which takes less room in a folder of 50,000.
    Suffixed(Box<Path>, Arc<[MouthFormat]>),
}

impl Outputs {
    fn formats(&self) -> Vec<MouthFormat> {
        match self {
            Self::Listed(outputs) => outputs.iter().map(|(format, _)| *format).collect(),
            Self::Suffixed(_, formats) => formats.to_vec(),
        }
    }

    fn list(&self) -> Vec<(MouthFormat, PathBuf)> {
        match self {
            Self::Listed(outputs) => outputs.clone(),
            Self::Suffixed(stem, formats) => {
                formats.iter().map(|&it| (it, it.output(stem))).collect()
            }
        }
    }
}

impl Lipsync {
    /// `name` is what the outputs call the recording, as in the title of the graph.
    pub fn new(
        audio: PathBuf,
        name: String,
        outputs: Vec<(MouthFormat, PathBuf)>,
        options: Options,
    ) -> Self {
        Self::sharing(audio, name, outputs, options.into())
    }

    /// As [`Self::new`], for the many recordings of a folder.
    pub fn sharing(
        audio: PathBuf,
        name: String,
        outputs: Vec<(MouthFormat, PathBuf)>,
        options: Arc<Options>,
    ) -> Self {
        Self { audio: audio.into(), name: name.into(), outputs: Outputs::Listed(outputs), options }
    }

    /// As [`Self::sharing`], for outputs that are named `stem` and then their formats' suffixes.
    pub(crate) fn suffixing(
        audio: PathBuf,
        name: String,
        stem: PathBuf,
        formats: Arc<[MouthFormat]>,
        options: Arc<Options>,
    ) -> Self {
        Self {
            audio: audio.into(),
            name: name.into(),
            outputs: Outputs::Suffixed(stem.into(), formats),
            options,
        }
    }

    /// The inverse of [`Job::parcel`].
    pub fn unpack(parcel: &[u8]) -> Option<Self> {
        let (audio, name, outputs, options) = postcard::from_bytes(parcel).ok()?;
        Some(Self::new(audio, name, outputs, options))
    }

    fn path_of(&self, wanted: MouthFormat) -> Option<PathBuf> {
        let index = self.outputs.formats().iter().position(|format| *format == wanted)?;
        Some(self.outputs.list().swap_remove(index).1)
    }
}

impl Job for Lipsync {
    fn kind(&self) -> &'static str {
        "lipsync"
    }

    fn options(&self) -> Vec<u8> {
        let formats: Vec<&str> = self.outputs.formats().into_iter().map(|it| it.name()).collect();
        let way = self.path_of(MouthFormat::Papagayo).map(|path| way_from(&path, &self.audio));
        let options = self.options.with_paths(|_| PathBuf::new());
        postcard::to_stdvec(&(&self.name, formats, way, options)).expect("options are plain data")
    }

    /// A hook and ffmpeg are programs of this machine, a Papagayo file knows the way to its sound,
    /// an idle loop has none, and a farm must be told of every frame beforehand.
    fn parcel(&self) -> Option<Parcel> {
        let Self { audio, name, outputs, options } = self;
        if options.hook.is_some()
            || options.idle.is_some()
            || [MouthFormat::Papagayo, MouthFormat::Frames, MouthFormat::Mp4]
                .iter()
                .any(|&it| self.path_of(it).is_some())
        {
            return None;
        }
        let outputs = Vec::from_iter(
            outputs.list().into_iter().map(|(format, path)| (format, portable(&path))),
        );
        let job = (portable(audio), name, outputs, options.with_paths(portable));
        Some(Parcel { job: postcard::to_stdvec(&job).ok()?, may_read: options.neighbours(audio) })
    }

    fn run(&self, host: &dyn Host) -> Result<Product, Diagnostic> {
        let Self { audio, name, outputs, options } = self;
        let outputs = &outputs.list();
        let head = options.head.as_ref().map(|path| HeadFile::read(host, path)).transpose()?;
        let head = head.as_ref();
        let options = &*HeadFile::with_best_rig(host, head, options)?;
        let rig = &Rig::load(host, options)?;
        let needs = outputs
            .iter()
            .map(|(format, _)| format.exporter().needs)
            .fold(if options.is_merged { Needs::CUES } else { Needs::CURVE }, Needs::and);
        let performance =
            &perform_for(host, audio, options, rig, needs).map_err(Failure::into_diagnostic)?;
        performance.mismatches.iter().for_each(|warning| host.report(warning.clone()));
        let brings_a_rig = [MouthFormat::Vrma, MouthFormat::LiveLink].map(|it| self.path_of(it));
        if !options.emotions.is_empty() && brings_a_rig == [None, None] {
            rig.warn_of_missing_poses(host, audio, performance);
        }
        let shared = &Shared::default();
        let mut product = Product::default();
        for (format, path) in outputs {
            let export =
                Export { host, name, audio, path, performance, options, rig, head, shared };
            format.exporter().write(&export, &mut product)?;
        }
        let summary = self.path_of(MouthFormat::Html).map(|_| Summary::of(performance));
        if summary.is_some() || options.is_merged {
            product.hand_on(summary.as_ref());
        }
        if options.is_merged {
            product.hand_on(Some(&Line(rig.motion(name, performance, options))));
        }
        Ok(product)
    }
}
