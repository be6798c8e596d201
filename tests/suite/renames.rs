//! Renames and moves of generated apps.

use std::cell::Cell;

use krmkit::graph::{Link, Reach};
use serde_json::json;

use crate::support::Sandbox;
use crate::support::apps::App;
use crate::support::choices::check;
use crate::support::documents::{assert_same, documents, stream};
use crate::support::graph::with_graph;

/// Each edge as the item and field that it starts at, and the numbers of the objects that it reaches.
fn wiring(stream: &str) -> Vec<String> {
    with_graph(stream, |graph| {
        let tree = &graph.objects.resources.tree;
        let mut lines = Vec::new();
        for edge in graph.label_edges() {
            let field = edge.node.path(graph.objects.get(edge.from).resource.id());
            lines.push(format!(
                "{:?} {field} {:?}",
                edge.from,
                Reach::from_iter(edge.picked.items())
            ));
        }
        for edge in &graph.edges {
            // A move may take an object out of a namespace that stays.
            if edge.link != Link::Namespace {
                let field = tree
                    .node(edge.field)
                    .path(graph.objects.get(edge.from).resource.id());
                lines.push(format!(
                    "{:?} {field} {:?} {:?}",
                    edge.from, edge.link, edge.reach
                ));
            }
        }
        lines
    })
}

#[test]
fn a_whole_app_comes_out_as_if_it_had_been_written_with_the_new_names() {
    check(200, 60, |choices| {
        let app = App::new(choices);
        let affixes = choices.pick([["qa-", ""], ["", "-b"], ["web-", "-db"], ["", ""]]);
        let namespace = choices.pick(["shop", "qa", "db"]);
        let config = json!({"kind": "Prefixer", "prefix": affixes[0], "suffix": affixes[1], "names": true, "repeat": true, "namespace": namespace, "strict": true});
        let input = stream(&app.objects(["", ""], "shop"));
        let output = Sandbox::new()
            .write("c.yaml", config.to_string())
            .run(&["krm-prefix", "c.yaml"], &input)
            .ok();
        assert_same(
            &app.objects(affixes, namespace),
            &documents(&output),
            &config.to_string(),
        );
        assert_eq!(wiring(&output), wiring(&input));
        assert!(
            wiring(&input)
                .iter()
                .all(|edge| !edge.ends_with("Nothing") && !edge.contains("Possible")),
            "{:#?}",
            wiring(&input)
        );
    });
}

#[test]
fn any_part_of_an_app_keeps_the_same_graph_or_is_refused() {
    let kept = Cell::new(0);
    let refused = Cell::new(0);
    check(300, 60, |choices| {
        let app = App::new(choices);
        let select = match choices.usize(..3) {
            0 => {
                json!({"kind": choices.pick(["Service", "StatefulSet", "Secret|ExternalSecret|Cluster", "ServiceAccount"])})
            }
            _ => json!({"labelSelector": format!("part={}", choices.pick(app.names()))}),
        };
        let mut config =
            json!({"kind": "Prefixer", "suffix": "-b", "names": true, "select": [select]});
        if choices.bool() {
            config["namespace"] = "qa".into();
        }
        let input = stream(&app.objects(["", ""], "shop"));
        let outcome = Sandbox::new()
            .write("c.yaml", config.to_string())
            .run(&["krm-prefix", "c.yaml"], &input);
        if outcome.code == Some(0) {
            assert_same(
                &[wiring(&input).into()],
                &[wiring(&outcome.stdout).into()],
                &format!("{config}\n{input}"),
            );
            kept.update(|count| count + usize::from(outcome.stdout != input));
        } else {
            assert!(
                config["namespace"].is_string() && select["kind"].is_string(),
                "{config}\n{}",
                outcome.stderr
            );
            outcome.fails_with(&["move both, or neither"]);
            refused.update(|count| count + 1);
        }
    });
    assert!(
        kept.get() >= 150 && refused.get() >= 15,
        "{kept:?} {refused:?}"
    );
}
