//! The greatest divergence from any table to RBM(n,m), in bits.

use super::Sides;
use super::known::greatest_divergence;
use super::units::{is_universal, log_multiple};
use crate::exact::{Big, outwards};
use crate::job::Job;
use crate::model::{Model, Table};
use crate::project::{Family, project};

pub(crate) fn divergence(n: usize, m: usize) -> Sides {
    let mut sides = Sides::default();
    sides.at_least(0, "no divergence is negative", "none");
    if m == 0 {
        sides.at_least(n - 1, "two opposite states have so much multi-information", "m = 0");
    }
    // Conditioning on a face brings any point nearer to a target on that face, so a bound for three
    // bits holds for more.
    let model = Family::Model(Model::Rbm { visible: 3, hidden: m });
    let parity = Table::parity(3).expect("three bits are few").normalised().entries();
    if n >= 3
        && let Ok(Some(found)) = project(&model.shape(), &parity, &Job::default())
    {
        let exact = found.candidates.iter().find(|point| point.radius == 0).map(|point| {
            let terms = parity.iter().zip(&point.centre).filter(|pair| *pair.0 > 0);
            crate::exact::log_combination(terms.map(|(p, q)| (p.clone(), p / q)))
        });
        let [low, _] = outwards(exact.unwrap_or(found.divergence), 10);
        sides.at_least(low, "the projection of parity on a face of three bits", "n ≥ 3, m ≤ 2");
    }

    if let Some([low, high]) = greatest_divergence(n.min(4)).filter(|_| m == 1) {
        let source = "this project's certificate of the greatest divergence";
        if n >= 4 {
            sides.at_least(low.0, source, "n ≥ 4, m = 1");
        }
        if n <= 4 {
            sides.at_most(high.0, source, "3 ≤ n ≤ 4, m = 1");
        }
    }

    let level = (m as u128 + 1).ilog2() as usize;
    if Big::from(1) << (n - 1) > m {
        let share = (Big::from(m) + Big::from(1)) >> level;
        sides.at_most(Big::from(n - level) - share, "review, Theorem 12", "m ≤ 2^(n−1) − 1");
    }
    sides.at_most(n - n.min(level + 1), "review, Theorem 11", "2^(|Λ|−1) ≤ m + 1");
    let affordable =
        |k: &usize| log_multiple(*k, &(Big::from_unsigneds(2, k + 1) << *k)) - Big::from(1) <= m;
    // No m of 64 bits affords more than 80 visible units.
    let most = n.min(80);
    if let Some(k) = (1..=most).rev().find(affordable) {
        sides.at_most(n - k, "review, Corollary 14", "1 ≤ k ≤ n; natural logarithm");
    }
    let k =
        (1..=most).take_while(|&visible| is_universal(Model::Rbm { visible, hidden: m })).count();
    let source = "review, Lemma 13, on the most bits for which m units are universal";
    sides.at_most(n - k, source, "none");
    sides
}
