//! The keys that hold the user's data: written out, in a file, or in a program's own columns.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Value, json};

use super::Form::{Flag, Switch};
use super::{Entry, Form, Input, Key, Keys, Origin};
use crate::cube::{StateSet, TruthTable};
use crate::error::{Error, Result, refuse_if};
use crate::exact::Rational;
use crate::limits;
use crate::model::{Data, Parameters, Read, Table, Tensor};
use crate::project::{Family, read_family};
use crate::read::{Arrangement, Columns, ReadOptions, Source};
use crate::read::{is_written_function, parse_file, read_parameters};

const fn reading<T: Input>(name: &'static str, form: Form, about: &'static str) -> Key {
    Key { is_for_reading: true, ..Key::new::<T>(name, form, about) }
}

const COLUMNS: Key = reading::<Vec<String>>(
    "columns",
    Flag("A,B,C"),
    "The variables, in this order, by name or number. The others are summed out.",
);
const HEADER: Key = reading::<bool>("header", Switch, "The first row names the columns.");
const NO_HEADER: Key =
    reading::<bool>("no_header", Switch, "The first row is data.").conflicting(&["header"]);
const COUNT: Key = reading::<String>("count", Flag("NAME"), "The column of weights.");
const ACROSS: Key = reading::<String>(
    "across",
    Flag("NAME"),
    "The last columns are the levels of a variable with this name, as in a cross-table.",
);
const OBSERVATIONS: Key =
    reading::<bool>("observations", Switch, "Each row is one case, even if there are 2^n numbers.");
const DROP_MISSING: Key =
    reading::<bool>("drop_missing", Switch, "Drop the rows that lack a value, and say how many.");
const OUTPUT: Key =
    reading::<String>("output", Flag("NAME"), "The output of a PLA, by name or number.");
const BITS: Key =
    reading::<usize>("bits", Flag("N"), "The number of variables, if the file cannot tell it.");
pub(crate) const STATES: Key = reading::<Vec<usize>>(
    "states",
    Flag("LIST"),
    "The number of states of each variable, such as 3,3,2, if the file cannot tell them.",
);
const SAMPLE_SIZE: Key = reading::<usize>(
    "sample_size",
    Flag("N"),
    "The number of observations, if the weights are their proportions.",
);
const ROWS: Key = reading::<Vec<String>>(
    "rows",
    Form::SpecOnly,
    "The state of each row whose posterior is wanted, if the table is written out.",
);
const CENTRAL: Key = reading::<bool>(
    "central",
    Switch,
    "The rows have no constant, and their planes pass through the centre.",
);

const OF_TABLES: &[Key] =
    &[COLUMNS, HEADER, NO_HEADER, COUNT, ACROSS, OBSERVATIONS, DROP_MISSING, BITS];

/// Reads a source. The keys may say more of its size.
type View<T> = fn(Source, &mut Keys, &ReadOptions) -> Result<(T, Read)>;

/// Data, with anything that there is to say of how it was read.
type Described<T> = Result<(T, Option<Read>)>;

/// What may stand in place of the name of a file. Braces hold a set, which must never be read as numbers.
#[derive(Clone, Copy, PartialEq)]
enum ShortForms {
    None,
    Parity,
    ParityAndBraces,
}

/// Where the data of a key is.
enum Place {
    /// The key's own value, which needs no reader.
    Written(Entry),
    /// `parity` or `parity:N`, for which the answer has nothing to say of its reading.
    Parity(Vec<u8>),
    Text(Vec<u8>),
    File(PathBuf),
    Columns(Columns),
}

impl Keys {
    /// Takes the keys that say how to read a source.
    fn take_read_options(&mut self) -> Result<ReadOptions> {
        if self.take_switch("no_header")? {
            refuse_if!(self.has("header"), "give `header` or `no_header`, not both");
            self.give("header", false);
        }
        let mut options = ReadOptions::default();
        options.columns = self.take("columns")?.unwrap_or_default();
        options.count = self.take("count")?;
        options.across = self.take("across")?;
        options.output = self.take("output")?;
        options.header = self.take("header")?;
        options.observations = self.take_switch("observations")?;
        options.drop_missing = self.take_switch("drop_missing")?;
        options.keeps_rows = self.keeps_rows;
        Ok(options)
    }

    /// The number of variables, from the model or from the key `bits`.
    fn take_bits(&mut self) -> Result<Option<usize>> {
        match (self.bits, self.take("bits")?) {
            (Some(needed), Some(bits)) if bits != needed => {
                Err(Error::Input(format!("the question needs {needed} bits, but --bits is {bits}")))
            }
            (needed, bits) => Ok(needed.or(bits)),
        }
    }

