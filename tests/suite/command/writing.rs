//! `--write`.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

use super::{krmkit, sound_app};
use crate::support::{Sandbox, listing};

const POD: &str = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: NAME\nspec:\n  containers:\n  - {name: a, image: 'shop:1.3'}\n";
const JSON_POD: &str = r#"{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "NAME"}, "spec": {"containers": [{"name": "a", "image": "shop:1.3"}]}}"#;

fn pod(name: &str) -> String {
    POD.replace("NAME", name)
}

/// Files as people save them. Each has a pod `keep-N`, and most have a pod `gone-N` too.
fn variants() -> Vec<String> {
    let both = format!("{}---\n{}", pod("keep-N"), pod("gone-N"));
    let files = [
        pod("keep-N"),
        pod("keep-N").trim_end().to_owned(),
        both.replace('\n', "\r\n"),
        both.replace('\n', "\r\n").trim_end().to_owned(),
        format!("\u{feff}{both}"),
        format!(
            "# The licence.\n{}---\n# About this one.\n{}",
            pod("gone-N"),
            pod("keep-N")
        ),
        format!("---\n{both}---\n# The end.\n"),
        format!("%YAML 1.2\n---\n{both}...\n"),
        JSON_POD.replace("NAME", "keep-N"),
        ["keep-N", "gone-N"]
            .map(|name| JSON_POD.replace("NAME", name) + "\n")
            .concat(),
        format!(
            "{{\"apiVersion\": \"v1\", \"kind\": \"List\", \"items\": [{}]}}\n",
            JSON_POD.replace("NAME", "keep-N")
        ),
        both,
    ];
    let numbered = files.iter().enumerate();
    numbered
        .map(|(number, text)| text.replace("-N", &format!("-{number}")))
        .collect()
}

#[test]
fn each_file_of_a_folder_ends_up_as_it_would_by_itself() {
    for config in [
        "{kind: Patcher, images: ['shop:1.4']}",
        "{kind: Patcher, patches: [{at: spec.hostname, set: h}]}",
        "{kind: Patcher, patches: [{select: {name: 'gone-.*'}, remove: true, optional: true}]}",
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("config", config);
        for (number, text) in variants().iter().enumerate() {
            sandbox.write(format!("app/{number}.yaml"), text);
        }
        assert_eq!(
            krmkit(&sandbox, "patch app --config config --write").ok(),
            ""
        );
        for (number, text) in variants().iter().enumerate() {
            let alone = sandbox.run(&["krm-patch", "config"], text).ok();
            assert_eq!(
                sandbox.read(format!("app/{number}.yaml")),
                alone,
                "{config}: {number}"
            );
        }
        assert_eq!(listing(sandbox.path("app")).len(), variants().len());
    }
}

#[test]
fn a_mode_and_a_link_stay_and_an_untouched_file_is_not_written() {
    let sandbox = Sandbox::new();
    sandbox
        .write("app/web.yaml", sound_app())
        .write("elsewhere/pod.yaml", pod("a"))
        .write("app/other.yaml", pod("b").replace("shop", "other"));
    symlink("../elsewhere/pod.yaml", sandbox.path("app/link.yaml")).unwrap();
    fs::set_permissions(
        sandbox.path("app/web.yaml"),
        PermissionsExt::from_mode(0o640),
    )
    .unwrap();
    let inode = sandbox.path("app/other.yaml").metadata().unwrap().ino();

    let outcome = krmkit(&sandbox, "patch app images=shop:1.4 --write");
    assert_eq!(
        outcome.stderr,
        "changed elsewhere/pod.yaml\nchanged app/web.yaml\n"
    );
    assert_eq!(
        sandbox.read("app/web.yaml"),
        sound_app().replace("1.3", "1.4")
    );
    assert_eq!(
        sandbox.path("app/web.yaml").metadata().unwrap().mode() & 0o777,
        0o640
    );
    assert!(
        sandbox.path("app/link.yaml").is_symlink() && sandbox.read("app/link.yaml").contains("1.4")
    );
    assert_eq!(
        sandbox.path("app/other.yaml").metadata().unwrap().ino(),
        inode
    );
}

#[test]
fn no_file_changes_if_the_function_fails_or_a_file_cannot_be_written() {
    let sandbox = Sandbox::new();
    let long = pod("b") + &"# A long comment.\n".repeat(200);
    sandbox
        .write("app/a.yaml", pod("a"))
        .write("app/b.yaml", &long);
    krmkit(&sandbox, "prefix app prefix=Bad_ names=true --write").fails_with(&["app/b.yaml:4"]);
    krmkit(&sandbox, "preview app name=pr-7 from=shop --write")
        .fails_with(&["Namespace/pr-7-shop is new"]);
    // With this limit the second file's text does not fit, as on a full disk.
    sandbox
        .shell("trap '' XFSZ; ulimit -f 2; krmkit patch app images=shop:1.4 --write")
        .fails_with(&["app/b.yaml: cannot be written, so no file has changed"]);
    assert_eq!(
        [sandbox.read("app/a.yaml"), sandbox.read("app/b.yaml")],
        [pod("a"), long]
    );
    assert_eq!(listing(sandbox.path("app")).len(), 2);

    sandbox.write("app/kustomization.yaml", "resources: [a.yaml]");
    krmkit(&sandbox, "patch app images=shop:1.4 --write").fails_with(&["only plain files"]);
}
