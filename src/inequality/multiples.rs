//! Proofs that need no cases: the goal is a sum of multiples of the given conditions, of squares, and of monomials.
//!
//! A linear program in rationals finds the factors, once every polynomial is homogeneous. It compares coefficients in
//! the probabilities, or else in the parameters, where the equations of the model hold too.

use std::collections::BTreeMap;

use itertools::{Itertools, chain};

use super::polynomial::{Monomial, Polynomial, factors, monomial};
use super::proof::{Over, Proof};
use super::tables::Tables;
use super::{Condition, Problem};
use crate::exact::{Big, Rational};
use crate::job::{Budget, Job};
use crate::limits;
use crate::lp::System;

/// The size of the largest linear program.
const MOST_MULTIPLES: usize = 80;
const MOST_MONOMIALS: usize = 600;
const MOST_SQUARES: usize = 40;
/// The terms that the columns of one program may write.
const TERMS: u64 = 300_000;

/// The numbers of some conditions, and the states whose probabilities multiply them.
type Multiple = (Vec<usize>, Vec<usize>);

/// `first` times the `factors`, unless that takes too many terms.
pub(super) fn product<'a>(
    first: Polynomial<Big>,
    mut factors: impl Iterator<Item = &'a Polynomial<Big>>,
) -> Option<Polynomial<Big>> {
    factors.try_fold(first, |product, factor| {
        (product.terms.len() * factor.terms.len() <= limits::TERMS).then(|| product.times(factor))
    })
}

pub(super) fn find(problem: &Problem, goal: &Condition, job: &Job) -> Option<Proof> {
    let n = problem.model.visible();
    let roots = chain(problem.roots.iter().cloned(), completed_squares(&goal.polynomial, n, job));
    let roots = roots.take(MOST_SQUARES).collect_vec();
    let squares =
        roots.iter().map(|root| Condition { polynomial: root.times(root), is_strict: false });
    let conditions = chain(problem.given.iter().cloned(), squares).collect_vec();
    let degree = chain(&conditions, [goal]).map(|own| own.polynomial.degree()).max()?;

    // The equations of a model have degree 2 at least.
    let plans = [(Over::Simplex, degree), (Over::Model, degree.max(2))];
    let proof = plans.into_iter().find_map(|(over, degree)| {
        Program { problem, goal, conditions: &conditions, over, degree }
            .solve(&mut Budget::new(TERMS, job))
    })?;
    let term = |(states, value): (Monomial, Big)| (factors(&states).collect(), Rational(value));
    let squares = roots.into_iter().map(|root| root.terms.into_iter().map(term).collect());
    Some(Proof { squares: squares.collect(), ..proof })
}

struct Program<'a> {
    problem: &'a Problem,
    goal: &'a Condition,
    conditions: &'a [Condition],
    over: Over,
    degree: usize,
}

