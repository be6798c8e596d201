//! The end of a refusal: the settings that may settle its errors, and those keys as text to paste.

use foldhash::{HashMap, HashSet};
use indexmap::{IndexMap, IndexSet};

use super::config::Mode;
use super::remedy::{Remedy, selector};
use super::settings::{Picker, Settings};
use super::sharing::picked_by;
use crate::config::{as_pairs, as_yaml, flow};
use crate::diagnostics::{Code, Problem};
use crate::graph::{Graph, ObjectId};
use crate::runner::Config;
use crate::yaml::Value;

/// Whether only the user can answer the error, so that a way out may stop at it.
pub fn is_for_the_user(error: &Problem) -> bool {
    matches!(
        error.parts().code,
        Some(
            Code::OutsideState
                | Code::OutsideCredentials
                | Code::JobOnSharedState
                | Code::PossibleReference
                | Code::UnknownKind
        )
    )
}

/// The first remedy of each error so far, unless that is an answer which only the user can give.
#[derive(Default)]
pub struct Changes {
    values: IndexMap<&'static str, String>,
    /// By their text.
    to_share: IndexMap<String, Value>,
    to_copy: IndexSet<ObjectId>,
}

impl Changes {
    /// Notes an error, and ends its help with each of its remedies.
    pub fn add(&mut self, mut problem: Problem, remedies: Vec<Remedy>) -> Problem {
        for remedy in &remedies {
            match remedy {
                Remedy::Set(key, value) => problem
                    .parts_mut()
                    .settings
                    .push((key, flow(&value.as_str().into()))),
                Remedy::Add(key, entry) => problem = problem.offer(key, flow(entry)),
                Remedy::Copy(_) => {}
            }
        }
        match remedies.into_iter().next() {
            Some(Remedy::Set(key, value)) => _ = self.values.entry(key).or_insert(value),
            Some(Remedy::Add("share", entry)) => _ = self.to_share.insert(flow(&entry), entry),
            Some(Remedy::Copy(items)) => self.to_copy.extend(items),
            Some(Remedy::Add(..)) | None => {}
        }
        problem
    }

    /// The settings with these changes, if there are any. `graph` is the original's.
    pub fn applied_to(mut self, settings: &Settings, graph: &Graph<'_>) -> Option<Settings> {
        if self.values.is_empty() && self.to_share.is_empty() && self.to_copy.is_empty() {
            return None;
        }
        let mut next = settings.clone();
        next.from = self.values.swap_remove("from").or(next.from);
        next.domain = self.values.swap_remove("domain").or(next.domain);
        if self.values.contains_key("mode") {
            // That may settle the other errors too.
            next.mode = Mode::Namespace;
            return Some(next);
        }
        self.add_services(graph);
        next.share = self.share_less(&settings.share, graph);
        next.share
            .extend(self.to_share.into_values().filter_map(Picker::of));
        let listed: HashSet<_> = settings
            .only
            .iter()
            .flat_map(|entry| picked_by(entry, graph))
            .collect();
        for item in self.to_copy {
            if !settings.only.is_empty()
                && graph.outline(item).is_workload
                && !listed.contains(&graph.objects.get(item).resource.id())
            {
                next.only
                    .extend(Picker::of(Value::map(selector(graph, item))));
            }
        }
        Some(next)
    }

    /// A copy of a workload is of no use to callers that still reach it by the original's Service.
    fn add_services(&mut self, graph: &Graph<'_>) {
        let mut services = Vec::new();
        for (id, item) in graph.objects.items() {
            if item.is("", "Service")
                && graph
                    .pods_of(id)
                    .iter()
                    .any(|pod| self.to_copy.contains(pod))
            {
                services.push(id);
            }
        }
        self.to_copy.extend(services);
    }

    /// An entry that picks something which is to be copied gives way to entries for the rest that it picks.
    fn share_less(&self, share: &[Picker], graph: &Graph<'_>) -> Vec<Picker> {
        let mut entries = Vec::new();
        let items = graph.objects.items();
        let by_root: HashMap<_, _> = items.map(|(id, item)| (item.resource.id(), id)).collect();
        for entry in share {
            let roots = picked_by(entry, graph);
            let picked: Vec<_> = roots.iter().filter_map(|root| by_root.get(root)).collect();
            if picked.iter().any(|id| self.to_copy.contains(*id)) {
                let rest = picked.into_iter().filter(|id| !self.to_copy.contains(*id));
                entries.extend(rest.filter_map(|id| Picker::of(Value::map(selector(graph, *id)))));
            } else {
                entries.push(entry.clone());
            }
        }
        entries
    }
}

/// Each key in which the `settled` settings differ from those that were `given`, with its whole new value.
pub fn last_lines(given: &Settings, settled: &Settings, config: &Config) -> String {
    let mut changes = Vec::new();
    let mut guessed = Vec::new();
    if settled.mode != given.mode {
        changes.push(("mode", "namespace".into()));
    }
    for (key, old, new) in [
        ("from", &given.from, &settled.from),
        ("domain", &given.domain, &settled.domain),
    ] {
        if let Some(text) = new.as_deref().filter(|_| new != old) {
            changes.push((key, text.into()));
            guessed.push(key);
        }
    }
    for (key, old, new) in [
        ("share", &given.share, &settled.share),
        ("only", &given.only, &settled.only),
    ] {
        let [old, new] = [old, new]
            .map(|list| Value::List(list.iter().map(|picker| picker.given.clone()).collect()));
        if new != old {
            changes.push((key, new));
        }
    }
    let caution = if guessed.is_empty() {
        String::new()
    } else {
        format!(", and correct `{}`", guessed.join("` and `"))
    };
    let text = if config.is_from_pairs() {
        as_pairs(&changes)
    } else {
        as_yaml(&changes)
    };
    format!(
        "no copy was made. To settle the errors above, but for the questions that only you can answer, give these keys in place of any that you have{caution}:\n{text}"
    )
}
