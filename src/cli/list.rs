//! `threshold list`.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::ops::ControlFlow;

use clap::Args;
use itertools::Itertools;
use serde::Serialize;

use super::common::{Common, save_certificate};
use super::console::{Progress, remark, written};
use crate::ask::{Exit, Status};
use crate::error::Result;
use crate::question::{ThresholdCount, ThresholdFunction, ThresholdList};
use crate::show::to_json;
use crate::threshold::Method;

#[derive(Args)]
pub struct List {
    /// The number of inputs
    #[arg(value_name = "N")]
    inputs: usize,
    /// Only one function of each class under negating and permuting inputs
    #[arg(long)]
    classes: bool,
    /// How to enumerate: cone, or the slower and independent lp
    #[arg(long, default_value = "cone")]
    method: Method,
}

#[derive(Serialize)]
struct Line {
    status: Status,
    #[serde(flatten)]
    function: Option<ThresholdFunction>,
}

pub fn run(&List { inputs, classes, method }: &List, common: &Common) -> Result<Exit> {
    common.refuse(&["estimate", "latex"])?;
    // The certificate of the count lists every class and proves the list complete.
    let count = ThresholdCount::new(inputs, method).into();
    if let Some(file) = common.certificate_file(&count)?
        && let Exit::Unknown = save_certificate(&common.answer(&count)?, Some(&file))?
    {
        return Ok(Exit::Unknown);
    }

    let progress = Progress::beside_output();
    let options = progress.attach(common.options());
    let (mut out, mut result, mut lines) = (BufWriter::new(io::stdout()), Ok(()), 0_u64);
    let status = ThresholdList { inputs, classes, method }.for_each(&options, |function| {
        lines += 1;
        result = if common.json {
            let line = Line { status: Status::Exhaustive, function: Some(function) };
            out.write_all(to_json(&line).as_bytes())
        } else {
            let numbers = function.weights.iter().chain([&function.bias]).format(" ");
            writeln!(out, "{} {numbers}", function.table)
        };
        if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    drop(progress);

    let timed_out = status == Status::Unknown && result.is_ok();
    if timed_out && common.json {
        result = out.write_all(to_json(&Line { status, function: None }).as_bytes());
    }
    written(result.and_then(|()| out.flush()))?;
    if timed_out {
        remark(&format!(
            "unknown: time ran out after {lines} functions, so the list is incomplete"
        ));
        return Ok(Exit::Unknown);
    }
    if status == Status::Exhaustive && io::stderr().is_terminal() {
        remark(&format!("{lines} functions. Status: {status}"));
    }
    Ok(Exit::Answered)
}
