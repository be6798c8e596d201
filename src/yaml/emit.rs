//! Fresh text for a node, in the manner of the text around it. Lines end in `\n`; the splicer adapts them.

use super::slots::{Slot, Style, flag};
use super::{Kind, Node, lines, scalar};

/// The context in which text stands on one line.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Inline {
    Block,
    Flow,
    Json,
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// How far a map is indented below its key.
    pub step: usize,
    /// How far a list's dashes are indented below its key.
    pub dash_offset: usize,
    /// Block scalars are sensitive to the comments and blank lines after them, so a second attempt goes without.
    pub block_scalars: bool,
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            step: 2,
            dash_offset: 0,
            block_scalars: true,
        }
    }
}

impl Layout {
    /// Takes after the first nested map and list that the source of `item` has.
    pub fn of(item: Node<'_>) -> Self {
        let default = Self::default();
        let step = indentation(item, Kind::Map)
            .filter(|step| (1..=9).contains(step))
            .unwrap_or(default.step);
        Self {
            step,
            dash_offset: indentation(item, Kind::List).unwrap_or(default.dash_offset),
            ..default
        }
    }

    /// A value after the `:` of a key in column `indent`. A collection starts with a line break, all else with a space.
    pub fn after_key(self, node: Node<'_>, indent: usize) -> String {
        if !is_multiline(node) {
            return format!(" {}", self.leaf(node, indent));
        }
        let indent = indent
            + if node.kind() == Kind::Map {
                self.step
            } else {
                self.dash_offset
            };
        format!("\n{:indent$}{}", "", self.block(node, indent))
    }

    /// A node that starts in column `indent`, which the caller has reached.
    pub fn block(self, node: Node<'_>, indent: usize) -> String {
        if !is_multiline(node) {
            return self.leaf(node, indent.saturating_sub(2));
        }
        let members: Vec<_> = node
            .children()
            .map(|child| self.member(child, indent, 2))
            .collect();
        members.join(&format!("\n{:indent$}", ""))
    }

    /// One entry or element of a block collection in column `indent`. An element starts `gap` columns after its dash.
    pub fn member(self, node: Node<'_>, indent: usize, gap: usize) -> String {
        match node.key() {
            Some(_) => format!(
                "{}:{}",
                key(node, Inline::Block),
                self.after_key(node, indent)
            ),
            None if is_multiline(node) => format!("{:gap$}{}", "-", self.block(node, indent + gap)),
            None => format!("{:gap$}{}", "-", self.leaf(node, indent)),
        }
    }

    /// A scalar or a one-line collection, inside a block collection in column `indent`.
    pub fn leaf(self, node: Node<'_>, indent: usize) -> String {
        let wants_block = node.style() != Style::Double && node.text().contains('\n');
        let literal = if wants_block && self.block_scalars {
            node.as_str()
        } else {
            None
        };
        literal
            .and_then(|text| literal_block(text, indent, self.step))
            .unwrap_or_else(|| inline(node, Inline::Block))
    }
}

/// An empty flow collection says nothing about style: it is the only way to write an empty one.
pub(super) fn is_multiline(node: Node<'_>) -> bool {
    let was_flow = node.style() == Style::Flow && (node.span().len() > 2 || node.has(flag::ALIAS));
    !was_flow && node.children().next().is_some()
}

fn indentation(node: Node<'_>, wanted: Kind) -> Option<usize> {
    Some(node)
        .filter(is_block_in_source)?
        .children()
        .filter(is_block_in_source)
        .find_map(|child| match child.key() {
            Some(_) if child.kind() == wanted => column(child).checked_sub(column(node)),
            _ => indentation(child, wanted),
        })
}

fn column(node: Node<'_>) -> usize {
    lines::column(&node.tree.source, node.span().start)
}

fn is_block_in_source(node: &Node<'_>) -> bool {
    node.style() == Style::Block && !node.has(flag::ALIAS | flag::INHERITED | flag::REPLACED)
}

/// A `|` scalar whose lines stand `step` columns right of `indent`, if one can hold `text`.
pub(super) fn literal_block(text: &str, indent: usize, step: usize) -> Option<String> {
    let hint = text.trim_start_matches('\n').starts_with([' ', '\t']);
    if text.trim().is_empty()
        || text.contains(|c| scalar::needs_escape(c) && c != '\n' && c != '\t')
        || step == 0
        || hint && step > 9
    {
        return None;
    }
    let chomping = match text.len() - text.trim_end_matches('\n').len() {
        0 => "-",
        1 => "",
        _ => "+",
    };
    let mut out = if hint {
        format!("|{step}{chomping}")
    } else {
        format!("|{chomping}")
    };
    for line in text.split_terminator('\n') {
        out.push('\n');
        out.extend(std::iter::repeat_n(
            ' ',
            if line.is_empty() { 0 } else { indent + step },
        ));
        out.push_str(line);
    }
    Some(out)
}

pub(super) fn key(value: Node<'_>, context: Inline) -> String {
    let key = value.key_slot();
    // JSON has no key such as a bare `y`, and spelling it `true` would make it another.
    let context = if context == Inline::Json && key.kind != Kind::String {
        Inline::Flow
    } else {
        context
    };
    inline_scalar(key, value.key_text(), context)
}

/// One entry or element of a flow collection.
pub(super) fn inline_member(node: Node<'_>, context: Inline) -> String {
    match node.key() {
        Some(_) => format!("{}: {}", key(node, context), inline(node, context)),
        None => inline(node, context),
    }
}

pub(super) fn inline(node: Node<'_>, context: Inline) -> String {
    let members = || {
        let context = if context == Inline::Json {
            context
        } else {
            Inline::Flow
        };
        node.children()
            .map(|child| inline_member(child, context))
            .collect::<Vec<_>>()
            .join(", ")
    };
    match node.kind() {
        Kind::List => format!("[{}]", members()),
        Kind::Map => format!("{{{}}}", members()),
        _ => inline_scalar(node.slot(), node.text(), context),
    }
}

fn inline_scalar(slot: Slot, text: &str, context: Inline) -> String {
    match (slot.kind, slot.style) {
        (Kind::String, Style::Double) => scalar::double_quoted(text),
        (Kind::String, _) if context == Inline::Json => scalar::double_quoted(text),
        (Kind::String, Style::Single) if !text.contains(scalar::needs_escape) => {
            format!("'{}'", text.replace('\'', "''"))
        }
        (Kind::String, _) if scalar::is_plain_safe(text, context == Inline::Flow) => {
            text.to_owned()
        }
        (Kind::String, _) => scalar::double_quoted(text),
        (kind, _) if context == Inline::Json || text.is_empty() => {
            scalar::canonical(kind, text).into_owned()
        }
        _ => text.to_owned(),
    }
}
