//! What a text means where an unquoted scalar stood.

use super::slots::Style;
use super::{Kind, Node, Tree, Value, scalar};

impl Node<'_> {
    /// Whether this scalar is written with no quotes, and not as a block.
    pub fn is_unquoted(self) -> bool {
        let has_gained_quotes = self.is_changed() && !scalar::is_plain_safe(self.text(), false);
        self.style() == Style::Plain && !has_gained_quotes
    }
}

impl Value {
    /// Reads a number, a boolean, null, a quoted string, or a list or map in brackets. Text that YAML would cut short,
    /// take for a key or refuse stays text.
    pub fn read_in_place(text: &str) -> Self {
        let trimmed = text.trim_matches([' ', '\t', '\r', '\n']);
        let wanted = match trimmed.bytes().next() {
            Some(b'"' | b'\'') => Kind::String,
            Some(b'[') => Kind::List,
            Some(b'{') => Kind::Map,
            _ if trimmed.contains('\n') => return text.into(),
            _ => return Self::unquoted(trimmed),
        };
        let Ok(tree) = Tree::parse(trimmed.to_owned()) else {
            return trimmed.into();
        };
        match tree.documents().next() {
            Some(root) if root.kind() == wanted && root.span() == (0..trimmed.len()) => root.into(),
            _ => trimmed.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_value_gets_its_type_and_anything_else_stays_text() {
        for (text, json) in [
            (" 2 ", "2"),
            ("yes", "true"),
            ("", "null"),
            ("'2'", r#""2""#),
            ("[a, 1]", r#"["a",1]"#),
        ] {
            assert_eq!(Value::read_in_place(text).to_json(), json);
        }
        for text in [
            "a #b",
            "1 #b",
            "a: b",
            "\"a\": b",
            "[a] #b",
            "[::1]:80",
            "*a",
            "{a",
            "a\nb\n",
            "[a]\n---\n[b]",
        ] {
            assert_eq!(Value::read_in_place(text), text.into());
        }
    }
}
