//! Edges from words that are spelled like an object's name, and are no address.
//!
//! Most are only possible references, since nothing says that the text is about this cluster's objects.

use super::edge::{Edge, Link, NamespaceSlot, PossibleReference, Reach};
use super::object::Object;
use super::resolve::{Resolver, is_service};
use super::target::is_resource_of;
use crate::catalog::NameSyntax;
use crate::mentions::{Certainty, Meaning, Mention, Qualifier};

/// kubectl's short names.
const SHORT_NAMES: [(&str, &str); 8] = [
    ("cj", "CronJob"),
    ("cm", "ConfigMap"),
    ("deploy", "Deployment"),
    ("ds", "DaemonSet"),
    ("pvc", "PersistentVolumeClaim"),
    ("sa", "ServiceAccount"),
    ("sts", "StatefulSet"),
    ("svc", "Service"),
];
/// Words in a variable's name that say that it is no namespace.
const FOLDER_WORDS: [&str; 5] = ["DIR", "PATH", "HOME", "REGISTRY", "REPO"];

/// Whether kubectl takes `word` for this kind, as it does `deploy`, `jobs` and `deployment.apps`.
fn is_word_for(word: &str, kind: &str) -> bool {
    let word = word.split('.').next().unwrap_or(word);
    SHORT_NAMES.contains(&(word, kind)) || is_resource_of(&word.to_ascii_lowercase(), kind)
}

fn is_data(object: &Object<'_>) -> bool {
    object.is("", "ConfigMap") || object.is("", "Secret")
}

/// Whether a pod template names objects of this kind.
fn is_for_pods(object: &Object<'_>) -> bool {
    is_data(object) || object.is("", "ServiceAccount") || object.is("", "PersistentVolumeClaim")
}

fn is_rbac(object: &Object<'_>) -> bool {
    object.group == "rbac.authorization.k8s.io"
}

