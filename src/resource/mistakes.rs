//! Tells a rule that matches nothing by mistake from one that this input just has no use for.

use super::collection::{Caller, Resources};
use super::selector::{Selector, given};
use super::types::{METADATA, Shape, Type, builtin};
use crate::catalog::knows_kind;
use crate::path::{FieldPath, Step};

impl Selector {
    /// What is plainly wrong with a selector that picks nothing, if anything is.
    pub fn mistake(&self, resources: &Resources) -> Option<String> {
        if let Some(kind) = given(&self.kind).and_then(|kind| kind.only_match())
            && let Some(near) = near_kind(kind, resources)
        {
            return Some(format!(
                "there is no kind {kind}, though the input has {near}"
            ));
        }
        let name = given(&self.name).filter(|name| name.is_plain())?;
        let mut of_type = resources
            .iter()
            .filter(|resource| self.matches_type(*resource));
        let is_there =
            of_type.any(|resource| resources.names(resource).any(|(own, _)| name.matches(own)));
        // kpt renders in place, so an earlier render may have given the name a prefix or a suffix.
        let may_be_renamed = resources.caller == Caller::Kpt
            && resources.iter().any(|resource| {
                self.matches_type(resource) && resource.name().contains(name.text())
            });
        (!is_there && !may_be_renamed)
            .then(|| format!("nothing of that kind is called {}", name.text()))
    }

    /// Why the path cannot match, if the selector gives a kind and the schema of each that it picks lacks a step.
    pub fn lacking_field(&self, resources: &Resources, path: &FieldPath) -> Option<String> {
        given(&self.kind)?;
        let mut lacking = None;
        for resource in self.find(resources) {
            let key = match path.steps() {
                [Step::Key(first), rest @ ..] if first == "metadata" => {
                    lacking_key(METADATA, rest)?
                }
                steps => lacking_key(resources.root_type(resource), steps)?,
            };
            lacking = Some(format!(
                "the schema of {} has no `{key}` there",
                resource.kind()
            ));
        }
        lacking
    }
}

/// The kind in the input of which an unknown kind is a slip.
fn near_kind<'r>(kind: &str, resources: &'r Resources) -> Option<&'r str> {
    let is_known = !builtin::versions(kind).is_empty() || knows_kind(kind);
    if is_known || resources.iter().any(|resource| resource.kind() == kind) {
        return None;
    }
    let slips = if kind.len() < 8 { 1 } else { 2 };
    let mut kinds = resources.iter().map(|resource| resource.kind());
    kinds
        .find(|own| strsim::damerau_levenshtein(&own.to_lowercase(), &kind.to_lowercase()) <= slips)
}

/// The first key of a path with slashes that the schema lacks.
fn lacking_key<'p>(mut of: Type<'_>, steps: &'p [Step]) -> Option<&'p str> {
    for step in steps {
        let Step::Key(key) = step else {
            of = if *step == Step::AnyDepth {
                Type::Unknown
            } else {
                of.at(None)
            };
            continue;
        };
        while of.shape() == Shape::List {
            of = of.at(None);
        }
        if of.lacks(key) {
            return Some(key);
        }
        of = of.at(Some(key));
    }
    None
}
