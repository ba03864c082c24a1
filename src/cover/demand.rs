//! The slices that each edge still needs.

use super::Rule;
use super::catalogue::Edges;
use crate::limits::COVER_TIMES;

const DIGITS: usize = COVER_TIMES.ilog2() as usize + 1;

/// The demands of all edges in binary, one set of edges for each digit.
#[derive(Clone, Copy)]
pub(super) struct Demand {
    rule: Rule,
    digits: [Edges; DIGITS],
}

impl Demand {
    pub fn new(rule: Rule, edges: usize) -> Self {
        let digit = |digit: usize| (0..edges * (rule.times() >> digit & 1)).collect();
        Self { rule, digits: std::array::from_fn(digit) }
    }

    #[inline(always)]
    pub fn total(&self) -> u32 {
        self.digits.iter().rev().fold(0, |total, digit| 2 * total + digit.len())
    }

    pub fn at(&self, edge: usize) -> u32 {
        self.digits.iter().rev().fold(0, |demand, digit| 2 * demand + u32::from(digit.has(edge)))
    }

    /// The edges that need another slice.
    #[inline(always)]
    pub fn needy(&self) -> Edges {
        self.digits.iter().fold(Edges::EMPTY, |any, &digit| any | digit)
    }

    /// The edges that may not be sliced again.
    #[inline(always)]
    pub fn full(&self) -> Edges {
        if matches!(self.rule, Rule::Exactly(_)) { !self.needy() } else { Edges::EMPTY }
    }

    #[inline(always)]
    pub fn after(mut self, sliced: Edges) -> Self {
        if self.rule == Rule::Even {
            // 2 → 1 → 0 → 1
            (self.digits[0], self.digits[1]) = (self.digits[0] ^ sliced, self.digits[1] & !sliced);
            return self;
        }
        let mut borrow = sliced & self.needy();
        for digit in &mut self.digits {
            (*digit, borrow) = (*digit ^ borrow, borrow & !*digit);
        }
        self
    }
}
