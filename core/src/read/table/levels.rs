//! The levels of a variable, from the labels in its cells.

use itertools::Itertools;

use crate::error::{Error, Result};
use crate::exact::Rational;
use crate::limits;
use crate::model::{Variable, listed};
use crate::read::frame::{Cell, Place};

/// The size of the cache in front of the search among a variable's spellings.
const HINTS: usize = 64;

/// The labels of one variable, numbered as they come.
pub(super) struct Levels {
    name: String,
    /// Each way in which a label was written, with its number. `1` and `1.0` are one label.
    spellings: Vec<(String, u8)>,
    labels: Vec<Label>,
    /// For each hash of a cell, the index of the last spelling with that hash. This spares a search,
    /// whose branches would be mispredicted.
    hints: [u16; HINTS],
}

struct Label {
    text: String,
    /// The label's value, if it is a number or a truth value.
    value: Option<Rational>,
    place: Place,
}

impl Levels {
    pub fn new(name: String) -> Self {
        Self { name, spellings: Vec::new(), labels: Vec::new(), hints: [0; HINTS] }
    }

    /// A variable that is one digit of a state. Each digit is its own number.
    pub fn of_digits(name: String, states: usize) -> Self {
        let label = |digit: usize| Label {
            text: digit.to_string(),
            value: Some(Rational(digit.into())),
            place: Place::line(1),
        };
        Self { labels: (0..states).map(label).collect(), ..Self::new(name) }
    }

    /// The number of a cell's label.
    #[inline]
    pub fn number(&mut self, cell: Cell) -> Result<u8> {
        let bytes = cell.text.as_bytes();
        let [first, last] =
            [bytes.first(), bytes.last()].map(|byte| usize::from(byte.copied().unwrap_or(0)));
        let hash = (first + 2 * last + 7 * bytes.len()) % HINTS;
        match self.spellings.get(usize::from(self.hints[hash])) {
            Some((text, number)) if text == cell.text => Ok(*number),
            _ => self.search(cell, hash),
        }
    }

    #[cold]
    fn search(&mut self, cell: Cell, hash: usize) -> Result<u8> {
        let Some(at) = self.spellings.iter().position(|(text, _)| text == cell.text) else {
            return self.add(cell);
        };
        self.hints[hash] = at as u16;
        Ok(self.spellings[at].1)
    }

    fn add(&mut self, cell: Cell) -> Result<u8> {
        let name = &self.name;
        let text = cell.text;
        if cell.is_missing() {
            return Err(missing(cell, name));
        } else if text.contains(char::REPLACEMENT_CHARACTER) {
            // Decoding could have turned two different labels into the same one.
            let cause =
                format!("the label `{text}` of `{name}` is not UTF-8; save the file as CSV UTF-8");
            return Err(cell.place.error(cause));
        }
        let value = cell.numeral().parse::<Rational>().ok();
        let is_whole = value.as_ref().is_some_and(|value| *value.0.denominator_ref() == 1_u8);
        // In `1,000` the mark may group thousands, so that is not taken for 1.
        let is_plain =
            |text: &str| text.split_once([',', '.']).is_none_or(|(_, rest)| rest.len() != 3);
        let is_same = |label: &Label| {
            is_whole && label.value == value && is_plain(text) && is_plain(&label.text)
        };
        let number = self.labels.iter().position(is_same).unwrap_or(self.labels.len());
        if number == self.labels.len() {
            self.labels.push(Label { text: text.into(), value, place: cell.place });
        }
        if self.labels.len() > limits::STATES || self.spellings.len() > 8 * limits::STATES {
            return Err(cell.place.error(format!(
                "`{name}` has more levels than the limit of {} ({}, …); choose the variables with --columns, or the weights with --count",
                limits::STATES,
                listed(self.labels.iter().take(3).map(|label| &label.text))
            )));
        }
        self.spellings.push((text.into(), number as u8));
        Ok(number as u8)
    }

    /// For a variable that is summed out: the variable with its levels unsorted, and each label's state.
    pub fn unordered(self) -> (Variable, Vec<u8>) {
        let states = (0..self.labels.len() as u8).collect();
        let levels = self.labels.into_iter().map(|label| label.text).collect();
        (Variable { name: self.name, levels }, states)
    }

