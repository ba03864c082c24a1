//! The independent checker of zonoset's certificates.
//!
//! This crate is the only code that a sceptic has to trust. It shares nothing with the engine and
//! rebuilds each problem from the certificate's claim. It has no floats, solver or threads.
//! `docs/certificates.md` specifies the format and proves each rule.
//!
//! To audit one kind of certificate, start from its file in `kinds/` and follow its imports.
//!
//! | Folder | Holds |
//! |---|---|
//! | `kinds/` | the claim, the evidence, the rule and the statement of each kind |
//! | `proofs/` | the arguments that the rules are built from, and the theorems that they assume |
//! | `objects/` | cubes, tables, models, energies and the other things that claims speak of |
//! | `format/` | the envelope, numbers, limits and rejections |
//! | `fast/` | routines that are written for speed, kept apart from the arguments that use them |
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

mod fast;
mod format;
mod kinds;
mod objects;
mod proofs;
mod pulse;

pub use format::{Accepted, Fault, Rejection, limits, read_file};
pub use pulse::verify_with;

/// Checks the text of one certificate.
///
/// # Errors
/// The first fault found. A rejection shows that the evidence is wrong. The claim may still be true.
pub fn verify(text: &str) -> Result<Accepted, Rejection> {
    kinds::check(&format::Envelope::open(text)?)
}
