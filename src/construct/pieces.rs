//! Splitting a table into products on disjoint boxes.
//!
//! The splits are found in floating point, so a caller must check in exact arithmetic the one that
//! it uses.

use std::collections::{BTreeMap, VecDeque};

use bitvec::prelude::{BitSlice, BitVec};
use itertools::Itertools;
use rand::seq::SliceRandom;

use crate::cube::{neighbours, ones};
use crate::exact::{Big, logarithm};
use crate::job::{Job, Pace, Timed, generator};
use crate::model::strides;

/// A box of joint states: for each variable, a mask of the states that the variable may take.
pub(crate) type Piece = Vec<u64>;

/// A loss below this share of a box's mass is rounding.
const NOISE: f64 = 1e-13;
/// The nats that a unit of mass costs if no piece holds it.
const DROPPED: f64 = 1000.0;
/// Roughly the number of operations for one box, or for one step of a matching.
const STEP: usize = 100;

/// The joint states in a piece, in ascending order.
pub(crate) fn members(states: &[usize], piece: &Piece) -> Vec<usize> {
    crate::interrupt::heed();
    states.iter().zip(piece).fold(vec![0], |joint, (count, &mask)| {
        joint.iter().flat_map(|x| ones(mask).map(move |a| x * count + a)).collect()
    })
}

/// The mass of each state of each variable within a piece.
pub(crate) fn margins<T>(states: &[usize], table: &[T], piece: &Piece) -> Vec<Vec<T>>
where
    T: Clone + Default + for<'a> std::ops::AddAssign<&'a T>,
{
    let mut sums: Vec<_> = states.iter().map(|&count| vec![T::default(); count]).collect();
    let strides = strides(states);
    for x in members(states, piece) {
        for (sums, stride) in sums.iter_mut().zip(&strides) {
            let count = sums.len();
            sums[x / stride % count] += &table[x];
        }
    }
    sums
}

/// A product that lies below the table, if the table is positive. Each variable gets the odds that
/// are commonest in the table, and the product is then scaled up as far as the table allows.
pub(crate) fn background(states: &[usize], table: &[Big]) -> Option<Vec<Big>> {
    let logs: Vec<f64> =
        table.iter().map(|p| (*p > 0).then(|| logarithm(p))).collect::<Option<_>>()?;
    let mut product = vec![Big::from(1)];
    for (&count, stride) in states.iter().zip(strides(states)) {
        let odds = |step: usize| {
            let bases = (0..table.len()).filter(|x| x / stride % count == 0);
            let votes =
                bases.into_group_map_by(|x| ((logs[x + step] - logs[*x]) * 1e9).round() as i64);
            let x = votes.values().max_by_key(|same| (same.len(), same[0])).expect("a state")[0];
            &table[x + step] / &table[x]
        };
        let factor = (0..count).map(|a| odds(a * stride)).collect_vec();
        product = itertools::iproduct!(&product, &factor).map(|(a, b)| a * b).collect();
    }
    let scale = table.iter().zip(&product).map(|(p, q)| p / q).min()?;
    Some(product.iter().map(|q| q * &scale).collect())
}

fn entropy_term(mass: f64) -> f64 {
    if mass > 0.0 { mass * mass.ln() } else { 0.0 }
}

/// The boxes in which each variable is fixed or free, with their masses and losses.
///
/// A box's index has a digit for each variable: the variable's state, or its number of states if it
/// is free. So the parts of a box, which fix one more variable, have smaller indices.
pub(crate) struct Boxes<'a> {
    states: &'a [usize],
    table: &'a [f64],
    strides: Vec<usize>,
    mass: Vec<f64>,
    /// The mass times the divergence to the product of the margins.
    loss: Vec<f64>,
    job: &'a Job<'a>,
}

