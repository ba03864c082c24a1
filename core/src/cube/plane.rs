//! Hyperplanes with integer coefficients.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::{affine_values, edges};

/// The hyperplane a·x + b = 0, with the cube at {−1,1}ⁿ. In JSON it is `[a1, …, an, b]`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Plane(Vec<i64>);

impl Plane {
    #[doc(hidden)]
    pub fn new(normal: impl IntoIterator<Item = i64>, offset: i64) -> Self {
        Self(normal.into_iter().chain([offset]).collect())
    }

    /// The coefficients a₁ … aₙ.
    pub fn normal(&self) -> &[i64] {
        &self.0[..self.0.len() - 1]
    }

    /// The constant b.
    pub fn offset(&self) -> i64 {
        self.0[self.0.len() - 1]
    }

    /// The coefficients and then the constant.
    #[doc(hidden)]
    pub fn row<T: From<i64>>(&self) -> Vec<T> {
        self.0.iter().map(|&entry| entry.into()).collect()
    }

    /// The bias with which a·x + bias > 0 on {0,1}ⁿ picks the vertices on the positive side.
    #[doc(hidden)]
    pub fn bias(&self) -> i64 {
        (self.offset() - self.normal().iter().sum::<i64>() + 1).div_euclid(2)
    }

    /// For each vertex, whether it is on the positive side.
    #[doc(hidden)]
    pub fn sides(&self) -> Vec<bool> {
        affine_values(self.normal(), self.bias()).into_iter().map(|value| value > 0).collect()
    }

    /// The number of edges sliced.
    #[doc(hidden)]
    pub fn sliced(&self) -> usize {
        let sides = self.sides();
        edges(self.normal().len()).filter(|&(u, v)| sides[u] != sides[v]).count()
    }
}

impl fmt::Display for Plane {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.0.iter().format_with(" ", |entry, f| f(&format_args!("{entry:3}"))))
    }
}
