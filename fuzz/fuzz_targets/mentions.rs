//! Any text can be read for mentions, and each of them lies within it, after the one before.
#![no_main]

use krmkit::mentions::{Setting, Wanted, read};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for key in ["", "a.yaml", "a.sh", "HOST"] {
        let setting = Setting {
            key,
            ..Setting::default()
        };
        let mut end = 0;
        for mention in read(text, &setting, Wanted::labels(&|_| true)) {
            assert!(mention.span().start >= end);
            end = mention.span().end;
            for label in &mention.labels {
                assert!(text.get(label.span.clone()).is_some());
                assert!(
                    label
                        .series_span()
                        .is_none_or(|span| text.get(span).is_some())
                );
            }
            mention.addresses();
            mention.namespace_of_domain();
            mention.host();
        }
    }
});
