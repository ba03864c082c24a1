//! `member` with RBM(3,2) or M(3,3), which the signs of six determinants decide.

use crate::ask::prelude::*;
use crate::membership::{Decomposition, Position, Product, Verdict, decompose, slice};

pub(super) const MODELS: [Model; 2] =
    [Model::Rbm { visible: 3, hidden: 2 }, Model::Mixture { visible: 3, components: 3 }];

/// Whether a table is in the closure of RBM(3,2) or M(3,3), and why.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MemberFinding {
    /// Yes or no.
    pub answer: Decision,
    /// Always true: the answer is about the model's closure.
    pub closure: bool,
    /// Where the table lies.
    pub position: Position,
    /// The table, normalised.
    pub probabilities: Table,
    /// The determinants of the table's slices x₁ = 0, x₁ = 1, x₂ = 0, x₂ = 1, x₃ = 0, x₃ = 1.
    pub determinants: Vec<Rational>,
    /// The signs of those determinants. For a no, the two of each axis are opposite.
    pub signs: Vec<i8>,
    /// Which of the six sets hold the table: for each axis, both ≥ 0 and then both ≤ 0.
    pub sets: Vec<bool>,
    /// For a yes, the probabilities as non-negative products.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decomposition: Option<Decomposition>,
}

pub(super) fn outcome(model: Model, table: &Table) -> Result<Outcome<MemberFinding>> {
    let table = table.normalised();
    let verdict = Verdict::of(&table)?;
    let answer = Decision::from(verdict.is_member());
    let decomposition = decompose(&table, verdict, !model.is_mixture());

    let claim = json!({"model": model, "table": table, "answer": answer});
    let evidence = decomposition
        .as_ref()
        .map_or_else(|| json!({"signs": verdict.signs()}), |parts| json!(parts));
    let certificate = Certificate::new("member", &claim, &evidence)?;

    let determinant = |index| {
        let [a, b, c, d] = slice(&table, index);
        Rational(a * d - b * c)
    };
    let finding = MemberFinding {
        answer,
        closure: true,
        position: verdict.position(),
        determinants: (0..6).map(determinant).collect(),
        signs: verdict.signs().into(),
        sets: verdict.sets().into(),
        probabilities: table,
        decomposition,
    };
    Ok(Outcome::proved(finding, certificate))
}

impl MemberFinding {
    pub(super) fn text(&self, model: Model, read: Option<&Read>) -> String {
        let headline = match self.position {
            Position::Inside => {
                format!("Yes: the table is in the closure of {model}, and inside the model.")
            }
            Position::Boundary => {
                format!("Yes: the table is in the closure of {model}, on the model's boundary.")
            }
            Position::Zeros => format!(
                "Yes: the table is in the closure of {model}. It has zeros, so only the closure is meant."
            ),
            Position::Outside => format!(
                "No: the table is not in the closure of {model}. Along every axis the two determinants have opposite signs."
            ),
        };
        let mut lines = vec![
            headline,
            format!("Probabilities: {}", self.probabilities.weights().iter().join(" ")),
        ];
        lines.push("Determinants of the slices, and the sets of Theorem 16:".into());
        for (axis, (values, sets)) in
            (1..).zip(self.determinants.chunks(2).zip(self.sets.chunks(2)))
        {
            let holds = |set: usize| if sets[set] { "holds" } else { "fails" };
            let [zero, one] = [0, 1].map(|level| match read {
                Some(read) => format!(
                    "{}={}",
                    read.variables[axis - 1].name,
                    read.variables[axis - 1].levels[level]
                ),
                None => format!("x{axis}={level}"),
            });
            lines.push(format!(
                "  {zero}: {}   {one}: {}   both ≥ 0 {}, both ≤ 0 {}",
                values[0],
                values[1],
                holds(0),
                holds(1)
            ));
        }
        match &self.decomposition {
            Some(Decomposition::Mixture(products)) => {
                lines.push(format!("As a mixture of products:\n{}", mixture(products)))
            }
            Some(Decomposition::Hadamard(units)) => {
                let factors = units
                    .iter()
                    .map(|products| mixture(products))
                    .join("\n  times, entry by entry,\n");
                lines.push(format!("As a Hadamard product of mixtures:\n{factors}"));
            }
            None => {}
        }
        lines.join("\n")
    }
}

fn mixture(products: &[Product]) -> String {
    let term = |product: &Product| {
        let factors =
            product.factors.iter().map(|[zero, one]| format!("({zero}, {one})")).join(" ⊗ ");
        format!("{} · {factors}", product.weight)
    };
    format!("    {}", products.iter().map(term).join("\n  + "))
}
