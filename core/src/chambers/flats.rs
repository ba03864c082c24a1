//! Betti numbers of a symmetric arrangement, from one flat of each kind.
//!
//! The k-th Betti number is the sum of |μ| over the flats of codimension k. If n(Y) planes contain
//! the flat Y, then averaging Weisner's identity over those planes gives
//!
//! |μ(Y)| = Σ |μ(Z)| · (n(Y) − n(Z)) / n(Y), over the flats Z that Y is a hyperplane of.
//!
//! So each flat hands shares of its *mass* |μ| to the planes of its restricted arrangement. The shares
//! depend only on that arrangement and its multiplicities, and flats that have the same one are
//! merged. This uses every symmetry, whether or not reflections generate it, and needs no group.

use std::collections::BTreeMap;

use itertools::Itertools;
use malachite::Natural;
use serde::Serialize;

use super::canonical::{Flat, Traces, canonical_form};
use super::field::{Field, Residue};
use crate::exact::{Big, Rational};
use crate::job::{Job, Timed, parallel};

/// A level is merged only if it has at most this many entries before the merge.
const MERGED_ENTRIES: usize = 1 << 30;
/// So many restrictions are held at a time.
const BATCH: usize = 1 << 12;

/// All the Betti numbers but the last, or `None` if the planes are independent or have too little
/// symmetry to pay for the merging. The normals are distinct, and span their space.
pub(super) fn betti(
    rank: usize,
    normals: Vec<Residue>,
    inputs: &impl Serialize,
    job: &Job,
) -> Timed<Option<Vec<Natural>>> {
    let planes = normals.len() / rank;
    if planes == rank {
        return Ok(None);
    }
    let flow = Flow { planes };
    let mut level = vec![(Flat::new(rank, normals, &vec![Traces::ONE; planes]), Big::ONE)];
    let mut betti = vec![Big::ZERO; rank];
    let mut depth = 0;
    let entries = |(flat, _): &(Flat, Big)| flat.len() * flat.entries.len();
    while depth + 3 < rank && level.iter().map(entries).sum::<usize>() <= MERGED_ENTRIES {
        betti[depth] = level.iter().map(|(_, mass)| mass).sum();
        level = flow.next_level(&level, job)?;
        depth += 1;
        job.report(|| format!("{} kinds of flat in codimension {depth}", level.len()));
        // Deletion and restriction reaches a flat by fewer paths, and with fewer planes.
        let needed = if depth == 1 && rank > 4 { 2 } else { (rank - 1) * (rank - 2) / 2 };
        let mass: Big = level.iter().map(|(_, mass)| mass).sum();
        if depth <= 2 && mass < needed * level.len() {
            return Ok(None);
        }
    }
    if depth == 0 {
        return Ok(None);
    }

    let work = |task: usize, job: &Job| {
        let mut masses = vec![Big::ZERO; rank - depth];
        flow.descend(&level[task].0, &level[task].1, &mut masses, job)?;
        Ok(masses.into_iter().map(Rational).collect())
    };
    let add = |_, masses: Vec<Rational>| {
        betti[depth..].iter_mut().zip_eq(masses).for_each(|(sum, mass)| *sum += mass.0);
    };
    job.sweep("kinds of flat", inputs, level.len()).in_any_order().run_all(work, add)?;
    let whole = |sum: Big| Natural::try_from(sum).expect("the masses of a level sum to an integer");
    Ok(Some(betti.into_iter().map(whole).collect()))
}

#[derive(Clone, Copy)]
struct Flow {
    /// The number of planes of the whole arrangement.
    planes: usize,
}

impl Flow {
    /// The share of a flat's mass that goes to a plane with this multiplicity.
    fn share(self, flat: &Flat, multiplicity: u32) -> Big {
        let others: usize = flat.labels.iter().map(|traces| traces.count as usize).sum();
        let multiplicity = multiplicity as usize;
        Big::from_unsigneds(multiplicity, self.planes - others + multiplicity)
    }

    fn next_level(self, level: &[(Flat, Big)], job: &Job) -> Timed<Vec<(Flat, Big)>> {
        let mut kinds = BTreeMap::new();
        let steps = level.iter().flat_map(|kind| (0..kind.0.len()).map(move |plane| (kind, plane)));
        for batch in &steps.chunks(BATCH) {
            let batch = batch.collect_vec();
            let found = parallel::map(batch.len(), |at| {
                job.check_time()?;
                let ((flat, mass), plane) = batch[at];
                let smaller = flat.restricted(plane, flat.len());
                let mass = mass * self.share(flat, flat.labels[plane].count);
                Ok((canonical_form(&smaller), smaller, mass))
            });
            for found in found {
                let (form, flat, mass) = found?;
                kinds.entry(form).or_insert((flat, Big::ZERO)).1 += mass;
            }
        }
        Ok(kinds.into_values().collect())
    }

    /// Adds the mass of a flat, and what it hands down to each later level, without merging.
    fn descend(self, flat: &Flat, mass: &Big, masses: &mut [Big], job: &Job) -> Timed<()> {
        masses[0] += mass;
        if flat.dimension == 2 {
            let counts = flat.labels.iter().map(|traces| traces.count).sorted_unstable();
            let shares = |(lines, count)| self.share(flat, count) * Big::from(lines);
            masses[1] += mass * counts.dedup_with_count().map(shares).sum::<Big>();
            return Ok(());
        }
        job.check_time()?;
        (0..flat.len()).try_for_each(|plane| {
            let mass = mass * self.share(flat, flat.labels[plane].count);
            self.descend(&flat.restricted(plane, flat.len()), &mass, &mut masses[1..], job)
        })
    }
}
