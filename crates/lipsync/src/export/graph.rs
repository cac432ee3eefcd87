use cuebake_chart::Chart;

use crate::performance::Performance;

pub fn draw<T>(name: &str, performance: &Performance, render: impl Fn(&Chart) -> T) -> T {
    let (waveform, slice_samples) = (performance.sound.waveform.as_ref())
        .map_or((&[][..], 1), |w| (&w.slices, w.slice_samples));
    render(&Chart {
        title: name,
        fps: performance.fps.value(),
        fps_label: &performance.fps.to_string(),
        curve: &performance.curve,
        waveform,
        slice_seconds: slice_samples as f64 / f64::from(performance.sound.rate),
        shapes: &[],
        words: &[],
    })
}
