//! How a mesh's objects name a Service.

/// The Service's name and namespace, if the host is one's. `home` is the namespace of the object that has the host.
pub(super) fn service_of<'a>(host: &'a str, home: &'a str) -> Option<[&'a str; 2]> {
    match host.split('.').collect::<Vec<_>>()[..] {
        [name] if name != "*" => Some([name, home]),
        [name, namespace, "svc", ..] => Some([name, namespace]),
        _ => None,
    }
}

/// One spelling for each host.
pub(super) fn full_host(host: &str, home: &str) -> String {
    match service_of(host, home) {
        Some([name, namespace]) => format!("{name}.{namespace}.svc"),
        None => host.to_ascii_lowercase(),
    }
}
