//! The end of a refusal: the config that settles all of its errors, ready to paste.

use indexmap::{IndexMap, IndexSet};

use super::config::{Mode, Preview};
use super::remedy::{Remedy, selector};
use super::sharing::is_picked;
use crate::config::{as_pairs, as_yaml, flow};
use crate::diagnostics::Problem;
use crate::graph::{Graph, ObjectId};
use crate::runner::Config;
use crate::yaml::Value;

/// The first remedy of each error so far.
#[derive(Default)]
pub struct Refusal {
    values: IndexMap<&'static str, String>,
    /// By their keys and their text.
    entries: IndexMap<(&'static str, String), Value>,
    to_copy: IndexSet<ObjectId>,
}

impl Refusal {
    /// Notes an error, and ends its help with each of its remedies.
    pub fn add(&mut self, mut problem: Problem, remedies: Vec<Remedy>) -> Problem {
        for remedy in &remedies {
            match remedy {
                Remedy::Set(key, value) => {
                    let line = flow(&value.as_str().into());
                    problem.parts_mut().settings.push((key, line));
                }
                Remedy::Add(key, entry) => problem = problem.offer(key, flow(entry)),
                Remedy::Copy(_) => {}
            }
        }
        match remedies.into_iter().next() {
            Some(Remedy::Set(key, value)) => _ = self.values.entry(key).or_insert(value),
            Some(Remedy::Add(key, entry)) => _ = self.entries.insert((key, flow(&entry)), entry),
            Some(Remedy::Copy(items)) => self.to_copy.extend(items),
            None => {}
        }
        problem
    }

    /// Each key that is to change, with its whole new value. `graph` is the original's.
    pub fn summary(mut self, graph: &Graph<'_>, preview: &Preview, config: &Config) -> String {
        if self.values.contains_key("mode") {
            // That may settle the other errors too.
            self.entries.clear();
            self.to_copy.clear();
        }
        let shares_more = self.entries.keys().any(|(key, _)| *key == "share");
        if shares_more
            && preview.mode == Mode::Namespace
            && graph.objects.items().any(|(_, item)| item.is_home_guessed)
        {
            self.values.entry("from").or_insert("default".to_owned());
        }
        let mut changes: Vec<_> = self
            .values
            .iter()
            .map(|(key, value)| (*key, Value::from(value.as_str())))
            .collect();
        for key in ["share", "only", "references", "accept"] {
            let mut list = match key {
                "share" => self.share_less(graph, preview, config),
                "only" => self.copy_more(graph, preview, config),
                _ => config.entries(key),
            };
            list.extend(
                self.entries
                    .iter()
                    .filter(|((own, _), _)| *own == key)
                    .map(|(_, entry)| entry.clone()),
            );
            if list != config.entries(key) {
                changes.push((key, Value::List(list)));
            }
        }
        let guessed: Vec<_> = ["from", "domain"]
            .into_iter()
            .filter(|key| self.values.contains_key(key))
            .collect();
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
            "no copy was made. To settle the errors above, give these keys in place of any that you have{caution}:\n{text}"
        )
    }

    /// An entry that picks something which is to be copied gives way to entries for the rest that it picks.
    fn share_less(&self, graph: &Graph<'_>, preview: &Preview, config: &Config) -> Vec<Value> {
        let mut entries = Vec::new();
        for (entry, given) in preview.share.chunks(1).zip(config.entries("share")) {
            if self
                .to_copy
                .iter()
                .any(|item| is_picked(entry, graph, *item))
            {
                let rest = graph
                    .objects
                    .items()
                    .filter(|(id, _)| is_picked(entry, graph, *id) && !self.to_copy.contains(id));
                entries.extend(rest.map(|(id, _)| Value::map(selector(graph, id))));
            } else {
                entries.push(given);
            }
        }
        entries
    }

    fn copy_more(&self, graph: &Graph<'_>, preview: &Preview, config: &Config) -> Vec<Value> {
        let mut entries = config.entries("only");
        for item in &self.to_copy {
            if !preview.only.is_empty()
                && graph.outline(*item).is_workload
                && !is_picked(&preview.only, graph, *item)
            {
                entries.push(Value::map(selector(graph, *item)));
            }
        }
        entries
    }
}
