//! Tree to text. Nothing that changed is written before it has been read back and found equal to the tree.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::emit::{self, Inline, Layout};
use super::slots::{Style, flag};
use super::splice::{Attempt, Splice, Splicer};
use super::{Kind, Node, NodeId, Tree, Value, cuts, lines, scalar};
use crate::diagnostics::{Problem, Result};
use crate::parallel::{in_halves, joined};

/// The source with its replacements. It is printed piece by piece, so the whole is never held twice.
pub struct Output {
    source: Arc<String>,
    splices: Vec<Splice>,
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for piece in pieces(&self.source, 0..self.source.len(), &self.splices).ok_or(fmt::Error)? {
            f.write_str(piece)?;
        }
        Ok(())
    }
}

/// `None` if the splices overlap or leave the range.
fn pieces<'a>(
    source: &'a str,
    range: Range<usize>,
    splices: &'a [Splice],
) -> Option<impl Iterator<Item = &'a str>> {
    let tail = source.get(
        splices.iter().try_fold(range.start, |at, (range, _)| {
            (at <= range.start && range.start <= range.end).then_some(range.end)
        })?..range.end,
    )?;
    let starts = std::iter::once(range.start).chain(splices.iter().map(|(range, _)| range.end));
    Some(
        starts
            .zip(splices)
            .flat_map(|(at, (range, text))| [&source[at..range.start], text])
            .chain([tail]),
    )
}

impl Tree {
    /// The text with every edit in it. It is an error if a changed item cannot be written so that it reads back the same.
    pub fn write(&mut self) -> Result<Output> {
        self.prepare()?;
        let mut splices = self.rewrite_documents()?;
        let cuts = cuts::of_documents(self);
        if !cuts.is_empty() {
            splices.splice(..0, cuts.into_iter().map(|cut| (cut, String::new())));
            splices.sort_by_key(|(range, _)| range.start);
        }
        let leading = self
            .documents()
            .position(|root| !root.is_added())
            .unwrap_or(0);
        if leading > 0 {
            splices.insert(0, self.first_documents(leading)?);
        }
        for (index, root) in self
            .documents()
            .enumerate()
            .skip(leading)
            .filter(|(_, root)| root.is_added())
        {
            let end = self.source.len();
            let text_before = match splices.last() {
                Some((range, text)) if range.end == end && text.is_empty() => {
                    &self.source[..range.start]
                }
                Some((range, text)) if range.end == end => text,
                _ => self.source.as_str(),
            };
            splices.push((end..end, new_document(root, text_before, index > 0)?));
        }
        Ok(Output {
            source: self.source(),
            splices,
        })
    }

    /// The splices for each document of the source that has changed.
    fn rewrite_documents(&self) -> Result<Vec<Splice>> {
        let changed: Vec<_> = self
            .documents()
            .filter(|root| root.is_changed() && !root.is_added())
            .collect();
        // A second thread costs some CPU time, which pays only if most documents have changed, as in a copy.
        if changed.len() <= self.roots.len() / 2 {
            return rewrite_each(&changed);
        }
        let halves: Result<Vec<_>> = in_halves(&changed, rewrite_each).into_iter().collect();
        Ok(joined(halves?))
    }

    /// The items, documents and lists that `write` would print without some comment of theirs.
    pub fn losing_comments(&mut self) -> Result<Vec<NodeId>> {
        if !self.source_has("#") {
            return Ok(Vec::new());
        }
        self.prepare()?;
        let mut units: Vec<_> = self
            .journal
            .iter()
            .filter_map(|change| {
                let mut around = self.node(change.node()).ancestors();
                around
                    .find(|node| node.has(flag::ITEM) || node.parent().is_none())
                    .map(Node::id)
            })
            .collect();
        units.sort_unstable();
        units.dedup();
        let mut anew = Vec::new();
        for unit in units
            .into_iter()
            .map(|id| self.node(id))
            .filter(|unit| !unit.is_removed() && unit.has_comments())
        {
            rewrite(unit, &mut anew)?;
        }
        anew.retain(|id| self.node(*id).has_comments());
        Ok([anew, self.uncommented.clone()].concat())
    }

