//! `run` and `merge`.

use std::path::{Path, PathBuf};

use zonoset::io::{Checkpoint, OutputFile, read_spec};
use zonoset::{Error, Question, Result, Shard, Status};

use super::console::{Progress, parse_file, remark, to_json};
use super::{Common, Exit, protect, save_certificate};

pub fn run(
    spec: &Path,
    out: Option<PathBuf>,
    shard: Option<Shard>,
    common: &Common,
) -> Result<Exit> {
    let mut question =
        parse_file(spec, |bytes| read_spec(bytes).and_then(|q| q.validate().map(|()| q)))?;
    if shard.is_some() && common.cert.is_some() {
        return Err(Error::Input("a shard has no certificate; give --cert to merge".into()));
    }
    if common.estimate {
        return common.respond(&question, |_| Ok(()));
    }
    let folder = out.ok_or(Error::Input("run needs a folder: --out DIR".into()))?;
    if let Question::Fit(fit) = &mut question {
        fit.certify |= common.cert.is_some();
    }
    protect(spec, [&common.cert])?;
    let stem = spec.file_stem().filter(|&stem| stem != "-");
    let name = stem.map_or("question".into(), |stem| stem.to_string_lossy());
    let checkpoint = Checkpoint::open(&folder, &name, question, common.seed, shard)?;
    std::fs::create_dir_all(&folder)
        .map_err(|source| Error::File { path: folder.clone(), source })?;
    finish(checkpoint, shard.is_none().then_some(&folder), common)
}

pub fn merge(folder: &Path, common: &Common) -> Result<Exit> {
    common.refuse_estimate()?;
    finish(Checkpoint::merge(folder)?, Some(folder), common)
}

/// Does what is left, and stores the answer in `folder`.
fn finish(mut checkpoint: Checkpoint, folder: Option<&Path>, common: &Common) -> Result<Exit> {
    let name = checkpoint.name().to_owned();
    let files = |endings: [&str; 2]| {
        let file =
            |folder: &Path, ending| OutputFile::new(folder.join(format!("{name}.{ending}.json")));
        folder.map(|folder| Ok((file(folder, endings[0])?, file(folder, endings[1])?))).transpose()
    };
    let settled: Result<_> = files(["answer", "cert"]);
    let (settled, wanted) = (settled?, common.certificate_file(checkpoint.question())?);
    let progress = Progress::start();
    let answer = checkpoint.answer(progress.attach(common.options()))?;
    drop(progress);
    let store = || {
        // A run that is cut short must not replace an earlier answer.
        let files = if answer.status == Status::Unknown {
            files(["unknown", "unknown.cert"])?
        } else {
            settled
        };
        let Some((answer_file, certificate_file)) = files else { return Ok(()) };
        if let Some(certificate) = &answer.certificate {
            certificate_file.write(certificate.text())?;
        } else if folder.is_some_and(|folder| folder.join(format!("{name}.cert.json")).exists()) {
            remark(&format!(
                "note: {name}.cert.json is from an earlier run, and not for this answer"
            ));
        }
        answer_file.write(&to_json(&answer))
    };
    let (stored, exit) =
        (store().and_then(|()| checkpoint.close()), save_certificate(&answer, wanted.as_ref()));
    common.show(&answer)?;
    stored.and(exit)
}
