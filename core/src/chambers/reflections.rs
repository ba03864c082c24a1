//! The group of the reflections that permute an arrangement's normals, up to sign.
//!
//! Such a reflection keeps the invariant form, and moves some member v of a basis to a normal ±v′.
//! So its root is among the few differences v ∓ v′, and trying those finds them all, in whatever
//! coordinates the arrangement is written. Signed transpositions are a special case.

use std::collections::BTreeSet;

use itertools::Itertools;
use malachite::Integer;
use rustc_hash::FxHashSet;

use super::field::{Field, basis, invariant_form};
use super::primitive;
use crate::exact::{Big, gcd};

/// Entries up to this, and a form within 64 bits, keep all products here within 128 bits.
const LARGEST_ENTRY: i64 = 1 << 10;

pub(super) struct Reflections {
    /// The simple roots. They are the normals of the mirrors around a fundamental cone.
    pub mirrors: Vec<Vec<i64>>,
    /// A Cartan matrix of the same Coxeter diagram.
    cartan: Vec<Vec<i64>>,
    /// The height of each positive root, and the set of the simple roots that it needs.
    roots: Vec<(u128, usize)>,
    /// The squared length of each normal.
    pub lengths: Vec<i128>,
}

/// A vector, and its products with the unit vectors under the invariant form.
struct Root {
    vector: Vec<i64>,
    dual: Vec<i128>,
    length: i128,
}

impl Root {
    fn new(form: &[Vec<i64>], vector: Vec<i64>) -> Self {
        let times = |row: &Vec<i64>| {
            row.iter().zip(&vector).map(|(&a, &b)| i128::from(a) * i128::from(b)).sum()
        };
        let root = Self { dual: form.iter().map(times).collect(), vector, length: 0 };
        Self { length: root.product(&root.vector), ..root }
    }

    fn product(&self, other: &[i64]) -> i128 {
        self.dual.iter().zip(other).map(|(a, &b)| a * i128::from(b)).sum()
    }

    /// The mirror image of a vector, times the root's squared length.
    fn reflect(&self, other: &[i64]) -> impl Iterator<Item = i128> {
        let twice = 2 * self.product(other);
        let pairs = other.iter().zip(&self.vector);
        pairs.map(move |(&a, &b)| self.length * i128::from(a) - twice * i128::from(b))
    }

    fn keeps(&self, normals: &FxHashSet<Vec<i64>>) -> bool {
        let divide = |entry: i128| {
            (entry % self.length == 0).then(|| i64::try_from(entry / self.length).ok())?
        };
        normals.iter().all(|normal| {
            let image: Option<Vec<i64>> = self.reflect(normal).map(divide).collect();
            image.is_some_and(|image| normals.contains(&positive(image)))
        })
    }
}

/// The vector or its negative, whichever begins with a positive entry.
pub(super) fn positive(vector: Vec<i64>) -> Vec<i64> {
    let sign = vector.iter().find(|&&entry| entry != 0).map_or(1, |entry| entry.signum());
    vector.into_iter().map(|entry| sign * entry).collect()
}

