//! Krawczyk's test: a box of positive parameters holds a point whose table is exactly the given one.
//!
//! The table F(θ) is a polynomial with positive coefficients, linear in each parameter. So on the box
//! each derivative lies between its values at the lowest and at the highest corner.

use num_bigint::BigInt;
use serde::Deserialize;

use crate::number::integer;
use crate::point::product;
use crate::rejection::{Rejection, require};
use crate::table::Table;
use crate::words::Model;

const MAX_BITS: usize = 7;

/// Parameters are integers, in units of 2^−places. A row has n odds and a coefficient, and stands for
/// a monomial M. The table is Σ M for a mixture, and otherwise the last M times Π (1 + M).
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Test {
    mixture: bool,
    places: u16,
    centre: Vec<String>,
    /// 2ⁿ of them are positive, and the others 0.
    radii: Vec<String>,
    /// For each parameter that varies, a combination of the equations that depends mostly on it.
    combinations: Vec<Vec<String>>,
}

fn parse(texts: &[String]) -> Result<Vec<BigInt>, Rejection> {
    texts.iter().map(|text| integer(text)).collect()
}

fn size(value: &BigInt) -> BigInt {
    value.magnitude().clone().into()
}

impl Test {
    /// Checks the box, and gives the model that it lies in.
    pub fn check(&self, table: &Table) -> Result<Model, Rejection> {
        let (n, centre, radii) = (table.n, parse(&self.centre)?, parse(&self.radii)?);
        require!(n <= MAX_BITS, Unsupported, "boxes stop at {MAX_BITS} bits");
        let rows = centre.len() / (n + 1);
        let free: Vec<usize> = (0..radii.len()).filter(|&k| radii[k] > BigInt::ZERO).collect();
        let shaped = [centre.len(), radii.len()] == [rows * (n + 1); 2]
            && [free.len(), self.combinations.len()] == [1 << n; 2]
            && self.combinations.iter().all(|row| row.len() == 1 << n);
        require!(shaped, Malformed, "the box needs 2^n free parameters and as many combinations");
        let positive = centre.iter().zip(&radii).all(|(c, r)| BigInt::ZERO <= *r && r < c);
        require!(positive, Sign, "the box leaves the positive parameters");

        // The equations are total · F(θ) = scale · p, where `scale` is what F has for 1.
        let (total, degree) = (table.total(), (n + 1) * if self.mixture { 1 } else { rows });
        let scale = BigInt::from(1) << (degree * usize::from(self.places));
        let at_centre = self.table(n, &centre).into_iter().zip(&table.entries);
        let residuals: Vec<BigInt> = at_centre.map(|(f, p)| f * &total - p * &scale).collect();
        let [low, high] = [-1, 1].map(|side| {
            let corner: Vec<BigInt> =
                centre.iter().zip(&radii).map(|(c, r)| c + r * side).collect();
            let base = self.table(n, &corner);
            let derivative = |&k: &usize| -> Vec<BigInt> {
                let mut moved = corner.clone();
                moved[k] += 1;
                self.table(n, &moved).into_iter().zip(&base).map(|(f, base)| f - base).collect()
            };
            free.iter().map(derivative).collect::<Vec<_>>()
        });

        // Combination i is then negative on the lower face of parameter i, and positive on the upper.
        for (i, combination) in self.combinations.iter().enumerate() {
            let y = parse(combination)?;
            let mut margin = BigInt::ZERO;
            for (j, &k) in free.iter().enumerate() {
                let bound = |below: &[BigInt], above: &[BigInt]| -> BigInt {
                    let end = |x: usize| if y[x] > BigInt::ZERO { &below[x] } else { &above[x] };
                    (0..1 << n).map(|x| &y[x] * end(x)).sum()
                };
                let (least, most) = (bound(&low[j], &high[j]), bound(&high[j], &low[j]));
                margin += &radii[k] * if i == j { least } else { -size(&least).max(size(&most)) };
            }
            let residual: BigInt = y.iter().zip(&residuals).map(|(y, residual)| y * residual).sum();
            require!(margin * &total > size(&residual), WrongWitness, "the box does not contract");
        }
        Ok(if self.mixture { Model::Mixture(rows) } else { Model::Rbm(rows - 1) })
    }

    fn table(&self, n: usize, parameters: &[BigInt]) -> Vec<BigInt> {
        let places = usize::from(self.places);
        let (unit, one) = (BigInt::from(1) << places, BigInt::from(1) << (places * (n + 1)));
        let mut monomials = parameters.chunks(n + 1).rev().map(|row| {
            let factors: Vec<_> =
                row[..n].iter().map(|odds| [unit.clone(), odds.clone()]).collect();
            product(row[n].clone(), &factors)
        });
        let last = monomials.next().expect("there is a free parameter");
        monomials.fold(last, |table, monomial| {
            let join =
                |(entry, term)| if self.mixture { entry + term } else { entry * (term + &one) };
            table.into_iter().zip(monomial).map::<BigInt, _>(join).collect()
        })
    }
}
