//! Undoes the escapes of URLs, regexes, JSON and XML, so that every later rule meets a name in one spelling.

use std::borrow::Cow;
use std::ops::Range;

/// How far after `://` the end of a login is looked for.
const MAX_LOGIN: usize = 512;
const ENTITIES: [(&str, u8); 4] = [
    ("&amp;", b'&'),
    ("&quot;", b'"'),
    ("&lt;", b'<'),
    ("&gt;", b'>'),
];

/// A text as the program that reads it will see it.
pub(super) struct Unescaped<'a> {
    pub text: Cow<'a, str>,
    shifts: Vec<Shift>,
}

/// From `plain` on, the text goes on as the written one does from `written`.
struct Shift {
    plain: usize,
    written: usize,
}

impl<'a> Unescaped<'a> {
    #[inline]
    pub fn new(written: &'a str) -> Self {
        if !written
            .bytes()
            .any(|byte| matches!(byte, b'%' | b'\\' | b'[' | b'&'))
        {
            return Self {
                text: written.into(),
                shifts: Vec::new(),
            };
        }
        Self::of_escapes(written)
    }

    fn of_escapes(written: &'a str) -> Self {
        let mut text = String::new();
        let mut shifts = Vec::new();
        let mut copied = 0;
        let mut at = 0;
        while let Some(skipped) = written.as_bytes()[at..]
            .iter()
            .position(|byte| matches!(byte, b'%' | b'\\' | b'[' | b'&' | b':'))
        {
            at += skipped;
            let Some((byte, length)) = escape_at(&written[at..]) else {
                at += plain_length(&written[at..]);
                continue;
            };
            text += &written[copied..at];
            text.push(char::from(byte));
            at += length;
            copied = at;
            shifts.push(Shift {
                plain: text.len(),
                written: at,
            });
        }
        if shifts.is_empty() {
            return Self {
                text: written.into(),
                shifts,
            };
        }
        text += &written[copied..];
        Self {
            text: text.into(),
            shifts,
        }
    }

    /// Where the written text has this part.
    pub fn written(&self, range: &Range<usize>) -> Range<usize> {
        self.written_offset(range.start)..self.written_offset(range.end)
    }

    fn written_offset(&self, offset: usize) -> usize {
        let passed = self.shifts.partition_point(|shift| shift.plain <= offset);
        match self.shifts[..passed].last() {
            Some(shift) => shift.written + offset - shift.plain,
            None => offset,
        }
    }
}

/// How much to pass over where no escape starts. A login keeps its escapes, or a password could pass for the host.
fn plain_length(text: &str) -> usize {
    if let Some(rest) = text.strip_prefix("://") {
        let mut authority = rest
            .bytes()
            .take(MAX_LOGIN)
            .take_while(|byte| *byte != b'/' && !byte.is_ascii_whitespace());
        return authority
            .position(|byte| byte == b'@')
            .map_or(1, |end| "://".len() + end);
    }
    text.bytes()
        .take_while(|byte| *byte == b'\\')
        .count()
        .max(1)
}

/// The byte that the escape at the start of `text` stands for, and the escape's length.
fn escape_at(text: &str) -> Option<(u8, usize)> {
    match text.as_bytes()[0] {
        b'%' => percent_escape(text),
        b'\\' => backslash_escape(text),
        b'[' => text.starts_with("[.]").then_some((b'.', 3)),
        b'&' => ENTITIES
            .iter()
            .find(|(entity, _)| text.starts_with(entity))
            .map(|(entity, byte)| (*byte, entity.len())),
        _ => None,
    }
}

/// `%2F`, or `%252F` if it was encoded twice. No encoder escapes a letter, so `%6d` is left to printf.
fn percent_escape(text: &str) -> Option<(u8, usize)> {
    let code = text[1..].trim_start_matches("25");
    let byte = hex_byte(code).filter(|byte| !byte.is_ascii_alphanumeric())?;
    Some((byte, text.len() - code.len() + 2))
}

/// JSON inside JSON doubles its backslashes, so any number of them counts as one.
fn backslash_escape(text: &str) -> Option<(u8, usize)> {
    let rest = text.trim_start_matches('\\');
    let (byte, length) = match rest.as_bytes() {
        // The reader tells this from a line break that is written out.
        [b'n' | b'r', ..] => (b'\r', 1),
        [b't', ..] => (b' ', 1),
        // The line goes on.
        [b'\n', ..] => (b' ', 1),
        [b'\r', b'\n', ..] => (b' ', 2),
        [b'u', b'0', b'0', ..] => (hex_byte(&rest[3..])?, 5),
        [sign @ (b'.' | b'-' | b'/' | b':' | b'=' | b'"' | b'\''), ..] => (*sign, 1),
        _ => return None,
    };
    Some((byte, text.len() - rest.len() + length))
}

fn hex_byte(text: &str) -> Option<u8> {
    let digits = text
        .get(..2)
        .filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
    u8::from_str_radix(digits, 16)
        .ok()
        .filter(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace())
}

#[cfg(test)]
mod tests {
    use super::Unescaped;

    #[test]
    fn each_escape_is_undone_and_a_range_leads_back_to_the_written_text() {
        let written = r#"é%253A\\/\u002fa\.b[.]c\-d&amp;%6d\E\"\n"#;
        let unescaped = Unescaped::new(written);
        assert_eq!(unescaped.text, "é://a.b.c-d&%6d\\E\"\r");
        assert_eq!(&written[unescaped.written(&(5..12))], r"a\.b[.]c\-d");
    }

    #[test]
    fn a_password_keeps_its_escapes() {
        assert_eq!(
            Unescaped::new("pg://u:p%40a%2F@b/%2F").text,
            "pg://u:p%40a%2F@b//"
        );
    }
}
