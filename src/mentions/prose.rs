//! Tells what is written for people: comments and sentences.

use super::vocabulary::VOCABULARY;

/// How far to each side of a word its sentence is looked at.
const NEAR: usize = 80;

/// The length of the line with which `text` starts.
pub(super) fn line_length(text: &str) -> usize {
    memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len())
}

/// The length of the comment with which `rest` starts. `rest` starts a line, or follows a space outside quotes.
pub(super) fn comment_length(rest: &str, starts_line: bool) -> Option<usize> {
    match rest.as_bytes() {
        // A style sheet's `#logo { … }` is no comment.
        [b'#', next, ..]
            if starts_line
                && next.is_ascii_alphabetic()
                && rest[..line_length(rest)].contains(" {") =>
        {
            None
        }
        [b'#' | b';', ..] if starts_line => Some(line_length(rest)),
        [b'#', b' ', ..] | [b'/', b'/', b' ', ..] => Some(line_length(rest)),
        [b'/', b'*', ..] if starts_line => rest.find("*/"),
        [b'<', b'!', b'-', b'-', ..] => rest.find("-->"),
        _ => None,
    }
}

/// Whether a word is part of a sentence, and not of a list or a command.
pub(super) fn is_in_sentence(before: &str, after: &str) -> bool {
    const EDGES: [char; 8] = ['\n', '\r', '"', '\'', '<', '>', ';', '='];
    let earlier = &before[before.ceil_char_boundary(before.len().saturating_sub(NEAR))..];
    let earlier = earlier.rsplit(EDGES).next().unwrap_or("");
    let earlier = earlier.rsplit(": ").next().unwrap_or("");
    let later = after[..after.floor_char_boundary(NEAR)]
        .split(EDGES)
        .next()
        .unwrap_or("");
    let has_space = earlier.trim_start().contains(' ') || later.trim_end().contains(' ');
    let mut others = earlier.split_whitespace().chain(later.split_whitespace());
    has_space && others.any(|word| VOCABULARY.sentence_words.has(word) || is_capitalised(word))
}

fn is_capitalised(word: &str) -> bool {
    match word.as_bytes() {
        [first, rest @ ..] => {
            first.is_ascii_uppercase()
                && !rest.is_empty()
                && rest.iter().all(u8::is_ascii_lowercase)
        }
        [] => false,
    }
}
