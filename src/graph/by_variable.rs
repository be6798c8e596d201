//! Edges that go through a container's variables.

use foldhash::HashSet;

use super::edge::{Edge, Link, NamespaceSlot, Reach};
use super::objects::Objects;
use super::resolve::{Resolver, is_service};
use crate::mentions::{self, Certainty, Domain, Mention, Setting, Wanted};
use crate::path::descend;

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
        let mut is_host = false;
        mentions::walk(
            container,
            &Setting::default(),
            None,
            &mut |node, setting| {
                if (setting.is_variable || setting.command.is_some())
                    && node.text().contains('$')
                    && node.text().contains(variable)
                {
                    let uses = mentions::read(
                        node.text(),
                        setting,
                        Wanted::labels(&|label| label.eq_ignore_ascii_case(variable)),
                    );
                    is_host |= uses
                        .iter()
                        .any(|used| self.stands_as_host(used, variable, services));
                }
            },
        );
        is_host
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
