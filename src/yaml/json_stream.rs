//! JSON objects one after another, as `kubectl -o json` prints them. That is not YAML, so each is read apart.

use std::ops::Range;

use serde::de::IgnoredAny;

use super::SyntaxError;

const SPACE: [char; 4] = [' ', '\t', '\r', '\n'];

/// Whether the text starts with a JSON object and goes on with another.
pub fn is_json_stream(source: &str) -> bool {
    let json = source
        .strip_prefix('\u{feff}')
        .unwrap_or(source)
        .trim_start_matches(SPACE);
    // Most texts are ruled out without being parsed.
    json.starts_with('{')
        && memchr::memchr_iter(b'{', json.as_bytes())
            .any(|at| json[..at].trim_end_matches(SPACE).ends_with('}'))
        && length_of_object(json)
            .is_ok_and(|length| json[length..].trim_start_matches(SPACE).starts_with('{'))
}

/// The stream, cut wherever a line starts with `{` after a `}`. No JSON value has that inside it, so each part is one
/// object or, where they share a line, several.
pub fn rough_parts(source: &str) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    let mut start = 0;
    for line_break in memchr::memmem::find_iter(source.as_bytes(), b"\n{") {
        let before = source[..line_break].trim_end_matches(SPACE);
        if before.ends_with('}') {
            parts.push(start..before.len());
            start = line_break + 1;
        }
    }
    parts.push(start..source.trim_end_matches(SPACE).len());
    parts
}

/// Each object in such a part. Anything else in it is an error, YAML too.
pub fn objects(source: &str, part: Range<usize>) -> Result<Vec<Range<usize>>, SyntaxError> {
    let mut objects = Vec::new();
    let mut rest = &source[part.clone()];
    rest = rest
        .strip_prefix('\u{feff}')
        .unwrap_or(rest)
        .trim_start_matches(SPACE);
    while !rest.is_empty() {
        let start = part.end - rest.len();
        let length = length_of_object(rest).map_err(|broken_at| {
            SyntaxError::at(
                source,
                start + broken_at,
                "this is not a JSON object like those before it, or is cut off",
            )
        })?;
        objects.push(start..start + length);
        rest = rest[length..].trim_start_matches(SPACE);
    }
    Ok(objects)
}

/// Where the JSON object at the start of `text` ends, or else where it is broken.
fn length_of_object(text: &str) -> Result<usize, usize> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    match values.next().filter(|_| text.starts_with('{')) {
        Some(Ok(_)) => Ok(values.byte_offset()),
        Some(Err(error)) => {
            let lines_before = text
                .split_inclusive('\n')
                .take(error.line().saturating_sub(1));
            Err(lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1))
        }
        None => Err(0),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value as Json, json};

    use crate::yaml::{Tree, Value};

    #[test]
    fn every_layout_and_gap_gives_the_same_objects() {
        let objects = [
            json!({"a": [{}, {"b": "}\n{"}]}),
            json!({}),
            json!({"c": {"d": "} {\u{2028}\u{1}"}}),
        ];
        let layouts: [fn(&Json) -> String; 3] = [
            Json::to_string,
            |json| format!("{json:#}"),
            |json| format!("{json:#}").replace("  ", ""),
        ];
        for layout in layouts {
            for gaps in [["", "\n"], ["\n", " "], ["\r\n", "\r\n"], [" \n\n", "\n\t"]] {
                let [a, b, c] = objects.each_ref().map(layout);
                let text = format!("\u{feff} {a}{}{b}{}{c}\n", gaps[0], gaps[1]);
                let tree = Tree::parse(text.clone()).unwrap();
                let read: Vec<Json> = tree
                    .documents()
                    .map(|root| serde_json::from_str(&Value::from(root).to_json()).unwrap())
                    .collect();
                assert_eq!(read, objects, "{text}");
            }
        }
    }

    #[test]
    fn a_broken_object_or_yaml_after_the_objects_is_an_error() {
        for rest in [
            "{\"a\": {}\n{}",
            "{\"a\": \"}\n{}",
            "{}\n---\na: 1\n",
            "{}\na: 1\n",
            "{}}\n{}",
            "{a: \"}\n{b\"}",
            "{} 1",
        ] {
            assert!(Tree::parse(format!("{{}}\n{rest}")).is_err(), "{rest}");
        }
        for middle in [
            "{} # }",
            "{a: 1}",
            "{1: 1}",
            "{\"a\": yes}",
            "{\"a\": 'b'}",
            "{\"\\x41\": 1}",
            "{\"\t\": 1}",
        ] {
            assert!(
                Tree::parse(format!("{{}}\n{middle}\n{{}}")).is_err(),
                "{middle}"
            );
        }
        let error = Tree::parse("{}\n{}\n{\n \"a\": ]}\n{}\n".to_owned())
            .err()
            .unwrap();
        assert_eq!((error.line, error.column), (4, 7));
    }
}
