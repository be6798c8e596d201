//! Goes through a text once, and keeps what its earlier words say of the next one.

use std::ops::Range;

use super::command::Command;
use super::keys::{Holds, Keys, OpenKey, QUOTES, Stage, default_at, sign_at};
use super::mention::Mention;
use super::name::{has_label, is_label_byte, port_at, read_labels};
use super::prose::{comment_length, line_length};
use super::setting::Setting;
use super::unescape::Unescaped;
use super::url::Url;
use super::vocabulary::{Meaning, VOCABULARY};
use super::wanted::Wanted;

/// One name in the text, with the text around it.
#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub name: &'a str,
    pub before: &'a str,
    pub after: &'a str,
}

/// The line that is being read.
#[derive(Default)]
struct Line {
    start: usize,
    /// Something other than spaces, quotes and a list's dash has been read.
    has_text: bool,
    /// An odd number of quotes has been read.
    is_in_quotes: bool,
}

pub(super) struct Reader<'a> {
    pub unescaped: &'a Unescaped<'a>,
    /// Where the text starts in the string that it is a part of.
    pub offset: usize,
    pub setting: &'a Setting<'a>,
    pub text: &'a str,
    pub is_script: bool,
    pub has_lines: bool,
    /// The key of the whole text.
    pub outer_key: OpenKey<'a>,
    pub keys: Keys<'a>,
    pub url: Url,
    /// The statement so far, read as a command whether or not it is one.
    pub command: Command<'a>,
    /// The commands around each `$(…)` that is open.
    outer_commands: Vec<Command<'a>>,
    /// The argument that is being read, which `command` does not have yet.
    argument: Range<usize>,
    /// The name before the one that is being read.
    pub previous: Range<usize>,
    /// Where the last comment or description ends.
    pub prose_end: usize,
    /// Where the last heading such as `[redis]` ends.
    pub heading_end: usize,
    /// The line starts with a list's dash.
    pub is_list_item: bool,
    line: Line,
    at: usize,
}

impl<'a> Reader<'a> {
    pub fn new(unescaped: &'a Unescaped<'a>, offset: usize, setting: &'a Setting<'a>) -> Self {
        let text = &*unescaped.text;
        let command = setting.command.unwrap_or_default();
        let is_shell_script = setting.command.is_some() && command.takes_script(text);
        let outer_key = match setting.command {
            None => OpenKey {
                lasts_line: true,
                ..OpenKey::new(setting.key, setting.key_above, "")
            },
            Some(_) if command.ends_with_flag() && !is_shell_script => {
                OpenKey::new(command.previous, "", "")
            }
            Some(_) => OpenKey::default(),
        };
        let has_script_key =
            VOCABULARY.script_keys.ending_of(setting.key).is_some() && !setting.is_key;
        Self {
            unescaped,
            offset,
            setting,
            text,
            is_script: setting.command.is_some()
                || has_script_key
                || text.trim_start().starts_with("#!"),
            has_lines: text.contains('\n') || setting.is_file_syntax,
            outer_key,
            keys: Keys::default(),
            url: Url::default(),
            command: if is_shell_script {
                Command::default()
            } else {
                command
            },
            outer_commands: Vec::new(),
            argument: 0..0,
            previous: 0..0,
            prose_end: if outer_key.meaning == Meaning::Prose {
                text.len()
            } else {
                0
            },
            heading_end: 0,
            is_list_item: false,
            line: Line::default(),
            at: 0,
        }
    }

