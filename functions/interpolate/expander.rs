//! Expands one string, and gives the result the type of its field.

use std::cell::{OnceCell, RefCell};
use std::collections::HashSet;

use super::change::{Change, Expanded};
use super::config::{Interpolator, OnMissing};
use super::names::Names;
use super::notes::Notes;
use super::vars::Vars;
use crate::diagnostics::{Problem, Result};
use crate::embedded::{Format, base64};
use crate::path::Writes;
use crate::resource::Resource;
use crate::resource::types::{Ambiguity, Shape, Type, Typing};
use crate::template::{Dialect, Rendered, SourcedValue, Template};
use crate::variables::{Extension, Scope, Search, SearchResult};
use crate::yaml::{Change as Place, Kind, Node, NodeId, Value};

const MAX_CHAIN: usize = 32;

/// What holds for both passes of a step.
pub struct Expansion<'a> {
    pub config: &'a Interpolator,
    pub vars: Vars,
    pub selected: HashSet<NodeId>,
    /// The fields that have been expanded. A value may look like a placeholder, so none is expanded twice.
    pub done: Writes,
    pub notes: Notes<'a>,
}

/// One pass over the resources, which plans changes and makes none.
pub struct Expander<'a> {
    config: &'a Interpolator,
    vars: &'a Vars,
    expansion: &'a Expansion<'a>,
    scope: Scope<'a>,
    /// The fields that are being expanded for a source to read.
    expanding: RefCell<Vec<NodeId>>,
    /// The fields that `fieldPaths` names.
    named: OnceCell<Writes>,
}

impl<'a> Expander<'a> {
    pub fn new(expansion: &'a Expansion<'a>, scope: Scope<'a>) -> Self {
        Self {
            config: expansion.config,
            vars: &expansion.vars,
            expansion,
            scope,
            expanding: RefCell::default(),
            named: OnceCell::new(),
        }
    }

