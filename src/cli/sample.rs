//! `sample`.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::Args;

use super::common::Common;
use super::console::{Progress, remark, written};
use crate::ask::{Exit, Status, by_name};
use crate::error::Result;
use crate::learn::sample::{Diagnostics, Sampler};
use crate::question::SampleRequest;
use crate::read::{parse_file, read_parameters};
use crate::show::to_json;

#[derive(Args)]
pub struct Sample {
    /// A JSON file of parameters, or an .npz from scikit-learn
    #[arg(value_name = "PARAMS")]
    parameters: PathBuf,
    /// The number of states
    #[arg(long, value_name = "N")]
    count: u64,
    /// exact, gibbs, single-site or tempering [default: exact if that is cheap]
    #[arg(long, value_parser = by_name::<Sampler>)]
    method: Option<Sampler>,
    /// Chains, which are read in turn [default: one for each 64 states, from 4 to 1024]
    #[arg(long, value_name = "N")]
    chains: Option<usize>,
    /// Sweeps before the first state [default: 1000]
    #[arg(long, value_name = "N")]
    burn_in: Option<usize>,
    /// Sweeps for each state [default: 10]
    #[arg(long, value_name = "N")]
    thin: Option<usize>,
    /// Rungs of parallel tempering [default: 16]
    #[arg(long, value_name = "N")]
    temperatures: Option<usize>,
}

pub fn run(flags: &Sample, common: &Common) -> Result<Exit> {
    common.refuse(&["estimate", "cert", "latex"])?;
    let mut request =
        SampleRequest::new(parse_file(&flags.parameters, read_parameters)?, flags.count);
    (request.method, request.chains) = (flags.method, flags.chains);
    request.burn_in = flags.burn_in.unwrap_or(request.burn_in);
    request.thin = flags.thin.unwrap_or(request.thin);
    request.temperatures = flags.temperatures.unwrap_or(request.temperatures);

    // The JSON object opens with the first state, so that an error before it prints nothing.
    const OPENING: &str = "{\"samples\":[";
    let progress = Progress::beside_output();
    let (mut out, mut result, mut before) = (BufWriter::new(io::stdout()), Ok(()), OPENING);
    let report = request.for_each(&progress.attach(common.options()), |state| {
        result = if common.json {
            write!(out, "{}\n\"{state}\"", std::mem::replace(&mut before, ","))
        } else {
            out.write_all(state.as_bytes()).and_then(|()| out.write_all(b"\n"))
        };
        if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    drop(progress);
    if result.is_err() {
        return written(result).map(|()| Exit::Answered);
    }

    let status = if report.complete { Status::Numerical } else { Status::Unknown };
    if common.json {
        let opening = if report.count == 0 { OPENING } else { "" };
        result = write!(out, "{opening}],\n\"status\":\"{status}\",{}", &to_json(&report)[1..]);
    }
    written(result.and_then(|()| out.flush()))?;
    flags.note_unused(report.method);
    describe(&report, common.json);
    Ok(if report.complete { Exit::Answered } else { Exit::Unknown })
}

impl Sample {
    fn note_unused(&self, method: Sampler) {
        let independent = method == Sampler::Exact;
        for (option, given, unused, cure) in [
            ("--chains", self.chains, independent, "gibbs or single-site"),
            ("--burn-in", self.burn_in, independent, "gibbs or single-site"),
            ("--thin", self.thin, independent, "gibbs or single-site"),
            ("--temperatures", self.temperatures, method != Sampler::Tempering, "tempering"),
        ] {
            if given.is_some() && unused {
                let method = serde_json::json!(method);
                remark(&format!(
                    "note: the method {method} has no use for {option}; it needs --method {cure}"
                ));
            }
        }
    }
}

/// The report goes to standard error, since standard output holds the states.
fn describe(report: &Diagnostics, json: bool) {
    let count = report.count;
    match report.r_hat.zip(report.effective_sample_size) {
        _ if !report.complete => remark(&format!("unknown: time ran out after {count} states")),
        _ if report.method == Sampler::Exact => {
            if io::stderr().is_terminal() {
                remark(&format!("{count} independent draws. Status: numerical"));
            }
        }
        Some((r_hat, size)) if report.mixed == Some(false) => remark(&format!(
            "warning: the chains have not mixed: R-hat {r_hat:.3}, effective sample size {size:.0}; try --method tempering, or a larger --thin and --burn-in"
        )),
        Some(_) if json => {}
        Some((r_hat, size)) => remark(&format!(
            "{count} states: R-hat {r_hat:.3}, effective sample size {size:.0}. Status: numerical"
        )),
        None => remark("warning: with fewer than 16 states a chain, mixing cannot be judged"),
    }
}
