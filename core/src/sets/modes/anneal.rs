//! Simulated annealing over small integer parameters for ±1 states.

use fearless_simd::{Level, dispatch};
use rand::RngExt;

use super::landscape::Landscape;
use super::ties::Entry;
use crate::job::{Generator, Job};
use crate::model::Rbm;

/// One descent, from a start that agrees with its variables.
pub(super) struct Run<'a> {
    pub variables: &'a [Vec<Entry>],
    pub start: Rbm<i16>,
    /// No parameter grows past this size.
    pub range: i16,
    pub steps: usize,
    /// The first temperature, as a share of the score.
    pub heat: f32,
    /// A count that cannot be beaten.
    pub ceiling: i32,
}

impl Run<'_> {
    /// The best count seen, and its parameters.
    pub fn anneal(
        self,
        landscape: &mut impl Landscape,
        random: &mut Generator,
        job: &Job,
    ) -> (i32, Rbm<i16>) {
        dispatch!(Level::new(), _ => self.descend(landscape, random, job))
    }

    #[inline(always)]
    fn descend<L: Landscape>(
        self,
        landscape: &mut L,
        random: &mut Generator,
        job: &Job,
    ) -> (i32, Rbm<i16>) {
        let Self { variables, start: mut point, range, steps, heat, ceiling } = self;
        let width = point.visible + 1;
        for (at, &value) in point.theta.iter().enumerate() {
            landscape.shift(at / width, at % width, value);
        }
        let (mut best_count, mut guide) = landscape.score();
        let mut best = point.clone();
        let mut moved: Vec<Entry> = Vec::new();
        for step in 0..steps {
            let is_late = || step % 64 == 0 && job.check_time().is_err();
            if best_count >= ceiling || variables.is_empty() || is_late() {
                break;
            }
            // Moving two variables at once keeps the fields' parity, on which ties depend.
            moved.clear();
            for _ in 0..1 + usize::from(random.random::<bool>()) {
                let variable = &variables[random.random_range(0..variables.len())];
                let size: i16 = 1 << random.random_range(0..L::STEP_SIZES);
                let change = if random.random() { size } else { -size };
                let (j, i, sign) = variable[0];
                if (point.theta[j * width + i] + sign * change).abs() <= range {
                    for &(j, i, sign) in variable {
                        point.theta[j * width + i] += sign * change;
                        landscape.shift(j, i, sign * change);
                        moved.push((j, i, sign * change));
                    }
                }
            }
            let (count, proposed) = landscape.score();
            if count > best_count {
                (best_count, best) = (count, point.clone());
            }
            let cooling = 1.0 - 0.6 * step as f32 / steps as f32;
            let temperature = heat * guide.abs().max(4.0) * cooling;
            if proposed >= guide || proposed - guide > temperature * random.random::<f32>().ln() {
                guide = proposed;
                continue;
            }
            for &(j, i, change) in &moved {
                point.theta[j * width + i] -= change;
                landscape.shift(j, i, -change);
            }
        }
        (best_count, best)
    }
}
