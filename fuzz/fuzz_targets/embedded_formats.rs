//! Input: a file, a zero byte, a key, a zero byte, and a value. The value goes to the file's first field and to the key.
#![no_main]

use krmkit::embedded::{Document, Format};
use krmkit::yaml::{Kind, Value};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let [text, key, value] = input
        .splitn(3, '\0')
        .chain(["k", "v"])
        .take(3)
        .collect::<Vec<_>>()[..]
    else {
        return;
    };
    for format in [
        Format::Json,
        Format::Yaml,
        Format::Properties,
        Format::Env,
        Format::Ini,
        Format::Toml,
    ] {
        let Ok(document) = Document::open(text, format) else {
            continue;
        };
        assert_eq!(document.write().unwrap().text, text);

        let mut document = Document::open(text, format).unwrap();
        let Some(root) = document
            .roots()
            .first()
            .map(|root| document.tree.node(*root))
        else {
            continue;
        };
        let leaf = std::iter::successors(Some(root), |node| node.children().next())
            .last()
            .filter(|leaf| !leaf.kind().is_collection());
        let is_map = root.kind() == Kind::Map;
        let root = root.id();
        let leaf = leaf.map(|leaf| leaf.id());
        if let Some(leaf) = leaf {
            match document.tree.node(leaf).as_str() {
                // With a key of an odd length, the value takes the place of only that many bytes in the middle.
                Some(old) if key.len() % 2 == 1 => {
                    let part = old.floor_char_boundary(old.len() / 2)
                        ..old.floor_char_boundary(old.len() / 2 + key.len());
                    document
                        .edit_parts(leaf, &[(part, value.to_owned())])
                        .unwrap();
                }
                _ => document.tree.set(leaf, &value.into()).unwrap(),
            }
        }
        is_map.then(|| document.tree.insert(root, key, &value.into()).unwrap());
        let data = |value: Value| serde_json::from_str::<serde_json::Value>(&value.to_json()).ok();
        let wanted = data(document.tree.node(root).into());
        // A format may refuse a key or a value that it cannot hold.
        if let Ok(written) = document.write() {
            let read = Document::open(&written.text, format).unwrap();
            assert_eq!(data(read.tree.node(read.roots()[0]).into()), wanted);
        }
    }
});
