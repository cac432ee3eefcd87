//! Quotation marks in tables that were typed by hand or exported without quoting.
//!
//! The csv crate never refuses: it would drop the marks of `"Halt," he said` and let an unclosed
//! one swallow the rows below, both in silence.

/// The text with every cell properly quoted, or the offset of a mark that is never closed.
pub fn mend(text: &str, delimiter: char) -> Result<String, usize> {
    let cell_end =
        |from: usize| text[from..].find([delimiter, '\n']).map_or(text.len(), |n| from + n);
    let mut mended = String::with_capacity(text.len());
    let mut start = 0;
    while start < text.len() {
        let mut end = cell_end(start);
        let opening = end - text[start..end].trim_start_matches(' ').len();
        let mut cell = &text[start..end];
        if text[opening..].starts_with('"') {
            let closed = after_closing(text, opening + 1).map(|after| (after, cell_end(after)));
            match closed {
                Some((after, stop)) if text[after..stop].trim().is_empty() => {
                    (cell, end) = (&text[opening..after], stop);
                }
                Some((after, stop)) if !text[opening..after].contains('\n') => {
                    mended += &format!("\"{}\"", text[start..stop].replace('"', "\"\""));
                    (cell, end) = ("", stop);
                }
                _ => return Err(opening),
            }
        }
        mended += cell;
        mended.extend(text[end..].chars().next());
        start = end + 1;
    }
    Ok(mended)
}

/// The offset after the next mark that is not doubled.
fn after_closing(text: &str, mut from: usize) -> Option<usize> {
    loop {
        from += text[from..].find('"')? + 1;
        if !text[from..].starts_with('"') {
            return Some(from);
        }
        from += 1;
    }
}
