//! A flat list with no logic, before the first speech, is a cast list and not a menu.

use crate::{Details, Element, Kind, Script};

/// `choices` holds the index and the typed words of each choice before the first speech.
pub fn to_notes(script: &mut Script, mut choices: Vec<(usize, String)>) {
    let elements = &mut script.elements;
    let is_speech = |element: &Element| {
        matches!(element.kind, Kind::Line | Kind::Variant) && element.speaker.is_some()
    };
    choices.retain(|(at, _)| *at < elements.len());
    if choices.is_empty() || !elements.iter().any(is_speech) {
        return;
    }
    let mut has_logic = vec![false; choices.len()];
    let mut first = 0;
    for (index, &(at, _)) in choices.iter().enumerate() {
        let end = choices.get(index + 1).map_or(elements.len(), |next| next.0);
        let (choice, below) = (&elements[at], &elements[at + 1..end]);
        let is_flat = choice.depth == 0 && below.iter().all(|element| element.depth == 0);
        let is_marked =
            choice.details.as_ref().is_some_and(|d| !d.condition.is_empty() || !d.id.is_empty());
        has_logic[first] |= !is_flat || is_marked;
        let goes_on = below.iter().all(|element| element.depth > 0 || element.kind == Kind::Note);
        if !goes_on || end == elements.len() {
            let verdict = has_logic[first];
            has_logic[first..=index].fill(verdict);
            first = index + 1;
        }
    }
    for ((at, typed), _) in choices.into_iter().zip(has_logic).filter(|(_, logic)| !logic) {
        let element = &mut elements[at];
        (element.kind, element.speaker, element.text) = (Kind::Note, None, typed);
        let kept = element.details.take().map(|d| Details {
            notes: d.notes,
            tags: d.tags,
            ..Details::default()
        });
        element.details = kept.filter(|details| !details.is_empty()).map(Box::new);
    }
    drop_silent_speakers(script);
}

fn drop_silent_speakers(script: &mut Script) {
    let mut names = std::mem::take(&mut script.speakers);
    let mut numbers = vec![None; names.len()];
    for speaker in script.elements.iter_mut().filter_map(|element| element.speaker.as_mut()) {
        let old = *speaker as usize;
        *speaker = *numbers[old].get_or_insert_with(|| {
            script.speakers.push(std::mem::take(&mut names[old]));
            script.speakers.len() as u32 - 1
        });
    }
}
