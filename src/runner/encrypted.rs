//! Guards what SOPS has encrypted against the edits of a step, whichever function that is.
//!
//! A ciphertext is bound to the keys above it, and a document's MAC covers its plain values too.

use std::collections::HashSet;

use crate::diagnostics::{Code, Diagnostics, Problem};
use crate::embedded::{base64, sops};
use crate::path::{descend, without_bookkeeping};
use crate::resource::{Resource, Resources};
use crate::yaml::{NodeId, Value};

/// A field with a ciphertext in it.
struct Field {
    path: String,
    /// The keys above it.
    keys: Vec<String>,
    /// Decoded, if it is a Secret's `data`.
    text: String,
}

/// One resource with something encrypted in it.
struct Item {
    id: NodeId,
    fields: Vec<Field>,
    /// All that its MAC covers, if that is more than the ciphertexts.
    covered: Option<Vec<Value>>,
}

/// The encrypted parts of the resources, as they were before a step.
pub struct Encrypted(Vec<Item>);

impl Encrypted {
    /// No step writes a ciphertext, so only a Secret's base64 can hold one that the input does not show.
    pub fn find(resources: &Resources) -> Self {
        let is_in_source = resources.tree.source_has("ENC[");
        let mut items = Vec::new();
        if !is_in_source && !resources.tree.source_has("Secret") {
            return Self(items);
        }
        for resource in resources
            .iter()
            .filter(|resource| is_in_source || resource.is_secret())
        {
            let fields = fields_of(resource);
            if !fields.is_empty() {
                items.push(Item {
                    id: resource.id(),
                    fields,
                    covered: covered_values(resource),
                });
            }
        }
        Self(items)
    }

    /// Reports what the step has done to them.
    pub fn check(&self, resources: &Resources, diagnostics: &Diagnostics) {
        for item in &self.0 {
            let resource = resources.get(item.id);
            if resource.0.is_changed() && !resource.0.is_removed() {
                item.check(resource, diagnostics);
            }
        }
    }
}

impl Item {
    fn check(&self, resource: Resource<'_>, diagnostics: &Diagnostics) {
        let now = fields_of(resource);
        let kept_texts: HashSet<_> = now
            .iter()
            .map(|field| (&field.keys, field.text.as_str()))
            .collect();
        let kept_lines: HashSet<_> = now
            .iter()
            .flat_map(|field| field.text.lines().map(|line| (&field.keys, line)))
            .collect();
        for Field { path, keys, text } in &self.fields {
            if text
                .lines()
                .any(|line| sops::has_ciphertext(line) && !kept_lines.contains(&(keys, line)))
            {
                let problem = Problem::new(
                    "this SOPS ciphertext, or a key above it, is edited, so it would not open",
                )
                .help("decrypt it before this runs, or leave the resource out with `reject`");
                diagnostics.error(resource.blame(problem.field(path)));
            } else if sops::is_encrypted_file(text) && !kept_texts.contains(&(keys, text)) {
                diagnostics.warn(Code::SopsMac, resource.blame(stale_mac().field(path)));
            }
        }
        if self.covered != covered_values(resource) && !diagnostics.failed() {
            diagnostics.warn(Code::SopsMac, resource.blame(stale_mac()));
        }
    }
}

fn stale_mac() -> Problem {
    Problem::new("a plain field of this SOPS document is edited, so `sops -d` will refuse its MAC")
        .help("Flux does not check the MAC, so there `accept` this; elsewhere, encrypt with mac_only_encrypted")
}

fn fields_of(resource: Resource<'_>) -> Vec<Field> {
    let mut fields = Vec::new();
    descend(resource.0, resource.id(), &mut |node| {
        let decoded = if resource.is_secret_data(node) {
            base64::decode(node.text()).ok()
        } else {
            None
        };
        let text = decoded.as_deref().unwrap_or(node.text());
        if sops::has_ciphertext(text) {
            let keys = node
                .route(resource.id())
                .into_iter()
                .flatten()
                .map(str::to_owned)
                .collect();
            fields.push(Field {
                path: node.path(resource.id()),
                keys,
                text: text.to_owned(),
            });
        }
    });
    fields
}

fn covered_values(resource: Resource<'_>) -> Option<Vec<Value>> {
    let settings = resource
        .0
        .get("sops")
        .filter(|settings| settings.get("mac").is_some())?;
    (settings.text_at(&["mac_only_encrypted"]) != "true").then(|| {
        resource
            .0
            .children()
            .map(|node| without_bookkeeping(node, resource.id()))
            .collect()
    })
}
