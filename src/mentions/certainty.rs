//! How sure its text makes it that a mention is a Service, a pod, a namespace, a public host or another object's name.

use super::address::{Address, Domain};
use super::mention::{Label, Mention, Position};
use super::vocabulary::{Meaning, VOCABULARY, is_kubernetes_namespace};

/// Why a word that is spelled like a name is none. The manual states each of these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    /// A comment, a description or a sentence.
    Prose,
    Image,
    /// A user or a password.
    Login,
    Mail,
    Bucket,
    Path,
    /// The name is only a part of a longer one.
    LongerName,
    /// An API group, or the prefix of a label or an annotation.
    Prefix,
    /// A bare name in a label, or in another field that the app does not read as text.
    NotAppText,
    /// A bare name as a key, as a program, as a part of code, or as what a command prints.
    NotAValue,
    /// The key is for something else, such as a database.
    OtherKey,
    /// The file or the pod defines the name.
    DefinedNearby,
    /// An object's own name.
    Identity,
    /// The object is to be left alone, or the field is a tool's own record.
    Untouched,
}

/// How sure the text makes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Certainty {
    Sure,
    Possible,
    RuledOut(Rule),
}

/// What is known of the Service that an address would lead to.
#[derive(Clone, Copy, Default)]
pub struct Fit {
    /// It has the port that the mention gives.
    pub has_port: bool,
    pub lists_no_ports: bool,
    /// It has the port that follows as a word of its own.
    pub has_next_number: bool,
    /// The pod that the mention gives is one of those behind it.
    pub has_pod: bool,
}

impl Mention {
    /// The rules that hold whatever the word is taken for.
    pub fn general_rule(&self) -> Option<Rule> {
        match self.position {
            Position::Prose => Some(Rule::Prose),
            Position::Login => Some(Rule::Login),
            Position::Bucket => Some(Rule::Bucket),
            Position::PathOfUrl => Some(Rule::Path),
            Position::Image => Some(Rule::Image),
            Position::LabelPrefix => Some(Rule::Prefix),
            Position::Host => None,
            _ if self.key.meaning == Meaning::Image => Some(Rule::Image),
            _ => None,
        }
    }

    fn is_api_group(&self) -> bool {
        self.key.meaning == Meaning::Group && self.position != Position::Host && self.port.is_none()
    }

    /// Whether its syntax or its key makes it a host, whichever that is.
    pub fn is_given_as_host(&self) -> bool {
        let is_value = matches!(self.position, Position::Value | Position::Argument);
        let has_host_key = is_value && self.is_app_text && self.key.meaning == Meaning::Host;
        self.general_rule().is_none() && (self.position == Position::Host || has_host_key)
    }

    /// Whether it is the address of a Service.
    pub fn as_service(&self, address: Address<'_>, fit: Fit) -> Certainty {
        if let Some(rule) = self.general_rule() {
            return Certainty::RuledOut(rule);
        }
        match (address.pod, address.namespace) {
            _ if address.domain == Domain::Cluster => Certainty::Sure,
            (None, None) => self.as_short_name(fit),
            _ if self.is_api_group() => Certainty::RuledOut(Rule::Prefix),
            _ if self.position == Position::Path && self.port.is_none() => {
                Certainty::RuledOut(Rule::Path)
            }
            _ if fit.has_pod => Certainty::Sure,
            (Some(pod), None) => self.as_pod_and_service(pod, fit),
            (Some(pod), Some(_)) if pod.series().is_some() => Certainty::Sure,
            _ if self.position == Position::Mail => Certainty::RuledOut(Rule::Mail),
            // A pod with a `hostname` may have any name.
            (Some(pod), Some(_))
                if pod.is_literal() && (self.is_given_as_host() || self.port.is_some()) =>
            {
                Certainty::Possible
            }
            (Some(pod), Some(_)) if pod.is_literal() => Certainty::RuledOut(Rule::LongerName),
            // `cache.default=5` may be a property.
            _ if self.position == Position::Key && self.key.sign == "=" => Certainty::Possible,
            _ if self.position == Position::Code => Certainty::Possible,
            // `db.shop` may be a table.
            _ if self.is_in_query && self.port.is_none() && !self.is_given_as_host() => {
                Certainty::Possible
            }
            _ => Certainty::Sure,
        }
    }

