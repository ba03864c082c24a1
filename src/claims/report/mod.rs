//! The report: one page that needs no other file, and no script.

mod opening;

use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Claim, Evidence, Judgement, Problem, Reproduction, figures};
use crate::error::Result;
use crate::job::Options;
use crate::model::Table;
use crate::plot::{Drawing, Figure};

const PAPERS: [(&str, &str, &str); 2] = [
    (
        "mm14",
        "Montúfar and Morton",
        "G. Montúfar and J. Morton, “When does a mixture of products contain a product of mixtures?”, \
         SIAM J. Discrete Math. 29 (2015). The numbering is that of the preprint of 1 May 2014.",
    ),
    (
        "m18",
        "Montúfar’s review",
        "G. Montúfar, “Restricted Boltzmann Machines: Introduction and Review”, MPI MiS preprint 87/2018.",
    ),
];

/// The title and the figures of a page. They are drawn first, so that bad input is refused before the checks run.
#[derive(Clone, Debug)]
pub struct Report {
    title: String,
    figures: Vec<(&'static str, Drawing)>,
}

impl Report {
    /// Draws the figures, with `tables` of two bits marked in the tetrahedron.
    ///
    /// # Errors
    /// If a table has another number of bits, they are too many, or time runs out.
    pub fn new(title: Option<&str>, tables: &[Table], options: &Options) -> Result<Self> {
        let draw = |(name, figure): (_, Figure)| Ok((name, figure.draw(options)?));
        let figures = figures::of_report(tables)?.into_iter().map(draw).collect::<Result<_>>()?;
        let title = title.unwrap_or("Two papers on restricted Boltzmann machines, reproduced");
        Ok(Self { title: title.into(), figures })
    }

    /// The page for this outcome. All text in it is escaped.
    pub fn html(&self, found: &Reproduction) -> String {
        let of_claims = found.claims.iter().flat_map(|claim| &claim.certificates);
        let of_problems = found.problems.iter().flat_map(|problem| &problem.certificates);
        let certificates =
            of_claims.chain(of_problems).unique_by(|evidence| &evidence.file).collect_vec();
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'";
                    title { (self.title) }
                    style { (PreEscaped(include_str!("style.css"))) }
                }
                body {
                    h1 { (self.title) }
                    (opening::findings(found))
                    @if !found.problems.is_empty() {
                        h2 #problems { "Problems that are open in the papers" }
                        p { "No priority is claimed for any answer. Earlier work is named where it was found." }
                        @for found in &found.problems { (problem(found)) }
                    }
                    @if !found.claims.is_empty() { (legend(found)) }
                    @for (prefix, name, citation) in PAPERS {
                        @let claims = found.claims.iter().filter(|claim| claim.id.starts_with(prefix)).collect_vec();
                        @if !claims.is_empty() {
                            h2 id=(prefix) { (name) }
                            p { (citation) }
                            table.ledger {
                                thead { tr { @for name in ["Statement", "Printed", "Computed", "Verdict"] { th { (name) } } } }
                                tbody { @for claim in claims { (row(claim)) } }
                            }
                        }
                    }
                    h2 #figures { "Figures" }
                    p { "The numbers of figures and examples are those of Montúfar and Morton." }
                    div.figures { @for (number, (name, drawing)) in (1..).zip(&self.figures) { (figure(number, name, drawing)) } }
                    h2 #certificates { "Certificates" }
                    p { "Each is held in this page. Save one, and check it without the engine by " code { "zonoset-check FILE" } "." }
                    ul.downloads { @for evidence in certificates { (download(evidence)) } }
                }
            }
        };
        page.into_string()
    }
}

fn meaning(verdict: Judgement) -> &'static str {
    use Judgement::*;
    match verdict {
        Confirmed => "the computed value is the printed one",
        Corrected => {
            "it differs; the texts are preprints, and some faults may be those of the scan"
        }
        Improved => "the computed bound is sharper",
        InstancesChecked => "a general statement holds in the range tried, which does not prove it",
        NotComputable => "a definition, a question or a statement out of reach",
        Failed => "the value is not one that the ledger records, or a certificate was rejected",
        Undecided => "time ran out",
    }
}

