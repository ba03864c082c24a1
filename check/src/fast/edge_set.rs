//! Sets of edges of a cube, and their total weights.

/// A set of at most 64 · `W` edges. Edge e is bit e % 64 of word e / 64.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct EdgeSet<const W: usize> {
    words: [u64; W],
}

impl<const W: usize> EdgeSet<W> {
    pub const EMPTY: Self = Self { words: [0; W] };

    /// The set of the edges for which `members` is true.
    pub fn new(members: impl Iterator<Item = bool>) -> Self {
        let mut words = [0; W];
        for (edge, member) in members.enumerate() {
            words[edge / 64] |= u64::from(member) << (edge % 64);
        }
        Self { words }
    }

    #[inline]
    pub fn contains(self, edge: usize) -> bool {
        self.words[edge / 64] >> (edge % 64) & 1 == 1
    }

    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self { words: std::array::from_fn(|i| self.words[i] & other.words[i]) }
    }

    /// The edges that are in just one of the two sets.
    #[inline]
    pub fn either(self, other: Self) -> Self {
        Self { words: std::array::from_fn(|i| self.words[i] ^ other.words[i]) }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.words.iter().fold(0, |any, word| any | word) == 0
    }
}

/// Adds up the weights of a set of edges, eight edges at a time.
pub struct Weigher {
    /// Entry v of table i is the total weight of the edges 8i + j for which bit j of v is set.
    /// There are no tables if every weight is 1.
    tables: Option<Vec<[u64; 256]>>,
}

impl Weigher {
    /// `weights` has a non-negative entry for each edge. Without it, every edge weighs 1.
    pub fn new(weights: Option<&[i32]>) -> Self {
        let table = |eight: &[i32]| {
            let members = |byte: usize| (0..eight.len()).filter(move |j| byte >> j & 1 == 1);
            std::array::from_fn(|byte| members(byte).map(|j| eight[j] as u64).sum())
        };
        Self { tables: weights.map(|weights| weights.chunks(8).map(table).collect()) }
    }

    /// The total weight of the edges in `set`.
    #[inline]
    pub fn total<const W: usize>(&self, set: EdgeSet<W>) -> u64 {
        let Some(tables) = &self.tables else {
            return set.words.iter().map(|word| u64::from(word.count_ones())).sum();
        };
        let bytes = set.words.map(u64::to_le_bytes);
        bytes.as_flattened().iter().zip(tables).map(|(&byte, sums)| sums[usize::from(byte)]).sum()
    }
}
