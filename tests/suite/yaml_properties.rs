//! Random edits to random documents, checked with a second parser (libyaml's, through serde_yaml).

use std::cell::Cell;

use krmkit::yaml::{Kind, Node, Tree, Value};
use serde_yaml::Value as Model;

use crate::support::choices::{Choices, check};
use crate::support::yaml_text::{STRINGS, Writer};
use crate::support::{files_below, read};

fn second_reading(text: &str) -> Model {
    fn merge(model: &mut Model) {
        match model {
            Model::Sequence(elements) => elements.iter_mut().for_each(merge),
            Model::Mapping(map) => {
                map.values_mut().for_each(merge);
                if let Some(Model::Mapping(donor)) = map.remove("<<") {
                    donor
                        .into_iter()
                        .for_each(|(key, value)| _ = map.entry(key).or_insert(value));
                }
            }
            _ => {}
        }
    }
    let mut model = serde_yaml::from_str(text).unwrap_or_else(|error| panic!("{error}:\n{text}"));
    merge(&mut model);
    model
}

fn model_of(value: &Value) -> Model {
    serde_yaml::to_value(serde_json::from_str::<serde_json::Value>(&value.to_json()).unwrap())
        .unwrap()
}

fn random_value(choices: &mut Choices, depth: usize) -> Value {
    match choices.usize(..if depth < 2 { 10 } else { 7 }) {
        0 => Value::unquoted(choices.pick(["5", "true", "null", "2.5"])),
        1..7 => choices.pick(STRINGS).into(),
        7 => Value::List(
            (0..choices.usize(..3))
                .map(|_| random_value(choices, depth + 1))
                .collect(),
        ),
        _ => Value::map(
            (0..choices.usize(..3))
                .map(|index| (format!("n{index}"), random_value(choices, depth + 1))),
        ),
    }
}

/// A random node with its counterpart in the model.
fn pick<'t, 'm>(
    choices: &mut Choices,
    node: Node<'t>,
    model: &'m mut Model,
) -> (Node<'t>, &'m mut Model) {
    let children: Vec<_> = node.children().enumerate().collect();
    if children.is_empty() || choices.one_in(5) {
        return (node, model);
    }
    let (index, child) = choices.pick(children);
    pick(
        choices,
        child,
        if let Some(key) = child.key() {
            &mut model[key]
        } else {
            &mut model[index]
        },
    )
}

/// Makes one edit in both. Says whether it may take comments with it.
fn edit(choices: &mut Choices, tree: &mut Tree, model: &mut Model, number: usize) -> bool {
    let value = random_value(choices, 0);
    let (node, place) = pick(choices, tree.documents().next().unwrap(), model);
    let id = node.id();
    let kind = node.kind();
    let is_root = node.parent().is_none();
    let key = format!("{}{number}", choices.pick(["new", "a: b", "1", "x.io/y"]));
    if node.children().next().is_some() && choices.one_in(3) {
        let (index, child) = choices.pick(node.children().enumerate());
        match child.key() {
            Some(key) => _ = place.as_mapping_mut().unwrap().remove(key),
            None => _ = place.as_sequence_mut().unwrap().remove(index),
        }
        tree.remove(child.id());
        return true;
    }
    match (
        kind,
        choices.usize(..4),
        node.entries()
            .last()
            .map(|(old, child)| (old.to_owned(), child.id())),
    ) {
        (Kind::Map, 0, Some((old, child))) => {
            tree.rename_key(child, &key).unwrap();
            let map = place.as_mapping_mut().unwrap();
            let moved = map.remove(old).unwrap();
            map.insert(key.into(), moved);
        }
        (Kind::Map, choice, _) if choice < 3 || is_root => {
            tree.insert(id, &key, &value).unwrap();
            place[key] = model_of(&value);
        }
        (Kind::List, 0..3, _) => {
            tree.append(id, std::slice::from_ref(&value)).unwrap();
            place.as_sequence_mut().unwrap().push(model_of(&value));
        }
        _ => {
            tree.set(id, &value).unwrap();
            *place = model_of(&value);
            return kind.is_collection();
        }
    }
    false
}

#[test]
fn exactly_the_edits_happen() {
    check(4000, 400, |choices| {
        let text = Writer::document(choices);
        let mut tree = Tree::parse(text.clone()).unwrap();
        let mut model = second_reading(&text);
        assert_eq!(
            model_of(&tree.documents().next().unwrap().into()),
            model,
            "{text}"
        );
        assert_eq!(
            Tree::parse(text.clone())
                .unwrap()
                .write()
                .unwrap()
                .to_string(),
            text
        );

        let mut may_lose_comments = false;
        for number in 0..choices.usize(1..5) {
            may_lose_comments |= edit(choices, &mut tree, &mut model, number);
        }
        let written = tree
            .write()
            .unwrap_or_else(|problem| panic!("{problem}\n{text}"))
            .to_string();
        let context = format!("\n{text}\n=== became ===\n{written}");
        assert_eq!(second_reading(&written), model, "{context}");
        if text.starts_with('{') {
            assert!(
                serde_json::from_str::<serde_json::Value>(&written).is_ok(),
                "no longer JSON: {context}"
            );
        }
        if text.contains('\r') {
            assert!(
                !written.replace("\r\n", "").contains('\n'),
                "mixed line breaks: {context}"
            );
        }
        for comment in comments(&text) {
            assert!(
                may_lose_comments || written.contains(comment),
                "{comment} is lost: {context}"
            );
        }
    });
}

fn comments(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .filter_map(|line| Some(&line[line.find("# note")?..]))
}