impl Program<'_> {
    /// Products of up to two conditions, and then each condition times the monomials that bring it to the degree, as
    /// far as there is room.
    fn candidates(&self) -> Vec<Multiple> {
        let degree = |at: usize| self.conditions[at].polynomial.degree();
        let all = 0..self.conditions.len();
        let products = all.clone().powerset().take_while(|those| those.len() <= 2);
        let products = products
            .filter(|those| those.iter().map(|&at| degree(at)).sum::<usize>() <= self.degree);
        let raised = all.filter(|&at| degree(at) < self.degree).flat_map(|at| {
            let monomials = (0..1 << self.problem.model.visible())
                .combinations_with_replacement(self.degree - degree(at));
            monomials.map(move |states| (vec![at], states))
        });
        products.map(|those| (those, vec![])).chain(raised).take(MOST_MULTIPLES).collect()
    }

    /// The negative of a multiple.
    fn taken(&self, (conditions, states): &Multiple) -> Option<Polynomial<Big>> {
        let term = Polynomial::term(
            monomial(1 << self.problem.model.visible(), states.clone()),
            Big::from(-1),
        );
        product(term, conditions.iter().map(|&at| &self.conditions[at].polynomial))
    }

    fn solve(&self, budget: &mut Budget) -> Option<Proof> {
        let Self { problem: Problem { model, .. }, goal, over, .. } = *self;
        let tables = match over {
            Over::Simplex => Tables::of_states(model.visible()),
            _ => Tables::of_model(*model, budget).ok()?,
        };
        let multiples = self.candidates();
        let taken: Vec<_> =
            multiples.iter().map(|multiple| self.taken(multiple)).collect::<Option<_>>()?;
        let column = |polynomial| tables.expand(polynomial, self.degree, budget).ok();
        let columns = chain([&goal.polynomial], &taken).map(column).collect::<Option<_>>()?;
        let is_strict = |(conditions, states): &Multiple| {
            states.is_empty() && conditions.iter().all(|&at| self.conditions[at].is_strict)
        };
        let found = factors_for(
            columns,
            goal.is_strict.then(|| multiples.iter().map(is_strict).collect()),
        )?;

        // The checker makes the rest homogeneous in its own degree. If that is lower, a coefficient may be negative.
        let rest = taken
            .iter()
            .zip(&found)
            .fold(goal.polynomial.clone(), |rest, (own, factor)| rest.plus(own.scaled(factor)));
        tables
            .expand(&rest, rest.degree(), budget)
            .ok()?
            .terms
            .iter()
            .all(|(_, value)| *value > 0)
            .then_some(())?;
        let used = multiples.into_iter().zip(found).filter(|(_, factor)| *factor > 0);
        let multiples =
            used.map(|((conditions, states), factor)| (conditions, (states, Rational(factor))));
        Some(Proof { multiples: multiples.collect(), over, ..Proof::default() })
    }
}

/// Factors, none negative, for all columns but the first, with which the sum has no negative coefficient. If some
/// columns are `marked`, one of those gets a positive factor.
fn factors_for(columns: Vec<Polynomial<Big>>, marked: Option<Vec<bool>>) -> Option<Vec<Big>> {
    let zeros = vec![Big::default(); columns.len()];
    let mut rows = BTreeMap::new();
    for (unknown, column) in columns.into_iter().enumerate() {
        for (monomial, value) in column.terms {
            rows.entry(monomial).or_insert_with(|| zeros.clone())[unknown] = value;
        }
    }
    (rows.len() <= MOST_MONOMIALS).then_some(())?;
    // The first column has a factor too, of at least 1, so that "positive" can be "at least 1".
    let mut system = System::starting_at(zeros.clone());
    for unknown in 0..zeros.len() {
        let mut row = zeros.clone();
        row[unknown] = 1.into();
        system.at_least(row, u8::from(unknown == 0).into());
    }
    if let Some(marked) = marked {
        system.at_least(
            chain([false], marked).map(|is_marked| u8::from(is_marked).into()).collect(),
            1.into(),
        );
    }
    rows.into_values().for_each(|row| system.at_least(row, 0.into()));
    let (scale, found) = system.solve().ok()?.split_first()?;
    Some(found.iter().map(|factor| factor / scale).collect())
}

/// The linear forms that completing the square gives, for a goal of degree 2. If it is never negative, it is a sum
/// of multiples of their squares.
fn completed_squares(goal: &Polynomial<Big>, n: usize, job: &Job) -> Vec<Polynomial<Big>> {
    let homogeneous = || Tables::of_states(n).expand(goal, 2, &mut Budget::new(TERMS, job)).ok();
    let form = (goal.degree() == 2).then(homogeneous).flatten();
    let (mut rest, size) =
        (form.filter(|form| form.terms.len() <= MOST_MONOMIALS).unwrap_or_default(), 1 << n);
    let mut roots = Vec::new();
    while let Some((square, pivot)) =
        rest.terms.iter().find(|(own, value)| own.contains(&2) && *value > 0).cloned()
    {
        let x = factors(&square).next().expect("a square has a factor");
        let with_x = rest.terms.iter().filter(|(own, _)| own[x] > 0);
        let root: Polynomial<Big> = with_x
            .map(|(own, value)| match factors(own).find(|&y| y != x) {
                Some(y) => (monomial(size, [y]), value / &pivot / Big::from(2)),
                None => (monomial(size, [x]), 1.into()),
            })
            .collect();
        rest = rest.plus(root.times(&root).scaled(&-pivot));
        roots.push(root);
        if rest.terms.len() > MOST_MONOMIALS {
            break;
        }
    }
    roots
}
