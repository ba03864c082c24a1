//! A question as data, whose table may be a file or a program's own data.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Columns, ReadOptions, Source};
use crate::cube::TruthTable;
use crate::error::{Error, Result};
use crate::exact::Rational;
use crate::model::{Model, Read, Tensor};
use crate::project::Family;
use crate::question::{MemberQuestion, Question};
use crate::read::bounded_text;

/// The keys that say how to read a source.
const READING: [&str; 6] = ["columns", "count", "across", "header", "observations", "drop_missing"];

/// A question, with what was read for it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spec {
    /// The question. It holds the numbers, and names no file.
    pub question: Question,
    /// For [`Answer::with_read`](crate::Answer::with_read).
    pub read: Option<Read>,
    /// The file of data that the spec names.
    pub file: Option<PathBuf>,
}

/// Reads a question from the bytes of a TOML file.
///
/// # Errors
/// As [`Spec::of_toml`].
pub fn read_spec(bytes: &[u8]) -> Result<Question> {
    Ok(Spec::of_toml(bytes, Path::new(""))?.question)
}

fn invalid(cause: impl ToString) -> Error {
    Error::Input(cause.to_string().trim_end().into())
}

impl Spec {
    /// The spec in the bytes of a TOML file. A file that it names is sought from `folder`.
    ///
    /// # Errors
    /// If they are not TOML, or not a question. An unknown key is an error, since it may be a typo.
    pub fn of_toml(bytes: &[u8], folder: &Path) -> Result<Self> {
        let keys: toml::Table = toml::from_str(&bounded_text(bytes)?).map_err(invalid)?;
        let Value::Object(keys) = json!(keys) else { unreachable!("a table is an object") };
        if let Some((key, _)) = keys.iter().find(|(_, value)| value.is_null()) {
            return Err(invalid(format!("`{key}` is not finite")));
        }
        Self::of_json(keys, folder)
    }

    /// The same for a JSON object. In place of a file's name it may hold `{"frame": …}`, with the keys of
    /// [`Columns`].
    ///
    /// # Errors
    /// As [`of_toml`](Self::of_toml).
    pub fn of_json(keys: Map<String, Value>, folder: &Path) -> Result<Self> {
        let mut spec = Keys { keys, file: None };
        let plain = spec.plain_read();
        let read = spec.read_source(folder)?.or(plain);
        for key in ["first", "second", "given"] {
            let group = spec.keys.get_mut(key).and_then(Value::as_array_mut);
            for bit in group.into_iter().flatten() {
                if let (Some(name), Some(read)) = (bit.as_str(), &read) {
                    *bit = read.bit(name)?.into();
                }
            }
        }
        let question = serde_json::from_value(spec.keys.into()).map_err(invalid)?;
        Ok(Self { question, read, file: spec.file })
    }
}

/// The keys of a spec, while its source is read.
struct Keys {
    keys: Map<String, Value>,
    file: Option<PathBuf>,
}

impl Keys {
    fn get<'a, T: Deserialize<'a>>(&'a self, key: &str) -> Result<Option<T>> {
        let value = self.keys.get(key).filter(|value| !value.is_null());
        value.map(T::deserialize).transpose().map_err(|cause| invalid(format!("{key}: {cause}")))
    }

    fn take<T: for<'a> Deserialize<'a>>(&mut self, key: &str) -> Result<Option<T>> {
        let value = self.get(key);
        self.keys.remove(key);
        value
    }

