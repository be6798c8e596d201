//! The axes on which a list of the config grows with the app.

use super::pieces::{apps, each};
use super::{Axis, check, preview};

pub const AXES: &[Axis] = &[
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
        label: "`accept` entries for the fields of one object",
        count: 500,
        job: |n| {
            let field = "spec.template.spec.containers.0.args.#";
            let entries = each(
                n,
                &format!("- {{code: unset-variable, name: app0, field: {field}}}\n"),
            );
            let arguments = each(n, "'$(A#)', ");
            check(
                &format!("strict: true\naccept:\n{entries}"),
                apps(1, &format!("args: [{arguments}]")),
            )
        },
    },
    Axis {
        label: "`references` entries",
        count: 200,
        job: |n| {
            let field =
                "{kind: Deployment, name: app#, path: spec/template/spec/containers/0/args/0}";
            let entries = each(n, &format!("- {{kind: Service, fieldSpecs: [{field}]}}\n"));
            preview(
                &format!("mode: alongside\naccept: [unnamed-service]\nreferences:\n{entries}"),
                apps(n, "args: [app#]"),
            )
        },
    },
    Axis {
        label: "`images` entries",
        count: 300,
        job: |n| preview(&format!("images:\n{}", each(n, "- app#:2\n")), apps(n, "")),
    },
];
