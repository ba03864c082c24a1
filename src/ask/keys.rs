//! The keys of one spec or command, while a question is read from them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Map, Value};

use super::{Ask, Declaration, Entry, Form, Input, Unit};
use crate::error::{Error, Result, refuse_if};
use crate::model::Read;

#[derive(Clone, Default)]
pub(crate) struct Keys {
    entries: Vec<(String, Entry)>,
    pub origin: Origin,
    /// The name by which the question is called. `prepare` changes it to hand the keys to another question.
    pub name: String,
    /// The length of the states, once a key such as the model has told it.
    pub bits: Option<usize>,
    /// Whether the model allows variables with more than two levels.
    pub takes_levels: bool,
    /// Whether the answer needs the rows of the user's data in their order.
    pub keeps_rows: bool,
    /// How the user's data was read.
    pub read: Option<Read>,
    /// The files that were read.
    pub files: Vec<PathBuf>,
    /// Where a command stands for several questions, `prepare` leaves the keys of each here, with a noun
    /// for one of them.
    pub parts: Option<(&'static str, Vec<Keys>)>,
}

/// Where keys come from.
#[derive(Clone, Default)]
pub(crate) enum Origin {
    /// A question that holds all its numbers, and may name no file.
    #[default]
    Serialised,
    /// A spec, whose paths start from this folder.
    Spec(PathBuf),
    Command(Invocation),
}

/// What a question may want to know of the rest of its command line.
#[derive(Clone, Default)]
pub(crate) struct Invocation {
    /// The output keys that were given.
    pub outputs: Vec<&'static str>,
    /// Whether the search is to run until a time limit.
    pub has_time_limit: bool,
}

impl Keys {
    pub fn new(origin: Origin) -> Self {
        Self { origin, ..Self::default() }
    }

    /// The keys of a spec in `folder`, or of a serialised question if there is none. A null is left out.
    pub fn of_json(keys: Map<String, Value>, folder: Option<&Path>) -> Self {
        let given = keys.into_iter().filter(|(_, value)| !value.is_null());
        let entries = given.map(|(key, value)| (key, Entry::Json(value))).collect();
        let origin = folder.map_or(Origin::Serialised, |folder| Origin::Spec(folder.into()));
        Self { entries, origin, ..Self::default() }
    }

    pub fn command(&self) -> Option<&Invocation> {
        if let Origin::Command(invocation) = &self.origin { Some(invocation) } else { None }
    }

    /// Whether a command names a file for this output key.
    pub fn writes(&self, key: &str) -> bool {
        self.command().is_some_and(|command| command.outputs.contains(&key))
    }

    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().find(|(own, _)| own == key).map(|(_, entry)| entry)
    }

    pub fn has(&self, key: &str) -> bool {
        self.entry(key).is_some()
    }

    pub fn remove(&mut self, key: &str) -> Option<Entry> {
        let at = self.entries.iter().position(|(own, _)| own == key)?;
        Some(self.entries.remove(at).1)
    }

    pub fn insert(&mut self, key: &str, entry: Entry) {
        self.remove(key);
        self.entries.push((key.into(), entry));
    }

    /// Puts a value under a key, for the field of that name to take.
    pub fn give(&mut self, key: &str, value: impl Input) {
        self.insert(key, Entry::ready(value));
    }

    /// Moves the entry of one key, if there is one, to another, which must be free.
    pub fn rename(&mut self, old: &str, new: &str) -> Result<()> {
        let Some(entry) = self.remove(old) else { return Ok(()) };
        refuse_if!(self.has(new), "give `{old}` or `{new}`, not both");
        self.insert(new, entry);
        Ok(())
    }

    /// Reads the value of a key, and removes the key.
    pub fn take<T: Input>(&mut self, key: &str) -> Result<Option<T>> {
        self.remove(key).map(|entry| self.value_of(key, entry)).transpose()
    }

    /// Takes a switch, which is off if it is left out.
    pub fn take_switch(&mut self, key: &str) -> Result<bool> {
        Ok(self.take(key)?.unwrap_or(false))
    }

    /// Reads the value of a required key, and leaves it there for its field.
    pub fn peek<T: Input>(&mut self, key: &str) -> Result<T> {
        let value: T = self.take(key)?.ok_or_else(|| Self::missing(key))?;
        self.give(key, value.clone());
        Ok(value)
    }

    pub(super) fn value_of<T: Input>(&mut self, key: &str, entry: Entry) -> Result<T> {
        match entry {
            Entry::Ready(value) => match value.downcast() {
                Ok(value) => Ok(Arc::unwrap_or_clone(value)),
                Err(other) => T::read(key, Entry::Ready(other), self),
            },
            entry => T::read(key, entry, self),
        }
    }

    pub fn missing(key: &str) -> Error {
        Error::Input(format!("missing field `{key}`"))
    }

    /// Reads a question, unless it hands the keys on to another or splits them into parts.
    pub fn question<Q: Ask>(&mut self) -> Result<Option<Q>> {
        let name = self.name.clone();
        self.check_known(&Q::DECLARATION)?;
        if self.take_switch("nats")? {
            self.insert("nats", Entry::ready(Unit::Nats));
            self.rename("nats", "unit")?;
        }
        Q::prepare(self)?;
        if self.name != name || self.parts.is_some() {
            return Ok(None);
        }
        self.check_complete(&Q::DECLARATION)?;
        let question = Q::of_keys(self)?;
        self.check_spent().map(|()| Some(question))
    }

    /// An unknown key is an error, since it may be a typo.
    fn check_known(&self, declaration: &Declaration) -> Result<()> {
        let keys = declaration.keys().into_iter().filter(|key| key.form != Form::Output);
        let known = keys.map(|key| key.name).collect_vec();
        match self.entries.iter().find(|(key, _)| !known.contains(&key.as_str())) {
            Some((key, _)) if self.command().is_none() => Err(Error::Input(format!(
                "unknown field `{key}`, expected one of `{}`",
                known.join("`, `")
            ))),
            _ => Ok(()),
        }
    }

    /// The parser of a command cannot ask for a key that another may replace.
    fn check_complete(&self, declaration: &Declaration) -> Result<()> {
        let mut required = declaration.fields.iter().filter(|key| key.default.is_none());
        match required.find(|key| self.command().is_some() && !self.has(key.name)) {
            Some(key) => Err(Error::Input(format!("this command needs {}", key.on_command_line()))),
            None => Ok(()),
        }
    }

    /// A key that nothing has taken would have no effect.
    fn check_spent(&self) -> Result<()> {
        let Some((key, _)) = self.entries.first() else { return Ok(()) };
        let key = match self.command() {
            Some(_) => format!("--{}", key.replace('_', "-")),
            None => format!("`{key}`"),
        };
        Err(Error::Input(format!("{key} has no use in this form of the question")))
    }
}
