//! `bounds`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::Deserialize;

use crate::ask::prelude::*;
use crate::ask::{by_name, plain_input};
use crate::bounds::{self, Bound, Categorical, Sides};
use crate::job::parallel;
use crate::model::Tensor;
use crate::show::decimal;

question! {
    /// What are the best known bounds on a quantity, and what are their sources?
    pub struct BoundsQuestion -> BoundsFinding {
        /// One of: universal N, tropical N, interactions N K, divergence N M, mixture N M, strong-modes N K.
        quantity: Quantity as Argument("QUANTITY"),
        /// The number of bits, or a range such as 3..12. Leave it out if `states` is given.
        #[serde(skip_serializing_if = "Option::is_none")]
        bits: Option<Span> as Argument("N") = None,
        /// The second number or range, if the quantity has one.
        #[serde(skip_serializing_if = "Option::is_none")]
        size: Option<Span> as Argument("SIZE") = None,
        /// The number of states of each visible variable, such as 3,3,2.
        #[serde(skip_serializing_if = "Option::is_none")]
        states: Option<Vec<usize>> as Flag("LIST") = None,
        /// The number of states of each hidden unit.
        hidden_states: usize as Flag("S") = 2,
        /// The unit of divergences: bits or nats.
        unit: Unit as Flag("UNIT") = Unit::Bits,
    }

    /// Asks about `quantity` for binary units. Set `bits` or `states`, and `size` if it has one.
    pub fn new(quantity: Quantity);

    name: "bounds",
    topic: Approximation,
    example: "universal 3..8",
    has_certificate: false,
}

/// What a bound is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Quantity {
    /// The fewest hidden units of a universal RBM.
    Universal,
    /// The fewest hidden units of a universal tropical RBM.
    Tropical,
    /// The fewest hidden units for all interactions of up to `size` bits.
    Interactions,
    /// The greatest divergence to an RBM with `size` hidden units.
    Divergence,
    /// The fewest products of a mixture that contains an RBM with `size` hidden units.
    Mixture,
    /// The most strong modes of a mixture of `size` products.
    StrongModes,
}

/// Whole numbers from one to another, written `5` or `3..12`. Both ends count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "serde_json::Value", into = "String")]
pub struct Span(pub(super) usize, pub(super) usize);

impl Span {
    fn range(self) -> RangeInclusive<usize> {
        self.0..=self.1
    }
}

impl From<usize> for Span {
    fn from(number: usize) -> Self {
        Self(number, number)
    }
}

impl FromStr for Span {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (first, last) = ["..=", "..", "-"]
            .iter()
            .find_map(|dots| text.split_once(dots))
            .unwrap_or((text, text));
        match (first.trim().parse(), last.trim().parse()) {
            (Ok(first), Ok(last)) if first <= last => Ok(Self(first, last)),
            _ => Err(Error::Input(format!(
                "`{text}` is no whole number, nor an ascending range such as 3..12"
            ))),
        }
    }
}

impl TryFrom<serde_json::Value> for Span {
    type Error = Error;

    fn try_from(value: serde_json::Value) -> Result<Self> {
        value.as_str().map_or_else(|| value.to_string().parse(), str::parse)
    }
}

impl From<Span> for String {
    fn from(Span(first, last): Span) -> Self {
        [first, last].iter().dedup().join("..")
    }
}

plain_input!(by_name: Quantity);
plain_input!(Span::from_str: Span);

/// The bounds for each pair of sizes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BoundsFinding {
    /// A row for each number of bits, and then for each second number.
    pub rows: Vec<BoundsRow>,
    /// The unit, for a divergence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<Unit>,
}

/// The bounds at one pair of sizes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BoundsRow {
    /// The number of visible variables.
    pub bits: usize,
    /// The second number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<usize>,
    /// The best lower bound.
    pub lower: Rational,
    /// The best upper bound.
    pub upper: Rational,
    /// Every lower bound that applies, the best first.
    pub lower_bounds: Vec<Bound>,
    /// Every upper bound that applies, the best first.
    pub upper_bounds: Vec<Bound>,
}

impl BoundsQuestion {
    fn variables(&self) -> Span {
        self.bits.unwrap_or_else(|| self.states.as_ref().map_or(0, Vec::len).into())
    }

    fn is_binary(&self) -> bool {
        self.states.iter().flatten().chain([&self.hidden_states]).all(|&count| count == 2)
    }

    fn sides(&self, n: usize, size: usize) -> Sides {
        crate::interrupt::heed();
        let states = &self.states.clone().unwrap_or_else(|| vec![2; n]);
        let general = Categorical { states, hidden_states: self.hidden_states };
        match (self.quantity, self.is_binary()) {
            (Quantity::Universal, false) => general.universal(),
            (Quantity::Divergence, false) => general.divergence(size),
            (Quantity::StrongModes, _) => general.strong_modes(size),
            (Quantity::Universal, _) => bounds::universal(n, false),
            (Quantity::Tropical, _) => bounds::universal(n, true),
            (Quantity::Interactions, _) => bounds::interactions(n, size),
            (Quantity::Divergence, _) => bounds::divergence(n, size),
            (Quantity::Mixture, _) => bounds::smallest_mixture(n, size),
        }
    }
}

