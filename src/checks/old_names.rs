//! Searches the whole output for the names that a step has taken away.
//!
//! This is the judge of `mentions/`, so it shares no code with that, and stays a plain search for words. It knows
//! nothing of what rules a word out: each of its hits stands, unless the policy names such a rule.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};
use regex::Regex;

use crate::embedded::base64;
use crate::graph::Text;
use crate::parallel::{in_halves, joined};
use crate::path::descend;
use crate::rename::{Hit, Named, OldName};
use crate::resource::{Resource, Resources, Role, types};
use crate::yaml::{Node, NodeId};

/// How many bytes before a word are looked at.
const NEAR: usize = 200;

/// Each place at which an item has one of the names, in the order of the items.
pub fn search(resources: &Resources, old_names: &[&OldName]) -> Vec<Hit> {
    let mut names = Names::default();
    for old in old_names {
        names.all.entry(&old.name).or_default().push(old.named);
        names.first_labels.extend(old.name.split('.').next());
    }
    let items: Vec<_> = resources.iter().collect();
    joined(in_halves(&items, |half| {
        let mut hits = Vec::new();
        for item in half
            .iter()
            .filter(|item| resources.role(**item) != Role::ToolConfig)
        {
            let mut helm_values = Vec::new();
            for row in resources
                .facts(*item)
                .entries()
                .flat_map(|entry| &entry.helm_values)
            {
                row.path
                    .visit(item.0, &mut |node| helm_values.push(node.id()));
            }
            let is_custom = !types::is_builtin(*item);
            ItemSearch {
                names: &names,
                item: *item,
                is_custom,
                helm_values,
                hits: &mut hits,
            }
            .run();
        }
        hits
    }))
}

#[derive(Default)]
struct Names<'a> {
    all: HashMap<&'a str, Vec<Named>>,
    /// Nearly every word has none of these, and needs no closer look.
    first_labels: HashSet<&'a str>,
}

impl Names<'_> {
    fn has(&self, named: Named, name: &str) -> bool {
        self.all.get(name).is_some_and(|all| all.contains(&named))
    }

    /// Whether the word is one of the names, with or without a number, or has the first label of one.
    fn may_be(&self, word: &str) -> bool {
        let has_capitals = word.bytes().any(|byte| byte.is_ascii_uppercase());
        let word = if has_capitals {
            &word.to_ascii_lowercase()
        } else {
            word
        };
        if word.bytes().any(|byte| byte == b'.') {
            return word
                .split('.')
                .any(|label| self.first_labels.contains(label));
        }
        self.all.contains_key(word)
            || without_number(word).is_some_and(|stem| self.all.contains_key(stem))
    }
}

/// A run of labels and dots, with the text around it.
#[derive(Clone, Copy)]
struct Word<'a> {
    name: &'a str,
    before: &'a str,
    after: &'a str,
}

struct ItemSearch<'a> {
    names: &'a Names<'a>,
    item: Resource<'a>,
    is_custom: bool,
    helm_values: Vec<NodeId>,
    hits: &'a mut Vec<Hit>,
}

impl<'a> ItemSearch<'a> {
    fn run(mut self) {
        let item = self.item;
        let is_secret = item.is_secret();
        descend(item.0, item.id(), &mut |node| {
            if let Some(key) = node
                .key()
                .filter(|key| key.bytes().any(|byte| b".:/%".contains(&byte)))
            {
                self.search(node, Text::Key, key);
            }
            let Some(value) = node.as_str() else { return };
            let holder = node.parent().and_then(Node::key);
            if holder == Some("binaryData") || is_secret && holder == Some("data") {
                self.search(node, Text::Decoded, &text_in_base64(value));
            } else {
                self.search(node, Text::Value, value);
            }
        });
    }

