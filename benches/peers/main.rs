//! `make bench`: each transformer beside its peers. It prints the tables of docs/performance.md.
//!
//! Arguments pick the parts to run: `peers`, `shapes`, `dialects`, `patch`, `preview`, `small`, `growth`, `wiring`, `whole`.
#![allow(clippy::print_stdout)]

mod manifests;
mod measure;
mod wiring;

use std::fs;
use std::path::Path;

use manifests::{SHAPES, count_for, large_definition, resource_list, resources, shaped, stream};
use measure::{data, in_turns, measure};

const TLS_FROM_RULES: &str = "kind: Replacer
replacements:
- source: {self: true, fieldPath: spec.rules.*.host}
  targets: [{select: {kind: Ingress}, fieldPaths: [spec.tls.0.hosts]}]
";

const PORT_FROM_SERVICE: &str = "kind: Replacer
replacements:
- sources: {NAME: {self: true}}
  source: {kind: Service, name: '${NAME}', fieldPath: spec.ports.0.port}
  targets: [{select: {kind: Ingress}, fieldPaths: [spec.rules.0.http.paths.0.backend.service.port.number]}]
";

/// The binary, its config, and yq's expression for the same edit on one resource.
const JOBS: [(&str, &str, &str); 3] = [
    (
        "krm-prefix",
        "kind: Prefixer\nprefix: pr-7-\nfieldSpecs: [{kind: Ingress, path: spec/tls/hosts}]\n",
        r#"(EACH | select(.kind == "Ingress") | .spec.tls[].hosts[]) |= "pr-7-" + ."#,
    ),
    (
        "krm-replace",
        TLS_FROM_RULES,
        r#"(EACH | select(.kind == "Ingress")) |= (.spec.tls[0].hosts = [.spec.rules[].host])"#,
    ),
    (
        "krm-interpolate",
        "kind: Interpolator\nenv: [TAG, ZONE]\n",
        r#"(.. | select(tag == "!!str")) |= envsubst"#,
    ),
];

fn peers(folder: &Path) {
    let sizes = [
        ("10 resources", 10),
        ("1 MB", count_for(1_000_000)),
        ("10 MB", count_for(10_000_000)),
    ];
    println!(
        "\n| Function | Input | krmkit | yq | yq ÷ krmkit | Memory ÷ input | envsubst | cat |\n|---|---|---|---|---|---|---|---|"
    );
    for (binary, config, expression) in JOBS {
        for (label, count) in sizes {
            let interpolates = binary == "krm-interpolate";
            let input = resource_list(resources(count, interpolates));
            fs::write(folder.join("input"), &input).unwrap();
            fs::write(folder.join("config.yaml"), config).unwrap();
            let ours = measure(&[binary, "config.yaml"], folder, "input");
            let yq = measure(
                &["yq", &expression.replace("EACH", ".items[]")],
                folder,
                "input",
            );
            let envsubst =
                interpolates.then(|| measure(&["envsubst", "$TAG $ZONE"], folder, "input"));
            let want = data(&ours.output);
            assert!(
                ours.output != input
                    && envsubst
                        .iter()
                        .chain([&yq])
                        .all(|peer| data(&peer.output) == want),
                "{binary}: the outputs differ"
            );
            let memory = if input.len() < 500_000 {
                String::new()
            } else {
                format!("{:.1}", ours.peak_bytes / input.len() as f64)
            };
            let envsubst = envsubst.map(|envsubst| envsubst.cell()).unwrap_or_default();
            let cat = measure(&["cat"], folder, "input").time();
            println!(
                "| {binary} | {label} | {} | {} | {:.0} | {memory} | {envsubst} | {cat} |",
                ours.cell(),
                yq.cell(),
                yq.seconds / ours.seconds
            );
        }
    }
}

/// The same jobs on 10 MB as each tool prints it, in CPU time.
fn shapes(folder: &Path) {
    println!(
        "\n| Function | Written by | krmkit | yq | yq ÷ krmkit | Memory ÷ input |\n|---|---|---|---|---|---|"
    );
    for (binary, config, expression) in JOBS {
        fs::write(folder.join("config.yaml"), config).unwrap();
        for (tool, shape) in SHAPES {
            let input = shaped(shape, 10_000_000, binary == "krm-interpolate");
            fs::write(folder.join("input"), &input).unwrap();
            let format = if input.starts_with('{') {
                "json"
            } else {
                "yaml"
            };
            let yq = [
                "yq",
                "-p",
                format,
                "-o",
                format,
                &expression.replace("EACH", "."),
            ];
            let [ours, yq] = in_turns(
                [(&[binary, "config.yaml"], "input"), (&yq, "input")],
                folder,
            );
            assert!(
                ours.output != input && data(&ours.output) == data(&yq.output),
                "{binary}, {tool}: the outputs differ"
            );
            let ratio = yq.cpu_seconds / ours.cpu_seconds;
            let memory = ours.peak_bytes / input.len() as f64;
            let ours = ours.cpu_seconds * 1e3;
            let yq = yq.cpu_seconds;
            println!("| {binary} | {tool} | {ours:.0} ms | {yq:.1} s | {ratio:.0} | {memory:.1} |");
        }
    }
}

