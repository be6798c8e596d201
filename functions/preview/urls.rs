//! Where a browser finds the copy.

use indexmap::IndexSet;

use crate::catalog::NameSyntax;
use crate::graph::{Graph, Route};

/// One URL for each public host and route of the graph's input.
pub fn urls(graph: &Graph<'_>) -> IndexSet<String> {
    let routes = graph.routes().iter();
    routes
        .filter(|route| graph.objects.get(route.item).is_input())
        .filter_map(|route| url(graph, route))
        .collect()
}

fn url(graph: &Graph<'_>, route: &Route<'_>) -> Option<String> {
    let item = graph.objects.get(route.item);
    let has_tls = item.is_custom || item.resource.0.dig(&["spec", "tls"]).is_some();
    let scheme = if has_tls { "https" } else { "http" };
    let path = route.paths.iter().min_by_key(|path| path.len())?;
    let is_plain = path.starts_with('/')
        && path
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "/-._~".contains(c));
    let path = if is_plain { path } else { "/" };
    let is_host =
        route.host.contains('.') && NameSyntax::Subdomain.allows(&route.host) && !route.listens;
    is_host.then(|| format!("{scheme}://{}{path}", route.host))
}
