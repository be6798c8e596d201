//! The placeholders that other programs fill in: `$(NAME)` for Kubernetes, and `${NAME}` and `$NAME` for a shell.

use std::ops::Range;

/// A longer text between brackets is no placeholder.
const MAX_LENGTH: usize = 200;

/// One placeholder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placeholder<'a> {
    /// All of it, from the dollar on.
    pub written: &'a str,
    /// What is between its brackets or, if it has none, after the dollar.
    pub inside: &'a str,
}

impl<'a> Placeholder<'a> {
    /// The placeholder with which `text` starts.
    pub fn at(text: &'a str) -> Option<Self> {
        let rest = text.strip_prefix('$')?;
        if rest.starts_with(['(', '{']) {
            let length = bracket_length(rest)?;
            return Some(Self {
                written: &text[..=length],
                inside: &rest[1..length - 1],
            });
        }
        let name = variable_at(rest);
        (!name.is_empty()).then(|| Self {
            written: &text[..=name.len()],
            inside: name,
        })
    }

    /// Each placeholder of a text, with its offset. `$$` is a dollar.
    pub fn all(text: &'a str) -> impl Iterator<Item = (usize, Self)> {
        let mut escaped = None;
        text.match_indices('$').filter_map(move |(at, _)| {
            if escaped == Some(at) {
                return None;
            }
            escaped = Some(at + 1);
            Some((at, Self::at(&text[at..])?))
        })
    }

    /// Whether it has brackets of either sort.
    pub fn has_brackets(self) -> bool {
        self.written.len() > self.inside.len() + 1
    }

    /// Whether it is written `$(…)`.
    pub fn has_round_brackets(self) -> bool {
        self.written.starts_with("$(")
    }

    /// The name of its variable, if that is all that it has.
    pub fn variable(self) -> Option<&'a str> {
        (!self.inside.is_empty() && variable_at(self.inside) == self.inside).then_some(self.inside)
    }
}

/// Where a text that starts with a placeholder has the variable's name, whether or not the placeholder is closed.
pub(super) fn variable_range(text: &str) -> Option<Range<usize>> {
    let rest = text.strip_prefix('$')?.trim_start_matches(['$', '(', '{']);
    let start = text.len() - rest.len();
    let name = variable_at(rest);
    (!name.is_empty()).then_some(start..start + name.len())
}

fn variable_at(text: &str) -> &str {
    let length = text
        .bytes()
        .take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_')
        .count();
    &text[..length]
}

/// The length of the bracket with which `text` starts, up to and with the one that closes it.
pub(super) fn bracket_length(text: &str) -> Option<usize> {
    let open = *text.as_bytes().first()?;
    let close = match open {
        b'(' => b')',
        b'{' => b'}',
        b'[' => b']',
        _ => return None,
    };
    let mut depth = 0;
    for (index, byte) in text.bytes().enumerate().take(MAX_LENGTH) {
        if byte == open {
            depth += 1;
        } else if byte == close {
            depth -= 1;
        }
        if depth == 0 {
            return Some(index + 1);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_placeholder_ends_with_its_own_bracket_and_two_dollars_are_one() {
        let all = Placeholder::all("é$a-${B:-${C}} $$(D) $$$(E) $((1+2)) $ ${open");
        let written: Vec<_> = all.map(|(_, placeholder)| placeholder.written).collect();
        assert_eq!(written, ["$a", "${B:-${C}}", "${C}", "$(E)", "$((1+2))"]);
    }

    #[test]
    fn only_a_plain_name_is_a_variable() {
        let variables = ["$(A_1)", "${A:-b}", "$(a b)", "$()"]
            .map(|text| Placeholder::at(text).unwrap().variable());
        assert_eq!(variables, [Some("A_1"), None, None, None]);
    }
}
