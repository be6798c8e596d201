//! A large input is read, checked and written on two threads, and no output may show that.

use krmkit::graph::Needs;
use serde_json::{Value as Json, json};

use crate::support::Sandbox;
use crate::support::documents::{assert_same, documents, stream};

use crate::support::graph::with_graph_for;

const APPS: usize = 200;

/// Each app calls the one at the other end of the list, and so in the other half.
fn apps(prefix: &str) -> Vec<Json> {
    let mut objects = Vec::new();
    for number in 0..APPS {
        let metadata = json!({"name": format!("{prefix}app-{number}"), "namespace": "shop"});
        let peer = format!("http://{prefix}app-{}.shop.svc", APPS - 1 - number);
        objects.push(json!({"apiVersion": "v1", "kind": "Service", "metadata": metadata}));
        objects.push(json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": {"PEER": peer}}));
    }
    objects
}

#[test]
fn a_graph_has_the_same_answers_whatever_it_was_told_to_expect() {
    let mut objects = apps("");
    for (number, object) in objects.iter_mut().enumerate() {
        object["metadata"]["labels"] = json!({"number": number.to_string()});
        if object["kind"] == "ConfigMap" {
            object["data"]["STORE"] = format!("redis://cache-{number}.example.com").into();
        }
    }
    for needs in [Needs::Edges, Needs::Outlines, Needs::OutsideAddresses] {
        with_graph_for(needs, &stream(&objects), |graph| {
            assert_eq!(graph.edges.len(), APPS);
            assert_eq!(graph.outside_addresses().len(), APPS);
            for address in graph.outside_addresses() {
                assert_eq!(
                    address.name,
                    format!("cache-{}.example.com", address.from.index())
                );
            }
            for (id, _) in graph.objects.items() {
                let labels: Vec<_> = graph.outline(id).labelled[0].labels().collect();
                assert_eq!(labels, [("number", &*id.index().to_string())]);
            }
        });
    }
}

#[test]
fn a_rename_follows_from_each_half_into_the_other() {
    let output = Sandbox::new()
        .run(
            &["krm-prefix", "prefix=qa-", "names=true"],
            stream(&apps("")),
        )
        .ok();
    assert_same(&apps("qa-"), &documents(&output), "the renamed apps");
}

#[test]
fn what_an_operator_makes_for_the_last_item_is_known_to_the_first() {
    let with_secret = |prefix: &str| {
        let metadata = json!({"name": format!("{prefix}login"), "namespace": "shop"});
        let spec = json!({"containers": [{"name": "c", "envFrom": [{"secretRef": {"name": metadata["name"]}}]}]});
        let pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec});
        let maker = json!({"apiVersion": "external-secrets.io/v1", "kind": "ExternalSecret", "metadata": metadata});
        [vec![pod], apps(prefix), vec![maker]].concat()
    };
    let output = Sandbox::new()
        .run(
            &["krm-prefix", "prefix=qa-", "names=true"],
            stream(&with_secret("")),
        )
        .ok();
    assert_same(&with_secret("qa-"), &documents(&output), "the renamed apps");
}

#[test]
fn a_copy_is_whole_and_its_warnings_are_in_the_order_of_the_input() {
    let pod = |name: &str| {
        let spec =
            json!({"containers": [{"name": "c", "envFrom": [{"secretRef": {"name": name}}]}]});
        json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name, "namespace": "shop"}, "spec": spec})
    };
    let input = stream(&[vec![pod("first")], apps(""), vec![pod("last")]].concat());
    let outcome = Sandbox::new().run(&["krm-preview", "name=pr-7"], &input);
    let warned = outcome
        .stderr
        .lines()
        .filter_map(|line| line.strip_prefix("warning: ")?.split(':').next());
    assert_eq!(warned.collect::<Vec<_>>(), ["Pod/first", "Pod/last"]);
    assert_eq!(outcome.ok().matches(".pr-7-shop.svc").count(), APPS);
}

#[test]
fn the_second_thread_has_room_for_the_deepest_nesting() {
    let deep = |host: &str| {
        format!(
            "{}'http://{host}.shop.svc'{}",
            "{a: ".repeat(199),
            "}".repeat(199)
        )
    };
    let last = format!(
        "---\napiVersion: example.com/v1\nkind: K\nmetadata: {{name: k}}\na: {}\n",
        deep("app-0")
    );
    let output = Sandbox::new().run(
        &["krm-prefix", "prefix=qa-", "names=true"],
        &(stream(&apps("")) + &last),
    );
    assert!(output.ok().contains(&deep("qa-app-0")));
}
