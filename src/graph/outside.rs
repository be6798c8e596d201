//! Buckets, stores, and hosts that are no Service of any side, which a copy may lack or may share with its original.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::beside::{self, Beside};
use super::context::Context;
use super::edge::{Edge, Text};
use super::ipv6;
use super::object::ObjectId;
use super::objects::Objects;
use super::referrer::Referrer;
use super::stores::{Clues, STORES, Store, cloud_sql_instances};
use crate::catalog::NameSyntax;
use crate::mentions::{Meaning, Mention, Position, SplitKey, Wanted};
use crate::yaml::NodeId;

/// How far from a word the ends of its URL are looked for.
const MAX_URL: usize = 600;
/// These lead nowhere, or to the pod itself, as in `tcp:5432`.
const LOCAL: [&str; 11] = [
    "tcp",
    "udp",
    "unix",
    "localhost",
    "0.0.0.0",
    "127.0.0.1",
    "true",
    "false",
    "null",
    "none",
    "all",
];

/// What an address names.
#[derive(Clone, Copy, PartialEq)]
pub enum Destination {
    Host,
    /// A store at an IPv6 address.
    Ipv6,
    Bucket,
    /// A Cloud SQL instance, which a proxy in the pod connects to.
    Instance,
    /// A store that has a name in a cloud account, such as a queue.
    Named,
    /// A Service of the graph, which the text takes for a store.
    Service(ObjectId),
}

/// One mention of a store, or of something that the manifests do not have.
pub struct OutsideAddress {
    pub from: ObjectId,
    pub field: NodeId,
    pub text: Text,
    /// Where the text has the name.
    pub span: Range<usize>,
    /// The name of the host, the bucket or the instance.
    pub name: String,
    pub port: Option<String>,
    pub destination: Destination,
    pub store: Option<&'static Store>,
}

impl OutsideAddress {
    /// Whether it is looked up in the pod's own namespace, where the graph has nothing of that name.
    pub fn is_short(&self) -> bool {
        self.destination == Destination::Host && !self.name.contains('.')
    }
}

/// The search of one item.
pub(super) struct Search<'a, 't> {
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
        if setting.is_key && setting.is_among_labels {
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
            return self.mentions(context, mentions);
        }
        // A bare name is a host here, though the node that mounts the volume cannot look up a Service by it.
        let mut context = *context;
        context.setting.has_no_bare_names = false;
        self.mentions(&context, &context.read(Wanted::hosts()));
    }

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

    fn mentions(&mut self, context: &Context<'_, 't>, mentions: &[Mention]) {
        let mut providers = HashSet::default();
        if memchr::memchr2(b':', b'/', context.text.as_bytes()).is_some() {
            providers = self.named_stores(context);
            for literal in ipv6::literals(context.text) {
                self.ipv6_store(context, literal);
            }
        }
        for mention in mentions.iter().filter(|mention| mention.may_be_host) {
            // The host in a queue's URL is only the provider's.
            if !providers.is_empty() && providers.contains(&mention.span().start) {
                continue;
            }
            if let Some(span) = bucket_in(context, mention) {
                self.add(context, span, Destination::Bucket, Some(Store::bucket()));
            } else if mention.general_rule().is_none() && !is_in_login(context, mention) {
                self.host(context, mention);
            }
        }
    }

    /// Adds the stores that have no host of their own, and returns the places of the text that spell them.
    fn named_stores(&mut self, context: &Context<'_, 't>) -> HashSet<usize> {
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

    fn ipv6_store(&mut self, context: &Context<'_, 't>, literal: ipv6::Literal<'_>) {
        let setting = &context.setting;
        let outer_key = setting
            .command
            .map_or(setting.key, |command| command.previous);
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

    fn host(&mut self, context: &Context<'_, 't>, mention: &Mention) {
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
            || by_client.is_some()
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

/// Whether the word can be another machine's name. A placeholder may stand for its domain, but not for a namespace.
fn is_name(mention: &Mention, name: &str) -> bool {
    let is_local = LOCAL.contains(&name)
        || name.starts_with("127.")
        || name.bytes().all(|byte| byte.is_ascii_digit());
    let is_open_namespace = mention.labels.get(1).is_some_and(|label| {
        label.text.to_ascii_lowercase().contains("namespace") && !label.is_literal()
    });
    !is_local && !is_open_namespace && mention.labels[0].is_literal()
}

/// Where the text has a bucket's name, if the mention is one or starts with one.
fn bucket_in(context: &Context<'_, '_>, mention: &Mention) -> Option<Range<usize>> {
    let first = &mention.labels[0];
    if !first.is_literal() {
        return None;
    }
    if mention.position == Position::Bucket {
        return (!is_in_login(context, mention)).then(|| mention.span());
    }
    if mention.labels.len() < 3 && mention.key.meaning != Meaning::Bucket {
        return None;
    }
    let name = mention.name();
    if mention.general_rule().is_none() && STORES.starts_with_bucket(&name) {
        return Some(first.span.clone());
    }
    let is_value =
        matches!(mention.position, Position::Value | Position::Path) && mention.is_app_text;
    let is_first = !context.text[..first.span.start].ends_with('/');
    // The buckets of a histogram are numbers.
    let is_name = name.len() >= 3
        && name.starts_with(|c: char| c.is_ascii_lowercase())
        && !LOCAL.contains(&&*name);
    (mention.key.meaning == Meaning::Bucket && is_value && is_first && is_name)
        .then(|| mention.span())
}

/// The text right before the mention, back to the last white space.
fn word_before<'a>(context: &Context<'a, '_>, mention: &Mention) -> &'a str {
    let before = &context.text[..mention.span().start];
    let near = &before[before.ceil_char_boundary(before.len().saturating_sub(MAX_URL))..];
    near.rsplit(char::is_whitespace).next().unwrap_or(near)
}

/// The scheme of the URL whose host the mention is, in lower case.
fn scheme_of(context: &Context<'_, '_>, mention: &Mention) -> String {
    let follows_login = context.text[..mention.span().start].ends_with('@');
    if mention.position != Position::Host && !follows_login {
        return String::new();
    }
    let before = word_before(context, mention);
    let Some((start, login)) = before.rsplit_once("://") else {
        return String::new();
    };
    // With a slash in the password, the reader has taken the host for a part of the path.
    let follows_password = login
        .split('/')
        .next()
        .is_some_and(|start| start.contains(':'));
    if mention.position != Position::Host && !follows_password {
        return String::new();
    }
    let scheme = start
        .rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '+')
        .next();
    scheme.unwrap_or("").to_ascii_lowercase()
}

/// A password with a slash in it makes the user look like the host.
fn is_in_login(context: &Context<'_, '_>, mention: &Mention) -> bool {
    let rest = &context.text[mention.span().end..];
    let after_port = match &mention.port {
        Some(port) => rest.get(1 + port.len()..).unwrap_or(""),
        None => rest,
    };
    !after_port.starts_with(['/', '?', ',', ';']) && has_at_sign(rest)
}

/// Whether the URL that the text is the rest of has an `@`.
fn has_at_sign(rest: &str) -> bool {
    let near = rest.bytes().take(MAX_URL);
    near.take_while(|byte| !byte.is_ascii_whitespace() && *byte != b'"')
        .any(|byte| byte == b'@')
}
