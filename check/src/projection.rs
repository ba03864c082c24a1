//! Kind `projection`: the least divergence from a table to a family, and where it is attained.

use num_bigint::BigInt;
use num_rational::BigRational;
use serde::{Deserialize, Serialize};

use crate::Proved;
use crate::cube::bit;
use crate::families::{Family, Piece, Shape};
use crate::limits;
use crate::logarithm::{log_below, mean_log_below, mean_log_bounds};
use crate::number::{non_negative, rational, rationals, sign};
use crate::rejection::{Fault, Rejection, require};
use crate::table::Table;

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
        /// Numbers of at least 2^logs.
        powers: Vec<String>,
    },
}

/// A distribution r and a number L with D(p‖q) ≥ L + D(r‖q) for every q in one part of the family.
type Floor = (Vec<BigRational>, BigRational);

pub fn check(claim: &Claim, By { by: evidence }: &By) -> Result<Proved, Rejection> {
    let table = Table::parse(&claim.table)?;
    let (shape, theorems) = claim.family.shape(table.n)?;
    let (floors, most) = match (shape, evidence) {
        (Shape::Product, Evidence::ClosedForm) => closed_form(&table, marginals(&table)?),
        (Shape::Blocks(blocks), Evidence::ClosedForm) => {
            closed_form(&table, averages(&table, &blocks))
        }
        (Shape::Pieces(pieces), Evidence::Duality { multipliers, logs, powers }) => {
            require!(multipliers.len() == pieces.len(), OpenCase, "a piece has no multipliers");
            let floors =
                pieces.iter().zip(multipliers).map(|(piece, row)| floor(&table, piece, row));
            (floors.collect::<Result<_, _>>()?, ceiling(&table, &pieces, logs, powers)?)
        }
        _ => return Err(Rejection::new(Fault::Malformed, "the evidence is for another family")),
    };

    let [low, high] = &claim.bounds;
    let (least, radius) = (rational(low)?, rational(&claim.radius)?);
    require!(sign(&(rational(high)? - &most)) >= 0, WrongWitness, "it may be above {high}");
    let centres: Vec<_> =
        claim.centres.iter().map(|centre| rationals(centre)).collect::<Result<_, _>>()?;
    for (r, floor) in &floors {
        require!(
            sign(&least) <= 0 || sign(&(floor - &least)) >= 0,
            WrongRefutation,
            "it may be below {low}"
        );
        // By Pinsker's inequality, |r − q|² ≤ 2 ln 2 · D(r‖q). A closed form is itself the nearest point.
        let gap = if matches!(evidence, Evidence::ClosedForm) {
            BigRational::default()
        } else {
            &most - floor
        };
        let square = &gap * BigRational::new(7.into(), 5.into());
        let near = |centre: &Vec<BigRational>| {
            let apart = r.iter().zip(centre).map(|(r, c)| (r - c) * BigInt::from(sign(&(r - c))));
            let left = &radius - apart.sum::<BigRational>();
            centre.len() == r.len() && sign(&left) >= 0 && sign(&(&left * &left - &square)) >= 0
        };
        require!(
            sign(&gap) < 0 || centres.iter().any(near),
            WrongList,
            "a candidate is not listed"
        );
    }
    let statement = format!(
        "The least divergence from the table to {} is from {low} to {high} bits. Each point that attains it is within {} of one of {} listed.",
        claim.family.name(),
        claim.radius,
        centres.len()
    );
    Ok((statement, theorems))
}

/// The divergence to the family is that to `nearest`, which is positive wherever the table is.
fn closed_form(table: &Table, nearest: Vec<BigRational>) -> (Vec<Floor>, BigRational) {
    let (p, total) = (&table.entries, table.total());
    let ratio = |x: usize| [&p[x] * nearest[x].denom(), &total * nearest[x].numer()];
    let [least, most] = mean_log_bounds(p, ratio);
    (vec![(nearest, least)], most)
}

fn marginals(table: &Table) -> Result<Vec<BigRational>, Rejection> {
    let (n, total) = (table.n, table.total());
    limits::check_table(1 << n, total.bits() * n as u64)?;
    let mass =
        |i, value| (0..1 << n).filter(|&x| bit(n, x, i) == value).map(|x| &table.entries[x]).sum();
    let masses: Vec<[BigInt; 2]> = (0..n).map(|i| [mass(i, 0), mass(i, 1)]).collect();
    let scale = total.pow(n as u32);
    let entries = crate::point::product(1.into(), &masses);
    let entries = entries.into_iter().inspect(|_| crate::pulse::beat());
    Ok(entries.map(|entry| BigRational::new(entry, scale.clone())).collect())
}

fn averages(table: &Table, blocks: &[Vec<usize>]) -> Vec<BigRational> {
    let (mut nearest, total) = (vec![BigRational::default(); 1 << table.n], table.total());
    for block in blocks {
        let mass = block.iter().map(|&x| &table.entries[x]).sum();
        let each = BigRational::new(mass, &total * block.len());
        block.iter().for_each(|&x| nearest[x] = each.clone());
    }
    nearest
}

/// With r = p + Σ λa, each q of the piece has Σ p log q ≤ Σ r log q + Σ λb.
fn floor(table: &Table, piece: &Piece, multipliers: &[String]) -> Result<Floor, Rejection> {
    let (p, total, multipliers) = (&table.entries, table.total(), rationals(multipliers)?);
    require!(multipliers.len() == piece.rows.len(), Malformed, "a row has no multiplier");
    let signed = multipliers[..piece.inequalities].iter().all(|times| sign(times) >= 0);
    require!(signed, Sign, "an inequality has a negative multiplier");
    let mut r: Vec<_> = p.iter().map(|p| BigRational::new(p.clone(), total.clone())).collect();
    let mut floor = mean_log_below(p, |x| [p[x].clone(), total.clone()]);
    for ((row, constant), times) in piece.rows.iter().zip(&multipliers) {
        r.iter_mut().zip(row).for_each(|(entry, a)| *entry += a * times);
        floor -= constant * times;
    }
    require!(r.iter().all(|entry| sign(entry) >= 0), Sign, "the multipliers make a negative entry");
    for entry in r.iter().filter(|entry| sign(entry) > 0) {
        floor += entry * log_below(entry.denom(), entry.numer());
    }
    Ok((r, floor))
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
    require!(
        pieces.iter().any(|piece| piece.holds(&logs)),
        WrongWitness,
        "the point is in no piece"
    );
    let above = |(log, power): (&BigRational, &BigRational)| {
        sign(power) > 0 && sign(&(log_below(power.numer(), power.denom()) - log)) >= 0
    };
    require!(logs.iter().zip(&powers).all(above), WrongWitness, "a power may be too small");
    let z: BigRational = powers.iter().sum();
    let fit = logs.iter().zip(p).map(|(log, p)| log * p).sum::<BigRational>() / &total;
    Ok(-mean_log_below(p, |x| [&total * z.denom(), &p[x] * z.numer()]) - fit)
}
