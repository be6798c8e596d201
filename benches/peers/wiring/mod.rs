//! Wiring that grows along one axis, on which a check or a preview could take the square of the time.

use std::fs;
use std::path::Path;

use crate::measure::measure;

/// One job, with its config and input for a count.
struct Axis {
    label: &'static str,
    count: usize,
    job: fn(usize) -> [String; 2],
}

/// The text `count` times, with its number for each `#`.
fn each(count: usize, text: &str) -> String {
    (0..count)
        .map(|number| text.replace('#', &number.to_string()))
        .collect()
}

fn object(header: &str, name: &str, body: &str) -> String {
    let (api_version, kind) = header.split_once(' ').unwrap();
    format!(
        "---\napiVersion: {api_version}\nkind: {kind}\nmetadata: {{name: {name}, namespace: shop}}\n{body}\n"
    )
}

/// A Service and a Deployment each. `container` has more keys for the container.
fn apps(count: usize, container: &str) -> String {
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

fn policies(count: usize, pods: &str, peers: &str) -> String {
    let spec =
        format!("spec: {{podSelector: {pods}, ingress: [{{from: [{{podSelector: {peers}}}]}}]}}");
    each(
        count,
        &object("networking.k8s.io/v1 NetworkPolicy", "p#", &spec),
    )
}

fn config_map(data: &str) -> String {
    object("v1 ConfigMap", "settings", &format!("data:\n{data}"))
}

fn ingresses(count: usize, host: &str, path: &str) -> String {
    let backend = "backend: {service: {name: app0, port: {number: 80}}}";
    let spec = format!(
        "spec: {{rules: [{{host: {host}, http: {{paths: [{{path: {path}, pathType: Prefix, {backend}}}]}}}}]}}"
    );
    each(
        count,
        &object("networking.k8s.io/v1 Ingress", "route#", &spec),
    )
}

fn preview(keys: &str, input: String) -> [String; 2] {
    [format!("kind: Preview\nname: pr-7\n{keys}"), input]
}

fn check(keys: &str, input: String) -> [String; 2] {
    [format!("kind: Check\n{keys}"), input]
}

const CALLS_FIRST: &str = "args: ['http://app0']";

const AXES: [Axis; 16] = [
    Axis {
        label: "addresses in one script",
        count: 1000,
        job: |n| {
            preview(
                "",
                apps(1, "")
                    + &config_map(&format!(
                        "  run.sh: |\n{}",
                        each(n, "    curl app0.shop.svc/# && kubectl -n shop get pod\n")
                    )),
            )
        },
    },
    Axis {
        label: "outside URLs in one ConfigMap",
        count: 1000,
        job: |n| {
            preview(
                "",
                apps(1, "") + &config_map(&each(n, "  URL_#: https://h#.example.org/\n")),
            )
        },
    },
    Axis {
        label: "hosts in one list",
        count: 1000,
        job: |n| {
            check(
                "",
                apps(1, "")
                    + &config_map(&format!(
                        "  HOSTS: {}",
                        each(n, "app0:80,h#.example.org:9092,")
                    )),
            )
        },
    },
    Axis {
        label: "apps with one ConfigMap of addresses",
        count: 200,
        job: |n| {
            let readers = apps(n, "envFrom: [{configMapRef: {name: settings}}]");
            preview(
                "",
                readers
                    + &config_map(&each(n, "  URL_#: http://app#\n"))
                    + &policies(1, "{}", "{}"),
            )
        },
    },
    Axis {
        label: "a policy for each client",
        count: 300,
        job: |n| {
            preview(
                "",
                apps(n, CALLS_FIRST)
                    + &policies(
                        n,
                        "{matchLabels: {app: app0}}",
                        "{matchLabels: {app: app#}}",
                    ),
            )
        },
    },
    Axis {
        label: "policies with `NotIn`",
        count: 300,
        job: |n| {
            let others = "{matchExpressions: [{key: app, operator: NotIn, values: [app#]}]}";
            preview("", apps(n, CALLS_FIRST) + &policies(n, others, "{}"))
        },
    },
    Axis {
        label: "hosts and paths of one route",
        count: 200,
        job: |n| {
            let hosts = each(n, "h#.example.com, ");
            let paths = each(
                n,
                "  - {match: [{uri: {prefix: /p#}}], route: [{destination: {host: app0}}]}\n",
            );
            let spec =
                format!("spec:\n  gateways: [mesh/gate]\n  hosts: [{hosts}]\n  http:\n{paths}");
            preview(
                "",
                apps(1, "") + &object("networking.istio.io/v1 VirtualService", "all", &spec),
            )
        },
    },
    Axis {
        label: "Ingresses with one host",
        count: 500,
        job: |n| check("", apps(1, "") + &ingresses(n, "shop.example.com", "/p#")),
    },
    Axis {
        label: "a host for each Ingress",
        count: 500,
        job: |n| preview("", apps(1, "") + &ingresses(n, "h#.example.com", "/")),
    },
    Axis {
        label: "findings in one list",
        count: 2000,
        job: |n| {
            check(
                "accept: [unset-variable]",
                apps(
                    1,
                    &format!("env: [{}]", each(n, "{name: A#, value: '$(B#)'}, ")),
                ),
            )
        },
    },
    Axis {
        label: "`share` entries",
        count: 300,
        job: |n| {
            preview(
                &format!(
                    "share:\n{}",
                    each(n / 2, "- {kind: Deployment, name: app#}\n")
                ),
                apps(n, ""),
            )
        },
    },
    Axis {
        label: "`only` entries",
        count: 300,
        job: |n| {
            preview(
                &format!("only:\n{}", each(n / 2, "- {name: app#}\n")),
                apps(n, ""),
            )
        },
    },
    Axis {
        label: "`accept` entries for objects",
        count: 500,
        job: |n| {
            preview(
                &format!(
                    "mode: alongside\naccept:\n{}",
                    each(n, "- {code: unnamed-service, name: app#}\n")
                ),
                apps(n, ""),
            )
        },
    },
    Axis {
        label: "`accept` entries for absent objects",
        count: 500,
        job: |n| {
            let entries = each(n, "- {code: missing-object, kind: Secret, name: login#}\n");
            check(
                &format!("accept:\n{entries}"),
                apps(n, "envFrom: [{secretRef: {name: login#}}]"),
            )
        },
    },
    Axis {
        label: "`addresses` and `set` entries",
        count: 300,
        job: |n| {
            let keys = format!(
                "addresses:\n{}set:\n{}",
                each(n, "  db#.example.org: own#.example.org\n"),
                each(n, "  MODE_#: b\n")
            );
            preview(
                &keys,
                apps(
                    n,
                    "env: [{name: DB, value: 'postgres://db#.example.org'}, {name: MODE_#, value: a}]",
                ),
            )
        },
    },
    Axis {
        label: "`images` entries",
        count: 300,
        job: |n| preview(&format!("images:\n{}", each(n, "- app#:2\n")), apps(n, "")),
    },
];

pub fn growth(folder: &Path) {
    println!(
        "\n| What grows | Count | krmkit | Ten times as many | Ratio |\n|---|---|---|---|---|"
    );
    for Axis { label, count, job } in AXES {
        let [small, large] = [count, 10 * count].map(|count| {
            let [config, input] = job(count);
            fs::write(folder.join("config.yaml"), config).unwrap();
            fs::write(folder.join("input"), input).unwrap();
            measure(
                &["sh", "-c", "exec krm-pipeline config.yaml 2>messages"],
                folder,
                "input",
            )
        });
        let ratio = large.seconds / small.seconds;
        println!(
            "| {label} | {count} | {} | {} | {ratio:.1} |",
            small.cell(),
            large.cell()
        );
    }
}
