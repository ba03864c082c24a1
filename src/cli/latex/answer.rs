//! Chooses a paragraph, a list, a matrix or a table for each key of an answer, by the shape of its JSON.

use itertools::{Itertools, chain};
use serde::Deserialize;

use super::glyph::Glyph;
use super::matrix;
use super::node::{Map, Node};
use super::paragraph::{self, LINE};
use super::phrase::Phrase;
use super::table::Table;
use crate::model::Variable;
use crate::show::parameter_table::{self, ParameterTable};

/// These keys repeat the question.
const LEFT_OUT: [&str; 2] = ["asked", "claim"];
/// These keys hold lists of sets of states.
const SETS: [&str; 3] = ["attained", "missing", "undecided"];

/// The parts of an answer, each of which can be pasted alone.
pub fn parts(json: &str) -> Vec<String> {
    let known = chain!(parameter_table::KEYS, ["face", "read"]).collect_vec();
    let root = Node::parse(json.trim(), &known).expect("answers are JSON");
    let mut parts = Vec::new();
    if let Node::Map(answer) = &root {
        Place::default().entries(answer, |_| true, &mut parts);
    }
    parts
}

/// Where a value stands in the answer.
#[derive(Clone, Default)]
struct Place<'a> {
    /// The keys that lead to it, in words.
    title: String,
    /// Under `named`, the keys of states are the user's own names, to be printed as they are.
    is_named: bool,
    variables: &'a [Variable],
}

