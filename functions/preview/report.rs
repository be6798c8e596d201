//! `--report`: Markdown for the pull request. Whatever comes from the app stands in code, where it is only text.

use std::fmt::Write;

use foldhash::HashSet;
use indexmap::{IndexMap, IndexSet};

use super::decisions::Ledger;
use super::passes::schedules::is_suspended;
use super::plan::Plan;
use super::settings::{LABEL, Settings};
use super::treatments::Treatment;
use super::urls::urls;
use crate::catalog::NameSyntax;
use crate::changes::images::Listing;
use crate::checks::{self, Finding};
use crate::diagnostics::{Code, MASK, Problem};
use crate::graph::{Destination, Graph, Object, ObjectId};

/// A comment has at most 65,536 characters on GitHub.
const MAX_LENGTH: usize = 65_536;
const MAX_LINES: usize = 25;
const MAX_TEXT: usize = 200;

/// What a report is made from.
pub struct Subject<'a, 't> {
    name: &'a str,
    /// Its input is the copy.
    graph: &'a Graph<'t>,
    images: &'a Listing,
    /// The lines for what the copy uses of the original's.
    shared: Vec<String>,
    /// The names of the stores and credentials among that.
    shared_names: HashSet<String>,
    /// The lines for what it does without.
    left_out: Vec<String>,
    warnings: &'a [(&'a Finding, Problem)],
}

/// A span of code. No line break or backtick can end it early.
fn code(text: &str) -> String {
    let shown: String = text
        .chars()
        .take(MAX_TEXT)
        .map(|c| if c.is_control() || c == '`' { ' ' } else { c })
        .collect();
    format!(
        "`{}{}`",
        if shown.trim().is_empty() {
            "?"
        } else {
            shown.trim()
        },
        if text.chars().nth(MAX_TEXT).is_some() {
            "…"
        } else {
            ""
        }
    )
}

fn add_list(out: &mut String, most: usize, heading: &str, lines: impl IntoIterator<Item = String>) {
    let lines: IndexSet<_> = lines.into_iter().collect();
    if !lines.is_empty() {
        *out += &format!("\n{heading}\n\n");
    }
    for line in lines.iter().take(most) {
        _ = writeln!(out, "- {line}");
    }
    if lines.len() > most {
        _ = writeln!(out, "- and {} more", lines.len() - most);
    }
}

fn few(names: &[String]) -> String {
    const MOST: usize = 6;
    let more = if names.len() > MOST {
        format!(" and {} more", names.len() - MOST)
    } else {
        String::new()
    };
    names[..names.len().min(MOST)].join(", ") + &more
}

/// One line for each kind.
fn by_kind<'a, 't: 'a>(items: impl Iterator<Item = &'a Object<'t>>) -> Vec<String> {
    let mut kinds: IndexMap<_, Vec<_>> = IndexMap::new();
    for item in items {
        kinds.entry(item.kind).or_default().push(code(&item.name));
    }
    kinds
        .iter()
        .map(|(kind, names)| format!("{}: {}", code(kind), few(names)))
        .collect()
}

impl<'a, 't> Subject<'a, 't> {
    /// A copy of which nothing more is known.
    pub fn new(name: &'a str, graph: &'a Graph<'t>, images: &'a Listing) -> Self {
        Self {
            name,
            graph,
            images,
            shared: Vec::new(),
            shared_names: HashSet::default(),
            left_out: Vec::new(),
            warnings: &[],
        }
    }

