//! The search for a universal energy: one with a flat tropical table and a Jacobian of full rank.
//!
//! On spins the table is an affine function plus Σ |fieldⱼ|. While the signs of the fields are
//! fixed, the table is a linear map of the parameters. So a point is projected onto the kernel of
//! that map again and again, until its signs no longer change. A random walk among such flat points
//! then raises the rank.

use bitvec::vec::BitVec;
use itertools::Itertools;
use malachite::base::num::arithmetic::traits::Floor;
use nalgebra::{Cholesky, DMatrix, Dyn};
use rand::RngExt;
use rand_distr::StandardNormal;

use super::universal::LinearPiece;
use crate::cube::signs;
use crate::dimension::block;
use crate::exact::{Big, Rational, decimal, integers, small_rank};
use crate::job::{Generator, Job, generator};
use crate::model::{Rbm, Tropical};

const MOVES: usize = 4000;
const PROJECTIONS: usize = 25;
/// How much more freely the affine part moves than a unit.
const AFFINE: f64 = 30.0;

type Matrix = DMatrix<f64>;

/// A point has a row for each hidden unit. The affine part is left implicit.
struct Walk {
    /// A column for each state: its spins, and a 1.
    spins: Matrix,
    /// The inner products of those columns.
    products: Matrix,
}

/// The flat points with given signs.
struct Kernel {
    signs: Matrix,
    gram: Cholesky<f64, Dyn>,
}

impl Walk {
    fn new(n: usize) -> Self {
        let columns = (0..1 << n).flat_map(|x| signs(n, x).chain([1]).map(|spin| spin as f64));
        let spins = Matrix::from_iterator(n + 1, 1 << n, columns);
        Self { products: spins.transpose() * &spins, spins }
    }

    /// Each hidden unit's field at each state, negated where the kernel wants it to be negative.
    fn margins(&self, kernel: &Kernel, point: &Matrix) -> Matrix {
        (point * &self.spins).component_mul(&kernel.signs)
    }

    /// The kernel for the signs that the fields have at `point`.
    fn kernel(&self, point: &Matrix) -> Option<Kernel> {
        let signs = (point * &self.spins).map(f64::signum);
        let mut gram =
            (signs.transpose() * &signs).add_scalar(AFFINE * AFFINE).component_mul(&self.products);
        gram.set_diagonal(&gram.diagonal().add_scalar(1e-7));
        Some(Kernel { gram: gram.cholesky()?, signs })
    }

    /// The affine function that is nearest to the point's table, and the remainder of the table.
    fn split(&self, kernel: &Kernel, point: &Matrix) -> (Matrix, Matrix) {
        let table = self.margins(kernel, point).row_sum();
        let table = Matrix::from_row_slice(1, table.len(), table.as_slice());
        let affine = &table * self.spins.transpose() / table.len() as f64;
        let rest = table - &affine * &self.spins;
        (affine, rest)
    }

    fn project(&self, kernel: &Kernel, mut point: Matrix) -> Matrix {
        // Repeating undoes the damping of the Gram matrix, and the stiffness of the affine part.
        for _ in 0..3 {
            let (_, rest) = self.split(kernel, &point);
            let multipliers = kernel.gram.solve(&rest.transpose());
            let pull = |j, x| kernel.signs[(j, x)] * multipliers[x];
            let pulls = Matrix::from_fn(point.nrows(), multipliers.len(), pull);
            point -= pulls * self.spins.transpose();
        }
        point
    }

    fn noise(&self, rows: usize, size: f64, random: &mut Generator) -> Matrix {
        let entry = |_, _| size * random.sample::<f64, _>(StandardNormal);
        Matrix::from_fn(rows, self.spins.nrows(), entry)
    }

    /// Projects the point until it is flat and no field is 0.
    fn settle(&self, mut point: Matrix, random: &mut Generator) -> Option<(Matrix, Kernel)> {
        for _ in 0..PROJECTIONS {
            let kernel = self.kernel(&point)?;
            point = self.project(&kernel, point);
            let fields = self.margins(&kernel, &point);
            if fields.min() > 1e-7 {
                return Some((point, kernel));
            }
            // Small units are drawn up, so that they do not all vanish.
            for (j, mut row) in point.row_iter_mut().enumerate() {
                if row.norm() < 1e-6 {
                    row.copy_from(&self.noise(1, 1.0, random).normalize());
                } else if fields.row(j).amin() < 1e-7 {
                    row += self.noise(1, 1e-3, random);
                }
                row /= row.norm().sqrt();
            }
            point /= point.row_iter().map(|row| row.norm()).sum::<f64>() / point.nrows() as f64;
        }
        None
    }

    fn rank(&self, kernel: &Kernel) -> usize {
        let (n, size) = (self.spins.nrows() - 1, self.spins.ncols());
        let rows = kernel.signs.row_iter();
        let units = rows.map(|unit| unit.iter().map(|&sign| u16::from(sign > 0.0)).collect());
        small_rank(units.chain([vec![1; size]]).flat_map(|f| block(n, f)), size)
    }

