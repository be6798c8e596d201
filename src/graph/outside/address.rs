//! One mention of something that the manifests do not have.

use std::ops::Range;

use super::stores::Store;
use crate::graph::edge::Text;
use crate::graph::object::ObjectId;
use crate::yaml::NodeId;

/// What an address names.
#[derive(Clone, Copy, PartialEq)]
pub enum Destination {
    Host,
    /// A store at an IPv6 address.
    Ipv6,
    Bucket,
    /// A Cloud SQL instance, which a proxy in the pod connects to.
    Instance,
    /// A store that has a name in a cloud account, such as a queue.
    Named,
    /// A Service of the graph, which the text takes for a store.
    Service(ObjectId),
}

/// One mention of a store, or of something that the manifests do not have.
pub struct OutsideAddress {
    pub from: ObjectId,
    pub field: NodeId,
    pub text: Text,
    /// Where the text has the name.
    pub span: Range<usize>,
    /// The name of the host, the bucket or the instance.
    pub name: String,
    pub port: Option<String>,
    pub destination: Destination,
    pub store: Option<&'static Store>,
}

impl OutsideAddress {
    /// Whether it is looked up in the pod's own namespace, where the graph has nothing of that name.
    pub fn is_short(&self) -> bool {
        self.destination == Destination::Host && !self.name.contains('.')
    }
}