    /// The path that a word stands for, unless these keys may name no file.
    fn path(&self, word: &OsStr) -> Option<PathBuf> {
        match &self.origin {
            Origin::Serialised => None,
            Origin::Spec(folder) => Some(folder.join(word)),
            Origin::Command(_) => Some(word.into()),
        }
    }

    /// `options` are those that were given, if any were.
    fn place(
        &mut self,
        key: &str,
        entry: Entry,
        short: ShortForms,
        options: Option<&ReadOptions>,
    ) -> Result<Place> {
        if let Some(word) = entry.word() {
            let text = word.as_encoded_bytes();
            if short != ShortForms::None && (text == b"parity" || text.starts_with(b"parity:")) {
                options.map(|options| refuse_options("parity", options)).transpose()?;
                return Ok(Place::Parity(text.into()));
            }
            let Some(path) = self.path(word) else { return Ok(Place::Written(entry)) };
            if short == ShortForms::ParityAndBraces && text.starts_with(b"{") && !path.exists() {
                return Ok(Place::Text(text.into()));
            }
            self.files.push(path.clone());
            return Ok(Place::File(path));
        }
        match entry {
            Entry::Json(Value::Object(mut keys)) if keys.contains_key("frame") => {
                Entry::Json(keys["frame"].take()).parse(key).map(Place::Columns)
            }
            _ if options.is_none() => Ok(Place::Written(entry)),
            Entry::Json(list @ Value::Array(_)) => {
                let text = list.to_string();
                // This refuses floats, which have been rounded by the time they arrive here.
                Entry::Json(list).parse::<Vec<Rational>>(key).map(|_| Place::Text(text.into()))
            }
            _ => Err(Error::Input(format!("the options for reading need a file under `{key}`"))),
        }
    }

    /// Reads data through a `view` of its source or, if it is written out, by `written`.
    fn data<T>(
        &mut self,
        key: &str,
        entry: Entry,
        short: ShortForms,
        view: View<T>,
        written: fn(&str, Entry) -> Described<T>,
    ) -> Result<T> {
        let has_options = OF_TABLES.iter().any(|key| key.name != "bits" && self.has(key.name));
        let options = self.take_read_options()?;
        let named = |(data, read)| (data, Some(read));
        let (data, read) = match self.place(key, entry, short, has_options.then_some(&options))? {
            Place::Written(entry) => written(key, entry)?,
            Place::Parity(name) => (view(Source::Bytes(&name), self, &options)?.0, None),
            Place::Text(text) => named(view(Source::Bytes(&text), self, &options)?),
            Place::File(path) => named(view(Source::File(&path), self, &options)?),
            Place::Columns(columns) => named(view(Source::Columns(&columns), self, &options)?),
        };
        self.read = read;
        Ok(data)
    }

    fn parse_file<T>(&mut self, path: PathBuf, parse: fn(&[u8]) -> Result<T>) -> Result<T> {
        self.files.push(path.clone());
        parse_file(&path, parse)
    }
}

/// Refuses options that would have no effect on `what`.
fn refuse_options(what: &str, options: &ReadOptions) -> Result<()> {
    let mut harmless = ReadOptions::default();
    harmless.observations = options.observations;
    harmless.keeps_rows = options.keeps_rows;
    refuse_if!(*options != harmless, "{what} has no columns or rows to choose from");
    Ok(())
}

/// What there is to say of the values of so many bits, if they are written out.
fn in_order(bits: usize, values: &[Rational]) -> Option<Read> {
    Some(Read::in_order(&vec![2; bits], values))
}

impl Input for Table {
    const COMPANIONS: &[Key] = OF_TABLES;

    fn read(key: &str, entry: Entry, keys: &mut Keys) -> Result<Self> {
        let view: View<Self> = |source, keys, options| source.table(keys.take_bits()?, options);
        keys.data(key, entry, ShortForms::ParityAndBraces, view, written_table)
    }

    fn is_bulky(&self) -> bool {
        self.bits() > 8
    }
}

fn written_table(key: &str, entry: Entry) -> Described<Table> {
    let table: Table = entry.parse(key)?;
    let read = in_order(table.bits(), table.weights());
    Ok((table, read))
}

/// Values of any sign.
impl Input for Vec<Rational> {
    const COMPANIONS: &[Key] = OF_TABLES;

