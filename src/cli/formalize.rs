//! `formalize`.

use std::path::{Path, PathBuf};
use std::slice::from_ref;

use clap::Args;

use super::common::{Common, protect};
use super::console::{Progress, remark};
use crate::ask::Exit;
use crate::error::{Error, Result, refuse_if};
use crate::formal::formalize;
use crate::io::OutputFile;
use crate::read::{decode, parse_file};

#[derive(Args)]
pub struct Formalize {
    /// The certificate; - for standard input
    #[arg(value_name = "CERT")]
    certificate: PathBuf,
    /// The Coq file to write
    #[arg(long, value_name = "FILE.v")]
    out: PathBuf,
    /// Write the file even if the checker in Rust rejects the certificate
    #[arg(long)]
    unchecked: bool,
}

pub fn run(Formalize { certificate, out, unchecked }: &Formalize, common: &Common) -> Result<Exit> {
    common.refuse(&["estimate", "cert", "latex"])?;
    refuse_if!(out.as_os_str() == "-", "--out needs the name of a file");
    protect(from_ref(certificate), [out])?;
    let file = OutputFile::new(out)?;
    let text = parse_file(certificate, |bytes| Ok(decode(bytes).into_owned()))?;
    let progress = Progress::start();
    let formalized = formalize(&text, &progress.attach(common.options()));
    drop(progress);
    if let Err(Error::OutOfTime) = formalized {
        remark("unknown: time ran out in the search for evidence that Coq can check");
        return Ok(Exit::Unknown);
    }
    let formalized = formalized?;
    if !unchecked && let Err(rejection) = zonoset_check::verify(&text) {
        remark(&format!("{}: rejected\n  {rejection}", certificate.display()));
        return Ok(Exit::Failed);
    }
    file.write(&formalized.source)?;
    if !is_module_name(out) {
        remark(
            "warning: rename the file for Coq, with only letters, digits and _ before .v, and a letter first",
        );
    }
    common.present(&formalized, || {
        let left_out = formalized.left_out.map(|claim| format!("It leaves out {claim}.\n"));
        format!(
            "Wrote the theorem\n  {}\n{}It is proved once this succeeds in zonoset's source folder, after `make -C formal`:\n  coqc -Q formal Zonoset {}\n",
            formalized.theorem,
            left_out.unwrap_or_default(),
            std::path::absolute(out).as_deref().unwrap_or(out).display()
        )
    })?;
    Ok(Exit::Answered)
}

fn is_module_name(path: &Path) -> bool {
    let name = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".v")).unwrap_or("");
    name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}