impl<'a> Boxes<'a> {
    pub fn new(states: &'a [usize], table: &'a [f64], job: &'a Job) -> Timed<Self> {
        let radices = states.iter().map(|count| count + 1).collect_vec();
        let size = radices.iter().product();
        let mut boxes =
            Self { states, table, strides: strides(&radices), mass: vec![], loss: vec![], job };
        let mut pace = Pace::new(job);
        let mut points = table.iter();
        // For each box: the sum of p ln p over its states, and P ln P for its whole mass P.
        let (mut terms, mut own) = (Vec::with_capacity(size), Vec::new());
        for index in 0..size {
            pace.spend(STEP)?;
            let (mass, term) = match boxes.free(index).next() {
                None => points.next().map(|&p| (p, entropy_term(p))).expect("a state"),
                Some(axis) => boxes.parts(index, axis).fold((0.0, 0.0), |(mass, term), part| {
                    (mass + boxes.mass[part], term + terms[part])
                }),
            };
            own.push(entropy_term(mass));
            // The divergence to the product is the sum of the margins' entropies, less the joint
            // entropy.
            let split =
                |axis| own[index] - boxes.parts(index, axis).map(|part| own[part]).sum::<f64>();
            let loss = term - own[index] + boxes.free(index).map(split).sum::<f64>();
            boxes.loss.push(if loss > NOISE * (mass + own[index].abs()) { loss } else { 0.0 });
            boxes.mass.push(mass);
            terms.push(term);
        }
        Ok(boxes)
    }

    fn digit(&self, index: usize, axis: usize) -> usize {
        (index as u32 / self.strides[axis] as u32 % (self.states[axis] as u32 + 1)) as usize
    }

    fn free(&self, index: usize) -> impl Iterator<Item = usize> {
        (0..self.states.len()).filter(move |&axis| self.digit(index, axis) == self.states[axis])
    }

    /// The boxes that fix the free variable `axis`, from its last state down to its first.
    fn parts(&self, index: usize, axis: usize) -> impl Iterator<Item = usize> {
        (1..=self.states[axis]).map(move |back| index - back * self.strides[axis])
    }

    /// The box without the states that have no mass in it.
    fn piece(&self, index: usize) -> Piece {
        let occupied = |part: usize| u64::from(self.mass[part] > 0.0);
        let mask = |axis: usize| match self.digit(index, axis) {
            digit if digit < self.states[axis] => 1 << digit,
            _ => self.parts(index, axis).fold(0, |mask, part| 2 * mask + occupied(part)),
        };
        (0..self.states.len()).map(mask).collect()
    }

    /// The best partition by a decision tree, where a nat costs as much as `price` pieces, and its loss.
    pub fn tree(&self, price: f64) -> Timed<(Vec<Piece>, f64)> {
        let leaf = |index: usize| {
            let (kept, dropped) = (self.loss[index], DROPPED * self.mass[index]);
            if price * dropped < 1.0 + price * kept { (None, dropped) } else { (Some(index), kept) }
        };
        // For each box: its least cost, and the axis along which to split it, unless it stays a
        // leaf.
        let mut best: Vec<(f64, Option<u8>)> = Vec::with_capacity(self.mass.len());
        let mut pace = Pace::new(self.job);
        for index in 0..self.mass.len() {
            pace.spend(STEP)?;
            let (kept, loss) = leaf(index);
            let (mut least, mut split) = (f64::from(u8::from(kept.is_some())) + price * loss, None);
            for axis in self.free(index) {
                let cost = self.parts(index, axis).map(|part| best[part].0).sum();
                if cost < least {
                    (least, split) = (cost, Some(axis as u8));
                }
            }
            best.push((least, split));
        }
        let mut pending = vec![best.len() - 1];
        let (mut pieces, mut total) = (Vec::new(), 0.0);
        while let Some(index) = pending.pop() {
            if let (_, Some(axis)) = best[index] {
                pending.extend(self.parts(index, axis.into()));
            } else {
                let (kept, loss) = leaf(index);
                pieces.extend(kept.map(|index| self.piece(index)));
                total += loss;
            }
        }
        Ok((self.merged(pieces), total))
    }

    fn is_product(&self, piece: &Piece) -> bool {
        let margins = margins(self.states, self.table, piece);
        let mass: f64 = margins[0].iter().sum();
        let factors = margins.iter().zip(piece).fold(vec![mass], |joint, (sums, &mask)| {
            joint.iter().flat_map(|p| ones(mask).map(move |a| p * sums[a] / mass)).collect()
        });
        let close = |(x, q): (usize, f64)| (self.table[x] - q).abs() <= 1e-10 * q;
        members(self.states, piece).into_iter().zip(factors).all(close)
    }

    /// Joins pieces that differ in one variable and are a product together.
    fn merged(&self, mut pieces: Vec<Piece>) -> Vec<Piece> {
        loop {
            let before = pieces.len();
            for axis in 0..self.states.len() {
                let mut alike: BTreeMap<Piece, Vec<u64>> = BTreeMap::new();
                let with =
                    |rest: &Piece, mask| [&rest[..axis], &[mask], &rest[axis + 1..]].concat();
                for piece in pieces {
                    let masks = alike.entry(with(&piece, 0)).or_default();
                    let joins = |mask: u64| self.is_product(&with(&piece, mask | piece[axis]));
                    match masks.iter_mut().find(|mask| joins(**mask)) {
                        Some(mask) => *mask |= piece[axis],
                        None => masks.push(piece[axis]),
                    }
                }
                pieces = Vec::new();
                for (rest, masks) in &alike {
                    pieces.extend(masks.iter().map(|&mask| with(rest, mask)));
                }
            }
            if pieces.len() == before {
                return pieces;
            }
        }
    }

