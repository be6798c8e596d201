//! Picks the outside addresses from the mentions in one item.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::address::{Destination, OutsideAddress};
use super::beside::{self, Beside};
use super::ipv6;
use super::stores::{Clues, STORES, Store, cloud_sql_instances};
use super::words::{bucket_in, has_at_sign, is_in_login, is_name, is_plain_value, scheme_of};
use crate::catalog::NameSyntax;
use crate::graph::context::Context;
use crate::graph::edge::Edge;
use crate::graph::object::ObjectId;
use crate::graph::objects::Objects;
use crate::graph::referrer::Referrer;
use crate::mentions::{Mention, Position, SplitKey, Wanted};
use crate::yaml::NodeId;

/// The search of one item.
pub struct Search<'a, 't> {
    objects: &'a Objects<'t>,
    item: ObjectId,
    /// A short name that starts with this is one of the item's own members, and no store of another.
    own_name: &'a str,
    /// The fields that hold an object's name and nothing else.
    name_fields: HashSet<NodeId>,
    /// The Service, if it is one, that each name which the graph has matched leads to.
    resolved: HashMap<(NodeId, usize), Option<ObjectId>>,
    beside: Beside,
    /// The item keeps its buckets in a Service of the app.
    has_own_buckets: bool,
    addresses: Vec<OutsideAddress>,
}

/// Whether it is one of a volume's fields that are not Kubernetes' own words.
fn is_for_storage(context: &Context<'_, '_>) -> bool {
    matches!(context.setting.key_above, "nfs" | "volumeAttributes")
        && !context.setting.is_among_labels
}

impl<'a, 't> Search<'a, 't> {
    /// `edges` start in the item's name fields.
    pub fn new(referrer: &Referrer<'a, 't>, edges: &[Edge]) -> Self {
        let mut search = Self {
            objects: referrer.objects,
            item: referrer.id,
            own_name: &referrer.object.name,
            name_fields: HashSet::default(),
            resolved: HashMap::default(),
            beside: Beside::default(),
            has_own_buckets: false,
            addresses: Vec::new(),
        };
        for edge in edges {
            let text = referrer.root.tree().node(edge.field).text();
            if edge.row.is_some() && !text.contains(['.', ':']) {
                search.name_fields.insert(edge.field);
            } else {
                search.note(edge);
            }
        }
        search
    }

    /// All that has been found, in order.
    pub fn addresses(mut self) -> Vec<OutsideAddress> {
        if self.has_own_buckets {
            self.addresses
                .retain(|address| address.destination != Destination::Bucket);
        }
        self.addresses
    }

    /// Whether the string may have an address.
    pub fn reads(&self, context: &Context<'_, '_>) -> bool {
        let setting = &context.setting;
        if setting.is_label_key() {
            return false;
        }
        let may_have_host = setting.is_app_text()
            || setting.key == "externalName"
            || is_for_storage(context)
            || context.text.as_bytes().windows(4).any(|run| run == b".svc");
        may_have_host && !self.name_fields.contains(&context.node.id())
    }

    /// Adds the addresses among a string's mentions. `edges` are those that start in the string.
    pub fn string(&mut self, context: &Context<'_, 't>, mentions: &[Mention], edges: &[Edge]) {
        for edge in edges {
            self.note(edge);
        }
        if !is_for_storage(context) {
            return self.add_all(context, mentions);
        }
        // A bare name is a host here, though the node that mounts the volume cannot look up a Service by it.
        let mut context = *context;
        context.setting.has_no_bare_names = false;
        self.add_all(&context, &context.read(Wanted::hosts()));
    }

    /// Remembers what the graph has matched a word with.
    fn note(&mut self, edge: &Edge) {
        let Some(first) = edge.reach.objects().first() else {
            return;
        };
        let is_service = edge.is_reference() && self.objects.get(*first).is("", "Service");
        let service = self
            .resolved
            .entry((edge.field, edge.name.start))
            .or_default();
        *service = service.or(is_service.then_some(*first));
    }

    fn add(
        &mut self,
        context: &Context<'_, 't>,
        span: Range<usize>,
        destination: Destination,
        store: Option<&'static Store>,
    ) -> &mut OutsideAddress {
        let name = context.text[span.clone()].to_ascii_lowercase();
        self.addresses.push_mut(OutsideAddress {
            from: self.item,
            field: context.node.id(),
            text: context.part,
            span,
            name,
            port: None,
            destination,
            store,
        })
    }

    fn add_all(&mut self, context: &Context<'_, 't>, mentions: &[Mention]) {
        // The host in a queue's URL is only the provider's, and a group of an IPv6 address is none.
        let mut spoken_for = HashSet::default();
        if memchr::memchr2(b':', b'/', context.text.as_bytes()).is_some() {
            spoken_for = self.add_named_stores(context);
            for literal in ipv6::literals(context.text) {
                spoken_for.extend(literal.span.clone());
                self.add_ipv6_store(context, literal);
            }
        }
        for mention in mentions.iter().filter(|mention| mention.may_be_host) {
            let span = mention.span();
            if spoken_for.contains(&span.start) || context.text[span.end..].starts_with("::") {
                continue;
            }
            if let Some(span) = bucket_in(context, mention) {
                self.add(context, span, Destination::Bucket, Some(Store::bucket()));
            } else if mention.general_rule().is_none() && !is_in_login(context, mention) {
                self.add_host(context, mention);
            }
        }
    }

