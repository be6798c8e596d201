//! Turns the changes below a node into replacements of source ranges, in source order.

use std::cell::OnceCell;
use std::ops::Range;

use super::emit::{self, Inline, Layout};
use super::slots::{Style, flag};
use super::{Kind, Node, add_in_brackets, cuts, lines};

pub(super) type Splice = (Range<usize>, String);

/// Tried in this order, until the text reads back right.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Attempt {
    InPlace,
    InPlaceQuoted,
    /// Gives up the item's comments and layout.
    Anew,
}

pub(super) struct Splicer<'t> {
    item: Node<'t>,
    source: &'t str,
    attempt: Attempt,
    /// Whether items below this one are spliced on their own.
    skip_items: bool,
    layout: OnceCell<Layout>,
    splices: Vec<Splice>,
}

impl<'t> Splicer<'t> {
    pub fn run(item: Node<'t>, attempt: Attempt, skip_items: bool) -> Vec<Splice> {
        let source = item.tree.source.as_str();
        let mut splicer = Self {
            item,
            source,
            attempt,
            skip_items,
            layout: OnceCell::new(),
            splices: Vec::new(),
        };
        if attempt == Attempt::Anew || item.has(flag::REPLACED | flag::ALIAS) {
            splicer.whole_item();
        } else {
            splicer.members(item, None);
        }
        splicer
            .splices
            .sort_by_key(|(range, _)| (range.start, range.end));
        splicer.close_last_line();
        splicer.splices
    }

    /// A block scalar's last line break counts, so it cannot be left off where the source ends without one.
    fn close_last_line(&mut self) {
        let Some((range, text)) = self
            .splices
            .last_mut()
            .filter(|(range, text)| range.end == self.source.len() && text.contains('\n'))
        else {
            return;
        };
        let last = std::iter::successors(Some(self.item), |node| {
            node.linked()
                .filter(|node| {
                    !node.has(flag::REMOVED) && (!node.has(flag::INHERITED) || node.is_changed())
                })
                .last()
        })
        .last();
        if last.is_some_and(|last| last.text().ends_with('\n')) {
            text.push_str(lines::line_break(self.source, range.start));
        }
    }

    fn layout(&self) -> Layout {
        *self.layout.get_or_init(|| Layout {
            block_scalars: self.attempt == Attempt::InPlace,
            ..Layout::of(self.item)
        })
    }

    fn put(&mut self, range: Range<usize>, mut text: String) {
        if text.contains('\n') {
            text = text.replace('\n', lines::line_break(self.source, range.start));
        }
        self.splices.push((range, text));
    }

    fn column(&self, node: Node<'_>) -> usize {
        lines::column(self.source, node.span().start)
    }

    fn whole_item(&mut self) {
        let item = self.item;
        let text = match item.style() {
            Style::Block if !item.has(flag::ALIAS) => self.layout().block(item, self.column(item)),
            _ => emit::inline(item, context(item)),
        };
        self.put(item.span(), text);
    }

    /// Splices the children of a collection that itself stays. `opened` is just past its `:` or `-`, if it has one.
    fn members(&mut self, collection: Node<'t>, opened: Option<usize>) {
        let is_block = collection.style() == Style::Block;
        let mut end = collection.span().start;
        let mut last = None;
        let mut added = Vec::new();
        let mut has_removed = false;
        for child in collection.linked() {
            if child.has(flag::ADDED | flag::INHERITED) {
                if child.is_changed() && !child.has(flag::REMOVED) {
                    added.push(child);
                }
                continue;
            }
            if child.has(flag::REMOVED) {
                has_removed = true;
            } else {
                if child.is_changed() && !(self.skip_items && child.has(flag::ITEM)) {
                    self.member(collection, child, end);
                }
                if collection.kind() == Kind::List && !added.is_empty() {
                    self.add(collection, last, &std::mem::take(&mut added));
                }
                last = Some((child, end));
            }
            end = child.span().end;
        }
        if has_removed && is_block && last.is_none() {
            return self.replace_all_members(collection, opened, &added);
        }
        if has_removed {
            let cuts = if is_block {
                cuts::in_block(collection)
            } else {
                cuts::in_flow(collection)
            };
            self.splices
                .extend(cuts.into_iter().map(|cut| (cut, String::new())));
        }
        if last.is_some() && !added.is_empty() {
            self.add(collection, last, &added);
        } else if !added.is_empty() {
            self.fill_brackets(collection, &added);
        }
    }