impl Reflections {
    /// The normals span their space. The result is `None` if their entries are too large.
    pub fn of(normals: &[Vec<Integer>]) -> Option<Self> {
        let rank = normals.first()?.len();
        let small = |rows: &[Vec<Integer>], most: i64| -> Option<Vec<Vec<i64>>> {
            let entry = |entry| i64::try_from(entry).ok().filter(|x| (-most..=most).contains(x));
            rows.iter().map(|row| row.iter().map(entry).collect()).collect()
        };
        let vectors = small(normals, LARGEST_ENTRY)?;
        let exact = normals.iter().map(|row| row.iter().map(Big::of).collect_vec()).collect_vec();
        let form = invariant_form(rank, exact.iter().map(|row| (Big::ONE, &row[..])))?;
        let form = primitive(&form.concat()).chunks(rank).map(Vec::from).collect_vec();
        let form = small(&form, i64::MAX)?;
        let length = |vector: &Vec<i64>| Root::new(&form, vector.clone()).length;
        let lengths = vectors.iter().map(length).collect_vec();

        let mut candidates = BTreeSet::new();
        for (moved, _) in basis(exact).take(rank) {
            let images = lengths.iter().positions(|&length| length == lengths[moved]);
            for (image, sign) in images.cartesian_product([-1, 1]) {
                let pairs = vectors[moved].iter().zip(&vectors[image]);
                let root = pairs.map(|(a, b)| a + sign * b).collect_vec();
                let divisor = gcd(root.iter().copied());
                if divisor != 0 {
                    candidates.insert(positive(root.iter().map(|x| x / divisor).collect()));
                }
            }
        }
        let set = vectors.into_iter().map(positive).collect();
        let roots = candidates.into_iter().map(|vector| Root::new(&form, vector));
        let roots = roots.filter(|root| root.keeps(&set)).collect_vec();

        // A simple reflection makes no positive root negative but its own.
        let is_simple = |root: &&Root| {
            let turns = |other: &&Root| root.reflect(&other.vector).find(|&x| x != 0) < Some(0);
            roots.iter().filter(turns).count() == 1
        };
        // In the usual coordinates this order follows the diagram, which makes counting faster.
        let last = |root: &&Root| root.vector.iter().copied().enumerate().rfind(|pair| pair.1 != 0);
        let simple = roots.iter().filter(is_simple).sorted_by_key(last).collect_vec();
        let cartan = cartan_matrix(&simple);
        let mirrors = simple.iter().map(|root| root.vector.clone()).collect();
        Some(Self { mirrors, roots: positive_roots(&cartan), cartan, lengths })
    }

    /// The order of the subgroup that a set of the mirrors generates, by Macdonald's product of
    /// (height + 1) / height over its positive roots.
    pub fn order(&self, ties: usize) -> u128 {
        let heights = self.roots.iter().filter(|root| root.1 & !ties == 0).map(|root| root.0);
        // No height has more roots than the one below it, so the product telescopes to an integer.
        let counts = heights.counts();
        let exponent = |height: &u128| counts[height] - counts.get(&(height + 1)).unwrap_or(&0);
        counts.keys().map(|height| (height + 1).pow(exponent(height) as u32)).product()
    }

    /// The ray of the fundamental cone to which the group moves the negative of a ray. Ray i is the
    /// one that lies off mirror i.
    pub fn opposite(&self, ray: usize) -> usize {
        let mut values = (0..self.mirrors.len()).map(|i| -i64::from(i == ray)).collect_vec();
        while let Some((mirror, &value)) = values.iter().find_position(|&&value| value < 0) {
            values.iter_mut().zip(&self.cartan).for_each(|(x, row)| *x -= value * row[mirror]);
        }
        values.iter().position(|&value| value > 0).expect("a reflection keeps a ray from 0")
    }
}

/// The diagram is a forest, so either end of a multiple bond may be taken as the longer root.
fn cartan_matrix(simple: &[&Root]) -> Vec<Vec<i64>> {
    let entry = |i: usize, j: usize| {
        let (a, b) = (simple[i], simple[j]);
        let product = Big::from(2 * a.product(&b.vector));
        let bonds = &product * &product / Big::from(a.length) / Big::from(b.length);
        let bonds = i64::try_from(&bonds).expect("a rational reflection group is crystallographic");
        match i.cmp(&j) {
            std::cmp::Ordering::Less => -bonds.min(1),
            std::cmp::Ordering::Equal => 2,
            std::cmp::Ordering::Greater => -bonds,
        }
    };
    (0..simple.len()).map(|i| (0..simple.len()).map(|j| entry(i, j)).collect()).collect()
}

/// The height and support of each positive root. Reflections that raise the height reach them all.
fn positive_roots(cartan: &[Vec<i64>]) -> Vec<(u128, usize)> {
    let unit = |i: usize| (0..cartan.len()).map(|j| i64::from(i == j)).collect_vec();
    let mut waiting = (0..cartan.len()).map(unit).collect_vec();
    let mut roots = BTreeSet::new();
    while let Some(root) = waiting.pop() {
        if !roots.insert(root.clone()) {
            continue;
        }
        for (mirror, row) in cartan.iter().enumerate() {
            let step: i64 = row.iter().zip(&root).map(|(a, b)| a * b).sum();
            if step < 0 {
                let mut higher = root.clone();
                higher[mirror] -= step;
                waiting.push(higher);
            }
        }
    }
    let support = |root: &[i64]| root.iter().positions(|&x| x != 0).map(|i| 1 << i).sum();
    roots.iter().map(|root| (root.iter().sum::<i64>() as u128, support(root))).collect()
}
