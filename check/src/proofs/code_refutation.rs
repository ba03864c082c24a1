//! Proves that a set of words lacks a property, with a given number of hidden units.
//!
//! See "`code`" in `docs/certificates-of-sets.md`.

use serde::{Deserialize, Serialize};

use crate::format::{Rejection, Theorems, require};
use crate::objects::plane_family::PlaneFamily;
use crate::objects::{Property, Rule, Words};
use crate::proofs::theorems::{BISECTION, COMPLETE_LISTS, STRONG_MODES};
use crate::proofs::{cover_refutation, fixed_points, labels, nogoods};

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Refutation {
    /// There are more words than hidden states.
    Counting,
    /// The set is a parity class of n = m + 1 bits, and n is odd.
    Antipodes,
    /// The set is a parity class of n = m + 1 bits. The bits of a code would be n central planes that
    /// cover the hidden cube under the rule `even`, and no such cover exists.
    Cover(cover_refutation::Refutation),
    Labels(labels::Proof),
    FixedPoints(Vec<fixed_points::Node>),
    Nogoods(nogoods::Proof),
}

impl Refutation {
    /// Checks that `set` lacks the property with `m` hidden units, and gives the theorems used.
    pub fn check(&self, set: &Words, m: usize, property: Property) -> Result<Theorems, Rejection> {
        let (n, size) = (set.n, set.list.len());
        let fits = |holds: bool| {
            require!(holds, WrongRefutation, "this kind of refutation does not fit the claim");
            Ok(())
        };
        // Whether the set is a parity class of m + 1 bits. A code would then match the hidden states
        // with the words one to one, and each bit would be true on half of the hidden states.
        let bisects = n == m + 1
            && m > 0
            && size == 1 << m
            && set.list.iter().all(|word| (word ^ set.list[0]).count_ones().is_multiple_of(2));
        let mut theorems = match self {
            Self::Nogoods(proof) => {
                fits(property == Property::Sp)?;
                return nogoods::check_support(set, m, proof).map(|()| vec![]);
            }
            Self::FixedPoints(nodes) => {
                fits(matches!(property, Property::Pr | Property::PrAtLeast))?;
                return fixed_points::check(set, m, property == Property::Pr, nodes)
                    .map(|()| vec![]);
            }
            Self::Counting => fits(size > 1 << m).map(|()| vec![])?,
            // Opposite hidden states would go to opposite words, which differ in parity.
            Self::Antipodes => fits(bisects && n % 2 == 1).map(|()| vec![BISECTION])?,
            // The ends of an edge would go to words at an even, non-zero distance.
            Self::Cover(proof) => {
                fits(bisects)?;
                let family = PlaneFamily { dimension: m, central: true, coefficients: None };
                cover_refutation::check(family, Rule::Even, n as u32, proof)?;
                [&COMPLETE_LISTS[..], &[BISECTION]].concat()
            }
            Self::Labels(proof) => {
                let exact = matches!(property, Property::Ltc | Property::Hp | Property::Zp);
                labels::check(set, m, exact, proof)?;
                COMPLETE_LISTS.to_vec()
            }
        };
        // Counting, antipodes, covers and labels show that no code holds the set (or, for exact
        // labels, equals it). Each strong mode and each reconstructed state is down(h) for some h, so
        // every set of them lies in a code. The words of a support are strong modes if no two are
        // neighbours.
        if matches!(property, Property::Sm | Property::Sp) {
            fits(set.is_spread())?;
            theorems.push(STRONG_MODES);
        }
        Ok(theorems)
    }
}
