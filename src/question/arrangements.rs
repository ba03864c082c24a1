//! What the questions on a file of planes share. Such a file may hold several arrangements.

use serde_json::Value;

use crate::ask::Entry;
use crate::ask::prelude::*;
use crate::read::Arrangement;

pub(super) const ARRANGEMENT: Key = Key::new::<usize>(
    "arrangement",
    Flag("I"),
    "Take only this arrangement of the file, counted from 1.",
);

/// Reads the source under `planes`, unless the rows are written out. `keys_for` gives the keys of the
/// question about one arrangement. Without a choice, each arrangement becomes a question.
pub(super) fn choose_arrangement(
    keys: &mut Keys,
    keys_for: fn(Arrangement, Keys) -> Result<Keys>,
) -> Result<()> {
    if let None | Some(Entry::Json(Value::Array(_)) | Entry::Ready(_)) = keys.entry("planes") {
        return Ok(());
    }
    let mut all: Vec<Arrangement> = keys.take("planes")?.unwrap_or_default();
    let count = all.len();
    let Some(number) = keys.take("arrangement")?.or((count == 1).then_some(1)) else {
        let parts = all.into_iter().map(|one| keys_for(one, keys.clone())).try_collect()?;
        keys.parts = Some(("arrangement", parts));
        return Ok(());
    };
    refuse_if!(
        !(1..=count).contains(&number),
        "there is no such arrangement; choose --arrangement from 1 to {count}"
    );
    *keys = keys_for(all.swap_remove(number - 1), keys.clone())?;
    Ok(())
}

pub(super) fn check_lengths(planes: &[Vec<Rational>]) -> Result<()> {
    let width = planes.first().map_or(0, Vec::len);
    match planes.iter().find_position(|plane| plane.len() != width) {
        Some((row, plane)) => Err(Error::Input(format!(
            "plane {} has {} entries, but the first has {width}",
            row + 1,
            plane.len()
        ))),
        None => Ok(()),
    }
}
