//! The ways in which one string can name an object, such as `<namespace>/<name>`.

use std::ops::Range;

use serde::Deserialize;

/// A longer text holds no name, and would take long to try in every way.
const MAX_TEXT: usize = 600;

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Text(String),
    Name,
    Namespace,
    Kind,
    Group,
    Any,
}

/// Text with the slots `<name>`, `<namespace>`, `<kind>`, `<group>` and `<any>`.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "String")]
pub struct Spelling(Vec<Part>);

/// Where a text has each slot.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pieces {
    pub name: Range<usize>,
    pub namespace: Option<Range<usize>>,
    pub kind: Option<Range<usize>>,
    pub group: Option<Range<usize>>,
}

impl From<String> for Spelling {
    fn from(text: String) -> Self {
        Self(
            text.split(['<', '>'])
                .enumerate()
                .filter(|(_, piece)| !piece.is_empty())
                .map(|(index, piece)| match (index % 2, piece) {
                    (1, "name") => Part::Name,
                    (1, "namespace") => Part::Namespace,
                    (1, "kind") => Part::Kind,
                    (1, "group") => Part::Group,
                    (1, _) => Part::Any,
                    _ => Part::Text(piece.to_owned()),
                })
                .collect(),
        )
    }
}

impl Part {
    fn may_have(&self, c: char) -> bool {
        match self {
            Self::Any => true,
            Self::Namespace => !"/.:*".contains(c),
            _ => c != '/',
        }
    }
}

impl Spelling {
    /// Each way to read the part of `text` in `range`. `shop-web-auth` has two as `<namespace>-<name>`.
    pub fn read(&self, text: &str, range: Range<usize>, readings: &mut Vec<Pieces>) {
        if range.len() <= MAX_TEXT {
            read_parts(
                &self.0,
                &text[..range.end],
                range.start,
                &mut Pieces::default(),
                readings,
            );
        }
    }

    /// Whether it has a namespace, and needs nothing else but a name to be written.
    pub fn can_qualify(&self) -> bool {
        self.0.contains(&Part::Namespace)
            && !self
                .0
                .iter()
                .any(|part| matches!(part, Part::Kind | Part::Group | Part::Any))
    }

    /// The text for an object. `other` fills the remaining slots.
    pub fn write(&self, name: &str, namespace: &str, other: &str) -> String {
        let mut text = String::new();
        for part in &self.0 {
            text += match part {
                Part::Text(text) => text,
                Part::Name => name,
                Part::Namespace => namespace,
                Part::Kind | Part::Group | Part::Any => other,
            };
        }
        text
    }
}

fn read_parts(
    parts: &[Part],
    text: &str,
    at: usize,
    pieces: &mut Pieces,
    readings: &mut Vec<Pieces>,
) {
    let Some((part, later)) = parts.split_first() else {
        if at == text.len() {
            readings.push(pieces.clone());
        }
        return;
    };
    if let Part::Text(literal) = part {
        if text[at..].starts_with(literal) {
            read_parts(later, text, at + literal.len(), pieces, readings);
        }
        return;
    }
    let longest = text[at..]
        .find(|c| !part.may_have(c))
        .map_or(text.len(), |length| at + length);
    let shortest = if matches!(part, Part::Any | Part::Group) {
        at
    } else {
        at + 1
    };
    for end in (shortest..=longest)
        .rev()
        .filter(|end| text.is_char_boundary(*end))
    {
        match part {
            Part::Name => pieces.name = at..end,
            Part::Namespace => pieces.namespace = Some(at..end),
            Part::Kind => pieces.kind = Some(at..end),
            Part::Group => pieces.group = Some(at..end),
            Part::Any | Part::Text(_) => {}
        }
        read_parts(later, text, end, pieces, readings);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each reading as its namespace and name.
    fn read<'t>(spelling: &str, text: &'t str) -> Vec<(&'t str, &'t str)> {
        let mut readings = Vec::new();
        Spelling::from(spelling.to_owned()).read(text, 0..text.len(), &mut readings);
        readings
            .into_iter()
            .map(|pieces| (&text[pieces.namespace.unwrap_or(0..0)], &text[pieces.name]))
            .collect()
    }

    #[test]
    fn a_dash_can_be_read_in_several_ways() {
        assert_eq!(
            read("<namespace>-<name>@crd", "a-b-c@crd"),
            [("a-b", "c"), ("a", "b-c")]
        );
        assert_eq!(read("<namespace>-<name>@crd", "a-b@file"), []);
    }

    #[test]
    fn a_name_has_no_slash_and_a_namespace_no_dot() {
        assert_eq!(read("<name>", "a/b"), []);
        assert_eq!(read("<namespace>/<name>", "./b"), []);
        assert_eq!(read("<name>.<namespace>", "a.b.c"), [("c", "a.b")]);
        assert_eq!(
            read("<any>/ns/<namespace>/sa/<name>", "spiffe://é/ns/a/sa/b"),
            [("a", "b")]
        );
    }
}
