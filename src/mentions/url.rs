//! The parts of a URL between its scheme and its path.

use super::mention::Position;
use super::name::{is_label_byte, port_at};
use super::vocabulary::VOCABULARY;

/// How far after `://` the end of a login is looked for.
const MAX_LOGIN: usize = 512;
/// How far the end of a whole URL is looked for.
const MAX_LENGTH: usize = 2048;

/// The URL that was last opened. The default is none.
#[derive(Clone, Copy, Default)]
pub(super) struct Url {
    /// Where its host starts. What comes before that is its user and password.
    pub host_start: usize,
    /// Where its last host ends.
    hosts_end: usize,
    /// What the scheme makes of the first part: a host, a bucket, a path or an image.
    first_part: Option<Position>,
    has_login: bool,
    /// Where it ends, if it is a web address.
    web_end: usize,
}

impl Url {
    /// The URL whose `://` starts at `at`.
    pub fn at(text: &str, at: usize) -> Self {
        let schemes = &VOCABULARY.schemes;
        let before = &text[..at];
        let scheme = &before[before
            .trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '+')
            .len()..];
        let mut first_part = Position::Host;
        let mut takes_several_hosts = true;
        // Of `ref+vault` and `sqlite+aiosqlite`, either half may tell.
        for half in scheme.to_ascii_lowercase().split('+') {
            if schemes.bucket.has(half) {
                first_part = Position::Bucket;
            } else if schemes.path.has(half) {
                first_part = Position::PathOfUrl;
            } else if schemes.image.has(half) {
                first_part = Position::Image;
            }
            takes_several_hosts &= first_part == Position::Host && !schemes.web.has(half);
        }
        let start = at + "://".len();
        let host_start = start + login_length(&text[start..]);
        let hosts = text[host_start..]
            .bytes()
            .take_while(|byte| is_label_byte(*byte) || b".,:".contains(byte));
        let hosts_end = if takes_several_hosts {
            host_start + hosts.count()
        } else {
            host_start
        };
        let rest = text[start..]
            .bytes()
            .take(MAX_LENGTH)
            .take_while(|byte| !b" \t\r\n\"'<>,;".contains(byte));
        let web_end = if first_part == Position::Host && !takes_several_hosts {
            start + rest.count()
        } else {
            0
        };
        Self {
            host_start,
            hosts_end,
            first_part: Some(first_part),
            has_login: host_start > start,
            web_end,
        }
    }

    /// Whether the word at `start` is in the path or the query of a web address.
    pub fn has_in_query(&self, start: usize) -> bool {
        self.host_start < start && start < self.web_end
    }

    /// Whether the word at `start` is one of its hosts, or its bucket.
    pub fn has_as_host(&self, start: usize) -> bool {
        self.first_part.is_some()
            && (start == self.host_start || (self.host_start..self.hosts_end).contains(&start))
    }

    /// The position of the word at `start`, if the URL decides it.
    pub fn position(&self, start: usize, before: &str, after: &str) -> Option<Position> {
        let first_part = self.first_part?;
        if start < self.host_start {
            return Some(Position::Login);
        }
        if start == self.host_start {
            // With a user or a port, as in `s3://minio:9000/`, it is the store's own host.
            let is_host =
                first_part != Position::Image && (self.has_login || port_at(after).is_some());
            return Some(if is_host { Position::Host } else { first_part });
        }
        let is_later_host = start < self.hosts_end && before.ends_with(',');
        (is_later_host && !after.starts_with('=') && !after.starts_with("://"))
            .then_some(Position::Host)
    }
}

/// The length of the user and the password with which `rest` starts, with their `@`.
fn login_length(rest: &str) -> usize {
    let near = &rest[..rest.floor_char_boundary(MAX_LOGIN)];
    let authority = near
        .split(|c: char| c.is_whitespace() || "/\"<>".contains(c))
        .next()
        .unwrap_or("");
    let Some(at) = authority.rfind('@') else {
        return 0;
    };
    // In `//db;user=a@b`, `//db?to=a@b` and `//db:80,a@b`, the `@` belongs to something that comes after the host.
    let after_name =
        authority.trim_start_matches(|c: char| c == '.' || c.is_ascii() && is_label_byte(c as u8));
    let after_port = port_at(after_name).map_or(after_name, |port| &after_name[1 + port.len()..]);
    if after_port.starts_with([';', ',', '?', '#', '\'']) {
        0
    } else {
        at + 1
    }
}
