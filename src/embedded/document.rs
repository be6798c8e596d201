//! A document in a string, opened as a tree and written back.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::spelling::{Part, PartlyEdited, Respellings, respell_string};
use super::text::unwritable;
use super::{dotenv, ini, lines, properties, toml};
use crate::diagnostics::{Problem, Result};
use crate::yaml::{Kind, Node, NodeId, SyntaxError, Tree, Value, scalar};

/// The formats of file that a path can enter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Json,
    /// Also JSON under a key that does not say so.
    Yaml,
    Properties,
    Env,
    Ini,
    Toml,
}

impl Format {
    /// The format that a key's extension names.
    pub fn named_by(key: &str) -> Option<Self> {
        Some(
            match key.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
                "json" => Self::Json,
                "yaml" | "yml" => Self::Yaml,
                "properties" => Self::Properties,
                "env" => Self::Env,
                "ini" => Self::Ini,
                "toml" => Self::Toml,
                _ => return None,
            },
        )
    }

    fn name(self) -> &'static str {
        match self {
            Self::Json => "JSON",
            Self::Yaml => "YAML or JSON",
            Self::Properties => ".properties file",
            Self::Env => ".env file",
            Self::Ini => ".ini file",
            Self::Toml => "TOML",
        }
    }

    /// Whether a value can be anything but a string.
    pub fn has_types(self) -> bool {
        self.line_format().is_none()
    }

    pub(super) fn line_format(self) -> Option<&'static dyn lines::LineFormat> {
        match self {
            Self::Properties => Some(&properties::Properties),
            Self::Env => Some(&dotenv::Dotenv),
            Self::Ini => Some(&ini::Ini),
            Self::Json | Self::Yaml | Self::Toml => None,
        }
    }
}

/// A file in a string, as a tree that can be edited.
#[derive(Clone)]
pub struct Document {
    pub tree: Tree,
    pub format: Format,
    text: Arc<String>,
    /// The text has no document, and an empty map stands in for one.
    is_blank: bool,
    partly_edited: HashMap<NodeId, PartlyEdited>,
    ambiguous_keys: OnceCell<HashSet<(Option<String>, String)>>,
}

/// A document's text after its edits.
pub struct Written {
    pub text: String,
    pub loses_comments: bool,
}

impl Document {
    /// Parses `text`, which a path is to enter. An empty text gives an empty map.
    pub fn open(text: &str, format: Format) -> Result<Self> {
        Self::parse(text, format).map_err(|problem| {
            problem
                .within(format_args!("the embedded {} is broken", format.name()))
                .help("mend the document, or edit it as text with options.pattern")
        })
    }

    /// Like `open`, for any file. An error leaves out the file's own words: it may be a Secret's.
    pub fn parse(text: &str, format: Format) -> Result<Self> {
        let mut tree = Tree::default();
        let mut is_blank = false;
        let own = Arc::new(text.to_owned());
        match format.line_format() {
            Some(line_format) => {
                _ = tree.add_document(&lines::read(line_format, text).map_err(broken)?)?
            }
            None if format == Format::Toml => {
                _ = tree.add_document(&toml::read(text).map_err(broken)?)?
            }
            None => {
                let blank = text.trim().is_empty();
                let source = if blank && format == Format::Json {
                    Arc::new("{}".to_owned())
                } else {
                    Arc::clone(&own)
                };
                tree = Tree::parse(source).map_err(broken)?;
                if format == Format::Json && !blank {
                    check_json(text).map_err(broken)?;
                }
                is_blank = blank || tree.documents().next().is_none();
                if tree.documents().next().is_none() {
                    tree.add_document(&Value::Map(Vec::new()))?;
                }
            }
        }
        Ok(Self {
            tree,
            format,
            text: own,
            is_blank,
            partly_edited: HashMap::new(),
            ambiguous_keys: OnceCell::new(),
        })
    }

    /// The text of a new file that has this value.
    pub fn new_text(value: &Value, format: Format) -> Result<String> {
        let mut document = Self::open("", format)?;
        for root in document.roots() {
            document.tree.set(root, value)?;
        }
        Ok(document.write()?.text)
    }

    /// The root of each document that has fields. Plain text has none.
    pub fn roots(&self) -> Vec<NodeId> {
        self.tree
            .documents()
            .filter(|root| root.kind().is_collection())
            .map(|root| root.id())
            .collect()
    }

    /// Whether the file gives this value's key more than once, with different values.
    pub fn is_ambiguous(&self, value: Node<'_>) -> bool {
        let Some(line_format) = self.format.line_format() else {
            return false;
        };
        let Some(key) = value.key() else { return false };
        let section = value.parent().and_then(Node::key).map(str::to_owned);
        let ambiguous = self
            .ambiguous_keys
            .get_or_init(|| lines::ambiguous_keys(line_format, &self.text));
        ambiguous.contains(&(section, key.to_owned()))
    }

