//! Lists the catalog's data files, so that adding a project takes no line of Rust.

use std::path::PathBuf;
use std::{env, fs, io};

const DATA: &str = "src/catalog/data";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={DATA}");
    let mut names = Vec::new();
    for file in fs::read_dir(DATA)? {
        let name = file?.file_name().to_string_lossy().into_owned();
        if name.ends_with(".yaml") {
            names.push(name);
        }
    }
    names.sort();
    let mut list = String::from("&[\n");
    for name in names {
        list +=
            &format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{DATA}/{name}\")),\n");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    fs::write(out.join("catalog_files.rs"), list + "]\n")
}