impl Place<'_> {
    fn key(&self, key: &str) -> Self {
        let words = key.replace('_', " ");
        let title = if self.title.is_empty() { words } else { format!("{}, {words}", self.title) };
        Self { title, is_named: self.is_named || key == "named", ..*self }
    }

    fn item(&self, number: usize) -> Self {
        Self { title: format!("{} {number}", self.title), ..*self }
    }

    fn label(&self, key: &str) -> Phrase {
        Phrase::name(&if self.is_named { key.into() } else { key.replace('_', " ") })
    }

    /// A part for each entry of an object that is `wanted`.
    fn entries(&self, map: &Map, wanted: impl Fn(&str) -> bool, parts: &mut Vec<String>) {
        let read = Vec::<Variable>::deserialize(&map.known["read"]["variables"]);
        let here = Place { variables: read.as_deref().unwrap_or(self.variables), ..self.clone() };
        for (key, node) in &map.entries {
            if LEFT_OUT.contains(&key.as_str()) || !wanted(key) {
                continue;
            }
            let place = here.key(key);
            let is_table = parameter_table::KEYS.contains(&key.as_str());
            match is_table.then(|| parameter_table::of(&map.known, key, here.variables)).flatten() {
                Some(table) => parts.push(place.parameters(table)),
                None => place.value(node, parts),
            }
        }
    }

    fn value(&self, node: &Node, parts: &mut Vec<String>) {
        match node {
            Node::Null => {}
            Node::Scalar(phrase) => parts.push(paragraph::titled(&self.title, phrase)),
            Node::Map(map) => match self.pairs(map) {
                Some(table) => parts.push(self.table(table)),
                None => self.entries(map, |_| true, parts),
            },
            Node::List(items) if items.is_empty() => {}
            Node::List(items) => {
                if let Some(entries) = node.scalars() {
                    parts.push(self.list(entries));
                } else if let Some(rows) = items.iter().map(Node::scalars).collect() {
                    parts.push(self.rows(rows));
                } else if let Some(maps) = items.iter().map(Node::map).collect::<Option<Vec<_>>>() {
                    self.records(&maps, parts);
                } else {
                    for (number, item) in (1..).zip(items) {
                        self.item(number).value(item, parts);
                    }
                }
            }
        }
    }

    fn table(&self, table: Table) -> String {
        paragraph::above(&self.title, &Phrase::default(), &table.latex())
    }

    fn parameters(&self, ParameterTable { view, header, rows }: ParameterTable) -> String {
        let cell = |(column, cell): (usize, &String)| match column {
            1.. if !cell.is_empty() => Phrase::number(cell),
            _ => Phrase::name(cell),
        };
        let table = Table {
            header: header.iter().map(|name| Phrase::name(name)).collect(),
            rows: rows.iter().map(|row| row.iter().enumerate().map(cell).collect()).collect(),
            is_labelled: true,
        };
        paragraph::above(&self.title, &Phrase::text(&view), &table.latex())
    }

    /// An object of scalars, as a table of its keys and their values.
    fn pairs(&self, map: &Map) -> Option<Table> {
        let row = |(key, node): (&String, &Node)| Some(vec![self.label(key), node.scalar()?]);
        let rows: Vec<_> = map.entries.iter().map(row).collect::<Option<_>>()?;
        (!rows.is_empty()).then_some(Table { header: Vec::new(), rows, is_labelled: true })
    }

    fn list(&self, mut entries: Vec<Phrase>) -> String {
        let count = entries.len();
        if entries.iter().all(|entry| entry.is_number) {
            let vector = Phrase::join(entries.clone(), ",").within(["(", ")"]);
            if vector.width() <= LINE {
                return paragraph::titled(&self.title, &vector);
            }
        }
        // Each probability is labelled with its state, since nobody could find one by counting.
        if self.title == "probabilities" && count.is_power_of_two() {
            let bits = count.ilog2() as usize;
            let named = |(state, entry): (usize, Phrase)| {
                let name = format!("$p({state:0bits$b}) = {{}}$");
                entry.after(&Glyph::new(name, 2.7 + 0.5 * bits as f64))
            };
            entries = entries.into_iter().enumerate().map(named).collect();
        }
        paragraph::list(&self.title, entries)
    }

    /// Lists of scalars become a matrix if they are equally long lists of numbers and are not sets.
    /// Otherwise each gets a numbered line.
    fn rows(&self, rows: Vec<Vec<Phrase>>) -> String {
        let are_sets = SETS.contains(&self.title.as_str());
        let is_rectangular = rows.iter().map(Vec::len).all_equal() && !rows[0].is_empty();
        if !are_sets && is_rectangular && rows.iter().flatten().all(|entry| entry.is_number) {
            return matrix::titled(&self.title, rows);
        }
        let brackets = if are_sets { ["{", "}"] } else { ["(", ")"] };
        let line = |(number, row): (usize, Vec<Phrase>)| {
            let entries = Phrase::join(row, ",").within(brackets);
            Phrase::join([Phrase::text(&format!("{number}.")), entries], "")
        };
        paragraph::lines(&self.title, (1..).zip(rows).map(line))
    }

    /// Objects as the rows of a table. What is too deeply nested for a cell follows the table.
    fn records(&self, maps: &[&Map], parts: &mut Vec<String>) {
        let keys = maps.iter().flat_map(|map| map.entries.keys()).unique();
        let cells = |key: &String| -> Option<Vec<Phrase>> {
            let of = |map: &&Map| map.entries.get(key).map_or(Some(Phrase::default()), cell);
            maps.iter().map(of).collect()
        };
        let (names, columns): (Vec<_>, Vec<_>) =
            keys.filter_map(|key| Some((key.as_str(), cells(key)?))).unzip();
        let is_nested = |key: &str| !names.contains(&key);
        if !columns.is_empty() {
            let row = |at: usize| columns.iter().map(|column| column[at].clone()).collect();
            let mut table = Table {
                header: names.iter().map(|key| self.label(key)).collect(),
                rows: (0..maps.len()).map(row).collect(),
                is_labelled: false,
            };
            // The rows are numbered, since the title of each nested part refers to its row by number.
            if maps.iter().any(|map| map.entries.keys().any(|key| is_nested(key))) {
                table = table.numbered();
            }
            parts.push(self.table(table));
        }
        for (number, map) in (1..).zip(maps) {
            self.item(number).entries(map, is_nested, parts);
        }
    }
}

/// The content of a cell, if the node is a scalar or a short list of them. A list of stacked
/// fractions is left out, since they would touch if the cell wrapped.
fn cell(node: &Node) -> Option<Phrase> {
    let fits = |list: &Phrase| list.width() <= LINE && !list.is_stacked;
    let list = || Some(Phrase::join(node.scalars()?, ",")).filter(fits);
    node.scalar().or_else(list)
}
