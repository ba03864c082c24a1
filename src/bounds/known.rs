//! The project's own results, read from the certificates that it ships.

use std::sync::LazyLock;

use malachite::Natural;
use serde_json::Value;

use crate::exact::Rational;
use crate::model::Model;
use crate::results;
use crate::sets::code::Energy;

/// The energies with more peaks than smaller ones give side by side, each with its number of peaks.
/// The peaks are counted again here, and not taken from the certificate.
static BLOCKS: LazyLock<Vec<(Energy, usize)>> = LazyLock::new(|| {
    let sizes = "2-1 3-2 3-3 4-3 5-4 5-5 6-4 6-5 6-6 7-5 7-6 7-7 8-6 8-7 10-9 12-11 16-15";
    let texts = sizes.split(' ').map(|sizes| results::text(&format!("strong-modes/rbm-{sizes}")));
    let block = |text: &str| {
        let certificate: Value = serde_json::from_str(text).ok()?;
        let point = &certificate["evidence"]["point"]["rbm"];
        let (n, m) =
            (point["visible_bias"].as_array()?.len(), point["hidden_bias"].as_array()?.len());
        // The parameters are powers of two. The corner of the matrix is not stored, and becomes 0.
        let exponent = |power: &Value| {
            Some(power.as_str()?.parse::<Rational>().ok()?.0.floor_log_base_2_abs())
        };
        let energy = Energy::from_fn(n, m, |j, i| {
            match (j < m, i < n) {
                (true, true) => exponent(&point["weights"][j][i]),
                (true, false) => exponent(&point["hidden_bias"][j]),
                (false, _) => exponent(&point["visible_bias"][i]),
            }
            .unwrap_or(0)
        });
        let peaks = energy.peaks().len();
        Some((energy, peaks))
    };
    texts.map(|text| block(text).expect("a shipped certificate")).collect()
});

/// The energy of these sizes with the most peaks that known blocks give side by side, and the number of
/// its peaks. A large multiple of the energy has as many strong modes.
pub(crate) fn most_peaks(n: usize, m: usize) -> (Energy, Natural) {
    let lone_bit = (Energy::from_fn(1, 0, |_, i| -i64::from(i == 0)), 1);
    let units = m.min(n);
    // `best[bits][size]` is the most peaks with so many bits and units, and a block that they use.
    let mut best = vec![vec![(Natural::from(1_u8), &lone_bit.0); units + 1]; n + 1];
    for (bits, size) in itertools::iproduct!(1..=n, 0..=units) {
        let blocks = BLOCKS.iter().chain([&lone_bit]);
        let fitting = blocks.filter(|(block, _)| block.visible <= bits && block.hidden <= size);
        let counts = fitting.map(|(block, peaks)| {
            (&best[bits - block.visible][size - block.hidden].0 * Natural::from(*peaks), block)
        });
        best[bits][size] = counts.max_by(|a, b| a.0.cmp(&b.0)).expect("a lone bit fits");
    }
    let mut energy = Energy::from_fn(0, 0, |_, _| 0);
    while energy.visible < n {
        energy = energy.beside(best[n - energy.visible][units - energy.hidden].1);
    }
    (energy, best[n][units].0.clone())
}

/// The name of the certificate that an RBM misses a support.
pub(crate) const MISSED_SUPPORT: &str = "not-universal-4-3";

/// The sizes of the RBM in the certificate [`MISSED_SUPPORT`], once the checker has accepted it.
pub(crate) static NOT_UNIVERSAL: LazyLock<(usize, usize)> = LazyLock::new(|| {
    let accepted = zonoset_check::verify(results::text(MISSED_SUPPORT));
    let claim =
        accepted.ok().map(|accepted| accepted.claim).filter(|claim| claim["answer"] == "no");
    let model = claim.and_then(|claim| claim["model"].as_str()?.parse::<Model>().ok());
    model.expect("a shipped certificate").sizes()
});

/// Bounds in bits on the greatest divergence to the RBM with one hidden unit.
pub(super) fn greatest_divergence(n: usize) -> Option<[Rational; 2]> {
    let text = (3..=4).contains(&n).then(|| results::text(&format!("divergence/rbm-{n}-1")))?;
    // The evidence is long, and the claim has a line of its own.
    let claim = text.lines().nth(1)?.strip_prefix("\"claim\":")?.strip_suffix(',')?;
    serde_json::from_value(serde_json::from_str::<Value>(claim).ok()?["bounds"].take()).ok()
}
