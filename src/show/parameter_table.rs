//! Parameters as a table with a row for each hidden unit or product. Text and LaTeX print the same one.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, chain};
use serde::Deserialize;
use serde_json::Value;

use crate::model::Variable;

/// The first cell of the header and of each row is a label. The other cells of a row are numbers, with
/// all their digits, or else are empty.
pub struct ParameterTable {
    /// The kind of model, and what the entries mean.
    pub view: String,
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl ParameterTable {
    /// A table with the `columns` of the units, and after them a `last` one, such as the biases.
    fn new(view: String, columns: Vec<String>, last: &str, rows: Vec<Vec<String>>) -> Self {
        Self { view, header: chain!([String::new()], columns, [last.into()]).collect(), rows }
    }
}

/// The keys of an answer or a witness that can hold a table.
pub const KEYS: [&str; 4] = ["parameters", "approximate_parameters", "direction", "decomposition"];

/// The table under one of the [`KEYS`] of `holder`. Its columns are named after the user's `variables`.
pub fn of(holder: &Value, key: &str, variables: &[Variable]) -> Option<ParameterTable> {
    let names = Names { variables, face: holder["face"].as_str() };
    let held = holder.get(key)?;
    match key {
        "direction" => {
            let start = holder.get("parameters").or(holder.get("approximate_parameters"))?;
            direction(&Vec::deserialize(held).ok()?, start.get("means").is_some(), &names)
        }
        "decomposition" => Some(Decomposition::deserialize(held).ok()?.table(&names)),
        _ => Written::deserialize(held).ok()?.table(&names),
    }
}

/// The names of the visible units.
struct Names<'a> {
    variables: &'a [Variable],
    /// A witness on a face, such as `*+*`, has units for the `*` bits alone.
    face: Option<&'a str>,
}

impl Names<'_> {
    /// The user's variable behind each of `count` units, with its name. A unit without one is named
    /// `x1`, `x2`, ….
    fn units(&self, count: usize) -> Vec<(Option<&Variable>, String)> {
        let kept = self.face.map(|face| face.bytes().positions(|at| at == b'*').collect_vec());
        let bits = kept.filter(|bits| bits.len() == count).unwrap_or((0..count).collect());
        let unit = |bit: usize| match self.variables.get(bit) {
            Some(variable) => (Some(variable), variable.name.clone()),
            None => (None, format!("x{}", bit + 1)),
        };
        bits.into_iter().map(unit).collect()
    }

    fn of_bits(&self, count: usize) -> Vec<String> {
        self.units(count).into_iter().map(|(_, name)| name).collect()
    }

    /// A column such as `Class=2nd` for each state of each unit, from the state `first` on.
    fn of_states(&self, states: &[usize], first: usize) -> Vec<String> {
        let mut columns = Vec::new();
        for ((variable, name), &count) in self.units(states.len()).into_iter().zip(states) {
            for state in first..count {
                let level = variable.and_then(|variable| variable.levels.get(state)).cloned();
                columns.push(format!("{name}={}", level.unwrap_or(state.to_string())));
            }
        }
        columns
    }
}

/// The keys of every view in `docs/parameters.md`. The view is told by which keys are present.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Written {
    form: Option<String>,
    weights: Option<Vec<Vec<Value>>>,
    edges: Option<Vec<(usize, usize, Value)>>,
    visible_bias: Vec<Value>,
    hidden_bias: Vec<Value>,
    mixture_weights: Vec<Value>,
    means: Vec<Vec<Value>>,
    experts: Vec<Written>,
    states: Option<Vec<usize>>,
    hidden_states: Option<usize>,
}

const VISIBLE_BIAS: &str = "visible bias";

impl Written {
    fn table(&self, names: &Names) -> Option<ParameterTable> {
        match (&self.weights, &self.edges) {
            (Some(weights), _) => Some(self.rbm(weights, names)),
            (_, Some(edges)) => Some(self.machine(edges, names)),
            _ => self.mixtures(names),
        }
    }

