//! The properties of a set of states in Montúfar and Morton's Definition 4, and which search settles each.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::modes::witness::Point;
use super::modes::{Goal, Plan, modes, search};
use super::supports;
use crate::cover::{self, Problem, Rule};
use crate::cube::{StateSet, bit};
use crate::error::{Error, Result};
use crate::job::{Budget, Job, Stopped, Timed};
use crate::sets::code::energy::highest;
use crate::sets::code::{Decided, Energy, fixed_points, labels};

/// A complete search settles most sets within this many steps, so it gets them before the
/// heuristics run.
const GLANCE: u64 = 20_000;

/// What a set of states can be to an RBM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Property {
    /// The set is a linear threshold code: the image of the hidden states under n threshold
    /// functions.
    Ltc,
    /// The set is the cells of a hyperplane arrangement that the hidden states lie in. This is
    /// equivalent to `Ltc`.
    Hp,
    /// The set is the orthants that a zonoset meets. This is equivalent to `Ltc`.
    Zp,
    /// The set is contained in a linear threshold code.
    InLtc,
    /// The set is exactly the perfectly reconstructible states.
    Pr,
    /// Every state of the set is perfectly reconstructible, and other states may be too.
    PrAtLeast,
    /// The set is exactly the strong modes of a point in the closure of the RBM.
    Sm,
    /// The set is the support of a point in the closure of the RBM.
    Sp,
}

impl FromStr for Property {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        serde_json::from_value(text.to_lowercase().into())
            .map_err(|cause| Error::Input(cause.to_string()))
    }
}

impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Witness {
    Energy(Energy),
    Point(Point),
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Refutation {
    Counting,
    Antipodes,
    Cover(cover::Refutation),
    Labels(labels::Proof),
    FixedPoints(Vec<fixed_points::Node>),
    Nogoods(supports::Proof),
}

impl Refutation {
    /// Whether the refutation was small enough to keep whole.
    pub fn is_kept(&self) -> bool {
        !matches!(self, Self::Labels(proof) if !proof.is_kept())
    }
}

/// The question whether a set has a property in the RBM with `hidden` hidden units.
#[derive(Clone, Copy)]
pub struct Inquiry<'a> {
    pub set: &'a StateSet,
    pub hidden: usize,
    pub property: Property,
    /// What a search may spend at sizes where it is not known to end soon.
    pub steps: u64,
    pub job: &'a Job<'a>,
}

