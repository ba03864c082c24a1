//! Samplers. Chains run in blocks, each with its own random stream, and are read in turn.

mod block;
mod diagnostics;
mod independent;
mod lookup;
mod single_site;
mod tempering;

use std::ops::ControlFlow;
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::bit_matrix::BitMatrix;
use crate::error::{Error, Result, refuse_if};
use crate::job::{Generator, Job, Stopped, Timed, generator};
use crate::model::{Kind, Parameters};
pub(super) use block::{Block, Weights};
pub use diagnostics::Diagnostics;
use diagnostics::Tally;
pub(super) use tempering::{Heated, Ladder};

/// The number of chains in one block.
const BLOCK: usize = 256;
/// About how many bits a block draws before they are handed on.
const BUFFER_BITS: usize = 1 << 20;

/// How to draw states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Sampler {
    /// Independent draws, by enumerating the smaller layer.
    Exact,
    /// Block Gibbs sampling of an RBM.
    Gibbs,
    /// Gibbs sampling of any machine, one unit after another.
    SingleSite,
    /// Parallel tempering.
    Tempering,
}

/// A complete description of a run.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub sampler: Sampler,
    pub count: u64,
    pub chains: usize,
    pub burn_in: usize,
    pub thin: usize,
    pub temperatures: usize,
}

/// Some chains of one model.
trait Chains: Send {
    fn sweep(&mut self, times: usize, random: &mut Generator);
    /// Copies the visible units of one chain.
    fn read(&self, chain: usize, state: &mut [u64]);
}

/// Makes the given number of chains, in random states.
type Factory = Box<dyn Fn(usize, &mut Generator) -> Box<dyn Chains> + Sync>;

impl Sampler {
    /// Independent draws where they are cheap, and otherwise the model's own Gibbs sampler.
    #[doc(hidden)]
    pub fn default_for(parameters: &Parameters) -> Self {
        const CHEAP: usize = 16;
        match parameters.rbm() {
            Some(rbm) if rbm.visible.min(rbm.hidden) > CHEAP => Self::Gibbs,
            None if parameters.machine().is_some_and(|machine| machine.biases.len() > CHEAP) => {
                Self::SingleSite
            }
            _ => Self::Exact,
        }
    }
}

/// Returns `None` if time runs out while the sampler is prepared.
fn factory(parameters: &Parameters, schedule: Schedule, job: &Job) -> Result<Option<Factory>> {
    refuse_if!(
        matches!(parameters.0, Kind::Tropical(_)),
        "a tropical RBM has no distribution to sample"
    );
    if schedule.sampler != Sampler::Exact {
        return markov_chains(parameters, schedule).map(Some);
    }
    Ok(independent::Source::new(parameters, job)?.map(Arc::new).map(|source| -> Factory {
        Box::new(move |chains, _| Box::new(independent::Draws::new(source.clone(), chains)))
    }))
}

fn markov_chains(parameters: &Parameters, schedule: Schedule) -> Result<Factory> {
    let Schedule { sampler, temperatures, .. } = schedule;
    let rungs = if sampler == Sampler::Tempering { temperatures } else { 1 };
    if let Some(rbm) = parameters.rbm().filter(|_| sampler != Sampler::SingleSite) {
        if sampler == Sampler::Gibbs
            && let Some(tables) = lookup::Tables::new(&rbm).map(Arc::new)
        {
            return Ok(Box::new(move |chains, random| {
                Box::new(lookup::Lookup::new(tables.clone(), chains, random))
            }));
        }
        let weights = Arc::new(Weights::new(&rbm));
        let largest = rbm.largest();
        return Ok(Box::new(move |chains, random| {
            let block = Block::new(&weights, chains * rungs, random);
            Box::new(Ladder::new(block, chains, rungs, largest).bind(weights.clone()))
        }));
    }
    let Some(machine) = parameters.machine() else {
        return Err(Error::Input("a mixture is sampled by the method `exact`".into()));
    };
    refuse_if!(
        sampler == Sampler::Gibbs,
        "block Gibbs sampling needs an RBM; use the method `single-site`"
    );
    let graph = Arc::new(single_site::Graph::new(&machine));
    Ok(Box::new(move |chains, random| {
        let sites = single_site::Sites::new(&graph, chains * rungs, random);
        Box::new(Ladder::new(sites, chains, rungs, graph.largest).bind(graph.clone()))
    }))
}

