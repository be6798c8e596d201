//! What a rename asks the user about, and its words for that.

use super::request::Rename;
use crate::diagnostics::Problem;
use crate::graph::{Edge, Graph, ObjectId, PossibleReference, Text};
use crate::yaml::NodeId;

const FOLLOW_OR_ACCEPT: &str =
    "if it does, make it follow with `references`; if not, `accept` this";

/// A place that may mean something which has changed, and that has not followed.
#[derive(Clone)]
pub struct Question {
    /// The root of the item that has the place.
    pub item: NodeId,
    pub field: NodeId,
    /// The first label of the old name, in lower case.
    pub name: String,
    pub cause: String,
    pub help: &'static str,
    /// The kind for the entry of `references` that makes it follow, if one would.
    pub kind: Option<String>,
}

/// Why the policy asks about an edge.
#[derive(Clone, Copy)]
pub(super) enum Cause {
    /// It may mean a namespace that has a new name.
    Namespace,
    /// It may mean this object, which has changed.
    Possible(PossibleReference, ObjectId),
    /// It may mean this Service, which is no longer in the same namespace.
    Parted(ObjectId),
    /// It means this object, and nothing says whether the two are still in one namespace.
    PerhapsParted(ObjectId),
    /// It means this object, which its maker usually makes, though the input cannot show that.
    Unseen(ObjectId),
}

/// The start of each cause. The same words for the same name make one message of all its places.
pub(super) fn may_mean(old: &str, meaning: &str) -> String {
    format!("{old} may mean {meaning}, and would stay as it is")
}

/// What a message calls a namespace that has a new name.
pub(super) const OLD_NAMESPACE: &str = "the namespace that the objects leave";

impl<'t> Rename<'_, 't> {
    pub(super) fn question(&self, graph: &Graph<'t>, edge: &Edge, cause: Cause) -> Question {
        let old = graph.text(edge, &edge.name).to_ascii_lowercase();
        let mut help = FOLLOW_OR_ACCEPT;
        let words = match cause {
            Cause::Namespace => may_mean(&old, OLD_NAMESPACE),
            Cause::Possible(why, target) => {
                if why == PossibleReference::NoNamespace {
                    help = "if it does, set the namespace before the rename, or use `references`; if not, `accept` this";
                }
                may_mean(&old, &self.meaning(target)) + reason(why)
            }
            Cause::Parted(target) => self
                .parting(edge.from, target)
                .saying(&format!("and {old} may mean it"))
                .parts()
                .cause
                .clone(),
            Cause::PerhapsParted(target) => {
                help = "if they are applied to different namespaces, give both a namespace first; if not, `accept` this";
                self.parting(edge.from, target)
                    .saying("and the mention would stay as it is")
                    .parts()
                    .cause
                    .clone()
            }
            Cause::Unseen(target) => {
                let object = self.objects.get(target);
                let maker = self.described(self.objects.item_of(target));
                may_mean(
                    &old,
                    &format!("a {} that {maker} names after itself", object.kind),
                )
            }
        };
        let kind = match cause {
            _ if edge.text == Text::Key && graph.field(edge).as_str().is_none() => None,
            Cause::Namespace => Some("Namespace"),
            Cause::Possible(_, target) | Cause::Parted(target) | Cause::Unseen(target) => {
                Some(self.kind_to_list(target))
            }
            Cause::PerhapsParted(_) => None,
        };
        Question {
            item: self.objects.get(edge.from).resource.id(),
            field: edge.field,
            name: old
                .split('.')
                .next()
                .unwrap_or("")
                .trim_end_matches('-')
                .to_owned(),
            cause: words,
            help,
            kind: kind.map(str::to_owned),
        }
    }

    /// The kind by which an entry of `references` means the object. Numbered pods go by their maker's.
    fn kind_to_list(&self, id: ObjectId) -> &'t str {
        let object = self.objects.get(id);
        if object.is_series() {
            self.objects.get(self.objects.item_of(id)).kind
        } else {
            object.kind
        }
    }

    /// What a question calls the object that an old name may mean.
    pub(super) fn meaning(&self, id: ObjectId) -> String {
        let object = self.objects.get(id);
        let maker = self.objects.get(self.objects.item_of(id));
        match self.copying {
            Some(_) if object.is_series() => {
                format!(
                    "the original's {}s of {}/{}",
                    object.kind, maker.kind, maker.name
                )
            }
            Some(_) => format!("the original's {}/{}", object.kind, object.name),
            None => self.described(id),
        }
    }

    /// The object by the name that it will have.
    pub(super) fn described(&self, id: ObjectId) -> String {
        let object = self.objects.get(id);
        match object.making {
            Some(making) if object.is_series() => {
                format!("the {}s of {}", object.kind, self.described(making.maker))
            }
            Some(making) => format!(
                "the {} {} of {}",
                object.kind,
                self.name(id),
                self.described(making.maker)
            ),
            None => format!("{}/{}", object.kind, self.name(id)),
        }
    }

    /// The start of a message about two objects that a move separates.
    pub(super) fn parting(&self, referrer: ObjectId, target: ObjectId) -> Problem {
        let target_place = self.whereabouts(target);
        let own_place = self.whereabouts(referrer);
        Problem::new(format!(
            "{} {target_place}, while this object {own_place},",
            self.described(target)
        ))
    }

    fn whereabouts(&self, id: ObjectId) -> String {
        match self.namespace(id) {
            "" if self.objects.usual_namespace.is_none() => "states no namespace".to_owned(),
            _ => format!("will be in {}", self.home(id)),
        }
    }
}

/// Why an edge is only possible, as the end of a cause.
fn reason(why: PossibleReference) -> &'static str {
    match why {
        PossibleReference::NoNamespace => " because only one of the two has a namespace",
        PossibleReference::OpenNamespace => " because a placeholder follows it",
        PossibleReference::ControllerNamespace => {
            " because that is not where the controller is usually installed"
        }
        PossibleReference::Spelling
        | PossibleReference::Namespace
        | PossibleReference::Monitored => "",
    }
}
