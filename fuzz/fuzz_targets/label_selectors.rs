//! Input: a label selector. Its terms must match together exactly when each matches alone.
#![no_main]

use krmkit::resource::LabelSelector;
use krmkit::yaml::Tree;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let tree = Tree::parse("{a: b, n: '5', e: ''}".to_owned()).unwrap();
    let matches = |text: &str| {
        LabelSelector::try_from(text.to_owned())
            .map(|selector| selector.matches(tree.documents().next()))
    };
    let Ok(whole) = matches(text) else { return };
    if !text.contains('(') {
        assert_eq!(whole, text.split(',').all(|term| matches(term).unwrap()));
    }
    if !text.trim().is_empty() {
        assert_eq!(
            (
                matches(&format!("{text},a=b")),
                matches(&format!("{text},!a"))
            ),
            (Ok(whole), Ok(false))
        );
    }
});
