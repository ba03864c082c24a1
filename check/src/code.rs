//! Kind `code`: a set of words has, or lacks, a property of Montúfar and Morton's Definition 4.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::classes::THEOREMS;
use crate::cover::{self, Rule};
use crate::energy::Energy;
use crate::limits;
use crate::point::Point;
use crate::rejection::{Fault, Rejection, require};
use crate::words::Words;
use crate::{Answer, Proved, fixed_points, labels, modes, nogoods};

pub const STRONG_MODES: &str = "Montúfar and Morton (2015), Theorem 13: each strong mode of a mixture of products is the only mode of one of the products.";
const BISECTION: &str = "A threshold function that is true on half of the cube is self-dual, so a central hyperplane makes it.";

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Property {
    Ltc,
    Hp,
    Zp,
    InLtc,
    Pr,
    PrAtLeast,
    Sm,
    Sp,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    set: Vec<String>,
    property: Property,
    hidden: usize,
    answer: Answer,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    minimum: bool,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Evidence {
    energy: Option<Energy>,
    point: Option<Point>,
    refutation: Option<Refutation>,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Refutation {
    /// There are more words than hidden states.
    Counting,
    /// There are as many, all of one parity, and they have an odd number of bits.
    Antipodes,
    /// The same with an even number, where the planes would be an even central cover.
    Cover(cover::Refutation),
    Labels(labels::Proof),
    FixedPoints(Vec<fixed_points::Node>),
    Nogoods(nogoods::Proof),
}

impl Property {
    fn words(self) -> &'static str {
        match self {
            Self::Ltc => "a linear threshold code",
            Self::Hp => {
                "the set of cells that hold the hidden cube's vertices, none on a hyperplane,"
            }
            Self::Zp => "the set of orthants of a zonoset, no coordinate being 0,",
            Self::InLtc => "contained in a linear threshold code",
            Self::Pr => "the set of perfectly reconstructible states of an RBM",
            Self::PrAtLeast => "among the perfectly reconstructible states of an RBM",
            Self::Sm => "the set of strong modes of a point in the closure of an RBM",
            Self::Sp => "the support of a point in the closure of an RBM",
        }
    }
}

pub fn check(claim: &Claim, evidence: &Evidence) -> Result<Proved, Rejection> {
    let &Claim { property, hidden: m, .. } = claim;
    let set = Words::parse(&claim.set)?;
    limits::check("the number of hidden units", m, 0..=limits::HIDDEN)?;
    let witnesses = usize::from(evidence.energy.is_some()) + usize::from(evidence.point.is_some());
    let (subject, what) = (format!("The set {{{}}}", claim.set.join(", ")), property.words());
    let units = format!("{m} hidden unit{}", if m == 1 { "" } else { "s" });
    match (claim.answer, claim.minimum, witnesses, &evidence.refutation) {
        (Answer::No, false, 0, Some(refutation)) => {
            let theorems = refutation.check(&set, m, property)?;
            Ok((format!("{subject} is not {what} with {units}."), theorems))
        }
        (Answer::Yes, minimum, 1, refutation) if refutation.is_some() == (minimum && m > 0) => {
            check_witness(&set, m, property, evidence)?;
            // An idle hidden unit changes no property, so m − 1 stands for all smaller numbers.
            let theorems = refutation.as_ref().map(|proof| proof.check(&set, m - 1, property));
            let least = if minimum { ", and with no fewer" } else { "" };
            let statement = format!("{subject} is {what} with {units}{least}.");
            Ok((statement, theorems.transpose()?.unwrap_or_default()))
        }
        _ => Err(Rejection::new(
            Fault::Malformed,
            "a yes needs just one witness, a no just a refutation, and a minimum above 0 both",
        )),
    }
}

fn check_witness(
    set: &Words,
    m: usize,
    property: Property,
    evidence: &Evidence,
) -> Result<(), Rejection> {
    let words: BTreeSet<usize> = set.list.iter().copied().collect();
    let holds = match (&evidence.energy, &evidence.point) {
        (Some(energy), _) => {
            energy.check_shape(set.n, m)?;
            match property {
                Property::Ltc | Property::Hp | Property::Zp => energy.code() == Some(words),
                Property::InLtc => energy.code().is_some_and(|code| code.is_superset(&words)),
                Property::Pr => energy.reconstructed() == words,
                Property::PrAtLeast => energy.reconstructed().is_superset(&words),
                Property::Sp => energy.support() == words,
                // In the limit, each word is positive and its neighbours are 0.
                Property::Sm => energy.support() == words && set.is_spread(),
            }
        }
        (None, Some(point)) if property == Property::Sm => {
            let (_, table) = point.table(&format!("rbm:{},{m}", set.n), set.n)?;
            modes::of(&table, true) == set.list
        }
        _ => false,
    };
    require!(holds, WrongWitness, "the witness does not have the property");
    Ok(())
}

impl Refutation {
    /// Checks that `set` lacks the property with `m` hidden units, and gives the theorems used.
    pub fn check(
        &self,
        set: &Words,
        m: usize,
        property: Property,
    ) -> Result<Vec<&'static str>, Rejection> {
        let (n, size) = (set.n, set.list.len());
        let fits = |holds: bool| {
            require!(holds, WrongRefutation, "this kind of refutation does not fit the claim");
            Ok(())
        };
        // The hidden states would match the words one to one, and every bit would halve them.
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
                cover::check_refutation(m, true, Rule::Even, n as u32, proof)?;
                [&THEOREMS[..], &[BISECTION]].concat()
            }
            Self::Labels(proof) => {
                let exact = matches!(property, Property::Ltc | Property::Hp | Property::Zp);
                labels::check(set, m, exact, proof)?;
                THEOREMS.to_vec()
            }
        };
        // The last four show that no code holds the set. Strong modes and reconstructed states are
        // each the one best visible state of some hidden state, so some code holds them.
        if matches!(property, Property::Sm | Property::Sp) {
            fits(set.is_spread())?;
            theorems.push(STRONG_MODES);
        }
        Ok(theorems)
    }
}
