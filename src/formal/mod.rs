//! Translates a certificate into a Coq file, whose theorem a verified checker in `formal/` proves.
//!
//! Nothing here is trusted. A wrong translation gives a file that does not compile, or a theorem that
//! visibly says something else. See `docs/formal.md`.

mod covers;
mod membership;
mod modes;
mod part;
mod pieces;
mod points;
mod supports;
mod syntax;
mod universal;

use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

use crate::error::{Error, Result};
use crate::job::{Job, Options};
use crate::limits;
use part::Part;

const SUPPORTED: &str = "\
These are supported:
  membership, member,   a yes by exact parameters, by the pieces of a mixture, or by a flat energy;
    rank, separation    a no by strong modes, or by the support of an RBM
  modes                 any
  most-modes            the lower bound, and the upper bound if counting gives it
  code                  a yes for `sm` with parameters; a no for `sp`
  support               a no for an RBM
  universal             any
  cover                 any with no bound on the coefficients
  slicing               planes that are a cover";

/// A certificate as a theorem of Coq. Nothing is proved until Coq compiles the `source`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Formalized {
    /// The statement, in the terms of `formal/Definitions.v`.
    pub theorem: String,
    /// What the certificate claims beyond that, if anything.
    pub left_out: Option<&'static str>,
    /// The text of the Coq file. JSON leaves it out.
    #[serde(skip)]
    pub source: String,
}

/// A statement, and the soundness theorem of a checker applied to the evidence for it.
struct Fact {
    statement: String,
    proof: String,
}

/// The facts whose conjunction is the theorem.
struct Theorem {
    facts: Vec<Fact>,
    left_out: Option<&'static str>,
}

impl From<Fact> for Theorem {
    fn from(fact: Fact) -> Self {
        Self { facts: vec![fact], left_out: None }
    }
}

/// Writes the claim of a certificate as a Coq theorem, and its evidence as the proof.
///
/// This does not check the evidence. The file compiles only if its theorem is true.
///
/// # Errors
/// If the text is no certificate, if Coq has no checker for its evidence, if it is past a limit, or if
/// time runs out in a search for evidence that Coq can check.
pub fn formalize(certificate: &str, options: &Options) -> Result<Formalized> {
    limits::check(
        "the size of the certificate, in bytes",
        certificate.len(),
        0,
        limits::FORMAL_BYTES,
    )?;
    let whole: Value = serde_json::from_str(certificate.trim_start_matches('\u{feff}'))
        .map_err(|cause| Error::Input(format!("this is not a certificate: {cause}")))?;
    let Theorem { facts, left_out } = options.run(|job| translate(Part::whole(&whole), job))?;
    let theorem = match &facts[..] {
        [fact] => fact.statement.clone(),
        _ => facts.iter().map(|fact| format!("({})", fact.statement)).join(" /\\\n  "),
    };
    let split = if facts.len() > 1 { "  split.\n" } else { "" };
    let proofs = facts.iter().map(|fact| format!("  refine ({} _); Checkers.run.\n", fact.proof));
    let source = format!(
        "(** Written by zonoset formalize. Read the theorem beside Definitions.v, and let Coq read the rest. *)\n\n\
         From Zonoset Require Import Definitions.\nFrom Zonoset Require Checkers.\n\n\
         Theorem claim :\n  {theorem}.\nProof.\n{split}{}Qed.\n\nCheck claim.\nPrint Assumptions claim.\n",
        proofs.format("")
    );
    Ok(Formalized { theorem, left_out, source })
}

fn translate(certificate: Part, job: &Job) -> Result<Theorem> {
    let format = certificate.find("format");
    if !format.is_some_and(|format| format.is("zonoset-certificate")) {
        return Err(Error::Input("this is not a certificate: its `format` is wrong".into()));
    }
    certificate.get("version")?.count(1, 1)?;
    let (claim, evidence) = (certificate.get("claim")?, certificate.get("evidence")?);
    match certificate.get("kind")?.parse::<String>()?.as_str() {
        "membership" => membership::of_any_model(claim, evidence, job),
        "member" => membership::of_three_bits(claim, evidence, job),
        "rank" => membership::of_rank(claim, evidence, job),
        "separation" => membership::of_separation(claim, evidence, job),
        "modes" => modes::of_table(claim),
        "most-modes" => modes::of_model(claim, evidence),
        "code" if claim.get("property")?.is("sm") => modes::of_set(claim, evidence),
        "code" if claim.get("property")?.is("sp") => supports::of_code(claim, evidence, job),
        "code" => Err(unsupported("this property of a code")),
        "support" => supports::of_set(claim, evidence, job),
        "universal" => universal::of_energy(claim, evidence),
        "cover" => covers::of_cover(claim, evidence),
        "slicing" => covers::of_slicing(claim, evidence),
        kind => Err(unsupported(&format!("the kind {kind:?}"))),
    }
}

fn unsupported(what: &str) -> Error {
    Error::Input(format!("Coq has no checker for {what}. {SUPPORTED}"))
}