    /// Makes the edits that follow from others. Doing so again changes nothing.
    fn prepare(&mut self) -> Result<()> {
        self.update_duplicates()?;
        self.expand_stale_aliases();
        while self.write_out_stale_merges() {
            self.expand_stale_aliases();
        }
        self.prepare_removals();
        Ok(())
    }

    /// The text of the `count` new documents that come before the source's first.
    fn first_documents(&self, count: usize) -> Result<Splice> {
        let mut text = String::new();
        for (index, root) in self.documents().take(count).enumerate() {
            text += &new_document(root, "", index > 0)?;
        }
        let start = self.source.len() - self.source.trim_start_matches('\u{feff}').len();
        let next = &self.source[lines::next_token(&self.source, start)..];
        let marker = match next.split([' ', '\t', '\r', '\n']).next() {
            _ if self.is_json_stream => "",
            Some("---") => "",
            _ if next.starts_with('%') => "...\n",
            _ => "---\n",
        };
        Ok((
            start..start,
            text + &marker.replace('\n', lines::line_break(&self.source, 0)),
        ))
    }

    /// An alias stays only while its anchor is still in the text, with the value that it had.
    fn expand_stale_aliases(&mut self) {
        for (alias, anchor) in self.aliases.clone() {
            let around = self.node(anchor);
            if around.is_changed()
                || around
                    .ancestors()
                    .any(|node| node.has(flag::REPLACED | flag::REMOVED))
            {
                self.mark(alias, flag::REPLACED);
            }
            // Items that share an anchor cannot be read, or written anew, apart from each other.
            let items = [item_of(self, alias), item_of(self, anchor)];
            if items[0] != items[1] {
                for item in items.into_iter().flatten() {
                    *self.flags_mut(item) &= !flag::ITEM;
                }
            }
        }
    }
}

fn item_of(tree: &Tree, id: NodeId) -> Option<NodeId> {
    tree.node(id)
        .ancestors()
        .find(|node| node.has(flag::ITEM))
        .map(Node::id)
}

impl Value {
    /// A block-style document.
    pub fn to_yaml(&self) -> Result<String> {
        let mut tree = Tree::default();
        tree.add_document(self)?;
        Ok(tree.write()?.to_string())
    }
}

fn new_document(root: Node<'_>, text_before: &str, follows_another: bool) -> Result<String> {
    let is_json = root.tree.is_json_stream;
    let text = if is_json {
        emit::inline(root, Inline::Json)
    } else {
        Layout::default().block(root, 0)
    } + "\n";
    if !reads_as(text.clone(), root, &|_| false) {
        return Err(unwritable(root));
    }
    let ends_line =
        text_before.trim_start_matches('\u{feff}').is_empty() || text_before.ends_with('\n');
    let line_break = if ends_line { "" } else { "\n" };
    let marker = if !is_json && (follows_another || text_before.contains("...")) {
        "---\n"
    } else {
        ""
    };
    let text = format!("{line_break}{marker}{text}");
    Ok(text.replace('\n', lines::line_break(&root.tree.source, 0)))
}

fn rewrite_each(documents: &[Node<'_>]) -> Result<Vec<Splice>> {
    let mut splices = Vec::new();
    for root in documents {
        splices.extend(rewrite(*root, &mut Vec::new())?);
    }
    Ok(splices)
}

/// The verified splices for a document or an item. `anew` gets each one that cannot be edited in place.
fn rewrite(node: Node<'_>, anew: &mut Vec<NodeId>) -> Result<Vec<Splice>> {
    let mut items = Vec::new();
    let mut changed_itself = node.has(flag::ITEM);
    if !changed_itself {
        survey(node, &mut items, &mut changed_itself);
    }
    let mut of_items = Vec::new();
    for item in items.iter().filter(|item| item.is_changed()) {
        of_items.extend(rewrite(*item, anew)?);
    }
    if !changed_itself {
        return Ok(of_items);
    }
    // The wrapper is read back with `{}` for its items, but for the last, which new text may follow.
    let last = items.pop().map(|item| item.span().start);
    let of_last =
        of_items.split_off(of_items.partition_point(|(range, _)| Some(range.start) < last));
    for attempt in [Attempt::InPlace, Attempt::InPlaceQuoted] {
        let own = merged(of_last.clone(), Splicer::run(node, attempt, last.is_some()));
        let stand_ins = items
            .iter()
            .map(|item| (item.span(), "{}".to_owned()))
            .collect();
        if verify(node, &merged(stand_ins, own.clone()), &|node: Node<'_>| {
            items
                .binary_search_by_key(&node.id(), |item| item.id())
                .is_ok()
        }) {
            return Ok(merged(of_items, own));
        }
    }
    anew.push(node.id());
    let whole = Splicer::run(node, Attempt::Anew, false);
    if verify(node, &whole, &|_| false) {
        Ok(whole)
    } else {
        Err(unwritable(node))
    }
}

