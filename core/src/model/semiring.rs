//! The three arithmetics in which one polynomial gives a model's table.

use crate::exact::Big;

pub trait Semiring {
    type Value: Clone;
    fn one() -> Self::Value;
    fn times(a: &Self::Value, b: &Self::Value) -> Self::Value;
    fn plus(a: &Self::Value, b: &Self::Value) -> Self::Value;

    /// The values of constant · Π factorsᵢ^xᵢ, in the order of the states.
    fn monomial(constant: Self::Value, factors: &[Self::Value]) -> Vec<Self::Value> {
        let mut values = vec![constant];
        for factor in factors.iter().rev() {
            crate::interrupt::heed();
            let high: Vec<_> = values.iter().map(|low| Self::times(low, factor)).collect();
            values.extend(high);
        }
        values
    }
}

/// Rational weights.
pub struct Exact;
/// The logarithms of weights, which cannot overflow.
pub struct Logarithmic;
/// Max-plus.
pub struct Tropical;

macro_rules! semiring {
    ($name:ty, $value:ty, $one:expr, $times:expr, $plus:expr) => {
        impl Semiring for $name {
            type Value = $value;
            fn one() -> $value {
                $one
            }
            fn times(a: &$value, b: &$value) -> $value {
                $times(a, b)
            }
            fn plus(a: &$value, b: &$value) -> $value {
                $plus(a, b)
            }
        }
    };
}
semiring!(Exact, Big, Big::from(1), |a, b| a * b, |a, b| a + b);
semiring!(Logarithmic, f64, 0.0, |a, b| a + b, |a: &f64, b: &f64| log_sum(&[*a, *b]));
semiring!(Tropical, Big, Big::from(0), |a, b| a + b, |a, b| Big::clone(Ord::max(a, b)));

/// log Σ exp.
pub fn log_sum(logs: &[f64]) -> f64 {
    let most = logs.iter().copied().fold(f64::MIN, f64::max);
    most + logs.iter().map(|log| (log - most).exp()).sum::<f64>().ln()
}

/// Turns logarithms of weights into probabilities.
pub fn normalise_logs(mut logs: Vec<f64>) -> Vec<f64> {
    let most = logs.iter().copied().fold(f64::MIN, f64::max);
    logs.iter_mut().for_each(|log| *log = (*log - most).exp());
    let total: f64 = logs.iter().sum();
    logs.iter_mut().for_each(|weight| *weight /= total);
    logs
}

pub fn sigmoid(activation: f64) -> f64 {
    1.0 / (1.0 + (-activation).exp())
}

/// The probability with these odds: the exact twin of [`sigmoid`].
pub fn mean(odds: &Big) -> Big {
    odds / (odds + Big::from(1))
}
