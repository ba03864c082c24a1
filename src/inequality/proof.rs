//! The search for a proof of an inequality: by multiples of the given ones and of squares, or else by cases.

use itertools::{Itertools, iproduct};
use serde::Serialize;

use super::cases;
use super::polynomial::{Monomial, Polynomial};
use super::tables::Tables;
use super::{Condition, Problem, multiples};
use crate::dimension::blocks;
use crate::exact::{Big, Rational, decimal, simplest};
use crate::job::{Budget, Job};
use crate::model::Model;

/// Each step allows the search by the weights to write so many terms, and each other search a part of that.
const TERMS_PER_STEP: u64 = 10;
/// The most given conditions that are multiplied together.
const MOST_FACTORS: usize = 4;

/// The states whose probabilities are the factors of a monomial, and its coefficient.
pub(super) type Term = (Vec<usize>, Rational);

/// The evidence for one goal, as certificates hold it.
#[derive(Default, Serialize)]
pub(crate) struct Proof {
    pub(super) squares: Vec<Vec<Term>>,
    /// The conditions are the given ones, and then the squares.
    pub(super) multiples: Vec<(Vec<usize>, Term)>,
    pub(super) slack: Rational,
    pub(super) over: Over,
    pub(super) splits: Vec<Monomial>,
}

/// The tables over which the cases range.
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Over {
    #[default]
    Simplex,
    Model,
    /// RBM(3,2), whose signs settle more than those of M(3,3), which has the same closure.
    Rbm,
}

/// The proofs of the goals, as a clause.
pub(crate) fn account(proofs: &[Proof]) -> String {
    let cases = proofs.iter().map(|proof| proof.splits.len() + 1).max().unwrap_or(1);
    let cases = if cases > 1 { format!(", in {cases} cases") } else { String::new() };
    match proofs.iter().all(|proof| proof.over == Over::Simplex) {
        true => {
            format!("the signs of coefficients show it for all tables, in the model or not{cases}")
        }
        false => format!("the signs of its coefficients in the parameters show it{cases}"),
    }
}

/// `least_slack` is the least value of the goal that floats found.
pub(super) fn find(
    problem: &Problem,
    goal: &Condition,
    least_slack: Option<f64>,
    steps: u64,
    job: &Job,
) -> Option<Proof> {
    // A closed condition does not pass to the points nearby. If the goal has room to spare, one that is a little
    // weaker will do. A strict goal needs such room as well, or else a share of the strict given ones.
    let mut margins = if goal.is_strict { vec![] } else { vec![Margin::default()] };
    let room = least_slack.unwrap_or(0.1).min(0.1);
    if room > 1e-9 && (goal.is_strict || problem.given.iter().any(|given| !given.is_strict)) {
        margins.extend(
            [4.0, 400.0].map(|share| Margin {
                size: simplest(decimal(room / share), 1),
                conditions: vec![],
            }),
        );
    }
    let strict = problem.given.iter().positions(|given| given.is_strict).collect_vec();
    if goal.is_strict && (1..=MOST_FACTORS).contains(&strict.len()) {
        margins.push(Margin { size: Big::from(1) >> 10_u64, conditions: strict });
    }
    let by_cases =
        |margin: &Margin| by_cases(problem, goal, margin, steps / margins.len() as u64, job);
    multiples::find(problem, goal, job).or_else(|| margins.iter().find_map(by_cases))
}

/// The slack of the given conditions that are not strict. A strict goal must exceed it times these conditions.
#[derive(Default)]
struct Margin {
    size: Big,
    conditions: Vec<usize>,
}

fn by_cases(
    problem: &Problem,
    goal: &Condition,
    margin: &Margin,
    steps: u64,
    job: &Job,
) -> Option<Proof> {
    let Margin { size: margin, conditions } = margin;
    let n = problem.model.visible();
    let constant = |value: Big| Polynomial::constant(1 << n, value);
    let mut proof = Proof { slack: Rational(margin.clone()), ..Proof::default() };
    let mut rest = goal.polynomial.clone();
    if goal.is_strict {
        let factors = conditions.iter().map(|&at| &problem.given[at].polynomial);
        rest = rest.plus(multiples::product(constant(-margin), factors)?);
        proof.multiples.push((conditions.clone(), (vec![], Rational(margin.clone()))));
    }
    let positive = |Condition { polynomial, is_strict }: &Condition| match is_strict {
        true => Some(polynomial.clone()),
        false => (*margin > 0).then(|| polynomial.clone().plus(constant(margin.clone()))),
    };
    let all = [rest].into_iter().chain(problem.given.iter().filter_map(positive)).collect_vec();

    let (own, model) = match problem.model {
        Model::Mixture { visible: 3, components: 3 } => {
            (Over::Rbm, Model::Rbm { visible: 3, hidden: 2 })
        }
        model => (Over::Model, model),
    };
    let weights =
        iproduct!(0..n, 0..blocks(model) - 1).map(|(i, row)| row * (n + 1) + i).collect_vec();
    // Each plan has its tables, the variables that it splits first, and the part of the steps that it gets. A brief
    // search on the simplex may spare the expansion in the parameters.
    let plans =
        [(Over::Simplex, &[][..], 100), (own, &weights, 1), (own, &[], 4), (Over::Simplex, &[], 4)];
    let (over, splits) = plans.into_iter().find_map(|(over, first, parts)| {
        // A term of many variables takes longer to write.
        let variables = if over == Over::Simplex { 1 << n } else { weights.len() as u64 };
        let budget = &mut Budget::new(steps * TERMS_PER_STEP / parts / (1 + variables / 32), job);
        let tables = match over {
            Over::Simplex => Tables::of_simplex(n, &all),
            _ => Tables::of_model(model, budget).ok()?,
        };
        Some((over, cases::splits(&tables, &all, first, budget).ok()?))
    })?;
    Some(Proof { over, splits, ..proof })
}
