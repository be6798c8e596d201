//! The krmkit command: every function in one binary, with folders for input and source lines in its messages.

mod arguments;
mod check;
mod cluster;
mod codes;
mod findings;
mod functions;
mod kustomize;
mod paths;
mod preview;
mod process;
mod project_file;
mod scratch;
mod sources;
mod tool;
mod transform;
mod write;

pub use process::main;