    /// Writes new members after `last`, which comes with the end of the member before it, or else first.
    fn add(&mut self, collection: Node<'t>, last: Option<(Node<'t>, usize)>, added: &[Node<'t>]) {
        match last {
            None => self.add_before(collection, added),
            Some((last, _)) if collection.style() == Style::Block => {
                self.add_lines(collection, last, added)
            }
            Some((last, previous_end)) => self.add_in_flow(collection, last, previous_end, added),
        }
    }

    /// For a block collection from which every member of the source has been removed.
    fn replace_all_members(
        &mut self,
        collection: Node<'t>,
        opened: Option<usize>,
        added: &[Node<'t>],
    ) {
        let mut cuts = cuts::of_whole_block(collection).into_iter();
        let Some(first) = cuts.next() else { return };
        self.splices.extend(cuts.map(|cut| (cut, String::new())));
        let empty = if collection.kind() == Kind::Map {
            "{}"
        } else {
            "[]"
        };
        if !added.is_empty() {
            return self.put(
                first,
                self.layout().block(collection, self.column(collection)),
            );
        }
        // A block cannot be empty, so `{}` or `[]` goes on the line of its key, before any comment there.
        match (opened, cuts::with_line_break(self.source, &first)) {
            (Some(opened), Some(cut)) => {
                let line = &self.source[opened..lines::line_end(self.source, opened)];
                let at = opened
                    + line[..line.find(" #").unwrap_or(line.len())]
                        .trim_end()
                        .len();
                self.put(at..at, format!(" {empty}"));
                self.put(cut, String::new());
            }
            _ => self.put(first, empty.to_owned()),
        }
    }

    /// Writes the first members of a collection that has only comments between its brackets.
    fn fill_brackets(&mut self, collection: Node<'t>, added: &[Node<'t>]) {
        let at = lines::past_properties(self.source, collection.span().start) + 1;
        let members: Vec<_> = added
            .iter()
            .map(|child| emit::inline_member(*child, context(collection)))
            .collect();
        let space = if self.source[at..].starts_with('#') {
            " "
        } else {
            ""
        };
        self.put(at..at, members.join(", ") + space);
    }