impl Inquiry<'_> {
    /// Finds a witness or a refutation. `Stopped` means that the answer is unknown.
    pub fn decide(self) -> Timed<Decided<Refutation, Witness>> {
        if self.property == Property::Sm {
            return self.strong_modes();
        }
        Ok(match self.by_energy()? {
            Decided::Witness(energy) => Decided::Witness(Witness::Energy(energy)),
            Decided::Refuted(refutation) => Decided::Refuted(refutation),
        })
    }

    /// As [`decide`](Self::decide), for the properties whose witness is an energy: all but `Sm`.
    pub fn by_energy(self) -> Timed<Decided<Refutation>> {
        let (n, m) = (self.set.bits(), self.hidden);
        // At these sizes the complete search is known to end soon.
        let complete = n <= 5 && m <= if self.is_code() { 4 } else { 3 };
        // Theorem 5: the other properties need a code that holds the set.
        let needs_code = self.property != Property::Sp || self.set.neighbours().is_none();
        let try_container = needs_code && !self.is_code();
        let container = Self { property: Property::InLtc, ..self };
        let obstruction = |steps| match try_container.then(|| container.code_search(steps)) {
            Some(Ok(Decided::Refuted(refutation))) => Ok(Decided::Refuted(refutation)),
            _ => Err(Stopped),
        };
        (obstruction(GLANCE))
            .or_else(|_| self.complete_search(GLANCE))
            .or_else(|_| self.construction().ok_or(Stopped).map(Decided::Witness))
            .or_else(|_| self.heuristics(complete).ok_or(Stopped).map(Decided::Witness))
            .or_else(|_| obstruction(self.steps))
            .or_else(|_| self.complete_search(if complete { u64::MAX } else { self.steps }))
    }

    fn strong_modes(self) -> Timed<Decided<Refutation, Witness>> {
        let container = Self { property: Property::InLtc, ..self };
        if let Ok(Decided::Refuted(refutation)) = container.by_energy() {
            return Ok(Decided::Refuted(refutation));
        }
        let finite = |energy: &Energy| {
            let point = Point::of_peaks(energy);
            (modes(&point.table(), true) == self.set.words()).then_some(Witness::Point(point))
        };
        // Theorem 5: a support with no two neighbours is a set of strong modes. This covers the codes
        // with equal ℓ₁ norms of Theorem 23. Finite parameters are preferred to a limit.
        let limit = match (Self { property: Property::Sp, ..self }).by_energy() {
            Ok(Decided::Witness(energy)) => Some(energy),
            _ => None,
        };
        let steps = if limit.is_some() { GLANCE } else { self.steps };
        let found = (limit.as_ref().and_then(finite))
            .or_else(|| finite(&self.anneal(Goal::Peaks, steps)?))
            .or(limit.map(Witness::Energy));
        found.map(Decided::Witness).ok_or(Stopped)
    }

    fn is_code(self) -> bool {
        matches!(self.property, Property::Ltc | Property::Hp | Property::Zp | Property::InLtc)
    }

    fn complete_search(self, steps: u64) -> Timed<Decided<Refutation>> {
        let Self { set, hidden: m, property, .. } = self;
        let budget = &mut Budget::new(steps, self.job);
        // A step of these searches costs more with each bit.
        let small = set.bits() <= 12 && set.words().len() <= supports::MOST_WORDS;
        match property {
            _ if self.is_code() => self.code_search(steps),
            Property::Sp if small && m <= supports::MOST_HIDDEN => {
                Ok(supports::decide(set, m, budget)?.map(Refutation::Nogoods))
            }
            Property::Pr | Property::PrAtLeast if small && m <= fixed_points::MOST_HIDDEN => {
                let decided = fixed_points::decide(set, m, property == Property::Pr, budget)?;
                Ok(decided.map(Refutation::FixedPoints))
            }
            _ => Err(Stopped),
        }
    }

    /// Decides a property that `is_code`, by exact methods alone.
    pub fn code_search(self, steps: u64) -> Timed<Decided<Refutation>> {
        let (n, m) = (self.set.bits(), self.hidden);
        let words = self.set.words();
        if words.len() > 1 << m {
            return Ok(Decided::Refuted(Refutation::Counting));
        }
        // Propositions 26 and 37 settle a parity class that has one bit more than there are hidden
        // units.
        let is_parity_class = || words.len() == 1 << (n - 1) && self.set.neighbours().is_none();
        if n == m + 1 && m >= labels::MOST_HIDDEN && is_parity_class() {
            if n % 2 == 1 {
                return Ok(Decided::Refuted(Refutation::Antipodes));
            }
            if m == labels::MOST_HIDDEN {
                let problem = Problem::new(m, true, Rule::Even);
                let bounds = problem.solve(Some(n), cover::USUAL_WALKS, self.job);
                let refutation = bounds.refutation.filter(|_| bounds.lower > n).ok_or(Stopped)?;
                return Ok(Decided::Refuted(Refutation::Cover(refutation)));
            }
        }
        if m > labels::MOST_HIDDEN {
            return Err(Stopped);
        }
        let exact = self.property != Property::InLtc;
        let budget = &mut Budget::new(steps, self.job);
        Ok(labels::decide(self.set, m, exact, budget)?.map(Refutation::Labels))
    }

    /// Whether `energy` is a witness that the set has the property.
    fn holds(self, energy: &Energy) -> bool {
        let reconstructed = || energy.fixed_points().into_iter().map(|(x, _)| x).collect();
        let found: Vec<usize> = match self.property {
            Property::Pr | Property::PrAtLeast => reconstructed(),
            Property::Sp | Property::Sm => highest(&energy.heights()),
            _ => energy.code().unwrap_or_default(),
        };
        let is_found = |word| found.binary_search(word).is_ok();
        match self.property {
            Property::InLtc | Property::PrAtLeast => self.set.words().iter().all(is_found),
            _ => found == self.set.words(),
        }
    }

    /// Tries three explicit energies, as far as there are enough hidden units. In the first, the
    /// visible biases give one word and each other word has a unit of its own. In the second, a
    /// unit copies each bit. The third is 0.
    fn construction(self) -> Option<Energy> {
        let (n, m) = (self.set.bits(), self.hidden);
        let words = self.set.words();
        let first =
            Energy::from_fn(n, 0, |_, i| if i < n { 2 * bit(n, words[0], i) - 1 } else { 0 });
        let with_word = |energy: Energy, &word: &usize| {
            let strength = match self.property {
                Property::Sp => (word ^ words[0]).count_ones().into(),
                _ => 2 * energy.reach(),
            };
            let mut energy = energy.with_unit(word, strength);
            if self.property != Property::Sp {
                // The unit is then off at the word's neighbours, rather than tied.
                energy.theta[energy.hidden * (n + 1) - 1] -= 1;
            }
            energy
        };
        let one_by_one = (words.len() <= m + 1).then(|| words[1..].iter().fold(first, with_word));
        let copy = |j: usize, i: usize| match (j < n, i < n) {
            (true, true) => 2 * i64::from(j == i),
            (false, false) => 0,
            // Every bias is −1.
            _ => -1,
        };
        let copies = (n <= m).then(|| Energy::from_fn(n, n, copy));
        let flat = Energy::from_fn(n, 0, |_, _| 0);
        let candidates = one_by_one.into_iter().chain(copies).chain([flat]);
        candidates.map(|energy| energy.padded(m)).find(|energy| self.holds(energy))
    }

    fn heuristics(self, complete: bool) -> Option<Energy> {
        // Fewer units leave a smaller search, and the rest can idle.
        let fewer = (0..self.hidden.min(labels::MOST_HIDDEN + 1)).rev().find_map(|hidden| {
            match (Self { hidden, ..self }).complete_search(GLANCE) {
                Ok(Decided::Witness(energy)) => Some(energy.padded(self.hidden)),
                _ => None,
            }
        });
        let code_goal = if self.property == Property::InLtc { Goal::Cover } else { Goal::Code };
        let is_spread = self.set.neighbours().is_none();
        let goals = [is_spread.then_some(Goal::Peaks), self.is_code().then_some(code_goal)];
        let steps = if complete { GLANCE } else { self.steps };
        let mut annealed = goals.into_iter().flatten().filter_map(|goal| self.anneal(goal, steps));
        fewer.or_else(|| annealed.find(|energy| self.holds(energy)))
    }

    /// An energy at which the annealer counts every word of the set. The caller must still check
    /// it.
    fn anneal(self, goal: Goal, steps: u64) -> Option<Energy> {
        let work = steps.saturating_mul(1000);
        let plan = Plan { goal, target: Some(self.set), strategy: None, work, job: self.job };
        let size = self.set.words().len();
        let found = search(plan, self.set.bits(), self.hidden, size)?;
        (found.count == size).then_some(found.energy)
    }
}