    /// Adds the stores that have no host of their own, and returns the places of the text that spell them.
    fn add_named_stores(&mut self, context: &Context<'_, 't>) -> HashSet<usize> {
        for span in cloud_sql_instances(context.text) {
            self.add(
                context,
                span,
                Destination::Instance,
                Some(Store::database()),
            );
        }
        let mut providers = HashSet::default();
        for found in STORES.named_in(context.text) {
            providers.extend(found.whole);
            self.add(context, found.name, Destination::Named, Some(found.store));
        }
        providers
    }

    fn add_ipv6_store(&mut self, context: &Context<'_, 't>, literal: ipv6::Literal<'_>) {
        let setting = &context.setting;
        let outer_key = setting.key_or_flag();
        let (key, above) = match literal.key {
            "" => (outer_key, setting.key_above),
            own => (own, outer_key),
        };
        let clues = Clues {
            scheme: &literal.scheme.to_ascii_lowercase(),
            port: literal.port,
            is_host: true,
            key: SplitKey::new(key),
            keys_above: SplitKey::new(above),
            ..Clues::default()
        };
        let mut store = STORES.by_clues(&clues);
        if store.is_none() && literal.scheme.is_empty() {
            let at = literal.span.start;
            store = beside::store_of_client(context, key, at)
                .or_else(|| self.beside.store(context, key, at));
        }
        if store.is_some() {
            let address = self.add(context, literal.span, Destination::Ipv6, store);
            address.name = literal.address.to_ascii_lowercase();
        }
    }

    fn add_host(&mut self, context: &Context<'_, 't>, mention: &Mention) {
        // Most mentions are plain words, which only their key or a port could make a host.
        if mention.labels.len() == 1
            && mention.port.is_none()
            && !mention.is_given_as_host()
            && !matches!(&*mention.key.name, "-h" | "externalName")
            && !context.text[..mention.span().start].ends_with('@')
        {
            return;
        }
        let field = context.node.id();
        let matches = mention
            .labels
            .iter()
            .filter_map(|label| self.resolved.get(&(field, label.span.start)));
        let resolved = matches.copied().reduce(Option::or);
        let name = mention.name().to_ascii_lowercase();
        let scheme = scheme_of(context, mention);
        let key = SplitKey::new(&mention.key.name);
        let by_client = beside::store_of_client(context, &mention.key.name, mention.span().start);
        let is_member = mention.labels.len() > 1
            && STORES.member_keys.has(key.last())
            && STORES.by_words(&key).is_some();
        let is_host = !scheme.is_empty()
            || is_member
            || by_client.is_some()
            || mention.is_given_as_host() && !context.setting.has_no_bare_names
            || mention.key.name == "externalName";
        let is_in_cluster = mention
            .labels
            .iter()
            .skip(2)
            .any(|label| label.text == "svc");
        let port = mention
            .port
            .clone()
            .filter(|port| port.starts_with(|c: char| c.is_ascii_digit()));
        let is_value = matches!(
            mention.position,
            Position::Value | Position::Argument | Position::PerhapsHost
        ) && mention.is_app_text
            && !mention.is_in_query;
        let may_be_store =
            is_host || is_value && (port.is_some() || STORES.by_domain(&name).is_some());
        if !may_be_store && !is_in_cluster || mention.is_defined_nearby || !is_name(mention, &name)
        {
            return;
        }

        let clues = Clues {
            host: &name,
            scheme: &scheme,
            port: port
                .as_ref()
                .or(mention.next_number.as_ref())
                .and_then(|port| port.parse().ok()),
            is_host: is_host || is_in_cluster && is_value,
            key,
            keys_above: SplitKey::new(&mention.key.above),
            name_tells: is_in_cluster
                || mention.labels.len() == 1 && !name.starts_with(self.own_name),
        };
        let mut store = STORES.by_clues(&clues).filter(|_| may_be_store || is_value);
        if store.is_none() && is_host && scheme.is_empty() {
            store = by_client.or_else(|| {
                self.beside
                    .store(context, &mention.key.name, mention.span().start)
            });
        }
        if let Some(service) = resolved {
            let mut words = clues.key.words().chain(clues.keys_above.words());
            self.has_own_buckets |=
                service.is_some() && words.any(|word| STORES.bucket_endpoints.has(word));
            if let (Some(service), Some(_)) = (service, store) {
                self.add(
                    context,
                    mention.span(),
                    Destination::Service(service),
                    store,
                );
            }
            return;
        }

        // `SERVER=nginx` may be a choice of program, so with no dot it takes more to be a host.
        let is_plain_host = mention.position == Position::Host
            || !scheme.is_empty()
            || by_client.is_some() && is_plain_value(context, mention)
            || mention.key.name.to_ascii_lowercase().contains("host");
        let is_likely = mention.labels.len() > 1 || mention.port.is_some() || is_plain_host;
        // In `a://ann:12/34@db`, what looks like a host and a port may be a login, which no report may show.
        let is_literal = NameSyntax::Subdomain.allows(&name)
            && (port.is_none() || !has_at_sign(&context.text[mention.span().end..]));
        if is_likely && (store.is_some() || is_literal && (is_host || is_in_cluster)) {
            let address = self.add(context, mention.span(), Destination::Host, store);
            address.name = name;
            address.port = port;
        }
    }
}
