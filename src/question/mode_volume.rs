//! `polytope --at-least`.

use super::polytope::volume;
use crate::ask::prelude::*;
use crate::sets::polytope::{proposition_15, volume_with};

question! {
    /// What share of the simplex has at least so many modes?
    pub struct ModeVolumeQuestion -> ModeVolumeFinding {
        /// The number of bits.
        bits: usize as Flag("N"),
        /// The least number of modes.
        modes: usize as Flag("K"),
        /// The modes are to be strong.
        strong: bool as Switch = false,
    }

    /// Asks about the distributions of so many `bits` with at least so many `modes`.
    pub fn new(bits: usize, modes: usize, strong: bool);

    name: "mode-volume",
    topic: Sets,
    example: "--bits 3 --modes 4",
    has_certificate: false,
}

/// The volume of a union of mode polytopes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ModeVolumeFinding {
    /// The share of the simplex that has so many modes.
    pub volume: Rational,
    /// What Montúfar and Morton's Proposition 15 gives as a lower bound, for two strong modes or more.
    /// The proposition fails for two bits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proposition_15: Option<Rational>,
}

impl Ask for ModeVolumeQuestion {
    fn validate(&self) -> Result<()> {
        let most = limits::LISTED_BITS + usize::from(self.strong);
        limits::check("the number of bits", self.bits, 1, most)?;
        limits::check("the number of modes", self.modes, 1, 1 << (self.bits - 1))
    }

    fn search(&self, _: &Job) -> Result<Outcome<ModeVolumeFinding>> {
        let Self { bits, modes, strong } = *self;
        Ok(Outcome::exhaustive(ModeVolumeFinding {
            volume: Rational(volume_with(bits, modes, strong)),
            proposition_15: (strong && modes > 1).then(|| Rational(proposition_15(bits, modes))),
        }))
    }
}

impl Report<ModeVolumeFinding> for ModeVolumeQuestion {
    const EXIT: ExitRule<ModeVolumeFinding> = by_status;

    fn text(&self, found: &ModeVolumeFinding, _: Option<&Read>) -> String {
        let check = |bound: &Rational| {
            let verdict = if *bound <= found.volume { "holds" } else { "fails" };
            format!("\nThe lower bound {bound} of Montúfar and Morton's Proposition 15 {verdict}.")
        };
        volume(&found.volume) + &found.proposition_15.as_ref().map(check).unwrap_or_default()
    }
}
