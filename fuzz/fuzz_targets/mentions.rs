//! Any text can be read for mentions, and each of them lies within it, after the one before. Asking for hosts and
//! labels at once gives each what it would get alone.
#![no_main]

use std::ops::Range;

use krmkit::mentions::{Mention, Setting, Wanted, read};

fn spans(mentions: &[Mention], counts: fn(&Mention) -> bool) -> Vec<Range<usize>> {
    let counted = mentions.iter().filter(|mention| counts(mention));
    counted.map(Mention::span).collect()
}

fn assert_read_alike(text: &str, setting: &Setting<'_>) {
    let labels = Wanted::labels(&|label| label.len() == 2);
    let both = read(
        text,
        setting,
        Wanted {
            hosts: true,
            ..labels
        },
    );
    assert_eq!(
        spans(&both, |mention| mention.has_wanted_label),
        spans(&read(text, setting, labels), |_| true)
    );
    assert_eq!(
        spans(&both, |mention| mention.may_be_host),
        spans(&read(text, setting, Wanted::hosts()), |_| true)
    );
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    for key in ["", "a.yaml", "a.sh", "HOST"] {
        let setting = Setting {
            key,
            ..Setting::default()
        };
        assert_read_alike(text, &setting);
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
