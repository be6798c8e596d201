//! Objects whose place or name cannot safely change: `unknown-namespace`, `unknown-kind`, `sealed-secret`, and the
//! `shared-claim` of one that deploys others.

use super::comparison::Comparison;
use crate::catalog::Identity;
use crate::checks::finding::{Finding, name_field};
use crate::diagnostics::Code;
use crate::graph::{Edge, Link, NamespaceSlot, ObjectId, PossibleReference};
use crate::yaml::Node;

const SAY_WHERE: &str = "say with `from` where the original runs";

pub(super) fn find(comparison: &Comparison<'_, '_>) -> Vec<Finding> {
    let before = comparison.before;
    let mut findings = Vec::new();
    for (old, copy) in comparison.pairs() {
        let item = before.objects.get(old);
        let field = name_field(&before.objects, old);
        let changes = [
            (comparison.is_renamed(old), Identity::Name),
            (comparison.is_moved(copy), Identity::Namespace),
        ];
        let mut changed = changes.into_iter().filter(|(is_changed, _)| *is_changed);
        if let Some(refusal) =
            changed.find_map(|(_, change)| item.facts.refusal(change, item.resource.0))
        {
            let cause = format!("its copy would be of no use: {}", refusal.cause);
            let help = "alongside, `share` it; for a new namespace, seal it again with `kubeseal --scope cluster-wide`";
            findings.push(Finding::error(Code::SealedSecret, copy, field, cause, help));
        }
        findings.extend(unknown_kind(comparison, old, copy));
        findings.extend(deploys_again(comparison, old, copy));
    }
    if before.objects.usual_namespace.is_none() {
        unknown_namespace(comparison, &mut findings);
    }
    findings
}

fn unknown_kind(comparison: &Comparison<'_, '_>, old: ObjectId, copy: ObjectId) -> Option<Finding> {
    let objects = &comparison.before.objects;
    let item = objects.get(old);
    let (cause, help) = match comparison.is_moved(copy) {
        _ if !item.is_custom || item.facts.is_known() => return None,
        true if !item.namespace.is_empty() || item.facts.has_definition() => return None,
        true => (
            "nothing says that this kind has a namespace; if it has none, the copy would replace the original",
            "give it a namespace, put its CRD in the input, or `share` it if it is the cluster's",
        ),
        false => (
            "krmkit does not know what this kind names, selects and makes, so its copy may act on the original",
            "say `mode: namespace`, or `share` it; if you have read its copy and found it right, `accept` this",
        ),
    };
    Some(Finding::error(
        Code::UnknownKind,
        copy,
        name_field(objects, old),
        cause,
        help,
    ))
}

/// What an object deploys cannot be seen, so only another namespace keeps that apart from the original's.
fn deploys_again(
    comparison: &Comparison<'_, '_>,
    old: ObjectId,
    copy: ObjectId,
) -> Option<Finding> {
    let item = comparison.before.objects.get(old);
    let objects = &comparison.after.objects;
    let target = item
        .facts
        .entries()
        .find_map(|entry| entry.deploys_to.as_ref())?;
    let [was, now] = [item, objects.get(copy)]
        .map(|item| target.get(item.resource.0, item.resource.0).map(Node::text));
    let cause = "its copy would deploy the same objects to the same place, and deleting the copy may delete them";
    let help = "`share` it, and make the preview from the manifests that it deploys";
    (was == now).then(|| {
        Finding::error(
            Code::SharedClaim,
            copy,
            name_field(objects, copy),
            cause,
            help,
        )
        .with(comparison.original(old))
    })
}

/// Why an edge of the original depends on where that runs, if it does.
fn dependence(
    comparison: &Comparison<'_, '_>,
    edge: &Edge,
    is_moved: bool,
) -> Option<&'static str> {
    let graph = comparison.before;
    let referrer = comparison.before.objects.get(edge.from);
    let may_be_own = match edge.link {
        Link::Possible(PossibleReference::NoNamespace) => !graph
            .given_namespace(edge)
            .is_some_and(|given| given.starts_with("kube-")),
        _ if edge.is_namespace() && is_moved => {
            let name = graph.text(edge, &edge.name);
            let is_subject = referrer.kind.ends_with("RoleBinding");
            let is_unstated = name == "default" && graph.objects.is_home("default");
            let is_address = matches!(edge.namespace, NamespaceSlot::Span(_));
            is_unstated
                || (is_subject || is_address)
                    && !name.starts_with("kube-")
                    && !graph.objects.is_home(&name)
        }
        _ => {
            edge.is_reference()
                && graph.given_namespace(edge).is_some()
                && edge
                    .reach
                    .objects()
                    .iter()
                    .any(|id| graph.objects.get(*id).is_home_guessed)
        }
    };
    if may_be_own {
        Some("this may be in the app's own namespace, and nothing says which that is")
    } else if is_moved
        && referrer.is_home_guessed
        && edge
            .wanted_target
            .as_ref()
            .is_some_and(|wanted| wanted.can_point_back)
    {
        Some("what this names stays in the original's namespace, and nothing says which that is")
    } else {
        None
    }
}

fn unknown_namespace(comparison: &Comparison<'_, '_>, findings: &mut Vec<Finding>) {
    let before = comparison.before;
    let is_moved = comparison
        .pairs()
        .any(|(old, copy)| before.objects.get(old).is_home_guessed && comparison.is_moved(copy));
    if !before
        .objects
        .items()
        .any(|(_, item)| item.is_home_guessed && item.is_deployed())
    {
        return;
    }
    for (old, copy) in comparison.pairs() {
        for edge in before.edges_from(old) {
            if let Some(cause) = dependence(comparison, edge, is_moved) {
                findings.push(Finding::error(
                    Code::UnknownNamespace,
                    copy,
                    before.field(edge),
                    cause,
                    SAY_WHERE,
                ));
            }
        }
    }
    let shared = || {
        before
            .objects
            .items()
            .filter(|(id, item)| {
                item.is_home_guessed
                    && item.is_member()
                    && comparison.copy(*id).is_none()
                    && !comparison.is_dropped(*id)
            })
            .map(|(id, _)| id)
    };
    if is_moved
        && let Some(old) = shared()
            .find(|id| before.outline(*id).is_workload)
            .or(shared().next())
    {
        let cause =
            "the copy is to use the original's, and nothing says which namespace that is in";
        let field = name_field(&before.objects, old);
        findings.push(Finding::error(
            Code::UnknownNamespace,
            comparison.original(old),
            field,
            cause,
            SAY_WHERE,
        ));
    }
}
