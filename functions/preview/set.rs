//! `set`: a new value for each variable, and each key of a ConfigMap or a Secret, that has a certain name.

use foldhash::HashSet;
use indexmap::IndexMap;

use super::plan::Plan;
use super::settings::mistake;
use crate::diagnostics::{Result, nearest};
use crate::embedded::sops;
use crate::graph::ObjectId;
use crate::path::{Action, descend};
use crate::resource::{Edit, Reason};
use crate::template::Template;
use crate::variables::Scope;
use crate::yaml::{Kind, Node, Value};

/// Gathers the edits for all the entries.
struct Setter<'a, 'g, 't> {
    plan: &'a Plan<'g, 't>,
    values: IndexMap<&'a str, String>,
    actions: Vec<Action>,
    /// The name of every variable and key that the copy has.
    names: HashSet<&'t str>,
    /// Whether some container has been given every entry.
    has_added: bool,
}

pub fn edits(
    entries: &IndexMap<String, Template>,
    plan: &Plan<'_, '_>,
    scope: &Scope<'_>,
) -> Result<Vec<Edit>> {
    if entries.is_empty() {
        return Ok(Vec::new());
    }
    let mut values = IndexMap::new();
    for (name, template) in entries {
        let key = format!("set.{name}");
        values.insert(
            name.as_str(),
            scope
                .evaluate_text(&key, template)
                .map_err(|problem| problem.config_key(&key))?,
        );
    }
    let mut setter = Setter {
        plan,
        values,
        actions: Vec::new(),
        names: HashSet::default(),
        has_added: false,
    };
    for (id, item) in plan.copied() {
        if item.is("", "ConfigMap") || item.is("", "Secret") {
            setter.data(id);
        } else {
            descend(item.resource.0, item.resource.id(), &mut |node| {
                setter.variables(node)
            });
            setter.unseen_variables(id);
        }
    }
    for name in entries
        .keys()
        .filter(|name| !setter.has_added && !setter.names.contains(name.as_str()))
    {
        let help = match nearest(name, setter.names.iter().copied()) {
            Some(near) => format!("did you mean {near}?"),
            None => "to add a variable, or to change a key inside a file, use `patches`".to_owned(),
        };
        scope.diagnostics.error(
            mistake(
                &format!("set.{name}"),
                "the copy has no variable and no key of this name",
            )
            .help(help),
        );
    }
    let reason = Reason::rule("set");
    Ok(setter
        .actions
        .into_iter()
        .map(|action| Edit {
            action,
            reason: reason.clone(),
        })
        .collect())
}

impl<'t> Setter<'_, '_, 't> {
    fn value_of(&mut self, name: &'t str) -> Option<String> {
        self.names.insert(name);
        self.values.get(name).cloned()
    }

    fn data(&mut self, id: ObjectId) {
        let resource = self.plan.graph.objects.get(id).resource;
        for (name, field) in ["data", "stringData"]
            .iter()
            .filter_map(|key| resource.0.get(key))
            .flat_map(Node::entries)
        {
            if !sops::has_ciphertext(field.text())
                && let Some(value) = self.value_of(name)
            {
                let value = if resource.is_secret_data(field) {
                    resource.encode(&value)
                } else {
                    value
                };
                self.actions.push(Action::Set(field.id(), value.into()));
            }
        }
    }

    /// Sets the variables of a node that is a list of them or, as charts have it too, a map.
    fn variables(&mut self, node: Node<'t>) {
        let is_env = node.key().is_some_and(|key| {
            key == "env"
                || ["Env", "Envs", "EnvVars", "envVars"]
                    .iter()
                    .any(|ending| key.ends_with(ending))
        });
        for variable in node.children().filter(|_| is_env) {
            let Some(value) = self.value_of(variable.key().unwrap_or(variable.text_at(&["name"])))
            else {
                continue;
            };
            if variable.key().is_some() && variable.get("value").is_none() {
                self.actions.push(Action::Set(variable.id(), value.into()));
            } else {
                self.actions.extend(
                    variable
                        .get("valueFrom")
                        .map(|source| Action::Remove(source.id())),
                );
                self.actions.push(Action::Insert(
                    variable.id(),
                    "value".to_owned(),
                    value.into(),
                ));
            }
        }
    }

    /// A container may get any variable from an object whose keys the copy cannot set. Its own `env` wins over that.
    fn unseen_variables(&mut self, id: ObjectId) {
        for container in &self.plan.graph.outline(id).containers {
            let mut sources = container
                .get("envFrom")
                .into_iter()
                .flat_map(Node::children);
            if sources.all(|source| self.has_visible_keys(id, source)) {
                continue;
            }
            self.has_added = true;
            let env = container.get("env").filter(|env| env.kind() == Kind::List);
            let own: HashSet<_> = env
                .into_iter()
                .flat_map(Node::children)
                .map(|variable| variable.text_at(&["name"]))
                .collect();
            let lacking = self.values.iter().filter(|(name, _)| !own.contains(*name));
            let new: Vec<_> = lacking
                .map(|(name, value)| {
                    Value::map([("name", (*name).into()), ("value", value.as_str().into())])
                })
                .collect();
            match env {
                // In front, so that a later variable can use it.
                Some(env) => self.actions.extend(
                    new.into_iter()
                        .rev()
                        .map(|variable| Action::Prepend(env.id(), variable)),
                ),
                None => self.actions.push(Action::Insert(
                    container.id(),
                    "env".to_owned(),
                    Value::List(new),
                )),
            }
        }
    }

    fn has_visible_keys(&self, id: ObjectId, source: Node<'_>) -> bool {
        let graph = self.plan.graph;
        let name = source
            .children()
            .find_map(|reference| reference.get("name"));
        let mut edges = graph
            .edges_from(id)
            .iter()
            .filter(|edge| name.map(Node::id) == Some(edge.field) && edge.is_reference());
        let Some(target) = edges.find_map(|edge| edge.reach.objects().first()) else {
            return false;
        };
        let object = graph.objects.get(*target);
        let root = object.resource.0;
        let is_filled = object.is_filled
            || object
                .facts
                .entries()
                .any(|entry| entry.filled_when.any(root, root));
        object.is_item()
            && self.plan.treatments.is_copied(*target)
            && !is_filled
            && root.get("sops").is_none()
    }
}