    fn search(&self, m: usize, random: &mut Generator, job: &Job) -> Option<Rbm<Big>> {
        let (width, size) = self.spins.shape();
        let mut point = self.noise(m, (width as f64).sqrt().recip(), random);
        let mut rank = 0;
        for _ in (0..MOVES).take_while(|_| job.check_time().is_ok()) {
            let mut trial = point.clone();
            let step = [0.03, 0.1, 0.2][random.random_range(0..3)];
            if random.random_bool(0.5) {
                trial.set_row(random.random_range(0..m), &self.noise(1, 2.0 * step, random).row(0));
            } else {
                trial += self.noise(m, if rank == 0 { 0.3 } else { step }, random);
            }
            let Some((trial, kernel)) = self.settle(trial, random) else { continue };
            let reached = self.rank(&kernel);
            if reached == size
                && let Some(energy) = self.exact(&kernel, self.centred(&kernel, trial.clone(), job))
            {
                return Some(energy);
            }
            if random.random::<f64>() < (1.5 * (reached as f64 - rank as f64)).exp() {
                (point, rank) = (trial, reached);
            }
        }
        None
    }

    /// Moves the fields away from 0, since small ones make large parameters in a construction.
    fn centred(&self, kernel: &Kernel, mut point: Matrix, job: &Job) -> Matrix {
        let barrier = |point: &Matrix| {
            self.margins(kernel, point).map(|margin| margin.max(0.0).recip()).sum()
        };
        let mut rate = 0.1;
        point.normalize_mut();
        for _ in (0..5000).take_while(|_| job.check_time().is_ok()) {
            let slopes = self.margins(kernel, &point).map(|margin| margin.powi(-2));
            let push = slopes.component_mul(&kernel.signs) * self.spins.transpose();
            let step = self.project(kernel, push).normalize() * rate;
            let trial = self.project(kernel, &point + step).normalize();
            if barrier(&trial) < barrier(&point) {
                (point, rate) = (trial, rate * 1.5);
            } else {
                rate /= 2.0;
            }
        }
        point
    }

    /// The energy on bits, in integers. The point is rounded ever more finely and made exactly
    /// flat, until the result keeps the signs of the fields.
    fn exact(&self, kernel: &Kernel, point: Matrix) -> Option<Rbm<Big>> {
        let (m, n) = (point.nrows(), point.ncols() - 1);
        // |f| = 2·max(0, f) − f.
        let affine = -(self.split(kernel, &point).0.row(0) + point.row_sum()) / 2.0;
        let on_spins = |j: usize, i: usize| if j < m { point[(j, i)] } else { affine[i] };
        let on_bits = Rbm::from_fn(n, m, |j, i| match i < n {
            true => 2.0 * on_spins(j, i),
            false => on_spins(j, n) - (0..n).map(|i| on_spins(j, i)).sum::<f64>(),
        });
        let on_states = |j| kernel.signs.row(j).iter().map(|&sign| sign > 0.0).collect();
        let on: Vec<BitVec> = (0..m).map(on_states).collect();
        let piece = LinearPiece::new(n, &on);
        (0..200).find_map(|step| {
            let scale = 1.15_f64.powi(step);
            let rounded = on_bits.map(|entry| Big::from(decimal(entry * scale + 0.5).floor()));
            let errors = piece.solve(&piece.values(&rounded.theta));
            let theta =
                rounded.theta.iter().zip(errors).map(|(entry, error)| entry - error).collect_vec();
            let energy =
                Rbm { theta: integers(&theta).0.into_iter().map(Big::from).collect(), ..rounded };
            let keeps = |j: usize| {
                let fields = energy.row_table::<Tropical>(j);
                fields.iter().zip(&on[j]).all(|(field, on)| *field != 0 && (*field > 0) == *on)
            };
            // A large repair would undo the centring.
            let near = theta.iter().zip(&on_bits.theta).all(|(exact, entry)| {
                (crate::exact::float(exact) / scale - entry).abs() < if n <= 4 { 0.2 } else { 1e-3 }
            });
            (near && (0..m).all(keeps)).then_some(energy)
        })
    }
}

/// A universal energy with m ≥ 1 hidden units, from the first of the `walks` that finds one.
pub(crate) fn search(n: usize, m: usize, walks: usize, job: &Job) -> Option<Rbm<Big>> {
    let walk = Walk::new(n);
    let theta = job.sweep("walks", &(n, m), walks).find(|index, job| {
        let energy = walk.search(m, &mut generator(job.seed, index), job)?;
        Some(energy.theta.into_iter().map(Rational).collect_vec())
    })?;
    Some(Rbm { visible: n, hidden: m, theta: theta.into_iter().map(|entry| entry.0).collect() })
}