    fn scope(&self) -> Scope<'_> {
        Scope {
            extension: Some(self),
            ..self.scope
        }
    }

    /// As in kustomize, a var or a source whose object is not there is an error even if nothing uses it.
    pub fn check_sources(&self) {
        let scope = self.scope();
        let own = self
            .config
            .variables
            .sources
            .iter()
            .map(|(name, source)| (name.as_str(), source));
        for (name, source) in own.chain(self.vars.sources()) {
            if scope.diagnostics.failed() {
                return;
            }
            let problem = if source.by_lineage {
                // Several matches are no mistake: each resource reads the one from its own base.
                match scope.find(&source.selector, Search::ANYWHERE) {
                    Ok(SearchResult::Absent(absent)) => Some(absent),
                    _ => None,
                }
            } else if scope.is_related(source) {
                source.check().err()
            } else {
                scope.source(source).err()
            };
            if let Some(problem) = problem {
                scope
                    .diagnostics
                    .error(problem.within(format_args!("variable {name}")));
            }
        }
    }

    /// Whether `fieldPaths` lets the expansion reach `node`.
    pub fn reaches(&self, node: Node<'_>) -> bool {
        self.config.field_paths.is_empty()
            || self
                .named
                .get_or_init(|| {
                    let mut named = Writes::default();
                    for resource in self.scope.resources.iter() {
                        for field in self
                            .config
                            .field_paths
                            .iter()
                            .flat_map(|path| path.nodes(resource.0))
                        {
                            named.add(field.id());
                        }
                    }
                    named
                })
                .cover(node)
    }

    pub fn may_change(&self, resource: Resource<'_>, node: Node<'_>) -> bool {
        node.text().contains('$')
            || resource.is_secret_data(node) && !self.config.dialect.works_on_text()
    }

    pub fn value(&self, resource: Resource<'_>, node: Node<'_>, changes: &mut Vec<Change>) {
        let expanded = self
            .expanded(resource, node)
            .map_err(|problem| resource.blame_field(node, problem));
        changes.extend(
            self.scope
                .diagnostics
                .check(expanded)
                .flatten()
                .map(|new| Change {
                    place: Place::Value(node.id()),
                    new,
                }),
        );
    }

    /// What is wrong here is also wrong in the name, or in a reference to it, and is reported there.
    pub fn history(&self, resource: Resource<'_>, node: Node<'_>, changes: &mut Vec<Change>) {
        if let Ok(Some((rendered, _))) = self.render(resource, node.text()) {
            let Rendered { sourced, .. } = rendered;
            let new = Expanded {
                value: sourced.value.text().unwrap_or_default().into(),
                public_text: sourced.if_secret(),
            };
            changes.push(Change {
                place: Place::Value(node.id()),
                new,
            });
        }
    }

    pub fn keys(&self, resource: Resource<'_>, map: Node<'_>, changes: &mut Vec<Change>) {
        if !map.entries().any(|(key, _)| key.contains('$')) {
            return;
        }
        let mut seen = HashSet::new();
        for (key, value) in map.entries() {
            match self.key(resource, value, key) {
                Ok((new, _)) if !seen.insert(new.clone()) => {
                    let problem = Problem::new("once expanded, two keys of this map are the same")
                        .help("give the variables different values");
                    self.scope
                        .diagnostics
                        .error(resource.blame_field(value, problem));
                }
                Ok((new, _)) if new == key => {}
                Ok((new, public_text)) => changes.push(Change {
                    place: Place::Key(value.id()),
                    new: Expanded {
                        value: new.into(),
                        public_text,
                    },
                }),
                Err(problem) => self
                    .scope
                    .diagnostics
                    .error(resource.blame_field(value, problem)),
            }
        }
    }

    /// The new key and, if it is secret, what may be shown of it.
    fn key(
        &self,
        resource: Resource<'_>,
        value: Node<'_>,
        key: &str,
    ) -> Result<(String, Option<String>)> {
        match self.expand(resource, value, key)? {
            Some((rendered, _)) => Ok((
                self.text(resource, value, &rendered.sourced)?,
                rendered.sourced.if_secret(),
            )),
            None => Ok((key.to_owned(), None)),
        }
    }

    /// For a place that is text whatever the schema says, and that kustomize does not correct.
    fn text(
        &self,
        resource: Resource<'_>,
        node: Node<'_>,
        sourced: &SourcedValue,
    ) -> Result<String> {
        if let Some(object) = sourced.pending_hash {
            self.scope
                .resources
                .check_pending_hash(object, &sourced.value, resource, &[])?;
        }
        match sourced.value.text() {
            Some(text) => Ok(text.to_owned()),
            None if resource.is_secret_data(node) => sourced.value.to_yaml(),
            None => Err(Problem::new(format!(
                "a key must be text, not {}",
                sourced.value.kind().described()
            ))),
        }
    }

    fn expanded(&self, resource: Resource<'_>, node: Node<'_>) -> Result<Option<Expanded>> {
        if resource.is_secret_data(node) {
            let encoded = self.secret_data(resource, node, node.text())?;
            return Ok(encoded.map(|text| Expanded {
                value: text.into(),
                public_text: None,
            }));
        }
        let Some((rendered, template)) = self.expand_value(resource, node, node.text())? else {
            return Ok(None);
        };
        let public_text = rendered.sourced.if_secret();
        Ok(Some(Expanded {
            value: self.typed(resource, node, rendered, &template)?,
            public_text,
        }))
    }

    fn typed(
        &self,
        resource: Resource<'_>,
        node: Node<'_>,
        rendered: Rendered,
        template: &Template,
    ) -> Result<Value> {
        let Rendered {
            sourced,
            typing,
            notes,
            ..
        } = rendered;
        let resources = self.scope.resources;
        let route = node.route(resource.id());
        if let Some(object) = sourced.pending_hash {
            resources.check_pending_hash(object, &sourced.value, resource, &route)?;
        }
        // What still holds a placeholder stays a string, for whoever expands that one.
        if self.expansion.notes.leave_placeholder(&notes)
            || sourced.value.text() == Some(node.text())
        {
            return Ok(sourced.value);
        }
        let field_type = match route[..] {
            [Some("apiVersion" | "kind")]
                if sourced
                    .value
                    .text()
                    .is_none_or(|text| text.trim().is_empty()) =>
            {
                return Err(Problem::new("once expanded, this is empty or not text")
                    .help("set the variable"));
            }
            [Some("metadata"), Some("name")]
                if resource.is_from_kustomize()
                    && sourced.value.text().is_some_and(|name| name.contains(',')) =>
            {
                return Err(Problem::new("once expanded, the name has a comma")
                    .help("pass the variable through |slug"));
            }
            [Some("apiVersion" | "kind")] => Type::Builtin("string"),
            _ if self.config.dialect == Dialect::Krmkit => {
                resources.usual_field_type(resource, node, &route)
            }
            _ => resources.field_type(resource, &route).taking_yaml_text(),
        };
        let subject = || format!("variable {}", template.names().join(" with "));
        let misfit = |problem: Problem| {
            problem
                .about(subject())
                .help("set it to such a value, or put the placeholder in another field")
        };
        if let Some(text) = sourced
            .value
            .text()
            .filter(|_| self.config.dialect.works_on_text() && node.is_unquoted())
        {
            return field_type.read_unquoted(text).map_err(misfit);
        }
        let coerced = field_type
            .coerce(sourced.value, typing, None)
            .map_err(misfit)?;
        let is_bracketed = || {
            let is_open = field_type.shape() == Shape::Unknown && typing == Typing::Text;
            let text = coerced
                .value
                .text()
                .filter(|_| is_open && template.only_name().is_some());
            text.is_some_and(|text| Value::read_in_place(text).kind().is_collection())
        };
        if self.config.dialect == Dialect::Krmkit && (coerced.is_ambiguous || is_bracketed()) {
            let ambiguity = Ambiguity::of(template.only_name().unwrap_or("NAME"), &coerced.value);
            let problem = ambiguity
                .problem()
                .about(subject())
                .or_else("list it under `crds`");
            ambiguity.report(resource.blame_field(node, problem), self.scope.diagnostics);
        }
        Ok(coerced.value)
    }

    /// `encoded` is base64 with placeholders inside, or placeholders that stand for base64.
    fn secret_data(
        &self,
        resource: Resource<'_>,
        node: Node<'_>,
        encoded: &str,
    ) -> Result<Option<String>> {
        let works_on_text = self.config.dialect.works_on_text();
        let decoded = if works_on_text {
            None
        } else {
            base64::decode(encoded).ok()
        };
        let Some((rendered, _)) =
            self.expand_value(resource, node, decoded.as_deref().unwrap_or(encoded))?
        else {
            return Ok(None);
        };
        let mut text = self.text(resource, node, &rendered.sourced)?;
        if works_on_text
            && node.is_unquoted()
            && let Value::Scalar(Kind::String, unquoted) = Value::read_in_place(&text)
        {
            text = unquoted;
        }
        match decoded {
            Some(old) if old == text => Ok(None),
            Some(_) => Ok(Some(resource.encode(&text))),
            None if base64::bytes(&text).is_some() => Ok(Some(text)),
            None if self.expansion.notes.leave_placeholder(&rendered.notes) => Ok(Some(text)),
            None => Err(Problem::new(
                "a Secret's `data` must be base64, and the expanded value is not",
            )
            .help(if works_on_text {
                "use `stringData`"
            } else {
                "add the filter |base64, or use `stringData`"
            })),
        }
    }

    fn render(&self, resource: Resource<'_>, text: &str) -> Result<Option<(Rendered, Template)>> {
        if !text.contains('$') {
            return Ok(None);
        }
        let scope = self.scope();
        let names = Names {
            config: self.config,
            vars: self.vars,
            scope: scope.at(scope.resources.get(resource.id())),
        };
        let template = self.config.dialect.find_in(text, &names)?;
        if template.as_literal() == Some(text) {
            return Ok(None);
        }
        template
            .render(&names, self.config.on_missing == OnMissing::Empty)
            .map(|rendered| Some((rendered, template)))
    }

    /// Like `expand`, for the whole of a field's value, which may be a file.
    fn expand_value(
        &self,
        resource: Resource<'_>,
        node: Node<'_>,
        text: &str,
    ) -> Result<Option<(Rendered, Template)>> {
        let mut expanded = self.expand(resource, node, text)?;
        if let Some((rendered, _)) = &mut expanded
            && let Some(format) = self.format_of(resource, node)
        {
            let diagnostics = self.scope.diagnostics;
            self.config
                .escape
                .apply(rendered, format, resource, node, diagnostics)?;
        }
        Ok(expanded)
    }

    /// The format of the file that a field holds, by its key or by the catalog.
    fn format_of(&self, resource: Resource<'_>, node: Node<'_>) -> Option<Format> {
        let key = node.key()?;
        if self.config.dialect == Dialect::Krmkit && node.text().contains(':') {
            let facts = self.scope.resources.facts(resource);
            let mut files = facts
                .entries()
                .flat_map(|entry| entry.yaml_files.nodes(resource.0));
            if files.any(|file| file.id() == node.id()) {
                return Some(Format::Yaml);
            }
        }
        Format::named_by(key)
    }

    fn expand(
        &self,
        resource: Resource<'_>,
        node: Node<'_>,
        text: &str,
    ) -> Result<Option<(Rendered, Template)>> {
        let expanded = self.render(resource, text)?;
        if let Some((rendered, _)) = &expanded {
            for note in &rendered.notes {
                self.expansion
                    .notes
                    .report(self.scope(), resource, node, note);
            }
        }
        Ok(expanded)
    }
}