/// Finds the items that keep their place below `node`, and whether anything around them has changed.
fn survey<'t>(node: Node<'t>, items: &mut Vec<Node<'t>>, changed: &mut bool) {
    if node.has(flag::REPLACED | flag::ADDED | flag::ALIAS | flag::INHERITED | flag::REMOVED) {
        *changed |= node.is_changed();
    } else if node.has(flag::ITEM) {
        items.push(node);
    } else {
        for child in node.linked() {
            *changed |= node.kind() == Kind::Map && child.key_has(flag::DIRTY);
            survey(child, items, changed);
        }
    }
}

/// Where two splices start together, the one from `inner` comes first.
fn merged(mut inner: Vec<Splice>, outer: Vec<Splice>) -> Vec<Splice> {
    inner.extend(outer);
    inner.sort_by_key(|(range, _)| range.start);
    inner
}

/// Reads the node's new text in its own column, and with the comments and blank lines that follow it.
fn verify(node: Node<'_>, splices: &[Splice], elided: &dyn Fn(Node<'_>) -> bool) -> bool {
    let source = node.tree.source.as_str();
    let span = node.span();
    let (indent, end) = match node.style() {
        Style::Block if !node.has(flag::ALIAS) => match lines::next_token(source, span.end) {
            next if next == source.len() => (lines::column(source, span.start), next),
            next => (
                lines::column(source, span.start),
                lines::line_start(source, next).max(span.end),
            ),
        },
        _ => (0, span.end),
    };
    pieces(source, span.start..end, splices).is_some_and(|pieces| {
        let mut text = String::with_capacity(indent + end - span.start + 256);
        text.extend(std::iter::repeat_n(" ", indent).chain(pieces));
        reads_as(text, node, elided)
    })
}

fn reads_as(text: String, node: Node<'_>, elided: &dyn Fn(Node<'_>) -> bool) -> bool {
    Tree::parse(text).is_ok_and(
        |read| matches!(read.roots[..], [root] if same(node, read.node(root), elided, true)),
    )
}

fn same(want: Node<'_>, got: Node<'_>, elided: &dyn Fn(Node<'_>) -> bool, is_root: bool) -> bool {
    if want.has(flag::ITEM) && elided(want) {
        return true;
    }
    // A root's own tag stands before the text that was read, and a replaced node may give up its tag.
    let loses_tag =
        want.has(flag::TAGGED) && !got.has(flag::TAGGED) && !is_root && !want.has(flag::REPLACED);
    if want.kind() != got.kind() || loses_tag {
        return false;
    }
    if !want.kind().is_collection() {
        return want.bytes() == got.bytes()
            || scalar::canonical(want.kind(), want.text())
                == scalar::canonical(got.kind(), got.text());
    }
    let mut wanted = want.children();
    let mut found = got.children();
    loop {
        let (want, next) = match (wanted.next(), found.next()) {
            (Some(want), Some(next)) => (want, next),
            (None, None) => return true,
            _ => return false,
        };
        // A key that overrides a merged one moves.
        let has_moved = got.kind() == Kind::Map && want.key_bytes() != next.key_bytes();
        let found = if has_moved {
            got.get(want.key_text())
        } else {
            Some(next)
        };
        if !found.is_some_and(|found| same(want, found, elided, false)) {
            return false;
        }
    }
}

fn unwritable(node: Node<'_>) -> Problem {
    Problem::new(format!(
        "line {}: the changed item cannot be written so that it reads back the same",
        node.line()
    ))
    .help("write it without custom tags, aliases and `?` keys")
}
