//! The ways to install, each used outside the checkout.

use crate::support::{FUNCTIONS, Sandbox, binaries, have, listing, project, read};

#[test]
fn each_folder_of_a_function_has_its_binary_and_its_place_in_the_readme() {
    let folders = listing("functions")
        .into_iter()
        .filter(|path| path.is_dir());
    let names: Vec<_> = folders
        .map(|folder| folder.file_name().unwrap().to_str().unwrap().to_owned())
        .collect();
    let mut known = FUNCTIONS.map(|(name, _)| name);
    known.sort_unstable();
    assert_eq!(names, known);
    for name in names {
        assert!(read("Cargo.toml").contains(&format!(
            "name = \"krm-{name}\"\npath = \"functions/{name}/main.rs\""
        )));
        assert!(
            read("README.md").contains(&format!("[krm-{name}](functions/{name}/README.md)")),
            "{name}"
        );
    }
}

#[test]
fn install_plugins_serves_every_kind_under_kubectl() {
    let sandbox = Sandbox::new();
    let home = sandbox.path("config");
    let sandbox = sandbox.with_env("XDG_CONFIG_HOME", home.to_str().unwrap());
    sandbox
        .run(
            &[
                project().join("scripts/install-plugins").to_str().unwrap(),
                binaries().to_str().unwrap(),
            ],
            "",
        )
        .ok();
    for (function, kind) in FUNCTIONS
        .iter()
        .flat_map(|(function, kinds)| kinds.iter().map(move |kind| (function, kind)))
    {
        let version = sandbox
            .shell(&format!(
                "config/kustomize/plugin/fn.krmkit.dev/v1/{}/{kind} --version",
                kind.to_lowercase()
            ))
            .ok();
        assert!(
            version.starts_with(&format!("krm-{function} ")),
            "{kind}: {version}"
        );
    }
    if have(&["kubectl"]) {
        sandbox.copy("examples/ingress-hosts", "app", |text| {
            text.replace("config.kubernetes.io/function", "unused")
        });
        assert_eq!(
            sandbox
                .shell("kubectl kustomize --enable-alpha-plugins app")
                .ok(),
            read("examples/ingress-hosts/expected.yaml")
        );
    }
}

#[test]
#[ignore = "slow"]
fn cargo_installs_every_binary_from_the_package_and_from_git() {
    let mut sandbox = Sandbox::new().with_env("PROJECT", project().to_str().unwrap());
    sandbox.env.extend(std::env::vars().filter(|(name, _)| {
        ["CARGO_HOME", "RUSTUP_", "CARGO_HTTP", "SSL_"]
            .iter()
            .any(|start| name.starts_with(start))
    }));
    let script = r#"
        export CARGO_TARGET_DIR=$PROJECT/target/install
        (cd "$PROJECT" && cargo package --quiet --locked --allow-dirty --no-verify)
        tar -xzmf "$CARGO_TARGET_DIR"/package/krmkit-*.crate
        cargo install --quiet --debug --locked --root from-package --path krmkit-*
        cargo install --quiet --debug --locked --root from-git --git "file://$PROJECT" krmkit
        rm -r krmkit-*"#;
    sandbox.shell(script).ok();
    for (root, (function, _)) in ["from-package", "from-git"]
        .into_iter()
        .flat_map(|root| FUNCTIONS.map(|function| (root, function)))
    {
        assert!(
            sandbox
                .shell(&format!("{root}/bin/krm-{function} --manual"))
                .ok()
                .contains(&format!("# krm-{function}"))
        );
    }
    if have(&["kustomize"]) {
        sandbox.copy("examples/preview", ".", |text| text);
        for root in ["from-package", "from-git"] {
            let alone = format!(
                r#"mkdir {root}/alone && cp {root}/bin/krmkit "$(command -v kustomize)" {root}/alone
                PATH=$PWD/{root}/alone PR=123 TAG=4815162 krmkit build overlay"#
            );
            assert_eq!(
                sandbox.shell(&alone).ok(),
                read("examples/preview/expected.yaml")
            );
        }
        assert_eq!(
            sandbox
                .shell("PR=123 TAG=4815162 from-package/bin/krm-kustomize build overlay")
                .ok(),
            read("examples/preview/expected.yaml")
        );
    }
}
