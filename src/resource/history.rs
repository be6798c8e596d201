//! What kustomize records, in annotations, of an object's way through the build.

use super::{Caller, Edit, Reason, Resource, Resources, or_default};
use crate::diagnostics::Result;
use crate::yaml::{Node, NodeId};

const NAMES: &str = "internal.config.kubernetes.io/previousNames";
const KINDS: &str = "internal.config.kubernetes.io/previousKinds";
const NAMESPACES: &str = "internal.config.kubernetes.io/previousNamespaces";
const PREFIXES: &str = "internal.config.kubernetes.io/prefixes";
const SUFFIXES: &str = "internal.config.kubernetes.io/suffixes";

impl<'t> Resource<'t> {
    /// Whether it has the mark that kustomize puts on what it hands to a function.
    pub fn is_from_kustomize(self) -> bool {
        self.annotation("kustomize.config.k8s.io/id").is_some()
    }

    /// Whether it has the mark that `kpt fn render` puts on what it hands to a function, and `kpt fn eval` does not.
    pub fn is_from_kpt_render(self) -> bool {
        self.annotation("internal.config.kubernetes.io/package-path")
            .is_some()
    }

    /// Whether kustomize will add a content hash to the name once every function has run.
    pub fn awaits_hash(self) -> bool {
        self.annotation(History::NEEDS_HASH) == Some("enabled")
    }

    /// Whether one of kustomize's generators has made it.
    pub fn is_generated(self) -> bool {
        self.awaits_hash()
            || self
                .annotation("internal.config.kubernetes.io/generatorBehavior")
                .is_some()
    }

    fn recorded(self, key: &str) -> impl Iterator<Item = &'t str> + use<'t> {
        self.annotation(key)
            .into_iter()
            .flat_map(|list| list.split(','))
    }

    /// Each earlier name with its namespace, oldest first. kustomize writes `default` for no namespace.
    pub fn earlier_names(self) -> impl Iterator<Item = (&'t str, &'t str)> {
        self.recorded(NAMES).zip(
            self.recorded(NAMESPACES)
                .chain(std::iter::repeat("default")),
        )
    }

    /// Each earlier kind, with the name and namespace that went with it.
    pub fn earlier_kinds(self) -> impl Iterator<Item = (&'t str, (&'t str, &'t str))> {
        self.recorded(KINDS).zip(self.earlier_names())
    }

    /// The annotations that hold pieces of earlier names and kinds.
    pub fn history(self) -> impl Iterator<Item = Node<'t>> {
        [NAMES, KINDS, NAMESPACES, PREFIXES, SUFFIXES]
            .into_iter()
            .filter_map(move |key| self.annotations()?.get(key))
    }
}

/// One rename, as kustomize needs it for hashes, patches by the old name and its own fix-up of references.
pub struct History {
    pub old_name: String,
    /// Empty if it had none.
    pub old_namespace: String,
    /// What was put around the old name, by which kustomize tells the copies of a base apart.
    pub prefix: String,
    pub suffix: String,
}

impl History {
    /// The annotation of an object to whose name kustomize has yet to add a hash.
    pub const NEEDS_HASH: &'static str = "internal.config.kubernetes.io/needsHashSuffix";

    /// Writes nothing under another caller: kpt would save these annotations in the user's files.
    pub fn record(&self, resources: &mut Resources, id: NodeId) -> Result<()> {
        let resource = resources.get(id);
        // kustomize has not yet marked an object that an earlier step of a pipeline made.
        let is_kustomizes = resource.is_from_kustomize()
            || resources.caller == Caller::Kustomize && resource.0.is_added();
        if !is_kustomizes {
            return Ok(());
        }
        let Some(annotations) = resource.annotations().map(Node::id) else {
            return Ok(());
        };
        let additions = [
            (NAMES, self.old_name.as_str()),
            (KINDS, resource.kind()),
            (NAMESPACES, or_default(&self.old_namespace)),
            (PREFIXES, &self.prefix),
            (SUFFIXES, &self.suffix),
        ];
        let lists: Vec<_> = additions
            .into_iter()
            .filter(|(_, more)| !more.is_empty())
            .map(|(key, more)| {
                (
                    key,
                    resource
                        .recorded(key)
                        .chain([more])
                        .collect::<Vec<_>>()
                        .join(","),
                )
            })
            .collect();
        for (key, list) in lists {
            resources.apply(Edit::insert(annotations, key, list, Reason::Bookkeeping))?;
        }
        Ok(())
    }
}

