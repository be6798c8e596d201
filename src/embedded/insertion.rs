//! Has the values that were put into a file's text keep their meaning there.
//!
//! The file is parsed with digits in place of each value, because digits are at home in a string, a key and a number
//! of every format. That shows which scalar each value is in, and each such scalar is then settled on its own.

use std::ops::Range;

use super::document::{Document, Format};
use super::position::{Position, positions};
use super::quoting::{Scalar, StandIn, Verdict};
use super::text::spliced;

/// A file with its values in it.
pub struct Fitted {
    pub text: String,
    /// The values that read back as something else, by their index.
    pub uncertain: Vec<usize>,
}

/// The index of a value that the format cannot hold.
#[derive(Debug)]
pub struct Unfit(pub usize);

/// Which values go into the file that is parsed as digits. The first that parses is taken.
#[derive(Clone, Copy)]
enum Attempt {
    All,
    /// A value on a line of its own may give whole members, so it is left out.
    WithoutOwnLines,
    /// A simple value may be part of a date, or of a word such as `true`.
    OnlyAwkward,
}

/// The file with digits in it.
struct Skeleton<'t> {
    text: String,
    /// For each value, where it is in `text`, and what stands in for it there.
    places: Vec<Range<usize>>,
    stand_ins: Vec<StandIn<'t>>,
}

/// A file's text with the values in it as they are, and the range of each.
pub struct Insertions<'t> {
    pub format: Format,
    pub text: &'t str,
    pub ranges: &'t [Range<usize>],
}

impl<'t> Insertions<'t> {
    /// Escapes the values that need it or, with `always`, all. `None` leaves the text as it is.
    pub fn fit(&self, always: bool) -> Result<Option<Fitted>, Unfit> {
        let indexes = 0..self.ranges.len();
        let is_all_simple = indexes
            .clone()
            .all(|index| self.is_simple(index) && !self.is_own_line(index));
        let takes_words = !matches!(self.format, Format::Json | Format::Toml);
        if is_all_simple && (takes_words || self.parses(self.text)) || self.is_only_values() {
            return Ok(None);
        }
        let stem = self.unused_stem();
        for attempt in [Attempt::All, Attempt::WithoutOwnLines, Attempt::OnlyAwkward] {
            let skeleton = self.skeleton(attempt, &stem);
            if let Some(positions) = positions(self.format, &skeleton.text, &stem) {
                return self.settle(&skeleton, &positions, always).map(Some);
            }
        }
        // A file that parses only with these values has got its structure from them. Any other is plain text.
        let uncertain = indexes
            .filter(|index| !always && !self.is_simple(*index))
            .collect();
        Ok(self.parses(self.text).then(|| Fitted {
            text: self.text.to_owned(),
            uncertain,
        }))
    }

    fn settle(
        &self,
        skeleton: &Skeleton<'_>,
        positions: &[Position],
        always: bool,
    ) -> Result<Fitted, Unfit> {
        let mut splices = Vec::new();
        let mut uncertain = Vec::new();
        let mut index = 0;
        while let Some(place) = skeleton.places.get(index) {
            let position = positions
                .get(positions.partition_point(|position| position.written.end < place.end));
            let Some(position) = position
                .filter(|position| position.written.start <= place.start && !place.is_empty())
            else {
                // In a comment, in the key of a line, or on a line of its own, there are no escapes.
                let value = self.value(index);
                if value.contains('\n') && always {
                    return Err(Unfit(index));
                }
                if !always
                    && (value.contains('\n') || self.is_own_line(index) && !value.trim().is_empty())
                {
                    uncertain.push(index);
                }
                splices.push((place.clone(), value.to_owned()));
                index += 1;
                continue;
            };
            let inside = index
                ..skeleton
                    .places
                    .partition_point(|place| place.end <= position.written.end);
            let written = &skeleton.text[position.written.clone()];
            let scalar = Scalar::new(
                self.format,
                position,
                written,
                &skeleton.stand_ins[inside.clone()],
            );
            let verdict = if always {
                scalar.escape_always()
            } else {
                scalar.escape_if_needed(self.is_own_line(index))
            };
            let text = match verdict {
                Verdict::Sound(text) => text,
                Verdict::Uncertain(text) => {
                    uncertain.push(self.most_awkward(inside.clone()));
                    text
                }
                Verdict::Unfit => return Err(Unfit(self.most_awkward(inside))),
            };
            splices.push((position.written.clone(), text));
            index = inside.end;
        }
        let text = spliced(&skeleton.text, splices);
        if !self.parses(&text) {
            return Err(Unfit(
                uncertain
                    .first()
                    .copied()
                    .unwrap_or_else(|| self.most_awkward(0..self.ranges.len())),
            ));
        }
        Ok(Fitted { text, uncertain })
    }

    fn skeleton(&self, attempt: Attempt, stem: &str) -> Skeleton<'t> {
        let mut skeleton = Skeleton {
            text: String::new(),
            places: Vec::new(),
            stand_ins: Vec::new(),
        };
        let width = self.ranges.len().to_string().len();
        let mut end = 0;
        for (index, range) in self.ranges.iter().enumerate() {
            let value = self.value(index);
            let digits = match attempt {
                Attempt::WithoutOwnLines if self.is_own_line(index) => String::new(),
                Attempt::OnlyAwkward if self.is_own_line(index) || self.is_simple(index) => {
                    value.to_owned()
                }
                _ => format!("{stem}{index:0width$}"),
            };
            skeleton.text.push_str(&self.text[end..range.start]);
            skeleton
                .places
                .push(skeleton.text.len()..skeleton.text.len() + digits.len());
            skeleton.text.push_str(&digits);
            skeleton.stand_ins.push(StandIn { digits, value });
            end = range.end;
        }
        skeleton.text.push_str(&self.text[end..]);
        skeleton
    }

    /// Digits that the file does not have.
    fn unused_stem(&self) -> String {
        let mut stem = 91_730_u64;
        while self.text.contains(&stem.to_string()) {
            stem = stem.wrapping_mul(31) % 999_999_937;
        }
        stem.to_string()
    }

    fn parses(&self, text: &str) -> bool {
        Document::parse(text, self.format).is_ok()
    }

    fn value(&self, index: usize) -> &'t str {
        &self.text[self.ranges[index].clone()]
    }

    /// Whether the value is a word that no format has to escape.
    fn is_simple(&self, index: usize) -> bool {
        let value = self.value(index);
        value.starts_with(|c: char| c.is_ascii_alphanumeric())
            && value
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b"-_./".contains(&byte))
    }

    fn is_own_line(&self, index: usize) -> bool {
        let range = &self.ranges[index];
        let before = self.text[..range.start].trim_end_matches([' ', '\t']);
        let after = self.text[range.end..].trim_start_matches([' ', '\t']);
        (before.is_empty() || before.ends_with('\n'))
            && (after.is_empty() || after.starts_with(['\r', '\n']))
    }

    /// Then the values are the file.
    fn is_only_values(&self) -> bool {
        let mut end = 0;
        let has_blank_gaps = self.ranges.iter().all(|range| {
            self.text[std::mem::replace(&mut end, range.end)..range.start]
                .trim()
                .is_empty()
        });
        has_blank_gaps && self.text[end..].trim().is_empty()
    }

    /// The value to name in a message about these.
    fn most_awkward(&self, indexes: Range<usize>) -> usize {
        let not_simple = indexes.clone().find(|index| !self.is_simple(*index));
        indexes
            .clone()
            .find(|index| self.value(*index).contains(['\\', '\n', '$']))
            .or(not_simple)
            .unwrap_or(indexes.start)
    }
}
