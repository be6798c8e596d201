//! Makes a mention of one word, from what the reader knows when it comes to that word.

use std::ops::Range;

use super::keys::{Holds, OpenKey, QUOTES, Stage, ends_directive};
use super::mention::{Key, Label, Mention, Position, Qualifier};
use super::name::{is_label_byte, port_at};
use super::prose::is_in_sentence;
use super::reader::{Reader, Word};
use super::vocabulary::{Meaning, VOCABULARY, ends_in_any_case};

/// How far after a word its path, or the rest of its statement, is looked at.
const NEAR: usize = 300;

impl<'a> Reader<'a> {
    pub(super) fn mention(&self, word: Word<'a>, labels: &[Range<usize>]) -> Mention {
        let word = Word {
            after: &word.after[..word.after.floor_char_boundary(NEAR)],
            ..word
        };
        let mut labels: Vec<_> = labels.iter().map(|range| self.label(range)).collect();
        let open_key = self.key_of(word);
        let mut position = self.position(word, open_key);
        // The labels of an SRV record, as in `_sql._tcp.db`, are no part of the Service's name.
        if labels.len() > 2 && matches!(labels[1].text.as_str(), "_tcp" | "_udp") {
            labels.drain(..2);
            position = if position == Position::Prose {
                position
            } else {
                Position::Host
            };
        }
        let own_sign = self.sign_after(word).filter(|_| position == Position::Key);
        let key = Key {
            name: open_key.name.to_owned(),
            above: open_key.above.to_owned(),
            meaning: open_key.meaning,
            sign: own_sign.map_or(open_key.sign, |(sign, _)| sign),
        };
        let is_in_selector =
            self.keys.within() == Some(Holds::Selector) && key.sign.starts_with(['=', '!']);
        let is_in_list = self.is_list_item || self.keys.within() == Some(Holds::List);
        Mention {
            labels,
            port: port_at(word.after).map(str::to_owned),
            next_number: self.next_number(word).map(str::to_owned),
            key,
            position,
            qualifier: self.qualifier(word),
            follows_namespace: self.follows_namespace(word),
            leads_image: position != Position::Host && leads_image(word.after),
            is_element: is_in_list || self.setting.is_element && word.name == self.text,
            is_in_command: self.is_script,
            is_for_client: self.command.is_for_client,
            may_be_image: VOCABULARY.programs.building.has(self.command.program),
            is_in_query: is_in_selector || self.outer_key.meaning == Meaning::Query,
            is_app_text: self.setting.is_app_text(),
            is_defined_nearby: false,
            has_wanted_label: false,
            may_be_host: false,
        }
    }

    fn label(&self, range: &Range<usize>) -> Label {
        let written = self.unescaped.written(range);
        let span = self.offset + written.start..self.offset + written.end;
        Label {
            text: self.text[range.clone()].to_owned(),
            span,
        }
    }

    /// What lies between the previous name and this one.
    fn gap_before(&self, word: Word<'a>) -> &'a str {
        &word.before[self.previous.end..]
    }

    pub(super) fn previous_name(&self) -> &'a str {
        &self.text[self.previous.clone()]
    }

