//! One pointer from a field to objects.

use std::ops::Range;

use super::object::ObjectId;
use crate::catalog::{Reference, Spelling};
use crate::yaml::NodeId;

/// What an edge leads to.
#[derive(Clone, Debug, PartialEq)]
pub enum Reach {
    /// No object of the input, nor one that it makes.
    Nothing,
    /// One object.
    One(ObjectId),
    /// Several. The name is ambiguous, unless they fare alike.
    Many(Vec<ObjectId>),
}

impl Reach {
    /// The objects, however many.
    pub fn objects(&self) -> &[ObjectId] {
        match self {
            Self::Nothing => &[],
            Self::One(object) => std::slice::from_ref(object),
            Self::Many(objects) => objects,
        }
    }

    /// Whether it leads to no object.
    pub fn is_nothing(&self) -> bool {
        *self == Self::Nothing
    }
}

impl FromIterator<ObjectId> for Reach {
    fn from_iter<I: IntoIterator<Item = ObjectId>>(objects: I) -> Self {
        let mut objects = objects.into_iter();
        match (objects.next(), objects.next()) {
            (None, _) => Self::Nothing,
            (Some(one), None) => Self::One(one),
            (Some(first), Some(second)) => {
                Self::Many([first, second].into_iter().chain(objects).collect())
            }
        }
    }
}

/// Why something may be a reference, and cannot be followed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PossibleReference {
    /// A word is spelled like the name, and nothing says that it means the object.
    Spelling,
    /// A query has the name of a Service as that of a job.
    Monitored,
    /// A word is spelled like one of the app's namespaces, and may be another system's.
    Namespace,
    /// It would reach the object, but only one of the two has a namespace.
    NoNamespace,
    /// A placeholder stands where the namespace would be.
    OpenNamespace,
    /// The object is not in the namespace in which the controller usually looks.
    ControllerNamespace,
}

/// How an edge points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    /// By the object's name.
    Name {
        /// kustomize will correct the field itself, once the functions have run.
        is_corrected: bool,
    },
    /// The field holds a namespace's name, whether or not that Namespace is in the input. In an address such as
    /// `*.shop.svc`, that is the edge's namespace too.
    Namespace,
    /// A text that the app reads has one of the app's namespaces, under a key that plainly means Kubernetes' own.
    LikelyNamespace,
    /// A label of a Namespace has its name, or a selector asks for such a label.
    NamespaceLabel,
    /// By a DNS name.
    Address,
    /// By a variable that Kubernetes gives to pods, such as `DB_SERVICE_HOST`.
    Variable,
    /// Only perhaps.
    Possible(PossibleReference),
}

/// Where a mention has the namespace, or could have it.
#[derive(Clone, Debug)]
pub enum NamespaceSlot {
    /// It has none, and cannot have one, so both objects must be in the same.
    None,
    /// It has none, and needs none.
    Irrelevant,
    /// In the same text.
    Span(Range<usize>),
    /// In a field of its own.
    Field(NodeId),
    /// A placeholder in the same text stands for the referrer's own.
    Own(Range<usize>),
    /// This map can take it under this key.
    NewKey(NodeId, &'static str),
    /// This map can take it under this key, if its schema says so. That is slow to learn, and only a move needs it.
    PerhapsKey(NodeId, &'static str),
    /// The text in this range can be spelled with it.
    Respell(Range<usize>, &'static Spelling),
    /// It can follow the name after a dot, with this ending.
    Suffix(&'static str),
}

/// The text of a field that an edge's ranges are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Text {
    /// The value as it is.
    Value,
    /// The value of a Secret's `data` or of a ConfigMap's `binaryData`, decoded.
    Decoded,
    /// The field's key.
    Key,
}

/// The namespaced object that a name which reaches nothing was looking for.
#[derive(Clone, Debug)]
pub struct WantedTarget {
    pub kind: String,
    pub namespace: String,
    /// The mention looks in its own namespace, and a copy can make it look in the original's.
    pub can_point_back: bool,
}

/// One word of a field.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Start {
    field: NodeId,
    text: Text,
    offset: usize,
}

/// One mention of an object.
#[derive(Clone)]
pub struct Edge {
    /// The item that has the field.
    pub from: ObjectId,
    pub field: NodeId,
    pub text: Text,
    /// Where the text has the name. For one of a series, that leaves out the number.
    pub name: Range<usize>,
    pub namespace: NamespaceSlot,
    pub link: Link,
    /// It is an address with a pod's name before the Service's.
    pub is_below_pod: bool,
    /// The port that an address has.
    pub port: Option<u16>,
    pub reach: Reach,
    /// The catalog's row for the field.
    pub row: Option<&'static Reference>,
    /// The config lists the field under `references`.
    pub is_listed: bool,
    pub wanted_target: Option<Box<WantedTarget>>,
}

impl Edge {
    /// An edge in a field's plain value, that has no namespace and no row.
    pub(super) fn new(
        from: ObjectId,
        field: NodeId,
        name: Range<usize>,
        link: Link,
        reach: Reach,
    ) -> Self {
        let namespace = NamespaceSlot::Irrelevant;
        Self {
            from,
            field,
            text: Text::Value,
            name,
            namespace,
            link,
            is_below_pod: false,
            port: None,
            reach,
            row: None,
            is_listed: false,
            wanted_target: None,
        }
    }

    /// The word at which it starts.
    pub(super) fn start(&self) -> Start {
        Start {
            field: self.field,
            text: self.text,
            offset: self.name.start,
        }
    }

    /// Whether its object redirects the traffic of what it reaches.
    pub fn steers(&self) -> bool {
        self.row.is_some_and(|row| row.steers)
    }

    /// Whether a copy takes it for the name of a namespace.
    pub fn is_namespace(&self) -> bool {
        matches!(
            self.link,
            Link::Namespace | Link::LikelyNamespace | Link::NamespaceLabel
        )
    }

    /// Whether it certainly means an object, and not only a namespace.
    pub fn is_reference(&self) -> bool {
        matches!(
            self.link,
            Link::Name { .. } | Link::Address | Link::Variable
        )
    }
}
