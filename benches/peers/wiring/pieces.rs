//! The manifests that the axes are made of.

/// The text `count` times, with its number for each `#`.
pub fn each(count: usize, text: &str) -> String {
    (0..count)
        .map(|number| text.replace('#', &number.to_string()))
        .collect()
}

pub fn object(header: &str, name: &str, body: &str) -> String {
    let (api_version, kind) = header.split_once(' ').unwrap();
    format!(
        "---\napiVersion: {api_version}\nkind: {kind}\nmetadata: {{name: {name}, namespace: shop}}\n{body}\n"
    )
}

/// A Service and a Deployment each. `container` has more keys for the container.
pub fn apps(count: usize, container: &str) -> String {
    let service = object(
        "v1 Service",
        "app#",
        "spec: {selector: {app: app#}, ports: [{port: 80}]}",
    );
    let pod = format!(
        "{{metadata: {{labels: {{app: app#}}}}, spec: {{containers: [{{name: a, image: 'app#:1', {container}}}]}}}}"
    );
    let spec = format!("spec: {{selector: {{matchLabels: {{app: app#}}}}, template: {pod}}}");
    each(
        count,
        &(service + &object("apps/v1 Deployment", "app#", &spec)),
    )
}

pub fn policies(count: usize, pods: &str, peers: &str) -> String {
    let spec =
        format!("spec: {{podSelector: {pods}, ingress: [{{from: [{{podSelector: {peers}}}]}}]}}");
    each(
        count,
        &object("networking.k8s.io/v1 NetworkPolicy", "p#", &spec),
    )
}

pub fn config_map(data: &str) -> String {
    object("v1 ConfigMap", "settings", &format!("data:\n{data}"))
}

pub fn ingresses(count: usize, host: &str, path: &str) -> String {
    let backend = "backend: {service: {name: app0, port: {number: 80}}}";
    let spec = format!(
        "spec: {{rules: [{{host: {host}, http: {{paths: [{{path: {path}, pathType: Prefix, {backend}}}]}}}}]}}"
    );
    each(
        count,
        &object("networking.k8s.io/v1 Ingress", "route#", &spec),
    )
}

pub const CALLS_FIRST: &str = "args: ['http://app0']";
