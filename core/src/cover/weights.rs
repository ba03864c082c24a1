//! Weights on the edges under which few cuts gain their share of the demand.
//!
//! A cut's *share* is the weighted demand divided by the number of cuts left to choose. Any weights
//! give a valid bound, so floats may choose them. Gradient descent with Polyak's step size lowers
//! the squared excess of the gains over the share. Only IEEE arithmetic in a fixed order is used,
//! so every machine chooses the same weights.

use fearless_simd::Simd;
use itertools::Itertools;

use super::catalogue::Catalogue;
use super::demand::Demand;
use super::search::Candidate;
use crate::cube::{Bits, fill_subset_sums};
use crate::job::{Job, Timed};

const STEPS: usize = 48;
/// Steps between two scans of all cuts. The steps in between see only the cuts whose gain was at
/// least `NEAR` times the share.
const RESCAN: usize = 8;
const NEAR: f32 = 0.88;
/// The descent aims at this fraction of the share.
const AIM: f32 = 0.98;
const MOMENTUM: f32 = 0.5;
/// The greatest weight. With 448 edges, demands to 63 and a thousand planes, sums fit 32 bits.
const FINEST: f32 = 4096.0;
/// Coarser scales that are tried at the end, since short numbers keep a certificate small.
const COARSE: [f32; 7] = [3.0, 5.0, 7.0, 9.0, 15.0, 31.0, 99.0];

pub(super) struct Weights {
    pub edges: Vec<u32>,
    /// The weighted demand.
    pub demand: u32,
    /// The cuts that are not useless, by descending gain.
    pub useful: Vec<Candidate>,
}

/// Integer weights, with the sum for each value of each byte of a set of edges.
struct Scale {
    edges: Vec<u32>,
    demand: u32,
    bytes: Vec<[u32; 256]>,
}

/// What each edge needs, and how many edges may go without.
struct Demands {
    each: Vec<f32>,
    spared: usize,
}

impl Demands {
    /// The demands that must be met, if the heaviest edges are those that go without.
    fn binding(&self, weights: &[f32]) -> Vec<f32> {
        let mut demands = self.each.clone();
        let needy = self.each.iter().positions(|&demand| demand > 0.0);
        let heaviest = needy.k_largest_by(self.spared, |&a, &b| weights[a].total_cmp(&weights[b]));
        heaviest.for_each(|edge| demands[edge] = 0.0);
        demands
    }
}

impl Scale {
    /// Scales weights from [0, 1] to [0, `greatest`], and rounds them.
    fn new(weights: &[f32], greatest: f32, demands: &Demands) -> Self {
        let demands = demands.binding(weights);
        let edges = weights.iter().map(|weight| (weight * greatest + 0.5) as u32).collect_vec();
        let demand = edges.iter().zip(demands).map(|(weight, times)| weight * times as u32).sum();
        let table = |eight: &[u32]| {
            let mut sums = [0; 256];
            fill_subset_sums(&mut sums, eight.iter().copied());
            sums
        };
        Self { bytes: edges.chunks(8).map(table).collect(), edges, demand }
    }

    #[inline(always)]
    fn gain<const W: usize>(&self, sliced: &Bits<W>) -> u32 {
        let bytes = sliced.0.map(u64::to_le_bytes);
        self.bytes.iter().zip(bytes.as_flattened()).map(|(sums, &byte)| sums[byte as usize]).sum()
    }

    /// How many of the cuts would be branches.
    fn leaders<const W: usize>(&self, cuts: &[Bits<W>], left: usize) -> usize {
        cuts.iter().filter(|cut| left as u32 * self.gain(cut) >= self.demand).count()
    }
}