    /// The variable with its levels in ascending order, and the state of each label. If `states` is
    /// given, there must be that many levels. With `has_digits`, numeric labels must be the states.
    pub fn variable(self, states: Option<usize>, has_digits: bool) -> Result<(Variable, Vec<u8>)> {
        let Self { name, labels, .. } = self;
        // Digits are states, even if some never occur.
        let digit = |label: &Label| usize::try_from(&label.value.as_ref()?.0).ok();
        let count = states.unwrap_or(2);
        let digits: Option<Vec<usize>> =
            labels.iter().map(|label| digit(label).filter(|&digit| digit < count)).collect();
        if let Some(digits) = digits.filter(|digits| digits.iter().all_unique()) {
            let truth = [["FALSE", "TRUE"], ["False", "True"], ["false", "true"]];
            let is_spelled = |pair: &[&str; 2]| {
                count == 2 && labels.iter().all(|label| pair.contains(&label.text.as_str()))
            };
            let levels =
                truth.into_iter().find(is_spelled).map(|pair| pair.map(String::from).into());
            let levels = levels.unwrap_or_else(|| Variable::plain(0, count).levels);
            let states = digits.into_iter().map(|digit| digit as u8).collect();
            return Ok((Variable { name, levels }, states));
        }

        let are_numbers = labels.iter().all(|label| label.value.is_some());
        // Numbers are sorted by value, and anything else alphabetically.
        let rank = |Label { text, value, .. }: &Label| {
            (value.clone().filter(|_| are_numbers), text.to_lowercase(), text.clone())
        };
        let order = (0..labels.len()).sorted_by_cached_key(|&at| rank(&labels[at])).collect_vec();
        let levels = order.iter().map(|&at| labels[at].text.clone()).collect_vec();
        let fits = levels.len() > 1 && states.is_none_or(|count| count == levels.len());
        if fits && !(has_digits && are_numbers) {
            let state = |at: usize| order.iter().take_while(|&&other| other != at).count() as u8;
            return Ok((Variable { name, levels }, (0..labels.len()).map(state).collect()));
        }

        let found = match &levels[..] {
            [only] => format!("`{name}` has only the level {only}"),
            _ => format!("`{name}` has {} levels ({})", levels.len(), listed(&levels)),
        };
        let stray = labels.iter().find(|label| digit(label).is_none_or(|digit| digit >= count));
        if states.is_none() && levels.len() == 1 {
            return Err(labels[0].place.error(format!("{found}; --columns can leave it out")));
        }
        Err(match stray.filter(|_| are_numbers && (count == 2 || has_digits)) {
            Some(Label { text, place, .. }) if count == 2 => {
                place.error(format!("`{text}` is not 0 or 1, and the data is not binary: {found}"))
            }
            Some(Label { text, place, .. }) => place.error(format!(
                "the row is not a joint state: `{name}` has the states 0 to {}, and not `{text}`",
                count - 1
            )),
            None => {
                let cause =
                    format!("{found}, where {count} are needed; --columns can leave it out");
                labels.get(count).unwrap_or(&labels[0]).place.error(cause)
            }
        })
    }
}

/// Warnings for levels that look like slips: two spellings of one level, or a repeated header.
pub(super) fn suspects(variables: &[Variable]) -> Vec<String> {
    let plain =
        |level: &String| level.to_lowercase().replace(' ', "").trim_end_matches('.').to_owned();
    let twins = |Variable { name, levels }: &Variable| {
        let mut pairs = levels.iter().array_combinations();
        let [first, second] = pairs.find(|[first, second]| plain(first) == plain(second))?;
        Some(format!("`{first}` and `{second}` were read as two levels of `{name}`"))
    };
    let has_own_name =
        |Variable { name, levels }: &Variable| levels.len() > 2 && levels.contains(name);
    let has_header = variables.len() > 1 && variables.iter().all(has_own_name);
    let header = has_header
        .then(|| "each variable has its own name as a level; is the header repeated?".into());
    variables.iter().filter_map(twins).chain(header).collect()
}

pub(super) fn missing(cell: Cell, name: &str) -> Error {
    let written = if cell.text.is_empty() { String::new() } else { format!(" (`{}`)", cell.text) };
    let cause = format!(
        "a value is missing in column `{name}`{written}; to drop such rows, add --drop-missing"
    );
    cell.place.error(cause)
}