impl Ask for BoundsQuestion {
    fn prepare(keys: &mut Keys) -> Result<()> {
        // A command's numbers go by their places, and `--states` stands for the first.
        if keys.command().is_some() && keys.has("states") && !keys.has("size") {
            keys.rename("bits", "size")?;
        }
        Ok(())
    }

    fn validate(&self) -> Result<()> {
        use Quantity::{Divergence, Interactions, StrongModes, Tropical, Universal};
        let quantity = self.quantity;
        let Span(fewest, most) = self.variables();
        let Span(first, last) = self.size.unwrap_or(1.into());
        refuse_if!(
            self.bits.is_some() == self.states.is_some(),
            "give either the number of bits or the numbers of states"
        );
        refuse_if!(
            self.size.is_some() && matches!(quantity, Universal | Tropical),
            "universality takes only one number"
        );
        refuse_if!(
            self.size.is_none() && !matches!(quantity, Universal | Tropical),
            "this quantity needs a second number"
        );
        refuse_if!(
            !self.is_binary() && !matches!(quantity, Universal | Divergence | StrongModes),
            "this bound is known for binary units only"
        );
        refuse_if!(
            quantity == StrongModes && self.hidden_states != 2,
            "a mixture has no hidden units"
        );
        refuse_if!(quantity == StrongModes && first == 0, "a mixture has at least one product");
        refuse_if!(
            quantity == Interactions && !(1..=most).contains(&first),
            "interactions have from 1 to n bits"
        );
        let general = !self.is_binary() || quantity == StrongModes;
        let bits = if general { limits::TABLE_BITS } else { limits::BOUNDED_BITS };
        [fewest, most]
            .into_iter()
            .try_for_each(|n| limits::check("the number of bits", n, 1, bits))?;
        self.states.as_deref().map(Tensor::size).transpose()?;
        let what = "the number of states of a hidden unit";
        limits::check(what, self.hidden_states, 2, limits::STATES)?;
        let rows = (most - fewest + 1).saturating_mul((last - first).saturating_add(1));
        limits::check("the number of rows", rows, 1, limits::BOUNDS_ROWS)
    }

    fn search(&self, _: &Job) -> Result<Outcome<BoundsFinding>> {
        let unit = (self.quantity == Quantity::Divergence).then_some(self.unit);
        let row = |&(bits, size): &(usize, usize)| {
            let Sides { mut lower, mut upper } = self.sides(bits, size).sorted();
            for (side, bounds) in [&mut lower, &mut upper].into_iter().enumerate() {
                for Bound { value, .. } in bounds {
                    *value = unit.unwrap_or_default().of_bits([value.0.clone(), value.0.clone()])
                        [side]
                        .clone();
                }
            }
            let (best_lower, best_upper) = (lower[0].value.clone(), upper[0].value.clone());
            let size = self.size.map(|_| size);
            BoundsRow {
                bits,
                size,
                lower: best_lower,
                upper: best_upper,
                lower_bounds: lower,
                upper_bounds: upper,
            }
        };
        let pairs =
            self.variables().range().cartesian_product(self.size.unwrap_or(0.into()).range());
        let pairs = pairs
            .filter(|(n, size)| self.quantity != Quantity::Interactions || size <= n)
            .collect_vec();
        Ok(Outcome::cited(BoundsFinding {
            rows: parallel::map(pairs.len(), |at| row(&pairs[at])),
            unit,
        }))
    }
}

impl Report<BoundsFinding> for BoundsQuestion {
    const EXIT: ExitRule<BoundsFinding> = by_status;

    fn text(&self, found: &BoundsFinding, _: Option<&Read>) -> String {
        let (title, second) = match self.quantity {
            Quantity::Universal => ("The fewest hidden units of a universal RBM", ""),
            Quantity::Tropical => ("The fewest hidden units of a universal tropical RBM", ""),
            Quantity::Interactions => {
                ("The fewest hidden units for all interactions of up to k bits", "k")
            }
            Quantity::Divergence => ("The greatest divergence to RBM(n,m)", "m"),
            Quantity::Mixture => ("The fewest products of a mixture that contains RBM(n,m)", "m"),
            Quantity::StrongModes => ("The most strong modes of a mixture of k products", "k"),
        };
        let best = |row: &BoundsRow| {
            [&row.lower_bounds[0], &row.upper_bounds[0]]
                .map(|bound: &Bound| (bound.source, bound.hypotheses))
        };
        let sources = found.rows.iter().flat_map(best).unique().collect_vec();
        let row = |row: &BoundsRow| {
            let [low, high] = best(row)
                .map(|source| 1 + sources.iter().take_while(|&&other| other != source).count());
            let size = row.size.map(|size| format!(", {second} = {size}")).unwrap_or_default();
            format!(
                "  n = {}{size}: at least {} [{low}], at most {} [{high}]",
                row.bits,
                decimal(&row.lower),
                decimal(&row.upper)
            )
        };
        let notes = (1..)
            .zip(&sources)
            .map(|(k, (source, hypotheses))| format!("[{k}] {source}. Hypotheses: {hypotheses}"));
        let unit = found.unit.map(|unit| format!(", in {unit}")).unwrap_or_default();
        format!("{title}{unit}:\n{}", found.rows.iter().map(row).chain(notes).join("\n"))
    }
}
