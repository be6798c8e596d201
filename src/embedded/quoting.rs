//! Decides how the values inside one scalar of a file must be written.

use super::document::Format;
use super::dotenv;
use super::position::{Position, Reading};
use crate::yaml::{Tree, Value, scalar};

/// A value, and the digits that stand in for it while the file is parsed.
pub struct StandIn<'v> {
    pub digits: String,
    pub value: &'v str,
}

/// What becomes of a scalar.
pub enum Verdict {
    /// Written like this, it means what it should.
    Sound(String),
    /// Written like this, the file parses, and a value reads back as something else.
    Uncertain(String),
    /// The format cannot hold it.
    Unfit,
}

#[derive(Clone, Copy, PartialEq)]
enum Quotes {
    None,
    Single,
    Double,
    /// YAML's `|` and `>`.
    Block,
}

/// One scalar with values in it.
pub struct Scalar<'a> {
    format: Format,
    position: &'a Position,
    /// As the file has it, with the stand-ins.
    written: &'a str,
    stand_ins: &'a [StandIn<'a>],
    quotes: Quotes,
    /// What a reader should get.
    meant: String,
}

/// `text` with each stand-in replaced by its value, as `spell` writes that.
fn fill(text: &str, stand_ins: &[StandIn<'_>], spell: impl Fn(&str) -> String) -> String {
    let mut filled = String::new();
    let mut rest = text;
    for StandIn { digits, value } in stand_ins {
        if let Some((before, after)) = rest.split_once(digits) {
            filled.extend([before, &spell(value)]);
            rest = after;
        }
    }
    filled + rest
}

fn has_line_break(text: &str) -> bool {
    text.contains(['\r', '\n'])
}

impl<'a> Scalar<'a> {
    pub fn new(
        format: Format,
        position: &'a Position,
        written: &'a str,
        stand_ins: &'a [StandIn<'a>],
    ) -> Self {
        let quotes = match (format, written.as_bytes().first()) {
            (Format::Properties, _) => Quotes::None,
            (Format::Ini, _) if position.text == written => Quotes::None,
            (_, Some(b'"')) => Quotes::Double,
            (_, Some(b'\'')) => Quotes::Single,
            (Format::Yaml, Some(b'|' | b'>')) => Quotes::Block,
            _ => Quotes::None,
        };
        Self {
            format,
            position,
            written,
            stand_ins,
            quotes,
            meant: fill(&position.text, stand_ins, str::to_owned),
        }
    }

    /// The values go in as they are, unless that would break the file or end the string early.
    pub fn escape_if_needed(&self, is_own_line: bool) -> Verdict {
        let plain = fill(self.written, self.stand_ins, str::to_owned);
        let is_whole = self.quotes == Quotes::None
            && fill(self.written, self.stand_ins, |_| String::new())
                .trim()
                .is_empty();
        let gives_own_value = |read: &Value| {
            let is_quoted =
                plain.trim().starts_with(['"', '\'']) && read.text() != Some(&self.meant);
            is_whole && (read.kind().is_collection() || is_quoted || plain.is_empty())
        };
        let is_bare_env = self.format == Format::Env && self.quotes == Quotes::None;
        match self.position.read(&plain) {
            Reading::One(read) if gives_own_value(&read) => Verdict::Sound(plain),
            _ if is_bare_env && self.any_value(|value| value.contains(['"', '\''])) => {
                self.escaped(false)
            }
            Reading::One(read) if self.is_meant(&read) && !self.is_expanded_by_shell() => {
                Verdict::Sound(plain)
            }
            Reading::One(_) if self.quotes == Quotes::Block || !self.any_value(has_line_break) => {
                Verdict::Uncertain(plain)
            }
            Reading::Several if self.quotes == Quotes::None => Verdict::Uncertain(plain),
            _ if is_whole
                && is_own_line
                && self.format == Format::Yaml
                && self.any_value(has_members) =>
            {
                Verdict::Uncertain(plain)
            }
            _ => self.escaped(false),
        }
    }

    /// Every value is text, whatever it looks like.
    pub fn escape_always(&self) -> Verdict {
        let plain = fill(self.written, self.stand_ins, str::to_owned);
        let is_safe = match self.format {
            Format::Env if self.quotes == Quotes::None => {
                !self.any_value(|value| !dotenv::needs_no_quotes(value))
            }
            Format::Env => !self.is_expanded_by_shell(),
            Format::Properties => !self.any_value(|value| !value.is_ascii()),
            _ => true,
        };
        if is_safe && self.reads_back(&plain) {
            Verdict::Sound(plain)
        } else {
            self.escaped(true)
        }
    }

    /// Escapes inside the quotes that are there or, where those cannot hold a value, quotes the scalar anew.
    fn escaped(&self, escapes_all: bool) -> Verdict {
        let is_left = |value: &str| !escapes_all && self.is_one_string(value);
        let in_place = fill(self.written, self.stand_ins, |value| match is_left(value) {
            true => value.to_owned(),
            false => self.escape(value),
        });
        let can_escape = self.quotes != Quotes::None || self.format == Format::Properties;
        if can_escape && self.reads_back(&in_place) {
            return Verdict::Sound(in_place);
        }
        // A value that is escaped already stays so, even beside one that is not.
        if can_escape
            && self.any_value(|value| is_left(value) && value.contains('\\'))
            && matches!(self.position.read(&in_place), Reading::One(_))
            && (self.quotes == Quotes::Double || self.format == Format::Properties)
        {
            return Verdict::Uncertain(in_place);
        }
        let anew = match self.format.line_format() {
            // The file's own `$NAME` must still expand.
            Some(_) if self.format == Format::Env && self.quotes != Quotes::Single => {
                format!(
                    "\"{}\"",
                    fill(
                        self.written.trim_matches('"'),
                        self.stand_ins,
                        dotenv::in_double_quotes
                    )
                )
            }
            Some(line_format) => line_format.escape(&self.meant, self.written),
            None => scalar::double_quoted(&self.meant),
        };
        if self.reads_back(&anew) {
            Verdict::Sound(anew)
        } else {
            Verdict::Unfit
        }
    }

    /// A value for inside the quotes that the scalar has. It stays as it is where they have no escapes.
    fn escape(&self, value: &str) -> String {
        match (self.format, self.quotes, self.format.line_format()) {
            (Format::Properties, _, Some(properties)) => properties.escape(value, ""),
            (Format::Env, Quotes::Double, _) => dotenv::in_double_quotes(value),
            (_, Quotes::Double, None) => {
                let quoted = scalar::double_quoted(value);
                quoted[1..quoted.len() - 1].to_owned()
            }
            (Format::Yaml, Quotes::Single, _) => value.replace('\'', "''"),
            (_, Quotes::Block, _) => {
                let first = self
                    .written
                    .lines()
                    .skip(1)
                    .find(|line| !line.trim().is_empty())
                    .unwrap_or_default();
                value.replace(
                    '\n',
                    &format!(
                        "\n{}",
                        &first[..first.len() - first.trim_start_matches(' ').len()]
                    ),
                )
            }
            _ => value.to_owned(),
        }
    }

    /// Whether the value, alone in such quotes as the scalar has, leaves the string whole.
    fn is_one_string(&self, value: &str) -> bool {
        let quote = match self.quotes {
            Quotes::Double => "\"",
            Quotes::Single => "'",
            Quotes::None | Quotes::Block => "",
        };
        !has_line_break(value)
            && (self.quotes == Quotes::Block
                || matches!(
                    self.position.read(&[quote, value, quote].concat()),
                    Reading::One(_)
                ))
    }

    fn any_value(&self, test: impl Fn(&str) -> bool) -> bool {
        self.stand_ins.iter().any(|stand_in| test(stand_in.value))
    }

    fn is_expanded_by_shell(&self) -> bool {
        let special: &[char] = if self.quotes == Quotes::None {
            &['$', '`', '\\']
        } else {
            &['$', '`']
        };
        self.format == Format::Env
            && self.quotes != Quotes::Single
            && self.any_value(|value| value.contains(special))
    }

    fn reads_back(&self, written: &str) -> bool {
        matches!(self.position.read(written), Reading::One(read) if self.is_meant(&read))
    }

    /// A block's header, and not its text, says how many line breaks end it.
    fn is_meant(&self, read: &Value) -> bool {
        match (read.text(), self.quotes) {
            (Some(text), Quotes::Block) => {
                text.trim_end_matches('\n') == self.meant.trim_end_matches('\n')
            }
            (text, _) => text == Some(&self.meant),
        }
    }
}

fn has_members(value: &str) -> bool {
    Tree::parse(value.to_owned())
        .is_ok_and(|tree| tree.documents().any(|root| root.kind().is_collection()))
}
