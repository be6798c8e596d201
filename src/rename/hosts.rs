//! New names for public hosts, written wherever the old ones occur.

use aho_corasick::AhoCorasick;
use anyhow::Context as _;
use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;

use super::old_name::{Named, OldName};
use super::plan::Splices;
use super::policy::rule_against_host;
use super::record::Record;
use crate::catalog::{HostForm, NameSyntax};
use crate::diagnostics::{Diagnostics, Problem, Result};
use crate::graph::{
    Context, Served, Text, UserRules, registered_domain, visit_name_fields, visit_strings,
};
use crate::mentions::Mention;
use crate::resource::names::{MAX_LABEL, MAX_SUBDOMAIN};
use crate::resource::{Edit, Reason, Resource, Resources, Role, types};
use crate::yaml::{Node, NodeId};

/// The new text for one mention of a host.
struct NewHost {
    field: NodeId,
    part: Text,
    span: std::ops::Range<usize>,
    text: String,
}

/// The new texts for a host that can only be found by its exact text. If what that text means depends on the item, each
/// is for one item.
type NewTemplates = HashMap<Option<NodeId>, String>;

/// The hosts that change in one step.
pub struct HostRenames {
    new_names: HashMap<String, String>,
    /// Fields that hold only the start of a host, which is too common a word to be searched for elsewhere.
    subdomains: Vec<(NodeId, String)>,
    /// The hosts that are written with a placeholder or a template.
    templates: IndexMap<String, NewTemplates>,
    /// Each name that a served host lies below. A wildcard on such a name has to stay for that host.
    parents: HashSet<String>,
    /// The fields that serve a host. One may be its object's name.
    fields: HashSet<NodeId>,
}

