//! Pieces that many messages are made of.

/// The candidate that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let scored = candidates
        .into_iter()
        .map(|candidate| (strsim::jaro(&word, &candidate.to_lowercase()), candidate));
    scored
        .filter(|(score, _)| *score > 0.75)
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, candidate)| candidate)
}

/// The first few names with commas between, and `…` for the rest.
pub fn listed(names: impl Iterator<Item = String>, at_most: usize) -> String {
    let mut shown: Vec<_> = names.take(at_most + 1).collect();
    if shown.len() > at_most {
        shown[at_most] = "…".to_owned();
    }
    shown.join(", ")
}

/// The text with each control character spelled out, as `\n` is.
pub fn escape_controls(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if c.is_control() {
            escaped.extend(c.escape_default());
        } else {
            escaped.push(c);
        }
    }
    escaped
}
