//! The cone method: cut the cone w₁ ≥ … ≥ w_N ≥ 0 by the planes w·x = 0, x ∈ {−1,1}ᴺ.
//!
//! Each chamber is a class. A piece of the cone is kept as its integer extreme rays, and a plane
//! cuts the piece if and only if rays lie on both sides, so no linear program is needed.
//! [`split`] lists the chambers. [`count`] counts them without visiting each, and hands small
//! pieces to [`packed`].

mod count;
mod packed;
mod rays;
mod split;

pub(super) use count::count_by_ties;
pub(super) use split::for_each_class;

#[cfg(test)]
mod tests;
