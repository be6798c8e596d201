//! Keeps track of the key, variable or flag whose value is being read, in a text of any format.

use super::vocabulary::{Meaning, meaning};

/// Deeper brackets are not tracked.
const MAX_DEPTH: usize = 64;
/// What joins a key and its value. The longer ones come first.
const SIGNS: [&str; 9] = ["=>", ":=", "=~", "!~", "!=", "==", ":-", "=", ":"];
pub(super) const QUOTES: [char; 3] = ['"', '\'', '`'];

/// How far the value of a key has been read.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Stage {
    /// The value, or the next element of its list, is about to start.
    Start,
    /// The value has started, and has had no space so far.
    FirstWord,
    LaterWords,
    #[default]
    Ended,
}

/// A key, and how far its value has been read. The default is no key.
#[derive(Clone, Copy, Default)]
pub(super) struct OpenKey<'a> {
    pub name: &'a str,
    pub above: &'a str,
    pub meaning: Meaning,
    /// Empty for the key of the whole text.
    pub sign: &'static str,
    pub stage: Stage,
    pub is_quoted: bool,
    /// Spaces do not end its value, as in a line of YAML.
    pub lasts_line: bool,
}

impl<'a> OpenKey<'a> {
    pub fn new(name: &'a str, above: &'a str, sign: &'static str) -> Self {
        Self {
            name,
            above,
            sign,
            meaning: meaning(name, above),
            stage: Stage::Start,
            ..Self::default()
        }
    }
}

/// What a pair of brackets holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holds {
    List,
    /// The arguments of a function.
    Call,
    Map,
    /// The selector of a query, as in `up{job="api"}`.
    Selector,
}

struct Bracket<'a> {
    close: u8,
    holds: Holds,
    /// The key that was open before it.
    key: OpenKey<'a>,
}

/// A key that starts a line, as in YAML.
struct LineKey<'a> {
    column: usize,
    key: OpenKey<'a>,
}

#[derive(Default)]
pub(super) struct Keys<'a> {
    pub current: OpenKey<'a>,
    brackets: Vec<Bracket<'a>>,
    /// The keys above the current line, each indented further than the one before.
    line_keys: Vec<LineKey<'a>>,
}

impl<'a> Keys<'a> {
    /// What the innermost open bracket holds.
    pub fn within(&self) -> Option<Holds> {
        self.brackets.last().map(|bracket| bracket.holds)
    }

    /// Opens a key. `column` is given if the key is the first thing on its line.
    pub fn open(&mut self, name: &'a str, sign: &'static str, column: Option<usize>) {
        if let Some(column) = column {
            self.line_keys.retain(|above| above.column < column);
        }
        let above = match self.brackets.last() {
            Some(bracket) => bracket.key.name,
            None => self.line_keys.last().map_or("", |above| above.key.name),
        };
        self.current = OpenKey::new(name, above, sign);
        if let Some(column) = column.filter(|_| sign == ":" && self.line_keys.len() < MAX_DEPTH) {
            self.line_keys.push(LineKey {
                column,
                key: self.current,
            });
        }
    }

    /// A dash starts a line, so an element of the list under the key above comes next.
    pub fn list_item(&mut self, column: usize) {
        self.line_keys.retain(|above| above.column <= column);
        self.current = self
            .line_keys
            .last()
            .map_or_else(OpenKey::default, |above| above.key);
    }

    /// Something that is part of a value has been read.
    pub fn advance(&mut self) {
        if self.current.stage == Stage::Start {
            self.current.stage = Stage::FirstWord;
        }
    }

    pub fn space(&mut self) {
        let key = &mut self.current;
        if key.stage == Stage::FirstWord {
            key.stage = if key.is_quoted || key.lasts_line {
                Stage::LaterWords
            } else {
                Stage::Ended
            };
        }
    }

    pub fn quote(&mut self) {
        let key = &mut self.current;
        if key.is_quoted {
            key.is_quoted = false;
            key.stage = Stage::Ended;
        } else if key.stage == Stage::Start {
            key.is_quoted = true;
        }
    }

    /// A comma or a bar, after which a list goes on.
    pub fn next_element(&mut self) {
        let is_quoted = self.current.is_quoted;
        match self.brackets.last() {
            Some(bracket) if !is_quoted && bracket.holds == Holds::List => {
                self.current = bracket.key
            }
            Some(bracket) if !is_quoted && bracket.holds == Holds::Call => self.end(),
            _ if self.current.stage == Stage::FirstWord => self.current.stage = Stage::Start,
            _ => {}
        }
    }

    /// Nothing that follows belongs to the current key.
    pub fn end(&mut self) {
        self.current = OpenKey::default();
    }

    /// A line has ended. A list in brackets goes on.
    pub fn end_line(&mut self) {
        match self.brackets.last() {
            Some(bracket) if bracket.holds == Holds::List => self.current = bracket.key,
            _ => self.end(),
        }
    }

    pub fn open_bracket(&mut self, close: u8, holds: Holds) {
        if self.current.stage != Stage::Start && holds == Holds::List {
            self.end();
        }
        if self.brackets.len() < MAX_DEPTH {
            self.brackets.push(Bracket {
                close,
                holds,
                key: self.current,
            });
        }
        if holds != Holds::List {
            self.end();
        }
    }

    pub fn close_bracket(&mut self, close: u8) {
        if let Some(bracket) = self.brackets.pop_if(|bracket| bracket.close == close) {
            self.current = bracket.key;
        }
        self.advance();
    }
}

/// The sign that makes a key of the word before `after`, and the length up to its end. The key may be in quotes or
/// brackets, as in `config['host'] =` and `hosts[0]=`.
pub(super) fn sign_at(after: &str) -> Option<(&'static str, usize)> {
    let mut rest = after.strip_prefix(QUOTES).unwrap_or(after);
    let index = rest
        .strip_prefix('[')
        .map(|inside| inside.trim_start_matches(|c: char| c.is_ascii_digit()));
    rest = index.unwrap_or(rest).strip_prefix(']').unwrap_or(rest);
    rest = rest.trim_start_matches([' ', '\t']);
    if !rest.starts_with(['=', ':', '!']) || rest.starts_with("://") {
        return None;
    }
    let sign = SIGNS.into_iter().find(|sign| rest.starts_with(sign))?;
    Some((sign, after.len() - rest.len() + sign.len()))
}

/// For the `DB_HOST` of `getenv("DB_HOST", "db")`: the length up to the next argument, which is its default.
pub(super) fn default_at(name: &str, after: &str) -> Option<usize> {
    let rest = after
        .strip_prefix(QUOTES)?
        .strip_prefix(',')?
        .trim_start_matches(' ');
    let rest = rest.strip_prefix("default=").unwrap_or(rest);
    let is_variable = name.contains('_') && !name.contains(char::is_lowercase);
    is_variable.then(|| after.len() - rest.len())
}

/// Whether only options follow a word, as in `server db weight=2;`. Then it is the value of the word before it.
pub(super) fn ends_directive(after: &str) -> bool {
    let rest = after.trim_start_matches(QUOTES);
    let statement = rest.split(['\n', '\r', ';', '#', '}']).next().unwrap_or("");
    statement
        .split_whitespace()
        .all(|word| word.contains('=') || matches!(word, "backup" | "down" | "resolve"))
}
