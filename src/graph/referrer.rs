//! The item whose edges are being found.

use std::cell::{OnceCell, RefCell};

use foldhash::{HashMap, HashSet};

use super::object::{Object, ObjectId};
use super::objects::Objects;
use crate::catalog::Site;
use crate::mentions::Mention;
use crate::yaml::{Node, NodeId};

/// The addresses in one container that have a variable for their Service, by that variable.
pub(super) type AddressesByVariable = HashMap<String, Vec<Mention>>;

/// One item, with what the catalog says about it.
pub struct Referrer<'a, 't> {
    pub objects: &'a Objects<'t>,
    pub id: ObjectId,
    pub object: &'a Object<'t>,
    pub root: Node<'t>,
    pub sites: Vec<Site<'t>>,
    ignored: OnceCell<HashSet<NodeId>>,
    /// For each container that has been asked about.
    pub(super) addresses: RefCell<HashMap<NodeId, AddressesByVariable>>,
}

impl<'a, 't> Referrer<'a, 't> {
    pub fn new(objects: &'a Objects<'t>, id: ObjectId) -> Self {
        let object = objects.get(id);
        let root = object.resource.0;
        let sites = objects
            .resources
            .catalog()
            .sites(&object.facts, root, object.is_custom);
        Self {
            objects,
            id,
            object,
            root,
            sites,
            ignored: OnceCell::new(),
            addresses: RefCell::default(),
        }
    }

    /// Each place at which the item has a part, such as `pod`.
    pub fn parts(&self, part: &str) -> Vec<Node<'t>> {
        let mut places: Vec<_> = self
            .sites
            .iter()
            .filter(|site| site.part == part)
            .map(|site| site.start)
            .collect();
        places.sort_by_key(|place| place.id());
        places.dedup_by_key(|place| place.id());
        places.shrink_to_fit();
        places
    }

    /// Whether the catalog says that the field has the object's own words.
    pub fn ignores(&self, field: Node<'_>) -> bool {
        let ignored = self.ignored.get_or_init(|| ignored_fields(&self.sites));
        field.ancestors().any(|above| ignored.contains(&above.id()))
    }
}

pub fn ignored_fields(sites: &[Site<'_>]) -> HashSet<NodeId> {
    let mut ignored = HashSet::default();
    for site in sites {
        site.entry
            .ignores
            .visit(site.start, &mut |node| _ = ignored.insert(node.id()));
    }
    ignored
}
