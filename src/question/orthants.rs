//! `orthants`.

use crate::ask::prelude::*;
use crate::model::enumerable;
use crate::sets::code::Zonoset;
use crate::show::counted;

question! {
    /// What are the points of this RBM's zonoset, and which orthants do they lie in?
    pub struct OrthantsQuestion -> Zonoset {
        /// An RBM, whose hidden biases play no part: a JSON file of parameters, or an .npz from scikit-learn.
        parameters: Parameters as Argument("PARAMS"),
    }

    /// Asks about `parameters`.
    pub fn new(parameters: Parameters);

    name: "orthants",
    topic: Sets,
    example: "params.json",
    has_certificate: false,
}

pub(super) fn hidden_units(parameters: &Parameters) -> Option<usize> {
    parameters.exact_rbm().or_else(|| parameters.additive()).map(|rbm| rbm.hidden)
}

impl Ask for OrthantsQuestion {
    fn validate(&self) -> Result<()> {
        let hidden = hidden_units(&self.parameters)
            .ok_or_else(|| Error::Input("only an RBM has a zonoset".into()))?;
        enumerable("the hidden layer of a zonoset", hidden, limits::EXACT_UNITS)?;
        let coordinates = self.parameters.visible() << hidden;
        limits::check("the number of coordinates of all points", coordinates, 1, limits::CELLS)
    }

    fn search(&self, job: &Job) -> Result<Outcome<Zonoset>> {
        let (zonoset, is_exact) = Zonoset::of(&self.parameters, job)?;
        Ok(Outcome::evaluated(zonoset, is_exact))
    }
}

impl Report<Zonoset> for OrthantsQuestion {
    const EXIT: ExitRule<Zonoset> = by_status;

    fn text(&self, found: &Zonoset, _: Option<&Read>) -> String {
        let m = found.points.len().ilog2() as usize;
        let row = |(h, point): (usize, &Vec<_>)| {
            format!(
                "\n  {h:0m$b}  {}  {}  ({})",
                found.orthants[h],
                found.norms[h],
                point.iter().join(", ")
            )
        };
        let cells = found
            .cells
            .map_or("too many cells to count".into(), |cells| counted(cells as usize, "cell"));
        let code = if found.orthants.iter().any(|signs| signs.contains('*')) {
            "A point lies in no orthant, so this zonoset gives no threshold code.\nOpen orthants met"
        } else {
            "Code"
        };
        format!(
            "Hidden state, orthant, ℓ1 norm and point:{}\n{code} ({}): {}\nThe norms are {}equal.\n\
         The arrangement has {cells}, of at most {}. Rows a1 … am b, for a·h + b = 0 on {{0,1}}^m:\n  {}",
            found.points.iter().enumerate().map(row).join(""),
            counted(found.code.len(), "word"),
            found.code.join(" "),
            if found.equal_norms { "" } else { "not " },
            found.cells_bound,
            found.arrangement.iter().map(|plane| plane.iter().join(" ")).join("\n  ")
        )
    }
}
