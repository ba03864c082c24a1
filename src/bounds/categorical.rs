//! The bounds that hold for variables with any numbers of states.

use itertools::Itertools;
use malachite::base::num::arithmetic::traits::Ceiling;

use super::Sides;
use super::units::THEOREM_13;
use crate::exact::{Big, log2, outwards};

/// An RBM whose visible units have these numbers of `states`, and whose hidden units have `hidden_states`.
pub(crate) struct Categorical<'a> {
    pub states: &'a [usize],
    pub hidden_states: usize,
}

/// The number of lines along the variable with the most states.
fn lines(states: impl Iterator<Item = usize> + Clone) -> usize {
    states.clone().product::<usize>() / states.max().unwrap_or(1)
}

impl Categorical<'_> {
    /// The fewest hidden units that give so many blocks of parameters. The visible biases are one block.
    fn units_for(&self, blocks: Big) -> Big {
        ((blocks - Big::from(1)) / Big::from(self.hidden_states - 1)).ceiling().into()
    }

    pub fn universal(&self) -> Sides {
        let mut sides = Sides::default();
        let states = self.states.iter().copied();
        let block = 1 + states.clone().map(|count| count - 1).sum::<usize>();
        let counted = self.units_for(Big::from_unsigneds(states.clone().product(), block));
        sides.at_least(counted, "review, Proposition 8: counting parameters", "none");
        sides.at_most(self.units_for(lines(states).into()), "review, Corollary 6", "none");
        sides
    }

    pub fn divergence(&self, hidden: usize) -> Sides {
        let mut sides = Sides::default();
        let size: usize = self.states.iter().product();
        sides.at_least(0, "no divergence is negative", "none");
        let blocks = hidden.saturating_mul(self.hidden_states - 1).saturating_add(1);
        let sets = self.states.iter().copied().powerset();
        let sets = sets.filter(|set| lines(set.iter().copied()) <= blocks);
        let modelled: usize = sets.map(|set| set.iter().product()).max().unwrap_or(1);
        let [_, most] = outwards(log2(&(size / modelled).into()), 10);
        sides.at_most(
            most,
            "review, Theorem 11, which rests on Corollary 3",
            "the best set Λ that the units afford",
        );
        sides
    }

    /// The most strong modes of a mixture. A line holds at most one strong mode. That is attained by the
    /// states whose digits sum to 0, modulo the largest number of states of a variable.
    pub fn strong_modes(&self, products: usize) -> Sides {
        let mut sides = Sides::default();
        let most = products.min(lines(self.states.iter().copied()));
        sides.at_least(most, THEOREM_13, "point masses, no two of them neighbours");
        sides.at_most(most, THEOREM_13, "one to a product, and one to a line");
        sides
    }
}
