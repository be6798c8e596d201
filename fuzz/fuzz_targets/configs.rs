//! No config makes a function panic. The input picks one of the tests' cases, and swaps words of its config and of its
//! resources for those of other cases, so that most of what is tried is nearly right.
#![no_main]

use std::sync::LazyLock;

use krmkit::functions::pipeline::Pipeline;
use krmkit::runner::{Arguments, Report, serve};
use krmkit::yaml::Tree;

const FILES: [&str; 10] = [
    include_str!("../../tests/cases/patch.yaml"),
    include_str!("../../tests/cases/dialects.yaml"),
    include_str!("../../tests/cases/edits.yaml"),
    include_str!("../../tests/cases/interpolate.yaml"),
    include_str!("../../tests/cases/pipeline.yaml"),
    include_str!("../../tests/cases/prefix.yaml"),
    include_str!("../../tests/cases/preview.yaml"),
    include_str!("../../tests/cases/rename.yaml"),
    include_str!("../../tests/cases/replace.yaml"),
    include_str!("../../tests/cases/valid.yaml"),
];

/// Each case as a ResourceList, cut into words.
static CASES: LazyLock<Vec<Vec<String>>> = LazyLock::new(|| {
    let mut cases = Vec::new();
    for file in FILES {
        let tree = Tree::parse(file.to_owned()).unwrap();
        for case in tree.documents().flat_map(|list| list.children()) {
            let config = case.text_at(&["config"]);
            if !config.is_empty() {
                cases.push(words(&resource_list(
                    config,
                    &old_side(case.text_at(&["input"])),
                )));
            }
        }
    }
    cases
});

/// The text with `old` for each `«old→new»`.
fn old_side(text: &str) -> String {
    let pieces = text
        .split('»')
        .map(|piece| piece.split('→').next().unwrap_or(piece));
    pieces.collect::<String>().replace('«', "")
}

fn resource_list(config: &str, input: &str) -> String {
    let mut list = "kind: ResourceList\nfunctionConfig:\n  kind: Pipeline\n  steps:\n".to_owned();
    list += &format!("  - {}\nitems:\n", config.replace('\n', "\n    "));
    for item in input.split("\n---\n") {
        list += &format!("- {}\n", item.replace('\n', "\n  "));
    }
    list
}

/// Each run of letters and digits, and each other character.
fn words(text: &str) -> Vec<String> {
    let runs = text.chars().collect::<Vec<_>>();
    let runs = runs.chunk_by(|a, b| a.is_alphanumeric() && b.is_alphanumeric());
    runs.map(|run| run.iter().collect()).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let pairs = bytes.as_chunks::<2>().0.iter();
    let numbers: Vec<_> = pairs
        .map(|pair| usize::from(u16::from_le_bytes(*pair)))
        .collect();
    let Some((first, swaps)) = numbers.split_first() else {
        return;
    };
    let mut case: Vec<&str> = CASES[first % CASES.len()]
        .iter()
        .map(String::as_str)
        .collect();
    for [place, donor, start, lengths] in swaps.as_chunks().0.iter().take(6) {
        let donor = &CASES[donor % CASES.len()];
        let new = donor[start % donor.len()..].iter().take(lengths % 16);
        let place = place % case.len();
        let end = case.len().min(place + lengths / 16 % 4);
        case.splice(place..end, new.map(String::as_str));
    }
    let mut report = Report::default();
    _ = serve::<Pipeline>(
        &Arguments::default(),
        case.concat().into(),
        &mut std::io::sink(),
        &mut report,
    );
});
