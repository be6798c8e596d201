//! Input: a template, a zero byte, and the value of `A`.
#![no_main]

use krmkit::diagnostics::Diagnostics;
use krmkit::resource::{Caller, Resources};
use krmkit::template::{Dialect, Template, Vocabulary};
use krmkit::variables::{Declarations, Environment, Memo, Scope, Variables};
use krmkit::yaml::Tree;

struct Declared(&'static [&'static str]);

impl Vocabulary for Declared {
    fn declares(&self, name: &str) -> bool {
        self.0.contains(&name)
    }

    fn insists_on(&self, name: &str) -> bool {
        self.declares(name)
    }

    fn is_var(&self, name: &str) -> bool {
        self.declares(name)
    }
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (text, value) = input.split_once('\0').unwrap_or((input, "a/b.c"));
    let environment = Environment::from([
        ("A".to_owned(), Some(value.to_owned())),
        ("E".to_owned(), Some(String::new())),
    ]);
    let declarations = Declarations::default();
    let names = ["A", "E", "U"].map(str::to_owned);
    let resources = Resources::new(Tree::default(), Vec::new(), None, Caller::Pipe);
    let diagnostics = Diagnostics::default();
    let memo = Memo::default();
    let variables = Variables::new(&declarations, &environment, &names);
    let scope = Scope::new(&variables, &resources, &diagnostics, &memo);
    let render = |text: &str, names| {
        Dialect::Krmkit
            .find_in(text, &Declared(names))?
            .render(&scope, false)
            .map(|rendered| rendered.sourced.value)
    };

    assert_eq!(render(text, &[]), Ok(text.into()));
    assert_eq!(
        render("${A}.", &["A"]),
        Ok(format!("{}.", if value.is_empty() { "${A}" } else { value }).into())
    );
    _ = render(text, &["A", "E", "U"]);
    _ = Template::try_from(text.to_owned()).and_then(|template| scope.evaluate(&template));
});
