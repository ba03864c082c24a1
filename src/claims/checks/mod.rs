//! The computations behind the ledger, by id. None of them sees the verdict that it should lead to.

mod approximation;
mod codes;
mod cubes;
mod dimensions;
mod divergences;
mod inference;
mod modes;
mod power;
mod small_model;
mod training;
mod views;
mod zonosets;

use std::fmt::Display;

use malachite::base::num::arithmetic::traits::BinomialCoefficient;

use super::lab::{Found, Lab, missing};
use crate::error::Result;

type Check = fn(&mut Lab) -> Result<Found>;
type Checks = &'static [(&'static str, Check)];

pub(super) fn of(id: &str) -> Option<Check> {
    let topics = [
        approximation::CHECKS,
        codes::CHECKS,
        cubes::CHECKS,
        dimensions::CHECKS,
        divergences::CHECKS,
        inference::CHECKS,
        modes::CHECKS,
        power::CHECKS,
        small_model::CHECKS,
        training::CHECKS,
        views::CHECKS,
        zonosets::CHECKS,
    ];
    topics.into_iter().flatten().find(|check| check.0 == id).map(|check| check.1)
}

fn value(value: impl Display) -> Result<Found> {
    Ok(Found::Value(value.to_string()))
}

fn decision(yes: bool) -> Result<Found> {
    value(if yes { "yes" } else { "no" })
}

/// A general statement about the models with n visible and m hidden units.
type AtSize = fn(&mut Lab, usize, usize) -> Result<bool>;

/// Records one instance of a statement for each size (n,m).
fn at_sizes(lab: &mut Lab, sizes: impl Iterator<Item = (usize, usize)>, at: AtSize) -> Result<()> {
    for (n, m) in sizes {
        let holds = at(lab, n, m)?;
        lab.expect(holds, format!("({n},{m})"));
    }
    Ok(())
}

fn binomial(n: usize, k: usize) -> usize {
    usize::binomial_coefficient(n, k)
}

/// The printed C_aff(n, d) of Montúfar and Morton's equation (5).
fn affine_cells(n: usize, d: usize) -> usize {
    (0..=d).map(|i| binomial(n, i)).sum()
}
