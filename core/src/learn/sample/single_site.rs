//! Gibbs sampling of a machine on any graph. A sweep updates each unit in turn.

use rand::RngExt;

use super::Heated;
use crate::job::Generator;
use crate::learn::bit_matrix::BitMatrix;
use crate::model::{Machine, sigmoid};

pub(super) struct Graph {
    visible: usize,
    biases: Vec<f64>,
    neighbours: Vec<Vec<(usize, f64)>>,
    /// The largest magnitude of a parameter.
    pub largest: f64,
}

impl Graph {
    pub fn new(machine: &Machine) -> Self {
        let mut neighbours = vec![Vec::new(); machine.biases.len()];
        for &(a, b, weight) in &machine.edges {
            neighbours[a].push((b, weight));
            neighbours[b].push((a, weight));
        }
        let parameters = machine.biases.iter().chain(machine.edges.iter().map(|edge| &edge.2));
        let largest = parameters.fold(0.0, |most, x| x.abs().max(most));
        Self { visible: machine.visible, biases: machine.biases.clone(), neighbours, largest }
    }
}

pub(super) struct Sites {
    visible: usize,
    states: BitMatrix,
}

impl Sites {
    pub fn new(graph: &Graph, chains: usize, random: &mut Generator) -> Self {
        let states = BitMatrix::random(chains, graph.biases.len(), random);
        Self { visible: graph.visible, states }
    }

    /// The field of a unit, without its bias.
    fn input(&self, graph: &Graph, row: usize, unit: usize) -> f64 {
        let term =
            |&(other, weight): &(usize, f64)| weight * f64::from(self.states.get(row, other));
        graph.neighbours[unit].iter().map(term).sum()
    }
}

impl Heated for Sites {
    type Model = Graph;

    fn sweep(&mut self, graph: &Graph, betas: &[f32], random: &mut Generator) {
        for (unit, bias) in graph.biases.iter().enumerate() {
            for (row, &beta) in betas.iter().enumerate() {
                let probability = sigmoid(f64::from(beta) * (bias + self.input(graph, row, unit)));
                self.states.set(row, unit, random.random::<f64>() < probability);
            }
        }
    }

    fn log_weight(&self, graph: &Graph, row: usize) -> f64 {
        // An edge is met from both of its ends, so each end counts half.
        let term = |unit: usize| graph.biases[unit] + self.input(graph, row, unit) / 2.0;
        self.states.ones(row).map(term).sum()
    }

    /// The last word may also hold hidden units, which the caller ignores.
    fn read(&self, row: usize, state: &mut [u64]) {
        state.copy_from_slice(&self.states.row(row)[..self.visible.div_ceil(64)]);
    }
}
