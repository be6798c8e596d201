//! `namespace`: moves the selected objects, and renames the Namespace that they leave empty.

use indexmap::IndexSet;

use super::prefixing::Prefixing;
use crate::catalog::Identity;
use crate::diagnostics::{Code, Problem, Result, listed};
use crate::graph::{Graph, ObjectId};
use crate::rename::Rename;
use crate::resource::Role;
use crate::template::Template;
use crate::variables::Scope;

/// Asks for the moves.
pub fn request(
    prefixing: &Prefixing<'_>,
    template: &Template,
    scope: Scope<'_>,
    graph: &Graph<'_>,
    rename: &mut Rename<'_, '_>,
) -> Result<()> {
    let objects = rename.objects;
    scope
        .check(template)
        .map_err(|problem| problem.within("namespace"))?;
    let constant = if scope.varies(template) {
        None
    } else {
        Some(render(template, &scope)?)
    };
    let mut origins = IndexSet::new();
    let mut is_any_selected = false;
    for (id, item) in objects.items() {
        if item.home.is_empty()
            || rename.is_fixed(id, Identity::Namespace)
            || !prefixing.selects(graph, id, None)
        {
            continue;
        }
        let namespace = match &constant {
            Some(namespace) => namespace.clone(),
            None => render(template, &scope.at(scope.resources.get(item.resource.id())))
                .map_err(|problem| item.resource.blame(problem))?,
        };
        is_any_selected = true;
        if namespace != item.home {
            origins.insert(
                if item.namespace.is_empty() && objects.usual_namespace.is_none() {
                    "(none)"
                } else {
                    item.home
                },
            );
        }
        rename.set_namespace(id, namespace);
    }
    if origins.len() > 1 {
        let cause = format!(
            "namespace: the selected objects are in several namespaces: {}",
            listed(origins.iter().map(ToString::to_string), 5)
        );
        return Err(Problem::new(cause)
            .help("move those of one at a time, with `select: [{namespace: NAME}]` or `reject`"));
    }
    if !is_any_selected {
        let problem = Problem::new("namespace: no namespaced object is selected")
            .help("check `select` and `reject`");
        prefixing
            .diagnostics
            .warn(Code::MatchesNothing, problem.config_key("namespace"));
    }
    rename_emptied(prefixing, rename);
    Ok(())
}

fn render(template: &Template, scope: &Scope<'_>) -> Result<String> {
    let namespace = scope.evaluate_text("namespace", template)?;
    if namespace.is_empty() {
        return Err(Problem::new("namespace: comes out empty")
            .help("give a namespace, or leave the key out"));
    }
    Ok(namespace)
}

/// A `select` for the members seldom covers their Namespace, so only `reject` and the skip annotation spare it.
fn rename_emptied(prefixing: &Prefixing<'_>, rename: &mut Rename<'_, '_>) {
    let objects = rename.objects;
    let emptied = rename.emptied_namespaces();
    let is_namespace = |id: ObjectId| objects.get(id).is("", "Namespace");
    for (id, item) in objects
        .items()
        .filter(|(id, item)| is_namespace(*id) && item.role == Role::App)
    {
        let is_rejected = prefixing
            .config
            .reject
            .iter()
            .any(|reject| reject.matches(objects.resources, item.resource));
        if let Some(new) = emptied.get(&*item.name)
            && !is_rejected
            && !objects.named(new).any(is_namespace)
        {
            rename.set_name(id, new.clone(), Default::default());
        }
    }
}
