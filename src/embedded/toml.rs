//! TOML. Values are replaced by their spans, because toml_edit's own writer respells line breaks and dotted keys.

use std::ops::Range;

use toml_edit::visit::{Visit, visit_value};
use toml_edit::{Document, Item, Key, Table, TableLike};

use super::lines;
use super::spelling::{PartlyEdited, Respellings, respell_string};
use crate::diagnostics::Result;
use crate::yaml::{Kind, SyntaxError, Value, add_in_brackets, scalar};

fn parse(text: &str) -> Result<Document<&str>, SyntaxError> {
    Document::parse(text).map_err(|error| {
        SyntaxError::at(
            text,
            error.span().unwrap_or_default().start,
            error.message(),
        )
    })
}

pub fn read(text: &str) -> Result<Value, SyntaxError> {
    Ok(of_table(parse(text)?.as_table()))
}

/// Where each value that is no list or table is written, with its text and whether it is in a list.
pub fn scalars(text: &str) -> Result<Vec<(Range<usize>, String, bool)>, SyntaxError> {
    #[derive(Default)]
    struct Scalars {
        found: Vec<(Range<usize>, String, bool)>,
        is_in_list: bool,
    }
    impl Visit<'_> for Scalars {
        fn visit_value(&mut self, value: &toml_edit::Value) {
            if value.is_array() || value.is_inline_table() {
                let outer = std::mem::replace(&mut self.is_in_list, value.is_array());
                visit_value(self, value);
                self.is_in_list = outer;
            } else if let (Some(span), Value::Scalar(_, text)) = (value.span(), of_value(value)) {
                self.found.push((span, text, self.is_in_list));
            }
        }
    }
    let mut scalars = Scalars::default();
    scalars.visit_table(parse(text)?.as_table());
    scalars.found.sort_by_key(|(range, ..)| range.start);
    Ok(scalars.found)
}

fn of_table(table: &dyn TableLike) -> Value {
    Value::map(table.iter().map(|(key, item)| (key, of_item(item))))
}

fn of_item(item: &Item) -> Value {
    match item {
        Item::None => Value::null(),
        Item::Value(value) => of_value(value),
        Item::Table(table) => of_table(table),
        Item::ArrayOfTables(tables) => {
            Value::List(tables.iter().map(|table| of_table(table)).collect())
        }
    }
}

fn of_value(value: &toml_edit::Value) -> Value {
    use toml_edit::Value as Toml;
    match value {
        Toml::String(text) => text.value().as_str().into(),
        Toml::Integer(number) => (*number.value()).into(),
        Toml::Float(number) => Value::Scalar(Kind::Float, format!("{:?}", number.value())),
        Toml::Boolean(flag) => (*flag.value()).into(),
        Toml::Datetime(time) => time.value().to_string().into(),
        Toml::Array(elements) => Value::List(elements.iter().map(of_value).collect()),
        Toml::InlineTable(table) => of_table(table),
    }
}

/// What has no place to go, such as a string in place of a `[table]`, is left out and fails when the text is read back.
pub fn write(text: &str, wanted: &Value, parts: &Respellings<'_>) -> Result<String> {
    let document = parse(text)?;
    let mut writer = Writer {
        text,
        parts,
        splices: Vec::new(),
    };
    writer.section(document.as_table(), wanted, &[])?;
    Ok(super::text::spliced(text, writer.splices))
}

struct Writer<'s> {
    text: &'s str,
    parts: &'s Respellings<'s>,
    splices: Vec<(Range<usize>, String)>,
}