    /// Edits parts of a string, which are in order and do not overlap. The rest keeps its spelling.
    pub fn edit_parts(&mut self, id: NodeId, parts: &[Part]) -> Result<()> {
        let text = self.tree.node(id).text();
        let earlier = self
            .partly_edited
            .remove(&id)
            .filter(|earlier| earlier.new == text);
        let mut edited = earlier.unwrap_or_else(|| PartlyEdited::new(text));
        edited.edit(parts);
        self.tree.set(id, &edited.new.as_str().into())?;
        self.partly_edited.insert(id, edited);
        Ok(())
    }

    /// The text with the tree's changes, read back and compared.
    pub fn write(mut self) -> Result<Written> {
        if self.is_blank
            && self
                .tree
                .documents()
                .all(|root| root.children().next().is_none())
        {
            return Ok(Written {
                text: self.text.to_string(),
                loses_comments: false,
            });
        }
        self.partly_edited
            .retain(|id, edited| self.tree.node(*id).as_str() == Some(&edited.new));
        if matches!(self.format, Format::Json | Format::Yaml) {
            return self.write_yaml();
        }
        let by_text = self
            .partly_edited
            .values()
            .map(|edited| ((edited.old.as_str(), edited.new.as_str()), edited));
        let parts = Respellings(by_text.collect());
        let wanted = self
            .tree
            .documents()
            .next()
            .map_or_else(Value::null, Value::from);
        let text = match self.format.line_format() {
            Some(line_format) => lines::write(line_format, &self.text, &wanted, &parts)?,
            None => toml::write(&self.text, &wanted, &parts)?,
        };
        let read = Self::open(&text, self.format)
            .ok()
            .and_then(|read| read.tree.documents().next().map(Value::from));
        if !read.is_some_and(|read| same(&wanted, &read, self.format.has_types())) {
            return Err(unwritable(self.format.name()));
        }
        Ok(Written {
            text,
            loses_comments: false,
        })
    }

    fn write_yaml(mut self) -> Result<Written> {
        for (id, edited) in &self.partly_edited {
            if let Some(written) = respell_scalar(edited, &self.text[self.tree.node(*id).written()])
            {
                self.tree.spell(*id, written);
            }
        }
        let loses_comments = !self.tree.losing_comments()?.is_empty();
        let text = self.tree.write()?.to_string();
        if self.format == Format::Json && check_json(&text).is_err() {
            return Err(unwritable(self.format.name()));
        }
        Ok(Written {
            text,
            loses_comments,
        })
    }
}

/// The error without the file's own words.
fn broken(error: SyntaxError) -> Problem {
    Problem::from(SyntaxError {
        subject: None,
        ..error
    })
}

/// `None` where the writer's own way is as good, or this one does not read back.
fn respell_scalar(edited: &PartlyEdited, written: &str) -> Option<String> {
    let quotes = match written.as_bytes().first()? {
        b'"' | b'\'' => (1, 1),
        b'>' => (written.find('\n')? + 1, 0),
        b'|' | b'*' => return None,
        _ if written.contains('\n') && scalar::is_plain_safe(&edited.new, false) => (0, 0),
        _ => return None,
    };
    let text = respell_string(edited, written, quotes)?;
    let read = Tree::parse(format!("{text}\n")).ok()?;
    let root = read.documents().next()?;
    (root.as_str() == Some(&edited.new) && root.written().len() == text.len()).then_some(text)
}

/// YAML is more lenient: it takes `{"a": }` and a trailing comma.
fn check_json(text: &str) -> Result<(), SyntaxError> {
    match serde_json::from_str::<serde::de::IgnoredAny>(text.trim_start_matches('\u{feff}')) {
        Ok(_) => Ok(()),
        Err(error) => {
            let cause = error
                .to_string()
                .split(" at line ")
                .next()
                .unwrap_or_default()
                .to_owned();
            Err(SyntaxError {
                line: error.line(),
                column: error.column(),
                cause,
                subject: None,
            })
        }
    }
}

fn same(wanted: &Value, read: &Value, typed: bool) -> bool {
    match (wanted, read) {
        (Value::Map(a), Value::Map(b)) => {
            let found = |index: usize, key: &str| {
                b.get(index)
                    .filter(|(k, _)| k == key)
                    .map(|(_, v)| v)
                    .or_else(|| read.get(key))
            };
            a.len() == b.len()
                && a.iter().enumerate().all(|(index, (key, value))| {
                    found(index, key).is_some_and(|other| same(value, other, typed))
                })
        }
        (Value::List(a), Value::List(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b, typed))
        }
        (Value::Scalar(_, a), Value::Scalar(Kind::String, b)) if !typed => a == b,
        _ => wanted.to_json() == read.to_json(),
    }
}
