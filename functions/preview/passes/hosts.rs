//! The copy's public hosts. One that cannot get a new name stays, and the check of the copy then finds it claimed twice.

use foldhash::{HashMap, HashSet};

use super::super::plan::Plan;
use super::super::settings::Settings;
use super::super::treatments::Treatments;
use super::labels::set_at;
use crate::catalog::HostForm;
use crate::diagnostics::{Diagnostics, Result};
use crate::embedded::spliced;
use crate::graph::{ANY_HOST, Graph, ObjectId, Route, Served, UserRules};
use crate::mentions::{self, Setting, Wanted};
use crate::rename::{HostRenames, Record, check_host};
use crate::resource::names::MAX_LABEL;
use crate::resource::{Edit, Reason, Resources};
use crate::yaml::Node;

/// Two hosts of the original that would become one.
pub struct Collision<'t> {
    pub item: ObjectId,
    pub field: Node<'t>,
    pub cause: String,
}

/// The hosts of the copied items.
pub struct Hosts<'g, 't> {
    graph: &'g Graph<'t>,
    /// Those that any item serves, each with its item if that is copied and the host is to change.
    served: Vec<Served<'t>>,
    items: Vec<Option<ObjectId>>,
    /// The names that only redirect to a routed host. Each stays `www.` and that host.
    with_www: HashSet<String>,
    /// The routes that have no host, `*`, or one with no dot.
    nameless: Vec<&'g Route<'t>>,
}

/// Whether `domain` would give the route a host.
pub fn takes_domain(route: &Route<'_>) -> bool {
    !route.host.contains(['.', '$']) && route.catch_all.is_none_or(|row| !row.host_at.is_empty())
}

impl<'g, 't> Hosts<'g, 't> {
    pub fn new(plan: &Plan<'g, 't>) -> Self {
        let graph = plan.graph;
        let treatments = &plan.treatments;
        let served: Vec<_> = graph.served_hosts().cloned().collect();
        let copied: HashMap<_, _> = graph
            .objects
            .items()
            .filter(|(id, _)| treatments.is_copied(*id))
            .map(|(id, item)| (item.resource.id(), id))
            .collect();
        let nameless = graph.routes().iter().filter(|route| {
            treatments.is_copied(route.item)
                && takes_domain(route)
                && !has_own_gateway(graph, treatments, route)
        });
        let routes = served.iter().filter(|served| !served.row.certifies);
        let routed: HashSet<_> = routes.map(|served| served.host.as_str()).collect();
        let unwritten = served
            .iter()
            .filter(|served| !plan.written.cover(served.node));
        let of_original: HashSet<_> = unwritten.map(|served| served.host.as_str()).collect();
        let mut items = Vec::new();
        for served in &served {
            // A certificate's name follows its route, if it has one. A host that the config has written is the copy's own.
            let follows_route = served.row.certifies
                && served.template.is_none()
                && routed.contains(served.host.as_str());
            let is_own = !of_original.contains(served.host.as_str())
                && served.node.text().len() == served.host.len();
            let changes = !follows_route && !is_own && !served.host.starts_with('*');
            items.push(
                copied
                    .get(&served.resource.id())
                    .copied()
                    .filter(|_| changes),
            );
        }
        let with_www = routed
            .iter()
            .map(|host| format!("www.{host}"))
            .filter(|host| !routed.contains(host.as_str()))
            .collect();
        Self {
            graph,
            items,
            served,
            with_www,
            nameless: nameless.collect(),
        }
    }

