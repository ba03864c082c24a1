//! `verify`.

use std::path::PathBuf;

use itertools::Itertools;
use serde_json::{Value, json};
use zonoset_check::{Accepted, Rejection};

use super::common::Common;
use super::console::print;
use crate::ask::{Exit, Status};
use crate::error::{Result, refuse_if};
use crate::read::{decode, parse_file};
use crate::show::{theorems, to_json};

type Checked = (String, std::result::Result<Accepted, Rejection>);

pub fn run(files: &[PathBuf], common: &Common) -> Result<Exit> {
    common.refuse(&["estimate", "latex"])?;
    refuse_if!(
        common.cert.is_some(),
        "verify writes no certificate; name the files without --cert"
    );
    let mut checked: Vec<Checked> = Vec::new();
    for path in files {
        let verdict = parse_file(path, |bytes| Ok(zonoset_check::verify(&decode(bytes))))?;
        checked.push((path.display().to_string(), verdict));
    }
    let valid = checked.iter().all(|(_, verdict)| verdict.is_ok());

    print(&match &checked[..] {
        _ if !common.json => checked.iter().map(as_text).collect(),
        [one] => to_json(&as_json(one)),
        all => {
            let accepted = all.iter().filter_map(|(_, verdict)| verdict.as_ref().ok());
            let relies_on =
                accepted.flat_map(|accepted| &accepted.relies_on).unique().collect_vec();
            let certificates = all.iter().map(as_json).collect_vec();
            to_json(
                &json!({"status": status(valid), "valid": valid, "relies_on": relies_on, "certificates": certificates}),
            )
        }
    })?;
    Ok(if valid { Exit::Answered } else { Exit::Failed })
}

/// A rejection refutes the evidence, and leaves the claim open.
fn status(valid: bool) -> Status {
    if valid { Status::Proved } else { Status::Unknown }
}

fn as_json((file, verdict): &Checked) -> Value {
    let mut object = match verdict {
        Ok(accepted) => json!(accepted),
        Err(Rejection { fault, reason, .. }) => {
            json!({"claim": null, "relies_on": [], "fault": fault, "reason": reason})
        }
    };
    object["file"] = json!(file);
    object["valid"] = json!(verdict.is_ok());
    object["status"] = json!(status(verdict.is_ok()));
    object
}

fn as_text((file, verdict): &Checked) -> String {
    match verdict {
        Ok(accepted) => {
            format!("{file}: valid\n  {}\n{}", accepted.statement, theorems(&accepted.relies_on))
        }
        Err(rejection) => format!("{file}: rejected\n  {rejection}\n"),
    }
}
