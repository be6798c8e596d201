//! `broken-edge`, for a call that the original may make and that a policy keeps its copy from making.

use std::hash::Hash;

use foldhash::{HashMap, HashSet};

use super::comparison::Comparison;
use super::edges::broken;
use crate::checks::calls::{Call, Callee, STAND_INS, Target, calls, keep_of_each_sort};
use crate::checks::finding::{Finding, sort_key};
use crate::checks::network_policies::{Policies, Unlabelled};
use crate::graph::{Link, ObjectId};

/// The policies that a copy's calls meet.
struct Search<'a, 't> {
    comparison: &'a Comparison<'a, 't>,
    /// The NetworkPolicies of the original alone, and those of both.
    before: Policies<'a, 't>,
    after: Policies<'a, 't>,
    /// The original's policies of other projects, by the workloads that they pick and the namespaces that they govern.
    selecting: HashMap<ObjectId, Vec<ObjectId>>,
    governing: HashMap<&'t str, Vec<ObjectId>>,
}

pub(super) fn find(comparison: &Comparison<'_, '_>) -> Vec<Finding> {
    let search = Search::new(comparison);
    if search.after.is_empty() && !search.has_other_policies() {
        return Vec::new();
    }
    let mut blamed = HashSet::default();
    let mut targets_of = HashMap::default();
    let mut findings = Vec::new();
    for call in calls(comparison.before) {
        for caller in search.callers(&call) {
            for callee in &call.callees {
                let targets = targets_of
                    .entry(callee.key())
                    .or_insert_with(|| search.targets(callee));
                for target in targets.iter().filter(|target| target.workload != caller) {
                    let workload = target.workload;
                    let policy = search
                        .network_policy(caller, target)
                        .or_else(|| search.other_policy(caller, workload));
                    if let Some(policy) = policy
                        && blamed.insert((caller, workload))
                    {
                        findings.push(search.finding(&call, caller, callee, workload, policy));
                    }
                }
            }
        }
    }
    findings
}

impl<'a, 't> Search<'a, 't> {
    fn new(comparison: &'a Comparison<'a, 't>) -> Self {
        let graph = comparison.after;
        let mut search = Self {
            comparison,
            before: Policies::new(graph, &|policy| policy.side == 1, Unlabelled::IsNotPicked),
            after: Policies::new(graph, &|_| true, Unlabelled::IsNotPicked),
            selecting: HashMap::default(),
            governing: HashMap::default(),
        };
        for (id, item) in comparison
            .before
            .objects
            .items()
            .filter(|(_, item)| item.is_custom && item.is_deployed())
        {
            let edges = graph.label_edges_from(comparison.original(id));
            let names_callers = edges.iter().any(|edge| edge.row.peers)
                || !comparison.before.edges_from(id).is_empty();
            if names_callers && item.facts.governs(item.resource.0) {
                search.governing.entry(item.home).or_default().push(id);
            }
            for edge in edges.iter().filter(|edge| {
                names_callers
                    && !edge.row.peers
                    && !edge.row.needs_terms
                    && edge.row.of.0.is_empty()
            }) {
                for workload in edge.picked.items() {
                    search.selecting.entry(workload).or_default().push(id);
                }
            }
        }
        search
    }

    fn has_other_policies(&self) -> bool {
        !self.selecting.is_empty() || !self.governing.is_empty()
    }

    /// The copied callers. Of those that the NetworkPolicies cannot tell apart, one stands for all.
    fn callers(&self, call: &Call<'_>) -> Vec<ObjectId> {
        let comparison = self.comparison;
        let mut callers: Vec<_> = call
            .callers
            .iter()
            .copied()
            .filter(|caller| comparison.copy(*caller).is_some())
            .collect();
        if callers.len() > 1 && !self.has_other_policies() {
            callers.sort_by_key(|caller| sort_key(comparison.before, *caller));
            keep_of_each_sort(&mut callers, STAND_INS, |caller| self.sort_of(*caller));
        }
        callers
    }

