//! The forms that a string or a number must have.

use std::net::IpAddr;
use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;

use super::schedule::is_schedule;
use crate::catalog::NameSyntax;
use crate::embedded::base64;
use crate::mentions::is_label_byte;
use crate::resource::names::{MAX_LABEL, MAX_SUBDOMAIN};
use crate::resource::types::amount_of;
use crate::yaml::{Kind, scalar};

/// The grammar of the OCI's distribution: a registry with its port, a path, a tag and a digest.
static IMAGE: LazyLock<Regex> = LazyLock::new(|| {
    let label = "[a-zA-Z0-9]([a-zA-Z0-9-]*[a-zA-Z0-9])?";
    let registry = format!(r"({label}(\.{label})*|\[[a-fA-F0-9:]+\])(:[0-9]+)?");
    let step = "[a-z0-9]+(([._]|__|-+)[a-z0-9]+)*";
    let tag = "[a-zA-Z0-9_][a-zA-Z0-9_.-]{0,127}";
    let digest = "sha256:[a-f0-9]{64}|sha384:[a-f0-9]{96}|sha512:[a-f0-9]{128}";
    Regex::new(&format!(
        "^({registry}/)?{step}(/{step})*(:{tag})?(@({digest}))?$"
    ))
    .expect("the pattern is sound")
});

const POD_FIELDS: [&str; 11] = [
    "metadata.name",
    "metadata.namespace",
    "metadata.uid",
    "metadata.labels",
    "metadata.annotations",
    "spec.nodeName",
    "spec.serviceAccountName",
    "status.hostIP",
    "status.hostIPs",
    "status.podIP",
    "status.podIPs",
];

/// `described` says what each is.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Format {
    Label,
    LetterFirst,
    Subdomain,
    Segment,
    GroupVersion,
    Host,
    IngressHost,
    AbsoluteHost,
    LabelValue,
    QualifiedName,
    AnnotationKey,
    DataKey,
    VariableName,
    HeaderName,
    PortName,
    PortNumber,
    Port,
    TargetPort,
    Image,
    Base64,
    Ip,
    #[serde(rename = "clusterIP")]
    ClusterIp,
    Cidr,
    AbsolutePath,
    RelativePath,
    Amount,
    Size,
    ResourceName,
    ResourcePath,
    FieldPath,
    CountOrPercent,
    CountOrShare,
    Schedule,
}

impl Format {
    /// Whether a scalar with this text and this type has the format.
    pub fn allows(self, text: &str, kind: Kind) -> bool {
        let integer = match kind {
            Kind::Int => scalar::integer(text),
            _ => None,
        };
        match self {
            Self::Label => text.len() <= MAX_LABEL && NameSyntax::Label.allows(text),
            Self::LetterFirst => text.len() <= MAX_LABEL && NameSyntax::LetterFirst.allows(text),
            Self::Subdomain => is_subdomain(text),
            Self::Segment => !text.contains(['/', '%']) && !matches!(text, "." | ".."),
            Self::GroupVersion => text.split_once('/').is_some_and(|(group, version)| {
                is_subdomain(group) && Self::Label.allows(version, kind)
            }),
            Self::Host => is_subdomain(text.strip_prefix("*.").unwrap_or(text)),
            Self::IngressHost => Self::Host.allows(text, kind) && !Self::Ip.allows(text, kind),
            Self::AbsoluteHost => is_subdomain(text.strip_suffix('.').unwrap_or(text)),
            Self::LabelValue => is_label_value(text),
            Self::QualifiedName => match text.bytes().position(|byte| byte == b'/') {
                Some(slash) => is_subdomain(&text[..slash]) && is_label_value(&text[slash + 1..]),
                None => is_label_value(text),
            },
            Self::AnnotationKey => Self::QualifiedName.allows(&text.to_ascii_lowercase(), kind),
            Self::DataKey => {
                text.len() <= MAX_SUBDOMAIN
                    && has_only_label_bytes(text)
                    && text != "."
                    && !text.starts_with("..")
            }
            Self::VariableName => text
                .bytes()
                .all(|byte| (b' '..=b'~').contains(&byte) && byte != b'='),
            Self::HeaderName => {
                !text.is_empty()
                    && text
                        .bytes()
                        .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
            }
            Self::PortName => is_port_name(text),
            Self::PortNumber => integer.is_none_or(|port| (1..=65535).contains(&port)),
            Self::Port if integer.is_some() => Self::PortNumber.allows(text, kind),
            Self::Port => is_port_name(text),
            Self::TargetPort => integer == Some(0) || Self::Port.allows(text, kind),
            Self::Image => IMAGE.is_match(text),
            Self::Base64 => base64::bytes(text).is_some(),
            Self::Ip => text.parse::<IpAddr>().is_ok(),
            Self::ClusterIp => text == "None" || Self::Ip.allows(text, kind),
            Self::Cidr => text.trim().split_once('/').is_some_and(|(ip, bits)| {
                let most = if ip.contains(':') { 128 } else { 32 };
                Self::Ip.allows(ip, kind) && bits.parse().is_ok_and(|bits: u8| bits <= most)
            }),
            Self::AbsolutePath => text.starts_with('/'),
            Self::RelativePath => {
                !text.starts_with('/') && text.split('/').all(|step| step != "..")
            }
            Self::Amount => amount_of(text).is_none_or(|amount| amount >= 0.0),
            Self::Size => amount_of(text).is_none_or(|amount| amount > 0.0),
            Self::ResourceName if text.contains('/') => Self::QualifiedName.allows(text, kind),
            Self::ResourceName => {
                matches!(text, "cpu" | "memory" | "ephemeral-storage")
                    || text.starts_with("hugepages-")
            }
            Self::ResourcePath => text.split_once('.').is_some_and(|(map, name)| {
                matches!(map, "limits" | "requests") && Self::ResourceName.allows(name, kind)
            }),
            Self::FieldPath => POD_FIELDS.contains(&text.split('[').next().unwrap_or(text)),
            Self::CountOrPercent => {
                integer.is_some_and(|count| count >= 0) || percent(text).is_some()
            }
            Self::CountOrShare => {
                integer.is_some_and(|count| count >= 0)
                    || percent(text).is_some_and(|share| share <= 100)
            }
            Self::Schedule => is_schedule(text),
        }
    }

