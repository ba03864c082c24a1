//! Kinds `membership`, `rank` and `separation`: a table is, or is not, in the closure of a model.

mod krawczyk;
mod limit;
mod obstruction;
pub mod tropical;
mod witness;

use serde::{Deserialize, Serialize};

use crate::limits;
use crate::modes::range;
use crate::number::rationals;
use crate::rejection::{Fault, Rejection, require};
use crate::table::{Table, bits};
use crate::words::Model;
use crate::{Answer, Proved};
use obstruction::Obstruction;
use witness::Witness;

type Theorems = Vec<&'static str>;

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Evidence {
    Witness(Witness),
    Obstruction(Obstruction),
    Tropical(tropical::Evidence),
}

impl Evidence {
    /// Checks that the table is in the model if `inside`, and otherwise that it is not.
    fn check(&self, name: &str, texts: &[String], inside: bool) -> Result<Theorems, Rejection> {
        let tropical = Model::untropical(name);
        let (n, model) = Model::read(tropical.as_deref().unwrap_or(name))?;
        limits::check("the number of bits", n, 1..=limits::BITS)?;
        require!(bits(texts.len())? == n, Malformed, "the table needs {n} bits");
        match (self, model, tropical.is_some(), inside) {
            (Self::Witness(witness), _, false, true) => witness.check(&Table::parse(texts)?, model),
            (Self::Obstruction(why), _, false, false) => why.check(&Table::parse(texts)?, model),
            (Self::Tropical(evidence), Model::Rbm(m), true, _) => {
                evidence.check(&rationals(texts)?, (n, m), inside).map(|()| vec![])
            }
            _ => Err(Rejection::new(Fault::Malformed, "the evidence does not fit the claim")),
        }
    }
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    model: String,
    table: Vec<String>,
    answer: Answer,
}

pub fn check(
    Claim { model, table, answer }: &Claim,
    evidence: &Evidence,
) -> Result<Proved, Rejection> {
    let theorems = evidence.check(model, table, *answer == Answer::Yes)?;
    let is = if *answer == Answer::Yes { "is" } else { "is not" };
    let how = if model.starts_with("trop") { "up to a constant" } else { "normalised" };
    Ok((format!("{}, {how}, {is} in the closure of {model}.", shown(table)), theorems))
}

fn shown(table: &[String]) -> String {
    if table.len() > 16 { "The table".into() } else { format!("The table ({})", table.join(", ")) }
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct RankClaim {
    table: Vec<String>,
    lower: usize,
    upper: usize,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct RankEvidence {
    witness: Witness,
    obstruction: Option<Obstruction>,
}

pub fn check_rank(claim: &RankClaim, evidence: &RankEvidence) -> Result<Proved, Rejection> {
    let (table, &RankClaim { lower, upper, .. }) = (Table::parse(&claim.table)?, claim);
    let fits = (1..=upper).contains(&lower) && evidence.obstruction.is_some() == (lower > 1);
    require!(fits, Malformed, "just a lower bound above 1 has an obstruction");
    let mut theorems = evidence.witness.check(&table, Model::Mixture(upper))?;
    if let Some(obstruction) = &evidence.obstruction {
        theorems.extend(obstruction.check(&table, Model::Mixture(lower - 1))?);
    }
    let (table, range) = (shown(&claim.table), range(lower, upper));
    Ok((format!("{table} has non-negative rank {range}."), theorems))
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct SeparationClaim {
    model: String,
    misses: String,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Separation {
    table: Vec<String>,
    inside: Evidence,
    outside: Evidence,
}

pub fn check_separation(
    SeparationClaim { model, misses }: &SeparationClaim,
    Separation { table, inside, outside }: &Separation,
) -> Result<Proved, Rejection> {
    let alike = model.starts_with("trop") == misses.starts_with("trop");
    require!(alike, Malformed, "a tropical model holds no distributions");
    let theorems = [inside.check(misses, table, true)?, outside.check(model, table, false)?];
    Ok((format!("The closure of {model} does not contain {misses}."), theorems.concat()))
}