impl Resolver<'_, '_> {
    fn named(&self, mention: &Mention, is_wanted: &dyn Fn(&Object<'_>) -> bool) -> Option<Reach> {
        let reach = self
            .objects
            .find(self.lookup(&mention.name(), None), is_wanted);
        (!reach.is_nothing()).then_some(reach)
    }

    /// `--configmap=edge/settings`.
    pub(super) fn name_with_namespace(&self, mention: &Mention) -> Option<Edge> {
        let Some(Qualifier::Namespace(label)) = &mention.qualifier else {
            return None;
        };
        if mention.general_rule().is_some() || !mention.is_app_text {
            return None;
        }
        let (namespace, slot) = match label.variable() {
            None => (Some(&*label.text), NamespaceSlot::Span(label.span.clone())),
            Some(_) if self.context.is_own_namespace(label) => {
                (None, NamespaceSlot::Own(label.span.clone()))
            }
            Some(variable) if self.may_hold_own_namespace(variable) => {
                (None, NamespaceSlot::Own(label.span.clone()))
            }
            Some(_) => return None,
        };
        let name = mention.name();
        let tests: [&dyn Fn(&Object<'_>) -> bool; 3] = [
            &|object| mention.key.names_kind(object.kind),
            &|object| is_service(object) || is_data(object),
            &|_| true,
        ];
        for test in tests {
            let lookup = self.lookup(&name, namespace);
            let reach = self
                .objects
                .find(lookup, &|object| !object.home.is_empty() && test(object));
            if !reach.is_nothing() {
                return Some(Edge {
                    namespace: slot,
                    ..self.edge(
                        mention.span(),
                        Link::Name {
                            is_corrected: false,
                        },
                        reach,
                    )
                });
            }
        }
        None
    }

    /// A variable that the container does not set itself may come from `envFrom`, or from a later tool.
    fn may_hold_own_namespace(&self, variable: &str) -> bool {
        match self.context.variable(variable) {
            Some(entry) => entry.text_at(&["value"]) == self.referrer.object.home,
            None => !FOLDER_WORDS.iter().any(|word| variable.contains(word)),
        }
    }

    /// The edge for a word that has no other.
    pub(super) fn by_spelling(&self, mention: &Mention) -> Option<Edge> {
        if !mention.is_app_text
            || mention.general_rule().is_some()
            || !self.objects.knows(&mention.name())
        {
            return None;
        }
        if let Some(Qualifier::ApiPath { namespace, plural }) = &mention.qualifier {
            return self.in_api_path(mention, namespace, plural);
        }
        if mention.is_monitored_name()
            && let Some(services) = self.named(mention, &is_service)
        {
            return Some(self.edge(
                mention.span(),
                Link::Possible(PossibleReference::Monitored),
                services,
            ));
        }
        if let Some(edge) = self.in_helm_values(mention) {
            return Some(edge);
        }
        let reach = self
            .with_its_kind(mention)
            .or_else(|| self.as_whole_value(mention))?;
        Some(self.edge(
            mention.span(),
            Link::Possible(PossibleReference::Spelling),
            reach,
        ))
    }

    fn in_api_path(&self, mention: &Mention, namespace: &str, plural: &str) -> Option<Edge> {
        // A placeholder most likely stands for the pod's own namespace.
        let namespace = Some(namespace).filter(|namespace| NameSyntax::Label.allows(namespace));
        let name = mention.name();
        let lookup = self.lookup(&name, namespace);
        let mut reach = self
            .objects
            .find(lookup, &|object| is_word_for(plural, object.kind));
        let mut why = PossibleReference::Spelling;
        if reach.is_nothing() {
            reach = self
                .objects
                .near_misses(lookup, &|object| is_word_for(plural, object.kind));
            why = PossibleReference::NoNamespace;
        }
        (!reach.is_nothing()).then(|| self.edge(mention.span(), Link::Possible(why), reach))
    }

    fn in_helm_values(&self, mention: &Mention) -> Option<Edge> {
        let is_elsewhere = !self.context.chart_namespace?.is_empty();
        let follows = Link::Name {
            is_corrected: false,
        };
        for (certainty, link) in [
            (Certainty::Sure, follows),
            (
                Certainty::Possible,
                Link::Possible(PossibleReference::Spelling),
            ),
        ] {
            if let Some(reach) = self.named(mention, &|object| {
                is_data(object) && mention.as_helm_value(object.kind) == certainty
            }) {
                let namespace = if is_elsewhere {
                    NamespaceSlot::Irrelevant
                } else {
                    NamespaceSlot::None
                };
                return Some(Edge {
                    namespace,
                    ..self.edge(mention.span(), link, reach)
                });
            }
        }
        None
    }

    /// `kubectl wait job/migrate`, `claimName: data` in a file, or `--ingress-class=nginx`.
    fn with_its_kind(&self, mention: &Mention) -> Option<Reach> {
        if let Some(Qualifier::Kind(word)) = &mention.qualifier
            && let Some(reach) = self.named(mention, &|object| {
                object.is_item() && is_word_for(word, object.kind)
            })
        {
            return Some(reach);
        }
        if mention.rule_by_position().is_some() || mention.is_in_query || mention.port.is_some() {
            return None;
        }
        let may_be_any = mention.key.meaning == Meaning::Unknown && self.is_whole_value(mention);
        self.named(mention, &|object| {
            let is_named_so =
                is_for_pods(object) || may_be_any && !is_service(object) && !is_rbac(object);
            is_named_so && mention.key.names_kind(object.kind)
        })
    }

    /// Whether the word is all of its field, or all that follows a flag's `=`.
    fn is_whole_value(&self, mention: &Mention) -> bool {
        let span = mention.span();
        let before = &self.context.text[..span.start];
        span.end == self.context.text.len()
            && (before.is_empty() || before.strip_suffix('=') == Some(&mention.key.name))
    }

    /// Many objects share an app's name, so only the kinds that programs look up count here.
    fn as_whole_value(&self, mention: &Mention) -> Option<Reach> {
        if !self.is_whole_value(mention) || mention.rule_by_position().is_some() {
            return None;
        }
        let setting = &self.context.setting;
        let root = self.referrer.root.id();
        if self.referrer.object.is_custom && !setting.is_variable && setting.command.is_none() {
            let is_reference =
                mention.key.sounds_like_reference() && self.context.chart_namespace.is_none();
            return self.named(mention, &|object| {
                is_reference && !is_rbac(object) && object.resource.id() != root
            });
        }
        if mention.key.meaning != Meaning::Unknown || self.referrer.object.kind == "Secret" {
            return None;
        }
        self.named(mention, &|object| {
            let is_for_cluster =
                object.home.is_empty() && !is_rbac(object) && object.kind != "Namespace";
            let is_looked_up =
                is_data(object) || object.kind == "PersistentVolumeClaim" || is_for_cluster;
            is_looked_up || object.is_custom && object.resource.id() != root
        })
    }
}
