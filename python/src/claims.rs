//! `reproduce`, and its report.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Value, json};
use zonoset::claims::{Evidence, Report, ReproduceRequest};
use zonoset::io::OutputFile;
use zonoset::{Options, Result, Table};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Page {
    path: PathBuf,
    title: Option<String>,
    tables: Vec<Table>,
}

/// The time limit is for the checks, so the report's figures have options of their own.
pub fn reproduce(
    request: &ReproduceRequest,
    page: Option<Page>,
    options: &Options,
    for_figures: &Options,
) -> Result<Value> {
    let prepare = |Page { path, title, tables }| -> Result<_> {
        Ok((OutputFile::new(path)?, Report::new(title.as_deref(), &tables, for_figures)?))
    };
    let report = page.map(prepare).transpose()?;
    let found = request.run(options)?;
    report.iter().try_for_each(|(file, report)| file.write(&report.html(&found)))?;

    // `--json` leaves out the texts of the certificates.
    let with_texts = |mut entry: Value, certificates: &[Evidence]| {
        for (index, evidence) in certificates.iter().enumerate() {
            entry["certificates"][index]["text"] = json!(evidence.text);
        }
        entry
    };
    let claims: Value =
        found.claims.iter().map(|claim| with_texts(json!(claim), &claim.certificates)).collect();
    let problems: Value =
        found.problems.iter().map(|open| with_texts(json!(open), &open.certificates)).collect();
    let extras = json!({"certificate": null, "claims": claims, "problems": problems});
    Ok(json!({"json": json!(found).to_string(), "extras": extras}))
}
