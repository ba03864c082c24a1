//! The slices that each edge still needs.

use super::Rule;
use crate::cube::Bits;
use crate::limits::COVER_TIMES;

const DIGITS: usize = COVER_TIMES.ilog2() as usize + 1;

/// The demands of all edges in binary, one set of edges for each digit.
///
/// **Layout.** Edge e is in `digits[d]` if and only if bit d of its demand is set. One operation on
/// sets therefore does a step of arithmetic for all edges at once.
///
/// **Invariant.** No demand is above the one with which the rule starts, and the places past the
/// last edge have the demand 0.
#[derive(Clone, Copy)]
pub(super) struct Demand<const W: usize> {
    rule: Rule,
    digits: [Bits<W>; DIGITS],
}

impl<const W: usize> Demand<W> {
    pub fn new(rule: Rule, edges: usize) -> Self {
        // Every edge starts with the same demand, so a digit holds all the edges or none.
        let digit = |digit: usize| (0..edges * (rule.times() >> digit & 1)).collect();
        Self { rule, digits: std::array::from_fn(digit) }
    }

    /// The sum of all demands, by Horner's rule from the highest digit down.
    #[inline(always)]
    pub fn total(&self) -> u32 {
        self.digits.iter().rev().fold(0, |total, digit| 2 * total + digit.len())
    }

    pub fn at(&self, edge: usize) -> u32 {
        self.digits.iter().rev().fold(0, |demand, digit| 2 * demand + u32::from(digit.has(edge)))
    }

    /// The edges that need another slice.
    #[inline(always)]
    pub fn needy(&self) -> Bits<W> {
        self.digits.iter().fold(Bits::EMPTY, |any, &digit| any | digit)
    }

    /// The edges that may not be sliced again.
    #[inline(always)]
    pub fn full(&self) -> Bits<W> {
        if matches!(self.rule, Rule::Exactly(_)) { !self.needy() } else { Bits::EMPTY }
    }

    /// The demands once a further plane has sliced these edges.
    #[inline(always)]
    pub fn after(mut self, sliced: Bits<W>) -> Self {
        if self.rule == Rule::Even {
            // A slice takes a demand from 2 to 1, from 1 to 0, and from 0 back to 1. In each case
            // it flips the low digit and clears the high one.
            (self.digits[0], self.digits[1]) = (self.digits[0] ^ sliced, self.digits[1] & !sliced);
            return self;
        }
        // Subtract 1 from each sliced edge that has a demand. A borrow flips the digit, and passes on
        // to the next one where the digit was 0.
        let mut borrow = sliced & self.needy();
        for digit in &mut self.digits {
            (*digit, borrow) = (*digit ^ borrow, borrow & !*digit);
        }
        self
    }
}
