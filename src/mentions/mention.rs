//! One word of a text that may be a name, with all that the text says of it.

use std::ops::Range;

use super::placeholder::{Placeholder, variable_range};
use super::vocabulary::{Meaning, SplitKey};

/// Where a word stands, by the syntax around it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Position {
    /// Where only a host can, as after `http://`.
    Host,
    /// Where only a namespace can, as after `system:serviceaccount:`.
    Namespace,
    /// It is a whole value, or an element of a list.
    Value,
    /// It is a command's argument, or one of several words that may be a list.
    Argument,
    /// Where a host may be, and something else too: after `//` with no scheme, or under a host's key with more after it.
    PerhapsHost,
    /// It follows `@`, with no port or path after it.
    Mail,
    /// It is a map's key, a variable that is set, or the heading of a section.
    Key,
    /// It is the name that nginx's `upstream` defines.
    Definition,
    /// It is the program that a command runs.
    Program,
    /// `echo` or `printf` prints it.
    Printed,
    /// It is a word of a sentence.
    Sentence,
    /// It is a function, a tag, a scheme or another part of some code.
    Code,
    /// It follows a slash, or leads a path.
    Path,
    /// It is the prefix of a label's or an annotation's key.
    LabelPrefix,
    /// It is in a comment or a description.
    Prose,
    /// It is a URL's user or password, or what a mail address has before its `@`.
    Login,
    /// It is the bucket in a URL such as `s3://reports/`.
    Bucket,
    /// It starts the path in a URL such as `unix://run/a.sock`.
    PathOfUrl,
    /// It has a tag, or a scheme for images.
    Image,
}

/// One label of a name.
#[derive(Clone, Debug)]
pub struct Label {
    /// With no escapes, and in the letter case that the text has.
    pub text: String,
    /// Where the text has it.
    pub span: Range<usize>,
}

impl Label {
    /// Whether it is written out, with no placeholder or wildcard in it.
    pub fn is_literal(&self) -> bool {
        !self.text.is_empty() && self.text.bytes().all(super::name::is_label_byte)
    }

    /// Whether it leaves the name open at its start, as in `*.example.com` and `.example.com`.
    pub fn is_wildcard(&self) -> bool {
        matches!(self.text.as_str(), "" | "*")
    }

    /// The variable, if the label is one placeholder and nothing else.
    pub fn variable(&self) -> Option<&str> {
        Placeholder::at(&self.text)
            .filter(|found| found.written == self.text)?
            .variable()
    }

    /// The variable that the label starts with, and where the text has its name.
    pub fn first_variable(&self) -> Option<(&str, Range<usize>)> {
        let range = variable_range(&self.text)?;
        Some((
            &self.text[range.clone()],
            self.span.start + range.start..self.span.start + range.end,
        ))
    }

    /// The start of a numbered pod's name: `db-` for `db-0`, for `db-${i}` and for `db-` itself.
    pub fn series(&self) -> Option<&str> {
        let literal = self
            .text
            .bytes()
            .take_while(|byte| super::name::is_label_byte(*byte))
            .count();
        let stem = if self.is_literal() {
            self.text.trim_end_matches(|c: char| c.is_ascii_digit())
        } else {
            &self.text[..literal]
        };
        (stem.len() > 1 && stem.ends_with('-')).then_some(stem)
    }

    /// Where the text has that start.
    pub fn series_span(&self) -> Option<Range<usize>> {
        let number = self.text.len() - self.series()?.len();
        Some(self.span.start..self.span.end - number)
    }
}

/// The key, variable or flag that a word stands under.
#[derive(Clone, Debug, Default)]
pub struct Key {
    /// Empty if the word has none.
    pub name: String,
    /// The key of the map that has it.
    pub above: String,
    pub meaning: Meaning,
    /// What joins the key and the value in the text, such as `=` or `=~`. Empty if the key is outside the text.
    pub sign: &'static str,
}

