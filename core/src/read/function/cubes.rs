//! Unions of subcubes, which both a PLA and a list of coalitions describe.

/// A set of states, 64 to a word.
pub(super) struct Union(Vec<u64>);

impl Union {
    pub fn new(inputs: usize) -> Self {
        Self(vec![0; (1_usize << inputs).div_ceil(64)])
    }

    /// Adds the states that agree with `values` on the bits in `fixed`.
    pub fn add(&mut self, fixed: usize, values: usize) {
        crate::interrupt::heed();
        let in_a_word = (0..64).filter(|low| low & fixed == values % 64);
        let pattern = in_a_word.fold(0, |pattern, low| pattern | 1 << low);
        let free = (self.0.len() - 1) & !(fixed / 64);
        // This runs down through the subsets of the free bits.
        let subsets = std::iter::successors(Some(free), |set| Some(set.checked_sub(1)? & free));
        subsets.for_each(|set| self.0[(values / 64) | set] |= pattern);
    }

    pub fn has(&self, state: usize) -> bool {
        self.0[state / 64] >> (state % 64) & 1 == 1
    }
}