/// The same two variables in each dialect.
fn dialects(folder: &Path) {
    println!("\n| Dialect | krm-interpolate, on 10 MB | ÷ the default |\n|---|---|---|");
    let input = resource_list(resources(count_for(10_000_000), true));
    fs::write(folder.join("input"), &input).unwrap();
    fs::write(
        folder.join("vars"),
        input
            .replace("${TAG}", "$(TAG)")
            .replace("${ZONE}", "$(ZONE)"),
    )
    .unwrap();
    let keys = [
        "dialect=krmkit",
        "dialect=flux",
        "dialect=envsubst",
        "dialect=vars",
    ];
    let commands = keys.map(|key| ["krm-interpolate", "env=TAG,ZONE", key]);
    let [krmkit, flux, envsubst, vars] = commands.each_ref().map(|command| &command[..]);
    let measured = in_turns(
        [
            (krmkit, "input"),
            (flux, "input"),
            (envsubst, "input"),
            (vars, "vars"),
        ],
        folder,
    );
    let default = &measured[0];
    for (key, ours) in keys.iter().zip(&measured) {
        let dialect = key.trim_start_matches("dialect=");
        assert!(
            ours.output != input && ours.output == default.output,
            "{dialect}: the outputs differ"
        );
        println!(
            "| `{dialect}` | {} | {:.2} |",
            ours.cell(),
            ours.seconds / default.seconds
        );
    }
}

/// One more variable in every container. kustomize and yq have to be told where the containers are.
fn patch(folder: &Path) {
    println!("\n| Tool, on 2000 resources | Time and memory | ÷ krm-patch |\n|---|---|---|");
    let input = stream(resources(2000, false));
    fs::write(folder.join("input"), &input).unwrap();
    let config =
        "kind: Patcher\npatches: [{at: $container, merge: {env: [{name: REGION, value: eu}]}}]";
    fs::write(folder.join("config.yaml"), config).unwrap();
    let operation =
        "{op: add, path: /spec/template/spec/containers/0/env/-, value: {name: REGION, value: eu}}";
    let kustomization = format!(
        "resources: [input]\npatches: [{{target: {{kind: Deployment}}, patch: '- {operation}'}}]\nsortOptions: {{order: fifo}}"
    );
    fs::write(folder.join("kustomization.yaml"), kustomization).unwrap();
    let expression = r#"(select(.kind == "Deployment") | .spec.template.spec.containers[].env) += [{"name": "REGION", "value": "eu"}]"#;
    let commands: [&[&str]; 3] = [
        &["krm-patch", "config.yaml"],
        &["yq", expression],
        &["kustomize", "build"],
    ];
    let measured = commands.map(|command| measure(command, folder, "input"));
    let ours = &measured[0];
    for (command, tool) in commands.iter().zip(&measured) {
        assert!(
            tool.output.contains("REGION") && data(&tool.output) == data(&ours.output),
            "{command:?}: the outputs differ"
        );
        println!(
            "| {} | {} | {:.0} |",
            command[0],
            tool.cell(),
            tool.seconds / ours.seconds
        );
    }
}

