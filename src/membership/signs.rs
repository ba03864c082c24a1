//! Membership in the closure of RBM₃,₂, which is also the closure of M₃,₃.
//!
//! By Seigal and Montúfar's theorem, a table belongs if and only if, along some axis, the determinants
//! of its two slices are both non-negative or both non-positive.

use serde::Serialize;

use crate::error::{Error, Result};
use crate::exact::{Big, compare_products};
use crate::model::Table;

/// The states of the slices x₁ = 0, x₁ = 1, x₂ = 0, …, each a 2×2 matrix by rows.
const SLICES: [[usize; 4]; 6] =
    [[0, 1, 2, 3], [4, 5, 6, 7], [0, 1, 4, 5], [2, 3, 6, 7], [0, 2, 4, 6], [1, 3, 5, 7]];

/// Where a table lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Position {
    /// In the model's interior.
    Inside,
    /// In the model and positive, but arbitrarily near tables that are not in the model.
    Boundary,
    /// In the model's closure, with a zero entry, which finite parameters never give.
    Zeros,
    /// Not in the model's closure.
    Outside,
}

/// Whether a table of three bits is in the closure of RBM₃,₂, by exact signs alone.
///
/// This is the fast path, with no decomposition or certificate.
///
/// ```
/// use zonoset::{Position, Table, Verdict};
///
/// assert_eq!(Verdict::of(&Table::parity(3)?)?.position(), Position::Outside);
/// # Ok::<(), zonoset::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    signs: [i8; 6],
    has_zeros: bool,
}

/// Slice number `index`, in the order x₁ = 0, x₁ = 1, x₂ = 0, …
pub(crate) fn slice(table: &Table, index: usize) -> [&Big; 4] {
    SLICES[index].map(|vertex| &table.weights()[vertex].0)
}

impl Verdict {
    /// Decides a table.
    ///
    /// # Errors
    /// If the table does not have three bits.
    pub fn of(table: &Table) -> Result<Self> {
        if table.bits() != 3 {
            let count = table.weights().len();
            return Err(Error::Input(format!("a table of 3 bits has 8 weights, not {count}")));
        }
        let signs = std::array::from_fn(|index| {
            let [a, b, c, d] = slice(table, index);
            compare_products([a, d, b, c]) as i8
        });
        Ok(Self { signs, has_zeros: table.weights().iter().any(|weight| weight.0 == 0) })
    }

    /// The signs of the determinants of the slices x₁ = 0, x₁ = 1, x₂ = 0, x₂ = 1, x₃ = 0, x₃ = 1.
    pub fn signs(self) -> [i8; 6] {
        self.signs
    }

    /// Which of the theorem's six sets hold the table: for each axis, both ≥ 0 and then both ≤ 0.
    pub fn sets(self) -> [bool; 6] {
        std::array::from_fn(|set| {
            let forbidden = if set % 2 == 0 { -1 } else { 1 };
            !self.signs[set / 2 * 2..][..2].contains(&forbidden)
        })
    }

    /// Whether the table is in the closure.
    pub fn is_member(self) -> bool {
        self.sets().contains(&true)
    }

    /// Where the table lies.
    pub fn position(self) -> Position {
        if !self.is_member() {
            Position::Outside
        } else if self.has_zeros {
            Position::Zeros
        } else if self.signs.chunks(2).any(|pair| pair[0] * pair[1] > 0) {
            Position::Inside
        } else {
            Position::Boundary
        }
    }
}
