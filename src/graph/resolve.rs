//! Matches the mentions in a string with objects. Each match is an edge, which is certain or only possible.
//!
//! This file has the addresses of Services and pods, and namespaces. `by_spelling` has the names of other objects, and
//! `by_variable` what goes through a container's variables.

use std::ops::Range;

use super::context::Context;
use super::edge::{Edge, Link, NamespaceSlot, PossibleReference, Reach, Text};
use super::object::Object;
use super::objects::{Lookup, Objects, Place, series_of};
use super::referrer::Referrer;
use crate::mentions::{Address, Certainty, Domain, Fit, Label, Mention, Position, is_label_byte};

pub(super) fn is_service(object: &Object<'_>) -> bool {
    object.is("", "Service")
}

fn is_pods(object: &Object<'_>) -> bool {
    object.is_series() && object.kind == "Pod"
}

/// As in `db_service_host`, which is a variable that Kubernetes sets.
fn has_word_service(label: &str) -> bool {
    let mut words = label.as_bytes().rsplit(|byte| *byte == b'_');
    words.next();
    words.any(|word| word == b"service")
}

/// One string of one item.
pub(super) struct Resolver<'a, 't> {
    pub referrer: &'a Referrer<'a, 't>,
    pub objects: &'a Objects<'t>,
    pub context: &'a Context<'a, 't>,
}

/// One way to read a mention, with what that leads to.
struct Found<'m> {
    address: Address<'m>,
    services: Reach,
    pods: Reach,
}

impl<'a, 't> Resolver<'a, 't> {
    pub fn new(referrer: &'a Referrer<'a, 't>, context: &'a Context<'a, 't>) -> Self {
        Self {
            referrer,
            objects: referrer.objects,
            context,
        }
    }

    /// Most strings are labels, or names of ports and containers. They need not be read at all.
    pub fn has_no_edges(&self) -> bool {
        let setting = &self.context.setting;
        if setting.is_label_key() {
            return true;
        }
        let may_be_namespace =
            setting.key.ends_with("amespace") || setting.key.ends_with("amespaces");
        let is_plain_word = !setting.is_app_text()
            && !may_be_namespace
            && self.context.text.bytes().all(is_label_byte);
        is_plain_word || self.context.is_identity()
    }

    /// Whether a word with this label is worth a closer look.
    pub fn may_match(&self, label: &str) -> bool {
        self.objects.has_first_label(label)
            || matches!(label, "svc" | "pod")
            || series_of(label).is_some_and(|series| self.objects.knows(series))
            || label.len() > "service_".len() && has_word_service(label)
    }

    /// The edges that start in one mention.
    pub fn edges(&self, mention: &Mention) -> Vec<Edge> {
        let mut edges = self.first_reading(mention);
        edges.extend(self.service_variables(mention));
        edges
    }

    /// The edges of the first reading that has any.
    fn first_reading(&self, mention: &Mention) -> Vec<Edge> {
        if let Some(edge) = self
            .name_with_namespace(mention)
            .or_else(|| self.namespace(mention))
        {
            return vec![edge];
        }
        for address in mention.addresses() {
            let edges = self.address(mention, address);
            if !edges.is_empty() {
                return edges;
            }
        }
        let edge = self
            .lone_pod(mention)
            .or_else(|| self.computed_service(mention));
        edge.or_else(|| self.by_spelling(mention))
            .into_iter()
            .collect()
    }

    pub fn edge(&self, name: Range<usize>, link: Link, reach: Reach) -> Edge {
        Edge {
            text: self.context.part,
            ..Edge::new(self.referrer.id, self.context.node.id(), name, link, reach)
        }
    }

    /// An edge that is only possible, if it reaches anything.
    pub fn possible(&self, label: &Label, why: PossibleReference, reach: Reach) -> Option<Edge> {
        (!reach.is_nothing()).then(|| self.edge(label.span.clone(), Link::Possible(why), reach))
    }