impl Extension for Expander<'_> {
    fn variable(&self, scope: Scope<'_>, name: &str) -> Option<Result<SourcedValue>> {
        self.vars.get(scope, name)
    }

    fn claims(&self, name: &str) -> Option<bool> {
        if self.config.ignores(name) {
            Some(false)
        } else {
            self.vars.has(name).then_some(true)
        }
    }

    /// A source reads a field as it will be in the output: a name that has `${PR}` in it is of no use in a URL.
    fn expanded_value(
        &self,
        resource: Resource<'_>,
        node: Node<'_>,
        text: String,
        is_encoded: bool,
    ) -> Result<SourcedValue> {
        let is_done = self.expansion.done.cover(node);
        if is_done || !self.expansion.selected.contains(&resource.id()) || !self.reaches(node) {
            return Ok(text.into());
        }
        if self.expanding.borrow().contains(&node.id())
            || self.expanding.borrow().len() >= MAX_CHAIN
        {
            return Err(resource.blame_field(
                node,
                Problem::new("this field's placeholders lead back to the field itself"),
            ));
        }
        self.expanding.borrow_mut().push(node.id());
        let expanded = match is_encoded {
            true => self
                .secret_data(resource, node, &text)
                .map(|new| new.map(SourcedValue::from)),
            false if text == node.text() => self
                .expand_value(resource, node, &text)
                .map(|new| new.map(|(rendered, _)| rendered.sourced)),
            false => self
                .render(resource, &text)
                .map(|new| new.map(|(rendered, _)| rendered.sourced)),
        };
        self.expanding.borrow_mut().pop();
        Ok(expanded?.unwrap_or_else(|| text.into()))
    }
}
