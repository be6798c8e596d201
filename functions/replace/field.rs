//! The new value of one field: its part, its encoding and its type.

use super::config::TargetOptions;
use super::entry::{Entry, Given};
use crate::diagnostics::{Code, Problem, Result};
use crate::embedded::{Part, base64, parts_between, spliced};
use crate::path::{Action, FieldPath, Site, Step, keep_bookkeeping};
use crate::resource::Resource;
use crate::resource::types::{Ambiguity, TEXT, Type, Typing};
use crate::template::SourcedValue;
use crate::variables::{Current, Encoding, Scope};
use crate::yaml::{Kind, Node, NodeId, Value};

/// One field path of one target, in one resource.
pub struct TargetField<'a> {
    pub entry: &'a Entry<'a>,
    pub rule: &'a str,
    pub options: &'a TargetOptions,
    pub path: &'a FieldPath,
    pub scope: Scope<'a>,
    /// The entry's value, if it is the same everywhere.
    pub constant: Option<&'a Given>,
    /// Set once the path, and the pattern if any, has found something.
    pub matched: &'a mut bool,
    /// The fields that get a Secret's value, each with the text that may be shown of it, if that is known.
    pub secret_fields: Vec<SecretField>,
}

/// A field that is there, or the list or map in which it is made.
pub struct SecretField {
    pub node: NodeId,
    pub is_new: bool,
    pub public_text: Option<String>,
}

fn needs_encoding() -> Problem {
    Problem::new("a write to a Secret's `data` must say how the value is encoded")
        .help("say options.encoding: base64 to encode it, or none if it is base64 already")
}