    fn new_names<'s>(
        &'s self,
        settings: &'s Settings,
    ) -> impl Iterator<Item = (ObjectId, &'s Served<'t>, String)> {
        self.served
            .iter()
            .zip(&self.items)
            .filter_map(|(served, item)| {
                let item = (*item)?;
                let www = if self.with_www.contains(&served.host) {
                    "www."
                } else {
                    ""
                };
                let host = &served.host[www.len()..];
                let (label, rest) = host.split_once('.').unwrap_or((host, ""));
                let domain = settings
                    .domain
                    .as_deref()
                    .filter(|_| served.row.form != HostForm::Subdomain);
                let new = format!(
                    "{www}{}.{}",
                    settings.prefixed(label, MAX_LABEL),
                    domain.unwrap_or(rest)
                );
                let new = new.trim_end_matches('.');
                check_host(served, new, domain.is_some())
                    .is_ok()
                    .then(|| (item, served, new.to_owned()))
            })
    }

    /// Each routed host that changes, with its new name.
    pub fn renames(&self, settings: &Settings) -> Vec<(String, String)> {
        let routed = self
            .new_names(settings)
            .filter(|(_, served, _)| served.row.routes);
        routed
            .map(|(_, served, new)| (served.host.clone(), new))
            .collect()
    }

    /// A certificate's subject may be shorter than a host. It is not needed beside the certificate's other names.
    fn drop_long_subjects(&self, copy: &mut Resources) -> Result<()> {
        for of_item in self
            .served
            .chunk_by(|a, b| a.resource.id() == b.resource.id())
        {
            let (subjects, others): (Vec<_>, Vec<_>) = of_item
                .iter()
                .partition(|served| served.row.form == HostForm::Subject);
            for subject in subjects
                .iter()
                .filter(|subject| others.iter().any(|other| other.host == subject.host))
            {
                let field = copy.tree.node(subject.node.id());
                if field.is_changed()
                    && subject
                        .row
                        .length
                        .is_some_and(|most| field.text().len() > most)
                {
                    copy.apply(Edit::remove(subject.node.id(), Reason::Host))?;
                }
            }
        }
        Ok(())
    }

    /// Writes the new hosts wherever the copy has the old ones.
    pub fn apply(
        &self,
        settings: &Settings,
        rules: &UserRules,
        copy: &mut Resources,
        record: &mut Record,
        diagnostics: &Diagnostics,
    ) -> Result<()> {
        let mut renames = HostRenames::new(&self.served);
        for (_, served, new) in self.new_names(settings) {
            renames.set(served, &new);
        }
        renames.apply(copy, rules, record, diagnostics)?;
        self.drop_long_subjects(copy)?;
        if let Some(domain) = &settings.domain {
            for route in &self.nameless {
                self.give_host(route, &format!("{}.{domain}", settings.name), copy)?;
            }
        }
        Ok(())
    }

    fn give_host(&self, route: &Route<'_>, host: &str, copy: &mut Resources) -> Result<()> {
        if let Some(row) = route.catch_all {
            return set_at(
                copy,
                route.node.id(),
                &row.host_at.iter().map(String::as_str).collect::<Vec<_>>(),
                host.into(),
            );
        }
        let item = self.graph.objects.get(route.item);
        let rows = item
            .facts
            .entries()
            .flat_map(|entry| &entry.serves)
            .filter(|row| row.certifies);
        for field in rows
            .flat_map(|row| row.path.nodes(item.resource.0))
            .chain([route.node])
        {
            let new = with_host(copy.tree.node(field.id()).text(), &route.host, host);
            copy.apply(Edit::set(field.id(), new, Reason::Host))?;
        }
        Ok(())
    }

    /// Each host that would get the new name of another.
    pub fn collisions(&self, settings: &Settings) -> Vec<Collision<'t>> {
        let mut owners = HashMap::default();
        let mut collisions = Vec::new();
        let mut claim = |key: (String, &'t str), old: &str, item, field| {
            let first = owners.entry(key.clone()).or_insert_with(|| old.to_owned());
            if first != old {
                collisions.push(Collision {
                    item,
                    field,
                    cause: format!("{old} and {first} would both become {}", key.0),
                });
            }
        };
        for (item, served, new) in self.new_names(settings) {
            claim((new, ""), &served.host, item, served.node);
        }
        for (route, domain) in self
            .nameless
            .iter()
            .filter(|route| !route.listens)
            .filter_map(|route| Some((route, settings.domain.as_ref()?)))
        {
            for path in route.paths.iter() {
                claim(
                    (format!("{}.{domain}", settings.name), path),
                    &route.host,
                    route.item,
                    route.node,
                );
            }
        }
        collisions
    }
}

/// Such a route takes the hosts of its gateway's listeners, and with one of its own it would take none.
fn has_own_gateway(graph: &Graph<'_>, treatments: &Treatments, route: &Route<'_>) -> bool {
    let mut targets = graph
        .edges_from(route.item)
        .iter()
        .flat_map(|edge| edge.reach.objects())
        .copied();
    !route.gateways.is_empty()
        && route.catch_all.is_some()
        && targets.any(|target| graph.has_routes(target) && treatments.is_copied(target))
}

/// A field's text, with a new host for the `*` or the dotless name in it.
fn with_host(text: &str, old: &str, new: &str) -> String {
    if old == ANY_HOST {
        // The `*` before a slash is for any namespace.
        return match text.strip_suffix(ANY_HOST) {
            Some(start) => format!("{start}{new}"),
            None => text.replace("`*`", &format!("`{new}`")),
        };
    }
    let mut splices = Vec::new();
    for mention in mentions::read(
        text,
        &Setting::default(),
        Wanted::labels(&|label| label == old),
    ) {
        let span = mention.span();
        let is_path =
            text[span.end..].starts_with(['/', '(']) || text[..span.start].ends_with("`/");
        if mention.name().eq_ignore_ascii_case(old) && !is_path {
            splices.push((span, new.to_owned()));
        }
    }
    spliced(text, splices)
}

#[cfg(test)]
mod tests {
    use super::with_host;

    #[test]
    fn only_the_host_of_a_field_is_replaced() {
        assert_eq!(with_host("*/*", "*", "a.b"), "*/a.b");
        assert_eq!(with_host("shop/shop", "shop", "a.b"), "shop/a.b");
        assert_eq!(
            with_host("Host(`shop`) && Path(`/shop`)", "shop", "a.b"),
            "Host(`a.b`) && Path(`/shop`)"
        );
    }
}
