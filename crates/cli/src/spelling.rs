/// Offers the nearest of `known` to a word that is none of them, or else lists them.
pub fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let distances =
        known.iter().map(|name| (strsim::osa_distance(&word.to_lowercase(), name), name));
    match distances.min().filter(|(distance, name)| *distance <= name.len().div_ceil(3)) {
        Some((_, name)) => format!("did you mean `{name}`?"),
        None => format!("choose from {}", known.join(", ")),
    }
}
