//! Scalars: plain, quoted and block, on one line or folded over several.

use serde::de::IgnoredAny;

use super::cursor::{Reader, require};
use crate::yaml::slots::{Slot, Style};
use crate::yaml::{Kind, NodeId, lines, scalar};

/// A plain scalar's first line, or a whole quoted one.
#[derive(Clone, Copy)]
pub struct Token {
    pub start: usize,
    pub end: usize,
    pub style: Style,
    /// Its text is just what stands between its quotes, on one line.
    pub is_verbatim: bool,
}

/// The bytes at which a plain scalar may end.
static MAY_END: [bool; 256] = set_of(b"\n\r\t:#,[]{}?");
/// The bytes with which a plain scalar cannot simply start.
static OPENS_SYNTAX: [bool; 256] = set_of(b"\n\r\t -?:,[]{}#&*!|>%@`<\"'");

const fn set_of(bytes: &[u8]) -> [bool; 256] {
    let mut set = [false; 256];
    let mut index = 0;
    while index < bytes.len() {
        set[bytes[index] as usize] = true;
        index += 1;
    }
    set
}

impl Reader<'_> {
    #[inline(always)]
    pub fn token(&self, start: usize, in_flow: bool) -> Option<Token> {
        let first = self.byte(start);
        if OPENS_SYNTAX[usize::from(first)] {
            match (first, self.byte(start + 1)) {
                (b'"' | b'\'', _) => return self.quoted(start, first),
                (b'-', b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'-') => {}
                (b'-' | b'?' | b':', b'!'..) if !in_flow => {}
                (b'<', second) if second != b'<' => {}
                _ => return None,
            }
        }
        Some(Token {
            start,
            end: self.plain_end(start, in_flow)?,
            style: Style::Plain,
            is_verbatim: true,
        })
    }

    /// The key or value at `at`, between brackets.
    #[inline(always)]
    pub fn token_in_flow(&self) -> Option<Token> {
        let token = self.token(self.at, true)?;
        if self.wants_json && !(token.style == Style::Double && token.is_verbatim) {
            serde_json::from_str::<IgnoredAny>(&self.source[token.start..token.end]).ok()?;
        }
        Some(token)
    }

    /// Where a plain scalar's text ends on this line. There is something other than a space at `start`.
    #[inline(always)]
    fn plain_end(&self, start: usize, in_flow: bool) -> Option<usize> {
        let mut end = start;
        loop {
            if !in_flow {
                end = self.past_ordinary(end);
                // Nearly every value ends here, and nearly every key.
                if end > start
                    && self.bytes[end - 1] != b' '
                    && (self.byte(end) == b'\n' || self.is_indicator(end, b':'))
                {
                    return Some(end);
                }
            }
            while !MAY_END[usize::from(self.byte(end))] {
                end += 1;
            }
            match self.byte(end) {
                b'\n' | b'\r' => break,
                b':' if self.is_indicator(end, b':') => break,
                b'#' if self.bytes[end - 1] == b' ' => break,
                b'\t' => return None,
                b',' | b']' | b'}' if in_flow => break,
                b'[' | b'{' | b':' | b'?' if in_flow => return None,
                _ => end += 1,
            }
        }
        require(
            end > start
                && !(in_flow && self.bytes[start..end].windows(2).any(|pair| pair == b" -")),
        )?;
        while self.bytes[end - 1] == b' ' {
            end -= 1;
        }
        Some(end)
    }

    fn quoted(&self, start: usize, quote: u8) -> Option<Token> {
        let (style, escape) = if quote == b'"' {
            (Style::Double, b'\\')
        } else {
            (Style::Single, b'\'')
        };
        let mut at = start + 1;
        let mut is_verbatim = true;
        loop {
            at += self
                .bytes
                .get(at..)?
                .iter()
                .position(|byte| *byte == quote || *byte == escape || *byte == b'\n')?;
            match self.bytes[at] {
                b'\n' => at += 1,
                b'\\' => at += 2,
                b'\'' if self.byte(at + 1) == b'\'' => at += 2,
                _ => {
                    return Some(Token {
                        start,
                        end: at + 1,
                        style,
                        is_verbatim,
                    });
                }
            }
            is_verbatim = false;
        }
    }

    /// Adds the token's node. Any further lines of it must be indented by `least`.
    #[inline(always)]
    pub fn scalar(&mut self, token: Token, parent: u32, least: usize) -> Option<NodeId> {
        let Token {
            start,
            end,
            style,
            is_verbatim,
        } = token;
        let is_string = style != Style::Plain || scalar::is_surely_string(&self.bytes[start..end]);
        let kind = if is_string {
            Kind::String
        } else {
            scalar::kind_of(&self.source[start..end])
        };
        let id = self.tree.push(Slot::new(kind, style, start..end, parent));
        if !is_verbatim {
            let text = self.unquote(token, least)?;
            self.tree.store(id, text);
        }
        Some(id)
    }

    fn unquote(&self, token: Token, least: usize) -> Option<String> {
        let mut at = token.start + 1;
        let end = token.end - 1;
        let escape = if token.style == Style::Double {
            b'\\'
        } else {
            b'\''
        };
        let mut text = String::with_capacity(end - at);
        loop {
            let Some(length) = memchr::memchr3(escape, b'\n', b'\r', &self.bytes[at..end]) else {
                return Some(text + &self.source[at..end]);
            };
            let piece = &self.source[at..at + length];
            at += length;
            if self.is_line_end(at) {
                text += piece.trim_end_matches([' ', '\t']);
                at = self.fold(at, least, " ", &mut text)?;
                continue;
            }
            text += piece;
            if self.is_line_end(at + 1) {
                at = self.fold(at + 1, least, "", &mut text)?;
            } else {
                // Only single quotes have `'` as an escape.
                require((escape == b'\'') == (self.byte(at + 1) == b'\''))?;
                let (character, length) = escaped(&self.source[at + 1..end])?;
                text.push(character);
                at += 1 + length;
            }
        }
    }

    /// Adds what the line break at `at` stands for: `joint`, or a break for each empty line. Returns the next word's start.
    fn fold(&self, mut at: usize, least: usize, joint: &str, text: &mut String) -> Option<usize> {
        let length = text.len();
        loop {
            let start = self.past_break(at);
            at = self.past_spaces(start);
            if !self.is_line_end(at) {
                text.push_str(if text.len() == length { joint } else { "" });
                return (at - start >= least.max(1) && self.byte(at) != b'\t').then_some(at);
            }
            require(at < self.bytes.len())?;
            text.push('\n');
        }
    }

    /// Takes the lines that follow into the plain scalar `id`, for as long as they are indented past `column`.
    pub fn continue_plain(&mut self, id: NodeId, column: usize) -> Option<()> {
        let mut text = self.tree.node(id).text().to_owned();
        let mut end = self.tree.node(id).span().end;
        while self.indent > Some(column) {
            // A comment ends the scalar, so nothing may be indented after one.
            let line_end = self.past_spaces(end);
            require(
                self.is_line_end(line_end) && self.fold(line_end, 0, " ", &mut text)? == self.at,
            )?;
            end = self.plain_end(self.at, false)?;
            text += &self.source[self.at..end];
            self.finish_line(end)?;
        }
        self.tree.slots.update(id.0, |slot| {
            (slot.end, slot.kind) = (end as u32, scalar::kind_of(&text))
        });
        self.tree.store(id, text);
        Some(())
    }

    /// A `|` or `>` scalar that has some text, in a collection in `column`.
    pub fn block_scalar(&mut self, column: usize, parent: u32) -> Option<NodeId> {
        let start = self.at;
        let (stated, chomping, header_end) = match [self.byte(start + 1), self.byte(start + 2)] {
            [digit @ b'1'..=b'9', sign @ (b'-' | b'+')]
            | [sign @ (b'-' | b'+'), digit @ b'1'..=b'9'] => {
                (Some(digit - b'0'), Some(sign), start + 3)
            }
            [digit @ b'1'..=b'9', _] => (Some(digit - b'0'), None, start + 2),
            [sign @ (b'-' | b'+'), _] => (None, Some(sign), start + 2),
            _ => (None, None, start + 1),
        };
        let first_line = self.past_break(self.rest_of_line(header_end)?);
        let indent = stated
            .map(|step| column + usize::from(step))
            .or_else(|| self.first_indent(first_line))?;
        let style = if self.byte(start) == b'|' {
            Style::Literal
        } else {
            Style::Folded
        };
        require(indent > column)?;
        let (mut text, breaks, next_line) = self.block_lines(first_line, indent, style)?;
        require(!text.trim_ascii().is_empty())?;
        match chomping {
            Some(b'-') => {}
            Some(_) => text.extend(std::iter::repeat_n('\n', breaks)),
            None => text.push('\n'),
        }
        let end = lines::block_scalar_end(self.source, header_end..next_line, &text);
        let id = self
            .tree
            .push(Slot::new(Kind::String, style, start..end, parent));
        self.tree.store(id, text);
        self.next_line(next_line).map(|()| id)
    }

    /// The indentation of the first line that has text, unless an empty line before it has more.
    fn first_indent(&self, mut line: usize) -> Option<usize> {
        let mut widest = 0;
        while line < self.bytes.len() {
            let first = self.past_spaces(line);
            widest = widest.max(first - line);
            if !self.is_line_end(first) {
                return (widest == first - line && self.byte(first) != b'\t').then_some(widest);
            }
            line = self.past_break(first);
        }
        None
    }

    /// The text up to its last line with content, the number of line breaks after that, and where the block ends.
    fn block_lines(
        &self,
        mut line: usize,
        indent: usize,
        style: Style,
    ) -> Option<(String, usize, usize)> {
        let mut text = String::new();
        let mut breaks = 0;
        let mut last_may_fold = false;
        while line < self.bytes.len() {
            let first = self.past_spaces(line);
            if first - line < indent && !self.is_line_end(first) {
                require(self.byte(first) != b'\t')?;
                break;
            }
            let end = lines::line_end(self.source, first);
            require(end < self.bytes.len())?;
            let content = &self.source[end.min(line + indent)..end];
            if !content.is_empty() {
                let may_fold = style == Style::Folded && !content.starts_with([' ', '\t']);
                if last_may_fold && may_fold {
                    breaks -= 1;
                    text.push_str(if breaks == 0 { " " } else { "" });
                }
                text.extend(std::iter::repeat_n('\n', breaks));
                text.push_str(content);
                breaks = 0;
                last_may_fold = may_fold;
            }
            breaks += 1;
            line = self.past_break(end);
        }
        Some((text, breaks, line))
    }
}