impl HostRenames {
    /// Changes none so far.
    pub fn new(served: &[Served<'_>]) -> Self {
        let mut parents = HashSet::default();
        for served in served.iter().filter(|served| !served.host.starts_with('*')) {
            parents.extend(
                served
                    .host
                    .match_indices('.')
                    .map(|(at, _)| &served.host[at + 1..]),
            );
        }
        let parents = parents.into_iter().map(str::to_owned).collect();
        let fields = served.iter().map(|served| served.node.id()).collect();
        Self {
            new_names: HashMap::default(),
            subdomains: Vec::new(),
            templates: IndexMap::new(),
            parents,
            fields,
        }
    }

    /// Gives a host its new name. Says whether that agrees with what it was given before.
    pub fn set(&mut self, served: &Served<'_>, new: &str) -> bool {
        if served.row.form == HostForm::Subdomain {
            self.subdomains.push((served.node.id(), new.to_owned()));
            return true;
        }
        if let Some(old) = &served.template {
            // A placeholder keeps its letter case, which the host has lost.
            let kept = common_ending(&old.to_ascii_lowercase(), new);
            let item = old.contains("{{").then(|| served.resource.id());
            let texts = self.templates.entry(old.clone()).or_default();
            texts
                .entry(item)
                .or_insert_with(|| [&new[..new.len() - kept], &old[old.len() - kept..]].concat());
        }
        self.new_names
            .entry(served.host.clone())
            .or_insert_with(|| new.to_owned())
            == new
    }

    /// Whether no host has been given a name.
    pub fn is_empty(&self) -> bool {
        self.new_names.is_empty() && self.subdomains.is_empty()
    }

    /// The new name of `parent` in `*.parent`.
    pub fn below(&self, parent: &str) -> Option<&String> {
        if self.parents.contains(parent) {
            None
        } else {
            self.new_names.get(parent)
        }
    }

    /// The new text for a mention, with its dots spelled as the old one's are.
    fn new_host(&self, context: &Context<'_, '_>, mention: &Mention) -> Option<NewHost> {
        let (host, span) = mention.host();
        let new = if mention.is_wildcard() {
            self.below(&host)?
        } else {
            self.new_names.get(&host)?
        };
        let is_served_here =
            context.part == Text::Value && self.fields.contains(&context.node.id());
        if *new == host || !is_served_here && rule_against_host(context, mention).is_some() {
            return None;
        }
        let [.., second_last, last] = &mention.labels[..] else {
            return None;
        };
        let dot = &context.text[second_last.span.end..last.span.start];
        Some(NewHost {
            field: context.node.id(),
            part: context.part,
            span,
            text: new.replace('.', dot),
        })
    }

    /// The new text for each whole host that the string has as a template. `finder` has their old texts.
    fn new_templates(
        &self,
        finder: &AhoCorasick,
        context: &Context<'_, '_>,
        resource: Resource<'_>,
    ) -> Vec<NewHost> {
        let text = context.text;
        let mut found = Vec::new();
        for old in finder.find_overlapping_iter(text) {
            let texts = &self.templates[old.pattern().as_usize()];
            let Some(new) = texts.get(&None).or(texts.get(&Some(resource.id()))) else {
                continue;
            };
            let goes_on = text[old.end()..]
                .trim_start_matches('.')
                .starts_with(is_in_label);
            if !goes_on && !text[..old.start()].ends_with(|c| is_in_label(c) || ".@".contains(c)) {
                found.push(NewHost {
                    field: context.node.id(),
                    part: context.part,
                    span: old.range(),
                    text: new.clone(),
                });
            }
        }
        found
    }

    /// Writes the new names in every resource of the app, and records the old ones.
    pub fn apply(
        &self,
        resources: &mut Resources,
        rules: &UserRules,
        record: &mut Record,
        diagnostics: &Diagnostics,
    ) -> Result<()> {
        for (field, new) in &self.subdomains {
            resources.apply(Edit::set(*field, new.as_str(), Reason::Host))?;
        }
        let mut first_labels = HashSet::default();
        let literal = self.new_names.iter().filter(|(old, _)| !old.contains('{'));
        for (old, new) in literal.filter(|(old, new)| old != new) {
            first_labels.extend(old.split('.').next());
            record.old_names.push(OldName::without_object(
                Named::Host,
                old,
                new,
                "a host that gets a new name".to_owned(),
            ));
        }
        if first_labels.is_empty() && self.templates.is_empty() {
            return Ok(());
        }
        let finder =
            AhoCorasick::new(self.templates.keys()).context("cannot search for so many hosts")?;
        let mut splices = Splices::default();
        for resource in resources
            .iter()
            .filter(|resource| resources.role(*resource) == Role::App)
        {
            let mut found = Vec::new();
            visit_strings(resource, &resources.facts(resource), &[], |context| {
                if !self.templates.is_empty() {
                    found.extend(self.new_templates(&finder, context, resource));
                }
                let may_have_dot = context
                    .text
                    .bytes()
                    .any(|byte| matches!(byte, b'.' | b'%' | b'\\'));
                if may_have_dot && !context.setting.is_label_key() {
                    let mentions = context.mentions(&|label| first_labels.contains(label));
                    found.extend(
                        mentions
                            .iter()
                            .filter_map(|mention| self.new_host(context, mention)),
                    );
                }
            });
            if found.is_empty() {
                continue;
            }
            let names = name_fields(resources, resource, rules);
            for new in found {
                if new.part == Text::Value
                    && names.contains(&new.field)
                    && !self.fields.contains(&new.field)
                {
                    record.references.push(new.field);
                    continue;
                }
                diagnostics.check(check_label(resource, &new));
                splices.add(resource.id(), new.field, new.part, new.span, &new.text)?;
            }
        }
        splices.apply(resources, &Reason::Host)
    }
}

fn is_in_label(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '-'
}

/// How many bytes the two texts end with alike.
fn common_ending(a: &str, b: &str) -> usize {
    let pairs = a.chars().rev().zip(b.chars().rev());
    pairs
        .take_while(|(a, b)| a == b)
        .map(|(c, _)| c.len_utf8())
        .sum()
}

/// The host with a plain word for each placeholder, unless one stands for its start, where the affixes would go.
fn with_stand_ins(host: &str) -> String {
    if !host.starts_with(is_in_label)
        || host
            .split('.')
            .next()
            .is_some_and(|label| label.contains('$') || label.contains("{{"))
    {
        return host.to_owned();
    }
    let mut plain = String::new();
    let mut rest = host;
    while let Some((before, inside)) = rest.split_once('{')
        && let Some((_, after)) = inside.split_once('}')
    {
        let is_domain = before.ends_with('$') || inside.starts_with('{');
        plain += before.trim_end_matches('$');
        plain += if is_domain { "example.com" } else { "0" };
        rest = after.trim_start_matches('}');
    }
    plain + rest
}

/// A Secret is often named after its host, and a reference to it must keep to the Secret's name.
fn name_fields(
    resources: &Resources,
    resource: Resource<'_>,
    rules: &UserRules,
) -> HashSet<NodeId> {
    let sites = resources.catalog().sites(
        &resources.facts(resource),
        resource.0,
        !types::is_builtin(resource),
    );
    let mut names = HashSet::default();
    let rules = rules.of(resources, resource);
    visit_name_fields(resource, &sites, &rules, &mut |field| {
        if field.holds_only_names() && !field.node.text().contains("://") {
            names.insert(field.node.id());
        }
    });
    names
}

fn check_label(resource: Resource<'_>, new: &NewHost) -> Result<()> {
    let node = resource.0.tree().node(new.field);
    let is_label = new.part == Text::Value
        && matches!(
            node.parent().and_then(Node::key),
            Some("labels" | "matchLabels")
        );
    if is_label && node.text().len() + new.text.len() - new.span.len() > MAX_LABEL {
        let cause = format!(
            "with the new host name, this label is past the limit of {MAX_LABEL} characters"
        );
        return Err(resource.blame_field(
            node,
            Problem::new(cause).help("use a shorter prefix or suffix"),
        ));
    }
    Ok(())
}

/// Refuses a new name that DNS does not allow, or that may be someone else's.
///
/// The error's cause lacks its subject. It does not show the new name, which may hold a variable's value.
pub fn check_host(served: &Served<'_>, new: &str, may_change_domain: bool) -> Result<()> {
    let old = &with_stand_ins(&served.host);
    let new = &with_stand_ins(new);
    // A name that outgrows one field of a certificate is still a good name, and the validator tells of that field.
    let limit = served
        .row
        .length
        .filter(|_| served.row.form != HostForm::Subject)
        .unwrap_or(MAX_SUBDOMAIN);
    let (cause, help) = if !NameSyntax::Subdomain.allows(old) {
        (
            "is not a host name".to_owned(),
            "expand its placeholders first, or spare it with hosts.except",
        )
    } else if new.contains('$') {
        return Ok(());
    } else if let Some(label) = new.split('.').find(|label| label.len() > MAX_LABEL) {
        (
            format!(
                "would get a label of {} characters, and the limit is {MAX_LABEL}",
                label.len()
            ),
            "use a shorter prefix or suffix, as in ${BRANCH:0:20|slug}",
        )
    } else if new.len() > limit {
        (
            format!(
                "would have {} characters, and the limit is {limit}",
                new.len()
            ),
            "use a shorter prefix or suffix",
        )
    } else if !NameSyntax::Subdomain.allows(new) {
        (
            format!("would no longer be {}", NameSyntax::Subdomain.described()),
            "a variable becomes fit for a host name with |slug",
        )
    } else if !may_change_domain
        && served.row.form != HostForm::Subdomain
        && registered_domain(new) != registered_domain(old)
    {
        (
            "would leave its registrable domain, for one that may be someone else's".to_owned(),
            "end the prefix with a dot, or spare the host with hosts.except",
        )
    } else {
        return Ok(());
    };
    Err(Problem::new(cause).help(help))
}
