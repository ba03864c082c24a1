//! Whether a polynomial inequality in the probabilities holds on the closure of a model.
//!
//! `docs/certificates-of-inequalities.md` has the arguments.

mod boundary;
mod cases;
mod condition;
mod counterexample;
mod multiples;
mod polynomial;
mod proof;
mod search;
mod syntax;
mod tables;

pub(crate) use counterexample::Counterexample;
pub(crate) use proof::{Proof, account};

use crate::error::Result;
use crate::exact::Big;
use crate::job::Job;
use crate::model::Model;
use condition::Condition;
use polynomial::Polynomial;
use search::Search;

/// So many points are tried before a proof is, and each million steps allow so many after it.
const FIRST_STARTS: usize = 200;
const STARTS: u64 = 2000;

/// An equation is two conditions, both as the conclusion and among the given ones.
pub(crate) struct Problem {
    model: Model,
    goals: Vec<Condition>,
    given: Vec<Condition>,
    /// The polynomials that the conclusion has squares of, as it is written.
    roots: Vec<Polynomial<Big>>,
}

pub(crate) enum Verdict {
    /// A proof of each goal, and whether no point was found that meets the given conditions.
    Holds {
        proofs: Vec<Proof>,
        may_be_vacuous: bool,
    },
    Fails(Counterexample),
    /// The least slack, if any point was found that meets the given conditions.
    Unknown(Option<f64>),
}

impl Problem {
    /// # Errors
    /// If an inequality is malformed or past a limit.
    pub fn read(model: Model, inequality: &str, given: &[String]) -> Result<Self> {
        let read = |text: &str| syntax::read(model.visible(), text);
        let (goals, roots) = read(inequality)?;
        let given: Vec<_> = given.iter().map(|text| Ok(read(text)?.0)).collect::<Result<_>>()?;
        Ok(Self { model, goals, given: given.concat(), roots })
    }

    /// Floats seldom meet an equation, so with one they say nothing about whether any point does.
    fn has_given_equation(&self) -> bool {
        let is_opposite = |pair: &[Condition]| {
            !pair[0].is_strict && pair[0].polynomial == pair[1].polynomial.scaled(&Big::from(-1))
        };
        self.given.windows(2).any(is_opposite)
    }

    pub fn decide(&self, steps: u64, job: &Job) -> Verdict {
        let mut search = Search::new(self, job);
        if let Some(found) = search.run(0..FIRST_STARTS) {
            return Verdict::Fails(found);
        }
        let prove = |goal| proof::find(self, goal, search.least_slack, steps, job);
        if let Some(proofs) = self.goals.iter().map(prove).collect() {
            return Verdict::Holds {
                proofs,
                may_be_vacuous: search.least_slack.is_none() && !self.has_given_equation(),
            };
        }
        match search.run(FIRST_STARTS..(steps * STARTS / 1_000_000) as usize) {
            Some(found) => Verdict::Fails(found),
            None => Verdict::Unknown(search.least_slack),
        }
    }
}
