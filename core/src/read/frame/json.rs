//! JSON, and lists as programs print them. Numbers are kept as text so that they are not rounded, and
//! repeated keys are kept so that they can be reported.

use std::fmt;

use itertools::Itertools;
use serde::Deserializer;
use serde::de::{MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Cell, Frame, Origin, Place, Rows};
use crate::error::{Error, Result};

/// Keys under which an object may hold its table.
const WRAPPERS: [&str; 4] = ["probabilities", "table", "weights", "counts"];

const ROW_NAMES: &str = "_row";

/// One level of a value. Its items are parsed on demand, so a large matrix needs no tree in memory.
enum Json<'a> {
    Leaf(String),
    List(Vec<&'a RawValue>),
    Object(Vec<(String, &'a RawValue)>),
}

/// The frame of a text that begins with `[` or `{`, and is within the limit on nesting.
pub(super) fn frame<'a>(text: &str) -> Result<Frame<'a>> {
    // A set as papers write it is a list in other brackets.
    let Some(set) = text.trim().strip_prefix('{').filter(|list| !list.contains(':')) else {
        return of_list(text);
    };
    let unclosed = || Place::line(1).error("the set begins with `{`, but does not end with `}`");
    let list = set.strip_suffix('}').ok_or_else(unclosed)?.replace('(', "[").replace(')', "]");
    let frame = of_list(&format!("[{list}]"))?;
    Ok(Frame { origin: Origin::Braces, shape: Vec::new(), ..frame })
}

fn of_list<'a>(text: &str) -> Result<Frame<'a>> {
    let mut frame = Frame::bare(Origin::Structured, Rows::new("line"));
    let list = text.trim().get(1..).and_then(|list| list.strip_suffix(']'));
    match document(text) {
        Ok(raw) => Arranger { text, frame: &mut frame, offset: 0, line: 1 }.arrange(raw)?,
        // A list as Python or NumPy prints it, which may hold `1/3` or `nan`.
        Err(_) if list.is_some_and(|list| !list.contains(['[', ']', '{'])) => {
            for (number, line) in (1..).zip(text.lines()) {
                let words = line.split(|c: char| c.is_whitespace() || "[],".contains(c));
                for word in words.filter(|word| !word.is_empty()) {
                    frame.rows.push(number, [word.trim_matches(['"', '\''])]);
                }
            }
        }
        Err(error) => return Err(error),
    }
    Ok(frame)
}

/// A JSON text with every number as a string of its own digits.
pub(in crate::read) fn unrounded(text: &str) -> Result<Value> {
    fn convert(raw: &RawValue) -> Result<Value> {
        Ok(match Json::of(raw)? {
            Json::Leaf(text) => text.trim().replace('−', "-").into(),
            Json::List(items) => Value::Array(items.into_iter().map(convert).try_collect()?),
            Json::Object(entries) => {
                if let Some(key) = entries.iter().map(|(key, _)| key).duplicates().next() {
                    return Err(Error::Input(format!("the key `{key}` is repeated")));
                }
                let entry = |(key, raw)| convert(raw).map(|value| (key, value));
                Value::Object(entries.into_iter().map(entry).try_collect()?)
            }
        })
    }
    convert(document(text)?)
}

fn document(text: &str) -> Result<&RawValue> {
    serde_json::from_str(text).map_err(|cause| {
        // Python writes `NaN` and `Infinity`, which JSON lacks.
        let line = text.lines().nth(cause.line().saturating_sub(1)).unwrap_or_default();
        let rest = line.get(cause.column().saturating_sub(1)..).unwrap_or_default();
        match rest.split([',', '}', ']']).next().unwrap_or(rest).trim() {
            word if Cell::of(word).is_non_finite() => {
                Place::line(cause.line()).error(format!("`{word}` is not a finite number"))
            }
            _ => invalid(cause),
        }
    })
}

fn invalid(cause: serde_json::Error) -> Error {
    Error::Input(format!("this is not valid JSON: {cause}"))
}

impl<'a> Json<'a> {
    fn of(raw: &'a RawValue) -> Result<Self> {
        let text = raw.get();
        let parsed = match text.as_bytes()[0] {
            b'[' => serde_json::from_str(text).map(Self::List),
            b'{' => {
                serde_json::Deserializer::from_str(text).deserialize_map(Entries).map(Self::Object)
            }
            b'"' => serde_json::from_str(text).map(Self::Leaf),
            _ => Ok(Self::Leaf(text.into())),
        };
        parsed.map_err(invalid)
    }
}

fn leaves(raw: &RawValue) -> Result<Vec<String>> {
    match Json::of(raw)? {
        Json::Leaf(text) => Ok(vec![text]),
        Json::List(items) => items.into_iter().map(leaves).flatten_ok().collect(),
        Json::Object(entries) => {
            entries.into_iter().map(|(_, raw)| leaves(raw)).flatten_ok().collect()
        }
    }
}

/// The lengths of a list, of its first item, and so on inwards.
fn shape(raw: &RawValue) -> Vec<usize> {
    let Ok(Json::List(items)) = Json::of(raw) else { return Vec::new() };
    let inner = items.first().map_or_else(Vec::new, |item| shape(item));
    [vec![items.len()], inner].concat()
}

/// Collects the entries of an object in order, with any repeated keys.
struct Entries;

impl<'de> Visitor<'de> for Entries {
    type Value = Vec<(String, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'de>>(
        self,
        mut map: M,
    ) -> std::result::Result<Self::Value, M::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

/// Puts the values of a text into a frame.
struct Arranger<'a, 'f> {
    text: &'a str,
    frame: &'a mut Frame<'f>,
    /// Where the last value that was located begins. Lines are counted from there on.
    offset: usize,
    /// The line that `offset` is on.
    line: usize,
}

impl Arranger<'_, '_> {
    /// The line on which a value begins. Values must be located in the order of the text.
    fn line(&mut self, raw: &RawValue) -> usize {
        let offset = raw.get().as_ptr().addr() - self.text.as_ptr().addr();
        self.line += self.text[self.offset..offset].matches('\n').count();
        self.offset = offset;
        self.line
    }

    fn arrange(&mut self, raw: &RawValue) -> Result<()> {
        let items = match Json::of(raw)? {
            Json::Object(entries) => return self.arrange_object(entries),
            Json::List(items) => items,
            Json::Leaf(_) => vec![raw],
        };
        let records = items.iter().filter(|item| item.get().starts_with('{'));
        for record in records.map(|&item| Json::of(item)) {
            let Json::Object(record) = record? else { continue };
            let keys = record.into_iter().map(|(key, _)| key);
            let new_keys = keys.filter(|key| !self.frame.header.contains(key)).collect_vec();
            self.frame.header.extend(new_keys);
        }
        // R's jsonlite puts the row names last, and leaves a missing value out.
        self.frame.header.sort_by_key(|key| key != ROW_NAMES);
        for &item in &items {
            let line = self.line(item);
            let cells = match Json::of(item)? {
                Json::Object(record) => {
                    if let Some(key) = record.iter().map(|(key, _)| key).duplicates().next() {
                        return Err(Place::line(line).error(format!("the key `{key}` is repeated")));
                    }
                    let value = |name: &String| {
                        let entry = record.iter().find(|(key, _)| key == name);
                        entry.map_or(Ok(vec![String::new()]), |(_, raw)| leaves(raw))
                    };
                    self.frame.header.iter().map(value).flatten_ok().try_collect()?
                }
                _ => leaves(item)?,
            };
            if !cells.is_empty() {
                self.frame.rows.push(line, cells);
            }
        }
        self.frame.header.iter_mut().filter(|key| *key == ROW_NAMES).for_each(String::clear);
        let shape = shape(raw);
        // The shape is that of the first entries alone, so ragged lists can make its product huge.
        let width = shape.iter().skip(1).fold(1_usize, |width, &size| width.saturating_mul(size));
        if self.frame.header.is_empty() && self.frame.rows.width() == Some(width) {
            self.frame.shape = shape;
        }
        let first = items.first().map_or("", |item| item.get()).trim_matches(['[', ']', ' ', '\n']);
        self.frame.quoted = first.starts_with('"') && !first.ends_with('"');
        Ok(())
    }

    /// An object holds columns by name, a table under a known key, or weights by state.
    fn arrange_object(&mut self, entries: Vec<(String, &RawValue)>) -> Result<()> {
        let is_nested = |(_, raw): &&(String, &RawValue)| raw.get().starts_with(['[', '{']);
        let mut nested = entries.iter().filter(is_nested);
        if entries.len() > 1 && nested.clone().count() == entries.len() {
            return self.arrange_columns(entries);
        }
        let is_table = |key: &str| entries.len() == 1 || WRAPPERS.contains(&key);
        if let Some((_, raw)) = nested.find(|(key, _)| is_table(key)) {
            return self.arrange(raw);
        }
        self.frame.header = vec!["state".into(), "weight".into()];
        for (key, raw) in entries {
            let line = self.line(raw);
            self.frame.rows.push(line, [key].into_iter().chain(leaves(raw)?));
        }
        Ok(())
    }

    /// Each column is a list or, as pandas writes it, an object whose keys label the rows.
    fn arrange_columns(&mut self, entries: Vec<(String, &RawValue)>) -> Result<()> {
        let labels = |raw| match Json::of(raw) {
            Ok(Json::Object(cells)) => cells.into_iter().map(|(label, _)| label).collect(),
            _ => Vec::new(),
        };
        let line = self.line(entries[0].1);
        let Ok(index) = entries.iter().map(|(_, raw)| labels(raw)).all_equal_value() else {
            return Err(Place::line(line).error("the columns have different labels for their rows"));
        };
        let is_number = |text: &String| text.parse::<usize>().is_ok();
        if entries.iter().all(|(key, _)| is_number(key)) && !index.iter().all(is_number) {
            let cause =
                "the outer keys may be rows or columns; save the table as records, or as CSV";
            return Err(Place::line(line).error(cause));
        }
        let mut columns = Vec::from_iter((!index.is_empty()).then_some(index));
        self.frame.header.resize(columns.len(), String::new());
        for (name, raw) in entries {
            self.frame.header.push(name);
            columns.push(leaves(raw)?);
        }
        for at in 0..columns.iter().map(Vec::len).max().unwrap_or(0) {
            self.frame.rows.push(line, columns.iter().filter_map(|column| column.get(at)));
        }
        Ok(())
    }
}
