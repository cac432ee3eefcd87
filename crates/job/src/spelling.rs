const MOST_LISTED: usize = 40;

/// Offers the nearest of `known` to a word that is none of them, or else lists them.
pub fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let (word, known): (_, Vec<&str>) = (word.to_lowercase(), known.into_iter().collect());
    let distances = (known.iter().filter(|name| word.len() <= 2 * name.len() + 1))
        .map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name));
    match distances.min().filter(|(distance, name)| *distance <= name.len().div_ceil(3)) {
        Some((_, name)) => format!("did you mean `{name}`?"),
        None if known.len() > MOST_LISTED => {
            format!("choose from {} and others", known[..MOST_LISTED].join(", "))
        }
        None => format!("choose from {}", known.join(", ")),
    }
}
