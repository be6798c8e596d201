//! Input: a text, a zero byte, and the value of `A`.
#![no_main]

use krmkit::diagnostics::Result;
use krmkit::template::{Dialect, Lookup, SourcedValue, Vocabulary};

struct OneValue<'a>(&'a str);

impl Vocabulary for OneValue<'_> {
    fn declares(&self, name: &str) -> bool {
        name != "E"
    }

    fn insists_on(&self, _: &str) -> bool {
        true
    }

    fn is_var(&self, name: &str) -> bool {
        name != "E"
    }
}

impl Lookup for OneValue<'_> {
    fn declares(&self, name: &str) -> bool {
        name != "E"
    }

    fn get(&self, name: &str) -> Result<Option<SourcedValue>> {
        Ok((name == "A").then(|| self.0.into()))
    }

    fn conceal(&self, _: &SourcedValue) {}
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (text, value) = input.split_once('\0').unwrap_or((input, "a/é.c"));
    let render = |dialect: Dialect, text: &str, names: &OneValue<'_>| {
        dialect
            .find_in(text, names)?
            .render(names, false)
            .map(|rendered| rendered.sourced.value)
    };
    let names = OneValue(value);

    _ = render(Dialect::Flux, text, &names);
    assert_eq!(
        render(Dialect::Flux, &text.replace('$', "$$"), &names),
        Ok(text.into())
    );
    // Where each name gives its own placeholder, a dialect with no escape changes nothing.
    if !text.contains("$A") {
        assert_eq!(
            render(Dialect::Envsubst, text, &OneValue("${A}")),
            Ok(text.into())
        );
    }
    if !text.contains("$$(") {
        assert_eq!(
            render(Dialect::Vars, text, &OneValue("$(A)")),
            Ok(text.into())
        );
    }
    assert!(
        render(Dialect::Envsubst, text, &names).is_ok()
            && render(Dialect::Vars, text, &names).is_ok()
    );
});
