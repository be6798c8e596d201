//! `key=value` pairs as a config, alone or on top of a file's.

use crate::diagnostics::{Problem, Result};
use crate::path::{Dialect, FieldPath, Step};
use crate::yaml::{Kind, Value};

/// The nested map that dotted keys spell. A list is a map with numbers for keys.
pub fn from_pairs<'a>(pairs: impl IntoIterator<Item = (&'a str, Value)>) -> Result<Value> {
    let mut whole = Value::Map(Vec::new());
    for (key, value) in pairs {
        let path =
            FieldPath::parse(key, Dialect::Dotted).map_err(|problem| problem.within("config"))?;
        if !place(&mut whole, path.steps(), value) {
            let cause = format!("config: {key}: this key is given twice, or is part of another");
            return Err(Problem::new(cause).help("separate the values of a list with commas"));
        }
    }
    Ok(whole)
}

/// Says whether the place was free.
fn place(into: &mut Value, steps: &[Step], value: Value) -> bool {
    let Value::Map(entries) = into else {
        return false;
    };
    let [step, rest @ ..] = steps else {
        return false;
    };
    let key = if let Step::Key(key) = step {
        key.clone()
    } else {
        step.to_string()
    };
    match entries.iter().position(|(name, _)| *name == key) {
        Some(index) => place(&mut entries[index].1, rest, value),
        None if rest.is_empty() => {
            entries.push((key, value));
            true
        }
        None => place(
            &mut entries.push_mut((key, Value::Map(Vec::new()))).1,
            rest,
            value,
        ),
    }
}

/// Writes `pairs` over `config`. Returns the path to each part that is now theirs.
///
/// A pair changes one key of a map, or one numbered element of a list. Any other pair for a list replaces it whole.
pub fn overlay(config: &mut Value, pairs: Value) -> Vec<String> {
    let mut paths = Vec::new();
    overlay_at(config, pairs, "", &mut paths);
    paths
}

fn overlay_at(config: &mut Value, pairs: Value, path: &str, paths: &mut Vec<String>) {
    let is_numbered = pairs
        .entries()
        .iter()
        .all(|(key, _)| key.parse::<usize>().is_ok());
    match (config, pairs) {
        (Value::Map(entries), Value::Map(pairs)) => {
            for (key, value) in pairs {
                let index = entries
                    .iter()
                    .position(|(name, _)| *name == key)
                    .unwrap_or(entries.len());
                if index == entries.len() {
                    entries.push((key.clone(), Value::null()));
                }
                overlay_at(&mut entries[index].1, value, &path_below(path, &key), paths);
            }
        }
        (Value::List(elements), Value::Map(pairs)) if is_numbered => {
            let mut numbered: Vec<_> = pairs
                .into_iter()
                .filter_map(|(key, value)| Some((key.parse::<usize>().ok()?, value)))
                .collect();
            numbered.sort_by_key(|(index, _)| *index);
            for (index, value) in numbered {
                let index = index.min(elements.len());
                if index == elements.len() {
                    elements.push(Value::null());
                }
                overlay_at(
                    &mut elements[index],
                    value,
                    &path_below(path, &index.to_string()),
                    paths,
                );
            }
        }
        (config, pairs) => {
            *config = pairs;
            paths.push(path.to_owned());
        }
    }
}

fn path_below(path: &str, step: &str) -> String {
    if path.is_empty() {
        step.to_owned()
    } else {
        format!("{path}.{step}")
    }
}

/// The elements of a list, which pairs give as text with commas, as a map with numbers for keys, or as one map.
pub fn elements_from_pairs(value: &Value) -> Vec<Value> {
    match value {
        Value::List(elements) => elements.clone(),
        Value::Scalar(Kind::Null, _) => Vec::new(),
        Value::Scalar(_, text) => text
            .split(',')
            .map(str::trim)
            .filter(|piece| !piece.is_empty())
            .map(Value::from)
            .collect(),
        Value::Map(entries) => {
            let numbered = entries
                .iter()
                .map(|(key, value)| Some((key.parse::<usize>().ok()?, value.clone())));
            let mut numbered = numbered
                .collect::<Option<Vec<_>>>()
                .unwrap_or_else(|| vec![(0, value.clone())]);
            numbered.sort_by_key(|(index, _)| *index);
            numbered.into_iter().map(|(_, value)| value).collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::yaml::Tree;

    fn overlaid(config: &str, pairs: &[(&str, &str)]) -> (String, Vec<String>) {
        let mut config = Value::from(
            Tree::parse(config.to_owned())
                .unwrap()
                .documents()
                .next()
                .unwrap(),
        );
        let paths = overlay(
            &mut config,
            from_pairs(pairs.iter().map(|(key, value)| (*key, (*value).into()))).unwrap(),
        );
        (config.to_json(), paths)
    }

    #[test]
    fn a_pair_changes_one_key_or_element_and_leaves_the_rest() {
        let (config, paths) = overlaid(
            "{m: {a: 1, b: 2}, l: [{x: 1}]}",
            &[("m.a", "A"), ("l.0.y", "Y"), ("l.9.z", "Z")],
        );
        assert_eq!(
            config,
            r#"{"m":{"a":"A","b":2},"l":[{"x":1,"y":"Y"},{"z":"Z"}]}"#
        );
        assert_eq!(paths, ["m.a", "l.0.y", "l.1"]);
    }

    #[test]
    fn a_pair_with_no_number_replaces_a_list() {
        assert_eq!(
            overlaid("{l: [a, b]}", &[("l", "c,d")]),
            (r#"{"l":"c,d"}"#.to_owned(), vec!["l".to_owned()])
        );
    }
}