    /// Puts the numbers of a source in its place, and takes out the keys that said how to read it.
    fn read_source(&mut self, folder: &Path) -> Result<Option<Read>> {
        let question: String = self.get("question").ok().flatten().unwrap_or_default();
        let key = match question.as_str() {
            "member" | "rank" | "independence" | "project" | "fit" | "modes" | "tensor-modes"
            | "construct" | "threshold-test" => "table",
            "transform" => "values",
            "code" | "polytope" | "supports" | "faces" => "set",
            "slice-check" => "planes",
            _ => return Ok(None),
        };
        let reading: Map<_, _> =
            READING.iter().filter_map(|&key| self.keys.remove_entry(key)).collect();
        let options = ReadOptions::deserialize(&reading).map_err(invalid)?;
        let is_literal = |text: &str| match question.as_str() {
            "threshold-test" => {
                let is_path = text.contains(['.', '/']) || folder.join(text).is_file();
                !is_path || text.parse::<TruthTable>().is_ok()
            }
            _ => text == "parity" || text.starts_with("parity:"),
        };
        let (columns, text, path);
        let source = match self.keys.get_mut(key) {
            Some(Value::String(name)) if !is_literal(name) => {
                path = folder.join(name);
                self.file = Some(path.clone());
                Source::File(&path)
            }
            Some(Value::String(name))
                if name.starts_with("parity") && key != "set" && reading.is_empty() =>
            {
                text = name.clone();
                return self
                    .read_into(key, &question, Source::Bytes(text.as_bytes()), &options)
                    .map(|_| None);
            }
            Some(Value::Object(object)) if object.contains_key("frame") => {
                columns =
                    serde_json::from_value::<Columns>(object["frame"].take()).map_err(invalid)?;
                Source::Columns(&columns)
            }
            _ if reading.is_empty() => return Ok(None),
            Some(written @ Value::Array(_)) => {
                // This refuses floats, which have been rounded by the time they arrive here.
                Vec::<Rational>::deserialize(&*written).map_err(invalid)?;
                text = written.to_string();
                Source::Bytes(text.as_bytes())
            }
            _ => {
                return Err(invalid(format!(
                    "`{}` needs a file under `{key}`",
                    reading.keys().join("`, `")
                )));
            }
        };
        self.read_into(key, &question, source, &options).map(Some)
    }

    fn read_into(
        &mut self,
        key: &str,
        question: &str,
        source: Source,
        options: &ReadOptions,
    ) -> Result<Read> {
        fn written<T: serde::Serialize>((view, read): (T, Read)) -> (Value, Read) {
            (json!(view), read)
        }
        let model = if question == "project" { None } else { self.get::<Model>("model")? };
        let bits = match model {
            Some(Model::Rbm { visible, hidden }) if question == "faces" => {
                Some(visible.saturating_add(hidden))
            }
            Some(model) => Some(model.visible()),
            None => {
                self.get::<Family>("model")?.and_then(|family| family.bits()).or(self.take("bits")?)
            }
        };
        let (value, read) = match (question, model) {
            ("member", Some(model))
                if MemberQuestion::supports(model).map(|()| model.is_tropical())? =>
            {
                written(source.values(bits, options)?)
            }
            ("transform", _) => written(source.values(bits, options)?),
            ("fit", Some(model)) => written(source.data(model.visible(), options)?),
            ("tensor-modes" | "construct", _) => {
                let states: Option<Vec<usize>> = self.take("states")?;
                let states = states.or(bits.map(|bits| vec![2; bits.min(64)]));
                written(source.tensor(states.as_deref(), options)?)
            }
            ("threshold-test", _) => written(source.truth_table(options)?),
            ("slice-check", _) => {
                let all = source.planes(self.take("central")?.unwrap_or(false), options)?;
                let only = all
                    .into_iter()
                    .exactly_one()
                    .map_err(|_| invalid("a spec is for one arrangement"))?;
                if only.had_rhs {
                    self.keys.remove("rhs");
                }
                self.keys.extend(only.stated.map(|stated| ("stated".into(), json!(stated))));
                written((only.planes, only.read))
            }
            _ if key == "set" => written(source.set(bits, options)?),
            _ => written(source.table(bits, options)?),
        };
        self.keys.insert(key.into(), value);
        Ok(read)
    }

    /// What there is to say of a table or a set that the spec writes out.
    fn plain_read(&self) -> Option<Read> {
        let data = ["table", "values", "set"].iter().find_map(|key| self.keys.get(*key))?;
        let (states, weights) = match data {
            Value::Array(words) if self.keys.contains_key("set") => {
                let count = words.iter().unique().count();
                (vec![2; words.first()?.as_str()?.len()], vec![Rational(count.into())])
            }
            Value::Array(weights) => {
                (vec![2; weights.len().checked_ilog2()? as usize], Vec::deserialize(data).ok()?)
            }
            Value::Object(keys) if keys.contains_key("states") => {
                let tensor = Tensor::deserialize(data).ok()?;
                (tensor.states().into(), tensor.weights().into())
            }
            Value::Object(weights) if !weights.contains_key("frame") => {
                let numbers = weights.values().map(Rational::deserialize).try_collect().ok()?;
                (vec![2; weights.keys().next()?.len()], numbers)
            }
            _ => return None,
        };
        Some(Read::in_order(&states, &weights))
    }
}