    /// A name with no namespace is looked for where the item is, or where it installs its chart.
    pub fn lookup<'n>(&'n self, name: &'n str, namespace: Option<&'n str>) -> Lookup<'n> {
        let namespace = namespace.or(self
            .context
            .chart_namespace
            .filter(|namespace| !namespace.is_empty()));
        Lookup {
            place: namespace.map_or(Place::Own, Place::Given),
            ..Lookup::bare(self.referrer.id, name)
        }
    }

    /// What the Services say of the mention's port.
    pub fn fit(&self, mention: &Mention, services: &Reach) -> Fit {
        let mut fit = Fit::default();
        for service in services.objects().iter().map(|id| self.objects.get(*id)) {
            fit.has_port |= mention
                .port
                .as_ref()
                .is_some_and(|port| service.has_port(port));
            fit.has_next_number |= mention
                .next_number
                .as_ref()
                .is_some_and(|port| service.has_port(port));
            fit.lists_no_ports |= service.lists_no_ports();
        }
        fit
    }

    /// A namespace with no Service: in a domain such as `*.shop.svc`, or where the text says that it is one.
    fn namespace(&self, mention: &Mention) -> Option<Edge> {
        if let Some(namespace) = mention.namespace_of_domain() {
            let is_open_pod = mention
                .addresses()
                .iter()
                .any(|address| !self.find(*address).pods.is_nothing());
            let edge = self.edge(namespace.span.clone(), Link::Namespace, Reach::Nothing);
            let counts = namespace.is_literal() && mention.general_rule().is_none() && !is_open_pod;
            return counts.then(|| Edge {
                namespace: NamespaceSlot::Span(namespace.span.clone()),
                ..edge
            });
        }
        let name = mention.bare_name()?.to_ascii_lowercase();
        let link = match mention
            .as_namespace()
            .filter(|_| self.objects.is_home(&name))?
        {
            Certainty::Sure => Link::LikelyNamespace,
            // The word after `namespace` may as well be the next thing in the text, such as a URL.
            Certainty::Possible if mention.position != Position::Host && mention.port.is_none() => {
                Link::Possible(PossibleReference::Namespace)
            }
            _ => return None,
        };
        Some(self.edge(mention.span(), link, Reach::Nothing))
    }

    /// The namespace in `http://$(SERVICE).shop:80`.
    fn computed_service(&self, mention: &Mention) -> Option<Edge> {
        let [service, namespace] = &mention.labels[..] else {
            return None;
        };
        let is_address = mention.position == Position::Host || mention.port.is_some();
        let is_computed =
            !service.is_literal() && !service.is_wildcard() && mention.general_rule().is_none();
        let counts = is_address && is_computed && self.objects.is_home(&namespace.text);
        counts.then(|| {
            self.edge(
                namespace.span.clone(),
                Link::LikelyNamespace,
                Reach::Nothing,
            )
        })
    }

    fn find<'m>(&self, address: Address<'m>) -> Found<'m> {
        let name = address.service.text.to_ascii_lowercase();
        let namespace = address.literal_namespace();
        let services = self
            .objects
            .find(self.lookup(&name, namespace.as_deref()), &is_service);
        let series = address
            .pod
            .and_then(Label::series)
            .unwrap_or("")
            .to_ascii_lowercase();
        let pods = self
            .objects
            .find(self.lookup(&series, namespace.as_deref()), &|pods| {
                let is_open = !services.is_nothing() || !address.service.is_literal();
                is_pods(pods)
                    && (is_open || pods.resource.0.text_at(&["spec", "serviceName"]) == name)
            });
        Found {
            address,
            services,
            pods,
        }
    }

    /// The edges for one way to read a mention as an address.
    fn address(&self, mention: &Mention, address: Address<'_>) -> Vec<Edge> {
        let found = self.find(address);
        if found.services.is_nothing() && found.pods.is_nothing() {
            return self.unmatched_address(mention, address);
        }
        let fit = Fit {
            has_pod: !found.pods.is_nothing(),
            ..self.fit(mention, &found.services)
        };
        let mut certainty = mention.as_service(address, fit);
        if certainty != Certainty::Sure && self.is_put_as_host(mention, &found.services) {
            certainty = Certainty::Sure;
        }
        // A key of a ConfigMap is a file's name, which other fields may have in a path.
        let is_file_name = self.context.part == Text::Key && !self.referrer.object.is_custom;
        let link = match certainty {
            Certainty::RuledOut(_) => return Vec::new(),
            Certainty::Sure if !is_file_name || address.domain == Domain::Cluster => Link::Address,
            _ => Link::Possible(PossibleReference::Spelling),
        };
        let slot = match address.namespace {
            None if self
                .context
                .chart_namespace
                .is_some_and(|namespace| !namespace.is_empty()) =>
            {
                NamespaceSlot::Irrelevant
            }
            None => NamespaceSlot::Suffix(""),
            Some(label) if self.context.is_own_namespace(label) => {
                NamespaceSlot::Own(label.span.clone())
            }
            Some(label) if label.is_literal() && address.domain != Domain::Placeholder => {
                NamespaceSlot::Span(label.span.clone())
            }
            Some(label) => return self.open_address(&found, label),
        };
        let mut edges = Vec::from_iter(self.pods(&found, link, &slot));
        if address.service.is_literal() {
            let edge = self.edge(address.service.span.clone(), link, found.services);
            edges.push(Edge {
                namespace: slot,
                port: mention.port.as_ref().and_then(|port| port.parse().ok()),
                is_below_pod: address.pod.is_some(),
                ..edge
            });
        }
        edges
    }

    /// The edge from the pod's label of an address.
    fn pods(&self, found: &Found<'_>, link: Link, slot: &NamespaceSlot) -> Option<Edge> {
        let pod = found.address.pod?;
        let span = pod.series_span()?;
        if !found.pods.is_nothing() {
            let has_namespace =
                found.services.is_nothing() && matches!(slot, NamespaceSlot::Span(_));
            let namespace = if has_namespace {
                slot.clone()
            } else {
                NamespaceSlot::Irrelevant
            };
            return Some(Edge {
                namespace,
                ..self.edge(span, link, found.pods.clone())
            });
        }
        // An operator may build a pod's name from its maker's and something else, which the catalog cannot follow.
        let mut makers = found
            .services
            .objects()
            .iter()
            .filter_map(|id| Some(self.objects.get(*id).making?.maker));
        let maker = makers.find(|maker| pod.text.starts_with(&*self.objects.get(*maker).name))?;
        let name = span.start..span.start + self.objects.get(maker).name.len();
        Some(self.edge(
            name,
            Link::Possible(PossibleReference::Spelling),
            Reach::One(maker),
        ))
    }

    /// An address in which a placeholder stands for the namespace or for the domain.
    fn open_address(&self, found: &Found<'_>, namespace: &Label) -> Vec<Edge> {
        let why = PossibleReference::OpenNamespace;
        // A pod's name is sure by its Service's, wherever the two are.
        let mut edges = Vec::from_iter(self.pods(found, Link::Address, &NamespaceSlot::Irrelevant));
        edges.extend(self.possible(found.address.service, why, found.services.clone()));
        let link = Link::Possible(PossibleReference::Namespace);
        if namespace.is_literal() {
            edges.push(self.edge(namespace.span.clone(), link, Reach::Nothing));
        } else if let Some(value) = namespace
            .variable()
            .and_then(|name| self.context.variable(name)?.get("value"))
            && self.objects.is_home(value.text())
        {
            edges.push(Edge::new(
                self.referrer.id,
                value.id(),
                0..value.text().len(),
                link,
                Reach::Nothing,
            ));
        }
        edges
    }

    /// An address that reaches nothing. It may miss a Service only because one of the two has no namespace yet.
    fn unmatched_address(&self, mention: &Mention, address: Address<'_>) -> Vec<Edge> {
        let name = address.service.text.to_ascii_lowercase();
        let namespace = address.literal_namespace();
        let near = self
            .objects
            .near_misses(self.lookup(&name, namespace.as_deref()), &is_service);
        let fit = self.fit(mention, &near);
        let is_open = address.namespace.is_some() && namespace.is_none();
        if is_open
            || !address.service.is_literal()
            || matches!(mention.as_service(address, fit), Certainty::RuledOut(_))
        {
            return Vec::new();
        }
        let Some(label) = address.namespace else {
            return Vec::from_iter(self.possible(
                address.service,
                PossibleReference::Spelling,
                near,
            ));
        };
        let mut edges = Vec::new();
        let is_private_host = mention.is_given_as_host()
            && !super::public_suffixes::has_public_suffix(&mention.name());
        if address.domain == Domain::Cluster || fit.has_port || is_private_host {
            edges.extend(self.possible(address.service, PossibleReference::NoNamespace, near));
        }
        if address.domain == Domain::Cluster {
            let edge = self.edge(address.service.span.clone(), Link::Address, Reach::Nothing);
            edges.push(Edge {
                is_below_pod: address.pod.is_some(),
                ..edge
            });
        }
        for edge in &mut edges {
            edge.namespace = NamespaceSlot::Span(label.span.clone());
        }
        edges
    }

    /// `db-0`, `db-${i}` or `db-` with no Service after it.
    fn lone_pod(&self, mention: &Mention) -> Option<Edge> {
        let [label] = &mention.labels[..] else {
            return None;
        };
        let pods = self
            .objects
            .find(self.lookup(label.series()?, None), &is_pods);
        let span = label.series_span().filter(|_| !pods.is_nothing())?;
        match mention.as_pod() {
            Certainty::Sure => Some(Edge {
                namespace: NamespaceSlot::None,
                ..self.edge(span, Link::Address, pods)
            }),
            Certainty::Possible => {
                Some(self.edge(span, Link::Possible(PossibleReference::Spelling), pods))
            }
            Certainty::RuledOut(_) => None,
        }
    }
}
