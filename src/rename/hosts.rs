//! New names for public hosts, written wherever the old ones occur.

use foldhash::{HashMap, HashSet};

use crate::catalog::{HostForm, NameSyntax};
use crate::diagnostics::{Diagnostics, Problem, Result};
use crate::embedded::spliced;
use crate::graph::{
    Served, Text, UserRule, Word, is_identifier, registered_domain, scan_words, text_of, visit_name_fields,
};
use crate::path::descend;
use crate::resource::names::{MAX_LABEL, MAX_SUBDOMAIN};
use crate::resource::{Edit, Reason, Resource, Resources, Role, types};
use crate::yaml::{Node, NodeId};

/// The hosts that change in one step.
pub struct HostRenames {
    new_names: HashMap<String, String>,
    /// Fields that hold only the start of a host, which is too common a word to be sought elsewhere.
    subdomains: Vec<(NodeId, String)>,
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
            parents.extend(served.host.match_indices('.').map(|(at, _)| &served.host[at + 1..]));
        }
        let parents = parents.into_iter().map(str::to_owned).collect();
        let fields = served.iter().map(|served| served.node.id()).collect();
        Self { new_names: HashMap::default(), subdomains: Vec::new(), parents, fields }
    }

    /// Gives a host its new name. Says whether that agrees with what it was given before.
    pub fn set(&mut self, served: &Served<'_>, new: &str) -> bool {
        if served.row.form == HostForm::Subdomain {
            self.subdomains.push((served.node.id(), new.to_owned()));
            return true;
        }
        self.new_names.entry(served.host.clone()).or_insert_with(|| new.to_owned()) == new
    }

    /// Whether no host has been given a name.
    pub fn is_empty(&self) -> bool {
        self.new_names.is_empty() && self.subdomains.is_empty()
    }

    /// The new name of `parent` in `*.parent`.
    pub fn below(&self, parent: &str) -> Option<&String> {
        if self.parents.contains(parent) { None } else { self.new_names.get(parent) }
    }

    fn new_word(&self, word: Word<'_>) -> Option<String> {
        let escape = word.escaped_dot();
        let is_plain = escape.is_none() && !word.name.bytes().any(|byte| byte.is_ascii_uppercase());
        let host = if is_plain { word.name } else { &word.name.replace('\\', "").to_ascii_lowercase() };
        // After a dot it is a wildcard's or a cookie's domain, unless a placeholder stands for a label there.
        let new = match word.before.strip_suffix('.') {
            None => self.new_names.get(host)?,
            Some(before) if before.ends_with(['}', '>']) => return None,
            Some(_) => self.below(host)?,
        };
        if new == host || word.is_in_mail_address() || word.goes_on() {
            return None;
        }
        Some(escape.map_or_else(|| new.clone(), |dot| new.replace('.', dot)))
    }

    /// The new text of each string in the resource that has one of the hosts.
    fn edits(&self, resource: Resource<'_>) -> Vec<(NodeId, String)> {
        let (mut edits, is_secret) = (Vec::new(), resource.is_secret());
        descend(resource.0, resource.id(), &mut |node| {
            let Some((text, part)) = text_of(resource, node, is_secret).filter(|(text, _)| text.contains('.')) else {
                return;
            };
            let mut splices = Vec::new();
            scan_words(&text, |word| {
                if word.name.contains('.')
                    && let Some(new) = self.new_word(word)
                {
                    splices.push((word.range(), new));
                }
            });
            if !splices.is_empty() && (self.fields.contains(&node.id()) || !is_identifier(resource, node)) {
                let new = spliced(&text, splices);
                edits.push((node.id(), if part == Text::Decoded { resource.encode(&new) } else { new }));
            }
        });
        edits
    }

    /// Writes the new names in every resource of the app.
    pub fn apply(&self, resources: &mut Resources, rules: &[UserRule], diagnostics: &Diagnostics) -> Result<()> {
        for (field, new) in &self.subdomains {
            resources.apply(Edit::set(*field, new.as_str(), Reason::Host))?;
        }
        if self.new_names.iter().all(|(old, new)| old == new) {
            return Ok(());
        }
        for id in resources.ids() {
            let resource = resources.get(id);
            let mut edits = if resources.role(resource) == Role::App { self.edits(resource) } else { Vec::new() };
            if edits.is_empty() {
                continue;
            }
            // A Secret is often named after its host, and a reference to it must keep to the Secret's name.
            let sites = resources.catalog().sites(&resources.facts(resource), resource.0, !types::is_builtin(resource));
            let mut names = HashSet::default();
            visit_name_fields(resources, resource, &sites, rules, &mut |field| {
                if field.holds_only_names() && !field.node.text().contains("://") {
                    names.insert(field.node.id());
                }
            });
            edits.retain(|(field, _)| !names.contains(field) || self.fields.contains(field));
            for (field, text) in &edits {
                let node = resources.tree.node(*field);
                if text.len() > MAX_LABEL && matches!(node.parent().and_then(Node::key), Some("labels" | "matchLabels"))
                {
                    let cause =
                        format!("with the new host name, this label is past the limit of {MAX_LABEL} characters");
                    diagnostics
                        .error(resource.blame_field(node, Problem::new(cause).help("use a shorter prefix or suffix")));
                }
            }
            for (field, text) in edits {
                resources.apply(Edit::set(field, text, Reason::Host))?;
            }
        }
        Ok(())
    }
}

/// Refuses a new name that DNS does not allow, or that may be someone else's.
///
/// The error's cause lacks its subject. It does not show the new name, which may hold a variable's value.
pub fn check_host(served: &Served<'_>, new: &str, may_change_domain: bool) -> Result<()> {
    let (old, limit) = (&served.host, served.row.length.unwrap_or(MAX_SUBDOMAIN));
    let (cause, help) = if !NameSyntax::Subdomain.allows(old) {
        ("is not a host name".to_owned(), "expand its placeholders first, or spare it with hosts.except")
    } else if new.contains('$') {
        return Ok(());
    } else if let Some(label) = new.split('.').find(|label| label.len() > MAX_LABEL) {
        (
            format!("would get a label of {} characters, and the limit is {MAX_LABEL}", label.len()),
            "use a shorter prefix or suffix, as in ${BRANCH:0:20|slug}",
        )
    } else if new.len() > limit {
        (format!("would have {} characters, and the limit is {limit}", new.len()), "use a shorter prefix or suffix")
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
