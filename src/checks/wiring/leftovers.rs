//! `placeholder` and `ciphertext`: what an earlier tool should have replaced.

use crate::checks::finding::{Finding, is_checked};
use crate::diagnostics::Code;
use crate::embedded::{base64, sops};
use crate::graph::{Graph, Link, NamespaceSlot, ObjectId};
use crate::mentions::Placeholder;
use crate::path::descend_into;
use crate::yaml::Node;

pub fn find(graph: &Graph<'_>) -> Vec<Finding> {
    let mut search = Search {
        graph,
        findings: Vec::new(),
    };
    let objects = &graph.objects;
    let mut hosts = graph
        .served_hosts()
        .filter(|served| served.host.contains('$'))
        .peekable();
    for (id, item) in objects.input() {
        while let Some(served) = hosts.next_if(|served| served.resource.id() == item.resource.id())
        {
            search.placeholder(id, served.node, served.node.text());
        }
        search.in_references(id);
        search.in_strings(id);
    }
    let mut seen = foldhash::HashSet::default();
    search.findings.retain(|finding| {
        is_checked(graph, finding.item) && seen.insert((finding.field, finding.code))
    });
    search.findings
}

pub(super) const FILL_IN: &str = "run what fills it in first; kustomize skips an exec function in silence unless it has --enable-exec";

/// The first `${…}`, `$(…)` or `$NAME`.
fn placeholder_in(text: &str) -> Option<&str> {
    let mut placeholders = text
        .match_indices('$')
        .filter_map(|(at, _)| Placeholder::at(&text[at..]));
    placeholders
        .find(|placeholder| {
            placeholder.has_brackets()
                || placeholder
                    .inside
                    .starts_with(|c: char| c.is_ascii_uppercase())
        })
        .map(|placeholder| placeholder.written)
}

struct Search<'g, 't> {
    graph: &'g Graph<'t>,
    findings: Vec<Finding>,
}

impl Search<'_, '_> {
    fn placeholder(&mut self, item: ObjectId, field: Node<'_>, text: &str) {
        let object = self.graph.objects.get(item);
        let Some(placeholder) = placeholder_in(text) else {
            return;
        };
        // A controller fills in its own, such as a provisioner's `${pvc.name}` or a pipeline's `$(params.image)`.
        let name = placeholder.split([':', '|']).next().unwrap_or(placeholder);
        let is_own = name.contains('.') && (object.is_custom || object.kind == "StorageClass");
        if !is_own || field.route(object.resource.id()).first() == Some(&Some("metadata")) {
            let cause = format!("the placeholder {placeholder} has not been filled in");
            let help = FILL_IN;
            self.findings
                .push(Finding::error(Code::Placeholder, item, field, cause, help));
        }
    }

    fn in_references(&mut self, item: ObjectId) {
        let graph = self.graph;
        for edge in graph
            .edges_from(item)
            .iter()
            .filter(|edge| matches!(edge.link, Link::Name { .. } | Link::Namespace))
        {
            let field = graph.field(edge);
            if !field.text().contains('$') && !matches!(edge.namespace, NamespaceSlot::Field(_)) {
                continue;
            }
            self.placeholder(item, field, &graph.text(edge, &edge.name));
            match &edge.namespace {
                NamespaceSlot::Span(range) if edge.row.is_some() => {
                    self.placeholder(item, field, &graph.text(edge, range))
                }
                NamespaceSlot::Field(namespace) => {
                    let namespace = graph.objects.resources.tree.node(*namespace);
                    self.placeholder(item, namespace, namespace.text());
                }
                _ => {}
            }
        }
    }

    fn in_strings(&mut self, item: ObjectId) {
        let object = self.graph.objects.get(item);
        let resource = object.resource;
        let is_secret = object.resource.is_secret();
        for field in ["name", "namespace"]
            .into_iter()
            .filter_map(|key| resource.0.dig(&["metadata", key]))
        {
            self.placeholder(item, field, field.text());
        }
        let has_images = object.is_custom || !self.graph.outline(item).containers.is_empty();
        let is_encrypted = resource.0.get("sops").is_some();
        // A placeholder has the one, and a ciphertext the other.
        let is_wanted =
            |node: Node<'_>| is_secret || node.may_contain(b'$') || node.may_contain(b'[');
        descend_into(resource.0, resource.id(), &is_wanted, &mut |node| {
            let Some(written) = node.as_str() else { return };
            if has_images
                && written.contains('$')
                && matches!(node.key(), Some("image" | "imageName"))
            {
                self.placeholder(item, node, written);
            }
            let decoded = if is_secret && resource.is_secret_data(node) {
                base64::decode(written).ok()
            } else {
                None
            };
            let text = decoded.as_deref().unwrap_or(written);
            if !is_encrypted && sops::has_ciphertext(text) && !sops::is_encrypted_file(text) {
                let cause = "this is a SOPS ciphertext, and nothing will decrypt it outside its own document";
                let help = "decrypt the file that it comes from before the build, as with `sops --decrypt`";
                self.findings
                    .push(Finding::error(Code::Ciphertext, item, node, cause, help));
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::placeholder_in;

    #[test]
    fn a_placeholder_has_braces_or_brackets_and_an_end() {
        assert_eq!(placeholder_in("a$b:${TAG:-x}-$(B)"), Some("${TAG:-x}"));
        assert_eq!(placeholder_in("é$(B)"), Some("$(B)"));
        assert_eq!(
            ["$", "a$", "${open", "^a$|b"].map(placeholder_in),
            [None; 4]
        );
    }
}
