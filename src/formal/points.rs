//! Parameters in the one form that `formal/checkers/Point.v` reads: a product of sums of products.

use itertools::Itertools;
use malachite::Integer;

use super::part::Part;
use super::syntax::{integer, list};
use crate::error::{Result, refuse_if};
use crate::exact::{Big, integers, length};
use crate::limits;
use crate::model::Model;

/// A coefficient, and for each bit its factors at 0 and at 1.
pub struct Product {
    pub coefficient: Big,
    pub factors: Vec<[Big; 2]>,
}

pub struct Point {
    /// The model whose parameters these are.
    pub model: Model,
    sums: Vec<Vec<Product>>,
}

impl Point {
    /// Reads the multiplicative parameters of an RBM, or the weights and means of a mixture.
    pub fn of_parameters(bits: usize, point: Part) -> Result<Self> {
        let one = || Big::from(1);
        if let Some(mixture) = point.find("mixture") {
            let product = |(weight, means)| Product::of_means(weight, means);
            let means = mixture.get("means")?.each(Part::rationals)?;
            let weights = mixture.get("mixture_weights")?.rationals()?;
            return Ok(Self::mixture(bits, weights.into_iter().zip(means).map(product).collect()));
        }
        let rbm = point.get("rbm")?;
        let monomial = |coefficient: Big, odds: Vec<Big>| Product {
            coefficient,
            factors: odds.into_iter().map(|odds| [one(), odds]).collect(),
        };
        let unit =
            |(bias, weights)| vec![monomial(one(), vec![one(); bits]), monomial(bias, weights)];
        let weights = rbm.get("weights")?.each(Part::rationals)?;
        let model = Model::Rbm { visible: bits, hidden: weights.len() };
        let mut sums = vec![vec![monomial(one(), rbm.get("visible_bias")?.rationals()?)]];
        sums.extend(rbm.get("hidden_bias")?.rationals()?.into_iter().zip(weights).map(unit));
        Ok(Self { model, sums })
    }

    /// Reads the evidence of a yes in a certificate of the kind `member`.
    pub fn of_decomposition(evidence: Part) -> Result<Self> {
        let product = |product: Part| {
            let factor = |factor: Part| {
                let [at_0, at_1] = factor.tuple()?;
                Ok([at_0.rational()?, at_1.rational()?])
            };
            let coefficient = product.get("weight")?.rational()?;
            Ok(Product { coefficient, factors: product.get("factors")?.each(factor)? })
        };
        if let Some(mixture) = evidence.find("mixture") {
            return Ok(Self::mixture(3, mixture.each(product)?));
        }
        let sums = evidence.get("hadamard")?.each(|sum| sum.each(product))?;
        Ok(Self { model: Model::Rbm { visible: 3, hidden: sums.len() }, sums })
    }

    pub fn mixture(bits: usize, products: Vec<Product>) -> Self {
        let model = Model::Mixture { visible: bits, components: products.len() };
        Self { model, sums: vec![products] }
    }

    /// The point in integers. Scaling one of its sums keeps its distribution.
    pub fn code(&self) -> Result<String> {
        let (mut sums, mut entry_bits) = (Vec::new(), 0);
        for sum in &self.sums {
            let (coefficients, factors): (Vec<_>, Vec<_>) =
                sum.iter().map(Product::cleared).unzip();
            let products = integers(&coefficients).0.into_iter().zip(factors).collect_vec();
            // Coq ignores signs, so it would prove a claim from other evidence than this.
            let numbers = |(coefficient, factors): &(Integer, Vec<Vec<Integer>>)| {
                factors.iter().flatten().chain([coefficient]).map(Big::from).collect_vec()
            };
            refuse_if!(products.iter().flat_map(numbers).any(|n| n < 0), "a parameter is negative");
            entry_bits +=
                products.iter().map(|product| length(&numbers(product))).max().unwrap_or(0);
            sums.push(list(products.iter().map(|(coefficient, factors)| {
                let pairs = factors
                    .iter()
                    .map(|pair| format!("({})", pair.iter().map(integer).format(", ")));
                format!("({}, {})", integer(coefficient), list(pairs))
            })));
        }
        // Coq multiplies long integers digit by digit.
        let digits = (entry_bits as usize * 3 / 10) << (self.model.visible() / 2);
        let what = "for Coq, the digits that the parameters give an entry, times 2^⌊n/2⌋,";
        limits::check(what, digits, 0, limits::FORMAL_POINT_DIGITS)?;
        Ok(list(sums) + "%Z")
    }
}

impl Product {
    pub fn of_means(coefficient: Big, means: Vec<Big>) -> Self {
        let factors = means.into_iter().map(|mean| [Big::from(1) - &mean, mean]).collect();
        Self { coefficient, factors }
    }

    /// The same product, with integers as the factors.
    fn cleared(&self) -> (Big, Vec<Vec<Integer>>) {
        let (factors, scales): (Vec<_>, Vec<_>) =
            self.factors.iter().map(|pair| integers(pair)).unzip();
        (
            scales
                .into_iter()
                .fold(self.coefficient.clone(), |rest, scale| rest / Big::from(scale)),
            factors,
        )
    }
}
