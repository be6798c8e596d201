//! What the catalog knows of a custom kind's fields: its pods, its images and its hosts.

use super::fault::{CORRECT_VALUE, Judge, given, is_absent, is_unfinished};
use super::formats::Format;
use crate::catalog::{Catalog, Facts, HostForm};
use crate::path::Part;
use crate::resource::Resource;
use crate::resource::types::{METADATA, Type};
use crate::yaml::Node;

impl Judge {
    pub(super) fn custom(&mut self, catalog: &Catalog, resource: Resource<'_>, facts: &Facts) {
        self.images(resource.0);
        self.hosts(resource.0, facts);
        self.is_partial = true;
        self.added_to_containers(resource);
        for site in catalog.sites(facts, resource.0, false) {
            // Where the pod is a template's `spec`, it is Kubernetes' own, and no operator's variant.
            let template = site
                .start
                .parent()
                .filter(|template| template.key() == Some("template"));
            if site.part == "pod"
                && let Some(template) = template
            {
                let before = self.faults.len();
                self.value(site.start, Type::Builtin("core.v1.PodSpec"));
                if let Some(metadata) = template.get("metadata") {
                    self.value(metadata, METADATA);
                }
                self.keep_new_ones(before, site.start);
            }
        }
    }

    /// What looks like a container may be an operator's own variant, so only what a step has added to it is judged.
    fn added_to_containers(&mut self, resource: Resource<'_>) {
        for container in Part::Container.find(resource.0, Some(resource.id())) {
            let before = self.faults.len();
            self.value(container, Type::of_part(Part::Container));
            let mut faults = self.faults.split_off(before);
            faults.retain(|fault| container.tree().node(fault.field).is_added());
            self.faults.extend(faults);
        }
    }

    /// A pod has several sites, and an operator may add fields of its own beside the pod's.
    fn keep_new_ones(&mut self, before: usize, pod: Node<'_>) {
        for fault in self.faults.split_off(before) {
            let is_at_top = pod.tree().node(fault.field).parent().map(Node::id) == Some(pod.id());
            let is_operators = is_at_top && fault.help == super::schema::UNKNOWN_FIELD;
            if !is_operators && !self.faults.contains(&fault) {
                self.faults.push(fault);
            }
        }
    }

    /// The image of each container, at any depth.
    fn images(&mut self, node: Node<'_>) {
        if !self.reaches(node) {
            return;
        }
        if node.key().is_none()
            && matches!(node.nearest_key(), Some("containers" | "initContainers"))
            && let Some(image) = given(node, "image")
                .filter(|image| image.as_str().is_some() && self.reaches(*image))
        {
            self.formatted(image, Format::Image);
        }
        for child in node.children() {
            self.images(child);
        }
    }

    fn hosts(&mut self, root: Node<'_>, facts: &Facts) {
        for entry in facts.entries() {
            for row in &entry.serves {
                for node in entry
                    .starts(root)
                    .into_iter()
                    .flat_map(|start| row.path.nodes(start))
                {
                    let text = node.text();
                    if !self.reaches(node)
                        || is_absent(node)
                        || node.as_str().is_none()
                        || is_unfinished(text)
                    {
                        continue;
                    }
                    if let Some(length) = row.length.filter(|length| text.len() > *length) {
                        self.add(
                            node,
                            format!("must be at most {length} bytes"),
                            CORRECT_VALUE,
                        );
                    }
                    // Some projects take any letter case, a lone `*`, a final dot, or a port.
                    let host = text
                        .split(':')
                        .next()
                        .unwrap_or(text)
                        .trim_end_matches('.')
                        .to_ascii_lowercase();
                    let is_sound = host == "*"
                        || Format::Host.allows(&host, node.kind()) && !text.contains("://");
                    if row.form == HostForm::Plain && !is_sound {
                        self.formatted(node, Format::Host);
                    }
                }
            }
        }
    }
}
