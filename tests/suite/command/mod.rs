//! The krmkit command.

mod building;
mod calls;
mod checking;
mod deploying;
mod explaining;
mod formats;
mod writing;

use serde_json::Value as Json;

use crate::support::{Outcome, Sandbox};

/// Its Service's `targetPort`, on line 24, is the name of a port that no container has.
const BROKEN_APP: &str = "\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - name: web
        image: shop:1.3 # the app
        ports:
        - {name: http, containerPort: 8080}
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  selector: {app: web}
  ports:
  - port: 80
    targetPort: htp
";

fn sound_app() -> String {
    BROKEN_APP.replace("htp", "http")
}

fn krmkit(sandbox: &Sandbox, words: &str) -> Outcome {
    let words: Vec<_> = ["krmkit"].into_iter().chain(words.split(' ')).collect();
    sandbox.run(&words, "")
}

/// Each finding of `krmkit check` as `file:line code`.
fn findings(sandbox: &Sandbox, words: &str) -> Vec<String> {
    let output = krmkit(sandbox, &format!("check --format json {words}")).stdout;
    let list: Vec<Json> = serde_json::from_str(&output).unwrap();
    let text = |value: &Json| value.as_str().unwrap().to_owned();
    list.iter()
        .map(|found| {
            format!(
                "{}:{} {}",
                text(&found["file"]),
                found["line"],
                text(&found["code"])
            )
        })
        .collect()
}

/// A sandbox whose PATH has krmkit and these tools, and none of krmkit's other binaries.
fn alone_with(tools: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let links = format!(
        "mkdir .bin .tmp; for tool in krmkit bash {tools}; do ln -s $(command -v $tool) .bin; done"
    );
    sandbox.shell(&links).ok();
    let bin = sandbox.path(".bin");
    let temporary = sandbox.path(".tmp");
    sandbox
        .with_env("PATH", bin.to_str().unwrap())
        .with_env("TMPDIR", temporary.to_str().unwrap())
}
