//! The table of output formats.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::exporter::Exporter;
use super::{
    csv, cues, engines, frames, graph, json, livelink, moho, mp4, papagayo, subtitles, textgrid,
    txt,
};
use crate::recording::Needs;
use crate::{Analyzer, preview};

cuebake_job::formats! {
    /// A kind of output file.
    #[derive(Serialize, Deserialize)]
    pub enum MouthFormat: Exporter {
        Txt = "txt", ".mouth.txt", "The curve, one value a line", Exporter::new(Needs::CURVE, txt::write);
        Png = "png", ".mouth.png", "The graph, as a picture", Exporter::new(Needs::GRAPH, graph::png);
        Svg = "svg", ".mouth.svg", "The graph, with real text", Exporter::new(Needs::GRAPH, graph::svg);
        Cues = "cues", ".cues.tsv", "Mouth shapes, as Rhubarb writes them", Exporter::new(Needs::CUES, cues::write);
        Csv = "csv", ".mouth.csv", "The curve, with frames and times", Exporter::new(Needs::CURVE, csv::write);
        Json = "json", ".mouth.json", "Everything, for programs", Exporter::new(Needs::CUES, json::write);
        TextGrid = "textgrid", ".mouth.TextGrid", "Words, phones and shapes, for Praat", Exporter::new(Needs::CUES, textgrid::write);
        Unity = "unity", ".mouth.anim", "An AnimationClip", Exporter::new(Needs::CUES, engines::unity);
        Unreal = "unreal", ".curves.csv", "A CurveTable", Exporter::new(Needs::CUES, engines::unreal);
        Godot = "godot", ".mouth.tres", "An Animation resource", Exporter::new(Needs::CUES, engines::godot);
        Gltf = "gltf", ".mouth.glb", "Morph weights, alone or on a model", Exporter::new(Needs::CUES, engines::gltf);
        Papagayo = "papagayo", ".mouth.pgo", "Words and shapes to correct by hand", Exporter::new(Needs::CUES, papagayo::write);
        Moho = "moho", ".mouth.dat", "Switch data, for Moho and OpenToonz", Exporter::new(Needs::CUES, moho::mouth);
        Live2d = "live2d", ".motion3.json", "A Cubism motion", Exporter::new(Needs::CUES, engines::live2d);
        Html = "html", ".preview.html", "A page with a face that speaks the line", Exporter::new(Needs::ALL, preview::write);
        Vrma = "vrma", ".mouth.vrma", "A VRM Animation, for any VRM avatar", Exporter::new(Needs::CUES, engines::vrma);
        LiveLink = "livelink", ".livelink.csv", "A take of Live Link Face, for MetaHumans", Exporter::new(Needs::CUES, livelink::write);
        MohoEyes = "moho-eyes", ".eyes.dat", "Switch data for blinking eyes, with --face", Exporter::new(Needs::CUES, moho::eyes);
        Frames = "frames", ".frames/00000.png", "One transparent picture a frame", Exporter::streamed(Needs::CUES, frames::write);
        Mp4 = "mp4", ".preview.mp4", "A video with the sound; needs ffmpeg", Exporter::streamed(Needs::ALL, mp4::write);
        Srt = "srt", ".srt", "Captions, as SubRip", Exporter::new(Needs::CURVE, subtitles::srt);
        Vtt = "vtt", ".vtt", "Captions, as WebVTT", Exporter::new(Needs::CURVE, subtitles::vtt);
    }
}

/// The earlier name of [`MouthFormat`].
#[deprecated(note = "renamed to `MouthFormat`")]
pub type Format = MouthFormat;

impl MouthFormat {
    /// Its file for a recording whose outputs all begin with `stem`.
    pub(crate) fn output(self, stem: &Path) -> PathBuf {
        let mut path = PathBuf::with_capacity(stem.as_os_str().len() + self.suffix().len());
        path.as_mut_os_string().extend([stem.as_os_str(), self.suffix().as_ref()]);
        path
    }

    /// What is written when no format is named.
    pub fn defaults(analyzer: Analyzer) -> &'static [Self] {
        match analyzer {
            Analyzer::Speech => &[Self::Txt, Self::Png, Self::Cues],
            Analyzer::Loudness => &[Self::Txt, Self::Png],
        }
    }
}