impl TargetField<'_> {
    pub fn check_secret_file(&self, resource: Resource<'_>) -> Result<()> {
        let [first, file @ (Step::Key(_) | Step::Each), _, ..] = self.path.steps() else {
            return Ok(());
        };
        let is_unsaid = first.key() == Some("data")
            && self.options.encoding.is_none()
            && !self.entry.is_builtin
            && resource.is_secret();
        // `optional` passes over a file that is not there, not over one that cannot be read.
        let has_file = || {
            resource
                .0
                .get("data")
                .into_iter()
                .flat_map(Node::entries)
                .any(|(key, _)| file.key().is_none_or(|wanted| wanted == key))
        };
        if is_unsaid && (!self.options.optional || has_file()) {
            Err(needs_encoding())
        } else {
            Ok(())
        }
    }

    /// `None` leaves the field as it is.
    pub fn write(&mut self, resource: Resource<'_>, site: &Site<'_>) -> Result<Option<Value>> {
        let route = site.route();
        let is_outer = site.embedded.is_none();
        let is_data = is_outer
            && !self.entry.is_builtin
            && matches!(route[..], [Some("data")] | [Some("data"), _])
            && resource.is_secret();
        let encodes = is_outer && self.options.encoding == Some(Encoding::Base64);
        let Some((sourced, typing)) = self.compose(
            resource,
            site,
            encodes || is_data && self.options.encoding.is_none(),
        )?
        else {
            return Ok(None);
        };
        if is_data && self.options.encoding.is_none() && !sourced.is_secret_data {
            return Err(needs_encoding());
        }
        self.check_origin(
            resource,
            site,
            &sourced,
            if is_outer { &route } else { &[] },
        )?;
        if sourced.is_secret {
            let is_whole =
                is_outer && self.options.pattern.is_none() && self.options.delimiter.is_empty();
            let node = site.outer.id();
            let is_new = is_outer && site.current.is_none();
            self.secret_fields.push(SecretField {
                node,
                is_new,
                public_text: sourced.if_secret().filter(|_| is_whole),
            });
        }

        let value = match sourced.value {
            Value::Map(entries) if encodes && is_data && route.len() == 1 => {
                Value::Map(entries).map_scalars(&mut |_, text| Ok(resource.encode(&text).into()))?
            }
            Value::Scalar(_, text) if encodes => {
                let is_same = site
                    .current
                    .and_then(|node| base64::decode(node.text()).ok())
                    .is_some_and(|old| old == text);
                return Ok(if is_same {
                    None
                } else {
                    Some(resource.encode(&text).into())
                });
            }
            structure if encodes => resource.encode(&structure.to_yaml()?).into(),
            value => value,
        };
        let field_type = match site.embedded {
            None if self.entry.is_builtin => self
                .scope
                .resources
                .field_type(resource, &route)
                .taking_yaml_text(),
            None => self
                .scope
                .resources
                .usual_field_type(resource, site.outer, &route),
            Some(format) if format.has_types() => Type::Unknown,
            Some(_) => Type::Builtin(TEXT),
        };
        let replaced = site.current.map(Node::kind);
        let is_guessed = self.entry.is_builtin
            && self.entry.replacement.template.is_none()
            && !(typing == Typing::Copied && replaced.is_some_and(Kind::is_collection));
        let coerced = field_type.coerce(
            value,
            if is_guessed { Typing::Guessed } else { typing },
            replaced,
        );
        let coerced = coerced.map_err(|problem| {
            problem
                .about("the value")
                .help("correct the value, or the target's path")
        })?;
        if coerced.is_ambiguous {
            let ambiguity = Ambiguity::of("NAME", &coerced.value);
            ambiguity.report(
                self.blame(resource, site, ambiguity.problem().about("the value")),
                self.scope.diagnostics,
            );
        }
        self.check_overwriting(resource, site, &coerced.value);
        Ok(Some(match site.current {
            Some(node) if is_outer => keep_bookkeeping(coerced.value, node, resource.id()),
            _ => coerced.value,
        }))
    }

    /// The field's whole new value, not yet encoded.
    fn compose(&mut self, resource: Resource<'_>, site: &Site<'_>, decodes: bool) -> Result<Given> {
        let TargetOptions {
            pattern,
            delimiter,
            index,
            ..
        } = self.options;
        let current = site.current.filter(|node| node.kind() != Kind::Null);
        if pattern.is_none() && delimiter.is_empty() {
            *self.matched = true;
            let old = || match current {
                Some(node) if decodes => Ok(Some(base64::decode(node.text())?.into())),
                other => Ok(other.map(Value::from)),
            };
            let given = self.given(resource, site, old)?;
            if let (Some(old), Some((sourced, _)), true) = (
                current.and_then(Node::as_str),
                &given,
                self.entry.uses_current(),
            ) {
                site.replace_only(parts_between(old, sourced.value.text().unwrap_or_default()));
            }
            return Ok(given);
        }
        let Some(old) = self.old_text(current, decodes)? else {
            return Ok(None);
        };
        let mut whole = SourcedValue::from("");
        let mut has_value = true;
        let mut piece =
            |old: Option<&str>| match self.given(resource, site, || Ok(old.map(Value::from)))? {
                Some((sourced, _)) => {
                    whole.inherit_origin(&sourced);
                    sourced.value.text().map(str::to_owned).ok_or_else(|| {
                        Problem::new(format!(
                            "the value is {}, which cannot be part of a string",
                            sourced.value.kind().described()
                        ))
                        .help("give the source options.join")
                    })
                }
                None => {
                    has_value = false;
                    Ok(String::new())
                }
            };
        let parts = match pattern {
            Some(_) if current.is_none() => Vec::new(),
            Some(pattern) => pattern.replace(&old, |part| piece(Some(part)))?,
            None => vec![delimited_part(&old, delimiter, *index, piece)?],
        };
        *self.matched |= !parts.is_empty();
        if parts.is_empty() || !has_value {
            return Ok(None);
        }
        if !decodes {
            site.replace_only(parts.clone());
        }
        Ok(Some((
            SourcedValue {
                value: spliced(&old, parts).into(),
                ..whole
            },
            Typing::Text,
        )))
    }

    /// The text of which a part is to be replaced. `None` if a pattern cannot match in it.
    fn old_text(&self, current: Option<Node<'_>>, decodes: bool) -> Result<Option<String>> {
        let written = match (current, self.path.steps().last()) {
            (Some(node), _) if node.kind().is_collection() => {
                let cause = format!(
                    "`delimiter` and `pattern` work on text, and this is {}",
                    node.kind().described()
                );
                return Err(Problem::new(cause).help(
                    "end the path with `*` for each element, or `**` for every string below",
                ));
            }
            (Some(node), _) => node.text(),
            // An element that is made for `[=text]` starts as that text.
            (None, Some(Step::Filter(None, value)))
                if value.is_plain() || self.entry.is_builtin =>
            {
                value.text()
            }
            (None, _) => "",
        };
        if !decodes {
            return Ok(Some(written.to_owned()));
        }
        // A pattern matches nothing in binary data, nor in the strings that a search passes.
        match base64::decode(written) {
            Err(_)
                if self.options.pattern.is_some() && base64::bytes(written).is_some()
                    || self.path.steps().contains(&Step::AnyDepth) =>
            {
                Ok(None)
            }
            decoded => decoded.map(Some),
        }
    }

    /// The entry's value at this site. `old` gives `${current}`.
    fn given(
        &self,
        resource: Resource<'_>,
        site: &Site<'_>,
        old: impl FnOnce() -> Result<Option<Value>>,
    ) -> Result<Given> {
        if let Some(constant) = self.constant {
            return Ok(constant.clone());
        }
        let old = if self.entry.uses_current() {
            old()?
        } else {
            None
        };
        let old = old.map(|value| SourcedValue {
            is_secret: resource.is_secret_field(site.outer) || site.outer.holds_concealed(),
            ..value.into()
        });
        let current = old.as_ref().map_or(self.scope.current, Current::Value);
        self.entry.value(&Scope {
            current,
            target: Some((self.path, site.trail)),
            ..self.scope
        })
    }

    /// kustomize's own kinds write what kustomize writes, so there a doubt is only a warning.
    fn check_origin(
        &self,
        resource: Resource<'_>,
        site: &Site<'_>,
        sourced: &SourcedValue,
        route: &[Option<&str>],
    ) -> Result<()> {
        if let Some(value) = site.loose_match {
            let shown = if resource.is_secret()
                || resource.is_secret_field(site.outer)
                || resource.0.holds_concealed()
            {
                "another value".to_owned()
            } else {
                self.scope.diagnostics.masked(value)
            };
            let problem = Problem::new(format!(
                "the path also matches {shown}, because kustomize takes [key=value] as an unanchored regex"
            ));
            self.warn(
                Code::LooseMatch,
                resource,
                site,
                problem
                    .help("write [key=^value$], or use kind: Replacer, which matches whole values"),
            );
        }
        let is_raw_data =
            self.entry.is_builtin && matches!(route, [Some("data"), _]) && resource.is_secret();
        if is_raw_data
            && sourced
                .value
                .text()
                .is_some_and(|text| base64::bytes(text).is_none())
        {
            self.warn(
                Code::NotBase64,
                resource,
                site,
                Problem::new("the value is not base64")
                    .help("use kind: Replacer with options.encoding: base64"),
            );
        }
        let Some(object) = sourced.pending_hash else {
            return Ok(());
        };
        match self
            .scope
            .resources
            .check_pending_hash(object, &sourced.value, resource, route)
        {
            Err(problem) if self.entry.is_builtin => {
                self.warn(Code::PendingHash, resource, site, problem)
            }
            checked => checked?,
        }
        Ok(())
    }

    /// Refuses a write that takes away a value that the user probably means to keep.
    fn check_overwriting(&self, resource: Resource<'_>, site: &Site<'_>, new: &Value) {
        if site.is_ambiguous {
            let problem = Problem::new(
                "the file gives this key more than once, with different values, and a path cannot tell them apart",
            )
            .help("to change only one, end the path at the file and use options.pattern");
            self.scope
                .diagnostics
                .refuse(Code::DuplicateKey, self.blame(resource, site, problem));
        }
        if self.options.create
            && self.path.ends_in_last_element()
            && site
                .current
                .filter(|old| old.ancestors().any(|above| above.kind() == Kind::List))
                .is_some_and(|old| Value::from(old) != *new)
        {
            let problem = Problem::new("`-` is the list's last element, so its value is replaced, and none is added")
                .help("to add one, write [=value] or [name=value] in place of `-`; to replace it, leave out `create`");
            self.scope
                .diagnostics
                .refuse(Code::LastElement, self.blame(resource, site, problem));
        }
    }

    fn warn(&self, code: Code, resource: Resource<'_>, site: &Site<'_>, problem: Problem) {
        self.scope
            .diagnostics
            .warn(code, self.blame(resource, site, problem));
    }

    fn blame(&self, resource: Resource<'_>, site: &Site<'_>, problem: Problem) -> Problem {
        resource.blame(problem.field(site.field()).rule(self.rule))
    }

    /// An element made for `[name=80]` has a field that was never coerced.
    pub fn conform(&self, resource: Resource<'_>, action: Action) -> Result<Action> {
        let resources = self.scope.resources;
        let conform = |parent, key, value| {
            let route = [
                &resources.tree.node(parent).route(resource.id())[..],
                &[key],
            ]
            .concat();
            resources
                .field_type(resource, &route)
                .conform(value)
                .map_err(|problem| problem.about("a field that the path creates"))
        };
        Ok(match action {
            Action::Insert(map, key, value) => {
                Action::Insert(map, key.clone(), conform(map, Some(&key), value)?)
            }
            Action::Append(list, value) => Action::Append(list, conform(list, None, value)?),
            set => set,
        })
    }
}

/// New text for the piece at `index`. Before the first piece and past the last, that is one more piece.
fn delimited_part(
    old: &str,
    delimiter: &str,
    index: i64,
    new: impl FnOnce(Option<&str>) -> Result<String>,
) -> Result<Part> {
    let Ok(index) = usize::try_from(index) else {
        return Ok((0..0, new(None)? + delimiter));
    };
    let Some(piece) = old.split(delimiter).nth(index) else {
        return Ok((old.len()..old.len(), delimiter.to_owned() + &new(None)?));
    };
    let start = old
        .split(delimiter)
        .take(index)
        .map(|earlier| earlier.len() + delimiter.len())
        .sum();
    Ok((start..start + piece.len(), new(Some(piece))?))
}