/// krm-preview makes and checks a whole copy, and yq only sets each namespace.
fn preview(folder: &Path) {
    const COUNT: usize = 5000;
    println!(
        "\n| Job, on {COUNT} resources | krmkit | yq ÷ krmkit | The same in CPU time |\n|---|---|---|---|"
    );
    fs::write(
        folder.join("input"),
        stream(resources(COUNT, false)).replace("number: 8080", "number: 80"),
    )
    .unwrap();
    let jobs: [(&[&str], &str); 3] = [
        (&["krm-preview", "name=pr-7"], "host: pr-7-app-"),
        (
            &["krm-preview", "name=pr-7", "mode=alongside"],
            "value: http://pr-7-app-",
        ),
        (&["krm-check"], "host: app-"),
    ];
    let [moved, alongside, check] = jobs.map(|(command, _)| (command, "input"));
    let yq = ["yq", r#".metadata.namespace = "pr-7""#];
    let [measured @ .., yq] = in_turns([moved, alongside, check, (&yq, "input")], folder);
    for ((command, mark), ours) in jobs.into_iter().zip(measured) {
        assert_eq!(ours.output.matches(mark).count(), COUNT / 4, "{command:?}");
        let wall = yq.seconds / ours.seconds;
        let cpu = yq.cpu_seconds / ours.cpu_seconds;
        println!(
            "| `{}` | {} | {wall:.1} | {cpu:.1} |",
            command.join(" "),
            ours.cell()
        );
    }
    println!("| yq, setting only the namespace | {} | | |", yq.cell());
}

/// What a run costs whatever its input.
fn small(folder: &Path) {
    println!("\n| Job, on 10 resources | krmkit |\n|---|---|");
    let input = stream(resources(10, false)).replace("number: 8080", "number: 80");
    fs::write(folder.join("input"), input).unwrap();
    for command in [
        "krm-interpolate env=TAG,ZONE",
        "krm-patch images=registry.example.com/app-0:2",
        "krm-prefix prefix=pr-7- names=true hosts=true",
        "krm-check",
        "krm-preview name=pr-7",
    ] {
        let words: Vec<_> = command.split(' ').collect();
        println!(
            "| `{command}` | {} |",
            measure(&words, folder, "input").cell()
        );
    }
}

fn growth(folder: &Path) {
    println!(
        "\n| Job | Resources | krmkit | Ten times as many | Ratio | Memory ÷ input, larger |\n|---|---|---|---|---|---|"
    );
    let jobs = [
        (
            "a prefix on each TLS host",
            "krm-prefix",
            JOBS[0].1,
            17_600,
            "- pr-7-old-app-",
        ),
        (
            "two variables",
            "krm-interpolate",
            JOBS[2].1,
            17_600,
            ":v1.4.2\n",
        ),
        (
            "a port from each Ingress's own Service",
            "krm-replace",
            PORT_FROM_SERVICE,
            4000,
            "number: 80\n",
        ),
        (
            "`names` and `hosts`",
            "krm-prefix",
            "kind: Prefixer\nprefix: pr-7-\nnames: true\nhosts: true\n",
            8000,
            "value: http://pr-7-app-",
        ),
    ];
    for (label, binary, config, count, mark) in jobs {
        fs::write(folder.join("config.yaml"), config).unwrap();
        let [(small, _), (large, size)] = [count, 10 * count].map(|count| {
            let input = resource_list(resources(count, binary == "krm-interpolate"));
            fs::write(folder.join("input"), &input).unwrap();
            let measured = measure(&[binary, "config.yaml"], folder, "input");
            assert_eq!(measured.output.matches(mark).count(), count / 4, "{label}");
            (measured, input.len() as f64)
        });
        println!(
            "| {label} | {count} | {} | {} | {:.1} | {:.1} |",
            small.cell(),
            large.cell(),
            large.seconds / small.seconds,
            large.peak_bytes / size
        );
    }
}

fn whole(folder: &Path) {
    println!(
        "\n| Resources | Size | No edit | A builtin replacement for each Ingress | `kustomize build \\| krm-replace` | krm-replace inside kustomize |\n|---|---|---|---|---|---|"
    );
    for (count, definitions) in [(20, 5), (1000, 0), (2000, 0)] {
        let annotation = "metadata: {name: f, annotations: {config.kubernetes.io/function: 'exec: {path: krm-replace}'}}";
        let input = stream(resources(count, false).chain((0..definitions).map(large_definition)));
        fs::write(folder.join("input"), &input).unwrap();
        fs::write(
            folder.join("config.yaml"),
            format!("apiVersion: fn.krmkit.dev/v1\n{annotation}\n{TLS_FROM_RULES}"),
        )
        .unwrap();
        let ways = [
            (String::new(), "kustomize build"),
            (format!("replacements:\n{}", (0..count / 4).map(|number| {
            let ingress = format!("kind: Ingress, name: app-{number}");
            format!(
                "- source: {{{ingress}, fieldPath: spec.rules.0.host}}\n  targets: [{{select: {{{ingress}}}, fieldPaths: [spec.tls.0.hosts.0]}}]\n"
            )
        }).collect::<String>()), "kustomize build"),
            (String::new(), "kustomize build | krm-replace config.yaml"),
            ("transformers: [config.yaml]".to_owned(), "kustomize build --enable-alpha-plugins --enable-exec"),
        ];
        let measured = ways.map(|(keys, command)| {
            fs::write(
                folder.join("kustomization.yaml"),
                format!("resources: [input]\n{keys}"),
            )
            .unwrap();
            measure(&["sh", "-c", command], folder, "input")
        });
        let [plain, builtin, piped, inside] = measured.each_ref().map(|way| data(&way.output));
        assert!(
            plain != builtin && builtin == piped && builtin == inside,
            "the outputs differ"
        );
        let all = count + definitions;
        let megabytes = input.len() as f64 / 1e6;
        println!(
            "| {all} | {megabytes:.1} MB | {} |",
            measured.map(|way| way.time()).join(" | ")
        );
    }
}

fn main() {
    let parts: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let wants = |part: &str| parts.is_empty() || parts.iter().any(|wanted| wanted == part);
    let folder = tempfile::tempdir().unwrap();
    if wants("peers") {
        peers(folder.path());
    }
    if wants("shapes") {
        shapes(folder.path());
    }
    if wants("dialects") {
        dialects(folder.path());
    }
    if wants("patch") {
        patch(folder.path());
    }
    if wants("preview") {
        preview(folder.path());
    }
    if wants("small") {
        small(folder.path());
    }
    if wants("growth") {
        growth(folder.path());
    }
    if wants("wiring") {
        wiring::growth(folder.path());
    }
    if wants("whole") {
        whole(folder.path());
    }
}
