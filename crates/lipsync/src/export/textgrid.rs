use crate::performance::{Heard, Performance};

type Interval<'a> = (f64, f64, &'a str);

/// Praat's long form. A pause has no label.
pub fn write(performance: &Performance) -> Vec<u8> {
    let length = performance.sound.seconds();
    let mut shapes =
        Vec::from_iter(performance.cues.iter().map(|cue| (cue.start, cue.end, cue.shape.letter())));
    // Cues end on a hundredth of a second, and the sound need not.
    shapes
        .last_mut()
        .into_iter()
        .filter(|last| length - last.1 < 0.01)
        .for_each(|last| last.1 = length);
    let phones = heard(&performance.phones).filter(|phone| phone.2 != "SIL").collect();
    let tiers =
        [("words", heard(&performance.words).collect()), ("phones", phones), ("shapes", shapes)];

    let mut text = format!(
        "File type = \"ooTextFile\"\nObject class = \"TextGrid\"\n\n\
         xmin = 0\nxmax = {length}\ntiers? <exists>\nsize = {}\nitem []:\n",
        tiers.len()
    );
    for (number, (name, labelled)) in (1..).zip(tiers) {
        let intervals = without_gaps(&labelled, length);
        text += &format!(
            "    item [{number}]:
        class = \"IntervalTier\"
        name = \"{name}\"
        xmin = 0
        xmax = {length}
        intervals: size = {}\n",
            intervals.len()
        );
        for (number, (start, end, label)) in (1..).zip(intervals) {
            text += &format!(
                "        intervals [{number}]:
            xmin = {start}
            xmax = {end}
            text = \"{}\"\n",
                label.replace('"', "\"\"")
            );
        }
    }
    text.into_bytes()
}

fn heard(items: &[Heard]) -> impl Iterator<Item = Interval<'_>> {
    items.iter().map(|item| (item.start, item.end, &*item.text))
}

fn without_gaps<'a>(labelled: &[Interval<'a>], length: f64) -> Vec<Interval<'a>> {
    let (mut intervals, mut reached) = (Vec::new(), 0.0);
    for &(start, end, label) in labelled.iter().chain(&[(length, length, "")]) {
        let (start, end) = (start.clamp(reached, length), end.min(length));
        intervals.extend(
            [(reached, start, ""), (start, end, label)].into_iter().filter(|it| it.0 < it.1),
        );
        reached = start.max(end);
    }
    intervals
}
