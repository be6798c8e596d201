//! Reads a `.env` file as a shell does, with nothing run.

use crate::template::name_at;
use crate::yaml::SyntaxError;

const BLANK: [char; 2] = [' ', '\t'];

/// A part of a value.
#[derive(Debug, PartialEq)]
pub enum Piece {
    Text(String),
    /// `$NAME` or `${…}`, spelled with braces.
    Placeholder(String),
    /// What only a running shell knows: a command's output, or a parameter such as `$$`.
    Command,
}

/// One `NAME=value`.
#[derive(Debug, PartialEq)]
pub struct Assignment {
    pub name: String,
    pub pieces: Vec<Piece>,
}

/// Where a shell would take the rest of a line for a command, as after the space in `A=b c`, it is part of the value.
pub fn assignments(text: &str) -> Result<Vec<Assignment>, SyntaxError> {
    let text = text
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    let mut reader = Reader {
        rest: &text,
        pieces: Vec::new(),
    };
    let mut assignments = Vec::new();
    loop {
        reader.rest = reader.rest.trim_start();
        if reader.rest.is_empty() {
            return Ok(assignments);
        }
        let start = text.len() - reader.rest.len();
        assignments.extend(
            reader
                .line()
                .map_err(|cause| SyntaxError::at(&text, start, cause))?,
        );
    }
}

struct Reader<'t> {
    rest: &'t str,
    pieces: Vec<Piece>,
}

impl<'t> Reader<'t> {
    fn line(&mut self) -> Result<Option<Assignment>, &'static str> {
        let line = self.rest.split('\n').next().unwrap_or_default();
        let (left, has_value) = line
            .split_once('=')
            .map_or((line, false), |(left, _)| (left, true));
        let words: Vec<_> = left.split_whitespace().collect();
        let name = match words[..] {
            [name] | ["export", name] if has_value && !line.starts_with('#') => name,
            [first, ..] if first.starts_with('#') || first == "export" && !has_value => {
                self.take(line.len());
                return Ok(None);
            }
            _ => return Err("a line must be NAME=value"),
        };
        self.take(left.len() + 1);
        self.value()?;
        Ok(Some(Assignment {
            name: name.to_owned(),
            pieces: std::mem::take(&mut self.pieces),
        }))
    }

    fn value(&mut self) -> Result<(), &'static str> {
        loop {
            let blanks = self.take(self.rest.len() - self.rest.trim_start_matches(BLANK).len());
            if self.rest.is_empty()
                || self.rest.starts_with('\n')
                || !blanks.is_empty() && self.rest.starts_with('#')
            {
                return Ok(());
            }
            if !self.pieces.is_empty() {
                self.push(blanks);
            }
            match self.next() {
                "'" => {
                    let inside = self.take(
                        self.rest
                            .find('\'')
                            .ok_or("this line's quote is never closed")?,
                    );
                    self.push(inside);
                    self.next();
                }
                "\"" => self.double_quoted()?,
                "\\" => self.escaped(),
                other => self.unescaped(other)?,
            }
        }
    }

    fn double_quoted(&mut self) -> Result<(), &'static str> {
        loop {
            match self.next() {
                "" => return Err("this line's quote is never closed"),
                "\"" => return Ok(()),
                "\\" if self.rest.starts_with(['$', '`', '"', '\\', '\n']) => self.escaped(),
                other => self.unescaped(other)?,
            }
        }
    }

    fn escaped(&mut self) {
        let next = self.next();
        self.push(if next == "\n" { "" } else { next });
    }

    fn unescaped(&mut self, character: &str) -> Result<(), &'static str> {
        let piece = match character {
            "`" => Piece::Command,
            "$" if self.rest.starts_with(is_special) => Piece::Command,
            "$" if self.rest.starts_with('{') => Piece::Placeholder(format!("${}", self.braces()?)),
            "$" if !name_at(self.rest).is_empty() => {
                Piece::Placeholder(format!("${{{}}}", self.take(name_at(self.rest).len())))
            }
            _ => {
                self.push(character);
                return Ok(());
            }
        };
        self.pieces.push(piece);
        Ok(())
    }

    /// From `{` to the `}` that goes with it.
    fn braces(&mut self) -> Result<&'t str, &'static str> {
        let mut depth = 0;
        for (at, byte) in self
            .rest
            .bytes()
            .enumerate()
            .take_while(|(_, byte)| *byte != b'\n')
        {
            match byte {
                b'{' => depth += 1,
                b'}' if depth == 1 => return Ok(self.take(at + 1)),
                b'}' => depth -= 1,
                _ => {}
            }
        }
        Err("this line's ${ is never closed")
    }

    fn push(&mut self, text: &str) {
        match self.pieces.last_mut() {
            Some(Piece::Text(last)) => last.push_str(text),
            _ if text.is_empty() => {}
            _ => self.pieces.push(Piece::Text(text.to_owned())),
        }
    }

    fn take(&mut self, length: usize) -> &'t str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    /// One character, or nothing at the end.
    fn next(&mut self) -> &'t str {
        self.take(self.rest.chars().next().map_or(0, char::len_utf8))
    }
}

/// Whether a dollar before this character starts a command or one of the shell's own variables.
fn is_special(c: char) -> bool {
    c.is_ascii_digit() || "($!#*?@-".contains(c)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sort_of_line_break_ends_a_value() {
        let assignments = assignments("\u{feff}A=1\r\nB=2\rC=3\nD=4").unwrap();
        let names: Vec<_> = assignments
            .iter()
            .map(|assignment| assignment.name.as_str())
            .collect();
        assert_eq!(names, ["A", "B", "C", "D"]);
    }
}
