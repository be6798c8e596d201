//! Running real programs in a scratch folder.

pub mod apps;
pub mod choices;
pub mod documents;
pub mod graph;
pub mod refusals;
pub mod yaml_text;

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

/// Each function's name and kinds, its own first.
pub const FUNCTIONS: [(&str, &[&str]); 8] = [
    ("patch", &["Patcher"]),
    ("preview", &["Preview"]),
    ("check", &["Check"]),
    ("pipeline", &["Pipeline"]),
    (
        "prefix",
        &[
            "Prefixer",
            "PrefixSuffixTransformer",
            "PrefixTransformer",
            "SuffixTransformer",
        ],
    ),
    ("interpolate", &["Interpolator"]),
    ("ansible-job", &["AnsibleJob"]),
    (
        "replace",
        &["Replacer", "ReplacementTransformer", "ApplyReplacements"],
    ),
];

pub fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn binaries() -> &'static Path {
    Path::new(env!("CARGO_BIN_EXE_krm-prefix"))
        .parent()
        .unwrap()
}

pub fn function_for(kind: &str) -> &'static str {
    FUNCTIONS
        .iter()
        .find(|(_, kinds)| kinds.contains(&kind))
        .unwrap_or_else(|| panic!("no function takes {kind}"))
        .0
}

pub fn image(function: &str) -> String {
    format!("localhost/krmkit/{function}:v{}", env!("CARGO_PKG_VERSION"))
}

pub fn read(path: impl AsRef<Path>) -> String {
    let path = project().join(path);
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// What a folder holds, in order.
pub fn listing(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(project().join(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.sort();
    paths
}

pub fn files_below(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    listing(folder)
        .into_iter()
        .flat_map(|path| {
            if path.is_dir() {
                files_below(path)
            } else {
                vec![path]
            }
        })
        .collect()
}

fn skipped(reason: &str) -> bool {
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    assert!(
        std::env::var_os("CI").is_none(),
        "{reason}, and in CI a skip is a failure"
    );
    // Written past the test harness, which would hide it for a passing test.
    _ = writeln!(std::io::stderr(), "SKIPPED {test}: {reason}");
    false
}

pub fn require(condition: bool, reason: &str) -> bool {
    condition || skipped(reason)
}

/// Says so if the test has to be skipped.
pub fn have(programs: &[&str]) -> bool {
    let is_on_path = |program: &&&str| {
        std::env::split_paths(&search_path()).any(|folder| folder.join(program).is_file())
    };
    programs
        .iter()
        .find(|program| !is_on_path(program))
        .is_none_or(|missing| skipped(&format!("{missing} is not installed")))
}

pub fn have_images() -> bool {
    let inspect = Command::new("docker")
        .args(["image", "inspect"])
        .args(FUNCTIONS.map(|(name, _)| image(name)))
        .output();
    inspect.is_ok_and(|output| output.status.success())
        || skipped("no Docker, or `make images` has not run")
}

fn search_path() -> String {
    format!(
        "{}:{}/.tools/bin:{}",
        binaries().display(),
        project().display(),
        std::env::var("PATH").unwrap()
    )
}

#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{}\n{}", self.stderr, self.stdout);
        self.stdout
    }

    /// Exit code 1, with all these words on stderr.
    #[track_caller]
    pub fn fails_with(self, words: &[&str]) -> Self {
        assert_eq!(self.code, Some(1), "{}", self.stderr);
        words.iter().for_each(|word| {
            assert!(
                self.stderr.contains(word),
                "no {word:?} in: {}",
                self.stderr
            )
        });
        self
    }
}

/// A scratch folder, and an environment that has only what a test puts in it.
pub struct Sandbox {
    folder: tempfile::TempDir,
    pub env: Vec<(String, String)>,
}

impl Sandbox {
    pub fn new() -> Self {
        Self {
            folder: tempfile::tempdir().unwrap(),
            env: Vec::new(),
        }
    }

    pub fn with_env(mut self, name: &str, value: &str) -> Self {
        self.env.push((name.to_owned(), value.to_owned()));
        self
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        read(self.path(name))
    }

    /// Copies a folder of the project to `into`, passing each file through `change`.
    pub fn copy(
        &self,
        folder: impl AsRef<Path>,
        into: &str,
        change: impl Fn(String) -> String,
    ) -> &Self {
        let folder = project().join(folder);
        for file in files_below(&folder) {
            let name = Path::new(into).join(file.strip_prefix(&folder).unwrap());
            self.write(&name, change(read(&file)));
            fs::set_permissions(self.path(name), file.metadata().unwrap().permissions()).unwrap();
        }
        self
    }

    /// Links each function into kustomize's plugin directory.
    pub fn with_plugins(self) -> Self {
        for (name, kinds) in FUNCTIONS {
            let folder = self
                .path("plugins/fn.krmkit.dev/v1")
                .join(kinds[0].to_lowercase());
            fs::create_dir_all(&folder).unwrap();
            std::os::unix::fs::symlink(
                binaries().join(format!("krm-{name}")),
                folder.join(kinds[0]),
            )
            .unwrap();
        }
        let home = self.path("plugins");
        self.with_env("KUSTOMIZE_PLUGIN_HOME", home.to_str().unwrap())
    }

    pub fn command(&self, words: &[&str]) -> Command {
        let mut command = Command::new(words[0]);
        command
            .args(&words[1..])
            .current_dir(self.folder.path())
            .env_clear();
        command.envs(
            std::env::vars().filter(|(name, _)| name == "HOME" || name.starts_with("DOCKER_")),
        );
        command
            .env("PATH", search_path())
            .envs(self.env.iter().cloned());
        command
    }

    pub fn run(&self, words: &[&str], stdin: impl AsRef<[u8]>) -> Outcome {
        let mut input = tempfile::tempfile().unwrap();
        input.write_all(stdin.as_ref()).unwrap();
        input.rewind().unwrap();
        let output = self
            .command(words)
            .stdin(input)
            .output()
            .unwrap_or_else(|error| panic!("{words:?}: {error}"));
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        let outcome = Outcome {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        };
        assert!(!outcome.stderr.contains("panicked"), "{}", outcome.stderr);
        outcome
    }

    pub fn shell(&self, script: &str) -> Outcome {
        self.run(&["bash", "-euo", "pipefail", "-c", script], "")
    }

    pub fn kustomize(&self, folder: &str) -> Outcome {
        self.run(
            &[
                "kustomize",
                "build",
                "--enable-alpha-plugins",
                "--enable-exec",
                folder,
            ],
            "",
        )
    }
}
