use rand::RngExt;

use super::exact::pull_back;
use super::*;
use crate::model::{Table, normalise_logs};

fn random_rbm(visible: usize, hidden: usize, scale: f64) -> Rbm {
    let mut random = generator(3, visible);
    Rbm::from_fn(visible, hidden, |_, _| scale * random.random_range(-1.0..1.0)).spins_to_bits()
}

fn slope(rbm: &Rbm, parameter: usize, f: impl Fn(&Rbm) -> f64) -> f64 {
    let moved = |step: f64| {
        let mut moved = rbm.clone();
        moved.theta[parameter] += step;
        f(&moved)
    };
    (moved(1e-5) - moved(-1e-5)) / 2e-5
}

/// Either layer may be the smaller, may have fewer than eight states, or may fill several tasks.
#[test]
fn gradients_match_finite_differences() {
    for (n, m, scale) in
        [(1, 1, 1.0), (2, 4, 1.0), (3, 0, 1.0), (6, 5, 1.0), (5, 2, 300.0), (15, 14, 0.3)]
    {
        let table = Table::new((0..1 << n).map(|v| (v * v % 7).into()).collect()).unwrap();
        let (target, rbm) = (Target::new(&Data::from(&table)), random_rbm(n, m, scale));
        let job = &Job::default();
        let loss = |rbm: &Rbm| target.loss(rbm, job).unwrap();
        let (divergence, gradient) = target.divergence_and_gradient(&rbm, job).unwrap();
        assert!((divergence - loss(&rbm)).abs() < 1e-9);
        let (spins, on_spins) = (
            rbm.clone().bits_to_spins(),
            pull_back(Rbm { theta: gradient.clone(), ..rbm.clone() }),
        );
        for parameter in (0..gradient.len()).step_by(1 + n * m / 40) {
            assert!((slope(&rbm, parameter, loss) - gradient[parameter]).abs() < 1e-6, "{n},{m}");
            let expected = slope(&spins, parameter, |p| loss(&p.clone().spins_to_bits()));
            assert!((expected - on_spins[parameter]).abs() < 1e-6, "{n},{m}");
        }
    }
}

#[test]
fn the_fisher_matrix_is_the_expected_outer_product_of_scores() {
    let rbm = random_rbm(4, 2, 0.7);
    let probabilities = normalise_logs(rbm.log_weights());
    let score = |vertex: usize, parameter| {
        slope(&rbm, parameter, |p| p.log_weights()[vertex] - p.log_partition())
    };
    for (a, row) in natural::fisher(&rbm, &Job::default()).unwrap().iter().enumerate() {
        for (b, entry) in row.iter().enumerate() {
            let expected: f64 = (0..16).map(|v| probabilities[v] * score(v, a) * score(v, b)).sum();
            assert!((entry - expected).abs() < 1e-8);
        }
    }
}
