//! Cheap lower bounds on the divergence to any RBM or mixture. Floats choose among them, and only the best
//! is made exact.

use std::collections::{BTreeMap, HashMap};
use std::f64::consts::LN_2;

use itertools::Itertools;
use nalgebra::DMatrix;
use serde::Serialize;

use super::survey::Projector;
use super::{Family, project};
use crate::cube::Face;
use crate::exact::{Big, Rational, decimal, outwards, probabilities};
use crate::job::Job;
use crate::membership::{flattening, row_axes};
use crate::model::Model;

/// At most so many faces are projected in floats, so many exactly, and so many flattenings are tried.
const TRIED_FACES: usize = 1500;
const EXACT_FACES: usize = 64;
const FLATTENINGS: usize = 300;
/// The decimal places of a bound.
const PLACES: u64 = 13;

/// The evidence for a lower bound, as certificates hold it.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Floor {
    Zero,
    Cells(Vec<i32>),
    Pieces(Vec<Vec<Rational>>),
    Faces(BTreeMap<String, Floor>),
    Flattening { bits: Vec<usize>, vectors: Vec<Vec<i64>>, values: Vec<Rational> },
}

/// A lower bound in bits, with its evidence.
pub(crate) struct Lower {
    pub bits: Big,
    pub floor: Floor,
}

impl Lower {
    pub fn zero() -> Self {
        Self { bits: 0.into(), floor: Floor::Zero }
    }

    /// Rounds the bound down to a short decimal.
    pub fn new(bits: Big, floor: Floor) -> Self {
        let [bits, _] = outwards([bits, 0.into()], PLACES);
        if bits > 0 { Self { bits, floor } } else { Self::zero() }
    }

    pub fn max(self, other: Self) -> Self {
        if other.bits > self.bits { other } else { self }
    }

    /// The best of the cheap bounds for a table of weights.
    pub fn cheap(model: Model, table: &[Big], job: &Job) -> Self {
        let p = probabilities(table);
        by_flattening(&p, model.products(), job).max(by_faces(model, table, &p, job))
    }

    /// Where a positive bound comes from, as a phrase.
    pub fn source(&self) -> &'static str {
        match self.floor {
            Floor::Flattening { .. } => "the singular values of a flattening",
            Floor::Cells(_) => "the cells of a branch and bound",
            _ => "the projections of tables of three bits",
        }
    }
}

/// Keeps three bits, and fixes or sums out each of the others. Here `0` stands for both values of a fixed bit.
fn by_faces(model: Model, table: &[Big], p: &[f64], job: &Job) -> Lower {
    let (n, size) = model.sizes();
    let small = model.resized(3, size);
    // Summing bits out keeps a mixture, and an RBM only if it is one.
    let fillers: &[u8] = match (model.products(), model.is_mixture()) {
        (2, _) | (3, true) if n >= 3 => b"+0",
        (4, false) if n >= 3 => b"0",
        _ => return Lower::zero(),
    };
    let projector = Projector::new(small, false, job).hasty();
    let mut gains = HashMap::new();
    let mut best: (f64, Vec<(f64, Face)>) = (0.0, Vec::new());
    // The marginals are the cheapest, and fixing every other bit tends to be the best.
    let pure = fillers.chunks(1).flat_map(|filler| Face::all(n, 3, filler));
    for pattern in pure.chain(Face::all(n, 3, fillers)) {
        if gains.len() > TRIED_FACES || job.check_time().is_err() {
            break;
        }
        let values = pattern
            .0
            .iter()
            .map(|&symbol| if symbol == b'0' { vec![b'0', b'1'] } else { vec![symbol] });
        let gain = |face: Vec<u8>| {
            let (face, own) = (Face(face.clone()), gains.entry(face));
            let own = *own.or_insert_with(|| {
                let slice = face.of(p);
                let mass: f64 = slice.iter().sum();
                let given = slice.iter().map(|p| p / mass).collect_vec();
                if mass > 0.0 { mass * projector.divergence(&given) } else { 0.0 }
            });
            (own > 1e-13).then_some((own, face))
        };
        let faces = values.multi_cartesian_product().filter_map(gain);
        let faces = faces.sorted_by(|a, b| b.0.total_cmp(&a.0)).take(EXACT_FACES).collect_vec();
        let sum = faces.iter().map(|(gain, _)| gain).sum();
        if sum > best.0 {
            best = (sum, faces);
        }
    }

    let (shape, total) = (Family::Model(small).shape(), table.iter().sum::<Big>());
    let (mut sum, mut floors) = (Big::default(), BTreeMap::new());
    for (_, face) in best.1 {
        let slice = face.of(table);
        let mass: Big = slice.iter().sum();
        let given = slice.iter().map(|weight| weight / &mass).collect_vec();
        let Ok(Some(found)) = project(&shape, &given, &job.with_grace()) else { continue };
        let multipliers = found.duality.into_iter().map(|piece| piece.multipliers);
        let multipliers = multipliers.map(|row| row.into_iter().map(Rational).collect());
        floors.insert(face.to_string(), Floor::Pieces(multipliers.collect()));
        sum += &found.divergence[0] * mass / &total;
    }
    Lower::new(sum, Floor::Faces(floors))
}

/// Pinsker's inequality, with the singular values that the mixtures of so many products lack.
fn by_flattening(p: &[f64], products: usize, job: &Job) -> Lower {
    let n = p.len().ilog2() as usize;
    let choices = row_axes(n, products).rev().flatten();
    let mut best = Lower::zero();
    for axes in choices.take(FLATTENINGS).take_while(|_| job.check_time().is_ok()) {
        let rows = flattening(p, &axes);
        let matrix = DMatrix::from_fn(rows.len(), rows[0].len(), |i, j| rows[i][j]);
        let Some(svd) = matrix.try_svd(true, true, f64::EPSILON, 10_000) else { continue };
        // The checker works with the squares, in which the vectors' rounding is magnified.
        let squares = svd.singular_values.iter().map(|value| value * value * (1.0 - 1e-10) - 1e-13);
        let values = squares.take_while(|&square| square > 0.0).map(f64::sqrt).collect_vec();
        let delta: f64 = values.iter().skip(products).sum();
        let bits = decimal(delta * delta / (2.0 * LN_2) * (1.0 - 1e-12));
        if let Some(left) = svd.u.filter(|_| bits > best.bits) {
            let whole =
                |column: usize| left.column(column).iter().map(|u| (u * 1e17) as i64).collect();
            let floor = Floor::Flattening {
                bits: axes.iter().map(|axis| axis + 1).collect(),
                vectors: (0..values.len()).map(whole).collect(),
                values: values.into_iter().map(|value| Rational(decimal(value))).collect(),
            };
            best = best.max(Lower::new(bits, floor));
        }
    }
    best
}
