//! `reproduce`.

use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;

use super::common::{Common, protect};
use super::console::{Progress, print, remark};
use super::flags::Reading;
use super::latex;
use crate::ask::Exit;
use crate::claims::{Claim, Judgement, Problem, Report, ReproduceRequest, Reproduction};
use crate::error::Result;
use crate::io::OutputFile;
use crate::job::Options;
use crate::model::Table;
use crate::show::names;

#[derive(Args)]
pub struct Reproduce {
    /// Such as mm14/computation-40, or the first words of ids, such as m18 or m18/open [default: all]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Rerun the long computations, rather than verify their stored certificates
    #[arg(long)]
    full: bool,
    /// Verify the certificates in this folder, rather than the copies that are built in
    #[arg(long, value_name = "DIR", conflicts_with = "full")]
    results: Option<PathBuf>,
    /// Write one page with the ledger, the open problems, the figures and the certificates
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// The title of that page
    #[arg(long, value_name = "TEXT", requires = "report")]
    title: Option<String>,
    /// A table of two bits to mark in its tetrahedron; may be repeated
    #[arg(long, value_name = "TABLE", requires = "report")]
    table: Vec<PathBuf>,
}

pub fn run(command: Reproduce, common: &Common) -> Result<Exit> {
    common.refuse(&["estimate", "cert"])?;
    protect(&command.table, &command.report)?;
    let mut tables: Vec<Table> = Vec::new();
    for path in &command.table {
        let (table, read) = Reading::default().read(path, Some(2))?;
        tables.push(table);
        read.iter().for_each(|read| remark(names::heading(read).trim_end()));
    }
    let prepare = |path| -> Result<_> {
        // The time limit is for the checks, and a report of those that ended needs its figures.
        let options = Options::default().seed(common.seed);
        Ok((OutputFile::new(path)?, Report::new(command.title.as_deref(), &tables, &options)?))
    };
    let report = command.report.as_ref().map(prepare).transpose()?;

    let mut request = ReproduceRequest::default();
    (request.ids, request.full, request.results) = (command.ids, command.full, command.results);
    let progress = Progress::start();
    let found = request.run(&progress.attach(common.options()))?;
    drop(progress);
    let saved = report.iter().try_for_each(|(file, report)| file.write(&report.html(&found)));
    if common.latex {
        print(&as_latex(&found))
    } else {
        common.present(&found, || as_text(&found))
    }?;
    saved?;

    let failed = |claim: &Claim| !claim.agrees() && claim.verdict != Judgement::Undecided;
    Ok(match found.agree {
        true => Exit::Answered,
        false if found.complete || found.claims.iter().any(failed) => Exit::Failed,
        false => Exit::Unknown,
    })
}

fn as_text(found: &Reproduction) -> String {
    let entries =
        found.claims.iter().map(claim).chain(found.problems.iter().map(problem)).join("\n");
    let tally =
        found.tally().iter().map(|(verdict, count)| format!("{count} {verdict}")).join(", ");
    let red = found.differing().join(", ");
    let outcome = match (found.agree, found.complete) {
        (true, _) => "Everything agrees with the ledger.".into(),
        (_, true) => format!("These DIFFER from the ledger: {red}"),
        (_, false) => {
            format!("Time ran out. These are undecided, or differ from the ledger: {red}")
        }
    };
    let counts = format!("Statements: {}", found.claims.len())
        + if tally.is_empty() { "" } else { ", of which " };
    format!("{entries}\n{counts}{tally}. Open problems: {}.\n{outcome}\n", found.problems.len())
}

fn lines<'a>(head: String, rest: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let rest = rest.into_iter().filter(|(_, text)| !text.is_empty());
    head + "\n" + &rest.map(|(name, text)| format!("  {name}{text}\n")).join("")
}

fn claim(claim: &Claim) -> String {
    let mut head = format!("{}: {}", claim.id, claim.verdict);
    if claim.verdict != Judgement::NotComputable {
        head += &format!(" ({})", claim.status);
    }
    if !claim.agrees() {
        head += &format!("; DIFFERS from the ledger's {}", claim.expected);
    }
    let computed =
        if claim.verdict == Judgement::NotComputable { "reason:    " } else { "computed:  " };
    let rest = [
        ("", claim.claim.as_str()),
        ("printed:   ", &claim.printed),
        (computed, &claim.computed),
        ("note:      ", claim.note.as_deref().unwrap_or_default()),
        ("in Coq:    ", &claim.formal.join(", ")),
    ];
    let theorems = claim.relies_on.iter().map(|&theorem| ("relies on: ", theorem));
    lines(head, rest.into_iter().chain(theorems))
}

fn standing(problem: &Problem) -> String {
    if problem.faults.is_empty() { problem.standing.to_string() } else { "UNVERIFIED".into() }
}

fn problem(problem: &Problem) -> String {
    let files = problem.certificates.iter().map(|evidence| &evidence.file).join(", ");
    let rest = [
        ("", problem.question.as_str()),
        ("known:     ", &problem.known),
        ("earlier:   ", problem.credit.as_deref().unwrap_or_default()),
        ("verified:  ", &files),
        ("in Coq:    ", &problem.formal.join(", ")),
    ];
    let faults = problem.faults.iter().map(|fault| ("fault:     ", fault.as_str()));
    lines(format!("{}: {}", problem.id, standing(problem)), rest.into_iter().chain(faults))
}

fn as_latex(found: &Reproduction) -> String {
    let table = |header: &[&str], mut rows: Vec<Vec<String>>| {
        // The ledger marks commands as Markdown does.
        rows.iter_mut().flatten().for_each(|cell| cell.retain(|c| c != '`'));
        latex::prose_table(header, &rows)
    };
    let claims = found.claims.iter().map(|claim| {
        let verdict = format!("{} ({})", claim.verdict, claim.status);
        let statement = format!("{}. {}", claim.id, claim.claim);
        vec![statement, claim.printed.clone(), claim.computed.clone(), verdict]
    });
    let problems = found.problems.iter().map(|problem| {
        let known = [&problem.known].into_iter().chain(&problem.credit).join(" ");
        vec![format!("{}. {}", problem.id, problem.question), known, standing(problem)]
    });
    let tables = [
        table(&["Statement", "Printed", "Computed", "Verdict"], claims.collect()),
        table(&["Open in the paper", "What is known", "Standing"], problems.collect()),
    ];
    latex::document(tables.into_iter().flatten())
}
