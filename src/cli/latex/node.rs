//! JSON that keeps the order of its keys and every digit of its numbers.

use indexmap::IndexMap;
use serde_json::Value;
use serde_json::value::RawValue;

use super::phrase::Phrase;

pub enum Node {
    Null,
    /// A number, a string or a truth value.
    Scalar(Phrase),
    List(Vec<Node>),
    Map(Map),
}

pub struct Map {
    pub entries: IndexMap<String, Node>,
    /// The entries that are read by their meaning, such as parameters, rather than by their shape.
    pub known: Value,
}

impl Node {
    /// Parses JSON. The value of each key in `known` is also kept as it is, in [`Map::known`].
    pub fn parse(json: &str, known: &[&str]) -> serde_json::Result<Self> {
        Ok(match json.as_bytes().first() {
            Some(b'[') => {
                let items: Vec<&RawValue> = serde_json::from_str(json)?;
                let items = items.iter().map(|item| Self::parse(item.get(), known));
                Self::List(items.collect::<Result<_, _>>()?)
            }
            Some(b'{') => {
                let mut map = Map { entries: IndexMap::new(), known: Value::Null };
                for (key, value) in serde_json::from_str::<IndexMap<String, &RawValue>>(json)? {
                    if known.contains(&key.as_str()) {
                        map.known[&key] = serde_json::from_str(value.get())?;
                    }
                    map.entries.insert(key, Self::parse(value.get(), known)?);
                }
                Self::Map(map)
            }
            Some(b'"') => {
                let string: String = serde_json::from_str(json)?;
                Self::Scalar(Phrase::rational(&string).unwrap_or_else(|| Phrase::text(&string)))
            }
            Some(b'n') => Self::Null,
            Some(b't' | b'f') => Self::Scalar(Phrase::text(json)),
            _ => Self::Scalar(Phrase::number(json)),
        })
    }

    pub fn scalar(&self) -> Option<Phrase> {
        match self {
            Self::Null => Some(Phrase::default()),
            Self::Scalar(phrase) => Some(phrase.clone()),
            _ => None,
        }
    }

    /// The entries of a list that holds only scalars.
    pub fn scalars(&self) -> Option<Vec<Phrase>> {
        let Self::List(items) = self else { return None };
        items.iter().map(Self::scalar).collect()
    }

    pub fn map(&self) -> Option<&Map> {
        if let Self::Map(map) = self { Some(map) } else { None }
    }
}
