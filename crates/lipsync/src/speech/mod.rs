//! The speech analyzer: hears the phones, and acts them.

mod articulation;
mod cries;
mod curve;
mod transcript;
mod wishes;

use cuebake_job::{Diagnostic, Host};
use cuebake_pronounce::Phone;
use cuebake_speech::{Hearing, Listener, STEPS_A_SECOND, Segment, SpokenWord};
pub use transcript::{Transcript, TranscriptSource};

use crate::cues::{self, Shape};
use crate::performance::{Heard, Performance};
use crate::recording::Recording;
use crate::{Analyzer, Options};

pub fn analyse(
    host: &dyn Host,
    recording: Recording,
    transcript: Option<Transcript>,
    options: &Options,
) -> Result<Performance, Diagnostic> {
    let threads = |count, task: &(dyn Fn(usize) + Sync)| host.in_parallel(count, task);
    let mut listener = Listener::new(recording.rate(), &threads);
    let sound = recording.play(|block| listener.push(block))?;
    let hearing = listener.finish();

    let heard = cuebake_speech::recognise(&hearing);
    let alignment = transcript.as_ref().and_then(|text| text.align(host, &hearing, &heard));
    let (phones, spoken) = alignment.map_or((heard, Vec::new()), |fit| (fit.phones, fit.words));
    let phones = cries::voice(phones, &hearing);

    let frames = options.fps.frames_for(sound.samples, sound.rate);
    let curve = curve::openness(&phones, &hearing, frames, options);
    let cues =
        cues::choose(wishes::wishes(&phones, &hearing, options.lead), sound.seconds(), options);

    let describe = |text, segments: &[Segment]| Heard {
        start: seconds(segments[0].steps.start),
        end: seconds(segments[segments.len() - 1].steps.end).min(sound.seconds()),
        text,
        confidence: confidence(segments.iter(), &hearing),
    };
    let word = |spoken: &SpokenWord| {
        let place = |step| phones.partition_point(|segment| segment.steps.start < step);
        let text = transcript.as_ref().map(|text| text.word(spoken.index).to_owned());
        describe(
            text.unwrap_or_default().into(),
            &phones[place(spoken.steps.start)..place(spoken.steps.end)],
        )
    };
    Ok(Performance {
        analyzer: Analyzer::Speech,
        fps: options.fps,
        curve,
        cues,
        rest: options.shapes.nearest(Shape::X),
        words: spoken.iter().map(word).collect(),
        phones: phones.chunks(1).map(|one| describe(one[0].phone.name().into(), one)).collect(),
        confidence: Some(confidence(phones.iter().filter(|s| s.phone != Phone::SIL), &hearing)),
        sound,
    })
}

fn seconds(step: usize) -> f64 {
    step as f64 / STEPS_A_SECOND as f64
}

/// The mean over their time, to three places; 0 if there are none.
fn confidence<'a>(segments: impl Iterator<Item = &'a Segment>, hearing: &Hearing) -> f32 {
    let add = |(sum, steps), segment: &Segment| {
        (
            sum + f64::from(hearing.confidence(segment)) * segment.steps.len() as f64,
            steps + segment.steps.len(),
        )
    };
    let (sum, steps) = segments.fold((0.0, 0), add);
    (1000.0 * sum / steps.max(1) as f64).round() as f32 / 1000.0
}