    /// Writes the elements that come before the first one of the source.
    fn add_before(&mut self, list: Node<'t>, added: &[Node<'t>]) {
        let start = list.span().start;
        let indent = self.column(list);
        if list.style() == Style::Block {
            let lines = added.iter().map(|element| {
                format!(
                    "{}\n{:indent$}",
                    self.layout().member(*element, indent, 2),
                    ""
                )
            });
            let at = lines::comments_above(self.source, start);
            self.put(at..at, lines.collect());
        } else {
            let elements: String = added
                .iter()
                .map(|element| emit::inline_member(*element, context(list)) + ", ")
                .collect();
            self.put(start..start + 1, format!("[{elements}"));
        }
    }

    fn add_in_flow(
        &mut self,
        collection: Node<'t>,
        last: Node<'t>,
        previous_end: usize,
        added: &[Node<'t>],
    ) {
        let start = last.offset();
        let on_own_line = self.source[previous_end..start].contains('\n');
        let indent = if on_own_line {
            &self.source[lines::line_start(self.source, start)..start]
        } else {
            ""
        };
        let gap = if on_own_line && indent.trim().is_empty() {
            format!("\n{indent}")
        } else {
            " ".to_owned()
        };
        let members: Vec<_> = added
            .iter()
            .map(|child| emit::inline_member(*child, context(collection)))
            .collect();
        for (at, text) in add_in_brackets(self.source, start..last.span().end, &gap, &members) {
            self.put(at..at, text);
        }
    }

    fn add_lines(&mut self, collection: Node<'t>, last: Node<'t>, added: &[Node<'t>]) {
        let indent = self.column(collection);
        let before_last =
            &self.source[lines::line_start(self.source, last.span().start)..last.span().start];
        let gap = match before_last.trim_start() {
            dash if dash.starts_with("- ") && dash.trim_end() == "-" => dash.len(),
            _ => 2,
        };
        let layout = self.layout();
        let text = added
            .iter()
            .map(|child| format!("\n{:indent$}{}", "", layout.member(*child, indent, gap)));
        let at = lines::past_deeper_comments(self.source, last.span().end, indent);
        self.put(at..at, text.collect());
    }

    fn member(&mut self, collection: Node<'t>, node: Node<'t>, previous_end: usize) {
        let in_block = collection.style() == Style::Block;
        let opened = if collection.kind() == Kind::Map {
            let key = node.key_slot();
            if node.key_has(flag::REPLACED) {
                self.put(
                    key.span(),
                    emit::key(
                        node,
                        if in_block {
                            Inline::Block
                        } else {
                            context(collection)
                        },
                    ),
                );
            }
            lines::past_indicator(self.source, key.span().end, b':')
        } else {
            lines::past_indicator(self.source, previous_end, b'-')
        };
        let grows_pair = node.style() == Style::Pair && node.children().nth(1).is_some();
        if let Some(written) = node
            .tree
            .spellings
            .get(&node.id())
            .filter(|_| self.attempt == Attempt::InPlace)
        {
            self.splices.push((node.written(), written.clone()));
        } else if !node.has(flag::REPLACED | flag::ALIAS) && !grows_pair {
            self.members(node, Some(opened));
        } else if in_block {
            self.replace_in_block(collection, node, opened);
        } else {
            // JSON lets a value touch its colon, and YAML does so only for quoted text.
            let text = emit::inline(node, context(collection));
            let touches = node.span().start == opened && context(collection) != Inline::Json;
            let space = if node.style() == Style::Omitted || touches && node.key().is_some() {
                " "
            } else {
                ""
            };
            self.put(node.span(), format!("{space}{text}"));
        }
    }

    /// `opened` is the position just past the node's `:` or `-`. A comment on that line stays on it.
    fn replace_in_block(&mut self, collection: Node<'t>, node: Node<'t>, opened: usize) {
        let span = node.span();
        let indent = self.column(collection);
        let style = if node.has(flag::ALIAS) {
            Style::Plain
        } else {
            node.style()
        };
        let was_block_scalar = matches!(style, Style::Literal | Style::Folded);
        let kept_block = if was_block_scalar {
            self.block_scalar(node, indent)
        } else {
            None
        };
        let is_leaf = !emit::is_multiline(node);
        let text = match kept_block {
            Some(text) => text,
            None if !node.kind().is_collection() && !node.text().contains('\n') => {
                emit::inline(node, Inline::Block)
            }
            None if is_leaf => self.layout().leaf(node, indent),
            None if collection.kind() == Kind::Map => self.layout().after_key(node, indent),
            None => self.layout().block(node, indent + 2),
        };
        let (head, body) = text.split_at(text.find('\n').unwrap_or(text.len()));
        let first_line_end = lines::line_end(self.source, opened);
        // The old text has a part on the first line and perhaps a rest, between which a comment may stand.
        let (head_end, rest) = if was_block_scalar {
            let header_end = self.header(node).end;
            (
                header_end,
                lines::line_end(self.source, header_end)..span.end,
            )
        } else if style == Style::Block && span.start > first_line_end {
            let line = &self.source[opened..first_line_end];
            (
                opened
                    + line[..line.find(" #").unwrap_or(line.len())]
                        .trim_end()
                        .len(),
                first_line_end..span.end,
            )
        } else {
            let line_end = lines::line_end(self.source, span.end);
            (span.end, line_end..line_end)
        };
        let keeps_properties = is_leaf && style != Style::Block && style != Style::Omitted;
        let (head_start, space) = if keeps_properties {
            (span.start, "")
        } else {
            (opened, " ")
        };
        self.put(
            head_start..head_end,
            if head.is_empty() {
                String::new()
            } else {
                format!("{space}{head}")
            },
        );
        if !rest.is_empty() || !body.is_empty() {
            self.put(rest, body.to_owned());
        }
    }

    /// The `|2-` of a block scalar.
    fn header(&self, node: Node<'_>) -> Range<usize> {
        let start = lines::past_properties(self.source, node.span().start);
        start
            ..start
                + 1
                + self.source[start + 1..]
                    .bytes()
                    .take_while(|b| b"+-123456789".contains(b))
                    .count()
    }

    /// A block scalar's new text, with the indentation and, if it can be, the folds that it had.
    fn block_scalar(&self, node: Node<'t>, indent: usize) -> Option<String> {
        let text = if self.attempt == Attempt::InPlace {
            node.as_str()?
        } else {
            return None;
        };
        let header = self.header(node);
        let body = self.source[lines::line_end(self.source, header.end)..node.span().end]
            .replace("\r\n", "\n");
        let header = &self.source[header];
        let old = if node.span().end < self.source.len() {
            node.tree.unfolded.get(&node.id())
        } else {
            None
        };
        if let Some(refolded) = old.and_then(|old| refold(&body, old, text)) {
            return Some(format!("{header}{refolded}"));
        }
        let first_line = body.lines().find(|line| !line.trim().is_empty());
        let found = first_line
            .and_then(|line| (line.len() - line.trim_start_matches(' ').len()).checked_sub(indent));
        let stated = header
            .chars()
            .find_map(|c| c.to_digit(10))
            .map(|digit| digit as usize);
        let block = emit::literal_block(
            text,
            indent,
            stated.or(found).unwrap_or_else(|| self.layout().step),
        )?;
        let stays_folded = header.starts_with('>') && !text.trim_end_matches('\n').contains('\n');
        Some(if stays_folded {
            block.replacen('|', ">", 1)
        } else {
            block
        })
    }
}

/// Puts the words of `new` in the places that the words of `old` have in `body`, if the two differ only in words.
fn refold(body: &str, old: &str, new: &str) -> Option<String> {
    if shape(old) != shape(new) || new.contains(|c| super::scalar::needs_escape(c) && !is_blank(c))
    {
        return None;
    }
    let mut words = new.split(is_blank).filter(|word| !word.is_empty());
    body.split_inclusive(is_blank)
        .try_fold(String::new(), |out, piece| {
            let word = piece.trim_end_matches(is_blank);
            Some(out + if word.is_empty() { "" } else { words.next()? } + &piece[word.len()..])
        })
}

/// The text's blanks, with one `w` for each word.
fn shape(text: &str) -> Vec<char> {
    let mut shape: Vec<_> = text
        .chars()
        .map(|c| if is_blank(c) { c } else { 'w' })
        .collect();
    shape.dedup_by(|a, b| (*a, *b) == ('w', 'w'));
    shape
}

fn is_blank(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\n')
}

/// Flow text counts as JSON if the nearest key is in double quotes or, with no key around, it is a whole document.
fn context(collection: Node<'_>) -> Inline {
    for node in collection.ancestors() {
        if node.style() == Style::Block {
            return Inline::Flow;
        }
        let first = node
            .linked()
            .next()
            .filter(|first| node.kind() == Kind::Map && !first.has(flag::ADDED));
        if let Some(first) = first {
            return if first.key_slot().style == Style::Double {
                Inline::Json
            } else {
                Inline::Flow
            };
        }
    }
    Inline::Json
}
