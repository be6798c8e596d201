//! Text to tree. The only file that names the parser.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use granit_parser::{
    ErrorKind, Event, Parser, ScalarKind, ScalarStyle, Span, StrInput, StructureStyle, Tag,
};

use super::keys::Key;
use super::limits::too_deep;
use super::slots::{NONE, Slot, Style, flag};
use super::{Kind, MAX_DEPTH, NodeId, SyntaxError, Tree, duplicates, lines, scalar};
use crate::diagnostics::Problem;

type Parsed<T> = Result<T, SyntaxError>;

/// Adds the documents in one part of the tree's source.
pub(super) fn documents(tree: &mut Tree, part: Range<usize>) -> Parsed<()> {
    let source = tree.source();
    let mut builder = Builder::new(tree, &source, part);
    builder.stream()?;
    builder.conflict.map_or(Ok(()), |(first, second)| {
        Err(duplicates::conflict(tree.node(first), tree.node(second)))
    })
}

/// Adds the one element of `list` that the lines in `part` hold. `None` if they hold anything else.
pub(super) fn element(
    tree: &mut Tree,
    part: Range<usize>,
    list: NodeId,
    depth: usize,
) -> Option<NodeId> {
    let source = tree.source();
    let mut builder = Builder::new(tree, &source, part.clone());
    while !builder.next().ok()?.0.is_node() {}
    let (event, span) = builder.next().ok()?;
    let element = builder
        .node(
            event,
            &span,
            Position {
                parent: list.0,
                depth,
                opener: Some((b'-', part.start)),
            },
        )
        .ok()?;
    loop {
        match builder.next().ok()?.0 {
            Event::StreamEnd { .. } => return builder.conflict.is_none().then_some(element),
            event if event.is_node() => return None,
            _ => {}
        }
    }
}

/// Where a node stands.
#[derive(Clone, Copy)]
struct Position {
    parent: u32,
    depth: usize,
    /// The `:` or `-` that opens the node, and the offset from which to look for it.
    opener: Option<(u8, usize)>,
}

struct Builder<'s> {
    parser: Parser<'s, StrInput<'s>>,
    source: &'s str,
    /// Where the part that the parser reads starts. The parser's positions count from there.
    base: usize,
    tree: &'s mut Tree,
    /// Holds finished nodes only, so an alias inside its own anchor finds nothing.
    anchors: HashMap<usize, NodeId>,
    /// The first two different values of one key. They are reported when the object around them has been read.
    conflict: Option<(NodeId, NodeId)>,
}

impl<'s> Builder<'s> {
    fn new(tree: &'s mut Tree, source: &'s str, part: Range<usize>) -> Self {
        let options = granit_parser::options! {
            block_scalar_eof_without_line_feed: true,
            // JSON has no limit on a key's length.
            simple_key_max_lookahead: 16 * 1024,
        };
        let parser = Parser::new_from_str_with_options(&source[part.clone()], options);
        Self {
            parser,
            source,
            base: part.start,
            tree,
            anchors: HashMap::new(),
            conflict: None,
        }
    }

    /// Where the source has a range that the parser gives.
    fn place(&self, range: Option<Range<usize>>) -> Range<usize> {
        let Range { start, end } = range.unwrap_or_default();
        self.base + start..self.base + end
    }

    fn next(&mut self) -> Parsed<(Event<'s>, Span)> {
        match self.parser.next_event() {
            Some(Ok(event)) => Ok(event),
            None => Err(self.error(self.source.len(), "the text ends too early")),
            Some(Err(error)) => {
                let cause = match error.kind() {
                    ErrorKind::RecursionLimitExceeded => too_deep(),
                    ErrorKind::ExpectedDocumentStart => {
                        "more text follows a complete document, with no `---`".into()
                    }
                    _ => error.info(),
                };
                let line = lines::line_number(self.source, self.base) - 1 + error.marker().line();
                Err(SyntaxError {
                    line,
                    column: error.marker().col() + 1,
                    cause,
                    subject: None,
                })
            }
        }
    }

    fn error(&self, at: usize, cause: impl Into<String>) -> SyntaxError {
        SyntaxError::at(self.source, at, cause)
    }

    fn stream(&mut self) -> Parsed<()> {
        loop {
            match self.next()? {
                (Event::StreamEnd { .. }, _) => return Ok(()),
                (Event::Scalar { style, .. }, _) if style.is_omitted() => {}
                (event, span) if event.is_node() => {
                    let root = self.node(
                        event,
                        &span,
                        Position {
                            parent: NONE,
                            depth: 0,
                            opener: None,
                        },
                    )?;
                    self.tree.roots.push(root);
                }
                _ => {}
            }
        }
    }

