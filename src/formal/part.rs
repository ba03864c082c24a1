//! Reads the parts of a certificate as numbers and other typed values.
//!
//! Coq code is printed from these values alone, so no text of a certificate can become code.

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::cube::StateSet;
use crate::error::{Error, Result, refuse_if};
use crate::exact::{Big, Rational, length};
use crate::limits;
use crate::model::Model;

/// A value in a certificate, with the key that errors name it by.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    key: &'static str,
    value: &'a Value,
}

impl<'a> Part<'a> {
    pub fn whole(value: &'a Value) -> Self {
        Self { key: "certificate", value }
    }

    pub fn find(self, key: &'static str) -> Option<Self> {
        self.value.get(key).map(|value| Self { key, value })
    }

    pub fn get(self, key: &'static str) -> Result<Self> {
        self.find(key).ok_or_else(|| Error::Input(format!("`{}` lacks the key `{key}`", self.key)))
    }

    pub fn is(self, word: &str) -> bool {
        self.value == word
    }

    /// Whether the `answer` of a claim is yes.
    pub fn says_yes(self) -> Result<bool> {
        let answer = self.get("answer")?;
        refuse_if!(!answer.is("yes") && !answer.is("no"), "`answer` is neither yes nor no");
        Ok(answer.is("yes"))
    }

    pub fn claims_minimum(self) -> Result<bool> {
        self.find("minimum").map_or(Ok(false), Self::parse)
    }

    /// The name of a witness or an obstruction, for an error.
    pub fn sort(self) -> String {
        let key = self.value.as_object().and_then(|keys| keys.keys().next());
        format!(
            "the {} {:?}",
            self.key,
            key.map(String::as_str).or(self.value.as_str()).unwrap_or("")
        )
    }

    pub fn parse<T: DeserializeOwned>(self) -> Result<T> {
        T::deserialize(self.value).map_err(|cause| Error::Input(format!("`{}`: {cause}", self.key)))
    }

    pub fn items(self) -> Result<Vec<Self>> {
        let items = self.value.as_array();
        let items = items.ok_or_else(|| Error::Input(format!("`{}` needs a list", self.key)))?;
        Ok(items.iter().map(|value| Self { value, ..self }).collect())
    }

    /// The items of a list that has exactly `N`.
    pub fn tuple<const N: usize>(self) -> Result<[Self; N]> {
        let short = |_| Error::Input(format!("`{}` needs lists of {N}", self.key));
        self.items()?.try_into().map_err(short)
    }

    /// The keys of an object, each with its value.
    pub fn entries(self) -> Result<Vec<(&'a str, Self)>> {
        let entries = self.value.as_object();
        let entries =
            entries.ok_or_else(|| Error::Input(format!("`{}` needs an object", self.key)))?;
        Ok(entries.iter().map(|(key, value)| (key.as_str(), Self { value, ..self })).collect())
    }

    pub fn each<T>(self, read: impl FnMut(Self) -> Result<T>) -> Result<Vec<T>> {
        self.items()?.into_iter().map(read).collect()
    }

    pub fn count(self, least: usize, most: usize) -> Result<usize> {
        let count = self.parse()?;
        limits::check(&format!("for Coq, `{}`", self.key), count, least, most).map(|()| count)
    }

    pub fn integer(self) -> Result<i64> {
        self.parse()
    }

    pub fn rational(self) -> Result<Big> {
        let Rational(number) = self.parse()?;
        let digits = length([&number]) as usize * 3 / 10;
        limits::check("for Coq, the digits of a number", digits, 0, limits::FORMAL_DIGITS)?;
        Ok(number)
    }

    pub fn rationals(self) -> Result<Vec<Big>> {
        self.each(Self::rational)
    }

    /// The entries of a table, with its number of bits.
    pub fn table(self) -> Result<(usize, Vec<Big>)> {
        let entries = self.rationals()?;
        refuse_if!(!entries.len().is_power_of_two(), "a table needs 2^n entries");
        refuse_if!(entries.iter().any(|entry| *entry < 0), "a table has a negative entry");
        let digits = length(&entries) as usize * 3 / 10;
        limits::check("for Coq, the digits of a table", digits, 0, limits::FORMAL_TABLE_DIGITS)?;
        Ok((bits(entries.len().ilog2() as usize)?, entries))
    }

    pub fn set(self) -> Result<StateSet> {
        let set = StateSet::new(self.parse::<Vec<String>>()?)?;
        bits(set.bits()).map(|_| set)
    }

    pub fn model(self) -> Result<Model> {
        let model: Model = self.parse()?;
        if matches!(model, Model::Tropical { .. }) {
            return Err(super::unsupported("this claim about a tropical RBM"));
        }
        let (visible, size) = model.sizes();
        limits::check("for Coq, the hidden units or products", size, 0, limits::FORMAL_SIZE)?;
        bits(visible).map(|_| model)
    }
}

fn bits(n: usize) -> Result<usize> {
    limits::check("for Coq, the number of bits", n, 1, limits::FORMAL_BITS).map(|()| n)
}
