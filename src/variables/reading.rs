//! Reads a source's field, and picks the part of it that goes with the target.

use std::rc::Rc;

use super::memo::Findings;
use super::scope::Scope;
use super::search_result::SearchResult;
use super::selecting::Search;
use super::source::{Source, SourceOptions};
use crate::diagnostics::{Code, Problem, Result};
use crate::embedded::sops;
use crate::path::{Access, Holding, Site, Step, without_bookkeeping};
use crate::resource::{Caller, Resource};
use crate::template::SourcedValue;
use crate::yaml::{Kind, Node, Value};

const MAX_CHAIN: usize = 32;

impl Scope<'_> {
    /// A source's value. `None` if it may be without one, and is.
    pub fn source(&self, source: &Source) -> Result<Option<SourcedValue>> {
        let key = (source.id, self.resource.map(Resource::id));
        if self.memo.active.borrow().contains(&key) || self.memo.active.borrow().len() >= MAX_CHAIN
        {
            let cause = format!(
                "the source depends on itself, or on a chain of more than {MAX_CHAIN} others"
            );
            return Err(Problem::new(cause));
        }
        self.memo.active.borrow_mut().push(key);
        let value = self.value_or_default(source);
        self.memo.active.borrow_mut().pop();
        value
    }

    fn value_or_default(&self, source: &Source) -> Result<Option<SourcedValue>> {
        source.check()?;
        let result = match &source.env {
            Some(name) => self.read_environment(source, name.as_str())?,
            None => self.read_resource(source)?,
        };
        match (result, &source.default) {
            (SearchResult::Found(sourced), default)
                if !sourced.is_empty_environment || default.is_none() =>
            {
                Ok(Some(sourced))
            }
            (_, Some(default)) => Ok(Some(self.evaluate(default)?.sourced)),
            (SearchResult::Absent(absent), None)
                if source.env.is_none() && !source.options.optional =>
            {
                Err(absent.help(
                    "correct the source, or give it a `default`, or `options: {optional: true}`",
                ))
            }
            _ => Ok(None),
        }
    }

    fn read_environment(&self, source: &Source, name: &str) -> Result<SearchResult<SourcedValue>> {
        let Some(sourced) = self.environment(name)? else {
            return Ok(SearchResult::Absent(Problem::new("not set")));
        };
        if sourced.is_empty_environment {
            return Ok(SearchResult::Found(sourced));
        }
        let value = if source.options.decodes() {
            SourceOptions::decode(sourced.value)?
        } else {
            sourced.value
        };
        let is_from_ciphertext =
            value.text().is_some_and(sops::has_ciphertext) && source.options.cuts();
        match source.options.cut(value)? {
            SearchResult::Absent(absent)
                if source.default.is_none() && !source.options.optional =>
            {
                Err(absent)
            }
            piece => Ok(piece.map(|value| SourcedValue {
                is_environment: true,
                is_from_ciphertext,
                ..value.into()
            })),
        }
    }

    fn read_resource(&self, source: &Source) -> Result<SearchResult<SourcedValue>> {
        let resource = if source.is_self {
            self.resource
                .ok_or_else(|| Problem::new("`self` has no resource to read here"))?
        } else {
            let search = Search {
                is_related: self.is_related(source),
                by_lineage: source.by_lineage,
                base: source.declared_by,
            };
            match self.find(&source.selector, search)? {
                SearchResult::Found(resource) => resource,
                SearchResult::Absent(absent) => return Ok(SearchResult::Absent(absent)),
            }
        };
        let blame = |problem: Problem| resource.blame(problem.field(source.path().to_string()));
        let findings = self.findings(source, resource).map_err(blame)?;
        match self.pick(source, &findings).map_err(blame)? {
            SearchResult::Absent(absent) => Ok(SearchResult::Absent(blame(absent))),
            found => Ok(found),
        }
    }

    fn findings(&self, source: &Source, resource: Resource<'_>) -> Result<Rc<Findings>> {
        let key = (source.id, resource.id());
        if let Some(known) = self.memo.findings.borrow().get(&key) {
            return Ok(Rc::clone(known));
        }
        let mut found = Vec::new();
        let mut absent = None;
        let holding = if source.options.decodes() {
            resource.base64_holding()
        } else {
            Holding::Plain
        };
        let access = Access {
            create: false,
            holding,
            files: Some(&self.memo.files),
        };
        if !source.path().is(&["metadata", "name"]) {
            self.memo.seen.borrow_mut().items.push(resource.id());
        }
        let plan = source.path().plan(resource.0, access, &mut |site| {
            match self.value_at(site, &source.options, resource)? {
                SearchResult::Found(sourced) => found.push((site.trail.to_vec(), sourced)),
                SearchResult::Absent(problem) => {
                    _ = absent.get_or_insert_with(|| problem.field(site.field()))
                }
            }
            Ok(None)
        })?;
        let findings = Rc::new(Findings::new(found, absent.or(plan.missing)));
        self.memo
            .findings
            .borrow_mut()
            .insert(key, Rc::clone(&findings));
        Ok(findings)
    }

    fn value_at(
        &self,
        site: &Site<'_>,
        options: &SourceOptions,
        resource: Resource<'_>,
    ) -> Result<SearchResult<SourcedValue>> {
        let is_whole = site.embedded.is_none();
        if is_whole {
            self.memo.note_whole(site.outer);
        }
        let value = match site.current {
            Some(node) if is_whole => without_bookkeeping(node, resource.id()),
            Some(node) => node.into(),
            None => Value::null(),
        };
        let is_empty = value.kind().is_collection()
            && value.elements().is_empty()
            && value.entries().is_empty();
        if value.kind() == Kind::Null || is_empty {
            return Ok(SearchResult::Absent(Problem::new(
                "the field is null or empty",
            )));
        }
        let is_data = resource.is_secret_data(site.outer)
            || resource.is_secret() && site.route() == [Some("data")];
        let value = if options.decodes() && is_whole {
            SourceOptions::decode(value)?
        } else {
            value
        };
        let sourced = self.taken_from(
            resource,
            site.outer,
            value,
            is_whole && is_data && !options.decodes(),
        )?;
        let is_secret_data = sourced.is_secret_data && !options.cuts();
        let is_from_ciphertext =
            options.cuts() && sops::holds_ciphertext(&sourced.value, sourced.is_secret_data);
        let piece = options.cut(sourced.value)?;
        if let SearchResult::Found(value) = &piece {
            self.conceal_secret(value, sourced.is_secret);
        }
        Ok(piece.map(|value| SourcedValue {
            value,
            is_secret_data,
            is_from_ciphertext,
            ..sourced
        }))
    }

    /// Finishes a value that was read from `node`, or from a document in it.
    pub(super) fn taken_from(
        &self,
        resource: Resource<'_>,
        node: Node<'_>,
        value: Value,
        is_encoded: bool,
    ) -> Result<SourcedValue> {
        let is_secret = resource.is_secret_field(node) || node.holds_concealed();
        if is_secret
            && resource.is_secret()
            && resource.is_local_config()
            && self.resources.caller == Caller::Pipe
        {
            let problem = Problem::new("this local config has given values, and in a pipe nothing takes it out")
                .help("drop it from the output before you apply that, or give the values in a file under `valuesFrom`");
            self.diagnostics
                .warn(Code::PrintedSecret, resource.blame(problem));
        }
        let is_name = resource
            .0
            .dig(&["metadata", "name"])
            .is_some_and(|name| name.id() == node.id());
        let pending_hash = if is_name && resource.awaits_hash() {
            Some(resource.id())
        } else {
            None
        };
        let mut whole = SourcedValue {
            is_secret,
            pending_hash,
            ..Value::null().into()
        };
        let value = value.map_scalars(&mut |kind, text| {
            let scalar = match self.extension {
                Some(extension) if is_encoded || text.contains('$') => {
                    extension.expanded_value(resource, node, text, is_encoded)?
                }
                _ => Value::Scalar(kind, text).into(),
            };
            whole.inherit_origin(&scalar);
            self.conceal_secret(&scalar.value, is_secret);
            Ok(scalar.value)
        })?;
        Ok(SourcedValue {
            value,
            is_secret_data: is_encoded,
            ..whole
        })
    }

    /// With `self`, a path that branches as the target's does gives each element its own value.
    fn pick(&self, source: &Source, findings: &Findings) -> Result<SearchResult<SourcedValue>> {
        let way = match self.target {
            Some((path, trail)) if source.is_self => {
                match trail.get(..source.path().shared_branches(path)) {
                    Some(way) => way,
                    None => {
                        return Ok(SearchResult::Absent(Problem::new(
                            "the target makes this element, so it has no value yet",
                        )));
                    }
                }
            }
            _ => &[],
        };
        let found = findings.along(way);
        let mut unpaired = source
            .path()
            .steps()
            .iter()
            .filter(|step| step.branches())
            .skip(way.len());
        let collects = unpaired.any(|step| !matches!(step, Step::Filter(..)));
        let sourced = match found[..] {
            [] => {
                let absent = findings
                    .absent
                    .clone()
                    .unwrap_or_else(|| Problem::new("this element lacks the field"));
                return Ok(SearchResult::Absent(absent));
            }
            [one] if !collects => one.clone(),
            _ if collects || source.options.join.is_some() => {
                let mut list = SourcedValue::from(Value::List(
                    found.iter().map(|sourced| sourced.value.clone()).collect(),
                ));
                for sourced in found {
                    list.inherit_origin(sourced);
                }
                list
            }
            _ => {
                return Err(Problem::new(format!(
                    "{} fields match, and a source takes one",
                    found.len()
                ))
                .help("narrow the path, or collect a list with `*` or options.join"));
            }
        };
        Ok(SearchResult::Found(SourcedValue {
            value: source.options.joined(sourced.value)?,
            ..sourced
        }))
    }
}