/// One block of chains.
struct Worker {
    chains: Box<dyn Chains>,
    /// The number of chains.
    size: usize,
    random: Generator,
    /// The states drawn, round after round. Each round has a row for each chain.
    buffer: BitMatrix,
}

impl Worker {
    fn advance(&mut self, mut sweeps: usize, job: &Job) -> Timed<()> {
        while sweeps > 0 {
            job.check_time()?;
            self.chains.sweep(sweeps.min(32), &mut self.random);
            sweeps = sweeps.saturating_sub(32);
        }
        Ok(())
    }

    fn fill(&mut self, rounds: usize, thin: usize, job: &Job) -> Timed<()> {
        for round in 0..rounds {
            self.advance(thin, job)?;
            for chain in 0..self.size {
                self.chains.read(chain, self.buffer.row_mut(round * self.size + chain));
            }
        }
        Ok(())
    }
}

/// Hands `sink` one state of each chain in turn, until `count` are drawn, `sink` breaks or time runs out.
pub fn stream(
    parameters: &Parameters,
    schedule: Schedule,
    job: &Job,
    sink: &mut dyn FnMut(&str) -> ControlFlow<()>,
) -> Result<Diagnostics> {
    let make = factory(parameters, schedule, job)?;
    let bits = parameters.visible();
    let Schedule { count, chains, .. } = schedule;
    let independent = schedule.sampler == Sampler::Exact;
    let (burn_in, thin) = if independent { (0, 1) } else { (schedule.burn_in, schedule.thin) };
    let all_rounds = count.div_ceil(chains as u64);
    let buffered =
        (BUFFER_BITS / (BLOCK * bits.next_multiple_of(64))).clamp(1, all_rounds.max(1) as usize);
    let mut tally = Tally::new(chains, bits, count / chains as u64);

    let mut run = || -> Timed<()> {
        let make = make.as_ref().ok_or(Stopped)?;
        let worker = |block: usize| {
            job.check_time()?;
            let size = BLOCK.min(chains - BLOCK * block);
            let mut random = generator(job.seed, block);
            let buffer = BitMatrix::zeros(buffered * size, bits);
            Ok(Worker { chains: make(size, &mut random), size, random, buffer })
        };
        let mut workers = (0..chains.div_ceil(BLOCK)).map(worker).collect::<Timed<Vec<_>>>()?;
        job.report(|| "burning in".into());
        workers.par_iter_mut().try_for_each(|worker| worker.advance(burn_in, job))?;
        let mut text = String::new();
        for first in (0..all_rounds).step_by(buffered) {
            let rounds = buffered.min((all_rounds - first) as usize);
            workers.par_iter_mut().try_for_each(|worker| worker.fill(rounds, thin, job))?;
            let draws = itertools::iproduct!(0..rounds, 0..chains);
            for (round, chain) in draws.take((count - tally.drawn) as usize) {
                let Worker { buffer, size, .. } = &workers[chain / BLOCK];
                let row = round * size + chain % BLOCK;
                text.clear();
                let digit = |unit| char::from(b'0' + u8::from(buffer.get(row, unit)));
                text.extend((0..bits).map(digit));
                tally.add(first + round as u64, chain, text.as_bytes());
                sink(&text).continue_value().ok_or(Stopped)?;
            }
            job.report(|| format!("{} of {count} states", tally.drawn));
        }
        Ok(())
    };
    // Stopping early is not an error. The diagnostics report how many states were drawn.
    let _ = run();
    Ok(tally.finish(schedule.sampler, count))
}
