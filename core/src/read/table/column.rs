//! What the rows at hand show of each column.

use itertools::Itertools;

use crate::limits;
use crate::read::frame::{BATCH, Cell, Frame, Row, numbered};

/// How the name of a column of states begins.
const STATE_NAMES: [&str; 6] = ["state", "bits", "pattern", "config", "outcome", "observ"];
/// The names of a column of weights, which may end in `s`.
const WEIGHT_NAMES: [&str; 10] = [
    "weight",
    "count",
    "prob",
    "probability",
    "probabilities",
    "freq",
    "frequency",
    "frequencies",
    "mass",
    "value",
];

/// Below this [`coverage`], rows that never repeat may be observed cases rather than cells of a table.
pub(super) const SPARSE: f64 = 1.0 / 16.0;

#[derive(Clone, Default)]
pub(super) struct Column {
    /// The index of the column in a row.
    pub at: usize,
    /// The name in the header, which is empty if the source gives none.
    pub name: String,
    /// The number of cells that are not missing.
    pub filled: usize,
    /// The distinct cells that are not missing, up to one more than a variable may have levels.
    pub labels: Vec<String>,
    /// How many of the cells are numbers, words, single bits and strings of bits.
    numbers: usize,
    words: usize,
    bits: usize,
    pub states: usize,
    /// The length of the longest string of bits.
    pub width: usize,
    /// Whether some string of bits has a leading zero, which a number would not have.
    pub is_padded: bool,
    /// Whether the cells number the rows from 0 or 1, in any order.
    pub numbers_rows: bool,
}

impl Column {
    pub fn all(frame: &Frame, width: usize) -> Vec<Self> {
        (0..width).map(|at| Self::of(frame, at)).collect()
    }

    pub fn of(frame: &Frame, at: usize) -> Self {
        let name = frame.header.get(at).cloned().unwrap_or_default();
        // pandas gives this name to an index that it reads back as a column.
        let name = if name.starts_with("Unnamed: ") { String::new() } else { name };
        let mut column =
            Self { at, name, numbers_rows: numbers_rows(frame, at), ..Self::default() };
        for cell in frame.rows.column(at).filter(|cell| !cell.is_missing()) {
            if column.labels.len() <= limits::STATES
                && !column.labels.iter().any(|label| label == cell.text)
            {
                column.labels.push(cell.text.into());
            }
            let bits = cell.bits().unwrap_or_default();
            // `1 364` is a count with grouped digits, which is refused later. It is not a label.
            let is_grouped =
                cell.text.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || c == '\'');
            let is_number = is_grouped || cell.is_number();
            column.filled += 1;
            column.numbers += usize::from(is_number);
            column.words += usize::from(!is_number && cell.is_word());
            column.bits += usize::from(bits.len() == 1);
            column.states += usize::from(!bits.is_empty());
            column.width = column.width.max(bits.len());
            column.is_padded |= bits.len() > 1 && bits.starts_with('0');
        }
        column
    }

    // These go by majority, so that one damaged cell does not change the layout but is reported.

    pub fn has_numbers(&self) -> bool {
        2 * self.numbers > self.filled
    }

    pub fn has_words(&self) -> bool {
        2 * self.words > self.filled
    }

    pub fn has_states(&self) -> bool {
        2 * self.states > self.filled
    }

    pub fn is_mostly_bits(&self) -> bool {
        2 * self.bits > self.filled
    }

    pub fn is_bits(&self) -> bool {
        self.bits == self.filled && self.filled > 0
    }

    /// Whether the cells are mostly words, or some have leading zeros, so that they are not weights.
    pub fn is_not_numeric(&self) -> bool {
        let has_leading_zero = |label: &String| {
            label.len() > 1 && label.starts_with('0') && label.parse::<u64>().is_ok()
        };
        self.has_words() || self.is_padded || self.labels.iter().any(has_leading_zero)
    }

    /// Whether its numbers are those that code levels: 0 and 1, 1 and 2, −1 and 1, or a longer run from
    /// −1, 0 or 1 in which one repeats.
    pub fn is_coded(&self) -> bool {
        let code = |label: &String| {
            let value = Cell::of(label).float()?;
            (value.fract() == 0.0 && value.abs() < 100.0).then_some(value as i64)
        };
        let Some(codes) = self.labels.iter().map(code).collect::<Option<Vec<_>>>() else {
            return false;
        };
        match codes.into_iter().sorted().dedup().collect_vec()[..] {
            [0 | 1] | [0 | -1, 1] | [1, 2] => true,
            ref run @ [first @ -1..=1, _, .., last] => {
                last - first + 1 == run.len() as i64 && run.len() < self.filled && run.len() < 10
            }
            _ => false,
        }
    }

    /// Whether the column looks more like a variable than like counts.
    pub fn is_variable(&self) -> bool {
        !self.has_numbers() || self.is_coded() || (self.labels.len() == 2 && self.filled > 3)
    }

    /// Whether the column could hold counts: it has numbers, but not truth values or signed codes.
    pub fn may_count(&self) -> bool {
        let is_no_count = |label: &String| label.starts_with(['-', 'T', 'F', 't', 'f']);
        self.has_numbers() && !(self.is_coded() && self.labels.iter().any(is_no_count))
    }

    pub fn is_whole_numbers(&self) -> bool {
        self.labels.iter().all(|label| Cell::of(label).float().is_none_or(|x| x.fract() == 0.0))
    }

    pub fn longest(&self) -> usize {
        self.labels.iter().map(String::len).max().unwrap_or(0)
    }

    pub fn names_rows(&self) -> bool {
        ["id", "index", "row", "case", "subject", "respondent", "participant"]
            .contains(&self.name.to_lowercase().as_str())
    }

    pub fn names_states(&self) -> bool {
        STATE_NAMES.iter().any(|start| self.name.to_lowercase().starts_with(start))
    }

    pub fn names_weights(&self) -> bool {
        let name = self.name.to_lowercase();
        let mut names = WEIGHT_NAMES.iter().chain(&["proportion"]);
        names.any(|own| name == *own || name.strip_suffix('s') == Some(own))
    }

    /// Whether the name could be that of either the weights or an ordinary variable.
    pub fn may_name_variable(&self) -> bool {
        ["value", "weight", "mass", "frequency", "size"]
            .contains(&self.name.to_lowercase().as_str())
    }

    /// Whether the name is that of a summary of counts, such as `Total`, `pct` or `_freq`.
    pub fn names_summary(&self) -> bool {
        let name = self.name.trim_matches('_').to_lowercase();
        let starts = ["pct", "perc", "prop", "share", "rate", "trials", "freq", "%"];
        Cell::of(&name).says_total()
            || name == "n"
            || starts.iter().any(|start| name.starts_with(start))
    }

    /// Whether the name begins as a name of weights does: `weighted`, `count_2020`, but also `country`.
    pub fn begins_like_weights(&self) -> bool {
        let name = self.name.to_lowercase();
        self.names_weights() || WEIGHT_NAMES.iter().any(|start| name.starts_with(start))
    }
}

