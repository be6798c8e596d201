//! `unset-variable`: a `$(NAME)` that Kubernetes will leave as it is.

use foldhash::{HashMap, HashSet};

use super::keys::known_keys;
use crate::checks::finding::{Finding, is_checked, runs_pods_as_written};
use crate::diagnostics::Code;
use crate::graph::{Graph, Lookup, ObjectId, Reach};
use crate::mentions::Placeholder;
use crate::yaml::{Node, NodeId};

/// Each upper-case name in a `$(NAME)`. `$$` is a dollar.
fn used_names(text: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for (_, placeholder) in
        Placeholder::all(text).filter(|(_, placeholder)| placeholder.has_round_brackets())
    {
        let Some(name) = placeholder.variable() else {
            continue;
        };
        if !name.contains(char::is_lowercase) && !name.starts_with(char::is_numeric) {
            names.push(name);
        }
    }
    names
}

/// What one item's containers can take their variables from.
struct Sources<'a, 't> {
    graph: &'a Graph<'t>,
    item: ObjectId,
    keys: &'a HashMap<ObjectId, HashSet<&'t str>>,
    /// What each name in the item reaches.
    reaches: HashMap<NodeId, &'a Reach>,
}

impl Sources<'_, '_> {
    /// Whether the container may get the variable from outside its own `env`.
    fn may_give(&self, container: Node<'_>, name: &str) -> bool {
        self.is_of_service(name)
            || container
                .get("envFrom")
                .into_iter()
                .flat_map(Node::children)
                .any(|source| {
                    let Some(key) = name.strip_prefix(source.text_at(&["prefix"])) else {
                        return false;
                    };
                    let reach = source
                        .children()
                        .filter_map(|reference| self.reaches.get(&reference.get("name")?.id()))
                        .next();
                    match reach {
                        Some(Reach::One(object)) => {
                            self.keys.get(object).is_none_or(|keys| keys.contains(key))
                        }
                        _ => true,
                    }
                })
    }

    /// Kubernetes sets some for each Service in the namespace, whether or not that is in the input.
    fn is_of_service(&self, name: &str) -> bool {
        let is_service = |stem: &str| {
            let name = stem.to_ascii_lowercase().replace('_', "-");
            !self
                .graph
                .objects
                .find(Lookup::bare(self.item, &name), &|object| {
                    object.is("", "Service")
                })
                .is_nothing()
        };
        ["_SERVICE_HOST", "_SERVICE_PORT", "_TCP", "_UDP"]
            .iter()
            .any(|part| name.contains(part))
            || name
                .strip_suffix("_PORT")
                .is_some_and(|stem| stem == "KUBERNETES" || is_service(stem))
    }

    fn check(&self, container: Node<'_>, findings: &mut Vec<Finding>) {
        let mut places = HashMap::default();
        for (index, entry) in elements(container, "env").enumerate() {
            places.entry(entry.text_at(&["name"])).or_insert(index);
        }
        // A value sees only the variables before it, and a command line sees them all.
        let values = elements(container, "env")
            .enumerate()
            .filter_map(|(index, entry)| Some((index, entry.get("value")?)));
        for (index, field) in values.chain(
            elements(container, "command")
                .chain(elements(container, "args"))
                .map(|word| (usize::MAX, word)),
        ) {
            for name in used_names(field.text()) {
                let (cause, help) = match places.get(name) {
                    Some(place) if *place < index => continue,
                    _ if self.may_give(container, name) => continue,
                    Some(_) => (
                        format!("{name} is not yet set here, so $({name}) stays as it is"),
                        "move it up in `env`",
                    ),
                    None => (
                        format!(
                            "the container has no variable {name}, so $({name}) stays as it is"
                        ),
                        "add it to `env`; if a build should have filled it in, see that it does",
                    ),
                };
                findings.push(Finding::warning(
                    Code::UnsetVariable,
                    self.item,
                    field,
                    cause,
                    help,
                ));
            }
        }
    }
}

fn elements<'t>(container: Node<'t>, key: &str) -> impl Iterator<Item = Node<'t>> {
    container.get(key).into_iter().flat_map(Node::children)
}

pub fn find(graph: &Graph<'_>) -> Vec<Finding> {
    let keys = known_keys(graph);
    let mut findings = Vec::new();
    for (item, _) in graph
        .objects
        .input()
        .filter(|(id, _)| is_checked(graph, *id))
    {
        let mut containers = graph.outline(item).containers.clone();
        containers.retain(|container| container.may_contain(b'$'));
        if !containers.is_empty() && runs_pods_as_written(graph, item) {
            let reaches = graph
                .edges_from(item)
                .iter()
                .filter(|edge| edge.is_reference())
                .map(|edge| (edge.field, &edge.reach));
            let sources = Sources {
                graph,
                item,
                keys: &keys,
                reaches: reaches.collect(),
            };
            for container in containers {
                sources.check(container, &mut findings);
            }
        }
    }
    findings
}

#[cfg(test)]
mod tests {
    use super::used_names;

    #[test]
    fn an_escape_a_command_and_a_sum_are_no_variables() {
        assert_eq!(
            used_names("$(A) $$(B) $$$(C_1) $(date) $((1+2)) $(D E) $(1) $(F"),
            ["A", "C_1"]
        );
    }
}
