//! A rig: which channels a character has, and what drives each.

mod file;
mod visemes;

use std::path::{Path, PathBuf};
use std::str::FromStr;

use cuebake_clip::{Clip, Key, Target, Track, fewest_keys};
use cuebake_job::{Diagnostic, Host};
use serde::{Deserialize, Serialize};
use visemes::{VISEMES, Weights};

use crate::cues::{SHAPES, Shape};
use crate::export::thousandths;
use crate::performance::Performance;
use crate::{Options, stages, text_file};

/// The rigs that come with the program, by name. The first is the default.
pub const RIGS: [(&str, &str); 6] = [
    ("mouth-open", include_str!("../../rigs/mouth-open.yaml")),
    ("shapes", include_str!("../../rigs/shapes.yaml")),
    ("preston-blair", include_str!("../../rigs/preston-blair.yaml")),
    ("oculus", include_str!("../../rigs/oculus.yaml")),
    ("arkit", include_str!("../../rigs/arkit.yaml")),
    ("vrm", include_str!("../../rigs/vrm.yaml")),
];
const OTHER_NAMES: [(&str, &str); 3] =
    [("rhubarb", "shapes"), ("visemes", "oculus"), ("meta", "oculus")];
const SIZE_LIMIT: u64 = 1 << 20;

/// One of [`RIGS`], or a file like them.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum RigSource {
    Shipped(usize),
    File(PathBuf),
}

pub enum Rig {
    Weights(Vec<Channel>),
    /// `shown` has the number of the drawing for each shape.
    Drawings {
        target: Target,
        names: Vec<String>,
        shown: [usize; SHAPES],
    },
}

/// Its weight is the sum of these shares of the curve and of each viseme.
pub struct Channel {
    target: Target,
    open: f32,
    visemes: Weights,
}

impl FromStr for RigSource {
    type Err = String;

    /// A name may come with a folder before it, as a settings file hands it over.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let letters = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
        let path = Path::new(text);
        let name = letters(&path.file_name().unwrap_or_default().to_string_lossy());
        let name = OTHER_NAMES
            .iter()
            .find(|(other, _)| *other == name)
            .map_or(name.clone(), |it| it.1.into());
        match RIGS.iter().position(|(known, _)| letters(known) == name) {
            Some(index) => Ok(Self::Shipped(index)),
            None if path.extension().is_some() => Ok(Self::File(path.into())),
            None => Err(format!(
                "choose from {}, or name a .yaml file",
                RIGS.map(|(name, _)| name).join(", ")
            )),
        }
    }
}

impl Rig {
    pub fn load(host: &dyn Host, options: &Options) -> Result<Self, Diagnostic> {
        let (path, text) = match options.rig.as_ref().unwrap_or(&RigSource::Shipped(0)) {
            RigSource::Shipped(index) => (Path::new(RIGS[*index].0), RIGS[*index].1.into()),
            RigSource::File(path) => (&**path, text_file::read(host, path, SIZE_LIMIT)?),
        };
        let mut rig = file::read(path, &text)?;
        let mut targets = match &mut rig {
            Self::Weights(channels) => {
                channels.iter_mut().map(|channel| &mut channel.target).collect()
            }
            Self::Drawings { target, .. } => vec![target],
        };
        if let Some(name) = &options.blendshape {
            let [target] = &mut targets[..] else {
                let error = Diagnostic::error(
                    path,
                    format!("--blendshape names one channel, and this rig has {}", targets.len()),
                );
                return Err(error.remedy(
                    "rename them in a copy of the rig, which `tool init rigs DIR` writes",
                ));
            };
            **target =
                Target { name: name.clone(), nodes: target.nodes.clone(), ..Target::default() };
        }
        for target in targets.into_iter().filter(|_| !options.nodes.is_empty()) {
            target.nodes.clone_from(&options.nodes);
        }
        Ok(rig)
    }

    /// What a shape's drawing is called, in a rig of drawings.
    pub fn drawing(&self, shape: Shape) -> Option<&str> {
        let Self::Drawings { names, shown, .. } = self else { return None };
        Some(&names[shown[shape as usize]])
    }

    /// For each channel, its weight at each frame in thousandths, and last at rest.
    pub fn weights(&self, performance: &Performance) -> Vec<(&Target, Vec<u16>)> {
        let Self::Weights(channels) = self else { return Vec::new() };
        let has_visemes = channels.iter().any(|channel| channel.visemes != [0.0; VISEMES.len()]);
        let visemes = if has_visemes { visemes::by_frame(performance) } else { Vec::new() };
        let weights = |channel: &Channel| {
            let weight = |(frame, open): (usize, &f32)| {
                let shares =
                    visemes.get(frame).unwrap_or(&visemes::AT_REST).iter().zip(channel.visemes);
                let sum =
                    channel.open * open + shares.map(|(weight, share)| weight * share).sum::<f32>();
                thousandths(stages::clamp(sum))
            };
            performance.curve.iter().chain([&0.0]).enumerate().map(weight).collect()
        };
        channels.iter().map(|channel| (&channel.target, weights(channel))).collect()
    }

    /// A frame's key lies at its start, and every clip ends at rest.
    pub fn clip(&self, name: &str, performance: &Performance, tolerance: f64) -> Clip {
        let fps = performance.fps;
        let seconds = fps.start(performance.curve.len());
        let weighted = self.weights(performance).into_iter().map(|(target, weights)| {
            let key =
                |(frame, value)| Key { time: fps.start(frame), value: f64::from(value) / 1000.0 };
            let keys = fewest_keys(&weights, tolerance).into_iter().map(key).collect();
            Track { target: target.clone(), drawings: Vec::new(), keys }
        });
        let mut tracks: Vec<Track> = weighted.collect();
        if let Self::Drawings { target, names, shown } = self {
            let key = |time, shape: Shape| Key { time, value: shown[shape as usize] as f64 };
            let mut cues = performance.cues.iter().filter(|cue| cue.start < seconds);
            let mut keys = Vec::from_iter(cues.clone().map(|cue| key(cue.start, cue.shape)));
            keys.extend(
                cues.next_back()
                    .filter(|cue| cue.end < seconds - 1e-5)
                    .map(|cue| key(cue.end, performance.rest)),
            );
            keys.dedup_by_key(|key| key.value);
            keys.push(key(seconds, performance.rest));
            tracks.push(Track { target: target.clone(), drawings: names.clone(), keys });
        }
        Clip { name: name.into(), fps: fps.value(), seconds, tracks }
    }
}
