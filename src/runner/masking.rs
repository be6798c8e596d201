//! The one place that every message and view passes through on its way out, to have its secrets masked.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::Range;

use aho_corasick::AhoCorasick;
use foldhash::{HashMap, HashSet};

use crate::diagnostics::{Diagnostics, MASK, Private, Problem};
use crate::embedded::spliced;
use crate::resource::{Resource, Resources};
use crate::yaml::{Node, NodeId};

/// A value that is shorter than this, such as `1` or `yes`, is too common to be told from the words around it.
const MIN_SECRET: usize = 4;
/// A value that is shorter than this is masked only where it is a word of its own.
const MIN_INSIDE_WORD: usize = 8;
/// How far after `://` the end of a password is looked for.
const MAX_LOGIN: usize = 512;

/// How much of a secret's start says that a text may have it.
const START: usize = 64;

/// The secrets that a run has met.
pub struct Secrets {
    /// In lower case, since a host made of one is. The longest comes first.
    values: Vec<String>,
    /// Finds those that a text may have, in one pass. With `None`, each is searched for.
    starts: Option<AhoCorasick>,
    /// The secret words of each field that a message has been about. One file may have thousands of messages.
    of_fields: RefCell<HashMap<NodeId, Secrets>>,
}

impl Secrets {
    /// The secrets that the steps have read.
    ///
    /// One that is also an object's name, as a database user's often is, is left out: a mask there would give it away.
    pub fn of(diagnostics: &Diagnostics, resources: &Resources) -> Self {
        let mut values = diagnostics.private_values(Private::Secret);
        if !values.is_empty() {
            let public_names: HashSet<_> = resources.iter().filter_map(public_name).collect();
            values.retain(|value| !public_names.contains(value.as_str()));
        }
        values.retain(|value| value.len() >= MIN_SECRET && !matches!(&**value, "true" | "false"));
        Self::new(values)
    }

    fn new(mut values: Vec<String>) -> Self {
        for value in &mut values {
            value.make_ascii_lowercase();
        }
        values.sort_by_key(|value| std::cmp::Reverse(value.len()));
        let mut starts = None;
        if !values.is_empty() {
            let patterns = values
                .iter()
                .map(|value| &value[..value.floor_char_boundary(START)]);
            starts = AhoCorasick::new(patterns).ok();
        }
        Self {
            values,
            starts,
            of_fields: RefCell::default(),
        }
    }

    /// The values that a text in lower case may have, the longest first.
    fn values_in(&self, text: &str) -> Vec<&String> {
        let Some(starts) = &self.starts else {
            return self.values.iter().collect();
        };
        let found = starts.find_overlapping_iter(text);
        let places: BTreeSet<_> = found.map(|found| found.pattern().as_usize()).collect();
        places.iter().map(|place| &self.values[*place]).collect()
    }

    /// The text without these secrets, and without the password of any URL.
    pub fn mask(&self, text: &str) -> String {
        let mut text = mask_passwords(text);
        let mut lower = text.to_ascii_lowercase();
        for value in self.values_in(&lower) {
            let mut masks = Vec::new();
            for (start, _) in lower.match_indices(value) {
                let range = start..start + value.len();
                if value.len() >= MIN_INSIDE_WORD || is_whole_word(&lower, &range) {
                    masks.push((range, MASK.to_owned()));
                }
            }
            if !masks.is_empty() {
                text = spliced(&text, masks);
                lower = text.to_ascii_lowercase();
            }
        }
        text
    }

    /// Makes a message fit to be shown. `item` is the resource that it is about.
    ///
    /// A check may quote a part of the field that it is about, so the words of a secret there are masked too.
    pub fn mask_problem(&self, problem: &mut Problem, item: Option<Resource<'_>>) {
        let path = problem.parts().field.as_deref().unwrap_or("");
        let field = item.and_then(|item| item.0.at_path(path));
        for text in problem.prose_mut() {
            *text = self.mask(text);
        }
        if let Some((item, field)) = item.zip(field) {
            let mut of_fields = self.of_fields.borrow_mut();
            let of_field = of_fields
                .entry(field.id())
                .or_insert_with(|| Self::new(secret_words(item, field)));
            for text in problem.prose_mut() {
                *text = of_field.mask(text);
            }
        }
        for text in problem.places_mut() {
            *text = self.mask(text);
        }
        problem.escape_controls();
    }
}

