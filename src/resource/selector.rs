//! Which resources a rule applies to.

use schemars::JsonSchema;
use serde::Deserialize;

use super::condition::Condition;
use super::{Facet, LabelSelector, Resource, Resources, Role};
use crate::diagnostics::{Diagnostics, Problem, ResourceRef};
use crate::path::WholeMatch;

/// Picks resources. Every key that is given must match.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Selector {
    /// A regex for the whole API group.
    pub group: Option<WholeMatch>,
    /// A regex for the whole API version, without its group.
    pub version: Option<WholeMatch>,
    /// A regex for the whole kind.
    pub kind: Option<WholeMatch>,
    /// A regex for the whole name, or for an earlier one.
    pub name: Option<WholeMatch>,
    /// A regex for the whole namespace, or for an earlier one.
    pub namespace: Option<WholeMatch>,
    /// A label expression, such as `app=web,tier notin (db)`.
    pub label_selector: LabelSelector,
    /// The same kind of expression, on the annotations.
    pub annotation_selector: LabelSelector,
    /// Paths from the resource, each with a test that must hold. In a list of such maps, one must.
    #[serde(rename = "where")]
    pub condition: Condition,
}

pub(super) fn given(pattern: &Option<WholeMatch>) -> Option<&WholeMatch> {
    pattern
        .as_ref()
        .filter(|pattern| !pattern.text().is_empty())
}

fn allows<'t>(pattern: &Option<WholeMatch>, value: impl FnOnce() -> &'t str) -> bool {
    given(pattern).is_none_or(|pattern| pattern.matches(value()))
}

impl Selector {
    /// Whether every key matches.
    pub fn matches(&self, resources: &Resources, resource: Resource<'_>) -> bool {
        self.matches_identity(resources, resource)
            && self.matches_labels(resource)
            && self.matches_condition(resource)
    }

    /// The resources that match, in order.
    pub fn find<'r>(&self, resources: &'r Resources) -> impl Iterator<Item = Resource<'r>> {
        let candidates = resources.candidates(self.facets(Facet::Kind));
        candidates
            .into_iter()
            .filter(|resource| self.matches(resources, *resource))
    }

    /// The other resources that matched before a patch changed their kind.
    pub fn find_by_earlier_kind<'r>(
        &self,
        resources: &'r Resources,
    ) -> impl Iterator<Item = Resource<'r>> {
        resources
            .candidates(self.facets(Facet::EarlierKind))
            .into_iter()
            .filter(|resource| {
                self.matches_earlier_kind(*resource)
                    && self.matches_labels(*resource)
                    && self.matches_condition(*resource)
                    && !self.matches(resources, *resource)
            })
    }

    /// The one name that it can match, unless it has no `name` or a pattern for several.
    pub fn only_name(&self) -> Option<&str> {
        given(&self.name).and_then(WholeMatch::only_match)
    }

    /// What every match has.
    fn facets<'s>(&'s self, of_kind: fn(&'s str) -> Facet<'s>) -> impl Iterator<Item = Facet<'s>> {
        let exactly = |pattern| given(pattern).and_then(WholeMatch::only_match);
        let keys = [
            exactly(&self.kind).map(of_kind),
            self.only_name().map(Facet::Name),
            exactly(&self.namespace).map(Facet::Namespace),
        ];
        let labels = self
            .label_selector
            .equalities()
            .map(|(key, value)| Facet::Label(key, value));
        let annotations = self
            .annotation_selector
            .equalities()
            .map(|(key, value)| Facet::Annotation(key, value));
        keys.into_iter().flatten().chain(labels).chain(annotations)
    }

    /// Whether `group`, `version` and `kind` match.
    pub fn matches_type(&self, resource: Resource<'_>) -> bool {
        allows(&self.kind, || resource.kind())
            && allows(&self.group, || resource.group())
            && allows(&self.version, || resource.version())
    }

    /// Whether those and `name` and `namespace` match, today's or earlier ones.
    pub fn matches_identity(&self, resources: &Resources, resource: Resource<'_>) -> bool {
        self.matches_type(resource)
            && (self.name.is_none() && self.namespace.is_none()
                || resources.names(resource).any(|(name, namespace)| {
                    allows(&self.name, || name) && allows(&self.namespace, || namespace)
                }))
    }

    /// Whether they match what the resource was before a patch changed its kind.
    pub fn matches_earlier_kind(&self, resource: Resource<'_>) -> bool {
        resource.earlier_kinds().any(|(kind, (name, namespace))| {
            allows(&self.kind, || kind)
                && allows(&self.name, || name)
                && allows(&self.namespace, || namespace)
        }) && allows(&self.group, || resource.group())
            && allows(&self.version, || resource.version())
    }

    /// Whether `labelSelector` and `annotationSelector` match.
    pub fn matches_labels(&self, resource: Resource<'_>) -> bool {
        (self.label_selector.is_empty() || self.label_selector.matches(resource.labels()))
            && (self.annotation_selector.is_empty()
                || self.annotation_selector.matches(resource.annotations()))
    }

    /// Whether it picks an object that the input lacks, of which only the identity is known.
    pub fn matches_absent(&self, object: &ResourceRef) -> bool {
        allows(&self.kind, || &object.kind)
            && allows(&self.name, || &object.name)
            && allows(&self.namespace, || &object.namespace)
            && !self.has_labels()
            && self.condition.is_empty()
    }

    /// Whether `where` holds.
    pub fn matches_condition(&self, resource: Resource<'_>) -> bool {
        self.condition.holds(resource, Some(resource.0))
    }

    /// Whether it has any key that `matches_identity` tests.
    pub fn has_identity(&self) -> bool {
        [
            &self.group,
            &self.version,
            &self.kind,
            &self.name,
            &self.namespace,
        ]
        .into_iter()
        .any(|key| given(key).is_some())
    }

    /// Whether it has any key that `matches_labels` tests.
    pub fn has_labels(&self) -> bool {
        !self.label_selector.is_empty() || !self.annotation_selector.is_empty()
    }

    /// Whether this selector spells out the resource's kind. A ConfigMap must be named too, or a rule for an app's
    /// ConfigMaps would catch kpt's package context.
    pub fn singles_out(&self, resources: &Resources, resource: Resource<'_>) -> bool {
        given(&self.kind).is_some_and(|kind| kind.text().contains(resource.kind()))
            && (resource.kind() != "ConfigMap"
                || given(&self.name).is_some_and(|name| !name.text().contains('*')))
            && self.matches(resources, resource)
    }
}

