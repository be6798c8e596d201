//! `--report`: Markdown for the pull request. Whatever comes from the app stands in code, where it is only text.

use std::fmt::Write;

use indexmap::{IndexMap, IndexSet};

use super::settings::LABEL;
use crate::catalog::NameSyntax;
use crate::changes::images::Listing;
use crate::checks::{self, Finding};
use crate::diagnostics::{MASK, Problem};
use crate::graph::{Graph, Object, ObjectId, Route};

/// A comment has at most 65,536 characters on GitHub.
const MAX_LINES: usize = 25;
const MAX_TEXT: usize = 200;

/// What a report is made from.
pub struct Subject<'a, 't> {
    pub name: &'a str,
    /// Its input is the copy.
    pub graph: &'a Graph<'t>,
    pub images: &'a Listing,
    /// The items that the copy uses and does not have.
    pub shared: Vec<&'a Object<'t>>,
    pub warnings: &'a [(&'a Finding, Problem)],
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

fn add_list(out: &mut String, heading: &str, lines: impl IntoIterator<Item = String>) {
    let lines: IndexSet<_> = lines.into_iter().collect();
    if !lines.is_empty() {
        *out += &format!("\n{heading}\n\n");
    }
    for line in lines.iter().take(MAX_LINES) {
        _ = writeln!(out, "- {line}");
    }
    if lines.len() > MAX_LINES {
        _ = writeln!(out, "- and {} more", lines.len() - MAX_LINES);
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
fn by_kind<'a>(items: impl Iterator<Item = &'a Object<'a>>) -> Vec<String> {
    let mut kinds: IndexMap<_, Vec<_>> = IndexMap::new();
    for item in items {
        kinds.entry(item.kind).or_default().push(code(&item.name));
    }
    kinds
        .iter()
        .map(|(kind, names)| format!("{}: {}", code(kind), few(names)))
        .collect()
}

impl<'t> Subject<'_, 't> {
    fn items(&self) -> impl Iterator<Item = (ObjectId, &Object<'t>)> {
        self.graph
            .objects
            .input()
            .filter(|(_, item)| item.is_deployed())
    }

    pub fn markdown(&self) -> String {
        let mut out = String::new();
        let routes = self
            .graph
            .routes()
            .iter()
            .filter(|route| self.graph.objects.get(route.item).is_input());
        add_list(
            &mut out,
            &format!("## Preview {}", code(self.name)),
            self.or_no_url(routes.filter_map(|route| self.url(route)).collect()),
        );
        add_list(&mut out, "### Images", self.images());
        add_list(
            &mut out,
            "### Needs attention",
            self.warnings
                .iter()
                .map(|(_, problem)| code(&problem.headline())),
        );
        add_list(
            &mut out,
            "### Copied",
            by_kind(
                self.items()
                    .map(|(_, item)| item)
                    .filter(|item| !item.is_alias()),
            ),
        );
        add_list(
            &mut out,
            "### Shared with the original\n\nWhat the preview writes there, the original sees.",
            by_kind(self.shared.iter().copied()),
        );
        add_list(
            &mut out,
            "### Outside addresses\n\nThe preview uses these just as the original does.",
            self.outside_addresses(),
        );
        let marked: Vec<_> = self
            .warnings
            .iter()
            .map(|(finding, _)| *finding)
            .filter(|finding| self.graph.objects.get(finding.item).is_input())
            .collect();
        _ = write!(
            out,
            "\n### Wiring\n\n```mermaid\n{}```\n",
            checks::draw(self.graph, &marked)
        );
        _ = write!(
            out,
            "\n### To delete it\n\n```sh\n{}```\n",
            self.delete_commands()
        );
        out.trim_start().to_owned()
    }

    fn or_no_url(&self, urls: Vec<String>) -> Vec<String> {
        if urls.is_empty() {
            vec!["It has no public host. Reach it with `kubectl port-forward`.".to_owned()]
        } else {
            urls
        }
    }

    fn url(&self, route: &Route<'_>) -> Option<String> {
        let item = self.graph.objects.get(route.item);
        let scheme = if item.is_custom || item.resource.0.dig(&["spec", "tls"]).is_some() {
            "https"
        } else {
            "http"
        };
        let path = route.paths.iter().min_by_key(|path| path.len())?;
        let is_plain = path.starts_with('/')
            && path
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "/-._~".contains(c));
        let is_host =
            route.host.contains('.') && NameSyntax::Subdomain.allows(&route.host) && !route.listens;
        is_host.then(|| {
            format!(
                "<{scheme}://{}{}>",
                route.host,
                if is_plain { path } else { "/" }
            )
        })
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
            if item.is_deployed() && !is_lost && !own_hosts.contains(address.host.as_str()) {
                let shown = match &address.port {
                    _ if item.resource.is_secret_field(tree.node(address.field)) => MASK.to_owned(),
                    Some(port) => format!("{}:{port}", address.host),
                    None => address.host.clone(),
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
