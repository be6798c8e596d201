//! Finds where a name ends. A name is a run of labels and dots, in which a placeholder may stand for any part.

use std::ops::Range;

use super::placeholder::{Placeholder, bracket_length, variable_range};

/// Whether a label can have this byte. Nearly every byte of the input comes here, hence the table.
#[inline]
pub fn is_label_byte(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte: u8 = 0;
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_';
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// Whether `text` has a wanted run of label bytes. `is_wanted` gets each in lower case, without dashes in front.
pub(super) fn has_label(text: &str, is_wanted: &dyn Fn(&str) -> bool) -> bool {
    let bytes = text.as_bytes();
    let mut end = 0;
    while end < bytes.len() {
        let start = end;
        if !is_label_byte(bytes[start]) || bytes[start] == b'-' {
            end += 1;
            continue;
        }
        let mut has_capitals = false;
        while end < bytes.len() && is_label_byte(bytes[end]) {
            has_capitals |= bytes[end].is_ascii_uppercase();
            end += 1;
        }
        let run = &text[start..end];
        let lower = if has_capitals {
            &run.to_ascii_lowercase()
        } else {
            run
        };
        if is_wanted(lower) {
            return true;
        }
    }
    false
}

fn letters(text: &str) -> usize {
    text.bytes().take_while(|byte| is_label_byte(*byte)).count()
}

/// Fills `labels` with those of the name that starts at `start`, if one does. In `.example.com` the first is empty.
pub(super) fn read_labels(text: &str, start: usize, labels: &mut Vec<Range<usize>>) {
    labels.clear();
    let rest = &text[start..];
    // Most names are one plain word.
    let length = letters(rest);
    if length > 0 && !rest[..length].ends_with('-') && !rest[length..].starts_with('.') {
        return labels.push(start..start + length);
    }
    let mut end = start + opening_length(rest);
    if end == start && !goes_on(rest) {
        return;
    }
    let mut label_start = start;
    loop {
        end += label_length(text, end, label_start);
        labels.push(label_start..end);
        if !goes_on(&text[end..]) {
            return;
        }
        end += 1;
        label_start = end;
    }
}

/// Whether `rest` starts with a dot and another label.
fn goes_on(rest: &str) -> bool {
    rest.strip_prefix('.')
        .is_some_and(|next| letters(next) > 0 || placeholder_length(next) > 0)
}

/// The first piece of a name. Of `${HOST:-db}` that is only `${HOST`, so that the default is read as well.
fn opening_length(text: &str) -> usize {
    match text.as_bytes() {
        [b'$', ..] => match (
            Placeholder::at(text).filter(|found| found.variable().is_some()),
            variable_range(text),
        ) {
            (Some(placeholder), _) => placeholder.written.len(),
            (None, Some(variable)) if !text.starts_with("$(") => variable.end,
            _ => 0,
        },
        // The end of any other placeholder, as in `{{ .Release.Name }}-db` and `$(hostname -s).db`.
        [b')' | b'}', b'.' | b'-', next, ..] if is_label_byte(*next) => 1,
        [b'*' | b'>', b'.', next, ..] if is_label_byte(*next) => 1,
        [b'%', b's' | b'd', b'.' | b'-', ..] => 2,
        _ => letters(text),
    }
}

/// How much more the label that started at `start` has from `at` on.
fn label_length(text: &str, at: usize, start: usize) -> usize {
    let mut end = at;
    // `${SCHEME}db` is two words, and `${APP}-db` is one.
    if end > start && !text[end..].starts_with('-') && !text[..end].ends_with('-') {
        return 0;
    }
    loop {
        end += letters(&text[end..]);
        let is_open =
            end == start && text[..end].ends_with('.') || end > start && text[..end].ends_with('-');
        let length = match text[start..end].trim_start_matches('-') {
            _ if !is_open => 0,
            "" => placeholder_length(&text[end..]),
            _ => placeholder_length(&text[end..]).max(pattern_length(&text[end..])),
        };
        if length == 0 {
            return end - at;
        }
        end += length;
    }
}

/// The length of the placeholder with which `text` starts, or 0.
fn placeholder_length(text: &str) -> usize {
    match text.as_bytes() {
        [b'$', b'$', ..] => {
            Placeholder::at(&text[1..]).map_or(0, |placeholder| 1 + placeholder.written.len())
        }
        [b'$', ..] => Placeholder::at(text).map_or(0, |placeholder| placeholder.written.len()),
        [b'{', ..] => bracket_length(text).unwrap_or(0),
        [b'%', b's' | b'd', ..] => 2,
        _ => 0,
    }
}

/// The length of a pattern for a pod's number, as in `db-[0-9]+` and `db-*`, or 0.
fn pattern_length(text: &str) -> usize {
    let length = bracket_length(text).unwrap_or(0);
    length
        + text[length..]
            .bytes()
            .take_while(|byte| matches!(byte, b'+' | b'*'))
            .count()
}

/// The port with which `after` starts, without its colon: a number, or a placeholder.
pub(super) fn port_at(after: &str) -> Option<&str> {
    let rest = after.strip_prefix(':')?;
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    if digits == 0 {
        let length = if rest.starts_with('{') && !rest.starts_with("{{") {
            0
        } else {
            placeholder_length(rest)
        };
        return (length > 0).then(|| &rest[..length]);
    }
    (letters(rest) == digits && !goes_on(&rest[digits..])).then(|| &rest[..digits])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(text: &str) -> Vec<&str> {
        let mut labels = Vec::new();
        read_labels(text, 0, &mut labels);
        labels.into_iter().map(|label| &text[label]).collect()
    }

    #[test]
    fn a_number_may_be_a_placeholder_a_range_or_a_pattern() {
        for number in [
            "0", "${i}", "$i", "$$i", "$(I)", "$((i+1))", "${A##*-}", "{0...3}", "{{ .i }}", "%d",
            "[0-9]+", "*",
        ] {
            assert_eq!(
                labels(&format!("db-{number}.db:1")),
                [&format!("db-{number}"), "db"]
            );
        }
    }

    #[test]
    fn a_name_ends_before_a_final_dot_and_may_be_open_at_its_start() {
        assert_eq!(labels("a.b. c"), ["a", "b"]);
        assert_eq!(labels(".a.$(B)-c.d"), ["", "a", "$(B)-c", "d"]);
        assert_eq!(labels("}-a.b"), ["}-a", "b"]);
        assert_eq!(
            [labels("${A:-b}"), labels("$(A)b"), labels("a${B}")],
            [["${A"], ["$(A)"], ["a"]]
        );
        assert!(
            labels("$(date +%s)").is_empty() && labels("é").is_empty() && labels("./a").is_empty()
        );
    }

    #[test]
    fn a_tag_is_no_port() {
        assert_eq!(
            [":80/", ":80.", ":${P}"].map(port_at),
            [Some("80"), Some("80"), Some("${P}")]
        );
        assert_eq!(
            [":7.2", ":7-slim", ": 80", ":x", ":{a: 1}"].map(port_at),
            [None; 5]
        );
    }
}