    fn form(&self) -> &'static str {
        match self.form.as_deref() {
            Some("multiplicative") => "multiplicative form: exp(θ), for states 0 and 1",
            Some("spin") => "spin form: θ, for states −1 and 1",
            Some("tropical") => "tropical form: θ, in max-plus arithmetic",
            _ => "additive form: θ, for states 0 and 1",
        }
    }

    fn rbm(&self, weights: &[Vec<Value>], names: &Names) -> ParameterTable {
        let (view, columns) = match &self.states {
            Some(states) => (
                "RBM, multiplicative form: exp(θ), for each state of a unit but its first".into(),
                names.of_states(states, 1),
            ),
            None => (format!("RBM, {}", self.form()), names.of_bits(self.visible_bias.len())),
        };
        let label = |row: usize| match self.hidden_states {
            Some(states @ 3..) => {
                format!("{}={}", hidden_unit(row / (states - 1)), row % (states - 1) + 1)
            }
            _ => hidden_unit(row),
        };
        let units = weights.iter().zip(&self.hidden_bias).enumerate();
        let units = units.map(|(at, (weights, bias))| row(label(at), chain!(weights, [bias])));
        let biases = row(VISIBLE_BIAS.into(), chain!(&self.visible_bias, [&Value::Null]));
        ParameterTable::new(view, columns, "bias", units.chain([biases]).collect())
    }

    /// An edge stands in the row of its later unit and the column of its earlier one. So a visible unit
    /// has a row, or a hidden unit a column, only if an edge within its layer needs it.
    fn machine(&self, edges: &[(usize, usize, Value)], names: &Names) -> ParameterTable {
        let visible = self.visible_bias.len();
        let hidden_names = (0..self.hidden_bias.len()).map(hidden_unit);
        let names = chain!(names.of_bits(visible), hidden_names).collect_vec();
        let weights: BTreeMap<_, _> =
            edges.iter().map(|(a, b, weight)| ((*a.max(b), *a.min(b)), weight)).collect();
        let (later, earlier): (BTreeSet<_>, BTreeSet<_>) = weights.keys().copied().unzip();
        let rows = (0..names.len()).filter(|unit| *unit >= visible || later.contains(unit));
        let columns = (0..names.len()).filter(|unit| *unit < visible || earlier.contains(unit));
        let columns = columns.collect_vec();

        let units = rows.map(|unit| {
            let weights = columns.iter().map(|&other| weights.get(&(unit, other)).copied());
            let bias = unit.checked_sub(visible).and_then(|at| self.hidden_bias.get(at));
            row(names[unit].clone(), weights.chain([bias]).map(|at| at.unwrap_or(&Value::Null)))
        });
        let biases = self.visible_bias.iter().pad_using(columns.len() + 1, |_| &Value::Null);
        let rows = units.chain([row(VISIBLE_BIAS.into(), biases)]).collect();
        let view = format!("Boltzmann machine, {}; a blank is no edge", self.form());
        let columns = columns.iter().map(|&at| names[at].clone()).collect();
        ParameterTable::new(view, columns, "bias", rows)
    }

    /// The table of a mixture, or of an RBM that is written as one mixture for each hidden unit.
    fn mixtures(&self, names: &Names) -> Option<ParameterTable> {
        let (model, mixtures) = match &self.experts[..] {
            [] => ("mixture of products", std::slice::from_ref(self)),
            experts => ("RBM, as a product of mixtures", experts),
        };
        let mut rows = Vec::new();
        for (unit, mixture) in mixtures.iter().enumerate() {
            let unit = (!self.experts.is_empty()).then_some(unit);
            let products = mixture.means.iter().zip(&mixture.mixture_weights);
            for (at, (means, weight)) in products.enumerate() {
                rows.push(row(product(unit, at), chain!(means, [weight])));
            }
        }
        let bits = mixtures[0].means.first()?.len();
        let (columns, event) = match &self.states {
            Some(states) => (names.of_states(states, 1), "of each level but the first"),
            None => (names.of_bits(bits), "that each bit is 1"),
        };
        Some(ParameterTable::new(
            format!("{model}: the probability {event}"),
            columns,
            "weight",
            rows,
        ))
    }
}

/// The direction in which the logarithms of a witness's parameters grow.
fn direction(rows: &[Vec<Value>], is_mixture: bool, names: &Names) -> Option<ParameterTable> {
    let bits = rows.first()?.len().checked_sub(1)?;
    let label = |at: usize| match is_mixture {
        true => product(None, at),
        false if at + 1 == rows.len() => VISIBLE_BIAS.into(),
        false => hidden_unit(at),
    };
    let growing = if is_mixture { "each product's odds and coefficient" } else { "the parameters" };
    let view = format!("the rates at which the logarithms of {growing} grow");
    let rows = rows.iter().enumerate().map(|(at, rates)| row(label(at), rates)).collect();
    Some(ParameterTable::new(view, names.of_bits(bits), "constant", rows))
}

/// A member of RBM(3,2) or M(3,3), as its answer writes it.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Decomposition {
    Mixture(Vec<Product>),
    Hadamard(Vec<Vec<Product>>),
}

#[derive(Deserialize)]
struct Product {
    weight: Value,
    factors: Vec<[Value; 2]>,
}

impl Decomposition {
    fn table(&self, names: &Names) -> ParameterTable {
        let rows = |unit: Option<usize>, products: &[Product]| {
            let one = |(at, Product { weight, factors }): (usize, &Product)| {
                row(product(unit, at), chain!(factors.as_flattened(), [weight]))
            };
            products.iter().enumerate().map(one).collect_vec()
        };
        let (model, rows) = match self {
            Self::Mixture(products) => ("mixture of products", rows(None, products)),
            Self::Hadamard(units) => (
                "Hadamard product of mixtures",
                units.iter().enumerate().flat_map(|(at, unit)| rows(Some(at), unit)).collect(),
            ),
        };
        let view = format!("{model}: the probability of each state of each bit");
        ParameterTable::new(view, names.of_states(&[2; 3], 0), "weight", rows)
    }
}

fn hidden_unit(at: usize) -> String {
    format!("h{}", at + 1)
}

/// The label of a product, which may belong to the mixture of one hidden unit.
fn product(unit: Option<usize>, at: usize) -> String {
    let owner = unit.map(|unit| hidden_unit(unit) + ", ").unwrap_or_default();
    format!("{owner}product {}", at + 1)
}

fn row<'a>(label: String, entries: impl IntoIterator<Item = &'a Value>) -> Vec<String> {
    let written = |entry: &Value| match entry {
        Value::Null => String::new(),
        Value::String(exact) => exact.clone(),
        // A float that is a whole number needs no point.
        float => float.to_string().trim_end_matches(".0").into(),
    };
    chain!([label], entries.into_iter().map(written)).collect()
}
