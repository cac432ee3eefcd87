//! Fits a transcript to what was heard, and falls back on listening wherever the two part.

mod anchors;
mod path;
#[cfg(test)]
mod tests;

use std::ops::Range;

use cuebake_pronounce::{Phone, Word};
use path::Stretch;

use crate::hearing::{Hearing, Segment};

/// Less unscripted speech than this, in steps, is a breath or a stumble and not worth a remark.
const NOTABLE: usize = 20;
/// In nats a step, for a text that is all spoken. The less of it is, the better that must fit.
const MOST_STRAIN: f32 = 1.1;

#[derive(Debug, Default)]
pub struct Alignment {
    /// They cover every step.
    pub phones: Vec<Segment>,
    pub words: Vec<SpokenWord>,
    pub departures: Vec<Departure>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct SpokenWord {
    /// Its place in the transcript.
    pub index: usize,
    pub steps: Range<usize>,
}

/// A place where the speech leaves the text.
#[derive(Debug, PartialEq, Eq)]
pub struct Departure {
    /// The speech that is not in the text; empty if words were only left out.
    pub steps: Range<usize>,
    /// The words that were not spoken; empty if speech was only added.
    pub words: Range<usize>,
}

/// `heard` is what [`recognise`](crate::recognise) found. `None` means the text is of another line.
pub fn align(hearing: &Hearing, heard: &[Segment], words: &[Word]) -> Option<Alignment> {
    let mut alignment = Alignment::default();
    for pair in anchors::cuts(heard, words, hearing.steps()).windows(2) {
        for stretch in
            path::best(hearing, pair[0].step..pair[1].step, words, pair[0].word..pair[1].word)
        {
            match stretch {
                Stretch::Word(index, phones) => {
                    let steps = phones[0].steps.start..phones[phones.len() - 1].steps.end;
                    alignment.words.push(SpokenWord { index, steps });
                    alignment.phones.extend(phones);
                }
                Stretch::Pause(steps) => {
                    alignment.phones.push(Segment { phone: Phone::SIL, steps, is_certain: false })
                }
                Stretch::AdLib(steps) => alignment.phones.extend(within(heard, steps)),
            }
        }
    }
    alignment.phones.dedup_by(|next, last| {
        let is_one_pause = next.phone == Phone::SIL && last.phone == Phone::SIL;
        last.steps.end = if is_one_pause { next.steps.end } else { last.steps.end };
        is_one_pause
    });
    alignment.departures = departures(&alignment, words, hearing.steps());
    is_credible(&alignment, words, hearing).then_some(alignment)
}

/// The segments that reach into `steps`, cut to fit.
fn within(segments: &[Segment], steps: Range<usize>) -> impl Iterator<Item = Segment> {
    let first = segments.partition_point(|segment| segment.steps.end <= steps.start);
    segments[first..].iter().map_while(move |segment| {
        let steps = segment.steps.start.max(steps.start)..segment.steps.end.min(steps.end);
        (!steps.is_empty()).then_some(Segment { steps, ..*segment })
    })
}

fn departures(alignment: &Alignment, words: &[Word], steps: usize) -> Vec<Departure> {
    let end = SpokenWord { index: words.len(), steps: steps..steps };
    let (mut departures, mut step, mut word) = (Vec::new(), 0, 0);
    for next in alignment.words.iter().chain([&end]) {
        let between = within(&alignment.phones, step..next.steps.start);
        let speech: Vec<Range<usize>> =
            between.filter(|s| s.phone != Phone::SIL).map(|s| s.steps).collect();
        let is_notable = speech.iter().map(Range::len).sum::<usize>() >= NOTABLE;
        // A placeholder, or a word in another script, stands for whatever is said in its place.
        let is_open = |word: &Word| word.pronunciations.is_empty();
        let unspoken = &words[word..next.index];
        if !unspoken.iter().all(is_open) || is_notable && unspoken.is_empty() {
            let steps =
                if is_notable { speech[0].start..speech[speech.len() - 1].end } else { step..step };
            departures.push(Departure { steps, words: word..next.index });
        }
        (step, word) = (next.steps.end, next.index + 1);
    }
    departures
}

/// Any text can be forced onto a little of any speech. The right one covers half of it, or is half
/// spoken, and fits without force.
fn is_credible(alignment: &Alignment, words: &[Word], hearing: &Hearing) -> bool {
    let speech = || alignment.phones.iter().filter(|segment| segment.phone != Phone::SIL);
    let scripted = || speech().filter(|segment| segment.is_certain);
    let written: usize =
        words.iter().map(|word| word.pronunciations.first().map_or(0, Vec::len)).sum();
    let steps: usize = scripted().map(|segment| segment.steps.len()).sum();
    let strain: f32 = scripted().map(|segment| hearing.strain(segment)).sum();
    let share = (scripted().count() as f32 / written.min(speech().count()).max(1) as f32).min(1.0);
    share >= 0.5 && strain < MOST_STRAIN * share * steps as f32
}
