//! Kind `member`: a table of three bits is, or is not, in the closure of RBM₃,₂ or of M₃,₃.

use num_rational::BigRational;
use serde::{Deserialize, Serialize};

use crate::cube::{bit, state};
use crate::number::{non_negative, sign};
use crate::rejection::{Fault, Rejection, require};
use crate::{Answer, Proved};

pub const INEQUALITIES: &str = "RBM(3,2) is the union of six sets, each given by the signs of two \
    determinants (Seigal and Montufar; Theorem 16 in Montufar's 2018 review).";
pub const EQUALITY: &str = "RBM(3,2) and M(3,3) have the same closure (Seigal and Montufar; section 8 \
    of Montufar's 2018 review).";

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
    Mixture(Vec<Product>),
    Hadamard([Vec<Product>; 2]),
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
    let (model, mut relies_on) = match (claim.answer, evidence) {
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
        relies_on.push(EQUALITY);
    }
    let is = if claim.answer == Answer::Yes { "is" } else { "is not" };
    let name = if claim.model == Model::Rbm { "RBM(3,2)" } else { "M(3,3)" };
    let entries = claim.table.join(", ");
    Ok((format!("The table ({entries}), normalised, {is} in the closure of {name}."), relies_on))
}

fn check_equal(table: &[BigRational], product: &[BigRational]) -> Result<(), Rejection> {
    for (v, (entry, value)) in table.iter().zip(product).enumerate() {
        require!(
            sign(&(entry - value)) == 0,
            WrongWitness,
            "the decomposition is {value} at {}",
            state(3, v)
        );
    }
    Ok(())
}

pub fn check_signs(table: &[BigRational], signs: &[i8; 6]) -> Result<(), Rejection> {
    for axis in 0..3 {
        let determinant = |value: i128| {
            let slice: Vec<_> =
                (0..8).filter(|&v| bit(3, v, axis) == value).map(|v| &table[v]).collect();
            sign(&(slice[0] * slice[3] - slice[1] * slice[2]))
        };
        let (found, x) = ([determinant(0), determinant(1)], axis + 1);
        require!(found == signs[2 * axis..][..2], WrongRefutation, "x{x} has the signs {found:?}");
        require!(found[0] * found[1] < 0, WrongRefutation, "the signs of x{x} are not opposite");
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