fn legend(found: &Reproduction) -> Markup {
    html! {
        h2 #verdicts { "Every statement, with its verdict" }
        table.tally {
            @for (verdict, count) in found.tally() {
                tr { td { (count) } td { span class={ "verdict " (verdict) } { (verdict) } } td { (meaning(verdict)) } }
            }
        }
        p {
            "Each verdict was computed when this page was made. The status under it is that of the computed value: "
            b { "proved" } " if the independent checker accepted a certificate of it, "
            b { "exhaustive" } " if it comes from exact arithmetic on every case of the range shown, "
            b { "cited" } " if it rests on a theorem that was not checked, and "
            b { "numerical" } " if it comes from floats or from random points."
        }
    }
}

/// Text in which backquotes mark a command.
fn prose(text: &str) -> Markup {
    html! { @for (index, part) in text.split('`').enumerate() { @if index % 2 == 1 { code { (part) } } @else { (part) } } }
}

fn link(id: &str) -> Markup {
    html! { a.id href={ "#" (id) } { (id) } }
}

fn in_coq(theorems: &[String]) -> Markup {
    html! {
        @if !theorems.is_empty() {
            p.note { "Formally verified, in " code { "formal/Results.v" } ": " (theorems.join(", ")) }
        }
    }
}

fn links(certificates: &[Evidence]) -> Markup {
    html! {
        @if !certificates.is_empty() {
            p.links { @for evidence in certificates { a href={ "#" (evidence.file) } { (evidence.file) } " " } }
        }
    }
}

fn row(claim: &Claim) -> Markup {
    html! {
        tr.differs[!claim.agrees()] id=(claim.id) {
            td {
                (link(&claim.id))
                p { (prose(&claim.claim)) }
                @if let Some(note) = &claim.note { p.note { (prose(note)) } }
            }
            td data-name="Printed" { (claim.printed) }
            td data-name="Computed" {
                (prose(&claim.computed))
                @for theorem in &claim.relies_on { p.note { "Relies on: " (theorem) } }
                (in_coq(&claim.formal))
                (links(&claim.certificates))
            }
            td {
                span class={ "verdict " (claim.verdict) } { (claim.verdict) }
                @if !claim.agrees() { p { "The ledger has " (claim.expected) "." } }
                p.note { (claim.status) }
            }
        }
    }
}

fn problem(problem: &Problem) -> Markup {
    html! {
        section.problem.differs[!problem.faults.is_empty()] id=(problem.id) {
            (link(&problem.id)) " "
            @if problem.faults.is_empty() {
                span class={ "verdict " (problem.standing) } { (problem.standing) }
            } @else {
                span.verdict.failed { "unverified" }
            }
            h3 { (problem.question) }
            p { (prose(&problem.known)) }
            @for fault in &problem.faults { p { b { "Not verified in this run: " } (fault) } }
            @if let Some(credit) = &problem.credit { p.note { "Earlier work: " (credit) } }
            @if !problem.claims.is_empty() {
                p.links { @for id in &problem.claims { a href={ "#" (id) } { (id) } " " } }
            }
            (in_coq(&problem.formal))
            (links(&problem.certificates))
        }
    }
}

fn embedded(kind: &str, text: &str) -> String {
    format!("data:{kind};base64,{}", BASE64_STANDARD.encode(text))
}

fn figure(number: usize, name: &str, drawing: &Drawing) -> Markup {
    let source = embedded("image/svg+xml", &drawing.svg);
    html! {
        figure {
            img src=(source) alt=(name);
            figcaption {
                b { (name) "." } " " (drawing.caption) " Status: " (drawing.status) ". "
                a href=(source) download={ "figure-" (number) ".svg" } { "Save as SVG" }
            }
        }
    }
}

fn download(evidence: &Evidence) -> Markup {
    let href = embedded("application/json", &evidence.text);
    html! {
        li id=(evidence.file) {
            a href=(href) download=(evidence.file.replace('/', "-")) { (evidence.file) }
            span.note { " " (evidence.text.len().div_ceil(1000)) " kB" }
            p { (evidence.statement) }
        }
    }
}
