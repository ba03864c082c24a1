//! The kinds of certificate. Each file has the claim, the evidence, the rule and the statement of
//! one kind, or of a few that share a rule.
//!
//! See "Envelope" in `docs/certificates.md`.

mod any_model_membership;
mod chambers;
mod code;
mod construction;
mod counts;
mod cover;
mod covers;
mod dimension;
mod divergence;
mod faces;
mod greatest_divergence;
mod independence;
mod inequality;
mod least_divergence;
mod modes;
mod most_modes;
mod most_sliced;
mod projection;
mod slicing;
mod supports;
mod three_bit_member;
mod threshold_test;
mod universal;
mod universal_by_copies;

use crate::format::{Accepted, Envelope, Fault, Rejection};

/// Applies the rule of the certificate's kind.
pub fn check(envelope: &Envelope) -> Result<Accepted, Rejection> {
    match envelope.kind.as_str() {
        "threshold-test" => envelope.check(threshold_test::check),
        "threshold-count" => envelope.check(counts::check_functions),
        "cuts" => envelope.check(counts::check_cuts),
        "chambers" => envelope.check(chambers::check),
        "cover" => envelope.check(cover::check),
        "covers" => envelope.check(covers::check),
        "most-sliced" => envelope.check(most_sliced::check),
        "slicing" => envelope.check(slicing::check),
        "member" => envelope.check(three_bit_member::check),
        "divergence" => envelope.check(divergence::check),
        "code" => envelope.check(code::check),
        "modes" => envelope.check(modes::check),
        "most-modes" => envelope.check(most_modes::check_model),
        "largest-code" => envelope.check(most_modes::check_code),
        "support" => envelope.check(supports::check_set),
        "supports" => envelope.check(supports::check_all),
        "face" => envelope.check(faces::check_set),
        "faces" => envelope.check(faces::check_all),
        "membership" => envelope.check(any_model_membership::check),
        "rank" => envelope.check(any_model_membership::check_rank),
        "separation" => envelope.check(any_model_membership::check_separation),
        "independence" => envelope.check(independence::check),
        "inequality" => envelope.check(inequality::check),
        "dimension" => envelope.check(dimension::check),
        "tropical-dimensions" => envelope.check(dimension::check_every),
        "universal" => envelope.check(universal::check),
        "universal-by-copies" => envelope.check(universal_by_copies::check),
        "construction" => envelope.check(construction::check),
        "projection" => envelope.check(projection::check),
        "least-divergence" => envelope.check(least_divergence::check),
        "greatest-divergence" => envelope.check(greatest_divergence::check),
        kind => Err(Rejection::new(Fault::Unsupported, format!("kind {kind:?} is unknown"))),
    }
}