    /// `$(POD).db` may be an address, and `${TABLE}.db` a file.
    fn as_pod_and_service(&self, pod: &Label, fit: Fit) -> Certainty {
        let is_own_name = pod.first_variable().is_some_and(|(name, _)| {
            let name = name.to_ascii_lowercase();
            name.ends_with("hostname") || name.ends_with("pod_name")
        });
        let may_be_pod = !pod.is_literal() && !pod.is_wildcard() || pod.series().is_some();
        if may_be_pod && (self.is_given_as_host() || fit.has_port || fit.has_next_number) {
            Certainty::Sure
        } else if may_be_pod
            && self.is_app_text
            && (is_own_name || self.port.is_some() || pod.series().is_some())
        {
            Certainty::Possible
        } else {
            Certainty::RuledOut(Rule::LongerName)
        }
    }

    /// A name with no dot is too common a word, so it is sure only where the text says that it is a host.
    fn as_short_name(&self, fit: Fit) -> Certainty {
        let has_number = self
            .port
            .as_ref()
            .is_some_and(|port| port.starts_with(|c: char| c.is_ascii_digit()));
        match self.position {
            _ if self.is_defined_nearby => Certainty::RuledOut(Rule::DefinedNearby),
            _ if self.is_given_as_host() => Certainty::Sure,
            Position::Path => Certainty::RuledOut(Rule::Path),
            _ if has_number && self.may_be_image => Certainty::Possible,
            _ if has_number && fit.has_port => Certainty::Sure,
            _ if has_number && self.key.meaning == Meaning::Password => {
                Certainty::RuledOut(Rule::Login)
            }
            _ if has_number && (fit.lists_no_ports || self.key.meaning == Meaning::Host) => {
                Certainty::Sure
            }
            _ if has_number => Certainty::Possible,
            Position::PerhapsHost => Certainty::Possible,
            _ => match self.as_bare_name() {
                Certainty::RuledOut(Rule::Prose | Rule::NotAValue) | Certainty::Possible
                    if fit.has_next_number =>
                {
                    Certainty::Sure
                }
                _ if self.labels[0].text.contains(char::is_uppercase) => {
                    Certainty::RuledOut(Rule::NotAValue)
                }
                certainty => certainty,
            },
        }
    }

    /// Whether it is an object's name, where nothing but its spelling says so.
    pub fn as_bare_name(&self) -> Certainty {
        let has_other_key = !matches!(self.key.meaning, Meaning::Unknown | Meaning::Host);
        match self.rule_by_position() {
            Some(rule @ (Rule::Prose | Rule::NotAValue)) if !has_other_key => {
                Certainty::RuledOut(rule)
            }
            _ if has_other_key || self.is_in_query => Certainty::RuledOut(Rule::OtherKey),
            Some(rule) => Certainty::RuledOut(rule),
            None => Certainty::Possible,
        }
    }

    /// Whether it is the name of a Secret or a ConfigMap, in the values of a Helm chart.
    pub fn as_helm_value(&self, kind: &str) -> Certainty {
        match self.rule_by_position() {
            Some(rule) => Certainty::RuledOut(rule),
            None if self.port.is_some() || self.is_in_command => {
                Certainty::RuledOut(Rule::NotAValue)
            }
            None if self.key.names_kind(kind) => Certainty::Sure,
            None if self.key.meaning == Meaning::Unknown || self.key.name == "name" => {
                Certainty::Possible
            }
            None => Certainty::RuledOut(Rule::OtherKey),
        }
    }

