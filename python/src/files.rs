//! The library's readers of files.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};
use zonoset::io::{self, TableReader};
use zonoset::{Error, Result};

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Reader {
    Table { bits: Option<usize>, observations: bool },
    Values { bits: Option<usize> },
    Tensor { states: Vec<usize> },
    Data { bits: usize, observations: bool },
    Set { bits: Option<usize> },
    Planes { central: bool },
    Parameters,
    Spec,
}

impl Reader {
    pub fn read(self, bytes: &[u8]) -> Result<Value> {
        Ok(match self {
            Self::Table { bits, observations } => {
                let reading = match bits {
                    Some(bits) => TableReader::new(bits).observations(observations).read(bytes),
                    None => io::read_table(bytes, observations),
                }?;
                json!({"table": reading.table, "doubtful": reading.could_be_observations})
            }
            Self::Values { bits } => json!(io::read_values(bytes, bits)?),
            Self::Tensor { states } => json!(io::read_tensor(bytes, &states)?.weights()),
            Self::Data { bits, observations } => {
                json!(TableReader::new(bits).observations(observations).read_data(bytes)?)
            }
            Self::Set { bits } => json!(io::read_set(bytes, bits)?),
            Self::Planes { central } => {
                io::read_planes(bytes, central)?.iter().map(|one| json!(one.planes)).collect()
            }
            Self::Parameters => json!(io::read_parameters(bytes)?),
            Self::Spec => json!(io::read_spec(bytes)?),
        })
    }
}

/// Reads a file, and names it in any error of `parse`.
pub fn parse_file(path: &Path, parse: impl FnOnce(&[u8]) -> Result<Value>) -> Result<Value> {
    let bytes = io::read_file(path)?;
    parse(&bytes).map_err(|error| match error {
        Error::Input(cause) => Error::Input(format!("{}: {cause}", path.display())),
        Error::Limit(cause) => Error::Limit(format!("{}: {cause}", path.display())),
        error => error,
    })
}