    /// Adds a mention for each wanted word.
    pub fn read(mut self, wanted: Wanted<'_>, mentions: &mut Vec<Mention>) {
        let mut labels = Vec::new();
        self.start_line();
        while self.at < self.text.len() {
            self.look_for_comment();
            self.follow_arguments();
            read_labels(self.text, self.at, &mut labels);
            let Some(end) = labels.last().map(|last| last.end) else {
                self.punctuation();
                continue;
            };
            let word = Word {
                name: &self.text[self.at..end],
                before: &self.text[..self.at],
                after: &self.text[end..],
            };
            let has_wanted_label = wanted
                .labels
                .is_some_and(|is_wanted| has_label(word.name, is_wanted));
            let may_be_host = wanted.hosts && self.may_be_host(word, labels.len());
            if has_wanted_label || may_be_host {
                mentions.push(Mention {
                    has_wanted_label,
                    may_be_host,
                    ..self.mention(word, &labels)
                });
            }
            self.pass(word);
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn start_line(&mut self) {
        let rest = self.rest();
        let length = line_length(rest);
        let line = rest[..length].trim();
        self.line = Line {
            start: self.at,
            ..Line::default()
        };
        self.is_list_item = false;
        if line.is_empty() || self.keys.within() == Some(Holds::List) {
            return;
        }
        let is_heading = line.starts_with('[')
            && line.ends_with(']')
            && !line.contains([',', ' ', '"', '\'', ':']);
        if is_heading && self.has_lines {
            self.heading_end = self.at + length;
        }
        // The key of a whole file says nothing of its lines, unless they are a list of values.
        let is_own_line = !self.is_script || self.setting.command.is_some();
        if is_own_line && (!self.has_lines || is_list(line)) {
            self.keys.current = self.outer_key;
        }
    }

    fn look_for_comment(&mut self) {
        let may_have_comments = self.has_lines || self.is_script;
        let may_start_one = matches!(self.text.as_bytes()[self.at], b'#' | b';' | b'/' | b'<');
        if !may_start_one || self.at < self.prose_end || !may_have_comments {
            return;
        }
        let before = &self.text[..self.at];
        // After an escaped line break the string may end at any place, so nothing there counts as a comment.
        let is_real_line = !self.text[..self.line.start].ends_with('\r');
        let starts_line = !self.line.has_text && (self.has_lines || self.rest().starts_with('#'));
        let is_apart = starts_line || before.ends_with([' ', '\t', '>']);
        if is_real_line
            && is_apart
            && !self.line.is_in_quotes
            && let Some(length) = comment_length(self.rest(), starts_line)
        {
            self.prose_end = self.at + length;
        }
    }

    /// Adds each argument to the command once it has been read.
    fn follow_arguments(&mut self) {
        if self.at < self.argument.end {
            return;
        }
        let argument = &self.text[self.argument.clone()];
        let sets_variable = self.command.program.is_empty() && argument.contains('=');
        if !argument.is_empty() && !sets_variable {
            self.command.add(argument);
        }
        let length = self
            .rest()
            .bytes()
            .take_while(|byte| !ends_argument(byte))
            .count();
        self.argument = self.at..self.at + length;
    }

    fn end_statement(&mut self) {
        self.command = Command::default();
        self.argument = self.at..self.at;
    }

    /// Moves on past a word, and past its sign if it is a key.
    fn pass(&mut self, word: Word<'a>) {
        let start = self.at;
        let column = (!self.line.has_text).then(|| start - self.line.start);
        self.at += word.name.len();
        self.previous = start..self.at;
        if word.name == "-" && column.is_some() && self.has_lines && word.after.starts_with(' ') {
            self.keys.list_item(start - self.line.start);
            self.is_list_item = true;
            return;
        }
        self.line.has_text = true;
        if start < self.prose_end || start < self.url.host_start {
            return;
        }
        if let Some((sign, length)) = self.sign_after(word) {
            self.line.is_in_quotes ^= word.after.starts_with(QUOTES) && length > 0;
            self.at += length;
            self.open_key(word, sign, column);
        } else {
            self.keys.advance();
        }
    }

    /// The sign that makes a key of the word, and how much text after the word goes with it.
    pub fn sign_after(&self, word: Word<'a>) -> Option<(&'static str, usize)> {
        if port_at(word.after).is_some() {
            return None;
        }
        if word.before.ends_with('<') && word.after.starts_with('>') {
            return Some((">", 1));
        }
        if self.keys.within() == Some(Holds::Call)
            && word
                .before
                .trim_end_matches(QUOTES)
                .trim_end_matches([' ', '\n'])
                .ends_with('(')
            && let Some(length) = default_at(word.name, word.after)
        {
            return Some((",", length));
        }
        let is_flag = word.name.starts_with('-') && word.after.starts_with([' ', '\t']);
        if is_flag {
            return Some((" ", 0));
        }
        // In a command, the `:5432` of `db :5432` is an argument of its own.
        let is_next_argument = self.is_script && word.after.starts_with(" :");
        sign_at(word.after).filter(|_| !is_next_argument)
    }

    fn open_key(&mut self, word: Word<'a>, sign: &'static str, column: Option<usize>) {
        let outer = self.keys.current;
        let start = word.before.len();
        // ADO.NET's `Data Source` has two words.
        let with_earlier = &self.text[..start + word.name.len()];
        let name = VOCABULARY
            .host_keys
            .ending_of(with_earlier)
            .unwrap_or(word.name.trim_start_matches(['$', '{']));
        self.keys.open(name, sign, column);
        if word.name.starts_with("${") {
            return self.open_default(start, outer);
        }
        let key = &mut self.keys.current;
        let is_whole_line = column.is_some() && self.has_lines && !self.is_script;
        key.lasts_line = is_whole_line || sign == ">";
        if key.meaning == Meaning::Prose {
            self.prose_end = self.at + description_length(self.rest(), sign, is_whole_line);
        }
    }

    /// The default in `${NAME:-db}` stands where the placeholder does, unless the variable's own name says more.
    fn open_default(&mut self, start: usize, outer: OpenKey<'a>) {
        if self.url.host_start == start {
            self.url.host_start = self.at;
        }
        let inner = self.keys.current;
        self.keys.current = outer;
        self.keys.open_bracket(b'}', Holds::Map);
        let takes_outer = inner.meaning == Meaning::Unknown && outer.stage == Stage::Start;
        self.keys.current = if takes_outer { outer } else { inner };
    }

    /// Reads a run of spaces, or one other character that is in no name.
    fn punctuation(&mut self) {
        let rest = self.rest();
        let start = self.at;
        let Some(character) = rest.chars().next() else {
            return;
        };
        self.at += match character {
            ' ' => rest.bytes().take_while(|byte| *byte == b' ').count(),
            _ => character.len_utf8(),
        };
        if character == '\n' || character == '\r' {
            self.keys.end_line();
            self.end_statement();
            return self.start_line();
        }
        self.line.has_text |=
            !character.is_whitespace() && !QUOTES.contains(&character) && character != '\u{feff}';
        if start < self.prose_end || start < self.url.host_start {
            return;
        }
        match character {
            ' ' | '\t' => self.keys.space(),
            '`' if self.is_script => self.end_statement(),
            '"' | '\'' | '`' => {
                self.line.is_in_quotes = !self.line.is_in_quotes;
                self.keys.quote();
            }
            ':' if rest.starts_with("://") => {
                self.url = Url::at(self.text, start);
                self.at = start + "://".len();
            }
            '|' if !self.is_script || self.keys.current.is_quoted => self.keys.next_element(),
            ',' => self.keys.next_element(),
            ';' | '&' | '|' => {
                if !self.keys.current.is_quoted {
                    self.end_statement();
                }
                self.keys.end();
            }
            '(' | '[' | '{' => self.open_bracket(character),
            ')' | ']' | '}' => {
                self.keys.close_bracket(character as u8);
                if character == ')'
                    && let Some(command) = self.outer_commands.pop()
                {
                    self.command = command;
                }
            }
            '<' => self.keys.end(),
            // These may come before a value: in a regex, and at the start of a file.
            '^' | '\u{feff}' => {}
            _ => self.keys.advance(),
        }
    }

    fn open_bracket(&mut self, bracket: char) {
        let follows_name = self.text[..self.at - 1]
            .bytes()
            .next_back()
            .is_some_and(is_label_byte);
        let is_substitution = self.text[..self.at].ends_with("$(");
        match bracket {
            '(' if is_substitution => self.keys.open_bracket(b')', Holds::Map),
            '(' if follows_name => self.keys.open_bracket(b')', Holds::Call),
            '(' => self.keys.open_bracket(b')', Holds::List),
            '[' if follows_name => self.keys.open_bracket(b']', Holds::Call),
            '[' => self.keys.open_bracket(b']', Holds::List),
            _ if follows_name => self.keys.open_bracket(b'}', Holds::Selector),
            _ => self.keys.open_bracket(b'}', Holds::Map),
        }
        if bracket == '(' {
            self.outer_commands.push(self.command);
        }
        if is_substitution || bracket == '{' && self.rest().starts_with(char::is_whitespace) {
            self.end_statement();
        }
    }
}

fn ends_argument(byte: &u8) -> bool {
    byte.is_ascii_whitespace()
        || matches!(byte, b';' | b'|' | b'&' | b'(' | b')' | b'"' | b'\'' | b'`')
}

/// Whether a line has spaces only after commas.
fn is_list(line: &str) -> bool {
    let mut pairs = line.as_bytes().windows(2);
    pairs.all(|pair| pair[1] != b' ' || pair[0] == b',')
}

/// The length of the description that follows a key's sign.
fn description_length(rest: &str, sign: &str, is_whole_line: bool) -> usize {
    let value = rest.trim_start_matches(' ');
    let spaces = rest.len() - value.len();
    let end = match value.chars().next() {
        _ if sign == ">" => value.find('<'),
        Some(quote @ ('"' | '\'')) => value[1..].find([quote, '\n']).map(|end| end + 2),
        _ if is_whole_line => Some(line_length(value)),
        _ => None,
    };
    spaces + end.unwrap_or(0)
}
