//! `--format`.

use serde_json::{Value as Json, json};

use super::{BROKEN_APP, krmkit, sound_app};
use crate::support::{Sandbox, project, require};

const ODD_NAME: &str = "a,b:c%d\n::error::e f.yaml";

fn printed(sandbox: &Sandbox, format: &str) -> Json {
    serde_json::from_str(&krmkit(sandbox, &format!("check . --format {format}")).stdout).unwrap()
}

#[test]
fn a_files_name_stays_text_in_each_format_and_the_exit_code_stays() {
    let sandbox = Sandbox::new();
    sandbox.write(ODD_NAME, BROKEN_APP);
    let github = krmkit(&sandbox, "check . --format github").fails_with(&[]);
    let start = "::error file=a%2Cb%3Ac%25d%0A%3A%3Aerror%3A%3Ae f.yaml,line=24,title=missing-port::Service/web";
    assert!(
        github.stdout.starts_with(start) && github.stdout.lines().count() == 1,
        "{github:?}"
    );
    assert!(
        github
            .stderr
            .lines()
            .all(|line| !line.trim_start().starts_with("::")),
        "{github:?}"
    );

    let mut finding = printed(&sandbox, "json")[0].take();
    assert!(
        finding["message"]
            .take()
            .as_str()
            .unwrap()
            .contains("targetPort")
    );
    assert_eq!(
        finding,
        json!({"code": "missing-port", "severity": "error", "message": null, "file": ODD_NAME, "line": 24})
    );
    assert_eq!(
        printed(&sandbox, "gitlab")[0]["location"],
        json!({"path": ODD_NAME, "lines": {"begin": 24}})
    );
    assert_eq!(
        printed(&sandbox, "sarif")["runs"][0]["results"][0]["locations"][0]["physicalLocation"],
        json!({"artifactLocation": {"uri": "a%2Cb%3Ac%25d%0A%3A%3Aerror%3A%3Ae%20f.yaml"}, "region": {"startLine": 24}})
    );
}

#[test]
fn a_fingerprint_outlasts_a_move_down_the_file_and_is_no_others() {
    let sandbox = Sandbox::new();
    let app = BROKEN_APP.replace("8080", "80800");
    let before = printed(sandbox.write("web.yaml", &app), "gitlab");
    let after = printed(
        sandbox.write("web.yaml", format!("# A new line.\n{app}")),
        "gitlab",
    );
    assert_ne!(before[0]["location"], after[0]["location"]);
    assert_eq!(before[0]["fingerprint"], after[0]["fingerprint"]);
    assert_ne!(before[0]["fingerprint"], before[1]["fingerprint"]);
    assert_eq!(before[0]["severity"], "major");
}

#[test]
fn another_program_gets_every_warning() {
    let service = "---\n{apiVersion: v1, kind: Service, metadata: {name: sN}, spec: {selector: {app: none}, ports: [{port: 80}]}}\n";
    let services: String = (0..250)
        .map(|number| service.replace('N', &number.to_string()))
        .collect();
    let sandbox = Sandbox::new();
    sandbox.write("web.yaml", sound_app() + &services);
    assert_eq!(printed(&sandbox, "json").as_array().unwrap().len(), 250);
}

#[test]
fn the_sarif_is_valid_under_its_schema_and_has_a_rule_for_each_result() {
    let text = std::fs::read_to_string(project().join(".tools/sarif-schema.json"));
    if !require(
        text.is_ok(),
        "`scripts/install-tools sarif-schema` has not run",
    ) {
        return;
    }
    let mut schemas = boon::Schemas::new();
    let mut compiler = boon::Compiler::new();
    compiler
        .add_resource("urn:sarif", serde_json::from_str(&text.unwrap()).unwrap())
        .unwrap();
    let schema = compiler.compile("urn:sarif", &mut schemas).unwrap();
    let sandbox = Sandbox::new();
    for (input, count) in [
        (sound_app(), 0),
        (BROKEN_APP.to_owned(), 1),
        (sound_app() + "[", 1),
    ] {
        let mut sarif = printed(sandbox.write(ODD_NAME, input), "sarif");
        schemas.validate(&sarif, schema).unwrap();
        let run = &sarif["runs"][0];
        let rule = &run["tool"]["driver"]["rules"][0];
        assert_eq!(run["results"].as_array().unwrap().len(), count);
        assert!(count == 0 || run["results"][0]["ruleId"] == rule["id"]);
        for key in ["shortDescription", "fullDescription", "help"] {
            assert!(rule[key]["text"].as_str().unwrap().len() > 20);
        }
        sarif["runs"][0]["tool"]["driver"]["mistyped"] = true.into();
        assert!(schemas.validate(&sarif, schema).is_err());
    }
}
