//! JSON. Numbers stay as text, so none is rounded, and repeated keys stay, so each is noticed.

use std::fmt;

use itertools::Itertools;
use serde::Deserializer;
use serde::de::{MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::cell::{Cell, Place};
use super::grid::Grid;
use crate::{Error, Result, limits};

/// Keys under which an object may hold its table.
const WRAPPERS: [&str; 4] = ["probabilities", "table", "weights", "counts"];

enum Json {
    Leaf(Cell),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

/// The grid of a JSON text, or `None` if the text is not meant as JSON.
pub(super) fn grid(text: &str) -> Option<Result<Grid>> {
    let inner = text.trim().strip_prefix(['[', '{'])?;
    Some(match document(text) {
        // A list as Python or NumPy prints it, which may hold `1/3` or `nan`.
        Err(_) if inner.strip_suffix(']').is_some_and(|list| !list.contains(['[', ']', '{'])) => {
            let separates = |c: char| c.is_whitespace() || "[],".contains(c);
            let words = (1..).zip(text.lines()).flat_map(|(line, text)| {
                let words = text.split(separates).filter(|word| !word.is_empty());
                words.map(move |word| {
                    vec![Cell::new(word.trim_matches(['"', '\'']), Place::Line(line))]
                })
            });
            Ok(Grid { header: vec![], rows: words.collect() })
        }
        json => json.and_then(arrange),
    })
}

/// A JSON text with every number as a string of its own digits.
pub(in crate::io) fn unrounded(text: &str) -> Result<Value> {
    fn convert(json: Json) -> Result<Value> {
        Ok(match json {
            Json::Leaf(cell) => cell.text.into(),
            Json::List(items) => Value::Array(items.into_iter().map(convert).try_collect()?),
            Json::Object(entries) => {
                if let Some(key) = entries.iter().map(|(key, _)| key).duplicates().next() {
                    return Err(Error::Input(format!("the key `{key}` is repeated")));
                }
                Value::Object(
                    entries
                        .into_iter()
                        .map(|(key, value)| convert(value).map(|value| (key, value)))
                        .try_collect()?,
                )
            }
        })
    }
    convert(document(text)?)
}

fn document(text: &str) -> Result<Json> {
    let raw = serde_json::from_str(text).map_err(|cause| {
        // Python writes `NaN` and `Infinity`, which JSON lacks.
        let line = text.lines().nth(cause.line().saturating_sub(1)).unwrap_or_default();
        let rest = line.get(cause.column().saturating_sub(1)..).unwrap_or_default();
        let word = Cell::new(
            rest.split([',', '}', ']']).next().unwrap_or(rest),
            Place::Line(cause.line()),
        );
        word.weight().err().filter(|_| word.is_non_finite()).unwrap_or_else(|| invalid(cause))
    })?;
    let breaks = text.match_indices('\n').map(|(at, _)| text.as_ptr().addr() + at).collect_vec();
    parse(raw, &breaks, 0).map_err(invalid)
}

fn invalid(cause: serde_json::Error) -> Error {
    Error::Input(format!("this is not valid JSON: {cause}"))
}

/// `breaks` are the addresses of the line breaks in the text that `raw` borrows from.
fn parse(raw: &RawValue, breaks: &[usize], depth: usize) -> serde_json::Result<Json> {
    let text = raw.get();
    if depth > limits::NESTING {
        return Err(serde::de::Error::custom("it is nested too deeply"));
    }
    let child = |raw| parse(raw, breaks, depth + 1);
    let place = Place::Line(1 + breaks.partition_point(|&at| at < text.as_ptr().addr()));
    Ok(match text.as_bytes()[0] {
        b'[' => {
            Json::List(serde_json::from_str::<Vec<_>>(text)?.into_iter().map(child).try_collect()?)
        }
        b'{' => {
            let entries = serde_json::Deserializer::from_str(text).deserialize_map(Entries)?;
            Json::Object(
                entries
                    .into_iter()
                    .map(|(key, raw)| child(raw).map(|value| (key, value)))
                    .try_collect()?,
            )
        }
        b'"' => Json::Leaf(Cell::new(&serde_json::from_str::<String>(text)?, place)),
        _ => Json::Leaf(Cell::new(text, place)),
    })
}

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

fn arrange(json: Json) -> Result<Grid> {
    match json {
        Json::Leaf(cell) => Ok(Grid { header: vec![], rows: vec![vec![cell]] }),
        Json::List(items) => {
            let mut grid = Grid::default();
            for item in items {
                let Json::Object(mut record) = item else {
                    grid.rows.push(item.leaves());
                    continue;
                };
                if grid.header.is_empty() {
                    grid.header = record.iter().map(|(key, _)| key.clone()).collect();
                }
                record.sort_by_key(|(key, _)| grid.header.iter().position(|name| name == key));
                let same_keys = record.iter().map(|(key, _)| key).eq(&grid.header);
                let row = Json::Object(record).leaves();
                if let (false, Some(cell)) = (same_keys, row.first()) {
                    return Err(cell.error("this record's keys differ from the first one's"));
                }
                grid.rows.push(row);
            }
            Ok(grid)
        }
        Json::Object(entries) => arrange_object(entries),
    }
}

/// Columns by name, a table under a known key, or weights by state.
fn arrange_object(mut entries: Vec<(String, Json)>) -> Result<Grid> {
    let nested = |(_, value): &(String, Json)| !matches!(value, Json::Leaf(_));
    if entries.len() > 1 && entries.iter().all(nested) {
        let (header, columns): (Vec<_>, Vec<_>) =
            entries.into_iter().map(|(key, value)| (key, value.leaves())).unzip();
        let length = columns.iter().map(Vec::len).max().unwrap_or(0);
        let row = |i: usize| columns.iter().filter_map(|column| column.get(i).cloned()).collect();
        return Ok(Grid { header, rows: (0..length).map(row).collect() });
    }
    let wraps = |entry: &(String, Json)| {
        nested(entry) && (entries.len() == 1 || WRAPPERS.contains(&entry.0.as_str()))
    };
    if let Some(index) = entries.iter().position(wraps) {
        return arrange(entries.swap_remove(index).1);
    }
    let row = |(key, value): (String, Json)| {
        let mut cells = value.leaves();
        cells.insert(0, Cell::new(&key, cells.first().map_or(Place::Line(1), |cell| cell.place)));
        cells
    };
    Ok(Grid {
        header: vec!["state".into(), "weight".into()],
        rows: entries.into_iter().map(row).collect(),
    })
}

impl Json {
    fn leaves(self) -> Vec<Cell> {
        match self {
            Self::Leaf(cell) => vec![cell],
            Self::List(items) => items.into_iter().flat_map(Self::leaves).collect(),
            Self::Object(entries) => {
                entries.into_iter().flat_map(|(_, value)| value.leaves()).collect()
            }
        }
    }
}
