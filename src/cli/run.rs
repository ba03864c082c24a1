//! `run` and `merge`.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;

use super::common::{Common, protect, save_certificate};
use super::console::{Progress, remark};
use super::signals::HeldSignals;
use crate::ask::Exit;
use crate::error::{Error, Result, refuse_if};
use crate::io::{AnswerFiles, Checkpoint, Spec};
use crate::job::Shard;
use crate::read::parse_file;

pub fn run(
    spec: &Path,
    out: Option<PathBuf>,
    shard: Option<Shard>,
    common: &Common,
) -> Result<Exit> {
    let Spec { mut question, read, mut files, .. } = parse_file(spec, |bytes| {
        let spec = Spec::of_toml(bytes, spec.parent().unwrap_or(spec))?;
        spec.question.validate().map(|()| spec)
    })?;
    refuse_if!(
        shard.is_some() && common.cert.is_some(),
        "a shard has no certificate; give --cert to merge"
    );
    if common.estimate {
        return common.respond(&question, read, |_| Ok(()));
    }
    let folder = out.ok_or(Error::Input("run needs a folder: --out DIR".into()))?;
    if common.cert.is_some() {
        question.want_certificate();
    }
    files.push(spec.into());
    protect(&files, &common.cert)?;
    common.warn(read.as_ref());
    let stem = spec.file_stem().filter(|&stem| stem != "-");
    let name = stem.map_or("question".into(), |stem| stem.to_string_lossy());
    let checkpoint =
        Checkpoint::open(&folder, &name, question, common.seed, shard)?.with_read(read);
    std::fs::create_dir_all(&folder)
        .map_err(|source| Error::File { path: folder.clone(), source })?;
    finish(checkpoint, shard.is_none().then_some(&folder), common)
}

pub fn merge(folder: &Path, common: &Common) -> Result<Exit> {
    common.refuse(&["estimate"])?;
    finish(Checkpoint::merge(folder)?, Some(folder), common)
}

/// Does what is left, and stores the answer in `folder`.
fn finish(mut checkpoint: Checkpoint, folder: Option<&Path>, common: &Common) -> Result<Exit> {
    let files = folder.map(|folder| AnswerFiles::new(folder, checkpoint.name())).transpose()?;
    let mut wanted = common.certificate_file(checkpoint.question())?;
    if let (Some(files), Some(path)) = (&files, &common.cert)
        && !files.needs_copy_at(path)?
    {
        wanted = None;
    }
    let signals = HeldSignals::new();
    let progress = Progress::start();
    let options = progress.attach(common.options()).interrupt(signals.interrupt.clone());
    let answer = checkpoint.answer(options);
    let kept = match (&answer, files) {
        (Ok(answer), Some(files)) => files.replace(answer),
        _ => Ok(Vec::new()),
    };
    // Everything that can be saved is saved. Printing may block, so a signal must now end the process.
    signals.release();
    drop(progress);

    // The outcome is reported here, since a held signal ends the process before `main` could do so.
    if signals.interrupt.load(Relaxed) {
        match (answer.as_ref().err().or(kept.as_ref().err()), checkpoint.file()) {
            (Some(Error::Interrupted), Some(file)) => {
                remark(&format!("note: saved {}; the same command resumes it", file.display()));
            }
            (Some(cause), _) => remark(&format!("error: {cause}")),
            (None, _) => {}
        }
    }
    let answer = answer?;
    kept.iter().flatten().for_each(|kept| remark(&format!("note: {kept}")));
    let stored = kept.and_then(|_| checkpoint.close());
    let exit = save_certificate(&answer, wanted.as_ref());
    if stored.is_ok() {
        drop(signals);
    }
    common.show(&answer)?;
    stored.and(exit)
}