    /// The key that the word stands under.
    fn key_of(&self, word: Word<'a>) -> OpenKey<'a> {
        if let Some(directive) = self.directive(word) {
            return directive;
        }
        let mut key = self.keys.current;
        if key.stage == Stage::Ended {
            return OpenKey::default();
        }
        if key.name == "-n" && !VOCABULARY.programs.with_other_n.has(self.command.program) {
            key.meaning = Meaning::Namespace;
        }
        // Among several words, a key that rules a host out still does, but it makes none of them a host.
        let has_more_words =
            key.sign.is_empty() && word.after.starts_with(' ') && !word.after.trim().is_empty();
        if key.meaning == Meaning::Host && (key.stage == Stage::LaterWords || has_more_words) {
            key.meaning = Meaning::Unknown;
        }
        key
    }

    /// The word before this one, if that is its key with no sign: nginx's `server db;`, or SQL's `DATABASE db`.
    fn directive(&self, word: Word<'a>) -> Option<OpenKey<'a>> {
        let gap = self.gap_before(word).trim_end_matches(QUOTES);
        let name = self.previous_name();
        if gap.is_empty() || !gap.trim_matches([' ', '\t']).is_empty() || name.starts_with('-') {
            return None;
        }
        let key = OpenKey::new(name, "", " ");
        let is_sql =
            key.meaning == Meaning::Other && name.bytes().all(|byte| byte.is_ascii_uppercase());
        let is_first_word =
            !self.is_script && self.command.words == 1 && self.command.program == name;
        let is_value = port_at(word.after).is_some() || ends_directive(word.after);
        (is_sql || is_first_word && is_value && key.meaning != Meaning::Prose).then_some(key)
    }

    fn position(&self, word: Word<'a>, key: OpenKey<'a>) -> Position {
        let Word { before, after, .. } = word;
        if before.len() < self.prose_end {
            return Position::Prose;
        }
        // A pull secret has an entry for each registry, with or without a scheme.
        if self.setting.is_key && self.outer_key.meaning == Meaning::Image {
            return Position::Image;
        }
        if self.setting.is_label_key() {
            return Position::LabelPrefix;
        }
        if VOCABULARY.host_openings.ending_of(before).is_some() {
            return Position::Host;
        }
        if let Some(position) = self.url.position(before.len(), before, after) {
            return position;
        }
        if VOCABULARY.namespace_openings.end(before) {
            return Position::Namespace;
        }
        let by_neighbours = self.position_by_neighbours(word, key);
        by_neighbours.unwrap_or_else(|| self.position_in_statement(word, key))
    }

    /// The position, if the characters right before and after the word decide it.
    fn position_by_neighbours(&self, word: Word<'a>, key: OpenKey<'a>) -> Option<Position> {
        let Word {
            name,
            before,
            after,
        } = word;
        let has_port = port_at(after).is_some();
        let has_dot = name.contains('.');
        let is_quoted = before.ends_with(QUOTES);
        Some(match () {
            _ if after.starts_with('@') => Position::Login,
            _ if before.ends_with('@') && (has_port || after.starts_with(['/', ':'])) => {
                Position::Value
            }
            _ if before.ends_with('@') => Position::Mail,
            _ if before.ends_with("//") && !before.ends_with("///") => Position::PerhapsHost,
            _ if before.ends_with(['/', '\\']) => Position::Path,
            _ if has_dot && after.starts_with('/') && self.leads_label(word, key) => {
                Position::LabelPrefix
            }
            _ if !has_dot && after.starts_with('/') && !after.starts_with("/>") => {
                let may_be_host = key.meaning == Meaning::Host
                    || VOCABULARY.programs.fetching.has(self.command.program);
                if may_be_host {
                    Position::PerhapsHost
                } else {
                    Position::Path
                }
            }
            _ if before.len() < self.heading_end => Position::Code,
            _ if after.starts_with("://") || after.starts_with(['(', '[', '+']) => Position::Code,
            _ if before.ends_with(['<', '*', '#', '%']) => Position::Code,
            // The port in `db:http` may be a tag.
            _ if !has_dot
                && key.meaning == Meaning::Host
                && key.stage == Stage::Start
                && has_named_port(after) =>
            {
                Position::PerhapsHost
            }
            _ if self.setting.is_key || self.sign_after(word).is_some() => Position::Key,
            _ if has_dot || has_port || is_quoted => return None,
            _ if self.url.has_in_query(before.len()) && key.meaning == Meaning::Unknown => {
                Position::Path
            }
            _ if self.keys.current.stage == Stage::Ended
                && self.keys.within() == Some(Holds::Call) =>
            {
                Position::Code
            }
            _ if before.trim_end_matches(' ').ends_with("{{") || self.setting.is_file_syntax => {
                Position::Code
            }
            _ => return None,
        })
    }

    fn position_in_statement(&self, word: Word<'a>, key: OpenKey<'a>) -> Position {
        let programs = &VOCABULARY.programs;
        let command = self.command;
        let mut later_words = word
            .after
            .split(['\n', ';'])
            .next()
            .unwrap_or("")
            .split_whitespace();
        let next_word = later_words
            .next()
            .filter(|_| word.after.starts_with([' ', '\t', '{']))
            .unwrap_or("");
        let is_first_word = command.program.is_empty() && !word.before.ends_with(QUOTES);
        let is_value = key.stage == Stage::Start;
        let has_own_key = is_value && !key.sign.is_empty();
        match () {
            _ if command.previous == "upstream" && word.after.trim_start().starts_with('{') => {
                Position::Definition
            }
            _ if command.is_resolving => Position::Host,
            _ if has_own_key && key.meaning == Meaning::Host => Position::Value,
            _ if self.is_script && command.is_printing && (!has_own_key || key.sign == " ") => {
                Position::Printed
            }
            _ if self.is_script && is_value => Position::Value,
            _ if self.is_script && is_first_word => Position::Program,
            _ if self.is_script && programs.local.has(command.program) => Position::Code,
            _ if self.is_script => Position::Argument,
            _ if key.sign != " " && is_in_sentence(word.before, word.after) => Position::Sentence,
            _ if is_first_word && !has_own_key && next_word.starts_with('-') => Position::Program,
            _ if is_value => Position::Value,
            _ if word.name.contains('.') => Position::Argument,
            // A directive, or HAProxy's own name for a server: `server db db:5432`.
            _ if is_first_word && self.has_lines && !next_word.is_empty() => Position::Code,
            _ if command.words == 1 && command.program == "server" && next_word.contains(':') => {
                Position::Code
            }
            _ => Position::Argument,
        }
    }

    /// Whether the word and its slash start the key of a label or an annotation, as in `example.com/team=a`.
    fn leads_label(&self, word: Word<'a>, key: OpenKey<'a>) -> bool {
        let rest = word.after[1..]
            .trim_start_matches(|c: char| c == '.' || c.is_ascii() && is_label_byte(c as u8));
        let is_key = rest.starts_with('=') || rest.trim_start_matches(QUOTES).starts_with(": ");
        is_key || (self.setting.is_key || key.meaning == Meaning::Label) && !rest.starts_with('/')
    }

    /// The number that follows as a word of its own.
    fn next_number(&self, word: Word<'a>) -> Option<&'a str> {
        let next = match word.after.trim_start_matches(QUOTES) {
            "" => self.setting.next_argument,
            rest => rest
                .strip_prefix(' ')?
                .trim_start_matches(' ')
                .trim_start_matches(QUOTES),
        };
        let length = next
            .bytes()
            .take_while(|byte| is_label_byte(*byte) || *byte == b'.')
            .count();
        let number = &next[..length];
        (length > 0 && number.bytes().all(|byte| byte.is_ascii_digit())).then_some(number)
    }

    fn follows_namespace(&self, word: Word<'a>) -> bool {
        let previous = if self.previous.is_empty() {
            self.command.previous
        } else {
            self.previous_name()
        };
        ends_in_any_case(previous.trim_end_matches('s'), "namespace")
            && !self.gap_before(word).contains(['\n', ','])
    }

    fn qualifier(&self, word: Word<'a>) -> Option<Qualifier> {
        if let Some(qualifier) = api_path(word.before) {
            return Some(qualifier);
        }
        let gap = self.gap_before(word).trim_end_matches(QUOTES);
        let is_own_argument = self.setting.command.is_some() && !self.text.contains(' ');
        let flag = self.keys.current;
        let opening = &self.text[..self.previous.start];
        let is_flags_value =
            flag.name.starts_with('-') && (opening.is_empty() || opening.ends_with('='));
        if is_own_argument
            && is_flags_value
            && gap == "/"
            && word.after.is_empty()
            && !self.previous.is_empty()
        {
            return Some(Qualifier::Namespace(self.label(&self.previous)));
        }
        if word.before.is_empty() && is_own_argument {
            return Some(Qualifier::Kind(self.command.previous.to_owned()));
        }
        let has_kind = self.command.is_for_client && matches!(gap, " " | "/");
        has_kind.then(|| Qualifier::Kind(self.previous_name().to_owned()))
    }
}

/// The qualifier if `before` ends as `/namespaces/shop/services/` does. For the API's proxy, a scheme may come next.
fn api_path(before: &str) -> Option<Qualifier> {
    let path = ["/", "/http:", "/https:"]
        .iter()
        .find_map(|ending| before.strip_suffix(ending))?;
    let (path, plural) = path.rsplit_once('/')?;
    let (path, namespace) = path.rsplit_once('/')?;
    path.ends_with("/namespaces").then(|| Qualifier::ApiPath {
        namespace: namespace.to_owned(),
        plural: plural.to_owned(),
    })
}

fn has_named_port(after: &str) -> bool {
    after
        .strip_prefix(':')
        .is_some_and(|port| port.starts_with(|c: char| c.is_ascii_lowercase()))
}

/// Whether a path and then a tag or a digest follow a name, as in `registry.example.com/shop/app:1.4`.
fn leads_image(after: &str) -> bool {
    let after_port = port_at(after).map_or(after, |port| &after[1 + port.len()..]);
    let Some(path) = after_port.strip_prefix('/') else {
        return false;
    };
    let rest = path
        .trim_start_matches(|c: char| "./".contains(c) || c.is_ascii() && is_label_byte(c as u8));
    let has_tag = rest
        .strip_prefix(':')
        .is_some_and(|tag| tag.starts_with(|c: char| c.is_alphanumeric() || c == '$'));
    rest.len() < path.len() && (has_tag || rest.starts_with("@sha256:"))
}
