//! Generated input: apps of four resources each, as kustomize would send them.

/// A ConfigMap, a Service, a Deployment and an Ingress. `tag` and `zone` may be placeholders.
pub fn app(number: usize, tag: &str, zone: &str) -> [String; 4] {
    let name = format!("app-{number}");
    let namespace = format!("team-{}", number / 20);
    let head = |api_version: &str, kind: &str| {
        format!(
            "apiVersion: {api_version}\nkind: {kind}\nmetadata:\n  labels:\n    app.kubernetes.io/name: {name}\n    \
             app.kubernetes.io/part-of: shop\n  name: {name}\n  namespace: {namespace}\n"
        )
    };
    let config_map = format!(
        r#"data:
  LOG_LEVEL: info
  PUBLIC_URL: https://{name}.example.com/
  app.properties: |
    server.port=8080
    cache.zone={zone}
    oauth.redirect=https://{name}.example.com/oauth/callback
    oauth.issuer=https://sso.example.com
"#
    );
    let service = format!(
        "spec:
  ports:
  - name: http
    port: 80
    targetPort: http
  selector:
    app.kubernetes.io/name: {name}
"
    );
    let deployment = format!(
        r#"spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: {name}
  template:
    metadata:
      annotations:
        prometheus.io/scrape: "true"
      labels:
        app.kubernetes.io/name: {name}
    spec:
      containers:
      - args:
        - --listen=:8080
        env:
        - name: SELF_URL
          value: http://{name}.{namespace}.svc.cluster.local
        - name: WORKERS
          value: "4"
        envFrom:
        - configMapRef:
            name: {name}
        image: registry.example.com/{name}:{tag}
        name: server
        ports:
        - containerPort: 8080
          name: http
        readinessProbe:
          httpGet:
            path: /ready
            port: http
        resources:
          limits:
            memory: 256Mi
          requests:
            cpu: 100m
"#
    );
    let ingress = format!(
        "spec:
  rules:
  - host: {name}.example.com
    http:
      paths:
      - backend:
          service:
            name: {name}
            port:
              number: 8080
        path: /
        pathType: Prefix
  tls:
  - hosts:
    - old-{name}.example.com
    secretName: {name}-tls
"
    );
    [
        head("v1", "ConfigMap") + &config_map,
        head("v1", "Service") + &service,
        head("apps/v1", "Deployment") + &deployment,
        head("networking.k8s.io/v1", "Ingress") + &ingress,
    ]
}

pub fn resources(count: usize, with_placeholders: bool) -> impl Iterator<Item = String> {
    let (tag, zone) = if with_placeholders {
        ("${TAG}", "${ZONE}")
    } else {
        ("v1.4.2", "eu-west")
    };
    (0..)
        .flat_map(move |number| app(number, tag, zone))
        .take(count)
}

pub fn stream(resources: impl Iterator<Item = String>) -> String {
    resources
        .map(|resource| format!("---\n{resource}"))
        .collect()
}

pub fn resource_list(resources: impl Iterator<Item = String>) -> String {
    let items =
        resources.map(|resource| format!("- {}\n", resource.trim_end().replace('\n', "\n  ")));
    std::iter::once("apiVersion: config.kubernetes.io/v1\nkind: ResourceList\nitems:\n".to_owned())
        .chain(items)
        .collect()
}

/// How many resources make a ResourceList of about this size.
pub fn count_for(bytes: usize) -> usize {
    bytes
        / (app(5000, "v1.4.2", "eu-west")
            .iter()
            .map(|text| text.len() + 2 * text.lines().count())
            .sum::<usize>()
            / 4)
}

/// The streams that each tool prints, by the tool's name.
pub const SHAPES: [(&str, Shape); 4] = [
    ("kustomize", as_kustomize),
    ("Helm", as_helm),
    ("`kubectl -o json`", as_kubectl),
    ("Windows", as_windows),
];

/// One resource as it stands in a stream.
pub type Shape = fn(&str) -> String;

/// kustomize folds each long value that has spaces.
fn as_kustomize(resource: &str) -> String {
    let folded = "metadata:\n  annotations:\n    description: Serves the shop's pages, and asks the other services of its team\n      \
                  for what it needs\n";
    format!("---\n{}", resource.replacen("metadata:\n", folded, 1))
}

/// A chart's `toYaml` puts an empty map on the line after its key.
fn as_helm(resource: &str) -> String {
    let empty = "        securityContext:\n          {}\n        readinessProbe:";
    format!(
        "---\n# Source: shop/templates/app.yaml\n{}\n",
        resource.replace("        readinessProbe:", empty)
    )
}

fn as_kubectl(resource: &str) -> String {
    let data: serde_json::Value = serde_yaml::from_str(resource).unwrap();
    format!("{data:#}\n").replace("  ", "    ")
}

fn as_windows(resource: &str) -> String {
    format!("---\n{resource}").replace('\n', "\r\n")
}

/// A stream in that shape, of at least this size.
pub fn shaped(shape: Shape, bytes: usize, with_placeholders: bool) -> String {
    let mut text = String::new();
    for resource in resources(usize::MAX, with_placeholders) {
        if text.len() >= bytes {
            break;
        }
        text += &shape(&resource);
    }
    text
}

/// A CRD of about 460 kB, such as those that make up most of an operator's manifests.
pub fn large_definition(number: usize) -> String {
    let fields: String = (0..3850).map(|index| {
        format!(
            "          field{index}:\n            description: Says how the operator treats part {index} of the object.\n            \
             type: string\n"
        )
    }).collect();
    format!(
        "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata:\n  name: things{number}.example.com\n\
         spec:\n  versions:\n  - name: v1\n    schema:\n      openAPIV3Schema:\n        properties:\n{fields}"
    )
}
