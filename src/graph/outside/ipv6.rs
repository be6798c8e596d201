//! The IPv6 addresses in a text. They have no labels, so `mentions/` does not see them.

use std::net::Ipv6Addr;
use std::ops::Range;

/// No address is written with more bytes than this.
const MAX_LENGTH: usize = 45;
/// How much of its line is looked at before an address.
const NEAR: usize = 200;

/// One address of another machine, with what the text around it says.
#[derive(Debug, PartialEq)]
pub(super) struct Literal<'a> {
    /// With its brackets, if it has them.
    pub span: Range<usize>,
    pub address: &'a str,
    pub port: Option<u16>,
    /// Empty if it is in no URL.
    pub scheme: &'a str,
    /// The key or the flag before it on its line, if there is one.
    pub key: &'a str,
}

/// Each global or private address that is neither a network nor in a comment.
pub(super) fn literals(text: &str) -> Vec<Literal<'_>> {
    let mut found: Vec<Literal<'_>> = Vec::new();
    for colon in memchr::memchr_iter(b':', text.as_bytes()) {
        let is_read = found.last().is_some_and(|last| colon < last.span.end);
        if !is_read && let Some(start) = colon.checked_sub(4) {
            found.extend(literal_at(text, start));
        }
    }
    found
}

fn literal_at(text: &str, start: usize) -> Option<Literal<'_>> {
    // This leaves out the pod's own addresses, and code such as `face::add`.
    let is_remote = matches!(
        text.as_bytes()[start..],
        [b'2', ..] | [b'f' | b'F', b'c' | b'd' | b'C' | b'D', ..]
    );
    if !is_remote {
        return None;
    }
    let (before, rest) = text.split_at(start);
    let bytes = rest.bytes().take(MAX_LENGTH);
    let length = bytes
        .take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b':')
        .count();
    let (address, after) = rest.split_at(length);
    address.parse::<Ipv6Addr>().ok()?;
    if before.ends_with(char::is_alphanumeric) || after.starts_with('/') {
        return None;
    }

    let near = &before[before.ceil_char_boundary(start.saturating_sub(NEAR))..];
    let mut line = near.rsplit('\n').next().unwrap_or(near);
    if line.trim_start().starts_with(['#', ';']) {
        return None;
    }
    let mut span = start..start + length;
    let mut port = None;
    if let Some(unopened) = line.strip_suffix('[')
        && let Some(closed) = after.strip_prefix(']')
    {
        line = unopened;
        span = span.start - 1..span.end + 1;
        port = port_at(closed);
    }
    let mut scheme = "";
    if let Some((opening, login)) = line.rsplit_once("://")
        && !login.contains(char::is_whitespace)
    {
        scheme = last_word(opening);
        line = &opening[..opening.len() - scheme.len()];
    }
    Some(Literal {
        span,
        address,
        port,
        scheme,
        key: last_word(line.trim_end_matches([' ', '=', ':', '"', '\''])),
    })
}

fn port_at(text: &str) -> Option<u16> {
    let mut numbers = text.strip_prefix(':')?.split(|c: char| !c.is_ascii_digit());
    numbers.next()?.parse().ok()
}

fn last_word(text: &str) -> &str {
    let mut words = text.rsplit(|c: char| !c.is_ascii_alphanumeric() && !"-_.+".contains(c));
    words.next().unwrap_or("")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_has_its_brackets_its_port_its_scheme_and_its_key() {
        let text = "é\nurl = \"redis://:pw@[fd00::5]:6380/0\"";
        let [found] = &literals(text)[..] else {
            panic!("not one address");
        };
        assert_eq!(&text[found.span.clone()], "[fd00::5]");
        assert_eq!(
            (found.address, found.port, found.scheme, found.key),
            ("fd00::5", Some(6380), "redis", "url")
        );
        assert_eq!(literals("psql -h 2001:db8:2001::7")[0].key, "-h");
    }

    #[test]
    fn local_addresses_networks_comments_times_and_code_are_none() {
        let text = "[::1]:80 [::]:80 fd00::/8 2026:12:31 face::add éé:: x2001::1\n # fd00::5";
        assert_eq!(literals(text), []);
    }
}