#[test]
fn a_removal_keeps_the_comments_on_other_lines() {
    check(4000, 400, |choices| {
        let text = Writer::document(choices);
        let mut tree = Tree::parse(text.clone()).unwrap();
        let mut model = second_reading(&text);
        let (node, _) = pick(choices, tree.documents().next().unwrap(), &mut model);
        // What follows the removed text can become part of a block scalar, and then the document is written anew.
        // An entry with a `?` key has more lines than its value shows.
        if node.parent().is_none() || text.contains(['|', '>', '*', '?']) {
            return;
        }
        // A comment inside the node goes with it, and so may one beside its key or dash.
        let own = node.source_text();
        let start = text[..node.offset()].trim_end().rfind('\n').unwrap_or(0);
        let end = text[node.offset()..]
            .find(own.trim())
            .map_or(text.len(), |at| node.offset() + at + own.trim().len());
        let end = text[end..].find('\n').map_or(text.len(), |at| end + at);
        tree.remove(node.id());
        let written = tree.write().unwrap().to_string();
        for comment in comments(&text[..start]).chain(comments(&text[end..])) {
            assert!(
                written.contains(comment),
                "{comment} is lost:\n{text}\n=== became ===\n{written}"
            );
        }
    });
}

#[test]
fn the_documents_that_are_not_removed_stay_as_they_were() {
    check(1500, 600, |choices| {
        let texts: Vec<_> = (0..choices.usize(1..4))
            .map(|_| Writer::document(choices))
            .collect();
        let mut text = String::new();
        for document in &texts {
            let gap = choices.pick([
                "---\n",
                "---\n# about\n",
                "---\n\n",
                "--- # about\n",
                "---\n---\n",
            ]);
            text += &format!("{gap}{}\n", document.trim_end_matches('\n'));
        }
        let mut tree = Tree::parse(text.clone()).unwrap();
        for id in tree.documents().map(Node::id).collect::<Vec<_>>() {
            if choices.bool() {
                tree.remove(id);
            }
        }
        let data = |tree: &Tree| tree.documents().map(Value::from).collect::<Vec<_>>();
        let written = tree.write().unwrap().to_string();
        assert_eq!(
            data(&Tree::parse(written.clone()).unwrap()),
            data(&tree),
            "\n{text}\n=== became ===\n{written}"
        );
    });
}

/// The shapes that kustomize, Helm and kubectl print.
const AS_TOOLS_WRITE: [&str; 9] = [
    "a:\n  b: a long value that\n    goes on - and on\n\n    and on\n  c: 1\n",
    "- 'it''s: long and\n  folded\n\n  '\n- x\n",
    "a: \"one\\n\\\n  \\ two\\tx \\\"\\\n  three \\U0001F600\n  four\"\n",
    "---\n# Source: a.yaml\nr:\n  {}\ns:\n\n  text\nt:\n  - []\n--- # two\nu: \"\"\n",
    "a: >-\n  one\n  two\n\n   more\n  three\nb: |2+\n    x\n   \n\nc: | # why\n\n  y\tz\n",
    "{\n    \"a\": [\n        1,\n        \"\\ud83d\\ude00\\u003c\"\n    ],\n\t\"b\":{}\n}\n",
    "\u{feff}a: [\n  x, -1,\n  {y: z}\n  ]\nb: <none>\nc: :80\n",
    "items:\n- a: 1\n- b: &x 1\n  c: *x\n# note\n- ? k\n  : |\n    v\n- d: 1\nkind: List\n",
    "items:\n  - a: !!str 1\n    a: !!str 1\n  -\n    b: 1\n",
];

#[test]
fn what_the_tools_write_takes_the_quick_reader() {
    for text in AS_TOOLS_WRITE {
        assert_eq!(Tree::readers_agree(text), Some(true), "{text}");
        assert_eq!(
            Tree::readers_agree(&text.replace('\n', "\r\n")),
            Some(true),
            "CRLF: {text}"
        );
    }
}

/// Real and generated text, with a few characters put in or taken out, so that much of it is only nearly valid.
#[test]
fn the_quick_reader_gives_the_parsers_tree_or_nothing() {
    let files = files_below("examples").into_iter().filter(|file| {
        file.extension()
            .is_some_and(|extension| extension == "yaml")
    });
    let examples: Vec<_> = files.map(read).filter(|text| text.len() < 1000).collect();
    let pieces = [
        "", " ", "\n", "\n\n", "-", "- ", ":", ": ", "#", " #", "'", "\"", "\\", "\t", ",", "[",
        "]", "{", "}", "|", "|-\n", "---\n", "?", "é", "a", "", "", "", "", "", ">", "2", "+",
        "\r\n", "\r", "\n  ", "\n    ", "\\\n", "\\u00e9", "\\ ", "''", "<", "\n...\n", "\n--- ",
        "%", "\n  {}", "\u{85}",
    ];
    let rounds = Cell::new(0);
    let taken = Cell::new(0);
    check(20_000, 150, |choices| {
        let mut text = match choices.usize(..5) {
            0 | 1 => Writer::document(choices),
            2 => choices.pick(&examples).clone(),
            3 => choices.pick(AS_TOOLS_WRITE).to_owned(),
            _ => choices.pick(AS_TOOLS_WRITE).replace('\n', "\r\n"),
        };
        for _ in 0..choices.usize(..4) {
            let start = text.floor_char_boundary(choices.usize(..=text.len()));
            let end = text.floor_char_boundary(start + choices.usize(..3));
            text.replace_range(start..end, choices.pick(pieces));
        }
        let agree = Tree::readers_agree(&text);
        assert_ne!(agree, Some(false), "{text:?}");
        rounds.update(|count| count + 1);
        taken.update(|count| count + usize::from(agree.is_some()));
    });
    assert!(taken.get() > rounds.get() / 4, "{taken:?}");
}
