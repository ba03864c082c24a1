//! The library's readers of files and of Python's own data.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use zonoset::io::{self, Columns, ReadOptions, Source, Spec};
use zonoset::{Error, Read, Result};

use crate::errors::with_keywords;

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Data {
    File(PathBuf),
    Memory { frame: Columns },
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum View {
    Table { bits: Option<usize> },
    Values { bits: Option<usize> },
    Tensor { states: Vec<usize> },
    Data { bits: usize },
    Set { bits: Option<usize> },
    Planes { central: bool },
}

impl View {
    /// The `view` of the data, and any `warnings`.
    pub fn read(self, data: &Data, options: &ReadOptions) -> Result<Value> {
        fn reply((view, read): (impl Serialize, Read)) -> Value {
            let mut warnings: Vec<_> =
                read.warnings.iter().map(|text| with_keywords(text)).collect();
            if read.dropped > 0 {
                warnings.push(format!("rows dropped for a missing value: {}", read.dropped));
            }
            json!({"view": view, "warnings": warnings})
        }
        let source = match data {
            Data::File(name) if name.to_string_lossy().split(':').next() == Some("parity") => {
                Source::Bytes(name.as_os_str().as_encoded_bytes())
            }
            Data::File(path) => Source::File(path),
            Data::Memory { frame } => Source::Columns(frame),
        };
        Ok(match self {
            Self::Table { bits } => reply(source.table(bits, options)?),
            Self::Values { bits } => reply(source.values(bits, options)?),
            Self::Data { bits } => reply(source.data(bits, options)?),
            Self::Set { bits } => reply(source.set(bits, options)?),
            Self::Tensor { states } => {
                let (tensor, read) = source.tensor(Some(&states), options)?;
                reply((tensor.weights(), read))
            }
            Self::Planes { central } => {
                let all = source.planes(central, options)?;
                let mut read = Read::default();
                read.warnings = all.iter().flat_map(|one| one.read.warnings.clone()).collect();
                reply((all.iter().map(|one| &one.planes).collect::<Vec<_>>(), read))
            }
        })
    }
}

/// A spec, from its keys or from the path of its file.
pub fn spec(written: Value) -> Result<Spec> {
    match written {
        Value::Object(keys) => Spec::of_json(keys, Path::new("")),
        path => {
            let path = Path::new(path.as_str().unwrap_or_default());
            parse_file(path, |bytes| Spec::of_toml(bytes, path.parent().unwrap_or(path)))
        }
    }
}

/// Reads a file, and names it in any error of `parse`.
pub fn parse_file<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    let bytes = io::read_file(path)?;
    parse(&bytes).map_err(|error| match error {
        Error::Input(cause) => Error::Input(format!("{}: {cause}", path.display())),
        Error::Limit(cause) => Error::Limit(format!("{}: {cause}", path.display())),
        error => error,
    })
}
