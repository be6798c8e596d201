//! What a word's own spelling, and the URL around it, say of it.

use std::ops::Range;

use super::stores::STORES;
use crate::catalog::NameSyntax;
use crate::graph::context::Context;
use crate::mentions::{Meaning, Mention, Position};

/// How far from a word the ends of its URL are looked for.
const MAX_URL: usize = 600;
/// These lead nowhere, or to the pod itself, as in `tcp:5432`.
const LOCAL: [&str; 11] = [
    "tcp",
    "udp",
    "unix",
    "localhost",
    "0.0.0.0",
    "127.0.0.1",
    "true",
    "false",
    "null",
    "none",
    "all",
];

/// Whether the word can be another machine's name. A placeholder may stand for its domain, but not for a namespace.
pub(super) fn is_name(mention: &Mention, name: &str) -> bool {
    let is_local = LOCAL.contains(&name)
        || name.starts_with("127.")
        || name.bytes().all(|byte| byte.is_ascii_digit());
    let is_open_namespace = mention.labels.get(1).is_some_and(|label| {
        label.text.to_ascii_lowercase().contains("namespace") && !label.is_literal()
    });
    !is_local && !is_open_namespace && mention.labels[0].is_literal()
}

/// Whether the word is the whole value of its flag, and no part of a path, a command or a usage text.
pub(super) fn is_plain_value(context: &Context<'_, '_>, mention: &Mention) -> bool {
    mention.position == Position::Value
        && NameSyntax::Label.allows(&mention.name())
        && !context.text[..mention.span().start].ends_with('`')
}

/// Where the text has a bucket's name, if the mention is one or starts with one.
pub(super) fn bucket_in(context: &Context<'_, '_>, mention: &Mention) -> Option<Range<usize>> {
    let first = &mention.labels[0];
    if !first.is_literal() {
        return None;
    }
    if mention.position == Position::Bucket {
        return (!is_in_login(context, mention)).then(|| mention.span());
    }
    if mention.labels.len() < 3 && mention.key.meaning != Meaning::Bucket {
        return None;
    }
    let name = mention.name();
    if mention.general_rule().is_none() && STORES.starts_with_bucket(&name) {
        return Some(first.span.clone());
    }
    let is_value =
        matches!(mention.position, Position::Value | Position::Path) && mention.is_app_text;
    let is_first = !context.text[..first.span.start].ends_with('/');
    // The buckets of a histogram are numbers.
    let is_name = name.len() >= 3
        && name.starts_with(|c: char| c.is_ascii_lowercase())
        && !LOCAL.contains(&&*name);
    (mention.key.meaning == Meaning::Bucket && is_value && is_first && is_name)
        .then(|| mention.span())
}

/// The text right before the mention, back to the last white space.
fn word_before<'a>(context: &Context<'a, '_>, mention: &Mention) -> &'a str {
    let before = &context.text[..mention.span().start];
    let near = &before[before.ceil_char_boundary(before.len().saturating_sub(MAX_URL))..];
    near.rsplit(char::is_whitespace).next().unwrap_or(near)
}

/// The scheme of the URL whose host the mention is, in lower case.
pub(super) fn scheme_of(context: &Context<'_, '_>, mention: &Mention) -> String {
    let follows_login = context.text[..mention.span().start].ends_with('@');
    if mention.position != Position::Host && !follows_login {
        return String::new();
    }
    let before = word_before(context, mention);
    let Some((start, login)) = before.rsplit_once("://") else {
        return String::new();
    };
    // With a slash in the password, the reader has taken the host for a part of the path.
    let follows_password = login
        .split('/')
        .next()
        .is_some_and(|start| start.contains(':'));
    if mention.position != Position::Host && !follows_password {
        return String::new();
    }
    let scheme = start
        .rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '+')
        .next();
    scheme.unwrap_or("").to_ascii_lowercase()
}

/// A password with a slash in it makes the user look like the host.
pub(super) fn is_in_login(context: &Context<'_, '_>, mention: &Mention) -> bool {
    let rest = &context.text[mention.span().end..];
    let after_port = match &mention.port {
        Some(port) => rest.get(1 + port.len()..).unwrap_or(""),
        None => rest,
    };
    !after_port.starts_with(['/', '?', ',', ';']) && has_at_sign(rest)
}

/// Whether the URL that the text is the rest of has an `@`.
pub(super) fn has_at_sign(rest: &str) -> bool {
    let near = rest.bytes().take(MAX_URL);
    near.take_while(|byte| !byte.is_ascii_whitespace() && *byte != b'"')
        .any(|byte| byte == b'@')
}