impl Writer<'_> {
    /// A table that has a header, or could be given one, at `path`.
    fn section(&mut self, table: &Table, wanted: &Value, path: &[String]) -> Result<()> {
        let added = self.members(table, wanted, path, "")?;
        let newline = super::text::line_break(self.text);
        let has_header = !path.is_empty() && !table.is_implicit();
        let header_end = if has_header {
            table.span().map(|span| span.end)
        } else {
            None
        };
        let last_value = table
            .get_values()
            .iter()
            .filter_map(|(_, value)| value.span())
            .map(|span| span.end)
            .max();
        let joined = added.join(newline);
        let (at, text) = match last_value.or(header_end) {
            _ if added.is_empty() => return Ok(()),
            Some(end) => (
                lines::line_end(self.text, end),
                format!("{newline}{joined}"),
            ),
            None if path.is_empty() => (lines::start(self.text), format!("{joined}{newline}")),
            None => (
                self.text.len(),
                format!("{newline}[{}]{newline}{joined}{newline}", path.join(".")),
            ),
        };
        self.splices.push((at..at, text));
        Ok(())
    }

    /// Replaces the values that changed, and returns a `key = value` for each new one.
    fn members(
        &mut self,
        table: &dyn TableLike,
        wanted: &Value,
        path: &[String],
        dotted: &str,
    ) -> Result<Vec<String>> {
        let mut added = Vec::new();
        for (name, value) in wanted.entries() {
            let key = Key::new(name).to_string();
            let path = [path, std::slice::from_ref(&key)].concat();
            match table.get(name) {
                None => added.push(format!("{dotted}{key} = {}", spelled(value, "")?)),
                Some(item) if of_item(item) == *value => {}
                Some(item) => {
                    match (item, item.as_table_like().filter(|table| table.is_dotted())) {
                        (_, Some(table)) => added.extend(self.members(
                            table,
                            value,
                            &path,
                            &format!("{dotted}{key}."),
                        )?),
                        (Item::Value(old), _) => self.value(old, value)?,
                        (Item::Table(table), _) => self.section(table, value, &path)?,
                        (Item::ArrayOfTables(tables), _) => {
                            for (table, value) in tables.iter().zip(value.elements()) {
                                self.section(table, value, &path)?;
                            }
                            self.add_tables(
                                &value.elements()[tables.len().min(value.elements().len())..],
                                &path,
                            )?;
                        }
                        (Item::None, _) => {}
                    }
                }
            }
        }
        Ok(added)
    }

    fn add_tables(&mut self, tables: &[Value], path: &[String]) -> Result<()> {
        let newline = super::text::line_break(self.text);
        let end = self.text.len();
        for table in tables {
            let lines: String = self
                .members(&Table::new(), table, path, "")?
                .iter()
                .map(|line| format!("{line}{newline}"))
                .collect();
            self.splices.push((
                end..end,
                format!("{newline}[[{}]]{newline}{lines}", path.join(".")),
            ));
        }
        Ok(())
    }

    fn value(&mut self, old: &toml_edit::Value, wanted: &Value) -> Result<()> {
        use toml_edit::Value as Toml;
        let (added, last) = match (old, wanted) {
            _ if of_value(old) == *wanted => return Ok(()),
            (Toml::Array(old), Value::List(new)) if !old.is_empty() && new.len() >= old.len() => {
                for (old, new) in old.iter().zip(new) {
                    self.value(old, new)?;
                }
                let added = new[old.len()..]
                    .iter()
                    .map(|value| spelled(value, ""))
                    .collect::<Result<Vec<_>>>()?;
                (
                    added,
                    old.iter()
                        .filter_map(Toml::span)
                        .max_by_key(|span| span.end),
                )
            }
            (Toml::InlineTable(old), Value::Map(_))
                if !old.is_empty() && old.iter().all(|(key, _)| wanted.get(key).is_some()) =>
            {
                let last = old
                    .get_values()
                    .iter()
                    .filter_map(|(_, value)| value.span())
                    .max_by_key(|span| span.end);
                (self.members(old, wanted, &[], "")?, last)
            }
            _ => {
                let span = old.span().ok_or_else(|| super::text::unwritable("TOML"))?;
                let stays_time = old.is_datetime()
                    && wanted
                        .text()
                        .is_some_and(|text| text.parse::<toml_edit::Datetime>().is_ok());
                let written = &self.text[span.clone()];
                let edited = old
                    .as_str()
                    .zip(wanted.text())
                    .and_then(|(old, new)| self.parts.get(old, new));
                let text = match (
                    edited.and_then(|edited| respelled(edited, written)),
                    wanted.text(),
                ) {
                    (Some(text), _) => text,
                    (_, Some(time)) if stays_time => time.to_owned(),
                    _ => spelled(wanted, written)?,
                };
                self.splices.push((span, text));
                return Ok(());
            }
        };
        for (at, text) in last
            .into_iter()
            .flat_map(|last| add_in_brackets(self.text, last, " ", &added))
        {
            self.splices.push((
                at..at,
                text.replace('\n', super::text::line_break(self.text)),
            ));
        }
        Ok(())
    }
}

fn respelled(edited: &PartlyEdited, written: &str) -> Option<String> {
    let quotes = if written.starts_with("\"\"\"") || written.starts_with("'''") {
        3
    } else {
        1
    };
    // A line break right after three quotes is not part of the string.
    let line_break = ["\n", "\r\n"]
        .into_iter()
        .find(|line_break| written[quotes..].starts_with(line_break));
    let text = respell_string(
        edited,
        written,
        (quotes + line_break.map_or(0, str::len), quotes),
    )?;
    text.parse::<toml_edit::Value>()
        .is_ok_and(|read| read.as_str() == Some(&edited.new))
        .then_some(text)
}

fn spelled(value: &Value, old: &str) -> Result<String> {
    Ok(match value {
        Value::Scalar(Kind::Null, _) => return Err(super::text::unwritable("TOML")),
        Value::Scalar(Kind::String, text)
            if old.starts_with('\'') && !text.contains(|c: char| c == '\'' || c.is_control()) =>
        {
            format!("'{text}'")
        }
        Value::Scalar(Kind::String, text) => scalar::double_quoted(text),
        Value::Scalar(kind, text) => scalar::canonical(*kind, text).into_owned(),
        Value::List(elements) => {
            format!(
                "[{}]",
                elements
                    .iter()
                    .map(|element| spelled(element, ""))
                    .collect::<Result<Vec<_>>>()?
                    .join(", ")
            )
        }
        Value::Map(entries) => {
            format!(
                "{{ {} }}",
                entries
                    .iter()
                    .map(|(key, value)| Ok(format!("{} = {}", Key::new(key), spelled(value, "")?)))
                    .collect::<Result<Vec<_>>>()?
                    .join(", ")
            )
        }
    })
}
