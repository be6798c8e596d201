//! The reader's place in the text, and its moves from line to line.

use crate::yaml::{Tree, lines, scalar};

/// With `?`, gives up unless the condition holds.
pub fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

/// Whether `text` has no control character, and no line break but LF and CRLF.
pub fn is_ordinary(text: &str) -> bool {
    const CHUNK: usize = 256;
    let bytes = text.as_bytes();
    for (number, chunk) in bytes.chunks(CHUNK).enumerate() {
        // These loops have no early exit, so that the compiler can test many bytes at once.
        if !chunk.iter().fold(false, |any, byte| any | is_rare(*byte)) {
            continue;
        }
        let start = number * CHUNK;
        let is_uncertain =
            |(byte, next): (&u8, &u8)| is_rare(*byte) & !((*byte == b'\r') & (*next == b'\n'));
        if let Some(following) = bytes.get(start + 1..=start + CHUNK)
            && !chunk
                .iter()
                .zip(following)
                .fold(false, |any, pair| any | is_uncertain(pair))
        {
            continue;
        }
        if (start..start + chunk.len()).any(|at| is_rare(bytes[at]) && is_special(text, bytes, at))
        {
            return false;
        }
    }
    true
}

fn is_special(text: &str, bytes: &[u8], at: usize) -> bool {
    match bytes[at] {
        b'\t' | 0x80..0xc0 => false,
        b'\r' => bytes.get(at + 1) != Some(&b'\n'),
        _ => text[at..].starts_with(scalar::needs_escape),
    }
}

fn is_rare(byte: u8) -> bool {
    (byte < b' ' && byte != b'\n') | (byte >= 0x7f)
}

pub struct Reader<'s> {
    /// The source, up to the end of the document.
    pub source: &'s str,
    pub bytes: &'s [u8],
    pub tree: &'s mut Tree,
    pub at: usize,
    /// The indentation of the line that `at` has moved to. `None` at the end.
    pub indent: Option<usize>,
    /// It gives up at whatever only YAML allows.
    pub wants_json: bool,
}

impl Reader<'_> {
    /// The end reads as a line break.
    #[inline(always)]
    pub fn byte(&self, at: usize) -> u8 {
        self.bytes.get(at).copied().unwrap_or(b'\n')
    }

    /// The eight bytes from `at` on, with the first in the low bits.
    #[inline(always)]
    fn word(&self, at: usize) -> Option<u64> {
        // Positions fit in 32 bits, and saying so spares a test for overflow.
        let at = at as u32 as usize;
        Some(u64::from_le_bytes(
            self.bytes.get(at..at + 8)?.try_into().ok()?,
        ))
    }

    #[inline(always)]
    pub fn is_line_end(&self, at: usize) -> bool {
        matches!(self.byte(at), b'\n' | b'\r')
    }

    /// The start of the next line, for the end of one.
    #[inline(always)]
    pub fn past_break(&self, at: usize) -> usize {
        at + 1 + usize::from(self.byte(at) == b'\r')
    }

    #[inline(always)]
    pub fn past_spaces(&self, mut at: usize) -> usize {
        // Eight bytes at a time: the first that is no space is the lowest that is not zero.
        while let Some(word) = self.word(at) {
            let others = word ^ u64::from_le_bytes([b' '; 8]);
            if others != 0 {
                return at + others.trailing_zeros() as usize / 8;
            }
            at += 8;
        }
        while self.byte(at) == b' ' {
            at += 1;
        }
        at
    }

    /// Moves on, eight bytes at a time, to a colon or a byte below `$`. Near the end of the text it stops short.
    #[inline(always)]
    pub fn past_ordinary(&self, mut at: usize) -> usize {
        const ONES: u64 = u64::from_le_bytes([1; 8]);
        // The lowest byte that is less than `limit` gets its high bit set, and none before it does.
        let below =
            |word: u64, limit: u8| word.wrapping_sub(ONES * u64::from(limit)) & !word & (ONES << 7);
        while let Some(word) = self.word(at) {
            let found = below(word, b'$') | below(word ^ (ONES * u64::from(b':')), 1);
            if found != 0 {
                return at + found.trailing_zeros() as usize / 8;
            }
            at += 8;
        }
        at
    }

    #[inline(always)]
    pub fn is_indicator(&self, at: usize, indicator: u8) -> bool {
        self.byte(at) == indicator && matches!(self.byte(at + 1), b' ' | b'\n' | b'\r')
    }

    /// Whether the line that starts at `at` may be a `---` or a `...`.
    pub fn is_marker(&self, at: usize) -> bool {
        self.bytes
            .get(at..at + 3)
            .is_some_and(|start| start == b"---" || start == b"...")
    }

    /// Moves to the first thing on or after the line that starts at `start`.
    #[inline(always)]
    pub fn next_line(&mut self, mut start: usize) -> Option<()> {
        while start < self.bytes.len() {
            let at = self.past_spaces(start);
            match self.byte(at) {
                b'\n' | b'\r' => start = at + 1,
                b'#' => start = lines::line_end(self.source, at) + 1,
                _ => {
                    self.at = at;
                    self.indent = Some(at - start);
                    return require(at > start || !self.is_marker(at));
                }
            }
        }
        self.at = self.bytes.len();
        self.indent = None;
        Some(())
    }

    /// The end of the line, if only spaces and a comment follow `end`.
    #[inline(always)]
    pub fn rest_of_line(&self, end: usize) -> Option<usize> {
        if self.is_line_end(end) {
            return Some(end);
        }
        let at = self.past_spaces(end);
        match self.byte(at) {
            b'\n' | b'\r' => Some(at),
            b'#' if at > end => Some(lines::line_end(self.source, at)),
            _ => None,
        }
    }

    /// Moves on from a value that ends at `end`, and is the last thing on its line.
    #[inline(always)]
    pub fn finish_line(&mut self, end: usize) -> Option<()> {
        self.next_line(self.past_break(self.rest_of_line(end)?))
    }

    /// Moves past the white space at `from`, between brackets. Each new line must be indented by `least`.
    #[inline(always)]
    pub fn skip_in_flow(&mut self, from: usize, least: usize) -> Option<()> {
        self.at = self.past_spaces(from);
        while self.is_line_end(self.at) {
            let start = self.past_break(self.at);
            self.at = self.past_spaces(start);
            require(start < self.bytes.len() && !self.is_marker(start))?;
            require(self.at - start >= least || self.is_line_end(self.at))?;
            // JSON may be indented with tabs.
            while least == 0 && self.byte(self.at) == b'\t' {
                self.at += 1;
            }
        }
        Some(())
    }
}