    /// The rule by which a bare name is no value here, whatever its key.
    pub fn rule_by_position(&self) -> Option<Rule> {
        self.general_rule().or(match self.position {
            _ if !self.is_app_text => Some(Rule::NotAppText),
            _ if self.is_defined_nearby => Some(Rule::DefinedNearby),
            Position::Value | Position::Argument | Position::PerhapsHost | Position::Mail => None,
            Position::Sentence => Some(Rule::Prose),
            Position::Path => Some(Rule::Path),
            _ => Some(Rule::NotAValue),
        })
    }

    /// Whether it is a numbered pod's name, or the start of one, with no Service after it.
    pub fn as_pod(&self) -> Certainty {
        let label = &self.labels[0];
        let number = &label.text[label.series().map_or(0, str::len)..];
        match self.as_bare_name() {
            _ if self.is_given_as_host() && !number.is_empty() => Certainty::Sure,
            Certainty::RuledOut(Rule::NotAValue | Rule::OtherKey)
                if self.is_in_command && self.position != Position::Path =>
            {
                Certainty::Possible
            }
            // A longer number is more likely a version, as in `postgres-16`.
            _ if !self.is_in_command && label.is_literal() && number.len() != 1 => {
                Certainty::RuledOut(Rule::LongerName)
            }
            certainty => certainty,
        }
    }

    /// Whether it is one of Kubernetes' namespaces. `None` if nothing says that it is a namespace at all.
    pub fn as_namespace(&self) -> Option<Certainty> {
        let key = &self.key;
        let is_value = matches!(self.position, Position::Value | Position::Argument);
        let is_below_namespaces = key.name == "names" && key.above == "namespaces";
        let has_key = key.meaning == Meaning::Namespace || is_below_namespaces;
        if !has_key
            && !self.follows_namespace
            && self.position != Position::Namespace
            && key.name != "-n"
        {
            return self.general_rule().map(Certainty::RuledOut);
        }
        let is_plain_key = is_kubernetes_namespace(&key.name)
            || is_below_namespaces
            || key.name == "-n" && self.is_for_client;
        let is_plain_value = is_value && has_key && is_plain_key && !key.sign.ends_with('~');
        let is_spelled_plainly = self.is_app_text && !self.name().contains(char::is_uppercase);
        match self.position {
            _ if let Some(rule) = self.general_rule() => Some(Certainty::RuledOut(rule)),
            _ if VOCABULARY.foreign_namespace_keys.has(&key.name) => {
                Some(Certainty::RuledOut(Rule::OtherKey))
            }
            Position::Namespace if is_spelled_plainly => Some(Certainty::Sure),
            Position::Namespace => Some(Certainty::Possible),
            _ if is_plain_value && is_spelled_plainly => Some(Certainty::Sure),
            Position::Key | Position::Printed => Some(Certainty::RuledOut(Rule::NotAValue)),
            Position::Sentence => Some(Certainty::RuledOut(Rule::Prose)),
            _ if has_key && self.position != Position::Path || self.follows_namespace => {
                Some(Certainty::Possible)
            }
            _ if key.name == "-n" => Some(Certainty::RuledOut(Rule::OtherKey)),
            _ => None,
        }
    }

    /// Whether it is the value of `job` or `service` in a query's selector. A monitor gives both its Service's name.
    pub fn is_monitored_name(&self) -> bool {
        let is_comparison = self.key.sign.starts_with(['=', '!']);
        let has_key = self.key.name == "job" || self.key.name == "service" && self.is_in_query;
        has_key && is_comparison && self.general_rule().is_none()
    }

    /// The rule by which it is no public host. With none it is one, since such a name is no common word.
    pub fn rule_against_public_host(&self) -> Option<Rule> {
        self.general_rule().or(match self.position {
            Position::Mail => Some(Rule::Mail),
            _ if self.is_api_group() => Some(Rule::Prefix),
            _ if self.leads_image => Some(Rule::Image),
            _ => None,
        })
    }
}
