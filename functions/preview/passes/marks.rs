//! The annotations and labels that other tools read on a copy.

use foldhash::HashSet;

use super::super::plan::Plan;
use super::super::settings::{LABEL, Settings};
use super::labels::set_at;
use crate::diagnostics::Result;
use crate::resource::{Resource, Resources};

/// Where kube-janitor, Kyverno and k8s-ttl-controller look for a time to live.
const TTL_MARKS: [[&str; 3]; 3] = [
    ["metadata", "annotations", "janitor/ttl"],
    ["metadata", "labels", "cleanup.kyverno.io/ttl"],
    ["metadata", "annotations", "k8s-ttl-controller.twin.sh/ttl"],
];

/// Adds the catalog's marks, such as those by which a Job is replaced.
pub(super) fn for_tools(plan: &Plan<'_, '_>, copy: &mut Resources) -> Result<()> {
    for (_, item) in plan.copied() {
        let root = item.resource.0;
        for marks in item
            .facts
            .entries()
            .flat_map(|entry| &entry.marks)
            .filter(|marks| !marks.unless.any(root, root))
        {
            for (key, text) in &marks.set {
                set_at(
                    copy,
                    root.id(),
                    &["metadata", "annotations", key],
                    text.as_str().into(),
                )?;
            }
            for (key, added) in &marks.add {
                let old = copy.get(root.id()).annotation(key).unwrap_or("");
                let mut words: Vec<_> = old
                    .split(',')
                    .map(str::trim)
                    .filter(|word| !word.is_empty())
                    .collect();
                for word in added.split(',') {
                    if !words.contains(&word) {
                        words.push(word);
                    }
                }
                let text = words.join(",");
                set_at(
                    copy,
                    root.id(),
                    &["metadata", "annotations", key],
                    text.into(),
                )?;
            }
        }
    }
    Ok(())
}

/// Marks the copy's Namespaces, and whatever deleting those would not reach.
pub(super) fn time_to_live(settings: &Settings, copy: &mut Resources) -> Result<()> {
    let Some(ttl) = &settings.ttl else {
        return Ok(());
    };
    let own = || {
        copy.iter().filter(|item| {
            item.labels()
                .is_some_and(|labels| labels.get(LABEL).is_some())
        })
    };
    let namespaces: HashSet<_> = own()
        .filter(|item| item.is("", "Namespace"))
        .map(Resource::name)
        .collect();
    let outside: Vec<_> = own()
        .filter(|item| !namespaces.contains(item.namespace()))
        .map(Resource::id)
        .collect();
    for item in outside {
        for keys in &TTL_MARKS {
            set_at(copy, item, keys, ttl.as_str().into())?;
        }
    }
    Ok(())
}
