//! What only the user can tell about a copy's hosts, schedules and namespace.

use foldhash::HashSet;

use super::passes::schedules;
use super::plan::Plan;
use super::settings::Settings;
use crate::checks::Finding;
use crate::checks::copy::Comparison;
use crate::diagnostics::Code;
use crate::graph::{doubtful_hosts, visit_strings};
use crate::mentions::SplitKey;

/// `hosts` has each old host that changes, with its new name.
pub fn find(
    plan: &Plan<'_, '_>,
    settings: &Settings,
    comparison: &Comparison<'_, '_>,
    hosts: &[(String, String)],
) -> Vec<Finding> {
    let mut findings = stray_namespace(plan, settings, comparison)
        .into_iter()
        .collect::<Vec<_>>();
    findings.extend(served_or_called(plan, comparison));
    findings.extend(cookie_domains(comparison, hosts));
    for (id, field) in schedules::unstoppable(plan, settings) {
        let cause = "this runs on a schedule, and krmkit does not know how to suspend its kind";
        let help =
            "`share` it, which leaves it out; or suspend it with `patches`, and `accept` this";
        findings.push(Finding::error(
            Code::UnknownKind,
            comparison.counterpart(id),
            field,
            cause,
            help,
        ));
    }
    findings
}

/// One dashboard in `monitoring` does not say where the app runs.
fn stray_namespace(
    plan: &Plan<'_, '_>,
    settings: &Settings,
    comparison: &Comparison<'_, '_>,
) -> Option<Finding> {
    let objects = &plan.graph.objects;
    let usual = objects
        .usual_namespace
        .filter(|_| settings.from.is_none())?;
    let members = || objects.items().filter(|(_, item)| item.is_member());
    let [(id, item)] = members()
        .filter(|(_, item)| item.namespace == usual)
        .collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let has_namespace = objects
        .named(usual)
        .any(|id| objects.get(id).is("", "Namespace"));
    let is_core = plan.graph.outline(id).is_workload
        || item.is("", "Service")
        || item.is("", "ServiceAccount");
    if has_namespace || is_core || members().all(|(_, item)| !item.namespace.is_empty()) {
        return None;
    }
    let field = item.resource.0.dig(&["metadata", "namespace"])?;
    let cause =
        "only this object states a namespace, and that need not be the one that the app runs in";
    Some(Finding::error(
        Code::UnknownNamespace,
        comparison.counterpart(id),
        field,
        cause,
        "say with `from` where the original runs",
    ))
}

fn served_or_called(plan: &Plan<'_, '_>, comparison: &Comparison<'_, '_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    let unknown: Vec<_> = plan
        .copied()
        .filter(|(_, item)| item.is_custom && !item.facts.is_known())
        .collect();
    if unknown.is_empty() {
        return findings;
    }
    let stores = plan
        .graph
        .outside_addresses()
        .iter()
        .filter(|address| address.store.is_some());
    let mut settled: HashSet<_> = stores.map(|address| address.field).collect();
    settled.extend(plan.graph.served_hosts().map(|served| served.node.id()));
    for (id, item) in unknown {
        for field in doubtful_hosts(item.resource) {
            let is_unchanged = comparison
                .field(field.id())
                .is_some_and(|now| now.text() == field.text());
            if is_unchanged && !settled.contains(&field.id()) && !plan.written.cover(field) {
                let cause = format!(
                    "if this object serves {}, its copy would take the original's requests",
                    field.text()
                );
                let help = "if it does, give the copy a host of its own with `patches`; if it only calls the host, `accept` this";
                findings.push(Finding::error(
                    Code::PossibleReference,
                    comparison.counterpart(id),
                    field,
                    cause,
                    help,
                ));
            }
        }
    }
    findings
}

fn covers(domain: &str, host: &str) -> bool {
    host.strip_suffix(domain)
        .is_some_and(|start| start.is_empty() || start.ends_with('.'))
}

/// A browser drops a cookie for a domain that does not cover the host, and then nobody can log in.
fn cookie_domains(comparison: &Comparison<'_, '_>, hosts: &[(String, String)]) -> Vec<Finding> {
    let objects = &comparison.after.objects;
    let mut findings = Vec::new();
    if hosts.is_empty() || !has_word_cookie(&objects.resources.tree.source()) {
        return findings;
    }
    for (id, item) in objects.input().filter(|(_, item)| item.is_deployed()) {
        visit_strings(item.resource, &item.facts, &[], |context| {
            let texts = [context.text, context.setting.key, context.setting.key_above];
            if !texts.into_iter().any(has_word_cookie) {
                return;
            }
            for mention in context
                .mentions(&|_| true)
                .iter()
                .filter(|mention| mention.labels.len() > 1)
            {
                let keys = [&mention.key.above, &mention.key.name].map(|key| SplitKey::new(key));
                let is_cookies = ["cookie", "domain"].iter().all(|wanted| {
                    keys.iter()
                        .flat_map(SplitKey::words)
                        .any(|word| word.trim_end_matches('s') == *wanted)
                });
                let domain = mention.host().0;
                let mut lost = hosts
                    .iter()
                    .filter(|(old, new)| covers(&domain, old) && !covers(&domain, new));
                if is_cookies && let Some((_, new)) = lost.next() {
                    let cause = format!(
                        "this cookie domain does not cover the copy's host {new}, so browsers would drop the cookie"
                    );
                    let help = "give the copy a domain of its own with `set` or `patches`; if it is not for this host, `accept` this";
                    findings.push(Finding::error(
                        Code::PossibleReference,
                        id,
                        context.node,
                        cause,
                        help,
                    ));
                }
            }
        });
    }
    findings
}

/// In any letter case. It looks for the word's rarest letter first.
fn has_word_cookie(text: &str) -> bool {
    let bytes = text.as_bytes();
    memchr::memchr2_iter(b'k', b'K', bytes).any(|at| {
        let word = bytes.get(at.saturating_sub(3)..at + 3);
        word.is_some_and(|word| word.eq_ignore_ascii_case(b"cookie"))
    })
}
