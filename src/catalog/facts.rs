//! What is known about one kind.

use std::sync::LazyLock;

use super::copying::Purpose;
use super::entry::{Entry, Fixed, Identity, Limit, NameSyntax, Refusal};
use crate::yaml::Node;

/// The entries for one kind, or for one part.
pub struct Facts {
    pub(super) entries: Vec<&'static Entry>,
    /// Whether its CRD says that it has no namespace. `None` if the run has no CRD for it.
    pub(super) is_defined_as_cluster_scoped: Option<bool>,
}

impl Facts {
    /// Its entries, in the order of the files.
    pub fn entries(&self) -> impl Iterator<Item = &'static Entry> {
        self.entries.iter().copied()
    }

    /// Whether some entry is about this very kind.
    pub fn is_known(&self) -> bool {
        self.entries()
            .any(|entry| entry.kinds.0.iter().any(|name| !name.kind.starts_with('*')))
    }

    /// What the kind is for, if that matters to a copy.
    pub fn purpose(&self) -> Option<Purpose> {
        self.entries().find_map(|entry| entry.purpose)
    }

    /// Whether the run has the kind's CRD.
    pub fn has_definition(&self) -> bool {
        self.is_defined_as_cluster_scoped.is_some()
    }

    /// Whether its CRD, or else an entry, says that the kind has no namespace. Kubernetes' schema says it for others.
    pub fn is_cluster_scoped(&self) -> bool {
        self.is_defined_as_cluster_scoped
            .unwrap_or_else(|| self.entries().any(|entry| entry.cluster_scoped))
    }

    /// The rule for its names.
    pub fn limit(&self) -> &'static Limit {
        static USUAL: LazyLock<Limit> = LazyLock::new(|| Limit {
            length: Some(253),
            syntax: NameSyntax::Subdomain,
            reason: "it is a DNS subdomain".to_owned(),
        });
        self.entries()
            .find_map(|entry| entry.limit.as_ref())
            .unwrap_or(&USUAL)
    }

    fn fixed(&self) -> impl Iterator<Item = &'static Fixed> {
        self.entries().flat_map(|entry| &entry.fixed)
    }

    /// Whether this part of the identity of `object`, which is called `name`, must stay as it is.
    pub fn is_fixed(&self, identity: Identity, object: Node<'_>, name: &str) -> bool {
        self.fixed().any(|fixed| {
            (identity == Identity::Name || fixed.and_namespace)
                && fixed.names.allow(name)
                && fixed.when.holds(&Default::default(), object, object)
        })
    }

    /// Whether every namespace has an object of this kind and name.
    pub fn is_in_every_namespace(&self, name: &str) -> bool {
        self.fixed()
            .any(|fixed| fixed.in_every_namespace && fixed.names.has(name))
    }

    /// Why this part of the identity of `object` cannot change, if so.
    pub fn refusal(&self, change: Identity, object: Node<'_>) -> Option<&'static Refusal> {
        let mut refusals = self.entries().flat_map(|entry| &entry.refuses);
        refusals.find(|refusal| refusal.change == change && !refusal.unless.any(object, object))
    }

    /// Whether `object` acts on its whole namespace.
    pub fn governs(&self, object: Node<'_>) -> bool {
        let mut rules = self.entries().filter_map(|entry| entry.governs.as_ref());
        rules.any(|rule| rule.when.holds(&rule.unless, object, object))
    }

    /// Whether `object` has a mark that turns this part off.
    pub fn is_disabled_in(&self, object: Node<'_>) -> bool {
        self.entries()
            .any(|entry| entry.disabled_by.any(object, object))
    }
}
