//! Input: a document, then a zero byte before each edit. An edit is a byte that picks the node, a byte that picks the
//! kind of edit, and the value.
#![no_main]

use krmkit::yaml::{Kind, Node, Tree, Value};

fn nodes<'t>(node: Node<'t>, all: &mut Vec<Node<'t>>) {
    all.push(node);
    node.children().for_each(|child| nodes(child, all));
}

/// With the keys in order, since one that overrides a merged key moves.
fn data(node: Node<'_>) -> Value {
    match node.kind() {
        Kind::List => Value::List(node.children().map(data).collect()),
        Kind::Map => {
            let mut entries: Vec<_> = node
                .entries()
                .map(|(key, value)| (key.to_owned(), data(value)))
                .collect();
            entries.sort_by(|a, b| a.0.cmp(&b.0));
            Value::Map(entries)
        }
        _ => Value::from(node).to_json().into(),
    }
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    let mut parts = input.split('\0');
    let text = parts.next().unwrap_or_default();
    assert_ne!(Tree::readers_agree(text), Some(false));
    let Ok(mut tree) = Tree::parse(text.to_owned()) else {
        return;
    };
    assert_eq!(
        Tree::parse(text.to_owned())
            .unwrap()
            .write()
            .unwrap()
            .to_string(),
        text
    );
    if tree.documents().any(|root| !root.kind().is_collection()) {
        return;
    }
    for (number, edit) in parts.take(4).enumerate() {
        let Some(&[place, how]) = edit.as_bytes().first_chunk() else {
            continue;
        };
        let Some(string) = edit.get(2..) else {
            continue;
        };
        let mut all = Vec::new();
        tree.documents().for_each(|root| nodes(root, &mut all));
        let Some(node) = all.get(usize::from(place) % all.len().max(1)) else {
            return;
        };
        let value = match how % 3 {
            0 => Value::map([(string, Value::List(vec![string.into(), 1.into()]))]),
            _ => string.into(),
        };
        let id = node.id();
        let key = format!("new-key-{number}");
        let is_taken = |map: Option<Node<'_>>| map.is_some_and(|map| map.get(&key).is_some());
        let done = match (node.kind(), how / 3 % 4) {
            (_, 3) => {
                tree.remove(id);
                Ok(())
            }
            (_, 0) if node.key().is_some() && !is_taken(node.parent()) => tree.rename_key(id, &key),
            (_, 1) if node.parent().is_some() => tree.set(id, &value),
            (Kind::Map, _) => tree.insert(id, &key, &value),
            (Kind::List, _) => tree.append(id, &[value]),
            _ => tree.set(id, &value),
        };
        if done.is_err() {
            return;
        }
    }
    let wanted: Vec<_> = tree.documents().map(data).collect();
    match tree.write() {
        Ok(output) => {
            assert_eq!(
                Tree::parse(output.to_string())
                    .unwrap()
                    .documents()
                    .map(data)
                    .collect::<Vec<_>>(),
                wanted
            )
        }
        // The one refusal: a tag that we do not interpret would be lost.
        Err(problem) => assert!(text.contains('!'), "{problem}"),
    }
});
