//! The speech analyzer: hears the phones, and acts them.

mod articulation;
mod corrections;
mod cries;
mod hums;
mod language;
mod source;
mod transcript;
mod typed;
mod wishes;

use std::ops::Range;

use corrections::Corrector;
use cuebake_job::Host;
use cuebake_pronounce::Phoneme;
use cuebake_speech::{Hearing, Segment, recognise_expecting};
pub use language::LanguageSource;
pub use source::TranscriptSource;
pub use transcript::Transcript;

use crate::cues::{self, Shape};
use crate::failure::Failure;
use crate::movement::Mouth;
use crate::performance::{HeardPhone, HeardWord, Performance};
use crate::recording::Recording;
use crate::time::Seconds;
use crate::timing::Timing;
use crate::{Analyzer, Options};

pub fn analyse(
    host: &dyn Host,
    mut recording: Recording,
    transcript: Option<Transcript>,
    mut timing: Option<Timing>,
    options: &Options,
) -> Result<Performance, Failure> {
    let threads = |count, task: &(dyn Fn(usize) + Sync)| host.in_parallel(count, task);
    let hearing =
        cuebake_speech::listen(recording.rate(), &mut |take| recording.advance(take), &threads);
    let sound = recording.finish()?;

    let transcript = transcript.as_ref();
    let mut mismatches = Vec::new();
    let alignment =
        transcript.and_then(|text| text.align(&hearing, options, &threads, &mut mismatches));
    let by_ear = || recognise_expecting(&hearing, options.language.expecting(host), &threads);
    let (phones, spoken) =
        alignment.map_or_else(|| (by_ear(), Vec::new()), |fit| (fit.phones, fit.words));
    let mut phones = hums::close(&cries::voice(phones, &hearing));
    let words = transcript
        .iter()
        .flat_map(|text| spoken.iter().map(|it| (text.word(it.index), it.steps.clone())));
    let mut words = Vec::from_iter(words);

    if let Some(timing) = &mut timing {
        timing.fit_frames(options.fps);
    }
    let cues = if let Some(timing) = &timing {
        timing.check_against(host, sound.seconds())?;
        mismatches.clear();
        let corrector =
            Corrector { timing, hearing: &hearing, options, seconds: sound.seconds(), transcript };
        let (cues, timed);
        (phones, cues, timed) = corrector.correct(&phones, &spoken);
        if !timed.is_empty() {
            let labels = timing.words.iter().map(|span| &*span.label);
            words = labels
                .zip(timed)
                .filter(|(label, steps)| !label.is_empty() && !steps.is_empty())
                .collect();
        }
        cues
    } else {
        cues::choose(wishes::wishes(&phones, &hearing, options), sound.seconds(), options)
    };

    let sureness = |steps: &Range<usize>| {
        let place = |step| phones.partition_point(|segment| segment.steps.start < step);
        confidence(phones[place(steps.start)..place(steps.end)].iter(), &hearing)
    };
    let end = |steps: &Range<usize>| Seconds::of_step(steps.end).min(sound.seconds());
    let heard_word = |(text, steps): &(&str, Range<usize>)| HeardWord {
        start: Seconds::of_step(steps.start),
        end: end(steps),
        text: text.to_string(),
        confidence: sureness(steps),
    };
    let heard_phone = |segment: &Segment<Phoneme>| HeardPhone {
        start: Seconds::of_step(segment.steps.start),
        end: end(&segment.steps),
        phone: segment.phone,
        confidence: sureness(&segment.steps),
    };
    let frames = options.fps.frames_for(sound.samples, sound.rate);
    let Mouth { curve, width, jaw } =
        Mouth::speaking(&phones, &hearing, frames, options.fps, Seconds(options.lead));
    let mut performance = Performance {
        curve,
        width,
        jaw,
        cues,
        lead: Seconds(options.lead),
        words: words.iter().map(heard_word).collect(),
        phones: phones.iter().map(heard_phone).collect(),
        confidence: Some(confidence(phones.iter().filter(|s| s.phone != Phoneme::SIL), &hearing)),
        is_text_used: !words.is_empty(),
        mismatches,
        ..Performance::at_rest(
            Analyzer::Speech,
            sound,
            options.fps,
            options.shapes.nearest(Shape::X),
        )
    };
    performance.obey_typed_shapes();
    Ok(performance)
}

/// The mean over their time, to three places; 0 if there are none.
fn confidence<'a>(segments: impl Iterator<Item = &'a Segment<Phoneme>>, hearing: &Hearing) -> f32 {
    let add = |(sum, steps), segment: &Segment<Phoneme>| {
        (
            sum + f64::from(hearing.confidence(segment)) * segment.steps.len() as f64,
            steps + segment.steps.len(),
        )
    };
    let (sum, steps) = segments.fold((0.0, 0), add);
    (1000.0 * sum / steps.max(1) as f64).round() as f32 / 1000.0
}
