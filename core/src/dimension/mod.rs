//! Dimensions, as the greatest rank of a Jacobian.
//!
//! The cone over a model has one dimension more. Its Jacobian has a block of n + 1 rows, f(x) and
//! f(x)·xᵢ, for each product of a mixture, or for each hidden unit and the visible biases.

mod at_point;
pub mod levels;
mod slicings;

use rand::RngExt;

pub use at_point::rank_at;
pub use slicings::slicings;

use crate::cube::bit;
use crate::exact::{SMALL_PRIME, small_rank};
use crate::job::{Job, generator};
use crate::model::Model;

/// The number of blocks in the model's Jacobian.
pub fn blocks(model: Model) -> usize {
    match model {
        Model::Mixture { components, .. } => components,
        _ => model.sizes().1.saturating_add(1),
    }
}

/// The fewest blocks that have at least as many rows as there are states.
pub fn enough_blocks(n: usize) -> usize {
    (1_usize << n).div_ceil(n + 1)
}

/// The number of parameters, or the dimension of the simplex if that is less.
pub fn expected(model: Model) -> usize {
    let n = model.visible();
    blocks(model).saturating_mul(n + 1).min(1 << n) - 1
}

/// The determinants of the three 4×4 flattenings vanish on this model, and two are independent.
pub const DEFECTIVE: Model = Model::Mixture { visible: 4, components: 3 };

/// An upper bound that the checker can prove.
pub fn ceiling(model: Model) -> usize {
    expected(model) - usize::from(model == DEFECTIVE)
}

/// The rows f(x)·x₁, …, f(x)·xₙ and f(x).
pub fn block<T: Clone + Default>(n: usize, f: Vec<T>) -> impl Iterator<Item = Vec<T>> {
    (0..=n).map(move |i| {
        let entry = |x| if i == n || bit(n, x, i) == 1 { T::clone(&f[x]) } else { T::default() };
        (0..1 << n).map(entry).collect()
    })
}

/// Random odds for the products of a mixture, and the rank there modulo the checker's prime.
pub fn odds(model: Model, job: &Job) -> (Vec<Vec<u16>>, usize) {
    let n = model.visible();
    let goal = ceiling(model) + 1;
    let (mut best_odds, mut best_rank) = (Vec::new(), 1);
    // In so small a field, a random point now and then misses the greatest rank.
    for attempt in 0..64 {
        let random = &mut generator(job.seed, attempt);
        let mut product = |_| (0..n).map(|_| random.random_range(1..SMALL_PRIME)).collect();
        let odds: Vec<Vec<u16>> =
            (0..blocks(model).min(enough_blocks(n))).map(&mut product).collect();
        let table = |odds: &Vec<u16>| {
            odds.iter().fold(vec![1], |table, t| {
                table.into_iter().flat_map(|entry| [entry, entry * t % SMALL_PRIME]).collect()
            })
        };
        let timely = odds.iter().take_while(|_| job.check_time().is_ok());
        let rank = small_rank(timely.flat_map(|odds| block(n, table(odds))), goal);
        if rank >= best_rank {
            (best_odds, best_rank) = (odds, rank);
        }
        if rank == goal || job.check_time().is_err() {
            break;
        }
    }
    (best_odds, best_rank)
}