impl Resources {
    /// The name and namespace that the resource has, then each pair that it has had.
    pub fn names<'a>(&'a self, resource: Resource<'a>) -> impl Iterator<Item = (&'a str, &'a str)> {
        let now = (resource.name(), resource.namespace());
        let earlier = std::iter::once_with(move || {
            let in_this_run = self.former_names.get(&resource.id()).into_iter().flatten();
            resource
                .earlier_names()
                .chain(in_this_run.map(|(name, namespace)| (name.as_str(), namespace.as_str())))
        });
        std::iter::once(now).chain(earlier.flatten())
    }

    /// Whether a rule with these selectors may change the resource at all.
    pub fn is_editable<'s>(
        &self,
        resource: Resource<'_>,
        selectors: impl IntoIterator<Item = &'s Selector>,
    ) -> bool {
        match self.role(resource) {
            Role::App => true,
            Role::ToolConfig => selectors
                .into_iter()
                .any(|selector| selector.singles_out(self, resource)),
            Role::Skipped => false,
        }
    }
}

/// A function's own `select` and `reject`.
#[derive(Clone, Copy)]
pub struct Selection<'c> {
    pub select: &'c [Selector],
    pub reject: &'c [Selector],
}

impl Selection<'_> {
    /// `narrower` is the selector of the rule at hand, if it has one.
    pub fn includes(
        self,
        resources: &Resources,
        resource: Resource<'_>,
        narrower: Option<&Selector>,
    ) -> bool {
        let matches = |selector: &Selector| selector.matches(resources, resource);
        narrower.is_none_or(matches)
            && (self.select.is_empty() || self.select.iter().any(matches))
            && !self.reject.iter().any(matches)
            && resources.is_editable(resource, self.select.iter().chain(narrower))
    }

    /// A `reject` that matches nothing is a precaution, not a mistake.
    pub fn warn_if_idle(self, resources: &Resources, diagnostics: &Diagnostics) {
        for (index, selector) in self.select.iter().enumerate() {
            if selector.find(resources).next().is_none() {
                let problem = Problem::new(format!("select.{index} matches no resource"))
                    .config_key(format!("select.{index}"));
                let help = "check its kind and name; each is a regex for the whole value";
                diagnostics.matches_nothing(problem, selector.mistake(resources), help);
            }
        }
    }
}