    fn node(&mut self, event: Event<'s>, span: &Span, at: Position) -> Parsed<NodeId> {
        let range = self.place(span.byte_range());
        let anchor = event.anchor_id();
        let tagged = event.tag().is_some_and(|tag| core_kind(tag).is_none());
        let id = match event {
            Event::Scalar {
                value, style, tag, ..
            } => {
                let bare = anchor.is_none() && tag.is_none();
                self.scalar(
                    value,
                    style,
                    tag.as_deref().and_then(core_kind),
                    bare,
                    span,
                    at,
                )
            }
            Event::SequenceStart { style, .. } => self.collection(Kind::List, style, range, at)?,
            Event::MappingStart { style, .. } => self.collection(Kind::Map, style, range, at)?,
            Event::Alias { anchor_id, .. } => self.alias(anchor_id, range, at)?,
            _ => return Err(self.error(range.start, "a value is missing here")),
        };
        if tagged {
            *self.tree.flags_mut(id) |= flag::TAGGED;
        }
        if let Some(anchor) = anchor {
            self.anchors.insert(anchor, id);
        }
        Ok(id)
    }

    fn past_opener(&self, at: Position) -> Option<usize> {
        at.opener
            .map(|(indicator, from)| lines::past_indicator(self.source, from, indicator))
    }

    fn scalar(
        &mut self,
        mut value: Cow<'s, str>,
        written: ScalarStyle,
        tagged_as: Option<Kind>,
        bare: bool,
        span: &Span,
        at: Position,
    ) -> NodeId {
        let mut range = self.place(span.byte_range());
        let style = match written.kind() {
            _ if written.is_omitted() => Style::Omitted,
            ScalarKind::SingleQuoted => Style::Single,
            ScalarKind::DoubleQuoted => Style::Double,
            ScalarKind::Literal => Style::Literal,
            ScalarKind::Folded => Style::Folded,
            _ => Style::Plain,
        };
        let header = written
            .block_syntax()
            .and_then(|syntax| syntax.header_byte_range(span));
        let header = header.map(|header| self.place(Some(header)));
        if style != Style::Double
            && style != Style::Plain
            && !value.is_ascii()
            && value.contains(SEPARATORS)
        {
            let indent = header
                .as_ref()
                .map(|_| lines::column(self.source, range.start));
            value = unindent_separators(&value, indent).into();
        }
        if style == Style::Omitted {
            value = "".into();
            let place = if bare {
                self.past_opener(at).unwrap_or(range.end)
            } else {
                range.end
            };
            range = place..place;
        } else if let Some(header) = &header {
            range =
                header.start..lines::block_scalar_end(self.source, header.end..range.end, &value);
        }
        let kind = match (tagged_as, style) {
            (Some(Kind::Float), _) if scalar::kind_of(&value) == Kind::Int => Kind::Int,
            (Some(Kind::String), _) => Kind::String,
            (Some(_), _) | (None, Style::Plain | Style::Omitted) => scalar::kind_of(&value),
            (None, _) => Kind::String,
        };
        // A new value brings its own type, so it replaces a tag such as `!!str` too.
        if let (Some(_), Some(tag)) = (
            tagged_as,
            span.tag_start().and_then(|mark| mark.byte_offset()),
        ) {
            range.start = self.base + tag;
        }
        let ends_source = header.is_some() && range.end == self.source.len();
        let id = self.tree.push(Slot::new(kind, style, range, at.parent));
        if tagged_as.is_some() || self.tree.node(id).text() != value {
            self.tree.store(id, value);
        }
        if ends_source {
            self.tree.unterminated = Some(id);
        }
        id
    }

    fn alias(&mut self, anchor_id: usize, range: Range<usize>, at: Position) -> Parsed<NodeId> {
        let Some(&anchor) = self.anchors.get(&anchor_id) else {
            return Err(self.error(
                range.start,
                "this alias is inside its own anchor, which makes a cycle",
            ));
        };
        let copied = self.tree.copy(anchor, at.parent, at.depth);
        let id = copied.map_err(|problem| self.not_expanded(range.start, &problem))?;
        let original = self.tree.node(anchor);
        if !original.kind().is_collection() && original.slot().link == NONE {
            let text = original.text().to_owned();
            self.tree.store(id, text);
        }
        self.tree.slots.update(id.0, |slot| {
            (slot.start, slot.end) = (range.start as u32, range.end as u32)
        });
        *self.tree.flags_mut(id) |= flag::ALIAS;
        self.tree.aliases.push((id, anchor));
        Ok(id)
    }

    fn not_expanded(&self, at: usize, problem: &Problem) -> SyntaxError {
        self.error(at, format!("with aliases expanded, {}", problem.headline()))
    }

