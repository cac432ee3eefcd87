//! Mouth animation with few keys, in the formats of game engines.
//!
//! [`fewest_keys`] thins a curve out, and a [`Clip`] of such tracks has one writer a format.

mod gltf;
mod godot;
mod keys;
mod live2d;
mod unity;
mod unreal;

pub use gltf::{Animated, ModelError};
pub use keys::fewest_keys;

/// What a mesh and a sprite are taken to be called, where a track names no node.
const MESH: &str = "Head";
const SPRITE: &str = "Mouth";

pub struct Clip {
    pub name: String,
    pub fps: f64,
    pub seconds: f64,
    pub tracks: Vec<Track>,
}

/// What a track moves.
#[derive(Clone, Debug, Default)]
pub struct Target {
    pub name: String,
    /// Other names under which a model may have it.
    pub aliases: Vec<String>,
    /// Its parameter in Live2D, if that has another name.
    pub live2d: Option<String>,
    /// Paths, with `/` between their parts.
    pub nodes: Vec<String>,
}

#[derive(Clone)]
pub struct Track {
    pub target: Target,
    /// With any, a key's value is the number of one of them, and is held. With none, it is a weight.
    pub drawings: Vec<String>,
    /// In the order of their times, which differ. The first is at 0.
    pub keys: Vec<Key>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key {
    pub time: f64,
    pub value: f64,
}

impl Track {
    fn is_held(&self) -> bool {
        !self.drawings.is_empty()
    }

    fn nodes(&self) -> Vec<&str> {
        match &self.target.nodes[..] {
            [] => vec![if self.is_held() { SPRITE } else { MESH }],
            nodes => nodes.iter().map(String::as_str).collect(),
        }
    }

    fn value_at(&self, time: f64) -> f64 {
        let next = self.keys.partition_point(|key| key.time <= time);
        let from = self.keys[next.saturating_sub(1)];
        let to = self.keys.get(next).filter(|_| !self.is_held());
        from.value + to.map_or(0.0, |to| from.slope_to(*to) * (time - from.time))
    }
}

impl Key {
    fn slope_to(self, next: Self) -> f64 {
        (next.value - self.value) / (next.time - self.time)
    }
}

/// For formats in which all tracks have their keys at the same times.
fn shared_times<'a>(tracks: impl Iterator<Item = &'a Track>) -> Vec<f64> {
    let mut times = Vec::from_iter(tracks.flat_map(|track| &track.keys).map(|key| key.time));
    times.sort_by(f64::total_cmp);
    times.dedup();
    times
}

/// To six places, so that it is written short.
fn rounded(number: f64) -> f64 {
    (number * 1e6).round() / 1e6 + 0.0
}