fn public_name(item: Resource<'_>) -> Option<&str> {
    let name = item.0.dig(&["metadata", "name"])?;
    (!name.is_concealed()).then(|| name.text())
}

fn is_whole_word(text: &str, range: &Range<usize>) -> bool {
    !text[..range.start].ends_with(char::is_alphanumeric)
        && !text[range.end..].starts_with(char::is_alphanumeric)
}

/// The words of what is secret in a field.
fn secret_words(item: Resource<'_>, field: Node<'_>) -> Vec<String> {
    let text = field.text();
    let mut secret_parts: Vec<_> = passwords(text).map(|range| &text[range]).collect();
    // The words of `${REDIS_PASSWORD}` only say where the secret is.
    secret_parts
        .retain(|part| !(part.starts_with("${") && part.find(['}', ':']) == Some(part.len() - 1)));
    if item.is_secret_field(field) {
        secret_parts.push(text);
    }
    let public: HashSet<_> = words(field.public_text().unwrap_or("")).collect();
    let mut found = HashSet::default();
    for part in secret_parts {
        // A whole file has plain words, which the message may have for reasons of its own.
        let is_file = part.trim().contains(char::is_whitespace);
        for word in words(part).filter(|word| !public.contains(word)) {
            let is_plain = word.chars().all(|c| c.is_ascii_lowercase());
            if word.len() >= MIN_SECRET && !(is_file && is_plain) {
                found.insert(word.to_owned());
            }
        }
    }
    found.into_iter().collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric())
}

/// The text with a mask for the password of each URL.
pub fn mask_passwords(text: &str) -> String {
    without_passwords(text, |_| MASK.to_owned())
}

/// The text with what `mask` gives for the password of each URL.
pub fn without_passwords(text: &str, mask: impl Fn(&str) -> String) -> String {
    let masks = passwords(text).map(|range| (range.clone(), mask(&text[range])));
    spliced(text, masks.collect())
}

/// Where the URLs of a text have their passwords: from the colon after the user to the last `@`.
///
/// People put any character into a password, unescaped, so this would rather take too much than too little.
fn passwords(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.match_indices("://").filter_map(|(at, mark)| {
        let start = at + mark.len();
        let rest = &text[start..];
        let near = &rest[..rest.floor_char_boundary(MAX_LOGIN)];
        let url = near
            .split(char::is_whitespace)
            .next()?
            .split("://")
            .next()?;
        let login = &url[..url.rfind('@')?];
        let (user, password) = login.split_once(':')?;
        let after_digits = password.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_port = after_digits.len() < password.len() && after_digits.starts_with('/');
        let has_password = !password.is_empty() && !is_port && !user.contains('/');
        has_password.then(|| start + user.len() + 1..start + login.len())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_is_masked_however_odd() {
        let nothing = Secrets::new(Vec::new());
        for (text, masked) in [
            ("postgres://a:b@db/x", "postgres://a:***@db/x"),
            ("redis://:p@s's/w#d@db:6379", "redis://:***@db:6379"),
            ("smtp://a@b.org:pw@mail", "smtp://a@b.org:***@mail"),
            ("a://u:1@h,b://u:2@i", "a://u:***@h,b://u:***@i"),
        ] {
            assert_eq!(nothing.mask(text), masked);
        }
        for text in [
            "ssh://git@example.org:22/x",
            "oci://example.org:5000/app@sha256:00",
            "https://example.org/a:b@c",
        ] {
            assert_eq!(nothing.mask(text), text);
        }
    }

    #[test]
    fn secrets_that_start_alike_or_hold_each_other_are_each_masked_whole() {
        let start = "a".repeat(START);
        let values = [
            format!("{start}1"),
            format!("{start}2"),
            "token-123".to_owned(),
            "my-token-12345".to_owned(),
        ];
        let secrets = Secrets::new(values.to_vec());
        assert_eq!(secrets.mask(&values.join(" ")), "*** *** *** ***");
        assert_eq!(secrets.mask(&start), start);
    }

    #[test]
    fn a_short_secret_is_masked_only_as_a_word() {
        let secrets = Secrets::new(vec!["Pass".to_owned(), "Hunter2Hunter2".to_owned()]);
        assert_eq!(
            secrets.mask("pass passes xhunter2hunter2.example"),
            "*** passes x***.example"
        );
    }
}
