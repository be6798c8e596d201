//! Input: a file under `valuesFrom`, which is read in each format.
#![no_main]

use krmkit::config::{Reading, deserialize};
use krmkit::diagnostics::Diagnostics;
use krmkit::resource::{Caller, Resources};
use krmkit::template::Lookup;
use krmkit::variables::{Declarations, Environment, Memo, Scope, SearchResult, Variables};
use krmkit::yaml::{Tree, Value};

/// The value of `name` once the file called `path` has `text`.
fn read(path: &str, text: &str, name: &str) -> Option<Value> {
    let config = Value::map([(
        "valuesFrom",
        Value::List(vec![Value::map([("path", path.into())])]),
    )]);
    let declarations: Declarations = deserialize(&config, Reading::AsTyped).ok().unwrap();
    let environment = Environment::new();
    let diagnostics = Diagnostics::default();
    let memo = Memo::default();
    let resources = Resources::new(Tree::default(), Vec::new(), None, Caller::Pipe);
    let mut variables = Variables::new(&declarations, &environment, &[]);
    variables.load(
        &resources,
        &|_| Ok(SearchResult::Found(text.to_owned())),
        &diagnostics,
    );
    Some(
        Scope::new(&variables, &resources, &diagnostics, &memo)
            .get(name)
            .ok()??
            .value,
    )
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    for path in [".env", "a.properties", "a.yaml", "a.json"] {
        read(path, text, "A");
        read(path, text, "A.a.0");
    }
    if !text.contains('\r') && !text.contains("ENC[") {
        assert_eq!(
            read(".env", &format!("A='{}'", text.replace('\'', "'\\''")), "A"),
            Some(text.into())
        );
    }
});
