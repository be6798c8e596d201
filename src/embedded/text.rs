//! What the writers of the formats share.

use crate::diagnostics::Problem;

/// `text` with the replacements, which may come in any order.
pub fn spliced(text: &str, mut splices: Vec<(std::ops::Range<usize>, String)>) -> String {
    splices.sort_by_key(|(range, _)| range.start);
    let mut out = String::with_capacity(text.len());
    let mut at = 0;
    for (range, new) in splices {
        out.push_str(&text[at..range.start.max(at)]);
        out.push_str(&new);
        at = range.end.max(at);
    }
    out + &text[at..]
}

/// The line break that `text` uses.
pub(super) fn line_break(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

/// `format` is the name that messages know the format by.
pub(super) fn unwritable(format: &str) -> Problem {
    Problem::new(format!("the embedded {format} cannot hold this value here")).help(
        "write a value that the format can hold, or edit the file as text with options.pattern",
    )
}