/// Whether a column numbers the rows from 0 or 1. If rows are yet to come, any distinct numbers do.
pub(in crate::read) fn numbers_rows(frame: &Frame, at: usize) -> bool {
    let number = |cell: Cell| cell.text.parse::<usize>().ok().filter(|_| !cell.is_padded());
    let numbers: Option<Vec<usize>> = frame.rows.column(at).map(number).collect();
    numbers.is_some_and(|numbers| {
        let count = frame.rows.len();
        let first = numbers.iter().copied().min().unwrap_or(0);
        let is_run = || first < 2 && numbers.iter().all(|&number| number < first + count);
        numbers.len() == count && numbers.iter().all_unique() && (!frame.is_whole() || is_run())
    })
}

/// Whether two of the first rows agree in all these columns.
pub(super) fn repeats<'a>(frame: &'a Frame, columns: impl IntoIterator<Item = &'a Column>) -> bool {
    let columns = columns.into_iter().map(|column| column.at).collect_vec();
    let key = |row: Row<'a>| columns.iter().map(|&at| row.cell(at).text).collect_vec();
    !frame.rows.iter().take(BATCH).map(key).all_unique()
}

/// The share of the joint states of these columns that occur as rows: 1 for a complete table, and near
/// 0 for a list of cases. It is 0 if a joint state repeats, or if one column identifies the rows.
pub(super) fn coverage(frame: &Frame, columns: &[Column]) -> f64 {
    let rows = frame.rows.len();
    let identifies = |column: &Column| {
        let levels = column.labels.len();
        levels > limits::STATES || (levels == rows && rows > 2 && columns.len() > 1)
    };
    if columns.iter().any(identifies) || repeats(frame, columns) {
        return 0.0;
    }
    rows as f64 / columns.iter().map(|column| column.labels.len() as f64).product::<f64>()
}

/// The columns with names such as `x1`…`xn` in the order of their numbers, if those have one stem.
pub(in crate::read) fn by_number<'a, T>(
    columns: &'a [T],
    name: impl Fn(&'a T) -> &'a str,
) -> Vec<&'a T> {
    let named = columns.iter().filter_map(|column| Some((numbered(name(column))?, column)));
    let named = named.sorted_by_key(|((_, number), _)| *number).collect_vec();
    let has_one_stem = named.iter().map(|((stem, _), _)| stem).all_equal();
    named.iter().filter(|_| has_one_stem).map(|(_, column)| *column).collect()
}
