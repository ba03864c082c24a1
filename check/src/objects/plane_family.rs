//! The planes that a claim about slicing edges allows.
//!
//! See "`cover`" in `docs/certificates.md`.

use crate::fast::planes::sides;
use crate::format::{Rejection, limits, require};
use crate::objects::rule::planes_in_words;

/// Planes that miss every vertex of the cube.
#[derive(Clone, Copy)]
pub struct PlaneFamily {
    pub dimension: usize,
    pub central: bool,
    /// If given, the coefficients are integers of at most this size. The constant is free.
    pub coefficients: Option<usize>,
}

impl PlaneFamily {
    pub fn new(
        dimension: usize,
        central: bool,
        coefficients: Option<usize>,
    ) -> Result<Self, Rejection> {
        limits::check("the dimension", dimension, 1..=limits::BITS)?;
        let bound = coefficients.unwrap_or(1);
        limits::check("the bound on the coefficients", bound, 1..=limits::COEFFICIENT)?;
        Ok(Self { dimension, central, coefficients })
    }

    /// The side of each vertex, for a plane that must be in the family.
    pub fn sides(self, plane: &[i64]) -> Result<Vec<bool>, Rejection> {
        let sides = sides(self.dimension, self.central, plane)?;
        let size = plane[..self.dimension].iter().map(|a| a.unsigned_abs()).max();
        let fits = self.coefficients.is_none_or(|most| size <= Some(most as u64));
        require!(fits, WrongWitness, "plane {plane:?} has too large a coefficient");
        Ok(sides)
    }

    pub fn words(self) -> String {
        let bound = |most| format!(" whose normals have integer entries from -{most} to {most}");
        format!(
            "{}{}",
            planes_in_words(self.central),
            self.coefficients.map(bound).unwrap_or_default()
        )
    }
}