    /// The same for the workloads that an address leads to.
    fn targets(&self, callee: &Callee<'_>) -> Vec<Target<'t>> {
        let before = self.comparison.before;
        let mut targets = callee.targets(before);
        if !self.has_other_policies() {
            targets.sort_by_key(|target| sort_key(before, target.workload));
            keep_of_each_sort(&mut targets, STAND_INS, |target| {
                (self.sort_of(target.workload), target.ports.clone())
            });
        }
        targets
    }

    /// All by which the NetworkPolicies can tell a workload of the original's, or its copy, from another.
    fn sort_of(&self, workload: ObjectId) -> impl Eq + Hash + use<'t> {
        let original = self.comparison.original(workload);
        let counterpart = self.comparison.counterpart(workload);
        (
            self.after.sort_of(original),
            self.after.sort_of(counterpart),
        )
    }

    /// The original's NetworkPolicy that lets the original make a call, while it or its copy stops the copy.
    fn network_policy(&self, caller: ObjectId, target: &Target<'t>) -> Option<ObjectId> {
        let comparison = self.comparison;
        let workload = target.workload;
        target.ports.iter().find_map(|&port| {
            let policy = self.after.blocking(
                comparison.counterpart(caller),
                comparison.counterpart(workload),
                port,
            )?;
            let was_allowed = self
                .before
                .blocking(
                    comparison.original(caller),
                    comparison.original(workload),
                    port,
                )
                .is_none();
            comparison.old(policy).filter(|_| was_allowed)
        })
    }

    /// Another project's policy that will apply to the callee, and that knows the caller by something which its copy lacks.
    fn other_policy(&self, caller: ObjectId, workload: ObjectId) -> Option<ObjectId> {
        let target = self.comparison.counterpart(workload);
        let selecting = self.selecting.get(&target).into_iter().flatten();
        let governing = self
            .governing
            .get(self.comparison.after.objects.get(target).home)
            .into_iter()
            .flatten();
        selecting.chain(governing).copied().find(|policy| {
            self.knows_by_labels(*policy, caller) || self.knows_by_name(*policy, caller)
        })
    }

    fn knows_by_labels(&self, policy: ObjectId, caller: ObjectId) -> bool {
        let comparison = self.comparison;
        let edges = comparison
            .after
            .label_edges_from(comparison.original(policy));
        let is_peer = |workload| {
            edges
                .iter()
                .any(|edge| edge.row.peers && edge.picked.has(workload))
        };
        is_peer(comparison.original(caller)) && !is_peer(comparison.counterpart(caller))
    }

    /// By its namespace, or by its account.
    fn knows_by_name(&self, policy: ObjectId, caller: ObjectId) -> bool {
        let comparison = self.comparison;
        let before = comparison.before;
        before.edges_from(policy).iter().any(|edge| {
            if matches!(
                edge.link,
                Link::Namespace | Link::LikelyNamespace | Link::NamespaceLabel
            ) {
                let is_moved = comparison.is_moved(comparison.counterpart(caller));
                return is_moved
                    && before.text(edge, &edge.name) == before.objects.get(caller).home;
            }
            let mut accounts = edge.reach.objects().iter().filter(|id| {
                before.objects.get(**id).is("", "ServiceAccount") && comparison.copy(**id).is_some()
            });
            edge.is_reference()
                && accounts.any(|account| {
                    before
                        .edges_from(caller)
                        .iter()
                        .any(|edge| edge.reach.objects().contains(account))
                })
        })
    }

    fn finding(
        &self,
        call: &Call<'_>,
        caller: ObjectId,
        callee: &Callee<'_>,
        workload: ObjectId,
        policy: ObjectId,
    ) -> Finding {
        let comparison = self.comparison;
        let before = comparison.before;
        let cause = format!(
            "{} would keep the copy from calling {}",
            comparison.described(policy),
            comparison.described(workload)
        );
        let field = if call.holder == caller {
            before.field(callee.edge)
        } else {
            before.objects.get(caller).resource.0
        };
        let mut finding = broken(
            comparison,
            comparison.counterpart(caller),
            field,
            cause,
            workload,
        );
        finding.help =
            "copy what it calls too, or let the original's policy admit previews by their label"
                .to_owned();
        finding
    }
}