impl Key {
    /// Whether it sounds like that of a reference, as `poolName` and `poolRef.name` do.
    pub fn sounds_like_reference(&self) -> bool {
        if self.name == "name" {
            return self.above.trim_end_matches('s').ends_with("Ref");
        }
        let has_ending = ["Name", "Ref"]
            .iter()
            .any(|ending| self.name.trim_end_matches('s').ends_with(ending));
        has_ending && self.meaning == Meaning::Unknown
    }
    /// Whether it says that its value names an object of this kind, as `existingSecret` and `configMapRef.name` do.
    pub fn names_kind(&self, kind: &str) -> bool {
        let key = if self.name.eq_ignore_ascii_case("name") {
            &self.above
        } else {
            &self.name
        };
        let joined = SplitKey::new(key).joined;
        let mut rest = joined.as_str();
        for ending in ["names", "name", "refs", "keyref", "ref"] {
            rest = rest.strip_suffix(ending).unwrap_or(rest);
        }
        let kind = if kind == "PersistentVolumeClaim" {
            "claim".to_owned()
        } else {
            kind.to_ascii_lowercase()
        };
        rest.ends_with(&kind)
            || rest
                .strip_suffix('s')
                .is_some_and(|singular| singular.ends_with(&kind))
    }
}

/// What comes right before a word, and says which object of that name is meant.
#[derive(Clone, Debug)]
pub enum Qualifier {
    /// What may be a kind, as in `kubectl wait job/migrate` and `kubectl get deploy web`.
    Kind(String),
    /// A path of the API: `/namespaces/shop/services/`.
    ApiPath { namespace: String, plural: String },
    /// A namespace, as in `--configmap=edge/settings`.
    Namespace(Label),
}

/// A word that may be the name of a Service, a pod, a namespace, a public host or another object.
#[derive(Clone, Debug)]
pub struct Mention {
    /// Never empty.
    pub labels: Vec<Label>,
    /// What follows its colon: a number or a placeholder.
    pub port: Option<String>,
    /// The number that follows as a word of its own, as in `nc -z db 5432`.
    pub next_number: Option<String>,
    pub key: Key,
    pub position: Position,
    pub qualifier: Option<Qualifier>,
    /// The word before it is `namespace` or `namespaces`.
    pub follows_namespace: bool,
    /// A path, and then a tag or a digest, come after it.
    pub leads_image: bool,
    /// It is an element of a list.
    pub is_element: bool,
    /// It is in a script, or in a container's command.
    pub is_in_command: bool,
    /// It is an argument of kubectl, or of a like program.
    pub is_for_client: bool,
    /// It is an argument of a program that takes images.
    pub may_be_image: bool,
    /// It is in a query, or in a query's selector such as `up{job="api"}`.
    pub is_in_query: bool,
    /// The app reads the text, so a bare name in it can be a host.
    pub is_app_text: bool,
    /// Its file or its pod gives the name a meaning of its own.
    pub is_defined_nearby: bool,
    /// It has one of the labels that the reader was asked for.
    pub has_wanted_label: bool,
    /// The reader was asked for hosts, and it may be one.
    pub may_be_host: bool,
}

impl Mention {
    /// Where the text has it.
    pub fn span(&self) -> Range<usize> {
        self.labels[0].span.start..self.labels[self.labels.len() - 1].span.end
    }

    /// Its only label, if it has no dot.
    pub fn bare_name(&self) -> Option<&str> {
        match &self.labels[..] {
            [label] => Some(&label.text),
            _ => None,
        }
    }

    /// Whether it is an element of a list, and nothing says that it is a host. Then it may mean a key of its file.
    pub fn may_refer_to_key(&self) -> bool {
        self.is_element && self.port.is_none() && !self.is_given_as_host()
    }

    /// All its labels, with dots between.
    pub fn name(&self) -> String {
        joined(&self.labels)
    }

    /// The public host that it may be, in lower case, and where the text has that. A wildcard in front is left out.
    pub fn host(&self) -> (String, Range<usize>) {
        let labels = &self.labels[usize::from(self.is_wildcard())..];
        (
            joined(labels).to_ascii_lowercase(),
            labels[0].span.start..self.span().end,
        )
    }

    /// Whether it stands for all the names below another.
    pub fn is_wildcard(&self) -> bool {
        self.labels.len() > 1 && self.labels[0].is_wildcard()
    }
}

fn joined(labels: &[Label]) -> String {
    let mut name = String::with_capacity(labels.iter().map(|label| label.text.len() + 1).sum());
    for label in labels {
        name += &label.text;
        name.push('.');
    }
    name.pop();
    name
}
