//! The first screen of the report: what was found.

use itertools::Itertools;
use maud::{Markup, html};

use super::{PAPERS, link, prose};
use crate::claims::{Claim, Judgement, Problem, Reproduction, Standing};

/// The problems settled, the bounds improved and the statements corrected. Each links to its full entry.
/// Nothing is listed that this run did not verify.
pub(super) fn findings(found: &Reproduction) -> Markup {
    let problems = |standing| {
        let verified = found.problems.iter().filter(|problem| problem.faults.is_empty());
        verified.filter(|problem| problem.standing == standing).collect_vec()
    };
    let claims = |verdict| {
        let verified = found.claims.iter().filter(|claim| claim.agrees());
        verified.filter(|claim| claim.verdict == verdict).collect_vec()
    };
    let settled = problems(Standing::Settled);
    let partly = problems(Standing::PartlySettled);
    html! {
        (banner(found))
        (contents(found))
        div.findings {
            div {
                (list("Problems settled", "settled", settled.into_iter().map(answer)))
                (list("Problems partly settled", "partly-settled", partly.into_iter().map(answer)))
            }
            div { (list("Improvements", "improved", claims(Judgement::Improved).into_iter().map(improvement))) }
            div { (list("Corrections", "corrected", claims(Judgement::Corrected).into_iter().map(correction))) }
        }
    }
}

fn banner(found: &Reproduction) -> Markup {
    html! {
        @if found.agree {
            p.banner.agree { "All " (found.claims.len()) " verdicts agree with the ledger of zonoset " (env!("CARGO_PKG_VERSION")) "." }
        } @else {
            p.banner.differs {
                "These entries do not agree with the ledger of zonoset " (env!("CARGO_PKG_VERSION")) ":"
                @for id in found.differing() { " " (link(id)) }
            }
        }
    }
}

fn contents(found: &Reproduction) -> Markup {
    let has = |prefix: &str| found.claims.iter().any(|claim| claim.id.starts_with(prefix));
    html! {
        nav {
            @if !found.problems.is_empty() { a href="#problems" { "Open problems" } }
            @for (prefix, name, _) in PAPERS { @if has(prefix) { a href={ "#" (prefix) } { (name) } } }
            a href="#figures" { "Figures" }
            a href="#certificates" { "Certificates" }
        }
    }
}

fn list(title: &str, class: &str, items: impl ExactSizeIterator<Item = Markup>) -> Markup {
    html! {
        @if items.len() > 0 {
            h2 { (title) " " span class={ "verdict " (class) } { (items.len()) } }
            ul { @for item in items { li { (item) } } }
        }
    }
}

fn answer(problem: &Problem) -> Markup {
    html! {
        (link(&problem.id)) " " b { (problem.question) } " " (prose(&problem.known))
        @if let Some(credit) = &problem.credit { " " span.note { (credit) } }
    }
}

fn improvement(claim: &Claim) -> Markup {
    html! {
        (link(&claim.id)) " " (prose(&claim.claim))
        " Printed: " (claim.printed) ". " b { "Computed: " (prose(&claim.computed)) "." }
    }
}

fn correction(claim: &Claim) -> Markup {
    html! {
        (link(&claim.id)) " " (prose(&claim.claim)) " "
        @if claim.printed != "holds" { "Printed: " (claim.printed) ". " }
        b { "Computed: " (prose(&claim.computed)) "." }
        @if let Some(note) = &claim.note { " " span.note { (prose(note)) } }
    }
}
