//! The divergence to a model over many targets, in floats: its maximum and its mean. Nothing here is
//! proved, and a fit that misses the nearest point makes a divergence too large.

use std::cmp::{Ordering, max_by, min_by};

use itertools::Itertools;
use nalgebra::DVector;
use rand::RngExt;
use rand_distr::{Distribution, Gamma};
use serde::{Deserialize, Serialize};

use super::faces::{Hull, Polyhedron};
use super::family::{Family, Piece, Shape};
use super::{on_piece, product_of_margins};
use crate::cube::orbits;
use crate::dimension::ceiling;
use crate::exact::{decimal, probabilities};
use crate::job::{Batches, Generator, Job, generator};
use crate::learn::train::{Plan, Point, Trainer, fit};
use crate::membership::limit::Limit;
use crate::membership::newton::Equations;
use crate::model::{Data, Model, Table, normalise_logs};

/// The number of targets from which the divergence is maximised locally.
const CLIMBERS: usize = 8;
/// The number of steps of each such climb.
const STEPS: usize = 60;

/// How the nearest point is found.
enum Method {
    /// The model is universal.
    Identity,
    Product,
    /// RBM(3,2), whose pieces have projections in closed form.
    Slices(Vec<Piece>),
    /// RBM(3,1), whose pieces are searched face by face.
    Faces(Vec<(Polyhedron, Vec<Hull>)>),
    Training,
}

pub(crate) struct Projector<'a> {
    model: Model,
    method: Method,
    job: &'a Job<'a>,
}

/// A target, the nearest point found, and the divergence in nats.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Pair {
    pub target: Vec<f64>,
    pub nearest: Vec<f64>,
    pub divergence: f64,
}

impl Pair {
    fn new(target: &[f64], nearest: Vec<f64>) -> Self {
        let terms = target.iter().zip(&nearest).filter(|&(&p, _)| p > 0.0);
        let divergence = terms.map(|(p, q)| p * (p / q).ln()).sum::<f64>().max(0.0);
        Self { target: target.into(), nearest, divergence }
    }
}

fn by_divergence(a: &Pair, b: &Pair) -> Ordering {
    a.divergence.total_cmp(&b.divergence)
}

/// A draw from the symmetric Dirichlet distribution. Gamma(α) is drawn as Gamma(α + 1) · U^(1/α), in
/// logarithms, so that a small α does not underflow.
fn dirichlet(size: usize, alpha: f64, random: &mut Generator) -> Vec<f64> {
    crate::interrupt::heed();
    let gamma = Gamma::new(alpha + 1.0, 1.0).expect("α is positive");
    let mut log = |_| gamma.sample(random).ln() + (1.0 - random.random::<f64>()).ln() / alpha;
    normalise_logs((0..size).map(&mut log).collect())
}

impl<'a> Projector<'a> {
    pub fn new(model: Model, universal: bool, job: &'a Job<'a>) -> Self {
        let prepare = |piece: &Piece| {
            let polyhedron = Polyhedron::new(piece, 8);
            let hulls = polyhedron.hulls().collect();
            (polyhedron, hulls)
        };
        let method = match Family::Model(model).shape() {
            _ if universal => Method::Identity,
            Shape::Product => Method::Product,
            Shape::Determinants(pieces) => Method::Slices(pieces),
            Shape::Supermodular(pieces) => Method::Faces(pieces.iter().map(prepare).collect()),
            _ => Method::Training,
        };
        Self { model, method, job }
    }

    pub fn trains(&self) -> bool {
        matches!(self.method, Method::Training)
    }

    /// The nearest point that is found for p. `starts` and `iterations` matter only to training.
    fn nearest(&self, p: &[f64], starts: usize, iterations: usize) -> Pair {
        let points = match &self.method {
            Method::Identity => vec![p.into()],
            Method::Product => vec![product_of_margins(p)],
            Method::Slices(pieces) => pieces.iter().map(|piece| on_piece(piece, p).0).collect(),
            Method::Faces(pieces) => {
                let p = DVector::from_column_slice(p);
                let fits = pieces.iter().filter_map(|(piece, hulls)| {
                    piece.nearest(hulls.iter(), &p).into_iter().flatten().next()
                });
                fits.map(|fit| fit.logs.iter().map(|log| log.exp()).collect()).collect()
            }
            Method::Training => {
                let data = Data::from(&Table::of(p.iter().map(|&p| decimal(p)).collect()));
                let plan =
                    Plan { starts, iterations, ..Plan::new(Trainer::default_for(self.model)) };
                let table = |point| match point {
                    Point::Rbm(rbm) => normalise_logs(rbm.log_weights()),
                    Point::Mixture(mixture) => probabilities(&mixture.map(|&x| decimal(x)).table()),
                };
                let best = fit(self.model, &data, plan, &self.job.unrecorded()).best;
                best.into_iter().map(|run| table(run.point)).collect()
            }
        };
        let pairs = points.into_iter().map(|q| Pair::new(p, q));
        pairs.min_by(by_divergence).unwrap_or_else(|| Pair::new(p, product_of_margins(p)))
    }

    /// Trains in place of a search face by face, which is slower but cannot miss the nearest point.
    pub fn hasty(self) -> Self {
        match self.method {
            Method::Faces(_) => Self { method: Method::Training, ..self },
            _ => self,
        }
    }

    /// The divergence in nats, after little training if the model needs any.
    pub fn divergence(&self, p: &[f64]) -> f64 {
        self.nearest(p, 8, 100).divergence
    }