    fn search(&mut self, field: Node<'a>, text: Text, written: &str) {
        let plain = Plain::of(written);
        let mut place = None;
        for word in words(&plain.text).filter(|word| self.names.may_be(word.name)) {
            let place = place.get_or_insert_with(|| match text {
                Text::Key => Place::default(),
                _ => self.place_of(field, written),
            });
            for (named, offset, name) in self.names_in(word, place) {
                let start = plain.written_offset(word.before.len() + offset);
                self.hits.push(Hit {
                    item: self.item.id(),
                    field: field.id(),
                    text,
                    start,
                    named,
                    name,
                });
            }
        }
    }

    /// The old names in one word, each with its offset in the word.
    fn names_in(&self, word: Word<'_>, place: &Place) -> Vec<(Named, usize, String)> {
        let lower = word.name.to_ascii_lowercase();
        let mut found = Vec::new();
        let mut offset = 0;
        let labels: Vec<_> = if lower.contains('.') {
            lower.split('.').collect()
        } else {
            Vec::new()
        };
        for (index, pair) in labels.windows(2).enumerate() {
            let address = pair.join(".");
            if labels.get(index + 2).is_none_or(|next| *next == "svc")
                && self.names.has(Named::Address, &address)
            {
                found.push((Named::Address, offset, address));
            }
            offset += pair[0].len() + 1;
        }
        let is_bare_name = place.is_app_text && word.name == lower && word.stands_alone();
        let places = [
            (Named::Host, true),
            (
                Named::Service,
                word.has_port() || word.before.ends_with("//") || is_bare_name,
            ),
            (
                Named::Data,
                place.is_helm_value && word.name == lower && word.stands_alone(),
            ),
        ];
        for (named, is_searched_here) in places {
            if is_searched_here && self.names.has(named, &lower) {
                found.push((named, 0, lower.clone()));
            }
        }
        if self.names.has(Named::Namespace, &lower) && word.follows_namespace(&place.key) {
            found.push((Named::Namespace, 0, lower.clone()));
        }
        if self.names.has(Named::Job, word.name) && word.follows_job() {
            found.push((Named::Job, 0, lower.clone()));
        }
        if place.is_command
            && let Some(stem) = without_number(word.name)
            && self.names.has(Named::StatefulSet, stem)
        {
            found.push((Named::StatefulSet, 0, stem.to_owned()));
        }
        found
    }

    fn place_of(&self, field: Node<'a>, text: &str) -> Place {
        let route = field.route(self.item.id());
        let is_argument = matches!(route[..], [.., Some("command" | "args"), None]);
        let is_variable = matches!(route[..], [.., Some("env"), None, Some("value")]);
        let is_data = matches!(route[..], [Some("data" | "stringData" | "binaryData"), _]);
        let is_custom = self.is_custom && route.first() != Some(&Some("metadata"));
        let key = match field
            .parent()
            .and_then(|pair| pair.get("name").filter(|_| is_variable))
        {
            Some(name) => name.text(),
            None => field.nearest_key().unwrap_or(""),
        };
        Place {
            key: key.to_ascii_lowercase(),
            is_app_text: is_argument || is_variable || is_data || is_custom,
            is_command: is_argument || is_data && (key.ends_with(".sh") || text.starts_with("#!")),
            is_helm_value: field
                .ancestors()
                .any(|above| self.helm_values.contains(&above.id())),
        }
    }
}

/// What sort of field a text is in.
#[derive(Default)]
struct Place {
    /// Its key, or its variable's name, in lower case.
    key: String,
    is_app_text: bool,
    is_command: bool,
    is_helm_value: bool,
}

