//! Hadamard matrices, whose rows are good weights to start from.

use itertools::Itertools;

/// The Sylvester and the Paley matrices of the least order, from `least` on, that has one. The first
/// row of each is all ones.
pub(super) fn matrices(least: usize) -> Vec<Vec<Vec<i16>>> {
    let mut orders =
        (least..).map(|order| sylvester(order).into_iter().chain(paley(order)).collect_vec());
    orders.find(|found| !found.is_empty()).expect("a power of two follows")
}

fn square(order: usize, positive: impl Fn(usize, usize) -> bool) -> Vec<Vec<i16>> {
    let row = |j| (0..order).map(|i| if positive(j, i) { 1 } else { -1 }).collect();
    (0..order).map(row).collect()
}

fn sylvester(order: usize) -> Option<Vec<Vec<i16>>> {
    order.is_power_of_two().then(|| square(order, |j, i| (j & i).count_ones() % 2 == 0))
}

/// From the squares modulo a prime q = order − 1 that is 3 modulo 4.
fn paley(order: usize) -> Option<Vec<Vec<i16>>> {
    let q = order.checked_sub(1).filter(|&q| q % 4 == 3 && (2..q).all(|d| q % d != 0))?;
    let is_square = |residue: usize| (1..q).any(|root| root * root % q == residue);
    Some(square(order, |j, i| j == 0 || i == 0 || is_square((q + i - j) % q)))
}

#[test]
fn the_rows_are_orthogonal() {
    for matrix in (1..=16).flat_map(matrices) {
        assert!(matrix[0].iter().all(|&entry| entry == 1));
        for pair in matrix.iter().combinations(2) {
            assert_eq!(pair[0].iter().zip(pair[1]).map(|(a, b)| a * b).sum::<i16>(), 0);
        }
    }
    assert_eq!(matrices(9)[0].len(), 12);
}
