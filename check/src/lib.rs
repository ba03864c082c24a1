//! The independent checker of zonoset's certificates.
//!
//! This crate is the only code that a sceptic has to trust. It shares nothing with the engine and
//! rebuilds each problem from the certificate's claim. It has no floats, solver or threads.
//! `docs/certificates.md` specifies the format and proves each rule.
//!
//! ```
//! let certificate = r#"{
//!     "format": "zonoset-certificate", "version": 1, "kind": "threshold-test",
//!     "claim": {"table": "0001", "answer": "yes"},
//!     "evidence": {"weights": [1, 1], "bias": -1}
//! }"#;
//! assert!(zonoset_check::verify(certificate).is_ok());
//! assert!(zonoset_check::verify(&certificate.replace("0001", "0110")).is_err());
//! ```
#![deny(clippy::float_arithmetic)]

mod ceiling;
mod classes;
mod code;
mod construction;
mod counts;
mod cover;
mod cube;
mod dimension;
mod divergence;
mod energy;
mod faces;
mod families;
mod file;
mod fixed_points;
mod independence;
mod labels;
pub mod limits;
mod logarithm;
mod member;
mod membership;
mod modes;
mod nogoods;
mod number;
mod point;
mod projection;
mod pulse;
mod rank;
mod rejection;
mod search_tree;
mod slicing;
mod strict;
mod supports;
mod table;
mod threshold;
mod universal;
mod words;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

pub use file::read_file;
pub use pulse::verify_with;
use rejection::require;
pub use rejection::{Fault, Rejection};

/// What an accepted certificate proves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Accepted {
    /// The certificate's kind.
    pub kind: String,
    /// The claim, as the checker understood it.
    pub claim: Value,
    /// The claim in words.
    pub statement: String,
    /// The theorems that the check uses without checking them.
    pub relies_on: Vec<&'static str>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Envelope<'a> {
    format: String,
    version: u32,
    kind: String,
    #[serde(borrow)]
    claim: &'a RawValue,
    #[serde(borrow)]
    evidence: &'a RawValue,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Answer {
    Yes,
    No,
}

/// A claim in words, and the theorems under it.
type Proved = (String, Vec<&'static str>);

/// Checks the text of one certificate.
///
/// # Errors
/// The first fault found. A rejection shows that the evidence is wrong, not that the claim is.
pub fn verify(text: &str) -> Result<Accepted, Rejection> {
    let text = text.trim_start_matches('\u{feff}');
    limits::check_text(text)?;
    parse::<strict::Strict>(text, "certificate")?;
    let envelope: Envelope = parse(text, "certificate")?;
    let Envelope { format, version, .. } = &envelope;
    require!(format == "zonoset-certificate", Malformed, "the format is {format:?}");
    require!(*version == 1, Unsupported, "version {version} is unknown to this checker");
    match envelope.kind.as_str() {
        "threshold-test" => envelope.check(threshold::check),
        "threshold-count" => envelope.check(counts::check_functions),
        "cuts" => envelope.check(counts::check_cuts),
        "cover" => envelope.check(cover::check),
        "slicing" => envelope.check(slicing::check),
        "member" => envelope.check(member::check),
        "divergence" => envelope.check(divergence::check),
        "code" => envelope.check(code::check),
        "modes" => envelope.check(modes::check_table),
        "most-modes" => envelope.check(modes::check_model),
        "largest-code" => envelope.check(modes::check_code),
        "support" => envelope.check(supports::check_set),
        "supports" => envelope.check(supports::check_all),
        "face" => envelope.check(faces::check_set),
        "faces" => envelope.check(faces::check_all),
        "membership" => envelope.check(membership::check),
        "rank" => envelope.check(membership::check_rank),
        "separation" => envelope.check(membership::check_separation),
        "independence" => envelope.check(independence::check),
        "dimension" => envelope.check(dimension::check),
        "tropical-dimensions" => envelope.check(dimension::check_every),
        "universal" => envelope.check(universal::check),
        "construction" => envelope.check(construction::check),
        "projection" => envelope.check(projection::check),
        kind => Err(Rejection::new(Fault::Unsupported, format!("kind {kind:?} is unknown"))),
    }
}

impl Envelope<'_> {
    fn check<C: DeserializeOwned + Serialize, E: DeserializeOwned + Serialize>(
        &self,
        rule: fn(&C, &E) -> Result<Proved, Rejection>,
    ) -> Result<Accepted, Rejection> {
        let entries = self.claim.get().matches(',').count() + 1;
        limits::check("the number of entries in a claim", entries, 1..=limits::CLAIM_ENTRIES)?;
        let claim = part(self.claim, "claim")?;
        let (statement, used) = rule(&claim, &part(self.evidence, "evidence")?)?;
        let first_uses = (0..used.len()).filter(|&at| !used[..at].contains(&used[at]));
        let relies_on = first_uses.map(|at| used[at]).collect();
        let claim = serde_json::to_value(claim).expect("a parsed claim is JSON");
        Ok(Accepted { kind: self.kind.clone(), claim, statement, relies_on })
    }
}

/// Serde also reads a list in place of an object, by position. Writing it back then makes an object more.
fn part<T: DeserializeOwned + Serialize>(raw: &RawValue, name: &str) -> Result<T, Rejection> {
    let value = parse(raw.get(), name)?;
    let written = serde_json::to_string(&value).expect("what was read is JSON");
    let alike = written.matches('{').count() == raw.get().matches('{').count();
    require!(alike, Malformed, "the {name} has a list in place of an object");
    Ok(value)
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str, part: &str) -> Result<T, Rejection> {
    require!(text.trim_start().starts_with('{'), Malformed, "the {part} is not a JSON object");
    serde_json::from_str(text)
        .map_err(|cause| Rejection::new(Fault::Malformed, format!("{cause} of the {part}")))
}
