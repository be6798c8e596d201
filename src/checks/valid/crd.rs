//! Holds a value to a node of its CRD's schema. The rules in CEL, and `oneOf` and the like, are left to the server.

use regex::Regex;

use super::fault::{CORRECT_VALUE, Judge, is_unfinished, number};
use crate::resource::types::Type;
use crate::yaml::{Kind, Node};

impl Judge {
    /// The value has the right shape.
    pub(super) fn by_crd(&mut self, node: Node<'_>, schema: Node<'_>) {
        match node.kind() {
            Kind::Map | Kind::Null => self.custom_map(node, schema),
            Kind::List => {
                self.within(
                    node,
                    node.children().count() as f64,
                    schema,
                    ["minItems", "maxItems"],
                    " elements",
                );
                for element in node.children() {
                    self.value(element, Type::Custom(schema).at(None));
                }
            }
            _ if is_unfinished(node.text()) => {}
            _ => self.custom_scalar(node, schema),
        }
    }

    fn custom_map(&mut self, map: Node<'_>, schema: Node<'_>) {
        let of = Type::Custom(schema);
        let is_root = schema.key() == Some("openAPIV3Schema");
        for (key, value) in map.entries() {
            if !self.reaches(value) || is_root && matches!(key, "metadata" | "status") {
                continue;
            }
            if of.lacks(key) {
                let known = schema.get("properties").into_iter().flat_map(Node::entries);
                self.unknown_field(value, known.map(|(name, _)| name));
            } else if key != "metadata" || schema.dig(&["properties", key, "properties"]).is_some()
            {
                self.value(value, of.at(Some(key)));
            }
        }
        for name in schema
            .get("required")
            .into_iter()
            .flat_map(Node::children)
            .map(Node::text)
        {
            let has_default = schema.dig(&["properties", name, "default"]).is_some();
            if !has_default && map.get(name).is_none_or(|value| value.kind() == Kind::Null) {
                self.missing(map, name);
            }
        }
    }

    fn custom_scalar(&mut self, node: Node<'_>, schema: Node<'_>) {
        if let Some(values) = schema.get("enum") {
            self.among(node, &values.children().map(Node::text).collect::<Vec<_>>());
        }
        if let Some(number) = number(node) {
            self.within(node, number, schema, ["minimum", "maximum"], "");
        }
        let Some(text) = node.as_str() else { return };
        self.within(
            node,
            text.chars().count() as f64,
            schema,
            ["minLength", "maxLength"],
            " characters",
        );
        // The server's regexes are Go's. One that does not compile here is left to it.
        if let Some(pattern) = schema.get("pattern").map(Node::text)
            && Regex::new(pattern).is_ok_and(|regex| !regex.is_match(text))
        {
            self.add(node, format!("must match {pattern}"), CORRECT_VALUE);
        }
    }

    /// `keys` are those of the schema's lower and upper bound.
    fn within(
        &mut self,
        node: Node<'_>,
        amount: f64,
        schema: Node<'_>,
        keys: [&str; 2],
        unit: &str,
    ) {
        let [least, most] = keys.map(|key| schema.get(key).and_then(number));
        if let Some(least) = least.filter(|least| amount < *least) {
            self.add(
                node,
                format!("must be at least {least}{unit}"),
                CORRECT_VALUE,
            );
        }
        if let Some(most) = most.filter(|most| amount > *most) {
            self.add(node, format!("must be at most {most}{unit}"), CORRECT_VALUE);
        }
    }
}
