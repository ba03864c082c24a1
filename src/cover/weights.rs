//! Weights on the edges under which few cuts gain their share of the demand.
//!
//! Any weights give a valid bound, so floats may choose them. They descend on the squared excess of the
//! gains over that share, by Polyak's steps. Only IEEE arithmetic in a fixed order is used, so every
//! machine chooses the same.

use fearless_simd::Simd;
use itertools::Itertools;

use super::catalogue::{Catalogue, Edges};
use super::demand::Demand;
use crate::job::{Job, Timed};

const STEPS: usize = 48;
/// Steps between two scans of all cuts. The others see just the cuts that reached `NEAR` of the share.
const RESCAN: usize = 8;
const NEAR: f32 = 0.88;
/// The descent aims this far below the share.
const AIM: f32 = 0.98;
const MOMENTUM: f32 = 0.5;
/// The greatest weight. With 192 edges, demands to 63 and a thousand planes, sums fit 32 bits.
const FINEST: f32 = 4096.0;
/// Coarser scales that are tried at the end, since short numbers keep a certificate small.
const COARSE: [f32; 7] = [3.0, 5.0, 7.0, 9.0, 15.0, 31.0, 99.0];

pub(super) struct Weights {
    pub edges: Vec<u32>,
    /// The weighted demand.
    pub demand: u32,
    /// The cuts that are not useless, as (gain, number), by descending gain.
    pub useful: Vec<(u32, u32)>,
}

/// Integer weights, with the sum for each value of each byte of a set of edges.
struct Scale {
    edges: Vec<u32>,
    demand: u32,
    bytes: Vec<[u32; 256]>,
}

impl Scale {
    /// Rounds weights whose greatest is 1.
    fn new(weights: &[f32], greatest: f32, demands: &[f32]) -> Self {
        let edges = weights.iter().map(|weight| (weight * greatest + 0.5) as u32).collect_vec();
        let demand = edges.iter().zip(demands).map(|(weight, &times)| weight * times as u32).sum();
        let table = |eight: &[u32]| {
            let mut sums = [0; 256];
            for (bit, weight) in eight.iter().enumerate() {
                let (low, high) = sums.split_at_mut(1 << bit);
                high.iter_mut().zip(low).for_each(|(high, low)| *high = *low + weight);
            }
            sums
        };
        Self { bytes: edges.chunks(8).map(table).collect(), edges, demand }
    }

    #[inline(always)]
    fn gain(&self, sliced: &Edges) -> u32 {
        let bytes = sliced.0.map(u64::to_le_bytes);
        self.bytes.iter().zip(bytes.as_flattened()).map(|(sums, &byte)| sums[byte as usize]).sum()
    }

    /// How many of the cuts would be branches.
    fn leaders(&self, cuts: &[Edges], left: usize) -> usize {
        cuts.iter().filter(|cut| left as u32 * self.gain(cut) >= self.demand).count()
    }
}

impl Weights {
    /// For a node that has `left` cuts to choose from those `allowed`.
    pub fn fit<S: Simd>(
        simd: S,
        catalogue: &Catalogue,
        demand: Demand,
        left: usize,
        allowed: &[u32],
        job: &Job,
    ) -> Timed<Self> {
        let (needy, full) = (demand.needy(), demand.full());
        let (numbers, cuts): (Vec<u32>, Vec<Edges>) = (allowed.iter())
            .map(|&cut| (cut, catalogue.sliced[cut as usize]))
            .filter_map(|(cut, edges)| (edges & full).is_empty().then_some((cut, edges & needy)))
            .unzip();
        let demands = (0..catalogue.edge_count()).map(|edge| demand.at(edge) as f32).collect_vec();
        let (weights, near) = simd.vectorize(
            #[inline(always)]
            || descend(&cuts, &demands, left, job),
        )?;

        let fine = Scale::new(&weights, FINEST, &demands);
        let most = fine.leaders(&near, left);
        let mut coarse = COARSE.iter().map(|&greatest| Scale::new(&weights, greatest, &demands));
        let scale = coarse.find(|scale| scale.leaders(&near, left) <= most).unwrap_or(fine);

        let mut useful = cuts.iter().map(|cut| scale.gain(cut)).zip(numbers).collect_vec();
        let (best, left) = (useful.iter().map(|pair| pair.0).max().unwrap_or(0), left as u32);
        useful.retain(|&(gain, _)| gain + (left - 1) * best >= scale.demand);
        useful.sort_unstable_by(|a, b| b.cmp(a));
        Ok(Self { edges: scale.edges, demand: scale.demand, useful })
    }
}

/// The best weights met, and the cuts that come near their share under those.
#[inline(always)]
fn descend(
    cuts: &[Edges],
    demands: &[f32],
    left: usize,
    job: &Job,
) -> Timed<(Vec<f32>, Vec<Edges>)> {
    let scan = |scale: &Scale| {
        let least = (NEAR * scale.demand as f32 / left as f32) as u32;
        cuts.iter().copied().filter(|cut| scale.gain(cut) >= least).collect_vec()
    };
    let mut weights = demands.iter().map(|demand| demand.min(1.0)).collect_vec();
    let (mut velocity, mut near) = (vec![0.0; weights.len()], Vec::new());
    let mut best = (usize::MAX, weights.clone());
    // High nodes are few, and each branch saved there is a large tree.
    for step in 0..if left >= 5 { 4 * STEPS } else { STEPS } {
        let scale = Scale::new(&weights, FINEST, demands);
        if step % RESCAN == 0 {
            job.check_time()?;
            near = scan(&scale);
        }
        let aim = AIM * scale.demand as f32 / left as f32;
        let (mut gradient, mut loss, mut total, mut leaders) = ([0.0_f32; 192], 0.0, 0.0, 0);
        for cut in &near {
            let gain = scale.gain(cut);
            let excess = (gain as f32 - aim) / FINEST;
            if excess > 0.0 {
                leaders += usize::from(left as u32 * gain >= scale.demand);
                (loss, total) = (loss + excess * excess, total + excess);
                cut.iter().for_each(|edge| gradient[edge] += excess);
            }
        }
        if leaders == 0 && step % RESCAN != 0 {
            near = scan(&scale);
            leaders = scale.leaders(&near, left);
        }
        if leaders < best.0 {
            best = (leaders, weights.clone());
        }
        let mut square = 0.0;
        for ((slope, demand), &weight) in gradient.iter_mut().zip(demands).zip(&weights) {
            *slope -= total * AIM * demand / left as f32;
            *slope = if weight == 0.0 { slope.min(0.0) } else { *slope };
            square += *slope * *slope;
        }
        if leaders == 0 || square == 0.0 {
            break;
        }
        let rate = (loss / square).min(0.5 / square.sqrt());
        for ((weight, speed), slope) in weights.iter_mut().zip(&mut velocity).zip(gradient) {
            *speed = MOMENTUM * *speed - rate * slope;
            *weight = (*weight + *speed).max(0.0);
        }
        let greatest = weights.iter().fold(0.0_f32, |most, &weight| most.max(weight));
        if greatest == 0.0 {
            break;
        }
        weights.iter_mut().for_each(|weight| *weight /= greatest);
    }
    let near = scan(&Scale::new(&best.1, FINEST, demands));
    Ok((best.1, near))
}
