//! Values written into embedded files: only their bytes change, and the format's own readers get them back.

use serde_json::{Value as Json, json};

use crate::support::documents::documents;
use crate::support::{Outcome, Sandbox, have};

fn replace(key: &str, text: &str, path: &str, value: &str) -> Outcome {
    let target = json!({"select": {}, "fieldPaths": [format!("data.[{key}].{path}")], "options": {"create": true}});
    let config = json!({"kind": "Replacer", "accept": ["duplicate-key", "unused-accept"], "replacements": [{"sourceValue": value, "targets": [target]}]});
    let input = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "c"}, "data": {key: text}});
    Sandbox::new()
        .write("c.yaml", config.to_string())
        .run(&["krm-replace", "c.yaml"], input.to_string())
}

fn written(key: &str, text: &str, path: &str, value: &str) -> String {
    documents(&replace(key, text, path, value).ok())[0]["data"][key]
        .as_str()
        .unwrap()
        .to_owned()
}

#[test]
fn only_the_values_bytes_change() {
    for [key, text, path, value, want] in [
        [
            "a.json",
            "{\n  \"a\": 1,\n  \"b\": \"x\"\n}\n",
            "c.d",
            "z",
            "{\n  \"a\": 1,\n  \"b\": \"x\",\n  \"c\": {\"d\": \"z\"}\n}\n",
        ],
        [
            "a.json",
            "[{\"port\":1}]",
            "0.port",
            "80",
            "[{\"port\":80}]",
        ],
        ["a.json", "", "a", "z", "{\"a\": \"z\"}"],
        [
            "a.json",
            r#"{"in": "{\"a\": \"x\"}"}"#,
            "in.a",
            "z\"",
            r#"{"in": "{\"a\": \"z\\\"\"}"}"#,
        ],
        [
            "a.yaml",
            "# only a comment\n",
            "a.b",
            "z",
            "# only a comment\na:\n  b: z\n",
        ],
        [
            "a.yaml",
            "a: !env X\nb: x\n---\nb: x",
            "b",
            "no",
            "a: !env X\nb: \"no\"\n---\nb: \"no\"",
        ],
        [
            "a.yaml",
            "f.env: |\n  A=1\n  B=2\n",
            "[f.env].A",
            "3",
            "f.env: |\n  A=3\n  B=2\n",
        ],
        [
            "a.properties",
            "a : x\\\n   y\r\nb=1\r\n",
            "a",
            " é\\",
            "a : \\ \\u00E9\\\\\r\nb=1\r\n",
        ],
        [
            "a.properties",
            "a = 1\n# end",
            "[b.c d]",
            "z",
            "a = 1\nb.c\\ d = z\n# end",
        ],
        [
            "a.properties",
            "a=1\nflag\na=2\n",
            "a",
            "z",
            "a=z\nflag\na=z\n",
        ],
        ["a.properties", "flag\n", "flag", "z", "flag=z\n"],
        [
            "a.env",
            "\u{feff}export A=\"x\" # c\nB='y'\n",
            "A",
            "p q",
            "\u{feff}export A=\"p q\" # c\nB='y'\n",
        ],
        ["a.env", "A= # c\n", "A", "$x", "A='$x' # c\n"],
        ["a.env", "", "A", "z", "A=z\n"],
        [
            "a.ini",
            "top=1\n[s]\na = x ; c\nflag\n\n[t]\na = x\n",
            "s.a",
            "p;q",
            "top=1\n[s]\na = \"p;q\" ; c\nflag\n\n[t]\na = x\n",
        ],
        [
            "a.ini",
            "[s]\na = x\n\n[t]\n",
            "s.b",
            "z",
            "[s]\na = x\nb = z\n\n[t]\n",
        ],
        ["a.ini", "[s]\na=x", "u.b", "z", "[s]\na=x\n[u]\nb=z\n"],
        [
            "a.toml",
            "a.b = 1 # c\r\n[[s]]\r\nn = 'x'\r\n",
            "s.[n=x].n",
            "z",
            "a.b = 1 # c\r\n[[s]]\r\nn = 'z'\r\n",
        ],
        [
            "a.toml",
            "a.b = 0x1 # c\nz = 1\n",
            "a.b",
            "2",
            "a.b = 2 # c\nz = 1\n",
        ],
        [
            "a.toml",
            "[s]\na = 1\n\n[t]\n",
            "s.b",
            "z",
            "[s]\na = 1\nb = \"z\"\n\n[t]\n",
        ],
        [
            "a.toml",
            "a.b = 1\ni = { k = 1 }\n",
            "a.c",
            "z",
            "a.b = 1\ni = { k = 1 }\na.c = \"z\"\n",
        ],
        [
            "a.toml",
            "i = { k = 1 }\nl = [1, 2]\n",
            "i.n",
            "z",
            "i = { k = 1, n = \"z\" }\nl = [1, 2]\n",
        ],
        [
            "a.toml",
            "[a.b]\nk = 1\n",
            "a.n",
            "z",
            "[a.b]\nk = 1\n\n[a]\nn = \"z\"\n",
        ],
    ] {
        assert_eq!(written(key, text, path, value), want, "{path} in {text:?}");
    }
}

