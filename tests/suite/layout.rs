//! The rules of docs/architecture.md for the source's layout.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use krmkit::catalog::all_entries;
use regex::Regex;

use crate::support::{files_below, project, read};

/// A module may import those after it.
const LAYERS: [&str; 18] = [
    "cli",
    "functions",
    "runner",
    "changes",
    "variables",
    "template",
    "checks",
    "rename",
    "graph",
    "mentions",
    "resource",
    "catalog",
    "config",
    "path",
    "embedded",
    "yaml",
    "parallel",
    "diagnostics",
];

/// Each Rust file of the product, without its tests.
fn sources() -> BTreeMap<PathBuf, String> {
    let files = ["src", "functions"]
        .into_iter()
        .flat_map(files_below)
        .filter(|file| file.extension().is_some_and(|ending| ending == "rs"));
    files
        .map(|file| {
            let text = read(&file).split("#[cfg(test)]").next().unwrap().to_owned();
            (file.strip_prefix(project()).unwrap().to_owned(), text)
        })
        .collect()
}

/// `src/graph` or `functions/prefix`.
fn module_of(file: &Path) -> PathBuf {
    file.iter().take(2).collect()
}

#[test]
fn imports_run_down_the_layers_and_only_the_command_and_the_registry_name_a_function() {
    let import = Regex::new(r"crate::(\w+)").unwrap();
    let mut count = 0;
    for (file, text) in sources() {
        let own = if file.starts_with("functions") {
            Some(1)
        } else {
            LAYERS
                .iter()
                .position(|layer| module_of(&file).ends_with(layer))
        };
        for found in import.captures_iter(&text) {
            let layer = LAYERS.iter().position(|layer| *layer == &found[1]);
            assert!(
                layer >= own
                    && (layer != Some(1) || own == Some(0) || file.ends_with("registry.rs")),
                "{file:?} imports {}",
                &found[1]
            );
            count += 1;
        }
    }
    assert!(count > 300, "{count}");
}

#[test]
fn no_files_import_each_other() {
    let sources = sources();
    let import = Regex::new(r"(?m)^use (?:super|crate)::[^;]+;|super::[\w:]+").unwrap();
    let word = Regex::new(r"\w+").unwrap();
    let defines = |file: &Path, name: &str| {
        file.file_stem().unwrap() == name
            || ["struct", "enum", "trait", "type", "const", "fn"]
                .iter()
                .any(|sort| {
                    sources[file].contains(name)
                        && sources[file].lines().any(|line| {
                            line.starts_with("pub")
                                && word
                                    .find_iter(line)
                                    .skip_while(|word| word.as_str() != *sort)
                                    .nth(1)
                                    .is_some_and(|next| next.as_str() == name)
                        })
                })
    };
    let mut imports = BTreeMap::<&PathBuf, BTreeSet<&PathBuf>>::new();
    for (file, text) in &sources {
        let module = module_of(file);
        let paths = import
            .find_iter(text)
            .map(|found| found.as_str())
            .filter(|path| {
                !path.contains("crate::")
                    || path.contains(&format!(
                        "crate::{}::",
                        module.file_name().unwrap().display()
                    ))
            });
        let names: BTreeSet<_> = paths
            .flat_map(|path| word.find_iter(path))
            .map(|name| name.as_str())
            .collect();
        let neighbours = sources
            .keys()
            .filter(|other| *other != file && module_of(other) == module);
        imports.insert(
            file,
            neighbours
                .filter(|other| names.iter().any(|name| defines(other, name)))
                .collect(),
        );
    }
    assert!(imports.values().map(BTreeSet::len).sum::<usize>() > 200);
    // Taking away the files that import none of the rest leaves only cycles, and what leads to them.
    while let Some(leaf) = imports
        .iter()
        .find(|(_, others)| others.iter().all(|other| !imports.contains_key(other)))
        .map(|(file, _)| *file)
    {
        imports.remove(leaf);
    }
    assert!(imports.is_empty(), "{imports:#?}");
}

#[test]
fn only_the_catalog_names_another_projects_kind_or_group() {
    let builtin = read("src/resource/types/kubernetes.txt");
    let mut foreign = BTreeSet::new();
    for name in all_entries().flat_map(|entry| &entry.kinds.0) {
        if name.kind.starts_with(char::is_uppercase)
            && !builtin.contains(&format!("@{} ", name.kind))
        {
            foreign.insert(format!("\"{}\"", name.kind));
            foreign.extend(
                name.group
                    .iter()
                    .filter(|group| group.contains('.'))
                    .map(|group| format!("\"{group}")),
            );
        }
    }
    // These are also the word for a CRD's scope, and a name of kustomize's file.
    foreign.remove("\"Cluster\"");
    foreign.remove("\"Kustomization\"");
    assert!(foreign.len() > 100);
    for (file, text) in sources() {
        assert_eq!(
            foreign.iter().find(|name| text.contains(*name)),
            None,
            "{file:?}"
        );
    }
}

#[test]
fn the_reader_knows_no_object_and_the_search_shares_no_code_with_it() {
    let sources = sources();
    let search = &sources[Path::new("src/checks/old_names.rs")];
    for name in ["crate::mentions", "visit_strings", "Context"] {
        assert!(!search.contains(name), "old_names.rs uses {name}");
    }
    let readers: Vec<_> = sources
        .iter()
        .filter(|(file, _)| file.starts_with("src/mentions"))
        .collect();
    assert!(!readers.is_empty());
    for (file, text) in readers {
        assert!(
            !text.contains("crate::resource") && !text.contains("crate::catalog"),
            "{file:?}"
        );
    }
}

#[test]
fn a_function_changes_the_resources_only_through_an_edit() {
    let change = Regex::new(r"\btree\s*\.(set|insert|append|prepend|remove|rename_key)\(").unwrap();
    let sources = sources();
    assert!(change.is_match(&sources[Path::new("src/path/action.rs")]));
    for (file, text) in sources {
        let is_above_resources = ["functions", "src/checks", "src/rename", "src/graph"]
            .iter()
            .any(|folder| file.starts_with(folder));
        assert!(!(is_above_resources && change.is_match(&text)), "{file:?}");
    }
}