    /// The format, after "must be".
    pub fn described(self) -> &'static str {
        match self {
            Self::Label => {
                "at most 63 lower-case letters, digits and `-`, with a letter or digit at each end"
            }
            Self::LetterFirst => {
                "at most 63 lower-case letters, digits and `-`, with a letter first and no `-` last"
            }
            Self::Subdomain => {
                "at most 253 lower-case letters, digits, `-` and `.`, with a letter or digit at each end"
            }
            Self::Segment => "a name with no `/` or `%`",
            Self::GroupVersion => "a group and a version, such as apps/v1",
            Self::Host | Self::IngressHost => {
                "a host name in lower case, which may start with `*.`"
            }
            Self::AbsoluteHost => "a host name in lower case",
            Self::LabelValue => {
                "at most 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end"
            }
            Self::QualifiedName | Self::AnnotationKey => {
                "at most 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end, after an optional DNS name and `/`"
            }
            Self::DataKey => "at most 253 letters, digits, `-`, `_` and `.`",
            Self::VariableName => "printable ASCII with no `=`",
            Self::HeaderName => "letters, digits and `-`",
            Self::PortName => {
                "a port's name: at most 15 lower-case letters, digits and `-`, with a letter among them"
            }
            Self::PortNumber => "a port from 1 to 65535",
            Self::Port | Self::TargetPort => {
                "a port from 1 to 65535, or a name of at most 15 lower-case letters, digits and `-`"
            }
            Self::Image => {
                "an image, with a path in lower case and a tag of letters, digits, `-`, `_` and `.`"
            }
            Self::Base64 => "base64",
            Self::Ip => "an IP address",
            Self::ClusterIp => "an IP address, or None",
            Self::Cidr => "a network such as 10.0.0.0/8",
            Self::AbsolutePath => "a path that starts with `/`",
            Self::RelativePath => "a path that does not start with `/`, and has no `..`",
            Self::Amount => "at least 0",
            Self::Size => "more than 0",
            Self::ResourceName => {
                "cpu, memory, ephemeral-storage, hugepages-SIZE, or a name with a domain and `/`"
            }
            Self::ResourcePath => "`limits` or `requests`, a dot and a resource's name",
            Self::FieldPath => {
                "one of the fields that a pod can read of itself, such as metadata.name"
            }
            Self::CountOrPercent => "a number from 0 up, or a percentage",
            Self::CountOrShare => "a number from 0 up, or a percentage up to 100%",
            Self::Schedule => {
                "a schedule of five fields, such as `0 3 * * *`, or one such as @daily"
            }
        }
    }
}

fn has_only_label_bytes(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| is_label_byte(byte) || byte == b'.')
}

fn is_subdomain(text: &str) -> bool {
    text.len() <= MAX_SUBDOMAIN && NameSyntax::Subdomain.allows(text)
}

fn is_label_value(text: &str) -> bool {
    let ends = [text.bytes().next(), text.bytes().next_back()];
    text.len() <= MAX_LABEL
        && has_only_label_bytes(text)
        && ends.iter().flatten().all(u8::is_ascii_alphanumeric)
}

fn is_port_name(text: &str) -> bool {
    text.len() <= 15
        && NameSyntax::Label.allows(text)
        && text.contains(char::is_alphabetic)
        && !text.contains("--")
}

fn percent(text: &str) -> Option<u32> {
    text.strip_suffix('%')
        .filter(|digits| !digits.starts_with('+'))?
        .parse()
        .ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_image_has_the_grammar_of_the_oci() {
        let digest = format!("a@sha256:{}", "0".repeat(64));
        for image in [
            "a",
            "localhost:5000/team_a/b--c:V1.4_rc",
            "[::1]:5000/a",
            "Example.com/a",
            &digest,
        ] {
            assert!(Format::Image.allows(image, Kind::String), "{image}");
        }
        for image in [
            "A",
            "a:",
            "a:feature/cart",
            "a:1+b",
            "a:-1",
            "a b",
            "https://a/b",
            "a//b",
            "a@sha256:0",
        ] {
            assert!(!Format::Image.allows(image, Kind::String), "{image}");
        }
    }

    #[test]
    fn a_port_in_quotes_is_a_name() {
        assert!(
            Format::Port.allows("80", Kind::Int) && Format::Port.allows("http-2", Kind::String)
        );
        assert!(!Format::Port.allows("80", Kind::String) && !Format::Port.allows("0", Kind::Int));
    }
}
