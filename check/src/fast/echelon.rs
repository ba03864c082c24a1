//! Ranks modulo 2 and modulo 31, by Gaussian elimination on one row at a time.
//!
//! A minor that is not 0 modulo a prime is not 0. So these ranks are lower bounds on the rank over
//! the rationals.

/// Rows that are independent modulo 2. Each is 0 in the pivot columns of all earlier rows.
#[derive(Default)]
pub struct Binary {
    rows: Vec<BinaryRow>,
}

struct BinaryRow {
    /// The pivot column, which holds the first 1.
    lead: usize,
    /// Entry x is bit x % 64 of word x / 64.
    words: Vec<u64>,
}

impl Binary {
    pub fn rank(&self) -> usize {
        self.rows.len()
    }

    /// Adds the row with these entries, unless it depends on the earlier rows.
    pub fn insert(&mut self, width: usize, entry: impl Fn(usize) -> bool) {
        crate::pulse::beat();
        let mut row = vec![0; width.div_ceil(64)];
        (0..width).for_each(|x| row[x / 64] |= u64::from(entry(x)) << (x % 64));
        for BinaryRow { lead, words: earlier } in &self.rows {
            let word = lead / 64;
            if row[word] >> (lead % 64) & 1 == 1 {
                row[word..].iter_mut().zip(&earlier[word..]).for_each(|(a, b)| *a ^= b);
            }
        }
        if let Some(word) = row.iter().position(|&word| word != 0) {
            let lead = 64 * word + row[word].trailing_zeros() as usize;
            self.rows.push(BinaryRow { lead, words: row });
        }
    }
}

/// With a prime this small the sums fit 16 bits, and a vector instruction adds many of them at once.
pub const PRIME: u16 = 31;

/// Rows that are independent modulo `PRIME`. Each is stored from its leading 1 to its end, and is 0
/// in the pivot columns of all earlier rows.
#[derive(Default)]
pub struct Modular {
    rows: Vec<Vec<u8>>,
}

impl Modular {
    pub fn rank(&self) -> usize {
        self.rows.len()
    }

    /// Adds a row of entries below `PRIME`, unless it depends on the earlier rows.
    pub fn insert(&mut self, mut row: Vec<u16>) {
        crate::pulse::beat();
        let width = row.len();
        // The sums are reduced after every 64 rows, and 30 + 64 · 31 · 30 < 2¹⁶, so nothing wraps.
        // The operations are written as wrapping because checked ones would not vectorise.
        for batch in self.rows.chunks(64) {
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
        self.rows.push(row[lead..].iter().map(|entry| (entry * inverse % PRIME) as u8).collect());
    }
}
