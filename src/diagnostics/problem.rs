//! One message: the resource, the field, the cause and the way out.

use std::fmt;

use super::code::Code;
use super::wording::escape_controls;

/// The outcome of work that can fail with a message for the user.
pub type Result<T, E = Problem> = std::result::Result<T, E>;

/// The resource that a message is about.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ResourceRef {
    pub api_version: String,
    pub kind: String,
    pub name: String,
    pub namespace: String,
    /// The file and the document's index in it, where kpt told us.
    pub file: Option<(String, usize)>,
    /// The number of its root node, if it is among the items. That outlasts a rename.
    pub item: Option<u32>,
}

impl fmt::Display for ResourceRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}/{}",
            self.kind,
            if self.name.is_empty() {
                "(no name)"
            } else {
                &self.name
            }
        )
    }
}

/// What is known of a problem.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Parts {
    pub resource: Option<ResourceRef>,
    pub field: Option<String>,
    /// The host or the bucket that it is about, by which `accept` can take it. It is never shown.
    pub address: Option<String>,
    pub cause: String,
    pub rule: Option<String>,
    pub help: Option<String>,
    /// New values for the config's keys that would settle it, each with its key and as one line of YAML.
    pub settings: Vec<(&'static str, String)>,
    /// The same for entries of the config's lists.
    pub offers: Vec<(&'static str, String)>,
    pub is_too_large: bool,
    /// Every warning has one.
    pub code: Option<Code>,
    /// It is a warning of a config that says `strict`.
    pub is_strict: bool,
    /// It is an error that `accept` can take away, so it travels as a warning until every config has had its say.
    pub is_refusal: bool,
    /// The config that settles this refusal and the others of its step. It is shown once, after them all.
    pub remedy: Option<String>,
    /// The dotted path to the part of the config that was at work.
    pub config_key: Option<String>,
    /// The config that was at work, with its file and line.
    pub config: Option<String>,
    /// The resource's file and line.
    pub location: Option<String>,
    /// The file that the cause names, or else the config's. It is for the formats that take a file apart from the text.
    pub file: Option<String>,
    /// The line in that file.
    pub line: Option<usize>,
    /// What another program has said, which is shown line by line.
    pub quoted: Option<String>,
}

/// Each layer adds what it knows on the way out, and the innermost word on each part stands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem(Box<Parts>);

impl Problem {
    /// A problem that has only its cause so far.
    pub fn new(cause: impl Into<String>) -> Self {
        Self(Box::new(Parts {
            cause: cause.into(),
            ..Parts::default()
        }))
    }

    /// Something has outgrown a limit. Going on to find more errors would only do that work again.
    pub fn too_large(cause: impl Into<String>) -> Self {
        Self(Box::new(Parts {
            cause: cause.into(),
            is_too_large: true,
            ..Parts::default()
        }))
    }

    /// The warning for a place whose comments the writer cannot keep.
    pub fn lost_comments() -> Self {
        Self::new("the edit cannot be made in place, so comments here are lost")
            .help("put them back afterwards, or write this part without `?` keys and merges")
    }

    /// The way out.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help.get_or_insert_with(|| help.into());
        self
    }

    /// Adds an entry for one of the config's lists that would settle the problem.
    pub fn offer(mut self, key: &'static str, entry: String) -> Self {
        self.0.offers.push((key, entry));
        self
    }

    /// Adds a second way out.
    pub fn or_else(mut self, help: &str) -> Self {
        self.0.help = Some(
            self.0
                .help
                .map_or_else(|| help.to_owned(), |first| format!("{first}; or {help}")),
        );
        self
    }

    /// The dotted path to the field.
    pub fn field(mut self, field: impl Into<String>) -> Self {
        self.0.field.get_or_insert_with(|| field.into());
        self
    }

    /// The resource that it is about.
    pub fn resource(mut self, resource: ResourceRef) -> Self {
        self.0.resource.get_or_insert(resource);
        self
    }

    /// The part of the config that was at work, such as `replacements.2`.
    pub fn rule(mut self, rule: impl Into<String>) -> Self {
        let rule = self.0.rule.get_or_insert_with(|| rule.into()).clone();
        self.config_key(rule)
    }

    /// Like `rule`, for a cause that names that part itself. It gives the message the config's line.
    pub fn config_key(mut self, key: impl Into<String>) -> Self {
        self.0.config_key.get_or_insert_with(|| key.into());
        self
    }

    /// Folds the place into the cause, behind `context`, so that a caller can give its own place.
    pub fn within(mut self, context: impl fmt::Display) -> Self {
        let place = self.place();
        self.0.resource = None;
        self.0.field = None;
        self.0.cause = format!("{context}: {place}{}", self.0.cause);
        self
    }

    /// Like `within`, for a file.
    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.0.file = Some(file.to_string());
        self.within(file)
    }

    /// Notes the line that the cause names.
    pub fn on_line(mut self, line: usize) -> Self {
        self.0.line = Some(line);
        self
    }

    /// Adds another program's own words.
    pub fn quoting(mut self, text: &str) -> Self {
        self.0.quoted = Some(text.trim_end().to_owned());
        self
    }

    /// Puts the subject before a cause such as "must be an integer here".
    pub fn about(mut self, subject: impl fmt::Display) -> Self {
        self.0.cause = format!("{subject} {}", self.0.cause);
        self
    }

    /// Finishes a cause that is only a subject so far.
    pub fn saying(mut self, predicate: &str) -> Self {
        self.0.cause = format!("{} {predicate}", self.0.cause);
        self
    }

    /// One problem that has the causes of all, and the first one's help.
    pub fn all_of(problems: impl IntoIterator<Item = Self>) -> Option<Self> {
        problems
            .into_iter()
            .collect::<indexmap::IndexSet<_>>()
            .into_iter()
            .reduce(|all, next| all.and(&next))
    }

    /// Adds the cause of another.
    pub fn and(mut self, other: &Self) -> Self {
        self.0.cause = format!("{}; {}", self.0.cause, other.0.cause);
        self
    }

    /// All that is known of it.
    pub fn parts(&self) -> &Parts {
        &self.0
    }

    /// For the runner, which adds what no step knows.
    pub fn parts_mut(&mut self) -> &mut Parts {
        &mut self.0
    }

    /// The texts that explain it, and that may quote the input.
    pub fn prose_mut(&mut self) -> Vec<&mut String> {
        let parts = &mut *self.0;
        let mut texts = vec![&mut parts.cause];
        texts.extend(&mut parts.help);
        texts
    }

    /// The texts that name a resource or a field, for the reader or for the config.
    pub fn places_mut(&mut self) -> Vec<&mut String> {
        let parts = &mut *self.0;
        let mut texts: Vec<_> = parts.field.iter_mut().collect();
        if let Some(resource) = &mut parts.resource {
            texts.extend([
                &mut resource.kind,
                &mut resource.name,
                &mut resource.namespace,
            ]);
        }
        texts.extend(
            [&mut parts.rule, &mut parts.config, &mut parts.location]
                .into_iter()
                .flatten(),
        );
        for (_, text) in parts.settings.iter_mut().chain(&mut parts.offers) {
            texts.push(text);
        }
        texts
    }

    /// Spells out each control character, so that nothing from the input can start a line of a log.
    pub fn escape_controls(&mut self) {
        for text in self.prose_mut() {
            *text = escape_controls(text);
        }
        for text in self.places_mut() {
            *text = escape_controls(text);
        }
    }

    fn place(&self) -> String {
        let resource = self.0.resource.iter().map(ResourceRef::to_string);
        resource
            .chain(self.0.field.clone())
            .filter(|part| !part.is_empty())
            .map(|part| part + ": ")
            .collect()
    }

    /// Everything but the help, on one line.
    pub fn headline(&self) -> String {
        let namespace = self
            .0
            .resource
            .iter()
            .filter(|resource| !resource.namespace.is_empty());
        let notes: Vec<_> = namespace
            .map(|resource| format!("namespace {}", resource.namespace))
            .chain(self.0.rule.clone())
            .collect();
        let notes = if notes.is_empty() {
            String::new()
        } else {
            format!(" ({})", notes.join(", "))
        };
        let code = self
            .0
            .code
            .map(|code| format!(" [{code}]"))
            .unwrap_or_default();
        format!("{}{}{notes}{code}", self.place(), self.0.cause)
    }
}

/// A failure of the system, with each of its causes.
impl From<anyhow::Error> for Problem {
    fn from(error: anyhow::Error) -> Self {
        Self::new(format!("{error:#}"))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline())?;
        // The bar keeps a CI runner from taking a line for one of its commands.
        for line in self.0.quoted.iter().flat_map(|text| text.lines()) {
            write!(f, "\n  | {}", escape_controls(&line.replace('\t', "  ")))?;
        }
        for (label, line) in [
            ("help", &self.0.help),
            ("at", &self.0.location),
            ("config", &self.0.config),
        ] {
            if let Some(line) = line {
                write!(f, "\n  {label}: {line}")?;
            }
        }
        Ok(())
    }
}
