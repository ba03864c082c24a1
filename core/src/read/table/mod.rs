//! Tables, sets, data matrices and truth tables, as views of a frame. `docs/tables.md` has the rules.
//!
//! The first rows of a frame tell its [`layout`]: a [`list`] of weights, or a [`plan`] that gives its columns
//! their [`roles`]. Then [`tally`] counts the rows, and each view is made from the [`counts`].

mod across;
mod cells;
mod column;
mod counts;
mod cross;
mod interpret;
mod layout;
mod levels;
mod list;
mod margins;
mod options;
mod plan;
mod roles;
mod strays;
mod tally;
mod truth;
mod weights;

pub(super) use cells::MIGHT_BE_STATES;
pub(super) use column::{by_number, numbers_rows};
pub use options::ReadOptions;
pub(super) use options::find;

use itertools::Itertools;

use super::Source;
use crate::cube::{StateSet, TruthTable};
use crate::error::{Error, Result, refuse_if};
use crate::exact::Rational;
use crate::limits;
use crate::model::{Data, Read, Table, Tensor};
use counts::Counts;
use options::{Request, View};

impl Source<'_> {
    /// Reads a table of binary variables. Without `bits`, the source tells how many there are.
    ///
    /// # Errors
    /// If the source holds no table, or can be read in more than one way. The message names the line.
    /// The other views fail in the same cases.
    pub fn table(self, bits: Option<usize>, options: &ReadOptions) -> Result<(Table, Read)> {
        self.view(View::Table, bits, options, |counts| Table::new(counts.table()?))
    }

    /// Reads a table of variables with any numbers of `states`. Without `states`, the source tells them.
    pub fn tensor(self, states: Option<&[usize]>, options: &ReadOptions) -> Result<(Tensor, Read)> {
        states.map(Tensor::size).transpose()?;
        let view = |counts: &Counts| Tensor::new(counts.sizes(), counts.table()?);
        match states {
            Some(states) if states.iter().all(|&count| count == 2) => {
                self.view(View::Table, Some(states.len()), options, view)
            }
            _ => {
                let variables = states.map(<[_]>::len);
                self.read(
                    Request { view: View::Tensor, variables, states, is_strict: false, options },
                    view,
                )
            }
        }
    }

    /// Reads a table or a data matrix, which may have more bits than a table.
    pub fn data(self, bits: usize, options: &ReadOptions) -> Result<(Data, Read)> {
        self.binary_data(bits, false, options)
    }

    /// Where 2ⁿ lines could be weights or states, `prefers_weights` takes them as weights, with a warning.
    #[doc(hidden)]
    pub fn binary_data(
        self,
        bits: usize,
        prefers_weights: bool,
        options: &ReadOptions,
    ) -> Result<(Data, Read)> {
        let view =
            if prefers_weights && bits <= limits::TABLE_BITS { View::Table } else { View::Data };
        self.view(view, Some(bits), options, |counts| counts.data(options.keeps_rows))
    }

    /// Reads a table or a data matrix of so many `variables`, which may have any numbers of `states`. Without
    /// `states`, the source tells them.
    pub fn categorical_data(
        self,
        variables: usize,
        states: Option<&[usize]>,
        options: &ReadOptions,
    ) -> Result<(Data, Read)> {
        let request = Request {
            view: View::Tensor,
            variables: Some(variables),
            states,
            is_strict: true,
            options,
        };
        let (data, mut read) = self.read(request, |counts| counts.data(options.keeps_rows))?;
        if states.is_none() {
            let is_all_data = options.observations || options.header == Some(false);
            read.warnings.extend(self.named(|| strays::check(&data, &read, is_all_data))?);
        }
        Ok((data, read))
    }

    /// Reads binary data if the source can be read so, and otherwise data with more levels. The order matters,
    /// since a column of small counts could also pass for a variable.
    #[doc(hidden)]
    pub fn any_data(
        self,
        variables: usize,
        prefers_weights: bool,
        options: &ReadOptions,
    ) -> Result<(Data, Read)> {
        let read = |source: Source| {
            source.binary_data(variables, prefers_weights, options).or_else(|refusal| match source
                .categorical_data(variables, None, options)
            {
                Ok((data, _)) if data.is_binary() => Err(refusal),
                other => other,
            })
        };
        match self {
            // A pipe can be read only once.
            Self::File(path) if path.as_os_str() == "-" || !path.is_file() => {
                let bytes = super::read_file(path)?;
                self.named(|| read(Source::Bytes(&bytes)))
            }
            _ => read(self),
        }
    }

    /// Reads 2ⁿ values of any sign. A state that is left out has the value 0.
    pub fn values(
        self,
        bits: Option<usize>,
        options: &ReadOptions,
    ) -> Result<(Vec<Rational>, Read)> {
        self.view(View::Values, bits, options, Counts::table)
    }

    /// Reads a set of states. If `bits` is given, the states may have lost their leading zeros.
    pub fn set(self, bits: Option<usize>, options: &ReadOptions) -> Result<(StateSet, Read)> {
        self.view(View::Set, bits, options, |counts| {
            StateSet::new(counts.support().map(|(state, _)| state))
        })
    }

    /// Reads the values of a Boolean function: in order, or each in a row with its inputs.
    pub(super) fn rows_of_a_function(self, options: &ReadOptions) -> Result<(TruthTable, Read)> {
        let mut warning = None;
        let (table, mut read) = self.view(View::TruthTable, None, options, |counts| {
            // A function of no inputs has one value, and no variables to index it by.
            let values = if counts.read.variables.is_empty() {
                vec![Some(counts.read.total.clone())]
            } else {
                counts.dense()?
            };
            truth::refuse_cubes(&counts.read)?;
            let missing = values.iter().positions(Option::is_none).collect_vec();
            warning = missing.first().map(|&first| {
                let (count, first) = (missing.len(), counts.describe(first));
                format!("states without a row are don't-cares: there are {count}, such as {first}")
            });
            let entry = |value: Rational| (value.0 != counts::DONT_CARE).then(|| value.0 != 0);
            Ok(TruthTable::new(values.into_iter().map(|value| value.and_then(entry))))
        })?;
        read.warnings.extend(warning);
        Ok((table, read))
    }

    fn view<T>(
        self,
        view: View,
        bits: Option<usize>,
        options: &ReadOptions,
        make: impl FnOnce(&Counts) -> Result<T>,
    ) -> Result<(T, Read)> {
        let most = match view {
            View::Data => limits::FIT_PARAMETERS,
            View::Set => limits::SET_BITS,
            _ => limits::TABLE_BITS,
        };
        bits.map(|bits| limits::check("the number of bits", bits, 1, most)).transpose()?;
        self.read(Request { view, variables: bits, states: None, is_strict: false, options }, make)
    }

    fn read<T>(
        self,
        request: Request,
        make: impl FnOnce(&Counts) -> Result<T>,
    ) -> Result<(T, Read)> {
        let options = request.options;
        let (has_count, has_across) = (options.count.is_some(), options.across.is_some());
        let has_weights = has_count || has_across || request.needs_values();
        refuse_if!(
            (options.observations && has_weights) || (has_count && has_across),
            "--observations, --count and --across exclude each other, and values are not observations"
        );
        self.named(|| {
            let counts = interpret::counts(self.frame(options.header)?, request)?;
            let sizes = counts.sizes();
            if request.states.is_some_and(|states| states != sizes) {
                let cause =
                    format!("the variables have {sizes:?} states, and not those of --states");
                return Err(Error::Input(cause));
            }
            Ok((make(&counts)?, counts.read))
        })
    }
}
