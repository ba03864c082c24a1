//! `dim trop:N`.

use super::dimension::DimensionFinding;
use crate::ask::prelude::*;
use crate::dimension::{enough_blocks, expected, slicings};

question! {
    /// Does every tropical RBM of so many bits have the expected dimension?
    pub struct TropicalDimensionsQuestion -> DimensionFinding {
        /// The number of bits.
        bits: usize as Argument("N"),
    }

    /// Asks about so many bits.
    pub fn new(bits: usize);

    name: "tropical-dimensions",
    topic: Representation,
    example: "5",
    has_certificate: true,
}

impl Ask for TropicalDimensionsQuestion {
    const MERITS: &[Merit] = DimensionFinding::MERITS;

    fn validate(&self) -> Result<()> {
        let most = limits::BINARY_JACOBIAN.ilog2() as usize / 2;
        limits::check("the number of bits", self.bits, 1, most)
    }

    fn search(&self, job: &Job) -> Result<Outcome<DimensionFinding>> {
        let (planes, rank) = slicings(self.bits, enough_blocks(self.bits), job);
        let model = Model::Tropical { visible: self.bits, hidden: planes.len() };
        let full = rank == 1 << self.bits;
        let answer = Some(if full { Decision::Yes } else { Decision::Unknown });
        let finding =
            DimensionFinding { answer, ..DimensionFinding::new(model, rank - 1, expected(model)) };
        if !full {
            return Ok(Outcome::unknown(finding));
        }
        let certificate =
            Certificate::new("tropical-dimensions", self, &json!({"planes": planes}))?;
        Ok(Outcome::proved(finding, certificate))
    }
}

impl Report<DimensionFinding> for TropicalDimensionsQuestion {
    const EXIT: ExitRule<DimensionFinding> = by_status;

    fn text(&self, found: &DimensionFinding, _: Option<&Read>) -> String {
        let DimensionFinding { model, dimension, .. } = found;
        if found.answer != Some(Decision::Yes) {
            return format!(
                "Unknown: the dimension is the expected one up to {model}, where the search stopped."
            );
        }
        format!(
            "Yes: trop:{},m has the expected dimension for every m. {model} is the first of the full dimension, {dimension}.",
            self.bits
        )
    }
}
