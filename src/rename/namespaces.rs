//! Which namespaces get a new name.

use foldhash::{HashMap, HashSet};

use super::request::Rename;

impl<'t> Rename<'_, 't> {
    /// Each namespace that all of its members leave for one other, with that other.
    pub fn emptied_namespaces(&self) -> HashMap<&'t str, String> {
        let mut emptied = HashMap::default();
        let mut kept = HashSet::default();
        let mut stated = HashSet::default();
        if !self.objects.items().any(|(id, _)| self.is_moved(id)) {
            return emptied;
        }
        for (id, item) in self.objects.items().filter(|(_, item)| item.is_member()) {
            let destination = emptied
                .entry(item.home)
                .or_insert_with(|| self.home(id).to_owned());
            if !self.is_moved(id) || destination != self.home(id) {
                kept.insert(item.home);
            }
            stated.insert(item.namespace);
        }
        emptied.retain(|namespace, _| stated.contains(namespace) && !kept.contains(namespace));
        emptied
    }

    /// Where the whole app goes, if no object of it has stated a namespace so far.
    pub(super) fn first_namespace(&self) -> Option<&str> {
        let mut destination = None;
        for (id, item) in self.objects.items().filter(|(_, item)| item.is_member()) {
            if !item.namespace.is_empty()
                || *destination.get_or_insert(self.namespace(id)) != self.namespace(id)
            {
                return None;
            }
        }
        destination.filter(|namespace| !namespace.is_empty())
    }

    /// The namespaces that have a new name, for the fields that hold only a namespace.
    pub(super) fn new_namespaces(&self, with_earlier_moves: bool) -> HashMap<String, String> {
        if let Some(copying) = self.copying {
            return copying.namespaces.clone();
        }
        let mut namespaces: HashMap<_, _> = self
            .emptied_namespaces()
            .into_iter()
            .chain(self.renamed_namespaces())
            .map(|(old, new)| (old.to_owned(), new))
            .collect();
        if !with_earlier_moves {
            return namespaces;
        }
        let mut moves = HashMap::default();
        let mut ruled_out = HashSet::default();
        // kustomize writes `default` for an object that had no namespace.
        ruled_out.insert("default");
        for (id, item) in self.objects.items() {
            let is_namespace = item.is("", "Namespace");
            let (now, new) = if is_namespace {
                (&*item.name, self.name(id))
            } else {
                (item.home, self.home(id))
            };
            ruled_out.insert(now);
            for (name, namespace) in item.earlier_names() {
                let old = if is_namespace { name } else { namespace };
                if !new.is_empty() && *moves.entry(old).or_insert(new) != new {
                    ruled_out.insert(old);
                }
            }
        }
        moves.retain(|old, _| !ruled_out.contains(old));
        namespaces.extend(
            moves
                .into_iter()
                .map(|(old, new)| (old.to_owned(), new.to_owned())),
        );
        namespaces
    }
}