/// The character that an escape stands for, and the escape's length. `rest` starts after the backslash or first quote.
fn escaped(rest: &str) -> Option<(char, usize)> {
    // JSON writes a character past U+FFFF as two escapes.
    match *rest.as_bytes().first()? {
        own @ (b'"' | b'\\' | b'/' | b' ' | b'\'') => Some((own.into(), 1)),
        b'n' => Some(('\n', 1)),
        b'r' => Some(('\r', 1)),
        b't' => Some(('\t', 1)),
        b'e' => Some(('\x1b', 1)),
        b'_' => Some(('\u{a0}', 1)),
        b'x' => coded(rest, 2),
        b'u' => coded(rest, 4).or_else(|| {
            let units = [
                hex_number(rest, 1, 4)? as u16,
                hex_number(rest, 7, 4).filter(|_| rest.get(5..7) == Some("\\u"))? as u16,
            ];
            Some((char::decode_utf16(units).next()?.ok()?, 11))
        }),
        b'U' => coded(rest, 8),
        _ => None,
    }
}

/// The character that an escape gives in so many hex digits, and the escape's length.
fn coded(rest: &str, digits: usize) -> Option<(char, usize)> {
    Some((char::from_u32(hex_number(rest, 1, digits)?)?, 1 + digits))
}

fn hex_number(rest: &str, start: usize, digits: usize) -> Option<u32> {
    let digits = rest
        .get(start..start + digits)
        .filter(|text| text.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
    u32::from_str_radix(digits, 16).ok()
}
