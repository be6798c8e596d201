//! `names`, and fieldSpecs on `metadata/name`.

use std::cell::LazyCell;

use super::affix::Tally;
use super::config::OnTooLong;
use super::prefixing::Prefixing;
use crate::catalog::Identity;
use crate::diagnostics::{Code, Problem, Result};
use crate::graph::{Graph, Object};
use crate::rename::{Rename, room_for_name, shorten};
use crate::yaml::Node;

/// Asks for the new names.
pub fn request(
    prefixing: &Prefixing<'_>,
    graph: &Graph<'_>,
    rename: &mut Rename<'_, '_>,
    tally: &mut Tally,
) {
    let objects = rename.objects;
    let diagnostics = prefixing.diagnostics;
    let selected = select(prefixing, graph, rename);
    let room = LazyCell::new(|| room_for_name(objects));
    for (id, object) in objects.iter() {
        let field = match object.making {
            // A name that is derived from another object's follows that one, and takes no affixes of its own.
            _ if object.derivation.is_some() => None,
            None if selected[id.index()] => object.resource.0.dig(&["metadata", "name"]),
            Some(making) if selected[making.maker.index()] => making
                .given_at
                .map(|field| objects.resources.tree.node(field)),
            _ => None,
        };
        let Some(field) = field else { continue };
        match new_name(prefixing, object, field, &|| room(id), tally) {
            Ok((name, affixes)) => rename.set_name(id, name, affixes),
            Err(problem) => diagnostics.error(problem),
        }
    }
}

/// For each item, whether it is to be renamed. Warns of each rule that picks none.
fn select(prefixing: &Prefixing<'_>, graph: &Graph<'_>, rename: &Rename<'_, '_>) -> Vec<bool> {
    let config = prefixing.config;
    let specs: Vec<_> = config
        .field_specs
        .iter()
        .enumerate()
        .filter(|(_, spec)| spec.is_rename())
        .collect();
    let mut selected = Vec::new();
    let mut used_specs = vec![false; specs.len()];
    let mut uses_names = false;
    for (id, item) in rename.objects.items() {
        let may_rename = !item.name.is_empty() && !rename.is_fixed(id, Identity::Name);
        let mut is_selected = may_rename && config.names && prefixing.selects(graph, id, None);
        uses_names |= is_selected;
        for ((_, spec), is_used) in specs.iter().zip(&mut used_specs) {
            if may_rename
                && spec.takes(&item.name)
                && prefixing.selects(graph, id, Some(&spec.selector))
            {
                is_selected = true;
                *is_used = true;
            }
        }
        selected.push(is_selected);
    }
    for ((index, spec), _) in specs.iter().zip(used_specs).filter(|(_, is_used)| !is_used) {
        spec.report_idle(*index, graph.objects.resources, prefixing.diagnostics);
    }
    if config.names && !uses_names {
        let problem =
            Problem::new("names: no object is selected").help("check `select` and `reject`");
        prefixing
            .diagnostics
            .warn(Code::MatchesNothing, problem.config_key("names"));
    }
    selected
}

/// The new name, with what was put around the old one. `room` gives the most characters that it may have.
fn new_name(
    prefixing: &Prefixing<'_>,
    object: &Object<'_>,
    field: Node<'_>,
    room: &dyn Fn() -> usize,
    tally: &mut Tally,
) -> Result<(String, [String; 2])> {
    let affix = prefixing.affixes.of(object.resource)?;
    let old = field.text();
    let (prefix, suffix) = affix.lacking(old);
    tally.count((prefix, suffix) != affix.whole(), || {
        object.resource.blame_field(field, Problem::new("the name"))
    });
    let mut new = [prefix, old, suffix].concat();
    if prefixing.config.on_too_long == OnTooLong::Shorten
        && new != old
        && new.len() > room()
        && !new.contains('$')
    {
        let (prefix, suffix) = affix.whole();
        new = shorten(
            prefix,
            &new[prefix.len()..new.len() - suffix.len()],
            suffix,
            room(),
        )
        .unwrap_or(new);
    }
    Ok((new, [prefix, suffix].map(str::to_owned)))
}
