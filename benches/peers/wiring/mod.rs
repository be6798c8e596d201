//! Wiring that grows along one axis, on which a check or a preview could take the square of the time.

mod configs;
mod pieces;
mod texts;
mod traffic;

use std::fs;
use std::path::Path;

use crate::measure::measure;

/// One thing that grows, with the job for a count of it.
struct Axis {
    label: &'static str,
    count: usize,
    job: fn(usize) -> Job,
}

struct Job {
    /// The start of a shell's command, which has `!` in front if it must fail.
    command: &'static str,
    config: String,
    input: String,
}

fn preview(keys: &str, input: String) -> Job {
    Job {
        command: "krm-preview",
        config: format!("kind: Preview\nname: pr-7\n{keys}"),
        input,
    }
}

fn check(keys: &str, input: String) -> Job {
    Job {
        command: "krm-check",
        config: format!("kind: Check\n{keys}"),
        input,
    }
}

pub fn growth(folder: &Path) {
    println!(
        "\n| What grows | Count | krmkit | Ten times as many | Ratio |\n|---|---|---|---|---|"
    );
    for &Axis { label, count, job } in texts::AXES.iter().chain(traffic::AXES).chain(configs::AXES)
    {
        let [small, large] = [count, 10 * count].map(|count| {
            let job = job(count);
            fs::write(folder.join("config.yaml"), job.config).unwrap();
            fs::write(folder.join("input"), job.input).unwrap();
            let line = format!("{} config.yaml 2>messages", job.command);
            measure(&["sh", "-c", &line], folder, "input")
        });
        let ratio = large.seconds / small.seconds;
        println!(
            "| {label} | {count} | {} | {} | {ratio:.1} |",
            small.cell(),
            large.cell()
        );
    }
}
