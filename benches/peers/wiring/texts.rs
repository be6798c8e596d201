//! The axes on which one object or one string grows.

use super::pieces::{apps, config_map, each, object};
use super::{Axis, Job, check, preview};

pub const AXES: &[Axis] = &[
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
        label: "variables that go into addresses",
        count: 1000,
        job: |n| {
            let env = each(
                n,
                "{name: H#, value: app0}, {name: U#, value: 'http://$(H#)'}, ",
            );
            check("", apps(1, &format!("env: [{env}]")))
        },
    },
    Axis {
        label: "stores in one report",
        count: 1000,
        job: |n| {
            let stores = config_map(&each(n, "  DB_#: postgres://db#.example.org\n"));
            Job {
                command: "krm-preview --report",
                ..preview("accept: [outside-state]", apps(1, "") + &stores)
            }
        },
    },
    Axis {
        label: "refusals for one file with passwords",
        count: 1000,
        job: |n| {
            let lines = each(n, "    DB_#=postgres://shop:Secret#@db#.example.org\n");
            let secret = object(
                "v1 Secret",
                "logins",
                &format!("stringData:\n  a.env: |\n{lines}"),
            );
            Job {
                command: "! krm-preview",
                ..preview("", apps(1, "") + &secret)
            }
        },
    },
    Axis {
        label: "words in doubt on one line",
        count: 1000,
        job: |n| {
            let script = each(n, "f(a#,{h:\"app0\"});");
            let input = apps(1, "") + &config_map(&format!("  a.js: '{script}'"));
            preview(
                "mode: alongside\naccept: [possible-reference, unnamed-service]",
                input,
            )
        },
    },
    Axis {
        label: "fields of one custom object",
        count: 1000,
        job: |n| {
            let fields = each(
                n,
                "  k#: {host: app0, selector: {matchLabels: {app: app0}}}\n",
            );
            let custom = object("example.com/v1 Fleet", "all", &format!("spec:\n{fields}"));
            check("", apps(1, "") + &custom)
        },
    },
];
