//! The refutation of a support S of an RBM, or of values Φ on a set S for a tropical RBM.
//!
//! A nogood is a set of pairs (x, h), with distinct x in S, that are not all positive in any limit
//! of joint distributions whose visible support is S; or at which no energy with the tropical table Φ
//! has E(x,h) = Φ(x) throughout. Each step proves one. The last is empty.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::cube::bit;
use crate::energy::{Term, check_identity};
use crate::limits;
use crate::rejection::{Fault, Rejection, require};
use crate::words::Words;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Proof {
    /// Entry i of a symmetry is ±k: bit i of the image is bit k, negated for −k. Bits count from 1.
    symmetries: Vec<Vec<i8>>,
    steps: Vec<Step>,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
enum Step {
    /// Its negative terms are a nogood.
    Identity(Vec<Term>),
    /// Pairs, a further word, and earlier steps, each under a symmetry. The word is positive with
    /// some hidden state, and each of those completes one of the earlier nogoods.
    Cases(Vec<(usize, usize)>, usize, Vec<(usize, usize)>),
}

type Nogood = BTreeMap<usize, usize>;

pub fn check_support(set: &Words, m: usize, proof: &Proof) -> Result<(), Rejection> {
    // If the negative terms are positive in q, so are the others, and one of those is outside S.
    let leaves = |terms: &[Term]| terms.iter().any(|&(x, _, times)| times > 0 && !set.contains(x));
    check(set, m, proof, |_, image| set.contains(image), leaves)
}

/// A symmetry must take each word to one that is `alike`, and an identity be one that `contradicts`.
pub fn check(
    set: &Words,
    m: usize,
    proof: &Proof,
    alike: impl Fn(usize, usize) -> bool,
    contradicts: impl Fn(&[Term]) -> bool,
) -> Result<(), Rejection> {
    limits::check("with nogoods, the hidden units", m, 0..=limits::SEARCHED_HIDDEN)?;
    limits::check("with nogoods, the words", set.list.len(), 1..=limits::NOGOOD_WORDS)?;
    for symmetry in &proof.symmetries {
        let mut axes: Vec<usize> = symmetry.iter().map(|k| k.unsigned_abs().into()).collect();
        axes.sort_unstable();
        require!(axes.into_iter().eq(1..=set.n), Malformed, "{symmetry:?} is no symmetry");
        let keeps = set.list.iter().all(|&word| alike(word, image(symmetry, word)));
        require!(keeps, WrongRefutation, "the symmetry {symmetry:?} moves the set");
    }

    let mut nogoods: Vec<Nogood> = Vec::new();
    for (index, step) in proof.steps.iter().enumerate() {
        let pairs = match step {
            Step::Identity(terms) => {
                check_identity(set.n, m, terms)?;
                require!(contradicts(terms), WrongRefutation, "step {index} contradicts nothing");
                terms.iter().filter(|term| term.2 < 0).map(|&(x, h, _)| (x, h)).collect()
            }
            Step::Cases(pairs, ..) => pairs.clone(),
        };
        let nogood: Nogood = pairs.iter().copied().collect();
        let fits = pairs.iter().all(|&(x, h)| set.contains(x) && h >> m == 0);
        require!(fits && nogood.len() == pairs.len(), Malformed, "step {index} has a bad pair");

        if let Step::Cases(_, word, uses) = step {
            let fresh = set.contains(*word) && !nogood.contains_key(word);
            require!(fresh, WrongRefutation, "step {index} needs a further word of the set");
            let moved = |&(step, symmetry): &(usize, usize)| -> Option<Nogood> {
                let symmetry = proof.symmetries.get(symmetry)?;
                Some(nogoods.get(step)?.iter().map(|(&x, &h)| (image(symmetry, x), h)).collect())
            };
            let known: Vec<Nogood> =
                uses.iter().map(moved).collect::<Option<_>>().ok_or_else(|| {
                    Rejection::new(
                        Fault::Malformed,
                        format!("step {index} cites what is not there"),
                    )
                })?;
            let mut case = nogood.clone();
            for h in 0..1 << m {
                case.insert(*word, h);
                let closed = known.iter().any(|earlier| holds(&case, earlier, m));
                require!(closed, OpenCase, "step {index} leaves hidden state {h} open");
            }
        }
        nogoods.push(nogood);
    }
    require!(
        nogoods.last().is_some_and(Nogood::is_empty),
        OpenCase,
        "the last nogood is not empty"
    );
    Ok(())
}

fn image(symmetry: &[i8], word: usize) -> usize {
    let entry =
        |k: i8| (bit(symmetry.len(), word, usize::from(k.unsigned_abs()) - 1) == 1) == (k > 0);
    symmetry.iter().fold(0, |image, &k| 2 * image + usize::from(entry(k)))
}

/// Whether `case` holds `nogood` once hidden units are reordered and negated.
fn holds(case: &Nogood, nogood: &Nogood, m: usize) -> bool {
    // What each hidden unit does on the words, relative to the first word.
    let columns = |labels: Vec<usize>| {
        let column =
            |j| labels.iter().fold(0, |bits, h| bits << 1 | ((h ^ labels[0]) >> j & 1) as u64);
        let mut columns: Vec<u64> = (0..m).map(column).collect();
        columns.sort_unstable();
        columns
    };
    let labels: Option<Vec<usize>> = nogood.keys().map(|x| case.get(x).copied()).collect();
    labels.is_some_and(|labels| columns(labels) == columns(nogood.values().copied().collect()))
}
