//! Reading parameters from JSON, or from scikit-learn's arrays in an `.npz`.

use std::io::{Cursor, Read};

use npyz::npz::NpzArchive;
use serde_json::{Value, json};

use super::array::{Array, Entry};
use super::size::{bounded_text, check_bytes};
use super::table::json::unrounded;
use crate::{Error, Parameters, Result, limits};

/// Reads the bytes of a file of parameters, or of an answer that holds `parameters`.
///
/// # Errors
/// If they are not as `docs/parameters.md` describes. The message names the key.
pub fn read_parameters(bytes: &[u8]) -> Result<Parameters> {
    let mut value = if bytes.starts_with(b"PK") {
        from_scikit_learn(bytes)?
    } else {
        unrounded(&bounded_text(bytes)?)?
    };
    if let Some(inner) = value.get_mut("parameters") {
        value = inner.take();
    }
    if !value.is_object() {
        return Err(Error::Input(
            "parameters are a JSON object, with keys such as `weights`".into(),
        ));
    }
    serde_json::from_value(value).map_err(|cause| Error::Input(cause.to_string()))
}

fn from_scikit_learn(bytes: &[u8]) -> Result<Value> {
    let unreadable =
        |cause: &dyn std::fmt::Display| Error::Input(format!("cannot read the .npz file: {cause}"));
    let mut archive = NpzArchive::new(Cursor::new(bytes)).map_err(|cause| unreadable(&cause))?;
    let mut array = |name: &str| {
        let mut stored = Vec::new();
        let member = archive.zip_archive().by_name(&format!("{name}.npy"));
        let member = member.map_err(|_| unreadable(&format!("it has no array `{name}`")))?;
        // The size that the archive states may be false.
        let most = limits::FILE_BYTES as u64 + 1;
        check_bytes(member.size().try_into().unwrap_or(usize::MAX))?;
        member.take(most).read_to_end(&mut stored).map_err(|cause| unreadable(&cause))?;
        Array::read(&stored, limits::FILE_ENTRIES, |entry| match entry {
            Entry::Float(x) => format!("{x:e}"),
            Entry::Integer(x) => x.to_string(),
            Entry::Text(text) => text,
        })
    };
    let weights = array("components_")?;
    Ok(json!({
        "weights": weights.entries.chunks(weights.width()).collect::<Vec<_>>(),
        "visible_bias": array("intercept_visible_")?.entries,
        "hidden_bias": array("intercept_hidden_")?.entries,
    }))
}
