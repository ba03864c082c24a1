//! Reading parameters from JSON, or from scikit-learn's arrays in an `.npz`.

use std::io::Cursor;
use std::iter::successors;

use itertools::Itertools;
use serde_json::{Map, Value, json};
use zip::ZipArchive;

use super::frame::unrounded;
use super::npy::Array;
use super::size::{bounded_text, check_bytes, read_whole};
use crate::error::{Error, Result};
use crate::limits;
use crate::model::Parameters;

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
    let hint = "parameters are a JSON object, with keys such as `weights`";
    restore_lists(value.as_object_mut().ok_or_else(|| Error::Input(hint.into()))?)?;
    serde_json::from_value(value).map_err(|cause| Error::Input(cause.to_string()))
}

fn from_scikit_learn(bytes: &[u8]) -> Result<Value> {
    let unreadable =
        |cause: &dyn std::fmt::Display| Error::Input(format!("cannot read the .npz file: {cause}"));
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| unreadable(&cause))?;
    let mut array = |name: &str| {
        let member = archive.by_name(&format!("{name}.npy"));
        let member = member.map_err(|_| unreadable(&format!("it has no array `{name}`")))?;
        check_bytes(member.size().try_into().unwrap_or(usize::MAX))?;
        // The size that the archive states may be false.
        let stored = read_whole(member).map_err(|cause| unreadable(&cause))?;
        let array = Array::read(stored, |x| format!("{x:e}"))?;
        let entries = array.shape.iter().product();
        limits::check("the number of entries in the array", entries, 0, limits::FILE_ENTRIES)?;
        (0..array.height()).map(|at| array.row(at)).try_collect::<_, Vec<_>, _>()
    };
    Ok(json!({
        "weights": array("components_")?,
        "visible_bias": array("intercept_visible_")?.concat(),
        "hidden_bias": array("intercept_hidden_")?.concat(),
    }))
}

/// MATLAB and R write a list of one number as that number, and a matrix with one row or one column as a
/// flat list. The lengths of the biases tell which was meant.
fn restore_lists(parameters: &mut Map<String, Value>) -> Result<()> {
    let mut make_list = |key: &str| {
        let value = parameters.get_mut(key)?;
        if value.is_string() && value != "null" {
            *value = json!([value]);
        }
        value.as_array().map(Vec::len)
    };
    // A matrix has a row for each hidden unit, or for each product.
    let heights = [make_list("hidden_bias"), make_list("mixture_weights")];
    let _ = ["visible_bias", "weights", "means"].map(make_list);
    for (key, height) in ["weights", "means"].into_iter().zip(heights) {
        if let (Some(Value::Array(entries)), Some(height @ 1..)) = (parameters.get_mut(key), height)
            && entries.iter().all(Value::is_string)
            && (height == 1 || height == entries.len())
        {
            let width = (entries.len() / height).max(1);
            *entries = entries.chunks(width).map(|row| json!(row)).collect();
        }
    }
    let depth = |value: &Value| {
        successors(Some(value), |value| value.get(0)).filter(|value| value.is_array()).count()
    };
    let depths = [
        ("visible_bias", 1),
        ("hidden_bias", 1),
        ("mixture_weights", 1),
        ("weights", 2),
        ("means", 2),
        ("edges", 2),
    ];
    for (key, needed) in depths {
        if parameters.get(key).is_some_and(|value| depth(value) != needed && *value != json!([])) {
            let form = if needed == 1 { "a list of numbers" } else { "a list of rows of numbers" };
            return Err(Error::Input(format!("`{key}` must be {form}")));
        }
    }
    Ok(())
}
