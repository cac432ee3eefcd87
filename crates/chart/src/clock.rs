//! Times as people read them.

/// The length of a recording.
pub fn length(seconds: f64) -> String {
    if seconds < 60.0 { format!("{seconds:.2} s") } else { reading(seconds, seconds) }
}

/// A time in `m:ss`, or in `h:mm:ss` if the recording is long enough to need it.
pub fn reading(seconds: f64, total: f64) -> String {
    let whole = seconds.round() as u64;
    if has_hours(total) {
        format!("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60)
    } else {
        format!("{}:{:02}", whole / 60, whole % 60)
    }
}

pub fn has_hours(total: f64) -> bool {
    total.round() >= 3600.0
}