    /// A partition of a table of bits. It greedily takes large subcubes on which the table is a
    /// product, and splits the rest into pairs.
    pub fn greedy(&self) -> Timed<Vec<Piece>> {
        let size = |piece: &Piece| piece.iter().filter(|&&mask| mask == 3).count();
        let products =
            (0..self.mass.len()).filter(|&index| self.loss[index] == 0.0 && self.mass[index] > 0.0);
        let whole = |index: usize| {
            let free = self.free(index).count();
            (free > 1).then(|| self.piece(index)).filter(|piece| size(piece) == free)
        };
        // If there are more subcubes than this, they lie in a few large products, which the tree
        // finds.
        let mut large = products.rev().filter_map(whole).take(50_000).collect_vec();
        let attempt = |seed: usize| {
            large.shuffle(&mut generator(0, seed));
            large.sort_by_key(|piece| std::cmp::Reverse(size(piece)));
            let mut left = support(self.table);
            let mut pieces = Vec::new();
            for piece in &large {
                let inside = members(self.states, piece);
                if inside.iter().all(|&x| left[x]) {
                    inside.iter().for_each(|&x| left.set(x, false));
                    pieces.push(piece.clone());
                }
            }
            Ok(self.merged([pieces, pairs(&left, self.job)?].concat()))
        };
        let attempts: Vec<Vec<Piece>> = (0..4).map(attempt).collect::<Timed<_>>()?;
        Ok(attempts.into_iter().min_by_key(Vec::len).expect("there are attempts"))
    }
}

fn support(table: &[f64]) -> BitVec {
    table.iter().map(|&p| p > 0.0).collect()
}

/// The fewest edges and vertices that partition a set of vertices: a maximum matching.
pub(crate) fn pairs(set: &BitSlice, job: &Job) -> Timed<Vec<Piece>> {
    let mut pace = Pace::new(job);
    let n = set.len().ilog2() as usize;
    // A vertex without a mate is its own mate.
    let mut mates: Vec<usize> = (0..set.len()).collect();
    for start in set.iter_ones().filter(|x| x.count_ones().is_multiple_of(2)) {
        // A breadth-first search for an augmenting path.
        let mut queue = VecDeque::from([start]);
        let mut reached_from = BTreeMap::new();
        'search: while let Some(x) = queue.pop_front() {
            pace.spend(STEP * n)?;
            for mut y in neighbours(n, x).filter(|&y| set[y]) {
                if *reached_from.entry(y).or_insert(x) != x {
                    continue;
                }
                if mates[y] != y {
                    queue.push_back(mates[y]);
                    continue;
                }
                while let Some(&x) = reached_from.get(&y) {
                    mates[y] = x;
                    y = std::mem::replace(&mut mates[x], y);
                }
                break 'search;
            }
        }
    }
    let piece =
        |x: usize| (0..n).rev().map(|i| 1 << (x >> i & 1) | 1 << (mates[x] >> i & 1)).collect();
    Ok(set.iter_ones().filter(|&x| x <= mates[x]).map(piece).collect())
}

/// Partitions that lose at most `tolerance` nats, as far as floats can tell. The table's mass must
/// be at most 1.
pub(crate) fn proposals(
    states: &[usize],
    table: &[f64],
    tolerance: f64,
    job: &Job,
) -> Timed<Vec<Vec<Piece>>> {
    let boxes = Boxes::new(states, table, job)?;
    let prices = (0..9).map(|step| 4_f64.powi(step) / tolerance).filter(|price| price.is_finite());
    let mut trees = prices.map(|price| boxes.tree(price));
    let lossy = trees.find(|tree| tree.as_ref().map_or(true, |&(_, loss)| loss <= tolerance));
    let (tree, _) = lossy.unwrap_or_else(|| boxes.tree(1e300))?;
    if states.iter().any(|&count| count > 2) || tree.len() < 2 {
        return Ok(vec![tree]);
    }
    Ok(vec![tree, boxes.greedy()?, pairs(&support(table), job)?])
}
