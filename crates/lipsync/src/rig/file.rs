//! Reads a rig's YAML.

use std::path::Path;

use cuebake_clip::Target;
use cuebake_job::Diagnostic;
use cuebake_yaml::{Fields, Node, Word};

use super::visemes::VISEMES;
use super::{Channel, Rig};
use crate::cues::{SHAPES, Shape};

const VERSION: u32 = 1;
/// Several times as many as a face has.
const MOST_CHANNELS: usize = 1000;
const OPEN: &str = "open";

pub fn read(path: &Path, text: &str) -> Result<Rig, Diagnostic> {
    let node = cuebake_yaml::parse(path, text)?;
    node.check_version("rig", VERSION)?;
    let fields =
        node.fields("a key of a rig", &["version", "node", "channels", "channel", "drawings"])?;
    let (nodes, channels, drawings) =
        (fields.texts("node")?, fields.entries("channels")?, fields.entries("drawings")?);
    if channels.is_empty() == drawings.is_empty() {
        let error = node.spot.error("a rig needs either `channels` or `drawings`");
        return Err(error.remedy("begin from a shipped one, which `tool init rigs DIR` writes"));
    }
    if let Some((name, _)) = channels.get(MOST_CHANNELS).or(drawings.get(MOST_CHANNELS)) {
        let error = name
            .error(format!("this rig is over the limit of {MOST_CHANNELS} channels or drawings"));
        return Err(error.remedy("keep those that speech moves"));
    }
    if drawings.is_empty() {
        let channels = channels.iter().map(|(name, node)| channel(name, node, &nodes));
        return channels.collect::<Result<_, _>>().map(Rig::Weights);
    }
    let name = fields.word("channel")?.map_or("MouthShape".into(), |word| word.text);
    Ok(Rig::Drawings {
        target: Target { name, nodes, ..Target::default() },
        names: drawings.iter().map(|(name, _)| name.text.clone()).collect(),
        shown: shown(&drawings)?,
    })
}

fn channel(name: &Word, node: &Node, nodes: &[String]) -> Result<Channel, Diagnostic> {
    let sources = [&[OPEN][..], &VISEMES].concat();
    let mut target = Target { name: name.text.clone(), nodes: nodes.into(), ..Target::default() };
    // `Jaw: open` is short for `Jaw: {open: 1}`.
    if node.is_word() {
        let source = node
            .word()?
            .choice("`open` or a viseme", &Vec::from_iter(sources.iter().map(|&it| (it, it))))?;
        return Ok(Channel {
            target,
            open: f32::from(source == OPEN),
            visemes: VISEMES.map(|it| f32::from(it == source)),
        });
    }
    let fields = node.fields(
        "`open`, a viseme or a key of a channel",
        &[&sources[..], &["node", "or", "live2d"]].concat(),
    )?;
    (target.aliases, target.live2d) =
        (fields.texts("or")?, fields.word("live2d")?.map(|word| word.text));
    if fields.get("node").is_some() {
        target.nodes = fields.texts("node")?;
    }
    let mut visemes = [0.0; VISEMES.len()];
    for (weight, viseme) in visemes.iter_mut().zip(VISEMES) {
        *weight = share(fields, viseme)?;
    }
    Ok(Channel { target, open: share(fields, OPEN)?, visemes })
}

fn share(fields: Fields, source: &str) -> Result<f32, Diagnostic> {
    let Some(node) = fields.get(source) else { return Ok(0.0) };
    let error =
        || node.spot.error("this share is over 10").remedy("1 is a full weight, in Unity too");
    Some(node.number()? as f32).filter(|share| share.abs() <= 10.0).ok_or_else(error)
}

/// A shape with no drawing takes that of the shape most like it.
fn shown(drawings: &[&(Word, Node)]) -> Result<[usize; SHAPES], Diagnostic> {
    let (mut numbers, letters) = ([None; SHAPES], Shape::ALL.map(|shape| (shape.letter(), shape)));
    for (number, (_, shapes)) in drawings.iter().enumerate() {
        for word in shapes.words()? {
            if numbers[word.choice("a shape", &letters)? as usize].replace(number).is_some() {
                return Err(word
                    .error(format!("the shape {} has two drawings", word.text))
                    .remedy("keep one"));
            }
        }
    }
    let error = || {
        drawings[0]
            .0
            .error("no drawing is shown for any shape")
            .remedy("write each as in `closed: [A, X]`")
    };
    Shape::fill_gaps(numbers).ok_or_else(error)
}