impl Word<'_> {
    fn has_port(&self) -> bool {
        let Some(rest) = self.after.strip_prefix(':') else {
            return false;
        };
        let after_port = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        after_port.len() < rest.len()
            && !after_port
                .trim_start_matches('.')
                .bytes()
                .next()
                .is_some_and(is_in_label)
    }

    /// Whether it could be a whole value, an element of a list or an argument.
    fn stands_alone(&self) -> bool {
        let is_opened = self
            .before
            .chars()
            .next_back()
            .is_none_or(|c| c.is_whitespace() || "\"'`=:,|[(>".contains(c));
        let is_closed = self
            .after
            .chars()
            .next()
            .is_none_or(|c| c.is_whitespace() || "\"'`,;|&])}<".contains(c));
        (is_opened || self.before.ends_with(":-")) && is_closed
    }

    /// The text before the word, and before any earlier elements of its list, in lower case.
    fn opening(&self) -> String {
        let mut rest = &self.before[self
            .before
            .ceil_char_boundary(self.before.len().saturating_sub(NEAR))..];
        while let Some(earlier) = rest.strip_suffix([',', '|']) {
            rest = earlier.trim_end_matches(|c: char| c.is_ascii() && is_in_label(c as u8));
        }
        rest.to_ascii_lowercase()
    }

    fn follows_namespace(&self, key: &str) -> bool {
        let opening = self.opening();
        let opening = opening
            .trim_end_matches([' ', '\t', '=', ':', '~', '!', '"', '\'', '[', '(', '>', '/']);
        let previous = if opening.is_empty() { key } else { opening };
        previous.ends_with("namespace")
            || previous.ends_with("namespaces")
            || previous.ends_with(" -n")
    }

    fn follows_job(&self) -> bool {
        let opening = self.opening();
        let Some(sign) = opening.strip_suffix(['"', '\'']) else {
            return false;
        };
        let key = sign.trim_end_matches(['=', '!', '~']);
        key.len() < sign.len()
            && key
                .strip_suffix("job")
                .is_some_and(|rest| !rest.bytes().next_back().is_some_and(is_in_label))
    }
}

fn is_in_label(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_'
}

/// `zk` for `zk-` and for `zk-2`.
fn without_number(label: &str) -> Option<&str> {
    label
        .trim_end_matches(|c: char| c.is_ascii_digit())
        .strip_suffix('-')
}

/// Where the text has each run of some ASCII bytes.
fn runs(text: &str, is_in_run: impl Fn(u8) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end
            + text.as_bytes()[end..]
                .iter()
                .position(|byte| is_in_run(*byte))?;
        end = start
            + text.as_bytes()[start..]
                .iter()
                .take_while(|byte| is_in_run(**byte))
                .count();
        Some(start..end)
    })
}

fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
    runs(text, |byte| is_in_label(byte) || byte == b'.').filter_map(move |run| {
        let end = run.end;
        // The shell's `:-` leaves a dash in front.
        let rest = text[run].trim_start_matches(['.', '-']);
        let name = rest.trim_end_matches('.');
        let start = end - rest.len();
        (!name.is_empty()).then(|| Word {
            name,
            before: &text[..start],
            after: &text[start + name.len()..],
        })
    })
}

/// A file in another encoding is searched too, with `?` for each byte that is not ASCII. Any other bytes are no text.
fn text_in_base64(value: &str) -> String {
    match String::from_utf8(base64::bytes(value).unwrap_or_default()) {
        Ok(text) => text,
        Err(error)
            if error
                .as_bytes()
                .iter()
                .any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()) =>
        {
            String::new()
        }
        Err(error) => error
            .as_bytes()
            .iter()
            .map(|byte| {
                if byte.is_ascii() {
                    char::from(*byte)
                } else {
                    '?'
                }
            })
            .collect(),
    }
}

/// A text without its escapes.
struct Plain<'a> {
    text: Cow<'a, str>,
    /// After each escape: the offset in this text, and the offset in the written one.
    offsets: Vec<(usize, usize)>,
}

impl<'a> Plain<'a> {
    fn of(written: &'a str) -> Self {
        static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(
                r"(?-u)%(?:25)*[2-7][0-9a-fA-F]|\\+u00[2-7][0-9a-fA-F]|\\+[-./:='\x22nrt]|\[\.\]",
            )
            .expect("the pattern is sound")
        });
        let mut offsets = Vec::new();
        if memchr::memchr3(b'%', b'\\', b'[', written.as_bytes()).is_none() {
            return Self {
                text: written.into(),
                offsets,
            };
        }
        let mut text = String::new();
        let mut copied = 0;
        for escape in ESCAPE.find_iter(written) {
            text += &written[copied..escape.start()];
            text.push(meaning_of(escape.as_str()));
            copied = escape.end();
            offsets.push((text.len(), copied));
        }
        text += &written[copied..];
        Self {
            text: text.into(),
            offsets,
        }
    }

    fn written_offset(&self, offset: usize) -> usize {
        let passed = self.offsets.partition_point(|(plain, _)| *plain <= offset);
        let (plain, written) = passed
            .checked_sub(1)
            .map_or((0, 0), |last| self.offsets[last]);
        written + offset - plain
    }
}

