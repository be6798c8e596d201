//! The fields in which a placeholder is certainly a mistake: names, images, served hosts and references.

use foldhash::HashSet;

use crate::graph::{served_hosts, visit_name_fields};
use crate::resource::{Resources, types};
use crate::yaml::{Node, NodeId};

/// A placeholder that a step has left as it was.
pub struct LeftPlaceholder {
    pub field: NodeId,
    /// How it starts, as in `${TAG` or `$STAGE`.
    pub opening: String,
    pub name: String,
}

/// Those of the placeholders that are still there, in a field that cannot work with one.
pub fn unusable<'p>(
    resources: &Resources,
    left: &'p [LeftPlaceholder],
) -> Vec<&'p LeftPlaceholder> {
    if left.is_empty() {
        return Vec::new();
    }
    let mut fields: HashSet<_> = served_hosts(resources)
        .iter()
        .filter(|served| served.host.contains('$'))
        .map(|served| served.node.id())
        .collect();
    let mut seen = HashSet::default();
    let mut unusable = Vec::new();
    for placeholder in left {
        let field = resources.tree.node(placeholder.field);
        let Some(item) = resources
            .item_of(field)
            .filter(|item| !item.is_local_config())
        else {
            continue;
        };
        if !field.text().contains(&placeholder.opening) {
            continue;
        }
        let is_custom = !types::is_builtin(item);
        if seen.insert(item.id()) {
            fields.extend(
                ["name", "namespace"]
                    .into_iter()
                    .filter_map(|key| item.0.dig(&["metadata", key]))
                    .map(Node::id),
            );
            let sites = resources
                .catalog()
                .sites(&resources.facts(item), item.0, is_custom);
            visit_name_fields(item, &sites, &[], &mut |name| {
                fields.extend(name.holds_only_names().then_some(name.node.id()));
            });
        }
        let is_image = match field.route(item.id())[..] {
            [.., None, Some("image")] => true,
            [.., Some("image" | "imageName")] | [.., Some("image"), Some("repository" | "tag")] => {
                is_custom
            }
            _ => false,
        };
        if is_image || fields.contains(&field.id()) {
            unusable.push(placeholder);
        }
    }
    unusable
}