    fn read(key: &str, entry: Entry, keys: &mut Keys) -> Result<Self> {
        let written = |key: &str, entry: Entry| {
            let values: Self = entry.parse(key)?;
            let read = values.len().checked_ilog2().and_then(|n| in_order(n as usize, &values));
            Ok((values, read))
        };
        let view: View<Self> = |source, keys, options| source.values(keys.take_bits()?, options);
        keys.data(key, entry, ShortForms::Parity, view, written)
    }

    fn is_bulky(&self) -> bool {
        self.len() > 256
    }
}

impl Input for Tensor {
    const COMPANIONS: &[Key] =
        &[COLUMNS, HEADER, NO_HEADER, COUNT, ACROSS, OBSERVATIONS, DROP_MISSING, BITS, STATES];

    fn read(key: &str, entry: Entry, keys: &mut Keys) -> Result<Self> {
        let view: View<Self> = |source, keys, options| {
            let states: Option<Vec<usize>> = keys.take("states")?;
            let is_parity = matches!(source, Source::Bytes([b'p', ..]));
            match keys.take_bits()? {
                Some(_) if states.is_some() => {
                    Err(Error::Input("give --states or --bits, not both".into()))
                }
                Some(bits) => {
                    source.table(Some(bits), options).map(|(table, read)| (table.into(), read))
                }
                None if is_parity && states.iter().flatten().any(|&count| count != 2) => {
                    let cause = "`parity` is a table of bits; with other --states, give a file";
                    Err(Error::Input(cause.into()))
                }
                None => source.tensor(states.as_deref(), options),
            }
        };
        keys.data(key, entry, ShortForms::ParityAndBraces, view, |key, entry| {
            let tensor: Self = entry.parse(key)?;
            let read = Read::in_order(tensor.states(), tensor.weights());
            Ok((tensor, Some(read)))
        })
    }

    fn is_bulky(&self) -> bool {
        self.weights().len() > 256
    }
}

impl Input for Data {
    const COMPANIONS: &[Key] = &[
        COLUMNS,
        HEADER,
        NO_HEADER,
        COUNT,
        ACROSS,
        OBSERVATIONS,
        DROP_MISSING,
        BITS,
        STATES,
        SAMPLE_SIZE,
        ROWS,
    ];

    fn read(key: &str, entry: Entry, keys: &mut Keys) -> Result<Self> {
        let view: View<Self> = |source, keys, options| {
            let bits = keys.take_bits()?.ok_or_else(|| Keys::missing("model"))?;
            let prefers_weights = keys.command().is_some();
            match keys.take::<Vec<usize>>("states")? {
                Some(states) if states.len() != bits => {
                    let count = states.len();
                    Err(Error::Input(format!(
                        "the model has {bits} variables, and --states {count}"
                    )))
                }
                Some(states) if states.iter().any(|&count| count != 2) => {
                    let check = |&count: &usize| {
                        limits::check(
                            "the number of states of a variable",
                            count,
                            2,
                            limits::STATES,
                        )
                    };
                    states.iter().try_for_each(check)?;
                    source.categorical_data(bits, Some(&states), options)
                }
                None if keys.takes_levels => source.any_data(bits, prefers_weights, options),
                _ => source.binary_data(bits, prefers_weights, options),
            }
        };
        let entry = match entry {
            Entry::Json(weights @ Value::Array(_)) if keys.has("states") => Entry::Json(
                json!({"states": keys.take::<Vec<usize>>("states")?, "weights": weights}),
            ),
            entry => entry,
        };
        let mut data = keys.data(key, entry, ShortForms::ParityAndBraces, view, written_data)?;
        if let Some(size) = keys.take::<usize>("sample_size")? {
            data = data.with_sample_size(size as u64)?;
        }
        match keys.take("rows")? {
            Some(rows) => data.with_rows(rows),
            None => Ok(data),
        }
    }

    fn is_bulky(&self) -> bool {
        self.support().len() * self.bits() > 4096
    }
}

/// Weights in order or by state, perhaps as `weights` beside the numbers of `states`.
fn written_data(key: &str, entry: Entry) -> Described<Data> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct ByState {
        states: Vec<usize>,
        weights: BTreeMap<String, Rational>,
    }
    let (data, weights) = match &entry {
        Entry::Json(Value::Array(_)) => {
            let table: Table = entry.parse(key)?;
            (Data::of_table(&table)?, table.weights().into())
        }
        Entry::Json(value) if value["weights"].is_array() => {
            let tensor: Tensor = entry.parse(key)?;
            (Data::of_tensor(&tensor)?, tensor.weights().into())
        }
        Entry::Json(value) if value["weights"].is_object() => {
            let ByState { states, weights } = entry.parse(key)?;
            (Data::with_levels(states, weights.clone())?, Vec::from_iter(weights.into_values()))
        }
        _ => {
            let weights: BTreeMap<String, Rational> = entry.parse(key)?;
            (Data::new(weights.clone())?, Vec::from_iter(weights.into_values()))
        }
    };
    let read = Read::in_order(data.levels(), &weights);
    Ok((data, Some(read)))
}

