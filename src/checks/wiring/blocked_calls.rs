//! `blocked-call`: a call that the manifests show, and that the input's NetworkPolicies forbid.

use foldhash::HashMap;

use crate::catalog::Purpose;
use crate::checks::calls::{Call, Callee, STAND_INS, Target, calls, keep_of_each_sort};
use crate::checks::finding::{Finding, described, is_checked, runs_pods_as_written, sort_key};
use crate::checks::network_policies::{Policies, Unlabelled};
use crate::diagnostics::Code;
use crate::graph::{Graph, ObjectId};

pub fn find(graph: &Graph<'_>) -> Vec<Finding> {
    let policies = Policies::new(graph, &|policy| policy.is_input(), Unlabelled::MayBePicked);
    // Policies add up, so another project's may allow what these do not.
    let has_other_policies = graph
        .objects
        .input()
        .any(|(_, item)| item.facts.purpose() == Some(Purpose::NetworkPolicy));
    if policies.is_empty() || has_other_policies {
        return Vec::new();
    }
    let mut targets_of = HashMap::default();
    let mut findings = Vec::new();
    for mut call in calls(graph)
        .into_iter()
        .filter(|call| is_checked(graph, call.holder))
    {
        call.callers.sort_by_key(|caller| sort_key(graph, *caller));
        keep_of_each_sort(&mut call.callers, 1, |caller| policies.sort_of(*caller));
        for callee in &call.callees {
            let targets = targets_of
                .entry(callee.key())
                .or_insert_with(|| judged_targets(graph, &policies, callee));
            findings.extend(blocked(graph, &policies, &call, callee, targets));
        }
    }
    findings
}

fn judged_targets<'t>(
    graph: &Graph<'t>,
    policies: &Policies<'_, '_>,
    callee: &Callee<'_>,
) -> Vec<Target<'t>> {
    let mut targets = callee.targets(graph);
    targets.retain(|target| {
        // A Service often picks the pods of its app's Jobs too, which take no requests.
        let purpose = graph.objects.get(target.workload).facts.purpose();
        is_judged(graph, target.workload) && purpose != Some(Purpose::Job)
    });
    targets.sort_by_key(|target| sort_key(graph, target.workload));
    keep_of_each_sort(&mut targets, STAND_INS, |target| {
        (policies.sort_of(target.workload), target.ports.clone())
    });
    targets
}

/// Of the workloads that share a file of addresses, each calls only some. So a call counts if none of them may make it.
fn blocked<'t>(
    graph: &Graph<'_>,
    policies: &Policies<'_, 't>,
    call: &Call<'_>,
    callee: &Callee<'_>,
    targets: &[Target<'t>],
) -> Option<Finding> {
    let callers = &call.callers;
    for &Target {
        workload,
        ref ports,
    } in targets
    {
        let blocking = |caller: &ObjectId| {
            let each_port: Option<Vec<_>> = ports
                .iter()
                .map(|port| policies.blocking(*caller, workload, *port))
                .collect();
            each_port?
                .first()
                .copied()
                .filter(|_| *caller != workload && is_judged(graph, *caller))
        };
        let Some(policy) = callers.first().and_then(blocking) else {
            continue;
        };
        if callers.iter().all(|caller| blocking(caller).is_some()) {
            let [policy_name, caller, callee_name] =
                [policy, callers[0], workload].map(|id| described(&graph.objects, id));
            let cause =
                format!("{policy_name} keeps {caller} from calling {callee_name} at this address");
            let help = "let a policy allow the call, at the pod's own port; or `accept` this, if the call is never made";
            return Some(
                Finding::warning(
                    Code::BlockedCall,
                    call.holder,
                    graph.field(callee.edge),
                    cause,
                    help,
                )
                .with(callee.service),
            );
        }
    }
    None
}

/// An operator's pods have labels that the input does not show, and no policy applies to a pod on the node's network.
fn is_judged(graph: &Graph<'_>, workload: ObjectId) -> bool {
    runs_pods_as_written(graph, workload)
        && graph
            .outline(workload)
            .pods
            .iter()
            .all(|pod| pod.text_at(&["hostNetwork"]) != "true")
}
