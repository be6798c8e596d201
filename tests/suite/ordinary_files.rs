//! Files as people and tools really save them, resources and configs alike.

use serde_json::json;

use crate::support::documents::{assert_same, documents, resource_list};
use crate::support::{Sandbox, have, read};

const CONFIG: &str = "apiVersion: fn.krmkit.dev/v1\nkind: Prefixer\nmetadata: {name: f}\nprefix: x-\nfieldSpecs:\n- path: data/*\n";
const RESOURCE: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: c # café ☕\ndata:\n  a: §é☕\n  b: |-\n    §one\n    two\n";

type Change = fn(&str) -> String;

fn pretty_json(text: &str) -> String {
    serde_json::to_string_pretty(&documents(text)[0]).unwrap()
}

const SAVINGS: [(&str, Change); 12] = [
    ("CRLF", |text| text.replace('\n', "\r\n")),
    ("a BOM", |text| format!("\u{feff}{text}")),
    ("a BOM and CRLF before a marker", |text| {
        format!("\u{feff}---\n{text}").replace('\n', "\r\n")
    }),
    ("a BOM after a marker", |text| {
        format!("# first file\n---\n\u{feff}{text}")
    }),
    ("a BOM after a marker, with a tag", |text| {
        format!(
            "---\n# Source\n\u{feff}{}",
            text.replace("kind: ", "kind: !!str ")
        )
    }),
    ("a document that is `{}`", |text| {
        format!("{{}}\n---\n{text}---\n{{}}\n")
    }),
    ("no final line break", |text| text.trim_end().to_owned()),
    ("empty and comment-only documents", |text| {
        format!("---\n---\n# nothing\n---\n{text}---\n\n---\n# end\n")
    }),
    ("a directive and an end marker", |text| {
        format!("%YAML 1.1\n---\n{text}...\n")
    }),
    ("all indented", |text| {
        text.lines().map(|line| format!("  {line}\n")).collect()
    }),
    ("JSON", pretty_json),
    ("JSON with tabs and a BOM", |text| {
        format!(
            "\u{feff}{}",
            pretty_json(text).replace("  ", "\t").replace(": ", ":\t")
        )
    }),
];

#[test]
fn each_way_to_save_gives_the_same_edit_and_comes_back_as_it_was() {
    let before = RESOURCE.replace('§', "");
    let after = RESOURCE.replace('§', "x-");
    for (how, save) in SAVINGS {
        let outcome = Sandbox::new()
            .write("c.yaml", save(CONFIG))
            .run(&["krm-prefix", "c.yaml"], save(&before));
        assert_eq!(outcome.ok(), save(&after), "{how}");
        let wrapped = Sandbox::new().run(&["krm-prefix"], save(&resource_list(&before, CONFIG)));
        assert_eq!(wrapped.ok(), save(&resource_list(&after, CONFIG)), "{how}");
    }
}

#[test]
fn utf_16_with_a_bom_comes_back_as_utf_8() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let save = |text: &str| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(to_bytes)
                .collect::<Vec<_>>()
        };
        let resource = RESOURCE.replace('\n', "\r\n");
        let sandbox = Sandbox::new();
        let outcome = sandbox
            .write("c.yaml", save(CONFIG))
            .run(&["krm-prefix", "c.yaml"], save(&resource.replace('§', "")));
        assert_eq!(outcome.ok(), resource.replace('§', "x-"));
    }
}

#[test]
fn json_objects_one_after_another_stay_such_a_stream() {
    let object = |kind: &str, name: &str| {
        json!({"apiVersion": "v1", "kind": kind, "metadata": {"name": name, "namespace": "shop"}})
            .to_string()
    };
    for gap in ["", " ", "\n", "\r\n"] {
        let input = [
            object("PersistentVolume", "left-out"),
            object("ConfigMap", "a"),
            object("Secret", "b"),
        ]
        .join(gap);
        let output = Sandbox::new()
            .run(&["krm-preview", "name=pr-7"], &input)
            .ok();
        let objects = serde_json::Deserializer::from_str(&output).into_iter::<serde_json::Value>();
        let names: Vec<_> = objects
            .map(|object| object.unwrap()["metadata"]["name"].clone())
            .collect();
        assert_eq!(names, ["pr-7-shop", "a", "b"], "{output}");
    }
}

#[test]
fn an_empty_stream_gives_an_empty_stream() {
    for input in [
        "",
        "\n",
        "# nothing\n",
        "---\n",
        "{\"kind\": \"List\", \"items\": []}",
    ] {
        assert_eq!(
            Sandbox::new()
                .write("c.yaml", CONFIG)
                .run(&["krm-prefix", "c.yaml"], input)
                .ok(),
            input
        );
    }
}

#[test]
fn a_generated_job_joins_each_form_of_input() {
    let list = json!({"apiVersion": "v1", "kind": "List", "items": [{"kind": "K"}]}).to_string();
    let inputs = [
        "",
        "# c",
        "kind: K",
        "kind: K\r\n",
        "kind: K\n---\n",
        "kind: K\n...\n",
        "kind: K\na: |\n  x",
        "kind: List\nitems:\n",
        &list,
    ];
    for input in inputs {
        let mut output = documents(
            &Sandbox::new()
                .run(
                    &["krm-ansible-job", "metadata.name=j", "spec.role=r"],
                    input,
                )
                .ok(),
        );
        let job = match output[0]["items"].as_array_mut() {
            Some(items) => items.pop(),
            None => output.pop(),
        };
        assert_eq!(job.unwrap()["kind"], "Job", "{input:?}");
        if !input.contains("List") {
            output
                .iter_mut()
                .for_each(|document| _ = document.as_object_mut().unwrap().remove("items"));
            assert_same(&documents(input), &output, input);
        }
    }
}

#[test]
fn what_helm_and_kubectl_print() {
    for script in [
        "helm create chart >&2; helm template shop chart",
        "kubectl create service clusterip shop-chart --tcp 80 --dry-run=client -o json",
        "for n in shop-chart b; do kubectl create service clusterip $n --tcp 80 --dry-run=client -o json; done > two.json; \
         kubectl label --local -f two.json a=b -o json",
    ] {
        if have(&["helm", "kubectl"]) {
            let sandbox = Sandbox::new();
            let pairs = ["krm-prefix", "prefix=x-", "names=true"];
            let input = sandbox.shell(script).ok();
            let output = sandbox.run(&pairs, &input).ok();
            assert!(output.contains("x-shop-chart"), "{output}");
            assert_eq!(output.replace("x-", ""), input.replace("x-", ""));
        }
    }
}

#[test]
fn the_same_input_always_gives_the_same_bytes() {
    let input = ["workload", "routing", "config"]
        .map(|name| read(format!("examples/preview/base/{name}.yaml")))
        .join("---\n");
    let input = resource_list(
        &input,
        "{kind: Prefixer, prefix: x-, names: true, hosts: true, fieldSpecs: [{path: a}, {path: b}]}",
    );
    let run = || Sandbox::new().run(&["krm-prefix"], &input);
    let first = run();
    assert!(first.stdout.contains("x-shop") && first.stderr.contains("warning"));
    (0..10).map(|_| run()).for_each(|again| {
        assert_eq!(
            (again.stdout, again.stderr),
            (first.stdout.clone(), first.stderr.clone())
        )
    });
}
