//! The new names and namespaces that a step asks for, and those that follow from them.

use foldhash::HashMap;

use super::copying::Copying;
use crate::catalog::Identity;
use crate::graph::{Graph, Lookup, Object, ObjectId, Objects};

/// What changes about one object.
#[derive(Clone, Default)]
pub(super) struct Change {
    pub name: Option<String>,
    pub namespace: Option<String>,
    /// What was put around the old name, for kustomize's history.
    pub affixes: [String; 2],
}

/// The changes of identity in one step, none of which is written yet.
pub struct Rename<'g, 't> {
    /// The objects as they are.
    pub objects: &'g Objects<'t>,
    changes: Vec<Option<Box<Change>>>,
    pub(super) copying: Option<&'g Copying>,
}

impl<'g, 't> Rename<'g, 't> {
    /// A rename that changes nothing so far.
    pub fn new(objects: &'g Objects<'t>) -> Self {
        Self {
            objects,
            changes: vec![None; objects.iter().count()],
            copying: None,
        }
    }

    /// The same, for making a copy.
    pub fn for_copy(objects: &'g Objects<'t>, copying: &'g Copying) -> Self {
        Self {
            copying: Some(copying),
            ..Self::new(objects)
        }
    }

    pub(super) fn is_left_out(&self, id: ObjectId) -> bool {
        self.copying
            .is_some_and(|copying| copying.left_out[self.objects.item_of(id).index()])
    }

    fn change_mut(&mut self, id: ObjectId) -> &mut Change {
        self.changes[id.index()].get_or_insert_default()
    }

    pub(super) fn change(&self, id: ObjectId) -> Option<&Change> {
        self.changes[id.index()]
            .as_deref()
            .filter(|change| change.name.is_some() || change.namespace.is_some())
    }

    /// Whether this part of an item's identity has a meaning of its own, so that it must not be asked to change.
    pub fn is_fixed(&self, id: ObjectId, identity: Identity) -> bool {
        let object = self.objects.get(id);
        object
            .facts
            .is_fixed(identity, object.resource.0, &object.name)
    }

    /// Asks for a new name, for an item or for a made object whose name a field gives.
    pub fn set_name(&mut self, id: ObjectId, name: String, affixes: [String; 2]) {
        let is_new = name != self.objects.get(id).name;
        let change = self.change_mut(id);
        change.name = is_new.then_some(name);
        change.affixes = affixes;
    }

    /// Asks for an item to be moved.
    pub fn set_namespace(&mut self, id: ObjectId, namespace: String) {
        let object = self.objects.get(id);
        if !object.home.is_empty() && namespace != object.namespace {
            self.change_mut(id).namespace = Some(namespace);
        }
    }

    /// The name that the object will have.
    pub fn name(&self, id: ObjectId) -> &str {
        self.change(id)
            .and_then(|change| change.name.as_deref())
            .unwrap_or(&self.objects.get(id).name)
    }

    /// The namespace that the object will state.
    pub fn namespace(&self, id: ObjectId) -> &str {
        self.change(id)
            .and_then(|change| change.namespace.as_deref())
            .unwrap_or(self.objects.get(id).namespace)
    }

    /// The namespace that the object will be in.
    pub fn home(&self, id: ObjectId) -> &str {
        match self.namespace(id) {
            "" => self.objects.get(id).home,
            _ if self
                .objects
                .get(id)
                .making
                .is_some_and(|making| making.row.home.is_some()) =>
            {
                self.objects.get(id).home
            }
            stated => stated,
        }
    }

    pub(super) fn is_renamed(&self, id: ObjectId) -> bool {
        self.change(id).is_some_and(|change| change.name.is_some())
    }

    /// Whether it ends up in another namespace. Stating the one that it was taken to be in is no move.
    pub(super) fn is_moved(&self, id: ObjectId) -> bool {
        self.change(id).is_some() && self.home(id) != self.objects.get(id).home
    }

    /// Whether a move puts two objects of one namespace into different ones.
    pub(super) fn are_parted(&self, referrer: ObjectId, target: ObjectId) -> bool {
        let home = self.objects.get(referrer).home;
        (self.is_moved(referrer) || self.is_moved(target))
            && !home.is_empty()
            && home == self.objects.get(target).home
            && self.home(referrer) != self.home(target)
    }

    /// Each Namespace that is renamed, with its new name.
    pub(super) fn renamed_namespaces(&self) -> HashMap<&'g str, String> {
        let renamed = self
            .objects
            .items()
            .filter(|(id, item)| self.is_renamed(*id) && item.is("", "Namespace"));
        renamed
            .map(|(id, item)| (&*item.name, self.name(id).to_owned()))
            .collect()
    }

    /// Adds the changes that those asked for bring with them.
    pub(super) fn complete(&mut self, graph: &Graph<'t>) {
        let objects = self.objects;
        let namespaces = self.renamed_namespaces();
        for (id, item) in objects.items() {
            if let Some(new) = namespaces.get(item.home)
                && (item.is_member() || item.is_local_config && graph.is_referred_to(id))
                && !self.is_moved(id)
                && self.copying.is_none()
            {
                self.set_namespace(id, new.clone());
            }
        }
        self.treat_duplicates_alike();
        // What is derived from a derived name is ready in the second round.
        for _ in 0..2 {
            for (id, object) in objects.iter() {
                self.derive(id, object);
            }
        }
    }

    /// Gives only the made objects their derived names.
    pub(super) fn derive_made_names(&mut self) {
        for (id, object) in self.objects.iter().filter(|(_, object)| !object.is_item()) {
            self.derive(id, object);
        }
    }

    /// A Helm hook may have the identity of another object, and what names one names both.
    fn treat_duplicates_alike(&mut self) {
        let objects = self.objects;
        for (hook, object) in objects.items().filter(|(_, item)| item.resource.is_hook()) {
            let duplicates: Vec<_> = objects
                .find(Lookup::bare(hook, &object.name), &|other: &Object<'_>| {
                    other.is_item()
                        && other.is(object.group, object.kind)
                        && other.name == object.name
                        && other.home == object.home
                })
                .objects()
                .to_vec();
            if let Some(change) = duplicates
                .iter()
                .find_map(|duplicate| self.change(*duplicate))
                .cloned()
            {
                for duplicate in duplicates {
                    if self.change(duplicate).is_none() && !self.is_left_out(duplicate) {
                        *self.change_mut(duplicate) = change.clone();
                    }
                }
            }
        }
    }

    fn derive(&mut self, id: ObjectId, object: &Object<'_>) {
        if let Some(making) = object.making
            && let Some(namespace) = self
                .change(making.maker)
                .and_then(|change| change.namespace.clone())
        {
            self.set_namespace(id, namespace);
        }
        if let Some(derivation) = &object.derivation
            && let Some(source) = derivation.source
            && (self.is_renamed(source)
                || derivation
                    .second_source
                    .is_some_and(|second| self.is_renamed(second)))
            && !self.is_left_out(id)
        {
            let affixes = self
                .change(source)
                .map(|change| change.affixes.clone())
                .unwrap_or_default();
            let second_name = derivation.second_source.map(|second| self.name(second));
            self.set_name(
                id,
                derivation.apply(self.name(source), second_name),
                affixes,
            );
        }
    }
}
