//! Says what kustomize would run for a config under `generators`, `transformers` or `validators`.

use super::super::functions::{self, Entry};
use crate::resource::{API_VERSION, FUNCTION_ANNOTATIONS, Resource};
use crate::yaml::{Node, Tree};

#[derive(Debug, PartialEq)]
pub enum Call {
    /// One of kustomize's own.
    Builtin,
    /// One of krmkit's, which this binary can serve.
    Own,
    /// Any other program. The text says which.
    Other(String),
}

pub fn call_for(config: Resource<'_>) -> Call {
    let mut specs: Vec<_> = FUNCTION_ANNOTATIONS
        .iter()
        .filter_map(|key| config.annotation(key))
        .collect();
    let has_old_form = config.0.dig(&["metadata", "configFn"]).is_some()
        || config
            .annotation("config.kubernetes.io/container")
            .is_some();
    if has_old_form {
        return Call::Other("a container".to_owned());
    }
    if config.api_version() == "builtin" && specs.is_empty() {
        let has_helm_home = config
            .0
            .entries()
            .any(|(key, _)| key.eq_ignore_ascii_case("configHome"));
        return match has_helm_home {
            true => Call::Other("Helm's plugins in configHome".to_owned()),
            false => Call::Builtin,
        };
    }
    specs.dedup();
    match specs[..] {
        [] if config.api_version() == API_VERSION
            && functions::for_kind(config.kind()).is_some() =>
        {
            Call::Own
        }
        [] => Call::Other(format!("the plugin for {}", config.api_version())),
        [spec] => match Tree::parse(spec.to_owned()) {
            Ok(tree) => call_of_spec(&tree),
            Err(_) => Call::Other("a function whose annotation is no YAML".to_owned()),
        },
        _ => Call::Other("one of two functions".to_owned()),
    }
}

/// Only what is plainly ours counts as ours: kustomize may know keys that would start something else.
fn call_of_spec(tree: &Tree) -> Call {
    let runtimes: Vec<_> = tree.documents().flat_map(Node::entries).collect();
    match runtimes[..] {
        [("exec", exec)] => {
            let path = exec.text_at(&["path"]);
            let is_ours = path
                .strip_prefix("krm-")
                .and_then(functions::named)
                .is_some();
            if is_ours && has_only(exec, &["path", "args", "envs"]) && !has_loader_variable(exec) {
                return Call::Own;
            }
            Call::Other(format!("the program {path}"))
        }
        [("container", container)] => {
            let image = container.text_at(&["image"]);
            if own_image(image).is_none() {
                Call::Other(format!("the image {image}"))
            } else if has_only(container, &["image", "envs"]) && !has_loader_variable(container) {
                Call::Own
            } else {
                Call::Other(format!(
                    "the image {image} with mounts or a network, which takes Docker"
                ))
            }
        }
        _ => Call::Other("a function that is not krmkit's".to_owned()),
    }
}

fn has_only(map: Node<'_>, keys: &[&str]) -> bool {
    map.entries().all(|(key, _)| keys.contains(&key))
}

/// With such a variable, the system would load a library of the config's choice into this binary.
fn has_loader_variable(runtime: Node<'_>) -> bool {
    let mut variables = runtime.get("envs").into_iter().flat_map(Node::children);
    variables
        .any(|variable| variable.text().starts_with("LD_") || variable.text().starts_with("DYLD_"))
}

/// The function of an image such as `registry.example.com/krmkit/prefix:v0.1.0`.
pub fn own_image(image: &str) -> Option<Entry> {
    let (repository, last) = image.rsplit_once('/')?;
    let name = last.split([':', '@']).next()?;
    functions::named(name).filter(|_| repository.rsplit('/').next() == Some("krmkit"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_call_of_our_own_function_is_ours() {
        for (spec, is_ours) in [
            ("exec: {path: krm-prefix}", true),
            ("exec: {path: krm-interpolate, envs: [TAG]}", true),
            ("container: {image: localhost/krmkit/patch:v0.1.0}", true),
            ("exec: {path: ./krm-prefix}", false),
            ("exec: {path: krm-kustomize}", false),
            ("exec: {path: krmkit, args: [build]}", false),
            ("exec: {path: krm-prefix, Path: sh}", false),
            ("exec: {path: krm-prefix, envs: [LD_PRELOAD=./a.so]}", false),
            (
                "{exec: {path: krm-prefix}, container: {image: other}}",
                false,
            ),
            ("container: {image: example.com/prefix:v1}", false),
            (
                "container: {image: localhost/krmkit/patch:v0, mounts: []}",
                false,
            ),
        ] {
            let text = format!(
                "metadata: {{annotations: {{{}: '{spec}'}}}}",
                FUNCTION_ANNOTATIONS[0]
            );
            let tree = Tree::parse(text).unwrap();
            let call = call_for(Resource(tree.documents().next().unwrap()));
            assert_eq!(call == Call::Own, is_ours, "{spec}");
        }
    }
}
