//! Linear inequalities with any rational data, by the dual simplex method under Bland's rule.
//!
//! It is slow, and so serves small systems and the cases that floats cannot settle.

use malachite::base::num::arithmetic::traits::Abs;

use crate::exact::Big;

/// Inequalities row·θ ≥ bound, and a point that moves only to meet a violated inequality.
pub struct System {
    rows: Vec<(Vec<Big>, Big)>,
    point: Vec<Big>,
    rays: Vec<Ray>,
}

/// A direction in which the point may move.
struct Ray {
    /// The one tight row that comes loose in this direction. A free direction has none.
    loosens: Option<usize>,
    direction: Vec<Big>,
}

pub fn inner(a: &[Big], b: &[Big]) -> Big {
    a.iter().zip(b).filter(|(a, b)| **a != 0 && **b != 0).map(|(a, b)| a * b).sum()
}

impl System {
    pub fn starting_at(point: Vec<Big>) -> Self {
        let unit = |i| (0..point.len()).map(|j| u8::from(i == j).into()).collect();
        let rays = (0..point.len()).map(|i| Ray { loosens: None, direction: unit(i) }).collect();
        Self { rows: Vec::new(), point, rays }
    }

    pub fn at_least(&mut self, row: Vec<Big>, bound: Big) {
        self.rows.push((row, bound));
    }

    /// Adds an equation as two rows: row·θ ≥ value, and then its opposite.
    pub fn equal(&mut self, row: Vec<Big>, value: Big) {
        let opposite = (row.iter().map(|entry| -entry).collect(), -&value);
        self.rows.extend([(row, value), opposite]);
    }

    /// A solution, or rows with positive multipliers that add them up to a contradiction.
    pub fn solve(&mut self) -> Result<&[Big], Vec<(usize, Big)>> {
        while let Some(entering) =
            self.rows.iter().position(|(row, bound)| inner(row, &self.point) < *bound)
        {
            crate::interrupt::heed();
            let (row, bound) = &self.rows[entering];
            let slopes: Vec<Big> = self.rays.iter().map(|ray| inner(row, &ray.direction)).collect();
            let moving = || (0..slopes.len()).filter(|&k| slopes[k] != 0);
            let free = moving().filter(|&k| self.rays[k].loosens.is_none());
            let loosened =
                moving().filter(|&k| slopes[k] > 0).min_by_key(|&k| self.rays[k].loosens);
            let Some(leaving) = free.max_by_key(|&k| (&slopes[k]).abs()).or(loosened) else {
                let tight = moving().filter_map(|k| Some((self.rays[k].loosens?, -&slopes[k])));
                return Err(tight.chain([(entering, 1.into())]).collect());
            };

            // Along the scaled direction, the entering row has the slope 1.
            let direction = &self.rays[leaving].direction;
            let direction: Vec<Big> = direction.iter().map(|x| x / &slopes[leaving]).collect();
            let advance = |vector: &mut [Big], step: Big| {
                let changed = vector.iter_mut().zip(&direction).filter(|(_, along)| **along != 0);
                changed.for_each(|(entry, along)| *entry += along * &step);
            };
            let deficit = bound - inner(row, &self.point);
            advance(&mut self.point, deficit);
            moving().for_each(|k| advance(&mut self.rays[k].direction, -&slopes[k]));
            self.rays[leaving] = Ray { loosens: Some(entering), direction };
        }
        Ok(&self.point)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn each_outcome_carries_its_proof() {
        let (random, mut seen) = (&mut rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(0), [0, 0]);
        for case in 0..300 {
            let mut small = || Big::from(random.random_range(-2..=2));
            let mut system = System::starting_at((0..1 + case % 5).map(|_| small()).collect());
            for _ in 0..case % 13 {
                system.at_least((0..system.point.len()).map(|_| small()).collect(), small());
            }
            let (rows, outcome) = (system.rows.clone(), system.solve());
            seen[usize::from(outcome.is_ok())] += 1;
            match outcome {
                Ok(point) => assert!(rows.iter().all(|(row, bound)| inner(row, point) >= *bound)),
                Err(terms) => {
                    assert!(terms.iter().all(|term| term.1 > 0));
                    assert!(terms.iter().map(|(k, times)| times * &rows[*k].1).sum::<Big>() > 0);
                    let sum = |i: usize| terms.iter().map(|(k, t)| t * &rows[*k].0[i]).sum::<Big>();
                    assert!((0..=case % 5).all(|i| sum(i) == 0));
                }
            }
        }
        assert!(seen[0] > 50 && seen[1] > 50);
    }
}
