//! `threshold test`.

use crate::ask::prelude::*;
use crate::cube::TruthTable;
use crate::show::names;
use crate::threshold::{Separation, separate};

question! {
    /// Is this truth table a threshold function?
    pub struct ThresholdTest -> ThresholdTestFinding {
        /// The values at 00…0, 00…1, …, 11…1, such as 0001, or a file that holds them.
        table: TruthTable as Argument("BITS"),
    }

    /// Asks about `table`.
    pub fn new(table: TruthTable);

    name: "threshold-test",
    command: "threshold test",
    topic: Cube,
    example: "00010111",
    has_certificate: true,
}

/// Whether a truth table is a threshold function.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ThresholdTestFinding {
    /// Yes or no.
    pub answer: Decision,
    /// The weights, or the refutation.
    #[serde(flatten)]
    pub evidence: Separation,
}

impl Ask for ThresholdTest {
    fn validate(&self) -> Result<()> {
        limits::check("the number of inputs", self.table.inputs(), 0, limits::TEST_INPUTS)
    }

    fn search(&self, _: &Job) -> Result<Outcome<ThresholdTestFinding>> {
        let separated = separate(self.table.values());
        let answer = Decision::from(separated.is_ok());
        let evidence = match separated {
            Ok(plane) => {
                Separation::Weights { weights: plane.normal().to_vec(), bias: plane.bias() }
            }
            Err(refutation) => Separation::Refuted { refutation },
        };
        let claim = json!({"table": self.table, "answer": answer});
        let certificate = Certificate::new("threshold-test", &claim, &evidence)?;
        Ok(Outcome::proved(ThresholdTestFinding { answer, evidence }, certificate))
    }
}

impl Report<ThresholdTestFinding> for ThresholdTest {
    const EXIT: ExitRule<ThresholdTestFinding> = by_status;

    fn text(&self, found: &ThresholdTestFinding, read: Option<&Read>) -> String {
        let read = names::with_names(read);
        match &found.evidence {
            Separation::Weights { weights, bias } => {
                let variables = read.iter().flat_map(|read| &read.variables);
                let named = variables
                    .zip(weights)
                    .map(|(input, weight)| format!("{}: {weight}", input.name));
                format!(
                    "Yes: it is a threshold function, true where w·x + bias > 0 on {{0,1}}^n.\n  w = ({})\n  bias = {bias}{}",
                    weights.iter().join(", "),
                    names::titled("The weights by name", named)
                )
            }
            Separation::Refuted { refutation } => {
                let sides = [&refutation.true_points, &refutation.false_points];
                let term = |(state, &times): (&String, &i64)| {
                    if times == 1 { state.clone() } else { format!("{times}×{state}") }
                };
                let [ones, zeros] = sides.map(|points| points.iter().map(term).join(" + "));
                let states = sides.into_iter().flat_map(|points| points.keys());
                let named = states.filter_map(|state| Some(names::spelled_out(read?, state)));
                format!(
                    "No: it is not a threshold function. These points agree in number and in sum:\n  true:  {ones}\n  false: {zeros}{}",
                    names::titled("The points by name", named)
                )
            }
        }
    }
}
