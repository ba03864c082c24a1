//! Ranks of integer matrices. A rank modulo a prime is at most the rank over the rationals.

use num_bigint::BigInt;

/// The rank, or `most` if that is less, by Bareiss's elimination, whose divisions are exact.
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

/// Independent rows modulo 2, of 64 entries a word. Each is 0 at the leading places of earlier ones.
#[derive(Default)]
pub struct Binary(Vec<(usize, Vec<u64>)>);

impl Binary {
    pub fn rank(&self) -> usize {
        self.0.len()
    }

    pub fn insert(&mut self, mut row: Vec<u64>) {
        crate::pulse::beat();
        for (lead, earlier) in &self.0 {
            let word = lead / 64;
            if row[word] >> (lead % 64) & 1 == 1 {
                row[word..].iter_mut().zip(&earlier[word..]).for_each(|(a, b)| *a ^= b);
            }
        }
        if let Some(word) = row.iter().position(|&word| word != 0) {
            self.0.push((64 * word + row[word].trailing_zeros() as usize, row));
        }
    }
}

/// So small a prime lets sums stay in 16 bits, of which a vector instruction takes many.
pub const PRIME: u16 = 31;

/// Independent rows modulo `PRIME`, each from its leading 1 on.
#[derive(Default)]
pub struct Modular(Vec<Vec<u8>>);

impl Modular {
    pub fn rank(&self) -> usize {
        self.0.len()
    }

    /// The entries are below `PRIME`.
    pub fn insert(&mut self, mut row: Vec<u16>) {
        crate::pulse::beat();
        let width = row.len();
        // 30 + 64 · 31 · 30 < 2¹⁶, so nothing wraps. Checked operations would not vectorise.
        for batch in self.0.chunks(64) {
            for earlier in batch {
                let tail = &mut row[width - earlier.len()..];
                let factor = PRIME - tail[0] % PRIME;
                for (sum, &entry) in tail.iter_mut().zip(earlier) {
                    *sum = sum.wrapping_add(factor.wrapping_mul(entry.into()));
                }
            }
            row.iter_mut().for_each(|sum| *sum %= PRIME);
        }
        let Some(lead) = row.iter().position(|&entry| entry != 0) else { return };
        let inverse = (1..PRIME).find(|k| row[lead] * k % PRIME == 1).expect("a field");
        self.0.push(row[lead..].iter().map(|entry| (entry * inverse % PRIME) as u8).collect());
    }
}
