//! Input: a path. What it writes, it must read back.
#![no_main]

use krmkit::path::{Access, Dialect, FieldPath, Step};
use krmkit::yaml::{Tree, Value};

const RESOURCE: &str = r#"kind: K
metadata: {name: n, annotations: {a.b/c: x, config.kubernetes.io/path: p}}
a: {b: [{name: app, v: 1}, {name: app2, l: [x, [y]]}], n: null, e: []}
d: {f.json: '{"k": [1]}', f.toml: "k = 1\n", f.ini: "[s]\nk=v\n", f.env: "K=v", y: "k: {f.properties: 'k=v'}"}
"#;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for dialect in [
        Dialect::Dotted,
        Dialect::Slashed,
        Dialect::BuiltinSource,
        Dialect::BuiltinTarget,
    ] {
        let Ok(path) = FieldPath::parse(text, dialect) else {
            continue;
        };
        let mut tree = Tree::parse(RESOURCE.to_owned()).unwrap();
        let root = tree.documents().next().unwrap();
        let Ok(unchanged) = path.plan(root, Access::default(), &mut |_| Ok(None)) else {
            continue;
        };
        assert!(unchanged.actions.is_empty());
        let Ok(plan) = path.plan(
            root,
            Access {
                create: true,
                ..Access::default()
            },
            &mut |_| Ok(Some("z".into())),
        ) else {
            continue;
        };
        if plan
            .actions
            .into_iter()
            .any(|action| action.apply(&mut tree).is_err())
        {
            continue;
        }
        let tree = Tree::parse(tree.write().unwrap().to_string()).unwrap();
        // A write may change what a filter or a search finds.
        if plan.sites > 0
            && !path
                .steps()
                .iter()
                .any(|step| matches!(step, Step::Filter(..) | Step::AnyDepth))
        {
            let read = path.plan(
                tree.documents().next().unwrap(),
                Access::default(),
                &mut |site| {
                    assert_eq!(site.current.map(Value::from), Some("z".into()));
                    Ok(None)
                },
            );
            assert_eq!(read.unwrap().sites, plan.sites);
        }
    }
});
