//! What a kustomization's file says, as far as krmkit has to know.

use std::path::{Path, PathBuf};

use crate::diagnostics::{Problem, Result};
use crate::runner::files;
use crate::yaml::Value;

const FILE_NAMES: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

/// The file that makes a folder a kustomization.
pub fn kustomization_in(folder: &Path) -> Option<PathBuf> {
    FILE_NAMES
        .map(|name| folder.join(name))
        .into_iter()
        .find(|file| file.is_file())
}

pub struct Kustomization {
    pub folder: PathBuf,
    pub file: PathBuf,
    content: Value,
}

impl Kustomization {
    pub fn read(folder: &Path) -> Result<Self> {
        let Some(file) = kustomization_in(folder) else {
            let cause = format!("{}: has no kustomization.yaml", folder.display());
            return Err(Problem::new(cause).help("name a kustomization's folder"));
        };
        let tree = files::read_tree(&file)?;
        let root = tree.documents().find(|root| !root.is_blank());
        Ok(Self {
            folder: folder.to_owned(),
            content: root.map_or_else(Value::null, Value::from),
            file,
        })
    }

    /// kustomize takes a key in any case, so `Transformers` runs functions too.
    fn values_of(&self, key: &str) -> impl Iterator<Item = &Value> {
        let wanted = key.to_uppercase().to_lowercase();
        let entries = self.content.entries().iter();
        entries
            .filter(move |(own, _)| own.to_uppercase().to_lowercase() == wanted)
            .map(|(_, value)| value)
    }

    /// The strings in the list under a key.
    pub fn list(&self, key: &str) -> Vec<&str> {
        let elements = self.values_of(key).flat_map(Value::elements);
        elements.filter_map(Value::text).collect()
    }

    pub fn is_component(&self) -> bool {
        self.content.text_at(&["kind"]) == "Component"
    }

    /// Each file and folder that it names under any key, with links resolved.
    pub fn local_paths(&self) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        let keys = [
            "resources",
            "bases",
            "components",
            "generators",
            "transformers",
            "validators",
        ];
        for entry in keys.iter().flat_map(|key| self.list(key)) {
            paths.extend(self.folder.join(entry).canonicalize());
        }
        let mut waiting = vec![&self.content];
        while let Some(value) = waiting.pop() {
            waiting.extend(value.elements());
            waiting.extend(value.entries().iter().map(|(_, value)| value));
            // A generator's file may have a key before it.
            let name = value.text().and_then(|text| text.rsplit('=').next());
            let file = name.and_then(|name| self.folder.join(name).canonicalize().ok());
            paths.extend(file.filter(|file| file.is_file()));
        }
        paths
    }

    /// The folder of the charts that it renders, if it renders any.
    pub fn chart_home(&self) -> Option<PathBuf> {
        self.content.get("helmCharts")?;
        let home = self
            .content
            .dig(&["helmGlobals", "chartHome"])
            .and_then(Value::text);
        self.folder
            .join(home.unwrap_or("charts"))
            .canonicalize()
            .ok()
    }

    /// Whether it tells Helm where its plugins are, which are programs.
    pub fn has_helm_home(&self) -> bool {
        let mut globals = self.values_of("helmGlobals").flat_map(Value::entries);
        globals.any(|(key, _)| key.eq_ignore_ascii_case("configHome"))
    }
}