impl Input for StateSet {
    const COMPANIONS: &[Key] = OF_TABLES;

    fn read(key: &str, entry: Entry, keys: &mut Keys) -> Result<Self> {
        let written = |key: &str, entry: Entry| {
            let set: Self = entry.parse(key)?;
            let read = in_order(set.bits(), &[Rational(set.words().len().into())]);
            Ok((set, read))
        };
        let view: View<Self> = |source, keys, options| source.set(keys.take_bits()?, options);
        keys.data(key, entry, ShortForms::ParityAndBraces, view, written)
    }
}

impl Input for TruthTable {
    const COMPANIONS: &[Key] =
        &[COLUMNS, HEADER, NO_HEADER, COUNT, ACROSS, OBSERVATIONS, DROP_MISSING, OUTPUT];

    fn read(key: &str, entry: Entry, keys: &mut Keys) -> Result<Self> {
        if let Some(word) = entry.word() {
            let text = word.to_string_lossy();
            let path = keys.path(word);
            let exists = path.as_ref().is_some_and(|path| path.is_file());
            if is_written_function(&text) && !exists {
                let options = keys.take_read_options()?;
                let (table, read) = Source::Bytes(text.as_bytes()).truth_table(&options)?;
                keys.read = Some(read);
                return Ok(table);
            }
            let is_file = exists || (path.is_some() && text.contains(['.', '/']));
            let bits = text.parse();
            // A lone dash is standard input, and not a don't-care.
            if (bits.is_ok() || !is_file) && (text != "-" || path.is_none()) {
                return refuse_options("a string of bits", &keys.take_read_options()?).and(bits);
            }
        }
        let written = |key: &str, entry: Entry| Ok((entry.parse(key)?, None));
        keys.data(
            key,
            entry,
            ShortForms::None,
            |source, _, options| source.truth_table(options),
            written,
        )
    }

    fn is_bulky(&self) -> bool {
        self.inputs() > 12
    }
}

/// All the arrangements of a source.
impl Input for Vec<Arrangement> {
    const COMPANIONS: &[Key] = &[COLUMNS, HEADER, NO_HEADER, CENTRAL];

    fn read(key: &str, entry: Entry, keys: &mut Keys) -> Result<Self> {
        let view: View<Self> = |source, keys, options| {
            // Each arrangement has a reading of its own.
            Ok((source.planes(keys.take_switch("central")?, options)?, Read::default()))
        };
        keys.data(key, entry, ShortForms::None, view, |key, _| {
            Err(Error::Input(format!("`{key}` needs a file")))
        })
    }
}

/// The rows of one arrangement, as a spec writes them out.
impl Input for Vec<Vec<Rational>> {
    const COMPANIONS: &[Key] = <Vec<Arrangement>>::COMPANIONS;

    fn read(key: &str, entry: Entry, _: &mut Keys) -> Result<Self> {
        entry.parse(key)
    }

    fn is_bulky(&self) -> bool {
        self.len() * self.first().map_or(0, |row| row.len().saturating_sub(1)) > 4096
    }
}

impl Input for Parameters {
    fn read(key: &str, entry: Entry, keys: &mut Keys) -> Result<Self> {
        match entry.word().and_then(|word| keys.path(word)) {
            Some(path) => keys.parse_file(path, read_parameters),
            None => entry.parse(key),
        }
    }

    fn is_bulky(&self) -> bool {
        true
    }
}

impl Input for Family {
    fn read(key: &str, entry: Entry, keys: &mut Keys) -> Result<Self> {
        let family =
            match entry.word().map(|word| (word.to_string_lossy().parse(), keys.path(word))) {
                Some((Ok(model), _)) => Self::Model(model),
                Some((_, Some(path))) if path.exists() => keys.parse_file(path, read_family)?,
                Some((Err(cause), _)) => return Err(Error::Input(format!("{cause}, nor a file"))),
                None => entry.parse(key)?,
            };
        keys.bits = family.bits();
        Ok(family)
    }
}
