//! Times a command, and compares what commands print.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use krmkit::yaml::{Tree, Value};

/// A command is run again until it has had this long, or `MAX_RUNS` runs.
const SECONDS: f64 = 2.0;
const MAX_RUNS: usize = 21;
/// Commands that take turns get this many each, of this length.
const TURNS: usize = 5;
const TURN_SECONDS: f64 = 0.5;

pub struct Measured {
    /// The median of the wall times.
    pub seconds: f64,
    /// The mean of the CPU times.
    pub cpu_seconds: f64,
    pub peak_bytes: f64,
    pub output: String,
}

pub fn measure(words: &[&str], folder: &Path, input: &str) -> Measured {
    measure_for(SECONDS, words, folder, input)
}

/// Commands, each with its input, whose ratio matters. They take turns, so that a slow minute of the machine falls on
/// all of them. Each time is the median of a command's turns.
pub fn in_turns<const N: usize>(commands: [(&[&str], &str); N], folder: &Path) -> [Measured; N] {
    let mut turns = commands.map(|_| Vec::new());
    for _ in 0..TURNS {
        for ((words, input), turns) in commands.iter().zip(&mut turns) {
            turns.push(measure_for(TURN_SECONDS, words, folder, input));
        }
    }
    turns.map(|mut turns| Measured {
        seconds: median(turns.iter().map(|turn| turn.seconds).collect()),
        cpu_seconds: median(turns.iter().map(|turn| turn.cpu_seconds).collect()),
        ..turns.remove(0)
    })
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// The first run, under GNU time, gives the peak memory and the output. It counts as a timing only if it is slow.
fn measure_for(budget: f64, words: &[&str], folder: &Path, input: &str) -> Measured {
    let run = |words: &[&str]| {
        let mut command = Command::new(words[0]);
        command
            .args(&words[1..])
            .current_dir(folder)
            .env("TAG", "v1.4.2")
            .env("ZONE", "eu-west");
        command
            .stdin(File::open(folder.join(input)).unwrap())
            .stdout(File::create(folder.join("output")).unwrap());
        let start = Instant::now();
        assert!(
            command
                .status()
                .unwrap_or_else(|error| panic!("{}: {error}", words[0]))
                .success(),
            "{words:?} failed"
        );
        start.elapsed().as_secs_f64()
    };
    let before = cpu_seconds_of_children();
    let first = run(&[&["time", "--format=%M", "--output=peak"], words].concat());
    let peak_bytes = fs::read_to_string(folder.join("peak"))
        .unwrap()
        .trim()
        .parse::<f64>()
        .unwrap()
        * 1024.0;
    let mut times = Vec::from_iter((first > budget).then_some(first));
    let mut runs = 1.0;
    while times.len() < MAX_RUNS && times.iter().sum::<f64>() < budget {
        times.push(run(words));
        runs += 1.0;
    }
    let seconds = median(times);
    let cpu_seconds = (cpu_seconds_of_children() - before) / runs;
    Measured {
        seconds,
        cpu_seconds,
        peak_bytes,
        output: fs::read_to_string(folder.join("output")).unwrap(),
    }
}

/// The user and system time of all the commands so far. Linux gives them in hundredths of a second.
fn cpu_seconds_of_children() -> f64 {
    let status = fs::read_to_string("/proc/self/stat").unwrap();
    let after_name = status.rsplit(')').next().unwrap();
    after_name
        .split_whitespace()
        .skip(13)
        .take(2)
        .map(|ticks| ticks.parse::<f64>().unwrap() / 100.0)
        .sum()
}

impl Measured {
    pub fn time(&self) -> String {
        match self.seconds {
            ..0.01 => format!("{:.1} ms", self.seconds * 1e3),
            ..1.0 => format!("{:.0} ms", self.seconds * 1e3),
            _ => format!("{:.1} s", self.seconds),
        }
    }

    pub fn cell(&self) -> String {
        format!("{}, {:.0} MB", self.time(), self.peak_bytes / 1e6)
    }
}

/// The resources as data, in an order that depends on no tool.
pub fn data(text: &str) -> Vec<String> {
    let tree = Tree::parse(text.to_owned()).unwrap();
    let items = tree.documents().flat_map(|root| {
        root.get("items")
            .map_or(vec![root], |items| items.children().collect())
    });
    let mut items: Vec<_> = items
        .map(|item| {
            let mut json: serde_json::Value =
                serde_json::from_str(&Value::from(item).to_json()).unwrap();
            json.sort_all_objects();
            json.to_string()
        })
        .collect();
    items.sort();
    items
}
