//! The polytopes of the distributions with given modes or strong modes, in closed form.
//!
//! Volumes are shares of the simplex. See also Montúfar and Rauh, *Mode poset probability polytopes*
//! (2016).

use itertools::Itertools;
use malachite::Natural;
use malachite::base::num::arithmetic::traits::{BinomialCoefficient, Pow};

use crate::cube::{neighbours, ones};
use crate::exact::Big;

/// The closure of the distributions that have at least these modes, no two of them neighbours.
pub struct Polytope<'a> {
    pub n: usize,
    pub modes: &'a [usize],
    pub strong: bool,
}

impl Polytope<'_> {
    fn modes_beside(&self, y: usize) -> impl Iterator<Item = usize> {
        neighbours(self.n, y).filter(|x| self.modes.contains(x))
    }

    /// The neighbours of the modes.
    pub fn rim(&self) -> Vec<usize> {
        self.modes.iter().flat_map(|&x| neighbours(self.n, x)).sorted().dedup().collect()
    }

    /// Rows a with a·p ≥ 0. With Σ p = 1 they describe the polytope, and none is redundant.
    pub fn inequalities(&self) -> Vec<Vec<i8>> {
        let row = |above: usize, below: &[usize]| {
            (0..1 << self.n).map(|y| i8::from(y == above) - i8::from(below.contains(&y))).collect()
        };
        let mut rows = Vec::new();
        for x in 0..1 << self.n {
            match (self.modes.contains(&x), self.strong) {
                (false, _) => rows.push(row(x, &[])),
                (true, true) => rows.push(row(x, &neighbours(self.n, x).collect_vec())),
                (true, false) => rows.extend(neighbours(self.n, x).map(|y| row(x, &[y]))),
            }
        }
        rows
    }

    /// The sets on which the vertices are uniform: some states, and the modes beside them.
    ///
    /// The strong-mode polytope is a simplex, with a vertex for each state. The mode polytope has a
    /// vertex for each connected set that is closed upwards.
    pub fn vertices(&self) -> Vec<Vec<usize>> {
        let closed = |low: &[usize]| {
            let above = low.iter().flat_map(|&y| self.modes_beside(y));
            above.chain(low.iter().copied()).sorted().dedup().collect_vec()
        };
        let mut vertices = (0..1 << self.n).map(|y| closed(&[y])).collect_vec();
        if !self.strong {
            let rim = self.rim();
            // Two states of the rim are linked if some mode is a neighbour of both.
            let links = |&y: &usize| {
                let shares = |z: &usize| self.modes_beside(y).any(|x| (x ^ z).is_power_of_two());
                rim.iter().positions(shares).map(|place| 1 << place).sum()
            };
            let links: Vec<u64> = rim.iter().map(links).collect();
            let connected = |&set: &u64| {
                let grow =
                    |reached, _| ones(reached).fold(reached, |all, y| all | (links[y] & set));
                (1..set.count_ones()).fold(1 << set.trailing_zeros(), grow) == set
            };
            let sets =
                (1..1_u64 << rim.len()).filter(|set| !set.is_power_of_two()).filter(connected);
            vertices.extend(sets.map(|set| closed(&ones(set).map(|y| rim[y]).collect_vec())));
        }
        vertices
    }

    pub fn volume(&self) -> Big {
        if self.strong {
            // The vertices, scaled to 0s and 1s, make a triangular matrix.
            let sizes = (0..1 << self.n).map(|y| Natural::from(1 + self.modes_beside(y).count()));
            return Big::from_naturals(1_u8.into(), sizes.product());
        }
        // The share of the orderings of the states that put each mode above its neighbours. Once the
        // modes are ordered, the order is a tree, and the hook formula counts its linear
        // extensions.
        let rim = self.rim();
        let below =
            |&x: &usize| rim.iter().positions(|y| (x ^ y).is_power_of_two()).map(|y| 1 << y).sum();
        let below: Vec<u64> = self.modes.iter().map(below).collect();
        let mut shares = vec![Big::from(1)];
        for lowest in 1..1_u64 << self.modes.len() {
            crate::interrupt::heed();
            let hook =
                lowest.count_ones() + ones(lowest).fold(0, |all, x| all | below[x]).count_ones();
            let earlier: Big = ones(lowest).map(|x| &shares[lowest as usize ^ 1 << x]).sum();
            shares.push(earlier / Big::from(hook));
        }
        shares.swap_remove(shares.len() - 1)
    }
}

/// The share of the simplex with at least `count` modes, by inclusion and exclusion.
pub fn volume_with(n: usize, count: usize, strong: bool) -> Big {
    let mut total = Big::from(0);
    let mut pending = vec![vec![]];
    while let Some(modes) = pending.pop() {
        crate::interrupt::heed();
        if let Some(extra) = modes.len().checked_sub(count) {
            let times = u64::binomial_coefficient(modes.len() as u64 - 1, extra as u64);
            let sign = Big::from(if extra % 2 == 0 { 1 } else { -1 });
            total += sign * Big::from(times) * Polytope { n, modes: &modes, strong }.volume();
        }
        let apart = |x: &usize| modes.iter().all(|y| !(x ^ y).is_power_of_two());
        let later = modes.last().map_or(0, |last| last + 1)..1 << n;
        pending.extend(later.filter(apart).map(|x| [&modes[..], &[x]].concat()));
    }
    total
}

/// The lower bound on the share of the simplex with `count` strong modes, from Montúfar and
/// Morton's Proposition 15.
pub fn proposition_15(n: usize, count: usize) -> Big {
    let copies = if count.next_power_of_two() * n <= 1 << n { count } else { 1 };
    Big::from(2).pow(copies as i64 - (count * n) as i64)
}
