//! Words for a path that stops before its end.

use super::{Dialect, Step};
use crate::diagnostics::{Problem, nearest};
use crate::yaml::{Kind, Node};

pub fn stopped_at(step: &Step, found: &str) -> Problem {
    Problem::new(format!(
        "stopped at step `{step}`: the value before it is {found}"
    ))
}

pub fn wrong_shape(step: &Step, found: Kind, dialect: Dialect) -> Problem {
    let help = match found {
        Kind::List if *step != Step::Key("-".to_owned()) => {
            "pick elements first, with an index, `*` or [name=value]"
        }
        Kind::Map | Kind::List | Kind::String if dialect.is_builtin() => {
            "correct the path; in kustomize's own kinds it may take only kustomize's steps"
        }
        Kind::Map => "[name=value] picks from a list; name one of the map's keys",
        _ => "end the path before that step",
    };
    stopped_at(step, found.described()).help(help)
}

pub fn not_found(step: &Step, node: Node<'_>, creating: bool, may_name_keys: bool) -> Problem {
    let cause = match (step, node.kind()) {
        (_, Kind::Null) => "the value before it is null".to_owned(),
        (Step::Index(..), Kind::List) => {
            format!("the list's length is {}", node.children().count())
        }
        (Step::Filter(..), _) => "no element matches".to_owned(),
        (Step::Each | Step::Last, Kind::List) | (Step::Each, _) => {
            "there are no elements".to_owned()
        }
        _ => match step
            .key()
            .and_then(|key| nearest(key, node.children().filter_map(Node::shown_key)))
        {
            Some(near) if may_name_keys => {
                format!("there is no such key, though there is `{near}`")
            }
            _ => "there is no such key".to_owned(),
        },
    };
    let limit = match step {
        _ if !creating => "",
        Step::Last => "; to add an element, write [=value] or [name=value] in place of `-`",
        _ => "; `create` cannot make elements for a wildcard or a regex, or skip an index",
    };
    Problem::new(format!("stopped at step `{step}`: {cause}{limit}"))
}

/// A search can end at a string, and from one level deeper go on into the file that the string holds.
pub(super) fn reached_twice() -> Problem {
    Problem::new("the path reaches this string in two ways, and one write would undo the other")
        .help("name more keys before or after the **")
}
