//! Kind `projection` proves bounds on the least divergence from a table to a family, and where it
//! is attained.
//!
//! See "`projection`" in `docs/certificates-of-models.md`.

use num_bigint::BigInt;
use num_rational::BigRational;
use serde::{Deserialize, Serialize};

use crate::format::number::{is_at_most, non_negative, rational, rationals, sign};
use crate::format::{Fault, Proved, Rejection, limits, require};
use crate::objects::Table;
use crate::objects::cube::bit;
use crate::objects::families::{Family, Piece, Shape};
use crate::objects::point::product;
use crate::proofs::duality::{Dual, of_pieces};
use crate::proofs::logarithm::{log_below, mean_log_below, mean_log_bounds};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    family: Family,
    table: Vec<String>,
    bounds: [String; 2],
    /// Every nearest point is within `radius` of one of these, in the sum of absolute differences.
    centres: Vec<Vec<String>>,
    radius: String,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct By {
    by: Evidence,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Evidence {
    ClosedForm,
    Duality {
        /// For each piece, a multiplier for each inequality and then for each equation.
        multipliers: Vec<Vec<String>>,
        /// The logarithms of a point of some piece, up to a constant.
        logs: Vec<String>,
        /// For each state x, an upper bound on 2^logs(x).
        powers: Vec<String>,
    },
}

pub fn check(claim: &Claim, By { by: evidence }: &By) -> Result<Proved, Rejection> {
    let table = Table::parse(&claim.table)?;
    let (shape, theorems) = claim.family.shape(table.n)?;
    let (duals, most) = match (shape, evidence) {
        (Shape::Product, Evidence::ClosedForm) => closed_form(&table, marginals(&table)?),
        (Shape::Blocks(blocks), Evidence::ClosedForm) => {
            closed_form(&table, averages(&table, &blocks))
        }
        (Shape::Pieces(pieces), Evidence::Duality { multipliers, logs, powers }) => {
            (of_pieces(&table, &pieces, multipliers)?, ceiling(&table, &pieces, logs, powers)?)
        }
        _ => return Err(Rejection::new(Fault::Malformed, "the evidence is for another family")),
    };

    let [low, high] = &claim.bounds;
    let (least, radius) = (rational(low)?, rational(&claim.radius)?);
    require!(is_at_most(&most, &rational(high)?), WrongWitness, "it may be above {high}");
    let centres: Vec<_> =
        claim.centres.iter().map(|centre| rationals(centre)).collect::<Result<_, _>>()?;
    for Dual { r, level } in &duals {
        // A divergence is never negative.
        let low_holds = sign(&least) <= 0 || is_at_most(&least, level);
        require!(low_holds, WrongRefutation, "it may be below {low}");
        // A nearest point q in this part has D(r‖q) ≤ gap. By Pinsker's inequality, |r − q|² is at
        // most 2 ln 2 < 7/5 times that. In a closed form, r is itself the nearest point.
        let gap = if matches!(evidence, Evidence::ClosedForm) {
            BigRational::default()
        } else {
            &most - level
        };
        let square = &gap * BigRational::new(7.into(), 5.into());
        let near = |centre: &Vec<BigRational>| {
            let apart = r.iter().zip(centre).map(|(r, c)| (r - c) * BigInt::from(sign(&(r - c))));
            let left = &radius - apart.sum::<BigRational>();
            centre.len() == r.len() && sign(&left) >= 0 && is_at_most(&square, &(&left * &left))
        };
        // A part whose L is above the upper bound holds no nearest point.
        let listed = sign(&gap) < 0 || centres.iter().any(near);
        require!(listed, WrongList, "a candidate is not listed");
    }
    let statement = format!(
        "The least divergence from the table to {} is from {low} to {high} bits. Each point that attains it is within {} of one of {} listed.",
        claim.family.name(),
        claim.radius,
        centres.len()
    );
    Ok(Proved { statement, theorems })
}

/// Encloses the divergence to the family's point `nearest`, which is positive wherever the table is.
fn closed_form(table: &Table, nearest: Vec<BigRational>) -> (Vec<Dual>, BigRational) {
    let (p, total) = (&table.entries, table.total());
    let ratio = |x: usize| [&p[x] * nearest[x].denom(), &total * nearest[x].numer()];
    let [least, most] = mean_log_bounds(p, ratio);
    (vec![Dual { r: nearest, level: least }], most)
}

/// The product of the table's marginals.
fn marginals(table: &Table) -> Result<Vec<BigRational>, Rejection> {
    let (n, total) = (table.n, table.total());
    limits::check_table(1 << n, total.bits() * n as u64)?;
    let mass =
        |i, value| (0..1 << n).filter(|&x| bit(n, x, i) == value).map(|x| &table.entries[x]).sum();
    let masses: Vec<[BigInt; 2]> = (0..n).map(|i| [mass(i, 0), mass(i, 1)]).collect();
    let scale = total.pow(n as u32);
    let entries = product(1.into(), &masses);
    let entries = entries.into_iter().inspect(|_| crate::pulse::beat());
    Ok(entries.map(|entry| BigRational::new(entry, scale.clone())).collect())
}

/// The distribution that spreads the table's mass on each block evenly over it.
fn averages(table: &Table, blocks: &[Vec<usize>]) -> Vec<BigRational> {
    let (mut nearest, total) = (vec![BigRational::default(); 1 << table.n], table.total());
    for block in blocks {
        let mass = block.iter().map(|&x| &table.entries[x]).sum();
        let each = BigRational::new(mass, &total * block.len());
        block.iter().for_each(|&x| nearest[x] = each.clone());
    }
    nearest
}

/// An upper bound on the divergence to the point that is proportional to 2^logs.
fn ceiling(
    table: &Table,
    pieces: &[Piece],
    logs: &[String],
    powers: &[String],
) -> Result<BigRational, Rejection> {
    let (p, total) = (&table.entries, table.total());
    let (logs, powers) = (rationals(logs)?, non_negative(powers, "the list of powers")?);
    require!([logs.len(), powers.len()] == [p.len(); 2], Malformed, "a state has no logarithm");
    let in_family = pieces.iter().any(|piece| piece.holds(&logs));
    require!(in_family, WrongWitness, "the point is in no piece");
    let above = |(log, power): (&BigRational, &BigRational)| {
        sign(power) > 0 && is_at_most(log, &log_below(power.numer(), power.denom()))
    };
    require!(logs.iter().zip(&powers).all(above), WrongWitness, "a power may be too small");
    let z: BigRational = powers.iter().sum();
    let fit = logs.iter().zip(p).map(|(log, p)| log * p).sum::<BigRational>() / &total;
    Ok(-mean_log_below(p, |x| [&total * z.denom(), &p[x] * z.numer()]) - fit)
}
