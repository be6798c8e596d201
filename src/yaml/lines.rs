//! Positions in source text that the parser's spans do not give.

use std::ops::Range;
use std::sync::Arc;

pub fn line_number(source: &str, at: usize) -> usize {
    memchr::memchr_iter(b'\n', &source.as_bytes()[..at]).count() + 1
}

/// Gives the lines of many positions for the price of one pass over the text.
pub struct LineIndex {
    source: Arc<String>,
    /// How many line breaks come before each block.
    breaks: Vec<usize>,
}

impl LineIndex {
    const BLOCK: usize = 4096;

    /// Counts the line breaks of `source`.
    pub fn new(source: Arc<String>) -> Self {
        let mut breaks = vec![0];
        let mut count = 0;
        for block in source.as_bytes().chunks(Self::BLOCK) {
            count += memchr::memchr_iter(b'\n', block).count();
            breaks.push(count);
        }
        Self { source, breaks }
    }

    /// The line that `offset` is on, from 1.
    pub fn line(&self, offset: usize) -> usize {
        let offset = offset.min(self.source.len());
        let block = offset / Self::BLOCK;
        let before = &self.source.as_bytes()[block * Self::BLOCK..offset];
        self.breaks[block] + memchr::memchr_iter(b'\n', before).count() + 1
    }
}

pub fn line_start(source: &str, at: usize) -> usize {
    memchr::memrchr2(b'\n', b'\r', &source.as_bytes()[..at]).map_or(0, |found| found + 1)
}

/// Where the line's break starts.
pub fn line_end(source: &str, at: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &source.as_bytes()[at..]).map_or(source.len(), |found| at + found)
}

/// The start of the line after the one that `at` is on.
pub fn next_line(source: &str, at: usize) -> usize {
    let end = line_end(source, at);
    source.len().min(
        end + if source[end..].starts_with("\r\n") {
            2
        } else {
            1
        },
    )
}

pub fn column(source: &str, at: usize) -> usize {
    source[line_start(source, at)..at]
        .trim_start_matches('\u{feff}')
        .len()
}

/// Skips white space and comments.
pub fn next_token(source: &str, mut at: usize) -> usize {
    loop {
        match source.as_bytes().get(at) {
            Some(b' ' | b'\t' | b'\r' | b'\n') => at += 1,
            Some(b'#') => at = line_end(source, at),
            _ => return at,
        }
    }
}

/// Where the comment lines start that stand right above `at` in its column, and so are about it. Otherwise `at`.
pub fn comments_above(source: &str, mut at: usize) -> usize {
    let indent = &source[line_start(source, at)..at];
    while let Some(earlier) = source[..at]
        .strip_suffix(indent)
        .and_then(|text| text.strip_suffix('\n'))
    {
        let line = line_start(source, earlier.trim_end_matches('\r').len());
        if !indent.trim().is_empty()
            || !source[line..]
                .strip_prefix(indent)
                .is_some_and(|rest| rest.starts_with('#'))
        {
            break;
        }
        at = line + indent.len();
    }
    at
}

/// The end of the line that `at` is on, or of the last comment line after it that is indented past `indent`.
pub fn past_deeper_comments(source: &str, at: usize, indent: usize) -> usize {
    let mut end = line_end(source, at);
    loop {
        let line = &source[next_line(source, end)..];
        let text = line.trim_start_matches(' ');
        if !text.starts_with('#') || line.len() - text.len() <= indent {
            return end;
        }
        end = line_end(source, source.len() - text.len());
    }
}

/// The position just past the `:` or `-` that follows `at`, or `at` if none does.
pub fn past_indicator(source: &str, at: usize, indicator: u8) -> usize {
    let token = next_token(source, at);
    if source.as_bytes().get(token) == Some(&indicator) {
        token + 1
    } else {
        at
    }
}

/// Skips white space, comments, anchors and tags.
pub fn past_properties(source: &str, mut at: usize) -> usize {
    loop {
        at = next_token(source, at);
        if !source[at..].starts_with(['&', '!']) {
            return at;
        }
        at += source[at..]
            .find([' ', '\t', '\r', '\n'])
            .unwrap_or(source.len() - at);
    }
}

/// The line break in use at `at`, or on the last line that has one.
pub fn line_break(source: &str, at: usize) -> &'static str {
    let bytes = source.as_bytes();
    let found = memchr::memchr(b'\n', &bytes[at..])
        .map(|found| at + found)
        .or_else(|| memchr::memrchr(b'\n', bytes));
    if found.is_some_and(|found| bytes[..found].ends_with(b"\r")) {
        "\r\n"
    } else {
        "\n"
    }
}

/// The end of the last line that belongs to a block scalar's value. The parser's span runs on into the next key.
pub fn block_scalar_end(source: &str, after_header: Range<usize>, value: &str) -> usize {
    const BLANK: [char; 4] = [' ', '\t', '\r', '\n'];
    let header_end = line_end(source, after_header.start);
    let body = source[header_end..after_header.end.max(header_end)].trim_end_matches(BLANK);
    let content = value.trim_end_matches(BLANK);
    let tail = &value[content.len()..];
    let blank_lines = tail
        .split_terminator('\n')
        .count()
        .saturating_sub(usize::from(!content.is_empty()));
    let last_content = line_end(
        source,
        header_end + if content.is_empty() { 0 } else { body.len() },
    );
    (0..blank_lines).fold(last_content, |end, _| {
        line_end(source, next_line(source, end))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_index_has_the_line_of_each_offset_in_every_block() {
        let source = "a: é\n\nbb: 1\r\n".repeat(1000);
        for length in [0, LineIndex::BLOCK, source.len()] {
            let source = &source[..source.floor_char_boundary(length)];
            let index = LineIndex::new(Arc::new(source.to_owned()));
            for offset in 0..=source.len() {
                assert_eq!(index.line(offset), line_number(source, offset));
            }
        }
    }
}