    fn collection(
        &mut self,
        kind: Kind,
        written: StructureStyle,
        range: Range<usize>,
        at: Position,
    ) -> Parsed<NodeId> {
        if at.depth >= MAX_DEPTH {
            return Err(self.error(range.start, too_deep()));
        }
        let style = match written {
            StructureStyle::Block => Style::Block,
            _ if self.source[range.clone()].starts_with(['[', '{']) => Style::Flow,
            _ => Style::Pair,
        };
        // The parser starts a list that is flush with its key after the first dash.
        let start = match (kind, style, self.past_opener(at)) {
            (Kind::List, Style::Block, Some(opened)) => lines::past_properties(self.source, opened),
            _ => range.start,
        };
        let id = self
            .tree
            .push(Slot::new(kind, style, start..start, at.parent));
        let mut inside = Position {
            parent: id.0,
            depth: at.depth + 1,
            opener: None,
        };
        let mut last = None;
        let mut end = start;
        let mut merge = None;
        loop {
            let (mut event, mut span) = self.next()?;
            if matches!(event, Event::SequenceEnd { .. } | Event::MappingEnd { .. }) {
                // The parser ends a block collection after any comments, and a flow one after trailing spaces.
                if style == Style::Flow {
                    end = self.place(span.byte_range()).start + 1;
                }
                break;
            }
            let mut merges = false;
            let mut key = None;
            if kind == Kind::Map {
                let has_anchor = event.anchor_id().is_some();
                let id = self.key(event, &span, inside)?;
                let node = self.tree.node(id);
                merges = node.style() == Style::Plain && node.text() == "<<";
                inside.opener = Some((b':', node.span().end));
                key = Some(self.without_needless_node(id, has_anchor));
                (event, span) = self.next()?;
            } else if style == Style::Block {
                inside.opener = Some((b'-', end));
            }
            let child = self.node(event, &span, inside)?;
            if let Some(key) = key {
                self.tree.give_key(child, key);
            }
            self.tree.link(id, &mut last, child);
            end = self.tree.node(child).span().end;
            if merges {
                merge.get_or_insert(child);
            }
        }
        self.tree.slots.update(id.0, |slot| slot.end = end as u32);
        if self.tree.node(id).has_duplicate_key() {
            self.conflict = self.conflict.or(self.tree.hide_duplicates(id));
        }
        if let Some(merge) = merge {
            self.inherit(id, merge, last, inside.depth)?;
        }
        Ok(id)
    }

    fn key(&mut self, event: Event<'s>, span: &Span, inside: Position) -> Parsed<NodeId> {
        let id = self.node(
            event,
            span,
            Position {
                opener: None,
                ..inside
            },
        )?;
        let key = self.tree.node(id);
        if key.kind().is_collection() {
            let cause = "a list or map stands where a key belongs; quote text such as {{ x }}";
            return Err(self.error(key.span().start, cause));
        }
        if key.style() == Style::Omitted {
            return Err(self.error(key.span().start, "a key is missing here"));
        }
        Ok(id)
    }

    /// The key that has just been read. If it is bare and reads as it is written, its node is taken back.
    fn without_needless_node(&mut self, key: NodeId, has_anchor: bool) -> Key {
        let node = self.tree.node(key);
        match node.text_range() {
            Some(text) if !has_anchor && !node.has(flag::TAGGED) => {
                self.tree.slots.truncate(key.0 as usize);
                Key::Written(text)
            }
            _ => Key::Node(key),
        }
    }

    /// Copies in the entries of a `<<` key that the map does not have itself.
    fn inherit(
        &mut self,
        map: NodeId,
        merge: NodeId,
        mut last: Option<NodeId>,
        depth: usize,
    ) -> Parsed<()> {
        self.tree.merges.push(merge);
        *self.tree.flags_mut(map) |= flag::MERGING;
        *self.tree.flags_mut(merge) |= flag::MERGE;
        let merge = self.tree.node(merge);
        let at = merge.span().start;
        let donors: Vec<_> = if merge.kind() == Kind::List {
            merge.children().collect()
        } else {
            vec![merge]
        };
        if donors.iter().any(|donor| donor.kind() != Kind::Map) {
            return Err(self.error(at, "`<<` takes a map or a list of maps"));
        }
        let mut seen: HashSet<_> = self.tree.node(map).entries().map(|(key, _)| key).collect();
        let entries = donors
            .into_iter()
            .flat_map(|donor| donor.entries())
            .filter(|(key, _)| seen.insert(key));
        for value in entries.map(|(_, value)| value.id()).collect::<Vec<_>>() {
            let copied = self.tree.copy_member(value, map.0, depth);
            let value = copied.map_err(|problem| self.not_expanded(at, &problem))?;
            *self.tree.flags_mut(value) |= flag::INHERITED;
            self.tree.link(map, &mut last, value);
        }
        Ok(())
    }
}

fn core_kind(tag: &Tag) -> Option<Kind> {
    Some(match tag.core_suffix().unwrap_or(tag.suffix()) {
        _ if !tag.handle().starts_with("tag:yaml.org,2002:") && !tag.is_yaml_core_schema() => {
            return None;
        }
        "null" => Kind::Null,
        "bool" => Kind::Bool,
        "int" => Kind::Int,
        "float" => Kind::Float,
        "str" | "merge" | "timestamp" => Kind::String,
        "seq" => Kind::List,
        "map" => Kind::Map,
        _ => return None,
    })
}

const SEPARATORS: [char; 2] = ['\u{2028}', '\u{2029}'];

/// The callers write these two as line breaks, with indentation after them. To the parser they are ordinary characters.
fn unindent_separators(value: &str, block_indent: Option<usize>) -> String {
    let mut pieces = value.split_inclusive(SEPARATORS);
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| {
        let spaces = piece.len() - piece.trim_start_matches(' ').len();
        text + &piece[spaces.min(block_indent.unwrap_or(spaces))..]
    })
}
