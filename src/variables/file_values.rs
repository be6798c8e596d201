//! The variables that a file under `valuesFrom` gives.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::secret_names::marked;
use super::shell_file::{self, Piece};
use crate::diagnostics::{Problem, Result};
use crate::embedded::{Document, Format};
use crate::template::{Lookup, SourcedValue, Template};
use crate::yaml::{Kind, MAX_DEPTH, Node, Value};

/// Each line of a `.env` file can double a value.
const MAX_GROWTH_MIB: usize = 16;

/// A variable from files, or a part of one.
#[derive(Clone)]
pub enum FileValue {
    /// What is wrong with a value is reported only if something uses it.
    Leaf(Result<SourcedValue>),
    Map(IndexMap<String, FileValue>),
}

impl FileValue {
    /// Lays a later value over this one. Maps merge key by key, as Helm's values do.
    pub fn merge(&mut self, later: Self) {
        match (self, later) {
            (Self::Map(entries), Self::Map(later_entries)) => {
                for (key, value) in later_entries {
                    match entries.get_mut(&key) {
                        Some(earlier) => earlier.merge(value),
                        None => drop(entries.insert(key, value)),
                    }
                }
            }
            (earlier, later) => *earlier = later,
        }
    }

    /// Follows `keys` through the maps. Gives what is there, with the keys that are left over.
    pub fn descend<'k>(
        &self,
        keys: &'k [&'k str],
    ) -> Result<Option<(SourcedValue, &'k [&'k str])>> {
        match (self, keys) {
            (Self::Map(entries), [key, rest @ ..]) => entries
                .get(*key)
                .map_or(Ok(None), |value| value.descend(rest)),
            _ => Ok(Some((self.whole()?, keys))),
        }
    }

    fn whole(&self) -> Result<SourcedValue> {
        let entries = match self {
            Self::Leaf(leaf) => return leaf.clone(),
            Self::Map(entries) => entries,
        };
        let mut values = Vec::new();
        for (key, value) in entries {
            values.push((key.clone(), value.whole()?.value));
        }
        Ok(SourcedValue {
            keeps_type: true,
            ..Value::Map(values).into()
        })
    }
}

/// The variables in the file called `name`, in order. A `.env` file may use those of `outer`.
pub fn read(name: &str, text: &str, outer: &dyn Lookup) -> Result<Vec<(String, FileValue)>> {
    let is_dotenv = name
        .rsplit('/')
        .next()
        .is_some_and(|file| file.starts_with(".env"));
    let format = match Format::named_by(name).or(is_dotenv.then_some(Format::Env)) {
        Some(Format::Env) => return assignments(text, outer),
        Some(format @ (Format::Json | Format::Yaml | Format::Properties)) => format,
        _ => {
            return Err(Problem::new("its name does not say which format it has")
                .help("end the name with .env, .properties, .yaml, .yml or .json"));
        }
    };
    let document = Document::parse(text, format)?;
    let mut variables = Vec::new();
    for root in document.tree.documents() {
        if root.kind() != Kind::Map {
            return Err(Problem::new(format!(
                "must be a map of names to values, not {}",
                root.kind().described()
            )));
        }
        if root.get("apiVersion").is_some()
            && root.get("kind").is_some()
            && root.get("metadata").is_some()
        {
            return Err(
                Problem::new("is a Kubernetes object, not a map of names to values").help(
                    "put it in the input, and give its `kind` and `name` here in place of `path`",
                ),
            );
        }
        for (key, value) in root.entries() {
            variables.push(match format {
                Format::Properties => nested(key, value.text()),
                _ => (key.to_owned(), typed(value)),
            });
        }
    }
    Ok(variables)
}

fn typed(node: Node<'_>) -> FileValue {
    match node.kind() {
        Kind::Map => FileValue::Map(
            node.entries()
                .map(|(key, value)| (key.to_owned(), typed(value)))
                .collect(),
        ),
        _ => FileValue::Leaf(Ok(SourcedValue {
            keeps_type: true,
            ..node.into()
        })),
    }
}

/// The property `db.host` is the key `host` of the variable `db`.
fn nested(dotted: &str, text: &str) -> (String, FileValue) {
    let mut keys: Vec<_> = dotted.splitn(MAX_DEPTH, '.').map(str::to_owned).collect();
    let mut value = FileValue::Leaf(Ok(text.into()));
    for key in keys.drain(1..).rev() {
        value = FileValue::Map(IndexMap::from([(key, value)]));
    }
    (keys.remove(0), value)
}

fn assignments(text: &str, outer: &dyn Lookup) -> Result<Vec<(String, FileValue)>> {
    let mut so_far = Assigned {
        values: HashMap::new(),
        outer,
    };
    let mut variables = Vec::new();
    let mut size = 0;
    for assignment in shell_file::assignments(text)? {
        let value = so_far.join(&assignment.pieces);
        size += value
            .as_ref()
            .map_or(0, |sourced| sourced.value.text().map_or(0, str::len));
        if size > text.len() + (MAX_GROWTH_MIB << 20) {
            return Err(Problem::too_large(format!(
                "its values grow by more than the limit of {MAX_GROWTH_MIB} MiB"
            )));
        }
        so_far.values.insert(assignment.name.clone(), value.clone());
        variables.push((assignment.name, FileValue::Leaf(value)));
    }
    Ok(variables)
}

/// What the earlier lines of a `.env` file have set, in front of the config's variables.
struct Assigned<'a> {
    values: HashMap<String, Result<SourcedValue>>,
    outer: &'a dyn Lookup,
}

impl Assigned<'_> {
    /// No message names the placeholder, which may be part of a password.
    fn join(&self, pieces: &[Piece]) -> Result<SourcedValue> {
        let mut template = Template::default();
        for piece in pieces {
            template.append(match piece {
                Piece::Text(text) => Template::literal(text),
                Piece::Placeholder(text) => {
                    Template::try_from(text.clone()).map_err(|_| unfilled())?
                }
                Piece::Command => {
                    return Err(Problem::new(
                        "in its file the value has a `$` or a backtick that needs a running shell",
                    )
                    .help("if that is text, put the value in single quotes"));
                }
            });
        }
        match template.render(self, false) {
            Ok(rendered) if rendered.notes.is_empty() => Ok(rendered.sourced),
            Err(problem) if problem.parts().is_too_large => Err(problem),
            _ => Err(unfilled()),
        }
    }
}

fn unfilled() -> Problem {
    Problem::new("in its file the value has a `$` before a name that has no value")
        .help("if that is text, put the value in single quotes; otherwise set the name above it, or declare it")
}

impl Lookup for Assigned<'_> {
    fn declares(&self, _: &str) -> bool {
        true
    }

    fn get(&self, name: &str) -> Result<Option<SourcedValue>> {
        match self.values.get(name) {
            Some(value) => Ok(Some(marked(name, value.clone()?))),
            None => self.outer.get(name),
        }
    }

    fn conceal(&self, sourced: &SourcedValue) {
        self.outer.conceal(sourced);
    }
}
