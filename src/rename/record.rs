//! What the renames of one step have left to be judged at its end, when all else has been written.

use foldhash::{HashMap, HashSet};

use super::old_name::{Hit, Named, OldName};
use super::policy::{rule_by_field, rule_by_text};
use super::question::{Question, may_mean};
use crate::graph::{Context, Text, visit_strings};
use crate::path::Writes;
use crate::resource::{Resources, types};
use crate::yaml::NodeId;

const WRITE_OR_ACCEPT: &str =
    "if it does, write the new name there, as with a Replacer; if not, `accept` this";

/// The names that a step has taken away, and what it has had to ask about so far.
#[derive(Default)]
pub struct Record {
    pub(super) old_names: Vec<OldName>,
    pub(super) questions: Vec<Question>,
    /// The fields that refer to an object, whichever that is.
    pub(super) references: Vec<NodeId>,
}

impl Record {
    /// The names to search the output for. One that the step has given to another object is in use again.
    pub fn old_names(&self) -> Vec<&OldName> {
        let in_use: HashSet<_> = self
            .old_names
            .iter()
            .map(|old| (old.named, &old.new_name))
            .collect();
        self.old_names
            .iter()
            .filter(|old| !in_use.contains(&(old.named, &old.name)))
            .collect()
    }

    /// The questions so far, and one for each hit that no rule rules out. Each name in a field is asked about once.
    pub fn questions(&self, resources: &Resources, hits: &[Hit]) -> Vec<Question> {
        let judge = Judge::new(self, resources, hits);
        let mut questions = Vec::new();
        for question in &self.questions {
            // The search sees what a rule has left of the field.
            let field = resources.tree.node(question.field);
            if !judge.written.cover(field) && !field.ancestors().any(|above| above.is_removed()) {
                questions.push(question.clone());
            }
        }
        let asked: HashSet<_> = self
            .questions
            .iter()
            .map(|question| (question.field, question.name.as_str()))
            .collect();
        for hits in hits.chunk_by(|a, b| a.item == b.item) {
            judge.item(hits, &asked, &mut questions);
        }
        let mut seen = HashSet::default();
        questions.retain(|question| seen.insert((question.field, question.name.clone())));
        questions.sort_by_key(|question| question.item);
        questions
    }
}

struct Judge<'a> {
    resources: &'a Resources,
    /// The old names that have hits, by the namespace that their object is in now.
    old_names: HashMap<(Named, &'a str), HashMap<&'a str, &'a OldName>>,
    references: HashSet<NodeId>,
    /// The fields that the config has asked for in so many words.
    written: Writes,
}

impl<'a> Judge<'a> {
    fn new(record: &'a Record, resources: &'a Resources, hits: &'a [Hit]) -> Self {
        let mut old_names: HashMap<_, HashMap<_, _>> = hits
            .iter()
            .map(|hit| ((hit.named, hit.name.as_str()), HashMap::default()))
            .collect();
        for old in &record.old_names {
            if let Some(places) = old_names.get_mut(&(old.named, old.name.as_str())) {
                let namespace = old.item.map_or("", |item| resources.get(item).namespace());
                places.entry(namespace).or_insert(old);
            }
        }
        let fields: HashSet<_> = hits.iter().map(|hit| hit.field).collect();
        let references = record
            .references
            .iter()
            .copied()
            .filter(|field| fields.contains(field))
            .collect();
        Self {
            resources,
            old_names,
            references,
            written: resources.written_by_rules(),
        }
    }

    /// Adds the questions for the hits in one item.
    fn item(&self, hits: &[Hit], asked: &HashSet<(NodeId, &str)>, questions: &mut Vec<Question>) {
        let mut open = indexmap::IndexMap::<(NodeId, Text), Vec<&Hit>>::new();
        let fields = hits.chunk_by(|a, b| (a.field, a.text) == (b.field, b.text));
        let unsettled = fields.filter(|hits| !self.is_settled(&hits[0])).flatten();
        for hit in unsettled.filter(|hit| rule_by_field(self.resources, hit).is_none()) {
            // A question about the namespace of an address stands for the whole address.
            let namespace = hit
                .name
                .split_once('.')
                .filter(|_| hit.named == Named::Address);
            let is_asked =
                namespace.is_some_and(|(_, namespace)| asked.contains(&(hit.field, namespace)));
            if !is_asked || self.written.cover(self.resources.tree.node(hit.field)) {
                open.entry((hit.field, hit.text)).or_default().push(hit);
            }
        }
        if open.is_empty() {
            return;
        }
        let item = self.resources.get(hits[0].item);
        let facts = self.resources.facts(item);
        let sites = self
            .resources
            .catalog()
            .sites(&facts, item.0, !types::is_builtin(item));
        visit_strings(item, &facts, &sites, |context| {
            if let Some(hits) = open.get_mut(&(context.node.id(), context.part)) {
                self.drop_ruled_out(context, hits);
            }
        });
        // A hit in a text that could not be read at all is still here.
        for hit in open.into_values().flatten() {
            let Some(old) = self
                .old_name(hit, item.namespace())
                .or_else(|| self.old_name(hit, ""))
            else {
                continue;
            };
            questions.push(Question {
                item: hit.item,
                field: hit.field,
                name: hit.name.split('.').next().unwrap_or("").to_owned(),
                cause: may_mean(&hit.name, &old.meaning),
                help: WRITE_OR_ACCEPT,
                kind: None,
            });
        }
    }

    /// Whether the hit's field as a whole is a reference, or is just what the config has asked for.
    fn is_settled(&self, hit: &Hit) -> bool {
        let field = self.resources.tree.node(hit.field);
        let is_one_word = hit.text != Text::Key && !field.text().contains(char::is_whitespace);
        let is_reference = self.references.contains(&hit.field) && !field.text().contains("://");
        let is_written =
            self.written.cover(field) && hit.text == Text::Value && !field.text().contains('{');
        is_one_word && (is_reference || is_written)
    }

    fn drop_ruled_out(&self, context: &Context<'_, '_>, hits: &mut Vec<&Hit>) {
        let labels: HashSet<_> = hits
            .iter()
            .filter_map(|hit| hit.name.split('.').next())
            .collect();
        let mentions = context.mentions(&|label| {
            labels.contains(label)
                || label
                    .rsplit_once('-')
                    .is_some_and(|(stem, _)| labels.contains(stem))
        });
        let own_namespace = self.resources.get(hits[0].item).namespace();
        let namespace = context
            .chart_namespace
            .filter(|namespace| !namespace.is_empty())
            .unwrap_or(own_namespace);
        hits.retain(|hit| {
            let Some(old) = self.old_name(hit, namespace) else {
                return false;
            };
            let index = mentions.partition_point(|mention| mention.span().end <= hit.start);
            match mentions
                .get(index)
                .filter(|mention| mention.span().start <= hit.start)
            {
                Some(mention) => rule_by_text(context, mention, hit, old).is_none(),
                None => true,
            }
        });
    }

    /// The old name that a hit in this namespace may mean. A short name never means another namespace's object.
    fn old_name(&self, hit: &Hit, namespace: &str) -> Option<&'a OldName> {
        let places = self.old_names.get(&(hit.named, hit.name.as_str()))?;
        let is_short = matches!(hit.named, Named::Service | Named::Data | Named::StatefulSet);
        match places.get(namespace).or(places.get("")) {
            None if !is_short || namespace.is_empty() => {
                places.values().min_by_key(|old| old.item).copied()
            }
            nearby => nearby.copied(),
        }
    }
}
