//! Hidden units for the interactions of a hierarchical model, by Lemma 4 of Montúfar's review.
//!
//! A unit with the root B sets each interaction B ∪ {j}, and disturbs that of B. So the sets of each
//! size need a cover by the stars of sets one smaller, whose roots then need covering in turn.

use std::cmp::Reverse;
use std::ops::{AddAssign, Mul, Neg, SubAssign};

use itertools::Itertools;
use rand::RngExt;

use crate::job::{Job, generator};
use crate::model::Rbm;

/// Exchanges in the local search, for each set of a level.
const STEPS: usize = 150;

/// Roots, the largest first, whose units can set every `wanted` interaction of two bits or more.
pub(crate) fn cover(n: usize, wanted: impl Fn(usize) -> bool) -> Vec<usize> {
    cover_in(n, wanted, &Job::default())
}

/// As [`cover`], but the cover may have more roots if time runs out.
pub(crate) fn cover_in(n: usize, wanted: impl Fn(usize) -> bool, job: &Job) -> Vec<usize> {
    let mut roots: Vec<usize> = Vec::new();
    let mut disturbed = Vec::new();
    for size in (2..=n as u32).rev() {
        let level = (0..1_usize << n).filter(|&set| set.count_ones() == size && wanted(set));
        disturbed = Level::new(n, level.chain(disturbed).unique().collect()).search(job);
        roots.extend(&disturbed);
    }
    roots
}

/// A set cover by local search, in which a set that stays bare gains weight.
struct Level {
    n: usize,
    sets: Vec<usize>,
    /// By root: the sets of its star, by their places in `sets`.
    stars: Vec<Vec<usize>>,
    /// By root: the weight that the root would newly cover or, if it is chosen, that it alone
    /// covers.
    scores: Vec<i64>,
    /// By root: the last step at which the root was added or dropped.
    changed: Vec<usize>,
    chosen: Vec<usize>,
    /// By set: how many chosen roots cover the set, and the exclusive or of those roots. If there
    /// is only one, the exclusive or is that root.
    covers: Vec<(u32, usize)>,
    /// By set: its weight.
    weights: Vec<i64>,
    /// The sets that no chosen root covers, by their places in `sets`.
    bare: Vec<usize>,
}

/// The subsets of `set` with one element fewer.
fn roots_of(n: usize, set: usize) -> impl Iterator<Item = usize> {
    (0..n).filter(move |i| set >> i & 1 == 1).map(move |i| set ^ 1 << i)
}

impl Level {
    fn new(n: usize, sets: Vec<usize>) -> Self {
        let mut stars = vec![Vec::new(); 1 << n];
        for (place, &set) in sets.iter().enumerate() {
            roots_of(n, set).for_each(|root| stars[root].push(place));
        }
        Self {
            n,
            scores: stars.iter().map(|star| star.len() as i64).collect(),
            changed: vec![0; 1 << n],
            chosen: Vec::new(),
            covers: vec![(0, 0); sets.len()],
            weights: vec![1; sets.len()],
            bare: (0..sets.len()).collect(),
            stars,
            sets,
        }
    }

    /// Adds or drops a root, and brings the scores up to date.
    fn toggle(&mut self, root: usize, add: bool, step: usize) {
        self.changed[root] = step;
        if add {
            self.chosen.push(root)
        } else {
            self.chosen.retain(|&other| other != root)
        }
        for &place in &self.stars[root] {
            let (count, xor) = self.covers[place];
            // `others` counts the other chosen roots that cover the set. If there is one, it is
            // `other`.
            let (others, other) = if add { (count, xor) } else { (count - 1, xor ^ root) };
            self.covers[place] = (others + u32::from(add), xor ^ root);
            let change = if add { -self.weights[place] } else { self.weights[place] };
            if others == 1 {
                self.scores[other] += change;
            } else if others == 0 {
                let rivals = roots_of(self.n, self.sets[place]).filter(|&rival| rival != root);
                rivals.for_each(|rival| self.scores[rival] += change);
                if add { self.bare.retain(|&bare| bare != place) } else { self.bare.push(place) }
            }
        }
    }

    /// Covers the set at `place` by its best root, preferring one that was not just dropped.
    fn add_for(&mut self, place: usize, step: usize) {
        let fresh = |root: usize| self.changed[root] < step;
        let merit = |&root: &usize| (fresh(root), self.scores[root], Reverse(self.changed[root]));
        let root =
            roots_of(self.n, self.sets[place]).max_by_key(merit).expect("the set is not empty");
        self.toggle(root, true, step);
    }

    /// Drops the chosen root with the least score, sparing the one that the last step added.
    fn drop_weakest(&mut self, step: usize) {
        let merit =
            |&root: &usize| (self.changed[root] + 1 == step, self.scores[root], self.changed[root]);
        if let Some(root) = self.chosen.iter().copied().min_by_key(merit) {
            self.toggle(root, false, step);
        }
    }

    fn search(mut self, job: &Job) -> Vec<usize> {
        let random = &mut generator(0, 0);
        while let Some(&place) = self.bare.first() {
            self.add_for(place, 1);
        }
        let mut best = self.chosen.clone();
        let steps = 2..2 + STEPS * self.sets.len().min(200);
        for step in steps.take_while(|_| job.check_time().is_ok()) {
            while self.bare.is_empty() {
                best.clone_from(&self.chosen);
                self.drop_weakest(step);
            }
            if self.chosen.is_empty() {
                break;
            }
            self.drop_weakest(step);
            self.add_for(self.bare[random.random_range(0..self.bare.len())], step);
            for &place in &self.bare {
                self.weights[place] += 1;
                roots_of(self.n, self.sets[place]).for_each(|root| self.scores[root] += 1);
            }
        }
        if self.bare.is_empty() { self.chosen } else { best }
    }
}

/// Additive parameters whose tropical table has these monomial coefficients, except for the
/// constant. Every field is at least `margin` from 0, so with a large margin the logarithm of the
/// RBM's own table is near the tropical table.
pub(crate) fn units<T>(mut coefficients: Vec<T>, roots: &[usize], margin: &T) -> Rbm<T>
where
    T: Clone + Default + PartialOrd + From<u32> + Neg<Output = T> + Mul<Output = T>,
    T: AddAssign + SubAssign,
{
    let n = coefficients.len().ilog2() as usize;
    let steps = (0..n).rev().map(|shift| 1 << shift);
    let mut theta = Vec::new();
    for &root in roots {
        crate::interrupt::heed();
        // Where all bits of the root are 1, the field is `level` plus the weights; elsewhere it is
        // negative.
        let (mut level, mut gate) = (margin.clone(), margin.clone());
        for step in steps.clone().filter(|step| root & step == 0) {
            let weight = coefficients[root | step].clone();
            if weight < T::default() { level -= weight } else { gate += weight }
        }
        gate += level.clone();
        let weight = |step: usize| match root & step {
            0 => std::mem::take(&mut coefficients[root | step]),
            _ => gate.clone(),
        };
        theta.extend(steps.clone().map(weight));
        coefficients[root] -= level.clone();
        level -= gate * T::from(root.count_ones());
        theta.push(level);
    }
    theta.extend(steps.map(|step| coefficients[step].clone()).chain([T::default()]));
    Rbm { visible: n, hidden: roots.len(), theta }
}