    /// Moves the target p away from its nearest point q, along log(p/q), in which the divergence rises.
    fn climb(&self, start: &Pair) -> Pair {
        let (mut here, mut best) = (start.clone(), start.clone());
        let mut mean = vec![0.0; start.target.len()];
        for step in (0..STEPS).take_while(|_| self.job.check_time().is_ok()) {
            let rate = 2.0 / (2.0 + step as f64);
            let away = |(&p, q): (&f64, &f64)| {
                if p > 1e-12 { p.ln() + rate * (p / q).ln() } else { f64::MIN }
            };
            let target = normalise_logs(here.target.iter().zip(&here.nearest).map(away).collect());
            // At a maximum several projections tie, so the targets circle it, and their mean is closer.
            if step >= STEPS / 2 {
                mean.iter_mut().zip(&target).for_each(|(sum, p)| *sum += p / (STEPS / 2) as f64);
            }
            here = self.nearest(if step + 1 == STEPS { &mean } else { &target }, 16, 400);
            // An apparent gain may come from a poor fit, so it is checked by a more thorough one.
            if here.divergence > best.divergence + 1e-9 {
                let thorough = self.nearest(&here.target, 100, 1000);
                here = min_by(here, thorough, by_divergence);
                best = max_by(here.clone(), best, by_divergence);
            }
        }
        best
    }

    /// The farthest target found, and the number of targets tried. They are parity, two opposite states,
    /// a uniform distribution for each orbit of sets if n ≤ 4, and `random` Dirichlet draws.
    pub fn farthest(&self, random: usize) -> (Pair, usize) {
        let n = self.model.visible();
        let size = 1_usize << n;
        let uniform = |holds: &dyn Fn(usize) -> bool| {
            normalise_logs((0..size).map(|x| if holds(x) { 0.0 } else { f64::MIN }).collect())
        };
        let mut targets = vec![
            uniform(&|x| x.count_ones().is_multiple_of(2)),
            uniform(&|x| x == 0 || x + 1 == size),
        ];
        if n <= 4 {
            let orbits = &orbits::all(n)[1..];
            targets.extend(orbits.iter().map(|&(mask, _)| uniform(&|x| mask >> x & 1 == 1)));
        }
        let target = |place: usize| match place.checked_sub(targets.len()) {
            None => targets[place].clone(),
            Some(k) => dirichlet(size, [0.1, 0.3][k % 2], &mut generator(self.job.seed, k)),
        };

        let farthest = |pairs: Vec<Pair>, keep: usize| {
            pairs.into_iter().sorted_by(|a, b| by_divergence(b, a)).take(keep).collect_vec()
        };
        let each = |label: &str, pairs: &[Pair], work: &(dyn Fn(&Pair) -> Pair + Sync)| {
            self.job.sweep(label, &pairs, pairs.len()).collect(|k, _| Ok(work(&pairs[k])))
        };
        let refit = |pair: &Pair, starts| {
            min_by(pair.clone(), self.nearest(&pair.target, starts, 3000), by_divergence)
        };
        // Each round fits fewer targets, and fits them more thoroughly.
        let first_round = self.job.sweep("targets", &(), targets.len() + random);
        let seen = first_round.collect(|k, _| Ok(self.nearest(&target(k), 6, 200)));
        let count = seen.len();
        let shortlist = farthest(seen, 4 * CLIMBERS);
        let climbers = farthest(each("shortlist", &shortlist, &|pair| refit(pair, 40)), CLIMBERS);
        let finalists = [each("climbs", &climbers, &|pair| self.climb(pair)), climbers].concat();
        let finalists = each("finalists", &finalists, &|pair| refit(pair, 100));
        (farthest(finalists, 1).swap_remove(0), count)
    }

    /// Whether a positive table is in a model of full dimension. A small divergence would not show it,
    /// since the entries that keep the table out may be tiny.
    fn holds(&self, p: &[f64]) -> bool {
        let logs = p.iter().map(|p| p.ln()).collect_vec();
        match &self.method {
            Method::Identity => true,
            Method::Product => false,
            Method::Slices(pieces) => pieces.iter().any(|piece| on_piece(piece, p).1.is_empty()),
            Method::Faces(pieces) => {
                pieces.iter().any(|(piece, _)| piece.holds(&logs.clone().into(), 0.0))
            }
            Method::Training => {
                let equations = Equations::new(Limit::none(self.model), logs);
                (0..12).any(|start| equations.solve(start, self.job).is_some())
            }
        }
    }

    /// For Dirichlet targets, while time lasts: the divergence, and whether the target is in the model.
    pub fn sample(&self, alpha: f64, count: usize) -> Vec<(f64, bool)> {
        let size = 1 << self.model.visible();
        let full = ceiling(self.model) + 1 == size;
        let draw = |k: usize| {
            let p = dirichlet(size, alpha, &mut generator(self.job.seed, k));
            let inside = full && self.holds(&p);
            let divergence = if inside { 0.0 } else { self.nearest(&p, 12, 2000).divergence };
            // A fit that time cut short would bias the mean.
            self.job.check_time().is_ok().then_some((divergence, inside))
        };
        let batches =
            Batches { items: count, singles: 1024, size: if self.trains() { 4 } else { 64 } };
        let batch = |task, _: &Job| Ok(batches.range(task).map_while(draw).collect_vec());
        self.job.sweep("tables", &batches, batches.count()).collect(batch).concat()
    }
}
