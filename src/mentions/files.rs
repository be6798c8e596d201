//! Reads a whole string. If it is a file of YAML or JSON, each of its values is read under its own key.

use std::ops::Range;

use foldhash::HashSet;

use super::host_signs::may_have_host;
use super::mention::{Mention, Position};
use super::name::has_label;
use super::reader::Reader;
use super::setting::{Setting, walk};
use super::unescape::Unescaped;
use super::vocabulary::{Meaning, meaning};
use super::wanted::Wanted;
use crate::embedded::Format;
use crate::yaml::{Node, Tree};

/// A file within this many others is read as plain text.
const MAX_DEPTH: usize = 4;

/// The wanted words of `text`, in order.
pub fn read(text: &str, setting: &Setting<'_>, wanted: Wanted<'_>) -> Vec<Mention> {
    let mut files = Files {
        text,
        mentions: Vec::new(),
    };
    files.read(0..text.len(), setting, wanted, 0);
    mark_defined_names(&mut files.mentions);
    files.mentions
}

struct Files<'a> {
    text: &'a str,
    mentions: Vec<Mention>,
}

impl Files<'_> {
    fn read(
        &mut self,
        part: Range<usize>,
        setting: &Setting<'_>,
        mut wanted: Wanted<'_>,
        depth: usize,
    ) {
        let written = &self.text[part.clone()];
        if !written.bytes().any(|byte| byte.is_ascii_alphanumeric()) {
            return;
        }
        let unescaped = Unescaped::new(written);
        wanted.labels = wanted
            .labels
            .filter(|is_wanted| has_label(&unescaped.text, *is_wanted));
        wanted.hosts = wanted.hosts && may_have_host(written, setting);
        if wanted.labels.is_none() && !wanted.hosts {
            return;
        }
        if depth < MAX_DEPTH
            && let Some(tree) = open(written, setting)
        {
            self.read_tree(&tree, part, setting, wanted, depth + 1);
        } else {
            Reader::new(&unescaped, part.start, setting).read(wanted, &mut self.mentions);
        }
    }

    /// Reads the keys and the values, and then what lies between them, which is mostly comments.
    fn read_tree(
        &mut self,
        tree: &Tree,
        file: Range<usize>,
        outer: &Setting<'_>,
        wanted: Wanted<'_>,
        depth: usize,
    ) {
        let source = &self.text[file.clone()];
        let syntax = Setting {
            is_file_syntax: true,
            ..outer.without_key()
        };
        let root = Setting {
            key: outer.key,
            ..outer.without_key()
        };
        let mut done = 0;
        for document in tree.documents() {
            walk(document, &root, None, &mut |node, setting| {
                let parts = [
                    (key_range(node, source), setting.of_its_key()),
                    (value_range(node, source), *setting),
                ];
                for (range, setting) in parts {
                    // An alias leads back to text that has been read.
                    let Some(range) = range.filter(|range| range.start >= done) else {
                        continue;
                    };
                    self.read(
                        file.start + done..file.start + range.start,
                        &syntax,
                        wanted,
                        MAX_DEPTH,
                    );
                    // A file in a quoted string has its own quotes escaped, and would not parse as what it is.
                    let written = &source[range.clone()];
                    let is_escaped =
                        written.as_bytes().contains(&b'\\') && written.contains("\\\"");
                    let depth = if is_escaped || setting.is_key {
                        MAX_DEPTH
                    } else {
                        depth
                    };
                    self.read(
                        file.start + range.start..file.start + range.end,
                        &setting,
                        wanted,
                        depth,
                    );
                    done = range.end;
                }
            });
        }
        self.read(file.start + done..file.end, &syntax, wanted, MAX_DEPTH);
    }
}

/// The text as a tree, if it is a map or a list in YAML or JSON.
fn open(text: &str, setting: &Setting<'_>) -> Option<Tree> {
    let is_named_so = matches!(
        Format::named_by(setting.key),
        Some(Format::Yaml | Format::Json)
    );
    if !is_named_so && !looks_like_yaml(text) || text.starts_with("#!") {
        return None;
    }
    if meaning(setting.key, setting.key_above) == Meaning::Prose {
        return None;
    }
    let tree = Tree::parse(text.to_owned()).ok()?;
    let has_fields = tree.documents().all(|root| root.kind().is_collection());
    has_fields.then_some(tree)
}

fn looks_like_yaml(text: &str) -> bool {
    let mut lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    let Some(first) = lines.find(|line| !line.is_empty() && !line.starts_with('#')) else {
        return false;
    };
    let first_word = first.split(' ').next().unwrap_or(first);
    let opens_block = first_word.ends_with(':') || first_word == "-" || first_word == "---";
    first.starts_with(['{', '[']) || opens_block && text.contains('\n')
}

/// Where the source has a value's key, unless it spells that with escapes.
fn key_range(value: Node<'_>, source: &str) -> Option<Range<usize>> {
    let key = value.key()?;
    let written = source.get(value.offset()..)?;
    let start = value.offset() + usize::from(written.starts_with(['"', '\'']));
    source[start..]
        .starts_with(key)
        .then(|| start..start + key.len())
}

/// Where the source has a scalar, without its quotes or its block's header.
fn value_range(value: Node<'_>, source: &str) -> Option<Range<usize>> {
    if value.kind().is_collection() {
        return None;
    }
    let range = value.written();
    let written = source.get(range.clone())?;
    match written.as_bytes() {
        [] | [b'*', ..] => None,
        [b'"' | b'\'', _, ..] => Some(range.start + 1..range.end - 1),
        [b'|' | b'>', ..] => Some(range.start + written.find('\n')? + 1..range.end),
        _ => Some(range),
    }
}

/// A file may give a name a meaning of its own: nginx's `upstream db`, or a key `db` that a list then refers to.
fn mark_defined_names(mentions: &mut [Mention]) {
    if mentions.is_empty() {
        return;
    }
    let mut upstreams = HashSet::default();
    let mut keys = HashSet::default();
    for mention in mentions.iter() {
        match mention.position {
            Position::Definition => _ = upstreams.insert(mention.name()),
            Position::Key => _ = keys.insert(mention.name()),
            _ => {}
        }
    }
    for mention in mentions {
        let Some(name) = mention.bare_name() else {
            continue;
        };
        // Inside the `upstream` that defines a name, its `server` is still the Service.
        let is_upstream = upstreams.contains(name) && mention.key.name != "server";
        mention.is_defined_nearby =
            is_upstream || keys.contains(name) && mention.may_refer_to_key();
    }
}