#[test]
fn a_broken_document_or_a_value_that_the_format_cannot_hold_is_an_error() {
    for [key, text, path, value, cause] in [
        [
            "a.json",
            "{\"a\": }",
            "a",
            "z",
            "embedded JSON is broken: line 1",
        ],
        [
            "a.yaml",
            "a: 1\n b: [",
            "a",
            "z",
            "embedded YAML or JSON is broken: line 2",
        ],
        [
            "a.toml",
            "a = \n",
            "a",
            "z",
            "embedded TOML is broken: line 1",
        ],
        [
            "a.env",
            "A=1\nB=\"x\n",
            "A",
            "z",
            "line 2, column 3: this quote is never closed",
        ],
        ["a.ini", "[s\n", "s.a", "z", "no `]`"],
        ["a.properties", "a=\\u12", "a", "z", "four hex digits"],
        [
            "a.ini",
            "[s]\na=1\n",
            "s.a",
            "z\n[admin]\nb=1",
            "cannot hold",
        ],
        ["a.toml", "[s]\na=1\n", "s", "z", "cannot hold"],
        ["a.properties", "db.host=x\n", "db.host", "z", "[db.host]"],
    ] {
        replace(key, text, path, value).fails_with(&["ConfigMap/c", key, cause]);
    }
}

#[test]
fn independent_readers_get_awkward_values_back() {
    let values = [
        "a b",
        " a ",
        "a#b #c",
        "it's",
        "\"q\"",
        "$HOME `id` $(id)",
        "a\\nb",
        "a\nb",
        "é☕",
        "=:!",
        "it's \"$x\"\n\\",
        "",
    ];
    for value in values.into_iter().filter(|_| have(&["bash"])) {
        let json: Json =
            serde_json::from_str(&written("a.json", r#"{"k": "x"}"#, "k", value)).unwrap();
        let yaml: Json = serde_yaml::from_str(&written("a.yaml", "k: x\n", "k", value)).unwrap();
        let toml: toml_edit::DocumentMut =
            written("a.toml", "k = 'x'\n", "k", value).parse().unwrap();
        assert_eq!(
            [json["k"].as_str(), yaml["k"].as_str(), toml["k"].as_str()],
            [Some(value); 3]
        );
        for old in ["K=x\n", "K=\"x\"\n", "K='x'\n"] {
            assert_eq!(
                Sandbox::new()
                    .write("a.env", written("a.env", old, "K", value))
                    .shell(r#". ./a.env; printf %s "$K""#)
                    .ok(),
                value
            );
        }
    }
}
