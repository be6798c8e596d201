//! Gives a new value the type of the field that it goes to.

use super::new_value::{NewValue, Scalar};
use crate::diagnostics::{Diagnostics, Problem, Result};
use crate::embedded::{Document, Format};
use crate::path::Holding;
use crate::resource::types::{Ambiguity, Shape, TEXT, Type, Typing};
use crate::resource::{Caller, Resource, Resources};
use crate::yaml::{Kind, Node, Value};

/// A field of a resource, or of a file in one. It may not exist yet.
#[derive(Clone)]
pub(super) struct Field<'a> {
    /// The last node on the way to it that the resource itself has.
    pub nearest: Node<'a>,
    /// The way from the resource's root: a key for each map, and `None` for each list.
    pub route: Vec<Option<&'a str>>,
    /// The format of the file that it is in.
    pub file: Option<Format>,
}

impl<'a> Field<'a> {
    /// The field under `key`, or an element. `node` is what it holds now.
    pub fn below(&self, key: Option<&'a str>, node: Option<Node<'a>>) -> Self {
        let mut field = self.clone();
        field.route.push(key);
        if let Some(node) = node.filter(|_| self.file.is_none()) {
            field.nearest = node;
        }
        field
    }

    pub fn key(&self) -> Option<&'a str> {
        self.route.last().copied().flatten()
    }
}

/// Knows the types of one resource's fields.
#[derive(Clone, Copy)]
pub(super) struct Typist<'a> {
    pub resources: &'a Resources,
    pub resource: Resource<'a>,
    pub diagnostics: &'a Diagnostics,
    /// What messages call the entry.
    pub rule: &'a str,
    /// A `null` in a map is a value, as it is for `set`, and not a key to take out.
    pub keeps_nulls: bool,
}

impl<'a> Typist<'a> {
    pub fn type_of(&self, field: &Field<'_>) -> Type<'a> {
        match field.file {
            None => self
                .resources
                .usual_field_type(self.resource, field.nearest, &field.route),
            Some(_) => Type::Unknown,
        }
    }

    /// Says that the problem is about this field.
    pub fn blame(&self, field: &Field<'_>, problem: Problem) -> Problem {
        let root = self.resource.id();
        let mut path = field.nearest.path(root);
        for key in field
            .route
            .iter()
            .skip(field.nearest.route(root).len())
            .flatten()
        {
            let dot = if path.is_empty() { "" } else { "." };
            path += &if key.contains('.') {
                format!("{dot}[{key}]")
            } else {
                format!("{dot}{key}")
            };
        }
        self.resource.blame(problem.field(path).rule(self.rule))
    }

    /// How the field holds a file.
    pub fn holding(&self, field: &Field<'_>) -> Holding {
        match field.route[..] {
            [top, _] if field.file.is_none() => self.resource.holding_under(top),
            _ => Holding::Plain,
        }
    }

    /// The whole value for a field. `replaced` is the type of what it holds now.
    pub fn value(
        &self,
        new: &NewValue,
        field: &Field<'_>,
        replaced: Option<Kind>,
    ) -> Result<Value> {
        let of = self.type_of(field);
        let elements = match new {
            NewValue::Scalar(scalar) => {
                let typed = self.scalar(scalar, field, of, replaced);
                return typed.map_err(|problem| self.blame(field, problem));
            }
            _ if matches!(of, Type::Builtin(TEXT) | Type::Custom(_))
                && of.shape() == Shape::String =>
            {
                return self
                    .file(new, field)
                    .map_err(|problem| self.blame(field, problem));
            }
            NewValue::List(elements) => Some(elements),
            NewValue::Map(_) => None,
        };
        let empty = if elements.is_some() {
            Value::List(Vec::new())
        } else {
            Value::Map(Vec::new())
        };
        of.conform(empty)
            .map_err(|problem| self.blame(field, misfit(problem)))?;
        if let Some(elements) = elements {
            let field = field.below(None, None);
            let typed = elements
                .iter()
                .map(|element| self.value(element, &field, None));
            return typed.collect::<Result<_>>().map(Value::List);
        }
        let mut entries = Vec::new();
        for (key, value) in new.entries() {
            if self.keeps_nulls || !value.only_removes() {
                entries.push((
                    key.clone(),
                    self.value(value, &field.below(Some(key), None), None)?,
                ));
            }
        }
        Ok(Value::Map(entries))
    }

    fn scalar(
        &self,
        scalar: &Scalar,
        field: &Field<'_>,
        mut of: Type<'_>,
        replaced: Option<Kind>,
    ) -> Result<Value> {
        if field.file.is_some_and(|format| !format.has_types()) {
            of = Type::Builtin(TEXT);
        }
        if let Some(object) = scalar.pending_hash {
            let route = if field.file.is_none() {
                &field.route[..]
            } else {
                &[]
            };
            self.resources
                .check_pending_hash(object, &scalar.value, self.resource, route)?;
        }
        let is_number = matches!(scalar.value.kind(), Kind::Int | Kind::Float);
        let is_rewritten =
            is_number && scalar.typing.is_none() && self.resources.caller == Caller::Kustomize;
        if is_rewritten && of.shape() == Shape::String {
            let cause = "the value must be text, and kustomize may have rewritten this number (1.10 to 1.1, 007 to 7)";
            return Err(Problem::new(cause).help("quote it"));
        }
        let typing = match scalar.typing {
            Some(typing) => typing,
            None if of.shape() == Shape::Unknown => Typing::Stated,
            None => Typing::Copied,
        };
        // Only a template's text has no type of its own, and so takes after what it replaces.
        let replaced = replaced.filter(|_| typing == Typing::Text);
        let coerced = of
            .coerce(scalar.value.clone(), typing, replaced)
            .map_err(misfit)?;
        if coerced.is_ambiguous {
            let ambiguity = Ambiguity::of("NAME", &coerced.value);
            ambiguity.report(
                self.blame(field, ambiguity.problem().about("the value")),
                self.diagnostics,
            );
        }
        Ok(coerced.value)
    }

    /// A list or a map as the text of a new file, in the format that its key names.
    fn file(&self, new: &NewValue, field: &Field<'_>) -> Result<Value> {
        let format = field
            .key()
            .and_then(Format::named_by)
            .unwrap_or(Format::Yaml);
        let inside = Field {
            file: Some(format),
            ..field.clone()
        };
        let value = match format {
            Format::Properties => self.value(&new.flattened(), &inside, None)?,
            _ => self.value(new, &inside, None)?,
        };
        let text = match format {
            Format::Yaml => value.to_yaml()?,
            Format::Json => value.to_json() + "\n",
            _ => Document::new_text(&value, format)?,
        };
        let is_plain = self.holding(field) == Holding::Plain;
        Ok(if is_plain {
            text
        } else {
            self.resource.encode(&text)
        }
        .into())
    }
}

fn misfit(problem: Problem) -> Problem {
    problem
        .about("the value")
        .help("correct the value, or the path")
}
