//! The axes on which calls, policies and routes grow.

use super::pieces::{CALLS_FIRST, apps, config_map, each, ingresses, object, policies};
use super::{Axis, check, preview};

pub const AXES: &[Axis] = &[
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
        label: "policies that each open one port",
        count: 300,
        job: |n| {
            let rule = "{from: [{ipBlock: {cidr: 10.0.0.0/8}}], ports: [{port: 1#}]}";
            let spec = format!("spec: {{podSelector: {{}}, ingress: [{rule}]}}");
            let policy = object("networking.k8s.io/v1 NetworkPolicy", "p#", &spec);
            preview("", apps(n, CALLS_FIRST) + &each(n, &policy))
        },
    },
    Axis {
        label: "workloads behind one Service, and their callers",
        count: 300,
        job: |n| {
            let service = object(
                "v1 Service",
                "all",
                "spec: {selector: {tier: web}, ports: [{port: 80}]}",
            );
            let apps = apps(n, "args: ['http://all']").replace("labels: {", "labels: {tier: web, ");
            preview("", service + &apps + &policies(1, "{}", "{}"))
        },
    },
    Axis {
        label: "monitors for all Services",
        count: 300,
        job: |n| {
            let spec = "spec: {selector: {}, endpoints: [{port: m#}]}";
            let monitor = object("monitoring.coreos.com/v1 ServiceMonitor", "m#", spec);
            let apps = apps(n, "").replace(
                "{port: 80}",
                "{name: a, port: 80}, {name: b, port: 81, targetPort: gone}",
            );
            check("accept: [missing-port]", apps + &each(n, &monitor))
        },
    },
    Axis {
        label: "hosts with a placeholder",
        count: 500,
        job: |n| preview("", apps(1, "") + &ingresses(n, "'h#.${DOMAIN}'", "/")),
    },
    Axis {
        label: "hosts of one gateway, and a route for each",
        count: 500,
        job: |n| {
            let hosts = each(n, "h#.example.com, ");
            let server =
                format!("{{port: {{number: 80, name: a, protocol: HTTP}}, hosts: [{hosts}]}}");
            let gateway = object(
                "networking.istio.io/v1 Gateway",
                "gate",
                &format!("spec: {{servers: [{server}]}}"),
            );
            let spec = "spec: {gateways: [gate], hosts: [h#.example.com]}";
            let route = object("networking.istio.io/v1 VirtualService", "r#", spec);
            check("", gateway + &each(n, &route))
        },
    },
];
