//! `unnamed-service`, `called-by-shared`, and a Service whose pods the input does not show.

use foldhash::{HashMap, HashSet};

use super::comparison::Comparison;
use crate::checks::calls::{Call, Callee, calls};
use crate::checks::finding::{Finding, name_field};
use crate::diagnostics::Code;
use crate::graph::{Graph, ObjectId};

pub(super) fn find(comparison: &Comparison<'_, '_>) -> Vec<Finding> {
    let before = comparison.before;
    let mut findings = Vec::new();
    let calls = calls(before);
    let mut staying = comparison
        .pairs()
        .filter(|(old, copy)| {
            let service = before.objects.get(*old);
            service.is("", "Service")
                && service.resource.0.text_at(&["spec", "type"]) != "ExternalName"
                && !comparison.is_moved(*copy)
        })
        .peekable();
    if staying.peek().is_some() {
        let named = Named::of(before, &calls);
        let mut is_reached = HashMap::default();
        for (old, copy) in staying {
            let selector = before.label_edges_from(old).first();
            let pods = before.pods_of(old);
            if let Some(selector) = selector.filter(|_| pods.is_empty()) {
                let cause = "this picks no pod of the input, so its copy would send requests to the original's pods";
                let help =
                    "say `mode: namespace`, add the pods to the input, or `share` this Service";
                findings.push(Finding::error(
                    Code::SelectsOriginal,
                    copy,
                    selector.node,
                    cause,
                    help,
                ));
            } else if !named.services.contains(&old)
                && !*is_reached.entry(pods.as_ptr()).or_insert_with(|| {
                    !pods.is_empty() && pods.iter().all(|pod| named.workloads.contains(pod))
                })
            {
                let cause = "no manifest has this Service's address, so it is probably in an image, which would go on calling the original";
                let help = "say `mode: namespace`, which keeps the names; or `share` it; if nothing calls it, `accept` this";
                findings.push(Finding::error(
                    Code::UnnamedService,
                    copy,
                    name_field(&before.objects, old),
                    cause,
                    help,
                ));
            }
        }
    }
    called_by_shared(comparison, &calls, &mut findings);
    findings
}

/// The Services that the manifests show a way to, and their workloads.
struct Named {
    services: HashSet<ObjectId>,
    workloads: HashSet<ObjectId>,
}

impl Named {
    fn of(graph: &Graph<'_>, calls: &[Call<'_>]) -> Self {
        let mut services: HashSet<_> = calls
            .iter()
            .flat_map(|call| &call.callees)
            .map(|callee| callee.service)
            .collect();
        for (id, item) in graph.objects.items() {
            if graph.has_routes(id) {
                services.extend(
                    graph
                        .edges_from(id)
                        .iter()
                        .filter(|edge| edge.is_reference())
                        .flat_map(|edge| edge.reach.objects()),
                );
            } else if matches!(
                item.resource.0.text_at(&["spec", "type"]),
                "NodePort" | "LoadBalancer"
            ) {
                services.insert(id);
            }
        }
        services.retain(|id| graph.objects.get(*id).is("", "Service"));
        let mut lists = HashSet::default();
        let mut workloads = HashSet::default();
        for pods in services
            .iter()
            .map(|service| graph.pods_of(*service))
            .filter(|pods| lists.insert(pods.as_ptr()))
        {
            workloads.extend(pods);
        }
        Self {
            services,
            workloads,
        }
    }
}

fn called_by_shared(
    comparison: &Comparison<'_, '_>,
    calls: &[Call<'_>],
    findings: &mut Vec<Finding>,
) {
    let before = comparison.before;
    let mut seen = HashSet::default();
    for call in calls {
        let Some(Callee { service, edge, .. }) = call
            .callees
            .iter()
            .find(|callee| comparison.copy(callee.service).is_some())
        else {
            continue;
        };
        for caller in call
            .callers
            .iter()
            .filter(|caller| comparison.copy(**caller).is_none() && seen.insert(**caller))
        {
            let is_secret = before.objects.get(call.holder).resource.is_secret();
            let callee = if is_secret {
                "a Service that is copied".to_owned()
            } else {
                comparison.described(*service)
            };
            let cause = format!(
                "this is shared, and has the address of {callee}, so it goes on calling the original's"
            );
            let help = "if the copy needs those calls, copy this too; if not, `accept` this";
            let field = if call.holder == *caller {
                before.field(edge)
            } else {
                name_field(&before.objects, *caller)
            };
            findings.push(Finding::warning(
                Code::CalledByShared,
                comparison.original(*caller),
                field,
                cause,
                help,
            ));
        }
    }
}
