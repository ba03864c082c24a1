use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use serde_json::{Value, json};
use zonoset::{Diagnostics, Options, SampleRequest, Sampler};

use crate::parameters::{distribution, floats, rbm};

fn draw(
    parameters: &Value,
    method: Sampler,
    count: u64,
    options: &Options,
    change: impl Fn(&mut SampleRequest),
) -> (Vec<String>, Diagnostics) {
    let mut request =
        SampleRequest::new(serde_json::from_value(parameters.clone()).unwrap(), count);
    (request.method, request.burn_in, request.temperatures) = (Some(method), 50, 4);
    change(&mut request);
    let mut states = Vec::new();
    let report = request.for_each(options, |state| {
        states.push(state.to_owned());
        ControlFlow::Continue(())
    });
    (states, report.unwrap())
}

fn wavy(n: usize, m: usize, scale: f64) -> Value {
    rbm(
        "spin",
        n,
        m,
        &(0..(n + 1) * (m + 1)).map(|i| scale * (i as f64 * 1.7).sin()).collect::<Vec<_>>(),
    )
}

/// Every frequency is within five standard errors.
#[track_caller]
fn assert_follows(states: &[String], probabilities: &[f64]) {
    let total = states.len() as f64;
    for (vertex, p) in probabilities.iter().enumerate() {
        let count =
            states.iter().filter(|state| usize::from_str_radix(state, 2) == Ok(vertex)).count()
                as f64;
        assert!(
            (count - total * p).abs() <= 5.0 * (total * p * (1.0 - p)).sqrt() + 1e-6,
            "{vertex}: {count} for {p}"
        );
    }
}

#[test]
fn every_sampler_follows_the_table() {
    use Sampler::{Exact, Gibbs, SingleSite, Tempering};
    let edges = json!([[0, 1, 1.5], [1, 2, -1], [0, 3, 2], [3, 4, -2], [2, 4, 1]]);
    for (parameters, methods) in [
        (wavy(4, 2, 0.6), &[Exact, Gibbs, SingleSite, Tempering][..]),
        // Too wide for the look-up tables, and wider than one word.
        (wavy(3, 70, 0.1), &[Exact, Gibbs, Tempering]),
        (
            json!({"visible_bias": [-1, 0, 0.5], "hidden_bias": [0, 1], "edges": edges}),
            &[Exact, SingleSite, Tempering],
        ),
        (
            json!({"mixture_weights": [1, 0, 3], "means": [[0, 1], [1, 1], ["1/2", "1/3"]]}),
            &[Exact],
        ),
    ] {
        for &method in methods {
            let (states, report) = draw(&parameters, method, 20_001, &Options::default(), |_| {});
            assert_eq!((states.len(), report.mixed), (20_001, Some(true)));
            assert_follows(&states, &floats(&distribution(&parameters)));
        }
    }
}

#[test]
fn wide_visible_layers_agree_between_gibbs_and_exact_draws() {
    let means = |method, chains| -> Vec<f64> {
        let (states, _) =
            draw(&wavy(150, 5, 0.1), method, 10_000, &Options::default(), |request| {
                request.chains = Some(chains)
            });
        (0..150)
            .map(|i| states.iter().filter(|state| state.as_bytes()[i] == b'1').count() as f64 / 1e4)
            .collect()
    };
    let exact = means(Sampler::Exact, 4);
    // Few chains add rows one by one, and many use tables.
    for chains in [4, 300] {
        assert!(
            means(Sampler::Gibbs, chains).iter().zip(&exact).all(|(a, b)| (a - b).abs() < 0.035)
        );
    }
}

#[test]
fn tempering_crosses_a_barrier_that_gibbs_does_not() {
    let parameters = json!({"form": "spin", "weights": [[6, 6, 6]], "visible_bias": [0.5, 0, 0], "hidden_bias": [0]});
    let (_, stuck) = draw(&parameters, Sampler::Gibbs, 8000, &Options::default(), |_| {});
    assert!(stuck.mixed == Some(false) && stuck.effective_sample_size.unwrap() < 400.0);
    let (states, report) =
        draw(&parameters, Sampler::Tempering, 8000, &Options::default(), |request| {
            (request.temperatures, request.thin, request.burn_in) = (8, 60, 500);
        });
    assert_eq!(report.mixed, Some(true));
    assert_follows(&states, &floats(&distribution(&parameters)));
}

/// One visible and one hidden spin, coupled by J, have autocorrelation ρ = tanh² J.
#[test]
fn the_effective_sample_size_matches_a_known_chain() {
    let parameters =
        json!({"form": "spin", "weights": [[1.5]], "visible_bias": [0], "hidden_bias": [0]});
    let (_, report) =
        draw(&parameters, Sampler::Gibbs, 400_000, &Options::default(), |request| request.thin = 1);
    let rho = 1.5_f64.tanh().powi(2);
    let ratio = report.effective_sample_size.unwrap() / (400_000.0 * (1.0 - rho) / (1.0 + rho));
    assert!((0.85..1.15).contains(&ratio), "{ratio}");
}

#[test]
fn the_stream_depends_on_the_seed_and_not_on_threads() {
    let run = |seed, threads| {
        let options = Options::default().seed(seed).threads(NonZeroUsize::new(threads).unwrap());
        draw(&wavy(20, 20, 0.2), Sampler::Gibbs, 3000, &options, |request| {
            request.chains = Some(700)
        })
    };
    assert!(run(5, 1) == run(5, 3) && run(5, 1) != run(6, 1));
}