/// The prefixes and suffixes that an object came through, which tell the copies of one base apart.
#[derive(PartialEq)]
pub struct Lineage<'t>([Vec<&'t str>; 2]);

impl<'t> Lineage<'t> {
    fn of(resource: Resource<'t>) -> Self {
        Self([PREFIXES, SUFFIXES].map(|key| resource.recorded(key).collect()))
    }

    /// Inner layers come first in the lists, so two objects of one layer differ only at the front.
    fn shares_outer_layers(&self, other: &Self) -> bool {
        self.0
            .iter()
            .zip(&other.0)
            .all(|(a, b)| a.ends_with(b) || b.ends_with(a))
    }

    /// Of several candidates, keeps those that came the same way as `resource`. If none did, all stay.
    pub fn narrow<T>(
        candidates: &mut Vec<T>,
        resource: Resource<'t>,
        of: impl Fn(&T) -> Resource<'t>,
    ) {
        if candidates.len() < 2 {
            return;
        }
        let own = Self::of(resource);
        if keep_if_any(candidates, |other| {
            own.shares_outer_layers(&Self::of(of(other)))
        }) {
            keep_if_any(candidates, |other| {
                of(other).namespace() == resource.namespace()
            });
            keep_if_any(candidates, |other| Self::of(of(other)) == own);
        }
    }

    /// Of several candidates, keeps those of the base that lists `member`, or of the bases below that.
    pub fn narrow_to_base(candidates: &mut Vec<Resource<'t>>, member: Resource<'t>) {
        let own = Self::of(member);
        keep_if_any(candidates, |other| {
            Self::of(*other)
                .0
                .iter()
                .zip(&own.0)
                .all(|(its, own)| its.ends_with(own))
        });
        keep_if_any(candidates, |other| Self::of(*other) == own);
        keep_if_any(candidates, |other| other.namespace() == member.namespace());
    }
}

/// Keeps the candidates that pass, unless none does. Says whether one did.
fn keep_if_any<T>(candidates: &mut Vec<T>, passes: impl Fn(&T) -> bool) -> bool {
    let any_passes = candidates.iter().any(&passes);
    if any_passes {
        candidates.retain(passes);
    }
    any_passes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::yaml::Tree;

    /// Of objects with the other lists of prefixes, those that go with the first.
    fn narrowed(prefixes: &[&str]) -> Vec<String> {
        let object =
            |list: &&str| format!("---\nmetadata: {{annotations: {{{PREFIXES}: '{list}'}}}}\n");
        let tree = Tree::parse(prefixes.iter().map(object).collect::<String>()).unwrap();
        let mut objects: Vec<_> = tree.documents().map(Resource).collect();
        let referrer = objects.remove(0);
        Lineage::narrow(&mut objects, referrer, |object| *object);
        objects
            .iter()
            .map(|object| object.annotation(PREFIXES).unwrap().to_owned())
            .collect()
    }

    #[test]
    fn the_copy_that_came_through_the_same_outer_layers_is_meant() {
        assert_eq!(
            narrowed(&["l-,top-", "in-,l-,top-", "r-,top-"]),
            ["in-,l-,top-"]
        );
        assert_eq!(narrowed(&["l-", "in-,l-", "l-"]), ["l-"]);
        assert_eq!(narrowed(&["x-", "l-", "r-"]), ["l-", "r-"]);
    }

    #[test]
    fn a_rename_extends_each_list_only_under_kustomize() {
        let recorded = |mark: &str| {
            let text = format!(
                "kind: Pod\nmetadata: {{annotations: {{{mark}: x, {NAMES}: a, {NAMESPACES}: one}}}}"
            );
            let tree = Tree::parse(text).unwrap();
            let id = tree.documents().next().unwrap().id();
            let mut resources = Resources::new(tree, vec![id], None, Caller::Pipe);
            let history = History {
                old_name: "b".into(),
                old_namespace: "".into(),
                prefix: "".into(),
                suffix: "".into(),
            };
            history.record(&mut resources, id).unwrap();
            resources
                .get(id)
                .earlier_names()
                .map(|(name, namespace)| format!("{namespace}/{name}"))
                .collect::<Vec<_>>()
        };
        assert_eq!(
            recorded("kustomize.config.k8s.io/id"),
            ["one/a", "default/b"]
        );
        assert_eq!(recorded("other"), ["one/a"]);
    }
}
