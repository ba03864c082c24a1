//! `threshold list`.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::ops::ControlFlow;

use itertools::Itertools;
use serde::Serialize;
use zonoset::{Question, Result, Status, ThresholdCount, ThresholdFunction, ThresholdList};

use super::console::{Progress, remark, to_json, written};
use super::{Common, Exit, save_certificate};

#[derive(Serialize)]
struct Line {
    status: Status,
    #[serde(flatten)]
    function: Option<ThresholdFunction>,
}

pub fn run(request: &ThresholdList, common: &Common) -> Result<Exit> {
    common.refuse_estimate()?;
    // The certificate of the count lists every class and proves the list complete.
    let count = Question::ThresholdCount(ThresholdCount::new(request.inputs, request.method));
    if let Some(file) = common.certificate_file(&count)?
        && let Exit::Unknown = save_certificate(&common.answer(&count)?, Some(&file))?
    {
        return Ok(Exit::Unknown);
    }

    let progress = Progress::beside_output();
    let options = progress.attach(common.options());
    let (mut out, mut result, mut lines) = (BufWriter::new(io::stdout()), Ok(()), 0_u64);
    let status = request.for_each(&options, |function| {
        lines += 1;
        result = if common.json {
            out.write_all(
                to_json(&Line { status: Status::Exhaustive, function: Some(function) }).as_bytes(),
            )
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
