//! Kind `member` proves that a table of three bits is, or is not, in the closure of RBM₃,₂ or of
//! M₃,₃. For any other model, see kind `membership`.
//!
//! See "`member`" in `docs/certificates.md`.

use num_rational::BigRational;
use serde::{Deserialize, Serialize};

use crate::format::number::{is_equal, non_negative};
use crate::format::{Answer, Fault, Proved, Rejection, require};
use crate::objects::cube::state;
use crate::proofs::determinants::check_signs;
use crate::proofs::theorems::{EQUALITY, INEQUALITIES};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    model: Model,
    table: [String; 8],
    answer: Answer,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
enum Model {
    #[serde(rename = "rbm:3,2")]
    Rbm,
    #[serde(rename = "mix:3,3")]
    Mixture,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Evidence {
    /// At most three products, whose sum is the table.
    Mixture(Vec<Product>),
    /// Two sums of at most two products, whose entrywise product is the table.
    Hadamard([Vec<Product>; 2]),
    /// The signs of the determinants of the six slices.
    Signs([i8; 6]),
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Product {
    weight: String,
    factors: [[String; 2]; 3],
}

pub fn check(claim: &Claim, evidence: &Evidence) -> Result<Proved, Rejection> {
    let table = non_negative(&claim.table, "the table")?;
    // The model about which the evidence speaks directly.
    let (model, mut theorems) = match (claim.answer, evidence) {
        (Answer::Yes, Evidence::Mixture(products)) => {
            check_equal(&table, &mixture(products, 3)?)?;
            (Model::Mixture, vec![])
        }
        (Answer::Yes, Evidence::Hadamard([first, second])) => {
            let entries = mixture(first, 2)?.into_iter().zip(mixture(second, 2)?);
            check_equal(&table, &entries.map(|(a, b)| a * b).collect::<Vec<_>>())?;
            (Model::Rbm, vec![])
        }
        (Answer::No, Evidence::Signs(signs)) => {
            check_signs(&table, signs)?;
            (Model::Rbm, vec![INEQUALITIES])
        }
        _ => {
            let reason = "a yes needs a decomposition, and a no needs signs";
            return Err(Rejection::new(Fault::Malformed, reason));
        }
    };
    if model != claim.model {
        theorems.push(EQUALITY);
    }
    let is = claim.answer.verb();
    let name = if claim.model == Model::Rbm { "RBM(3,2)" } else { "M(3,3)" };
    let entries = claim.table.join(", ");
    let statement = format!("The table ({entries}), normalised, {is} in the closure of {name}.");
    Ok(Proved { statement, theorems })
}

fn check_equal(table: &[BigRational], product: &[BigRational]) -> Result<(), Rejection> {
    for (v, (entry, value)) in table.iter().zip(product).enumerate() {
        let equal = is_equal(entry, value);
        require!(equal, WrongWitness, "the decomposition is {value} at {}", state(3, v));
    }
    Ok(())
}

/// The table of a sum of at most `most` non-negative products.
fn mixture(products: &[Product], most: usize) -> Result<Vec<BigRational>, Rejection> {
    let count = products.len();
    require!((1..=most).contains(&count), WrongWitness, "a mixture has {count} products");
    let mut table = vec![BigRational::default(); 8];
    for Product { weight, factors } in products {
        let mut term = non_negative(std::slice::from_ref(weight), "a weight")?;
        for factor in factors {
            let factor = non_negative(factor, "a factor")?;
            term = term.iter().flat_map(|entry| factor.iter().map(move |f| entry * f)).collect();
        }
        table.iter_mut().zip(term).for_each(|(sum, entry)| *sum += entry);
    }
    Ok(table)
}