impl Weights {
    /// Fits weights for a node that has `left` cuts to choose from the `allowed` ones.
    pub fn fit<S: Simd, const W: usize>(
        simd: S,
        catalogue: &Catalogue<W>,
        demand: Demand<W>,
        spared: usize,
        left: usize,
        allowed: &[u32],
        job: &Job,
    ) -> Timed<Self> {
        let (needy, full) = (demand.needy(), demand.full());
        let (numbers, cuts): (Vec<u32>, Vec<Bits<W>>) = (allowed.iter())
            .map(|&cut| (cut, catalogue.sliced[cut as usize]))
            .filter_map(|(cut, edges)| (edges & full).is_empty().then_some((cut, edges & needy)))
            .unzip();
        let each = (0..catalogue.edge_count()).map(|edge| demand.at(edge) as f32).collect();
        let demands = Demands { each, spared };
        let (weights, near) = simd.vectorize(
            #[inline(always)]
            || descend(&cuts, &demands, left, job),
        )?;

        let fine = Scale::new(&weights, FINEST, &demands);
        let most = fine.leaders(&near, left);
        let mut coarse = COARSE.iter().map(|&greatest| Scale::new(&weights, greatest, &demands));
        let scale = coarse.find(|scale| scale.leaders(&near, left) <= most).unwrap_or(fine);

        let candidate = |(edges, cut)| Candidate { gain: scale.gain(edges), cut };
        let mut useful = cuts.iter().zip(numbers).map(candidate).collect_vec();
        let best = useful.iter().map(|candidate| candidate.gain).max().unwrap_or(0);
        useful.retain(|candidate| candidate.gain + (left as u32 - 1) * best >= scale.demand);
        useful.sort_unstable_by(|a, b| b.cmp(a));
        Ok(Self { edges: scale.edges, demand: scale.demand, useful })
    }
}

/// The weights with the fewest leaders that the descent met, and the cuts that come near their
/// share under those weights.
#[inline(always)]
fn descend<const W: usize>(
    cuts: &[Bits<W>],
    demands: &Demands,
    left: usize,
    job: &Job,
) -> Timed<(Vec<f32>, Vec<Bits<W>>)> {
    let scan = |scale: &Scale| {
        let least = (NEAR * scale.demand as f32 / left as f32) as u32;
        cuts.iter().copied().filter(|cut| scale.gain(cut) >= least).collect_vec()
    };
    let mut weights = demands.each.iter().map(|demand| demand.min(1.0)).collect_vec();
    let mut velocity = vec![0.0; weights.len()];
    let mut near = Vec::new();
    let (mut best, mut fewest_leaders) = (weights.clone(), usize::MAX);
    // Nodes near the root are few, and each branch saved there is a large tree.
    for step in 0..if left >= 5 { 4 * STEPS } else { STEPS } {
        let scale = Scale::new(&weights, FINEST, demands);
        if step % RESCAN == 0 {
            job.check_time()?;
            near = scan(&scale);
        }
        let aim = AIM * scale.demand as f32 / left as f32;
        let mut gradient = [[0.0_f32; 64]; W];
        let gradient = gradient.as_flattened_mut();
        let (mut loss, mut total_excess) = (0.0, 0.0);
        let mut leaders = 0;
        for cut in &near {
            let gain = scale.gain(cut);
            let excess = (gain as f32 - aim) / FINEST;
            if excess > 0.0 {
                leaders += usize::from(left as u32 * gain >= scale.demand);
                loss += excess * excess;
                total_excess += excess;
                cut.iter().for_each(|edge| gradient[edge] += excess);
            }
        }
        if leaders == 0 && step % RESCAN != 0 {
            near = scan(&scale);
            leaders = scale.leaders(&near, left);
        }
        if leaders < fewest_leaders {
            (best, fewest_leaders) = (weights.clone(), leaders);
        }
        let mut norm_squared = 0.0;
        for ((slope, demand), &weight) in
            gradient.iter_mut().zip(demands.binding(&weights)).zip(&weights)
        {
            *slope -= total_excess * AIM * demand / left as f32;
            *slope = if weight == 0.0 { slope.min(0.0) } else { *slope };
            norm_squared += *slope * *slope;
        }
        if leaders == 0 || norm_squared == 0.0 {
            break;
        }
        let rate = (loss / norm_squared).min(0.5 / norm_squared.sqrt());
        for ((weight, speed), slope) in weights.iter_mut().zip(&mut velocity).zip(gradient) {
            *speed = MOMENTUM * *speed - rate * *slope;
            *weight = (*weight + *speed).max(0.0);
        }
        let greatest = weights.iter().fold(0.0_f32, |most, &weight| most.max(weight));
        if greatest == 0.0 {
            break;
        }
        weights.iter_mut().for_each(|weight| *weight /= greatest);
    }
    let near = scan(&Scale::new(&best, FINEST, demands));
    Ok((best, near))
}
