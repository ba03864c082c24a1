//! The rank of an integer matrix over the rationals.

use num_bigint::BigInt;

/// The smaller of the rank and `most`. It uses Bareiss's elimination, whose divisions are exact.
pub fn exact(mut rows: Vec<Vec<BigInt>>, most: usize) -> usize {
    let (mut rank, mut divisor) = (0, BigInt::from(1));
    while let Some(pivot) = rows.pop().filter(|_| rank < most) {
        let Some(column) = pivot.iter().position(|entry| *entry != BigInt::ZERO) else { continue };
        for row in &mut rows {
            crate::pulse::beat();
            let factor = row[column].clone();
            for (entry, above) in row.iter_mut().zip(&pivot) {
                *entry = (&*entry * &pivot[column] - &factor * above) / &divisor;
            }
        }
        (rank, divisor) = (rank + 1, pivot[column].clone());
    }
    rank
}
