//! Operands, configs, help and the small subcommands.

use super::{krmkit, sound_app};
use crate::support::{FUNCTIONS, Sandbox, have, read};

#[test]
fn each_function_is_a_subcommand_with_a_short_help() {
    let sandbox = Sandbox::new();
    let overview = krmkit(&sandbox, "--help").ok();
    for (function, kinds) in FUNCTIONS {
        assert!(overview.contains(&format!("\n  {function} ")), "{overview}");
        let help = krmkit(&sandbox, &format!("{function} --help")).ok();
        assert!(
            help.contains(kinds[0]) && help.lines().count() <= 40,
            "{help}"
        );
        assert!(!help.contains("```") && !help.contains('\x1b'), "{help}");
        assert_eq!(
            krmkit(&sandbox, &format!("{function} --schema")).ok(),
            read(format!("functions/{function}/schema.json"))
        );
    }
}

#[test]
fn a_file_a_folder_and_standard_input_give_what_the_functions_own_binary_gives() {
    let sandbox = Sandbox::new();
    sandbox
        .write("app/web.yaml", sound_app())
        .write("app/package.json", r#"{"name": "shop"}"#)
        .write("app/notes.txt", "kind: Pod")
        .write("./a=b.yaml", sound_app());
    let wanted = sandbox
        .run(&["krm-prefix", "prefix=qa-", "names=true"], sound_app())
        .ok();
    for input in ["app", "app/web.yaml", "./a=b.yaml", "app app/web.yaml"] {
        assert_eq!(
            krmkit(&sandbox, &format!("prefix prefix=qa- {input} names=true")).ok(),
            wanted
        );
    }
    let piped = sandbox.run(
        &["krmkit", "prefix", "prefix=qa-", "names=true"],
        sound_app(),
    );
    assert_eq!(piped.ok(), wanted);
}

#[test]
fn a_rename_reaches_from_one_file_into_another() {
    let sandbox = Sandbox::new();
    let pod = "{apiVersion: v1, kind: Pod, metadata: {name: job}, spec: {containers: [{name: a, image: a, args: ['http://web']}]}}";
    sandbox
        .write("app/web.yaml", sound_app())
        .write("app/deep/er/job.yml", pod);
    let output = krmkit(&sandbox, "prefix app prefix=qa- names=true").ok();
    assert!(
        output.starts_with("---\n{")
            && output.contains("'http://qa-web']}]}}\n---\napiVersion: apps/v1\n"),
        "{output}"
    );
    assert!(!output.contains("krmkit"), "{output}");
}

#[test]
fn a_subcommand_takes_its_kinds_config_from_the_projects_file() {
    let sandbox = Sandbox::new();
    let configs = "{kind: Check, strict: true}\n---\n{kind: Prefixer, prefix: qa-, names: true}\n";
    sandbox
        .write("web.yaml", sound_app())
        .write(".krmkit.yaml", configs)
        .write("other.yaml", configs.replace("qa-", "own-"));
    assert!(
        krmkit(&sandbox, "prefix web.yaml")
            .ok()
            .contains("name: qa-web")
    );
    assert!(
        krmkit(&sandbox, "prefix web.yaml prefix=x-")
            .ok()
            .contains("name: x-web")
    );
    assert!(
        krmkit(&sandbox, "prefix web.yaml --config other.yaml")
            .ok()
            .contains("name: own-web")
    );
    assert!(
        krmkit(&sandbox, "run other.yaml web.yaml")
            .ok()
            .contains("name: own-web")
    );
    krmkit(&sandbox, "patch web.yaml").fails_with(&["no config"]);

    sandbox.write(".krmkit.yaml", configs.replace("Check", "Chek"));
    krmkit(&sandbox, "check web.yaml").fails_with(&[".krmkit.yaml: line 1", "did you mean Check?"]);
    sandbox.write(".krmkit.yaml", format!("{configs}---\n{configs}"));
    krmkit(&sandbox, "prefix web.yaml").fails_with(&["line 7", "a second Prefixer"]);
}

#[test]
fn a_config_or_another_set_from_a_pipe_serves_each_app() {
    if have(&["kustomize"]) {
        let sandbox = Sandbox::new();
        for app in ["a", "b"] {
            sandbox
                .write(format!("{app}/web.yaml"), super::BROKEN_APP)
                .write(format!("{app}/kustomization.yaml"), "resources: [web.yaml]");
        }
        let script = "krmkit check a b --config <(echo '{kind: Check, accept: [missing-port]}') \
            against=<(echo '{apiVersion: v1, kind: ConfigMap, metadata: {name: other}}')";
        sandbox.shell(script).ok();
    }
}

#[test]
fn wrong_arguments_exit_with_2_and_wrong_input_with_1() {
    let sandbox = Sandbox::new();
    sandbox
        .write("web.yaml", sound_app())
        .write("empty/a.txt", "")
        .write("tree/base/kustomization.yaml", "resources: []");
    for words in [
        "nope",
        "check web.yaml --write",
        "patch images=a:1 --write",
        "patch web.yaml --write --diff",
        "preview web.yaml name=a --delete",
        "preview web.yaml name=a --apply --timeout soon",
        "check . --format xml",
    ] {
        assert_eq!(krmkit(&sandbox, words).code, Some(2), "{words}");
    }
    krmkit(&sandbox, "check absent").fails_with(&["absent: cannot be read"]);
    krmkit(&sandbox, "check empty web.yaml").fails_with(&["empty: no resources"]);
    krmkit(&sandbox, "patch empty images=a:1").fails_with(&["empty: no resources"]);
    krmkit(&sandbox, "patch tree images=a:1").fails_with(&["tree/base/kustomization.yaml"]);
    krmkit(&sandbox, "check web.yaml --values web.yaml").fails_with(&["for a chart"]);
}

#[test]
fn explain_prints_the_manuals_section_without_its_markup() {
    let sandbox = Sandbox::new();
    let list = krmkit(&sandbox, "explain").ok();
    assert_eq!(
        list.lines().count(),
        read("docs/codes.md").matches("\n## ").count()
    );
    for code in list.lines().filter_map(|line| line.split(' ').next()) {
        let text = krmkit(&sandbox, &format!("explain {code}")).ok();
        assert!(
            text.len() > 40 && !text.contains("```") && !text.contains("]("),
            "{text}"
        );
    }
    krmkit(&sandbox, "explain posible-reference").fails_with(&["did you mean possible-reference?"]);
}

#[test]
fn bash_completes_a_subcommand_and_a_flag() {
    let script = r#"source <(krmkit completions bash)
        COMP_WORDS=(krmkit preview --app) COMP_CWORD=2
        _krmkit krmkit --app preview
        echo "${COMPREPLY[*]}""#;
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(&["bash", "-c", script], "").ok(), "--apply\n");
    assert!(
        krmkit(&sandbox, "completions zsh")
            .ok()
            .starts_with("#compdef krmkit")
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_gets_the_source_line_in_colour_unless_that_is_unwanted_and_never_a_secrets() {
    if !have(&["script"]) {
        return;
    }
    let secret =
        "apiVersion: v1\nkind: Secret\nmetadata: {name: login}\ndata:\n  password: hunter2!\n";
    let sandbox = Sandbox::new();
    sandbox
        .write("web.yaml", super::BROKEN_APP)
        .write("login.yaml", secret);
    let on_terminal = |command| {
        sandbox.run(
            &["timeout", "20", "script", "-qec", command, "/dev/null"],
            "",
        )
    };
    assert!(on_terminal("krmkit check .").stdout.contains("\x1b["));
    let plain = on_terminal("NO_COLOR=1 krmkit check .").stdout;
    assert!(
        plain.contains("24 |     targetPort: htp\r\n   |     ^^^^^^^^^^^^^^^\r\n"),
        "{plain}"
    );
    assert!(
        plain.contains("login.yaml:5") && !plain.contains("hunter2") && !plain.contains('\x1b'),
        "{plain}"
    );
    assert_eq!(on_terminal("krmkit check").code, Some(2));
}
