//! Keys of a config as text that can be pasted: into a file, or onto a command line.

use crate::yaml::Value;

/// A value on one line of YAML.
pub fn flow(value: &Value) -> String {
    match value {
        Value::List(elements) => format!(
            "[{}]",
            elements.iter().map(flow).collect::<Vec<_>>().join(", ")
        ),
        Value::Map(entries) => {
            format!(
                "{{{}}}",
                entries
                    .iter()
                    .map(|(key, value)| format!("{key}: {}", flow(value)))
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        }
        Value::Scalar(_, text) if is_plain(value, text) && !text.starts_with('-') => text.clone(),
        Value::Scalar(..) => value.to_json(),
    }
}

/// Whether a scalar's text reads as that scalar with no quotes.
fn is_plain(value: &Value, text: &str) -> bool {
    text.chars()
        .all(|c| c.is_ascii_alphanumeric() || "-._/".contains(c))
        && Value::unquoted(text) == *value
}

/// The keys, with one line for each entry of a list.
pub fn as_yaml(changes: &[(&str, Value)]) -> String {
    let mut lines = Vec::new();
    for (key, value) in changes {
        lines.push(if value.elements().is_empty() {
            format!("{key}: {}", flow(value))
        } else {
            format!("{key}:")
        });
        lines.extend(
            value
                .elements()
                .iter()
                .map(|element| format!("- {}", flow(element))),
        );
    }
    lines.join("\n")
}

/// The keys as `key=value` words for a shell.
pub fn as_pairs(changes: &[(&str, Value)]) -> String {
    fn add(key: String, value: &Value, words: &mut Vec<String>) {
        for (index, element) in value.elements().iter().enumerate() {
            add(format!("{key}.{index}"), element, words);
        }
        for (inner, value) in value.entries() {
            add(format!("{key}.{inner}"), value, words);
        }
        if value.elements().is_empty() && value.entries().is_empty() {
            let word = format!("{key}={}", value.text().unwrap_or(""));
            let is_plain = word
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "-._/=:".contains(c));
            words.push(if is_plain {
                word
            } else {
                format!("'{}'", word.replace('\'', r"'\''"))
            });
        }
    }
    let mut words = Vec::new();
    for (key, value) in changes {
        add((*key).to_owned(), value, &mut words);
    }
    words.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_in_both_forms() {
        let entry = Value::map([("name", "a'b, $(c): d".into()), ("kind", "true".into())]);
        let changes = [
            ("share", Value::List(vec![entry])),
            ("only", Value::List(Vec::new())),
        ];
        assert_eq!(
            as_yaml(&changes),
            "share:\n- {name: \"a'b, $(c): d\", kind: \"true\"}\nonly: []"
        );
        assert_eq!(
            as_pairs(&changes),
            r"'share.0.name=a'\''b, $(c): d' share.0.kind=true only="
        );
    }
}
