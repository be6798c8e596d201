//! `where`: tests on the fields of a resource, or of a place in one.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use super::item::Resource;
use super::types::amount_of;
use crate::config::Tests;
use crate::diagnostics::{Problem, Result};
use crate::embedded::Format;
use crate::path::{Access, Dialect, FieldPath, Step, Syntax, WholeMatch, unquoted};
use crate::yaml::{Kind, Node, Value, scalar};

const TESTS: &str = "exists, not, matches, atLeast and atMost";

/// It holds if all the tests of one of its maps do. With no map it always holds.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Tests")]
pub struct Condition(Vec<Vec<FieldTest>>);

#[derive(Clone, Debug)]
struct FieldTest {
    /// `None` is the place itself.
    path: Option<FieldPath>,
    test: Test,
}

/// One of the values that a path finds must pass every comparison, and the values must pass no negation.
#[derive(Clone, Debug, Default)]
struct Test {
    comparisons: Vec<Comparison>,
    negations: Vec<Test>,
}

#[derive(Clone, Debug)]
enum Comparison {
    Exists,
    Equals(String),
    Matches(WholeMatch),
    AtLeast(f64),
    AtMost(f64),
}

impl TryFrom<Tests> for Condition {
    type Error = Problem;

    fn try_from(Tests(value): Tests) -> Result<Self> {
        let maps = match &value {
            Value::List(maps) => maps.as_slice(),
            map => std::slice::from_ref(map),
        };
        if maps.is_empty() || maps.iter().any(|map| map.kind() != Kind::Map) {
            return Err(Problem::new(
                "must be a map of paths to tests, or a list of such maps",
            ));
        }
        let mut alternatives = Vec::new();
        for map in maps {
            let mut tests = Vec::new();
            for (path, test) in map.entries() {
                let test = Test::read(test).map_err(|problem| problem.within(unquoted(path)))?;
                let path = (path != ".").then(|| FieldPath::parse(path, Dialect::Dotted));
                tests.push(FieldTest {
                    path: path.transpose()?,
                    test,
                });
            }
            alternatives.push(tests);
        }
        Ok(Self(alternatives))
    }
}

impl Condition {
    /// Whether none was given.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The paths that it tests.
    pub fn paths(&self) -> impl Iterator<Item = &FieldPath> {
        self.0
            .iter()
            .flatten()
            .filter_map(|test| test.path.as_ref())
    }

    /// Whether it holds at a place of the resource. `None` is a place that does not exist.
    pub fn holds(&self, resource: Resource<'_>, place: Option<Node<'_>>) -> bool {
        let mut maps = self.0.iter();
        self.is_empty() || maps.any(|tests| tests.iter().all(|test| test.holds(resource, place)))
    }
}

impl FieldTest {
    fn holds(&self, resource: Resource<'_>, place: Option<Node<'_>>) -> bool {
        let mut texts = Vec::new();
        match (place, &self.path) {
            (None, _) => {}
            (Some(place), None) => add_text(place, &mut texts),
            (Some(place), Some(path)) if may_enter_file(place, path) => {
                let access = Access {
                    holding: resource.holding_for(place, path),
                    ..Access::default()
                };
                // As with any other path of a test, a field that cannot be reached is not there.
                _ = path.plan(place, access, &mut |site| {
                    if let Some(node) = site.current {
                        add_text(node, &mut texts);
                    }
                    Ok(None)
                });
            }
            (Some(place), Some(path)) => path.visit(place, &mut |node| add_text(node, &mut texts)),
        }
        self.test.passes(&texts)
    }
}

fn may_enter_file(place: Node<'_>, path: &FieldPath) -> bool {
    let mut keys = path.steps().iter().rev().skip(1).filter_map(Step::key);
    place.kind() == Kind::String || keys.any(|key| Format::named_by(key).is_some())
}

/// A list or a map has no text, and a null is not there.
fn add_text(node: Node<'_>, texts: &mut Vec<Option<String>>) {
    match node.kind() {
        Kind::Null => {}
        Kind::List | Kind::Map => texts.push(None),
        _ => texts.push(Some(node.text().to_owned())),
    }
}

impl Test {
    fn comparing(comparison: Comparison) -> Self {
        Self {
            comparisons: vec![comparison],
            negations: Vec::new(),
        }
    }

    fn read(value: &Value) -> Result<Self> {
        if let Some(text) = value.text().filter(|_| value.kind() != Kind::Null) {
            return Ok(Self::comparing(Comparison::Equals(unquoted(text))));
        }
        if value.entries().is_empty() {
            let help = format!("give a value to equal, or a map with some of {TESTS}");
            return Err(Problem::new("this is no test").help(help));
        }
        let mut test = Self::default();
        for (name, argument) in value.entries() {
            test.add(name, argument)?;
        }
        Ok(test)
    }

    fn add(&mut self, name: &str, argument: &Value) -> Result<()> {
        let text = argument.text().filter(|_| argument.kind() != Kind::Null);
        match name {
            "not" => self.negations.push(Self::read(argument)?),
            "exists" => match text.and_then(scalar::boolean) {
                Some(true) => self.comparisons.push(Comparison::Exists),
                Some(false) => self.negations.push(Self::comparing(Comparison::Exists)),
                None => return Err(Problem::new("`exists` takes true or false")),
            },
            "matches" => {
                let regex = text.ok_or_else(|| Problem::new("`matches` takes a regex"))?;
                let regex = WholeMatch::try_from(Syntax(regex.to_owned()))?;
                self.comparisons.push(Comparison::Matches(regex));
            }
            "atLeast" | "atMost" => {
                let amount = text.and_then(|text| amount_of(&unquoted(text)));
                let amount = amount.ok_or_else(|| {
                    Problem::new(format!("`{name}` takes a number or a quantity"))
                })?;
                self.comparisons.push(match name {
                    "atLeast" => Comparison::AtLeast(amount),
                    _ => Comparison::AtMost(amount),
                });
            }
            _ => {
                let help = format!(
                    "the tests are {TESTS}; to test a field inside a map, put its key into the path"
                );
                return Err(Problem::new(format!("`{name}` is no test")).help(help));
            }
        }
        Ok(())
    }

    fn passes(&self, texts: &[Option<String>]) -> bool {
        let has_match = self.comparisons.is_empty()
            || texts.iter().any(|text| {
                self.comparisons
                    .iter()
                    .all(|comparison| comparison.holds(text.as_deref()))
            });
        has_match && !self.negations.iter().any(|negation| negation.passes(texts))
    }
}

impl Comparison {
    fn holds(&self, text: Option<&str>) -> bool {
        match (self, text) {
            (Self::Exists, _) => true,
            (_, None) => false,
            (Self::Equals(wanted), Some(text)) => wanted == text,
            (Self::Matches(regex), Some(text)) => regex.matches(text),
            (Self::AtLeast(least), Some(text)) => {
                amount_of(text).is_some_and(|amount| amount >= *least)
            }
            (Self::AtMost(most), Some(text)) => {
                amount_of(text).is_some_and(|amount| amount <= *most)
            }
        }
    }
}

impl JsonSchema for Condition {
    fn schema_name() -> Cow<'static, str> {
        "Condition".into()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"anyOf": [{"type": "object"}, {"type": "array", "items": {"type": "object"}}]})
    }
}
