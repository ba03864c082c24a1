//! Kind `chambers` proves the number of chambers of an arrangement, and its Betti numbers. The checker
//! counts them again, in integers and with no use of symmetry.
//!
//! See "`chambers`" in `docs/certificates.md`.

use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use serde::{Deserialize, Serialize};

use crate::format::number::{cleared, integer, rationals};
use crate::format::{Nothing, Proved, Rejection, limits, require};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    planes: Vec<Vec<String>>,
    chambers: String,
    betti: Vec<String>,
}

/// A normal and then a constant.
type Row = Vec<BigInt>;

pub fn check(claim: &Claim, _: &Nothing) -> Result<Proved, Rejection> {
    let k = claim.planes.len();
    limits::check("the number of planes", k, 1..=limits::RECOUNTED_PLANES)?;
    let n = claim.planes[0].len().saturating_sub(1);
    limits::check("the dimension", n, 1..=limits::RECOUNTED_DIMENSION)?;
    let mut rows = Vec::new();
    for (number, plane) in (1..).zip(&claim.planes) {
        require!(plane.len() == n + 1, Malformed, "plane {number} does not have {} entries", n + 1);
        let row = cleared(&rationals(plane)?)?.numerators;
        require!(lead(&row).is_some(), Malformed, "the normal of plane {number} is zero");
        rows.push(row);
    }

    let mut betti = Vec::new();
    count(rows, 0, &mut betti)?;
    let chambers: usize = betti.iter().sum();
    require!(
        integer(&claim.chambers)? == chambers.into(),
        WrongCount,
        "there are {chambers} chambers"
    );
    let claimed: Vec<BigInt> = claim.betti.iter().map(|b| integer(b)).collect::<Result<_, _>>()?;
    let agrees = claimed.into_iter().eq(betti.iter().map(|&b| BigInt::from(b)));
    require!(agrees, WrongCount, "the Betti numbers are {betti:?}");
    let statement = format!(
        "The listed hyperplanes cut real {n}-space into {chambers} chambers, and the Betti numbers \
         of their arrangement are {betti:?}."
    );
    Ok(Proved { statement, theorems: vec![] })
}

/// Adds to `betti`, from place `depth` on, the Betti numbers of the rows' arrangement. Each plane adds
/// those of the arrangement that the planes before it make on it, one place further on.
fn count(rows: Vec<Row>, depth: usize, betti: &mut Vec<usize>) -> Result<(), Rejection> {
    betti.resize(betti.len().max(depth + 1), 0);
    betti[depth] += 1;
    limits::check("the number of chambers", betti.iter().sum(), 1..=limits::RECOUNTED_CHAMBERS)?;
    let mut planes: Vec<(usize, Row)> = rows.into_iter().filter_map(normalised).collect();
    planes.sort_unstable_by(|a, b| b.cmp(a));
    planes.dedup();
    for (before, (lead, plane)) in planes.iter().enumerate() {
        let trace = |(_, row): &(usize, Row)| {
            let kept = (0..row.len()).filter(|i| i != lead);
            kept.map(|i| &row[i] * &plane[*lead] - &plane[i] * &row[*lead]).collect()
        };
        // The planes on a line are points, and those do not meet.
        let traces = if plane.len() == 2 { &[] } else { &planes[..before] };
        count(traces.iter().map(trace).collect(), depth + 1, betti)?;
    }
    Ok(())
}

/// The place of the normal's first entry that is not 0.
fn lead(row: &[BigInt]) -> Option<usize> {
    row[..row.len() - 1].iter().position(|entry| entry.sign() != Sign::NoSign)
}

/// The one way to write a plane: in coprime integers, of which the first is positive. It comes with its
/// leading place. The trace of a parallel plane has no normal, and gives `None`.
fn normalised(row: Row) -> Option<(usize, Row)> {
    let lead = lead(&row)?;
    let size = row.iter().fold(BigInt::ZERO, |divisor, entry| divisor.gcd(entry));
    let divisor = if row[lead].sign() == Sign::Minus { -size } else { size };
    Some((lead, row.into_iter().map(|entry| entry / &divisor).collect()))
}
