//! Refuses new names and namespaces that the cluster, or a controller, would not take.

use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::fast::RandomState;

use super::limits::NameLimit;
use super::request::Rename;
use crate::catalog::{Identity, NameSyntax};
use crate::diagnostics::{Diagnostics, Problem, Result};
use crate::graph::{Former, Object, ObjectId, Objects, Options};
use crate::resource::Resources;
use crate::resource::names::MAX_LABEL;

/// What a function's own keys offer against each mistake.
#[derive(Clone, Copy)]
pub struct WaysOut {
    pub too_long: &'static str,
    pub collision: &'static str,
}

impl Rename<'_, '_> {
    /// Reports each name that its kind does not allow. Says whether the objects still have identities of their own.
    pub(super) fn validate(
        &self,
        ways_out: WaysOut,
        adds_hashes: bool,
        diagnostics: &Diagnostics,
    ) -> bool {
        // One error for each item is enough: what it makes would fail for the same reason.
        let mut failed = HashSet::default();
        for (id, object) in self
            .objects
            .iter()
            .filter(|(id, _)| self.change(*id).is_some())
        {
            if let Err(problem) = self.check_identity(id, object, ways_out, adds_hashes)
                && failed.insert(object.resource.id())
            {
                diagnostics.error(object.resource.blame(problem));
            }
        }
        let collisions = self.collisions();
        for id in &collisions {
            let problem = Problem::new("two objects would have this name")
                .field("metadata.name")
                .help(ways_out.collision);
            diagnostics.error(self.objects.get(*id).resource.blame(problem));
        }
        collisions.is_empty()
    }

    fn check_identity(
        &self,
        id: ObjectId,
        object: &Object<'_>,
        ways_out: WaysOut,
        adds_hashes: bool,
    ) -> Result<()> {
        if self.is_renamed(id) {
            let limit = NameLimit::of(object);
            let limit = if adds_hashes {
                limit.with_hash_added()
            } else {
                limit
            };
            let field = match object.making.and_then(|making| making.given_at) {
                Some(field) => self
                    .objects
                    .resources
                    .tree
                    .node(field)
                    .path(object.resource.id()),
                None => "metadata.name".to_owned(),
            };
            limit
                .check(object, self.name(id), ways_out.too_long)
                .map_err(|problem| problem.field(field))?;
        }
        let namespace = self.namespace(id);
        let is_allowed = NameSyntax::Label.allows(namespace) && namespace.len() <= MAX_LABEL;
        if namespace != object.namespace
            && !is_allowed
            && !namespace.is_empty()
            && !namespace.contains('$')
        {
            let cause = format!(
                "the new namespace, `{namespace}`, must be at most {MAX_LABEL} {}",
                NameSyntax::Label.described()
            );
            return Err(Problem::new(cause)
                .field("metadata.namespace")
                .help("a variable becomes fit for a name with |slug"));
        }
        Ok(())
    }

    /// The changed items that get the identity of another. Two that had the same one before may keep doing so.
    fn collisions(&self) -> Vec<ObjectId> {
        let identity = |id| {
            (
                self.objects.get(id).group,
                self.objects.get(id).kind,
                self.home(id),
                self.name(id),
            )
        };
        let was = |id| (&*self.objects.get(id).name, self.objects.get(id).home);
        // Sorting by a hash takes a fraction of the memory that a map of identities would. Unchanged items come first.
        let hasher = RandomState::default();
        let items = self
            .objects
            .items()
            .map(|(id, _)| id)
            .filter(|id| !self.is_left_out(*id) && !self.name(*id).is_empty());
        let mut sorted: Vec<_> = items
            .map(|id| (hasher.hash_one(identity(id)), self.change(id).is_some(), id))
            .collect();
        sorted.sort_unstable();
        let mut collisions = Vec::new();
        for alike in sorted
            .chunk_by(|a, b| a.0 == b.0)
            .filter(|alike| alike.len() > 1)
        {
            for (.., id) in alike {
                let holder = alike
                    .iter()
                    .find(|(.., other)| identity(*other) == identity(*id));
                if holder.is_some_and(|(.., holder)| was(*holder) != was(*id)) {
                    collisions.push(*id);
                }
            }
        }
        collisions.sort_unstable();
        collisions
    }

    /// Reports each change that a controller cannot live with.
    pub(super) fn check_controllers(&self, diagnostics: &Diagnostics) {
        for (id, item) in self.objects.items() {
            let changes = [
                (self.is_renamed(id), Identity::Name, "name"),
                (self.is_moved(id), Identity::Namespace, "namespace"),
            ];
            for (_, identity, key) in changes.into_iter().filter(|(is_changed, ..)| *is_changed) {
                if let Some(refusal) = item.facts.refusal(identity, item.resource.0) {
                    let problem = Problem::new(format!("cannot change: {}", refusal.cause))
                        .help(&refusal.help);
                    diagnostics.error(
                        item.resource
                            .blame(problem.field(format!("metadata.{key}"))),
                    );
                }
            }
            if let Some(source) = item
                .derivation
                .as_ref()
                .and_then(|derivation| derivation.source)
                && (self.is_moved(id) || self.is_moved(source))
                && self.home(id) != self.home(source)
            {
                let source = self.objects.get(source);
                let cause = format!(
                    "{}/{} looks for this object in its own namespace, and only one of the two moves",
                    source.kind, source.name
                );
                diagnostics.error(
                    item.resource.blame(
                        Problem::new(cause)
                            .field("metadata.namespace")
                            .help("move both, or neither"),
                    ),
                );
            }
        }
    }
}

/// For a step that fills in names, and follows nothing. `former` has what the names were before.
pub fn check_written_names(
    resources: &Resources,
    former: &Former,
    ways_out: WaysOut,
    diagnostics: &Diagnostics,
) {
    let objects = Objects::new(
        resources,
        Options {
            former,
            ..Options::default()
        },
    );
    let mut rename = Rename::new(&objects);
    for (id, item) in objects
        .items()
        .filter(|(_, item)| former.contains_key(&item.resource.id()))
    {
        // What never reaches a cluster may have any name.
        if !item.resource.is_local_config() {
            rename.set_name(id, item.resource.name().to_owned(), Default::default());
            rename.set_namespace(id, item.resource.namespace().to_owned());
        }
    }
    rename.derive_made_names();
    rename.validate(ways_out, false, diagnostics);
}
