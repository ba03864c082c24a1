//! Tables, sets, parameters and the other values that several commands take.

use std::path::{Path, PathBuf};

use clap::Args;
use serde::de::{DeserializeOwned, IntoDeserializer, value};
use zonoset::io::{self, Reading, TableReader, read_parameters, read_set};
use zonoset::{Error, Model, Rational, Result, StateSet, Table, Tensor, Unit};

use super::console::{parse_file, remark};

/// A table whose number of bits no model tells.
#[derive(Args)]
pub struct TableFile {
    /// A text, CSV, JSON or .npy file; - for standard input; or parity:N
    #[arg(value_name = "TABLE")]
    pub path: PathBuf,
    /// The length of the states [default: told from the file]
    #[arg(long, value_name = "N")]
    bits: Option<usize>,
    /// Read one observed state a row, even if there are 2^n rows
    #[arg(long)]
    observations: bool,
}

impl TableFile {
    pub fn read(&self) -> Result<Table> {
        table_at(&self.path, self.bits, self.observations)
    }

    pub fn read_tensor(&self, states: Option<Numbers>) -> Result<Tensor> {
        match states {
            None => self.read().map(Tensor::from),
            Some(_) if self.bits.is_some() || self.observations => {
                Err(Error::Input("--states goes with neither --bits nor --observations".into()))
            }
            Some(Numbers(states)) if names_parity(&self.path) => {
                if states.iter().any(|&count| count != 2) {
                    let cause = "`parity` is a table of bits; with other --states, give a file";
                    return Err(Error::Input(cause.into()));
                }
                table_at(&self.path, Some(states.len()), false).map(Tensor::from)
            }
            Some(Numbers(states)) => {
                parse_file(&self.path, |bytes| io::read_tensor(bytes, &states))
            }
        }
    }
}

pub fn names_parity(path: &Path) -> bool {
    path.to_str().is_some_and(|name| name == "parity" || name.starts_with("parity:"))
}

pub fn set_at(path: &Path, bits: Option<usize>) -> Result<StateSet> {
    match path.to_str().unwrap_or_default() {
        "parity" => bits.map_or_else(
            || Err(Error::Input("give the number of bits, as in parity:4".into())),
            StateSet::parity,
        ),
        text if text.starts_with("parity:") || text.starts_with('{') => {
            read_set(text.as_bytes(), bits)
        }
        _ => parse_file(path, |bytes| read_set(bytes, bits)),
    }
}

pub fn table_at(path: &Path, bits: Option<usize>, observations: bool) -> Result<Table> {
    let name = path.to_str().unwrap_or_default();
    let read = |bytes: &[u8]| match bits {
        Some(bits) => TableReader::new(bits).observations(observations).read(bytes),
        None => io::read_table(bytes, observations),
    };
    match bits {
        Some(bits) if name == "parity" => Table::parity(bits),
        _ if names_parity(path) => Table::parity(set_at(path, bits)?.bits()),
        _ if name.starts_with('{') && !path.exists() => read(name.as_bytes()).map(noted),
        _ => parse_file(path, read).map(noted),
    }
}

pub fn read_table(model: Model, path: &Path, observations: bool) -> Result<Table> {
    table_at(path, Some(model.visible()), observations)
}

fn noted(reading: Reading) -> Table {
    if reading.could_be_observations {
        let count = reading.table.weights().len();
        remark(&format!(
            "note: the {count} numbers were read as weights; if they are states, add --observations"
        ));
    }
    reading.table
}

/// A list such as 1,2.
#[derive(Clone)]
pub struct Numbers(pub Vec<usize>);

impl std::str::FromStr for Numbers {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split(',').map(|number| number.trim().parse()).collect::<Result<_, _>>();
        numbers.map(Self).or(Err("write whole numbers with commas between them, as in 1,2"))
    }
}

#[derive(Args, Clone, Copy)]
pub struct Nats {
    /// Give divergences in nats, not bits
    #[arg(long)]
    nats: bool,
}

impl From<Nats> for Unit {
    fn from(Nats { nats }: Nats) -> Self {
        if nats { Self::Nats } else { Self::Bits }
    }
}

pub fn values_at(path: &Path, bits: Option<usize>) -> Result<Vec<Rational>> {
    if names_parity(path) {
        return table_at(path, bits, false).map(|table| table.weights().into());
    }
    parse_file(path, |bytes| io::read_values(bytes, bits))
}

#[derive(Args)]
pub struct Params {
    /// A JSON file of parameters, an .npz from scikit-learn, or - for standard input
    #[arg(value_name = "PARAMS")]
    pub file: PathBuf,
}

impl Params {
    pub fn read(&self) -> Result<zonoset::Parameters> {
        parse_file(&self.file, read_parameters)
    }
}

/// Parses the name that a variant has in JSON.
pub fn named<T: DeserializeOwned>(name: &str) -> std::result::Result<T, value::Error> {
    T::deserialize(name.into_deserializer())
}
