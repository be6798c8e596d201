//! Holds a value to its type: its shape, its fields, and the values that those may have.

use std::sync::{LazyLock, OnceLock};

use foldhash::HashMap;

use super::fault::{CORRECT_VALUE, Judge, Reach, Sort, given, is_absent, is_unfinished, number};
use super::misplaced;
use super::rules::{self, Rule};
use crate::diagnostics::nearest;
use crate::resource::types::{Shape, Type, amount_of, builtin};
use crate::yaml::{Kind, Node};

pub(super) const UNKNOWN_FIELD: &str = "correct the path, and write a key that has dots in brackets; if the field is newer than this schema, `accept` this";

/// What the schema and the rules together ask of one struct.
struct Expected {
    type_name: &'static str,
    fields: &'static [builtin::Field],
    required: Vec<&'static str>,
    rules: &'static [Rule],
}

impl Expected {
    /// `None` for a shape that is no struct.
    fn of(type_name: &'static str) -> Option<&'static Self> {
        static ALL: LazyLock<HashMap<&str, OnceLock<Expected>>> = LazyLock::new(|| {
            builtin::struct_names()
                .map(|name| (name, OnceLock::new()))
                .collect()
        });
        Some(ALL.get(type_name)?.get_or_init(|| Self::new(type_name)))
    }

    fn new(type_name: &'static str) -> Self {
        let fields = builtin::fields(type_name);
        let rules = rules::of(type_name);
        let mut required = Vec::new();
        for field in fields.iter().filter(|field| field.is_required) {
            if !rules.iter().any(|rule| rule.calls_optional(field.name)) {
                required.push(field.name);
            }
        }
        Self {
            type_name,
            fields,
            required,
            rules,
        }
    }
}

impl Judge {
    pub(super) fn value(&mut self, node: Node<'_>, of: Type<'_>) {
        let shape = of.shape();
        let is_empty = node.kind() == Kind::Null && (node.is_in_map() || shape != Shape::Map);
        if !self.reaches(node) || matches!(of, Type::Unknown) || is_empty {
            return;
        }
        if let Some(wanted) = misfit(node, shape) {
            let cause = format!("must be {wanted}, not {}", node.kind().described());
            let help = "correct the value, or the path; write a key that has dots in brackets";
            return self.add_if_finished(node, node.text(), cause, help);
        }
        match of {
            Type::Custom(schema) => self.by_crd(node, schema),
            _ if !matches!(shape, Shape::Map | Shape::List) => {}
            Type::Builtin(name)
                if shape == Shape::Map
                    && let Some(expected) = Expected::of(name) =>
            {
                self.of_struct(node, expected)
            }
            _ => {
                let inner = of.at(node.children().next().and_then(Node::key));
                for child in node.children() {
                    self.value(child, inner);
                }
            }
        }
    }

    fn of_struct(&mut self, map: Node<'_>, expected: &Expected) {
        let Expected {
            type_name,
            fields,
            rules,
            ..
        } = *expected;
        self.structs.push(type_name);
        for (key, value) in map.entries() {
            // The server sets the status itself.
            if !self.reaches(value) || key == "status" {
                continue;
            }
            let Some(field) = builtin::field(fields, key) else {
                self.field_beyond_schema(value, fields);
                continue;
            };
            self.value(value, Type::Builtin(field.shape));
            if !field.values.is_empty() && !rules.iter().any(|rule| rule.has_enum_for(key)) {
                self.among(value, &field.values);
            }
        }
        for name in &expected.required {
            if given(map, name).is_none() {
                self.missing(map, name);
            }
        }
        for rule in rules {
            self.rule(map, rule, fields);
        }
        self.relations(map, type_name);
        self.structs.pop();
    }

    /// What a step writes must be in the schema. What a finished object has may be newer than that.
    fn field_beyond_schema(&mut self, value: Node<'_>, fields: &'static [builtin::Field]) {
        let key = value.key().unwrap_or("");
        if self.reach != Reach::Finished || is_unfinished(key) {
            return self.unknown_field(value, fields.iter().map(|field| field.name));
        }
        match misplaced::mistake(value, &self.structs) {
            Some(mistake) => self.add(
                value,
                format!("the schema has no such field{mistake}"),
                UNKNOWN_FIELD,
            ),
            // In an operator's pod it may well be the operator's own.
            None if self.is_partial => {}
            None => self.add_of_sort(
                Sort::MayBeNewer,
                value,
                format!("{} has no such field", builtin::release()),
                UNKNOWN_FIELD,
            ),
        }
    }

    pub(super) fn unknown_field<'k>(
        &mut self,
        value: Node<'_>,
        known: impl Iterator<Item = &'k str>,
    ) {
        let key = value.key().unwrap_or("");
        let near = nearest(key, known).map(|near| format!(", though there is `{near}`"));
        self.add_if_finished(
            value,
            key,
            format!("the schema has no such field{}", near.unwrap_or_default()),
            UNKNOWN_FIELD,
        );
    }

    /// The field, or each of its elements, must have one of the values.
    pub(super) fn among(&mut self, field: Node<'_>, values: &[impl AsRef<str>]) {
        field.visit_elements(&mut |node| {
            let is_judged =
                (!is_absent(node) || node.key().is_none()) && !node.kind().is_collection();
            if is_judged && values.iter().all(|value| value.as_ref() != node.text()) {
                let values: Vec<_> = values.iter().map(AsRef::as_ref).collect();
                self.add_if_finished(
                    node,
                    node.text(),
                    format!("must be one of {}", values.join(", ")),
                    CORRECT_VALUE,
                );
            }
        });
    }
}

/// What the value would have to be, if it does not have the shape.
fn misfit(node: Node<'_>, shape: Shape) -> Option<&'static str> {
    let kind = node.kind();
    let (fits, wanted) = match shape {
        Shape::Unknown => return None,
        Shape::String => (kind == Kind::String, "a string"),
        Shape::Int32 => (is_small(node), "an integer of 32 bits"),
        Shape::Integer => (is_whole(node), "an integer"),
        Shape::Number => (matches!(kind, Kind::Int | Kind::Float), "a number"),
        Shape::Boolean => (kind == Kind::Bool, "true or false"),
        Shape::IntOrString => (
            kind == Kind::String || is_small(node),
            "an integer or a string",
        ),
        Shape::Quantity => (
            number(node).is_some() || amount_of(node.text()).is_some(),
            "a quantity such as 2, 500m or 1Gi",
        ),
        Shape::List => (kind == Kind::List, "a list"),
        Shape::Map => (matches!(kind, Kind::Map | Kind::Null), "a map"),
    };
    (!fits).then_some(wanted)
}

fn is_whole(node: Node<'_>) -> bool {
    node.kind() == Kind::Int || number(node).is_some_and(|number| number.fract() == 0.0)
}

fn is_small(node: Node<'_>) -> bool {
    number(node).is_some_and(|number| number.fract() == 0.0 && number.abs() <= f64::from(i32::MAX))
}
