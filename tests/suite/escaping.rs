//! Awkward values go into a file of each format, and a real reader of that format gets them back.

use serde_json::json;

use crate::support::choices::{Choices, check};
use crate::support::documents::documents;
use crate::support::{Sandbox, have};

const AWKWARD: [&str; 24] = [
    "a",
    "\"",
    "'",
    "\\",
    " #",
    "\n",
    " ",
    "\\t",
    "é",
    ": ",
    "$HOME",
    "`",
    ";",
    "=",
    "{",
    "]",
    ",",
    "*",
    "&",
    "!",
    "\t",
    "\"\"\"",
    "\nlast: 2",
    "\", \"last\": \"2",
];

/// A file with `${V}` under the key `k`, and then the key `last`.
struct Place {
    file: &'static str,
    text: &'static str,
    /// What a reader should get, with `{}` for the value.
    meant: &'static str,
}

const fn place(file: &'static str, text: &'static str, meant: &'static str) -> Place {
    Place { file, text, meant }
}

const PLACES: [Place; 20] = [
    place("a.json", r#"{"k": "${V}", "last": "1"}"#, "{}"),
    place(
        "b.json",
        "{\n  \"k\": \"x\\\"${V}-${V}\",\n  \"last\": \"1\"\n}\n",
        "x\"{}-{}",
    ),
    place("c.json", r#"{"k": ${V}, "last": "1"}"#, "{}"),
    place("a.yaml", "k: x${V}x # note\nlast: '1'\n", "x{}x"),
    place("b.yaml", "k: \"${V}\"\nlast: '1'\n", "{}"),
    place("c.yaml", "k: 'it''s ${V}'\nlast: '1'\n", "it's {}"),
    place("d.yaml", "k: |\n    x${V}x\nlast: '1'\n", "x{}x\n"),
    place("e.yaml", "k: >-\n  x${V}x\n  y\nlast: '1'\n", "x{}x y"),
    place("f.yaml", "{k: '${V}', last: '1'}\n", "{}"),
    place("g.yml", "k: ${V}\nlast: '1'\n", "{}"),
    place("a.toml", "k = \"${V}\" # note\nlast = '1'\n", "{}"),
    place("b.toml", "k = 'C:\\${V}'\nlast = '1'\n", "C:\\{}"),
    place("c.toml", "k = \"\"\"\nx${V}x\"\"\"\nlast = '1'\n", "x{}x"),
    place("a.properties", "k=${V}\nlast=1\n", "{}"),
    place("b.properties", "k : x${V}x\nlast=1\n", "x{}x"),
    place("a.env", "k=${V}\nlast=1\n", "{}"),
    place("b.env", "export k=\"x${V}\"\nlast=1\n", "x{}"),
    place("c.env", "k='x${V}'\nlast=1\n", "x{}"),
    place("a.ini", "[s]\nk = ${V}\nlast = 1\n", "{}"),
    place("b.ini", "[s]\nk = \"x${V}\"\nlast = 1\n", "x{}"),
];

/// The values of `k` and `last`.
fn read(file: &str, text: &str) -> Option<[String; 2]> {
    let both = |get: &dyn Fn(&str) -> Option<String>| Some([get("k")?, get("last")?]);
    match file.rsplit('.').next()? {
        "json" => both(&|key| {
            Some(
                serde_json::from_str::<serde_json::Value>(text).ok()?[key]
                    .as_str()?
                    .to_owned(),
            )
        }),
        "yaml" | "yml" => both(&|key| {
            Some(
                serde_yaml::from_str::<serde_yaml::Value>(text).ok()?[key]
                    .as_str()?
                    .to_owned(),
            )
        }),
        "toml" => both(&|key| {
            Some(
                text.parse::<toml_edit::DocumentMut>()
                    .ok()?
                    .get(key)?
                    .as_str()?
                    .to_owned(),
            )
        }),
        "properties" => both(&|key| java_properties::read(text.as_bytes()).ok()?.remove(key)),
        "ini" => both(&|key| {
            Some(
                ini::Ini::load_from_str_noescape(text)
                    .ok()?
                    .get_from(Some("s"), key)?
                    .to_owned(),
            )
        }),
        _ => {
            let printed = Sandbox::new()
                .write("f", text)
                .shell(r#". ./f; printf '%s\0%s' "$k" "$last""#)
                .stdout;
            printed
                .split_once('\0')
                .map(|(k, last)| [k.to_owned(), last.to_owned()])
        }
    }
}

/// Left to `auto`, these go in as they are, so that what worked before still does.
fn is_left_to_the_user(place: &Place, value: &str) -> bool {
    let is_whole = place.text.contains(": ${V}")
        || place.text.contains("=${V}")
        || place.text.contains("= ${V}");
    is_whole && value.trim().starts_with(['"', '\'', '{'])
        || place.file == "a.env" && value.contains([' ', '\t', ';', '&'])
        || place.file.ends_with(".properties") && !value.is_ascii()
}

fn try_value(choices: &mut Choices, escape: &str) {
    let place = choices.pick(&PLACES);
    let value: String = (0..choices.usize(1..4))
        .map(|_| choices.pick(AWKWARD))
        .collect();
    let input = json!({"apiVersion": "v1", "kind": "ConfigMap", "data": {place.file: place.text}})
        .to_string();
    let outcome = Sandbox::new()
        .with_env("V", &value)
        .run(&["krm-interpolate", "env=V", escape], input);
    let context = format!("{value:?} in {:?}: {outcome:?}", place.text);
    if escape == "escape=auto" && outcome.stderr.contains("[unescaped-value]") {
        return drop(outcome.fails_with(&["variable V"]));
    }
    if outcome.code != Some(0) {
        // INI alone has no escapes.
        assert!(
            place.file.ends_with(".ini") && value.contains(['\n', '"', '\'']),
            "{context}"
        );
        return drop(outcome.fails_with(&["cannot hold", "variable V"]));
    }
    if escape == "escape=auto" && is_left_to_the_user(place, &value) {
        return;
    }
    // Readers of INI do not agree on quotes inside a value, or on the spaces next to them.
    if place.file.ends_with(".ini")
        && (value.contains(['"', '\'']) || value.trim() != value || value.ends_with('\\'))
    {
        return;
    }
    let written = documents(&outcome.stdout)[0]["data"][place.file]
        .as_str()
        .unwrap()
        .to_owned();
    assert_eq!(
        read(place.file, &written),
        Some([place.meant.replace("{}", &value), "1".to_owned()]),
        "{context}"
    );
    assert_eq!(outcome.stderr, "");
}

#[test]
fn with_escape_always_each_value_reads_back() {
    if have(&["bash"]) {
        check(500, 20, |choices| try_value(choices, "escape=always"));
    }
}

#[test]
fn by_default_each_value_reads_back_or_is_refused() {
    if have(&["bash"]) {
        check(500, 20, |choices| try_value(choices, "escape=auto"));
    }
}
