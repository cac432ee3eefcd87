//! The cell that marks a translation as stale.

const FLAGGED: &str = "Needs review";
const CHANGED: &str = "Needs review. The source was: ";

/// What translators write to flag a line themselves.
const FLAGS: [&str; 6] = ["review", "fuzzy", "stale", "outdated", "draft", "check"];

pub fn mark(old_source: &str, source: &str) -> String {
    if old_source == source { FLAGGED.into() } else { format!("{CHANGED}{old_source}") }
}

pub fn is_mark(status: &str) -> bool {
    let status = status.trim().to_lowercase();
    status.starts_with("needs ") || FLAGS.contains(&&*status)
}

pub fn old_source(status: &str) -> Option<&str> {
    status.strip_prefix(CHANGED)
}
