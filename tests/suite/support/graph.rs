//! The graph of a stream, built in this process.

use krmkit::graph::{Graph, Needs, Options};
use krmkit::resource::{Caller, Resources};
use krmkit::yaml::Tree;

pub fn with_graph<T>(stream: &str, then: impl FnOnce(&Graph<'_>) -> T) -> T {
    with_graph_for(Needs::Edges, stream, then)
}

pub fn with_graph_for<T>(needs: Needs, stream: &str, then: impl FnOnce(&Graph<'_>) -> T) -> T {
    let tree = Tree::parse(stream.to_owned()).unwrap();
    let items = tree.documents().map(|root| root.id()).collect();
    let resources = Resources::new(tree, items, None, Caller::Pipe);
    then(&Graph::build(
        &resources,
        Options {
            needs,
            ..Options::default()
        },
    ))
}
