//! Edges that go through a container's variables.

use foldhash::HashSet;

use super::edge::{Edge, Link, NamespaceSlot, Reach};
use super::objects::Objects;
use super::referrer::AddressesByVariable;
use super::resolve::{Resolver, is_service};
use crate::mentions::{self, Certainty, Domain, Label, Mention, Setting, Wanted};
use crate::path::descend;
use crate::yaml::Node;

/// Reads a container's command and variables, once for all the variables that it sets.
fn addresses_in(container: Node<'_>) -> AddressesByVariable {
    let entries = container.get("env").into_iter().flat_map(Node::children);
    let variables: HashSet<_> = entries
        .map(|entry| entry.text_at(&["name"]).to_ascii_lowercase())
        .collect();
    let is_variable = |label: &str| variables.contains(label);
    let mut addresses = AddressesByVariable::default();
    mentions::walk(
        container,
        &Setting::default(),
        None,
        &mut |node, setting| {
            let is_expanded = setting.is_variable || setting.command.is_some();
            if !is_expanded || !node.text().contains('$') {
                return;
            }
            for mention in mentions::read(node.text(), setting, Wanted::labels(&is_variable)) {
                for variable in mention.labels.iter().filter_map(Label::variable) {
                    let uses = addresses.entry(variable.to_owned()).or_default();
                    uses.push(mention.clone());
                }
            }
        },
    );
    addresses
}

impl Resolver<'_, '_> {
    /// Whether the mention is a variable's whole value, and its container puts that variable where a host belongs.
    pub(super) fn is_put_as_host(&self, mention: &Mention, services: &Reach) -> bool {
        let context = self.context;
        if !context.setting.is_variable || mention.bare_name() != Some(context.text) {
            return false;
        }
        let Some(container) = context.container() else {
            return false;
        };
        let variable = context.setting.key;
        let mut containers = self.referrer.addresses.borrow_mut();
        let addresses = containers
            .entry(container.id())
            .or_insert_with(|| addresses_in(container));
        let mut uses = addresses.get(variable).into_iter().flatten();
        uses.any(|used| self.stands_as_host(used, variable, services))
    }

    /// Whether a word is an address in which the variable stands for the Service's name.
    fn stands_as_host(&self, used: &Mention, variable: &str, services: &Reach) -> bool {
        let addresses = used.addresses();
        let Some(address) = addresses
            .iter()
            .find(|address| address.service.variable() == Some(variable))
        else {
            return false;
        };
        let is_here = address.namespace.is_none_or(|namespace| {
            let is_named = namespace.text == self.referrer.object.home
                && address.domain != Domain::Placeholder;
            is_named || self.context.is_own_namespace(namespace)
        });
        is_here && used.as_service(*address, self.fit(used, services)) == Certainty::Sure
    }

    /// `$(DB_SERVICE_HOST)`, which Kubernetes sets for each Service in the pod's namespace.
    pub(super) fn service_variables(&self, mention: &Mention) -> Option<Edge> {
        let (variable, span) = mention.labels[0].first_variable()?;
        let (stem, ending) = variable.rsplit_once("_SERVICE_")?;
        let name = stem.to_ascii_lowercase().replace('_', "-");
        let services = self.objects.find(self.lookup(&name, None), &is_service);
        let is_kubernetes = ending == "HOST" || ending == "PORT" || ending.starts_with("PORT_");
        let is_read = !self.context.setting.has_no_bare_names
            && mention.position != mentions::Position::Prose;
        if !is_kubernetes
            || !is_read
            || services.is_nothing()
            || self.objects.sets_variable(variable)
        {
            return None;
        }
        let edge = self.edge(
            span.start..span.start + stem.len(),
            Link::Variable,
            services,
        );
        Some(Edge {
            namespace: NamespaceSlot::None,
            ..edge
        })
    }
}

impl Objects<'_> {
    /// Whether the input gives some container a variable of this name, as far as can be told.
    fn sets_variable(&self, name: &str) -> bool {
        let variables = self.variables.get_or_init(|| {
            let mut names = HashSet::default();
            for resource in self.resources.iter() {
                descend(resource.0, resource.id(), &mut |node| match node.key() {
                    Some("env") => {
                        names.extend(node.children().map(|entry| entry.text_at(&["name"])))
                    }
                    Some("data" | "stringData") => names.extend(node.entries().map(|(key, _)| key)),
                    _ => {}
                });
            }
            names
        });
        variables.contains(name)
    }
}
