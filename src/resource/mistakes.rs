//! Tells a rule that matches nothing by mistake from one that this input just has no use for.

use super::collection::{Caller, Resources};
use super::item::Resource;
use super::selector::{Selector, given};
use super::types::{METADATA, Shape, Type, builtin};
use crate::catalog::knows_kind;
use crate::path::{FieldPath, Step};

impl Selector {
    /// What is plainly wrong with a selector that picks nothing, if anything is.
    pub fn mistake(&self, resources: &Resources) -> Option<String> {
        self.slip(resources).or_else(|| self.absent_name(resources))
    }

    /// What is misspelled in it, if anything is: its kind, or a path under `where`.
    pub fn slip(&self, resources: &Resources) -> Option<String> {
        if let Some(kind) = given(&self.kind).and_then(|kind| kind.only_match())
            && let Some(near) = near_kind(kind, resources)
        {
            return Some(format!(
                "there is no kind {kind}, though the input has {near}"
            ));
        }
        let mut paths = self.condition.paths();
        paths.find_map(|path| self.lacking_field(resources, path))
    }

    fn absent_name(&self, resources: &Resources) -> Option<String> {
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

    /// Why the path cannot match, if the schema of each kind that the selector is for lacks one of its steps.
    ///
    /// A selector with no kind may be meant for one that this input does not have, so then only a pod's schema counts.
    pub fn lacking_field(&self, resources: &Resources, path: &FieldPath) -> Option<String> {
        if given(&self.kind).is_none() && !path.has_part() {
            return None;
        }
        let mut lacking = None;
        for resource in resources
            .iter()
            .filter(|resource| self.matches_type(*resource))
        {
            let (owner, key) = lacking_step(resources, resource, path.steps())?;
            // An operator may add fields of its own to a pod.
            if path.up_to(key).nodes(resource.0).next().is_some() {
                return None;
            }
            lacking = Some(format!("the schema of {owner} has no `{key}` there"));
        }
        lacking
    }
}

/// The first key that the schema lacks, after the name of whose schema that is.
fn lacking_step<'a>(
    resources: &Resources,
    resource: Resource<'a>,
    steps: &'a [Step],
) -> Option<(&'a str, &'a str)> {
    let (owner, of, rest) = match steps {
        [Step::Part(part), rest @ ..] => (part.name(), Type::of_part(*part), rest),
        [Step::Key(first), rest @ ..] if first == "metadata" => (resource.kind(), METADATA, rest),
        _ => (resource.kind(), resources.root_type(resource), steps),
    };
    Some((owner, lacking_key(of, rest)?))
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

/// The first key of a path that the schema lacks.
fn lacking_key<'p>(mut of: Type<'_>, steps: &'p [Step]) -> Option<&'p str> {
    for step in steps {
        let Step::Key(key) = step else {
            of = match step {
                Step::AnyDepth => Type::Unknown,
                Step::Part(part) => Type::of_part(*part),
                Step::Each if of.shape() == Shape::Map && of.fields().is_empty() => {
                    of.at(Some("*"))
                }
                _ => of.at(None),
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
