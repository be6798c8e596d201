//! Input: a file in which zero bytes open and close each value that was put into it.
#![no_main]

use krmkit::embedded::{Document, Format, Insertions};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let mut text = String::new();
    let mut ranges = Vec::new();
    for (index, piece) in input.split('\0').enumerate() {
        if index % 2 == 1 {
            ranges.push(text.len()..text.len() + piece.len());
        }
        text.push_str(piece);
    }
    for format in [
        Format::Json,
        Format::Yaml,
        Format::Properties,
        Format::Env,
        Format::Ini,
        Format::Toml,
    ] {
        for always in [false, true] {
            if let Ok(Some(fitted)) = (Insertions {
                format,
                text: &text,
                ranges: &ranges,
            })
            .fit(always)
            {
                assert!(Document::parse(&fitted.text, format).is_ok());
                assert!(!always || fitted.uncertain.is_empty());
            }
        }
    }
});