    /// Adds how the copy has come about.
    pub fn with_history(
        mut self,
        plan: &Plan<'_, '_>,
        settings: &Settings,
        ledger: &Ledger<'_>,
        warnings: &'a [(&'a Finding, Problem)],
    ) -> Self {
        let objects = &plan.graph.objects;
        self.shared = ledger
            .shared
            .iter()
            .map(|(sort, name)| format!("the {sort} {}", code(name)))
            .collect();
        self.shared_names = ledger.shared.iter().map(|(_, name)| name.clone()).collect();
        self.shared.extend(by_kind(plan.treated(Treatment::Shared)));
        self.left_out = by_kind(plan.treated(Treatment::Dropped));
        for id in &plan.drops.without_backups {
            self.left_out.push(format!(
                "the backups of {}",
                code(&objects.get(*id).resource.reference().to_string())
            ));
        }
        let suspended = plan
            .copied()
            .map(|(_, item)| item)
            .filter(|item| is_suspended(plan, settings, item));
        self.left_out.extend(
            by_kind(suspended)
                .into_iter()
                .map(|line| line + " (suspended)"),
        );
        self.warnings = warnings;
        self
    }

    fn items(&self) -> impl Iterator<Item = (ObjectId, &Object<'t>)> {
        self.graph
            .objects
            .input()
            .filter(|(_, item)| item.is_deployed())
    }

    /// If it would be too long for a comment, it does without the picture, and then with ever shorter lists.
    pub fn markdown(&self) -> String {
        let mut text = self.written(MAX_LINES, true);
        let mut most = MAX_LINES;
        while text.len() > MAX_LENGTH && most > 0 {
            text = self.written(most, false);
            most /= 2;
        }
        text
    }

    /// `most` is the number of lines that a list may have.
    fn written(&self, most: usize, has_picture: bool) -> String {
        let objects = &self.graph.objects;
        let urls = self.url_lines();
        let mut wanted = Vec::new();
        let mut others = Vec::new();
        for (finding, problem) in self.warnings {
            let is_wanted = matches!(finding.code, Code::MissingObject | Code::NeedsSetup);
            if is_wanted { &mut wanted } else { &mut others }.push(code(&problem.headline()));
        }
        let copied = self
            .items()
            .map(|(_, item)| item)
            .filter(|item| !item.is_alias());
        let sections = [
            (&*format!("## Preview {}", code(self.name)), urls),
            (
                "### Shared with the original\n\nWhat the preview writes there, the original sees.",
                self.shared.clone(),
            ),
            ("### Left out or suspended", self.left_out.clone()),
            ("### The cluster must provide", wanted),
            ("### Needs attention", others),
            ("### Images", self.images()),
            ("### Copied", by_kind(copied)),
            (
                "### Other outside addresses\n\nThe preview calls these.",
                self.outside_addresses(),
            ),
        ];
        let mut out = String::new();
        for (heading, lines) in sections {
            add_list(&mut out, most, heading, lines);
        }
        if has_picture {
            let findings = self.warnings.iter().map(|(finding, _)| *finding);
            let marked: Vec<_> = findings
                .filter(|finding| objects.get(finding.item).is_input())
                .collect();
            _ = write!(
                out,
                "\n### Wiring\n\n```mermaid\n{}```\n",
                checks::draw(self.graph, &marked)
            );
        }
        let commands: String = self
            .delete_commands()
            .lines()
            .take(most)
            .map(|line| format!("{line}\n"))
            .collect();
        _ = write!(out, "\n### To delete it\n\n```sh\n{commands}```\n");
        out.trim_start().to_owned()
    }

    fn url_lines(&self) -> Vec<String> {
        let urls = urls(self.graph);
        if urls.is_empty() {
            return vec!["It has no public host. Reach it with `kubectl port-forward`.".to_owned()];
        }
        urls.iter().map(|url| format!("<{url}>")).collect()
    }

    /// The new ones come first.
    fn images(&self) -> Vec<String> {
        let resources = self.graph.objects.resources;
        let mut new = Vec::new();
        let mut others = Vec::new();
        for (image, users) in &self.images.users {
            let names: Vec<_> = users
                .iter()
                .map(|id| code(resources.get(*id).name()))
                .collect();
            let line = format!("{} in {}", code(image), few(&names));
            if self.images.new_images.contains(image) {
                new.push(line + " (**new**)");
            } else {
                others.push(line);
            }
        }
        [new, others].concat()
    }

    /// Only hosts, ports and buckets are shown, and not even those from a Secret.
    fn outside_addresses(&self) -> Vec<String> {
        let graph = self.graph;
        let mut users = IndexMap::<String, IndexSet<String>>::new();
        let own_hosts: IndexSet<_> = graph
            .routes()
            .iter()
            .filter(|route| graph.objects.get(route.item).is_input())
            .map(|route| &*route.host)
            .collect();
        let own_namespaces = self.own_namespaces();
        let tree = &graph.objects.resources.tree;
        let mut addresses: Vec<_> = graph.outside_addresses().iter().collect();
        // A long file has links that nothing calls, so its addresses come last.
        addresses.sort_by_key(|address| tree.node(address.field).text().len() > MAX_TEXT);
        for address in addresses {
            let item = graph.objects.get(address.from);
            // In a new namespace a short name leads nowhere, and has had its warning.
            let is_lost = address.is_short() && own_namespaces.contains(item.home);
            let is_shared = self.shared_names.contains(&address.name);
            let is_own = matches!(address.destination, Destination::Service(_))
                || own_hosts.contains(address.name.as_str());
            if item.is_deployed() && !is_lost && !is_own && !is_shared {
                let shown = match &address.port {
                    _ if item.resource.is_secret_field(tree.node(address.field)) => MASK.to_owned(),
                    Some(port) => format!("{}:{port}", address.name),
                    None => address.name.clone(),
                };
                users
                    .entry(shown)
                    .or_default()
                    .insert(code(&format!("{}/{}", item.kind, item.name)));
            }
        }
        users
            .into_iter()
            .map(|(address, users)| {
                format!("{} in {}", code(&address), few(&Vec::from_iter(users)))
            })
            .collect()
    }

    fn own_namespaces(&self) -> IndexSet<&str> {
        self.items()
            .filter(|(_, item)| item.is("", "Namespace"))
            .map(|(_, item)| &*item.name)
            .collect()
    }

    fn delete_commands(&self) -> String {
        let own = self.own_namespaces();
        let mut kinds: IndexMap<&str, IndexSet<String>> = IndexMap::new();
        for (_, item) in self.items().filter(|(_, item)| !own.contains(item.home)) {
            let kind = format!("{}.{}", item.kind.to_ascii_lowercase(), item.group)
                .trim_end_matches('.')
                .to_owned();
            let namespace = if item.is_home_guessed { "" } else { item.home };
            if NameSyntax::Subdomain.allows(&kind)
                && (namespace.is_empty() || NameSyntax::Label.allows(namespace))
            {
                kinds.entry(namespace).or_default().insert(kind);
            }
        }
        kinds
            .into_iter()
            .map(|(namespace, kinds)| {
                let place = if namespace.is_empty() {
                    String::new()
                } else {
                    format!(" --namespace {namespace}")
                };
                format!(
                    "kubectl delete {}{place} --selector {LABEL}={}\n",
                    Vec::from_iter(kinds).join(","),
                    self.name
                )
            })
            .collect()
    }
}