fn meaning_of(escape: &str) -> char {
    match escape.trim_start_matches('\\') {
        "[.]" => '.',
        "n" | "r" | "t" => '\n',
        sign if sign.len() == 1 => char::from(sign.as_bytes()[0]),
        code => u8::from_str_radix(&code[code.len() - 2..], 16).map_or(' ', char::from),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::resource::Caller;
    use crate::yaml::{Tree, Value};

    /// What is found in a ConfigMap's value, each as the written text from the hit on.
    fn found(named: Named, name: &str, key: &str, value: &str) -> Vec<String> {
        let data = Value::map([(key, value.into())]).to_json();
        let tree =
            Tree::parse(format!("{{apiVersion: v1, kind: ConfigMap, data: {data}}}")).unwrap();
        let items = tree.documents().map(Node::id).collect();
        let resources = Resources::new(tree, items, None, Caller::Pipe);
        let old = OldName::without_object(named, name, "", String::new());
        search(&resources, &[&old])
            .iter()
            .map(|hit| value[hit.start..].to_owned())
            .collect()
    }

    #[test]
    fn a_host_is_found_in_every_spelling_at_its_written_place() {
        for (before, rest) in [
            ("", "Shop.Example.com"),
            ("a%253A%252F%252F", "shop.example.com%252F"),
            (r"é\n^", r"shop\\.example\\.com$"),
            (r"\u002f", "shop[.]example%2Ecom"),
            ("*.", "shop.example.com."),
        ] {
            assert_eq!(
                found(
                    Named::Host,
                    "shop.example.com",
                    "k",
                    &format!("{before}{rest}")
                ),
                [rest]
            );
        }
        assert!(
            found(
                Named::Host,
                "shop.example.com",
                "k",
                "myshop.example.com shop.example.com.au"
            )
            .is_empty()
        );
    }

    #[test]
    fn a_service_is_found_with_a_namespace_a_port_or_slashes_and_alone_in_its_own_case() {
        assert_eq!(
            found(
                Named::Address,
                "db.shop",
                "k",
                "db.shop.org a-0.DB.shop.svc"
            ),
            ["DB.shop.svc"]
        );
        for text in ["DB:1", "x//db/y", "a,db", "${X:-db}", "<a>db</a>"] {
            assert_eq!(found(Named::Service, "db", "k", text).len(), 1, "{text}");
        }
        assert!(
            found(
                Named::Service,
                "db",
                "k",
                "DB /db db/x db:7.2 db-a $db db=1"
            )
            .is_empty()
        );
    }

    #[test]
    fn a_namespace_a_job_and_a_stateful_set_are_found_only_in_their_places() {
        for (key, text) in [
            ("k", r#"{namespace=~\"a|shop\"}"#),
            ("k", "x -n shop"),
            ("POD_NAMESPACE", "shop"),
        ] {
            assert_eq!(
                found(Named::Namespace, "shop", key, text).len(),
                1,
                "{text}"
            );
        }
        assert!(found(Named::Namespace, "shop", "k", "shop team=shop").is_empty());
        assert_eq!(
            found(
                Named::Job,
                "api",
                "k",
                r#"cronjob="api" job: api job="api""#
            ),
            ["api\""]
        );
        assert_eq!(
            found(Named::StatefulSet, "zk", "a.sh", "zk zk-a ${A#zk-}"),
            ["zk-}"]
        );
        assert!(found(Named::StatefulSet, "zk", "k", "zk-0").is_empty());
    }
}
