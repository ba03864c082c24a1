//! Counting the rows of a frame, in memory that grows with the cells of the table and not with the rows.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::counts::{Counts, describe, weight, word};
use super::levels::{Levels, missing, suspects};
use super::options::{Request, View, quoted};
use super::plan::{Key, Plan, Weights, doubt};
use crate::error::{Error, Result, refuse_if};
use crate::exact::Rational;
use crate::model::Read;
use crate::read::frame::{Cell, Frame, Numbers, Origin, Place, Row};

pub(super) struct Tally<'a> {
    plan: Plan,
    request: Request<'a>,
    variables: Vec<Levels>,
    /// The indices in `variables` of those that the user asks for.
    chosen: Vec<usize>,
    /// The index in `sums` of each joint state, which is given by the numbers of its labels.
    cells: FxHashMap<Box<[u8]>, usize>,
    sums: Vec<Sum>,
    /// The first joint state to get a second weight, as an index in `sums`, and the row that gave it.
    repeat: Option<(usize, Place)>,
    numbers: Numbers,
    dropped: usize,
    /// The line and the index in `sums` of each row or count so far, if they are kept. A dropped row has no index.
    rows: Option<Vec<(usize, Option<usize>)>>,
    /// Whether a state may lack its leading zeros, as after a spreadsheet.
    pads_states: bool,
}

/// What the rows with one joint state add up to. Cases are counted apart, since integers are faster.
struct Sum {
    cases: i64,
    weight: Rational,
    first: Place,
}

impl<'a> Tally<'a> {
    pub fn new(frame: &Frame, mut plan: Plan, request: Request<'a>) -> Result<Self> {
        let names = plan.names();
        let order = plan.order();
        let ordered = order.iter().map(|&at| names[at].clone()).collect_vec();
        let chosen = request.choose(&ordered, frame.place())?;
        let chosen = chosen.into_iter().map(|at| order[at]).collect_vec();
        if let Some(name) = chosen.iter().map(|&at| &names[at]).duplicates().next() {
            let cause =
                format!("two columns are named `{name}`; if it has no header, give --no-header");
            return Err(frame.place().error(cause));
        }
        // A column that is not asked for is never looked at, but a whole state has to be read in full.
        let mut names = names.into_iter().enumerate();
        let mut kept = Vec::new();
        let mut variables = Vec::new();
        plan.keys.retain(|key| {
            let before = kept.len();
            for (digit, (at, name)) in names.by_ref().take(key.variables()).enumerate() {
                match key {
                    Key::State { states, .. } => {
                        variables.push(Levels::of_digits(name, states[digit]))
                    }
                    _ if chosen.contains(&at) => variables.push(Levels::new(name)),
                    _ => {
                        plan.skipped.push(name);
                        continue;
                    }
                }
                kept.push(at);
            }
            kept.len() > before
        });
        // The names that remain are those of the variables across the top.
        for (at, name) in names {
            kept.push(at);
            variables.push(Levels::new(name));
        }
        let chosen = chosen.iter().filter_map(|at| kept.binary_search(at).ok()).collect();

        let mut states = plan.keys.iter().filter(|key| matches!(key, Key::State { .. }));
        let is_padded = states.any(|key| frame.rows.column(key.at()).any(Cell::is_padded));
        let pads_states = match (request.view, frame.origin) {
            (_, Origin::Memory) if is_padded || frame.quoted => false,
            (View::Set, _) if is_padded => false,
            _ if plan.width.is_none() && frame.rows.len() > 1 => false,
            (View::Set, _) => request.variables.is_some(),
            _ => true,
        };
        Ok(Self {
            plan,
            request,
            variables,
            chosen,
            cells: FxHashMap::default(),
            sums: Vec::new(),
            repeat: None,
            numbers: Numbers::default(),
            dropped: 0,
            rows: request.options.keeps_rows.then(Vec::new),
            pads_states,
        })
    }

    /// Counts the rows at hand.
    pub fn add(&mut self, frame: &Frame) -> Result<()> {
        // The plan is moved out for the loop, so that `add_row` can borrow the rest mutably.
        let plan = std::mem::take(&mut self.plan);
        let mut labels = Vec::new();
        for row in frame.rows.iter().skip(plan.skips_first.into()) {
            match plan.width {
                None => {
                    (0..row.len()).try_for_each(|at| self.add_row(&plan, row.only(at), &mut labels))
                }
                Some(width) if row.len() == width => self.add_row(&plan, row, &mut labels),
                Some(width) => Err(self.ragged(&plan, row, width)),
            }?;
        }
        self.plan = plan;
        Ok(())
    }

    fn add_row(&mut self, plan: &Plan, row: Row, labels: &mut Vec<u8>) -> Result<()> {
        let drops_missing = self.request.options.drop_missing;
        if drops_missing && plan.keys.iter().any(|key| row.cell(key.at()).is_missing()) {
            self.drop_row(row.place);
            return Ok(());
        }
        labels.clear();
        for key in &plan.keys {
            let cell = row.cell(key.at());
            match key {
                Key::State { states, .. } => labels.extend(self.digits(cell, states)?),
                Key::Variable { .. } => labels.push(self.variables[labels.len()].number(cell)?),
            }
        }
        match &plan.weights {
            Weights::One => self.sum(labels, row.place).cases += 1,
            Weights::Column { at, name } => {
                let cell = row.cell(*at);
                if cell.is_missing() && drops_missing {
                    self.drop_row(row.place);
                    return Ok(());
                } else if cell.is_missing() && !name.is_empty() {
                    let cause = format!(
                        "a weight is missing, or not finite, in column `{name}`; to drop such rows, add --drop-missing"
                    );
                    return Err(row.place.error(cause));
                }
                self.add_weight(labels, cell)?;
            }
            Weights::Across { start, variables } => {
                let side = labels.len();
                for at in 0..variables[0].levels.len() {
                    let levels = variables.iter().map(|variable| Cell {
                        text: variable.levels.get(at).map_or("", String::as_str),
                        place: row.place,
                    });
                    let cell = row.cell(start + at);
                    if drops_missing && levels.clone().any(Cell::is_missing) {
                        self.dropped += usize::from(cell.float() != Some(0.0));
                        continue;
                    } else if cell.is_missing() {
                        let column = levels.map(|level| level.text).join(", ");
                        let cause = format!(
                            "a weight is missing in column `{column}`; for no cases, write 0"
                        );
                        return Err(row.place.error(cause));
                    }
                    labels.truncate(side);
                    for (level, variable) in levels.zip(&mut self.variables[side..]) {
                        labels.push(variable.number(level)?);
                    }
                    self.add_weight(labels, cell)?;
                }
            }
        }
        Ok(())
    }

    fn add_weight(&mut self, labels: &[u8], cell: Cell) -> Result<()> {
        let weight = weight(&mut self.numbers, cell, self.request.view)?;
        if let (None, Some(&at)) = (self.repeat, self.cells.get(labels)) {
            self.repeat = Some((at, cell.place));
        }
        self.sum(labels, cell.place).weight.0 += weight.0;
        Ok(())
    }

    fn sum(&mut self, labels: &[u8], place: Place) -> &mut Sum {
        let at = self.cells.get(labels).copied().unwrap_or_else(|| {
            self.cells.insert(labels.into(), self.sums.len());
            self.sums.push(Sum { cases: 0, weight: Rational::default(), first: place });
            self.sums.len() - 1
        });
        self.rows.iter_mut().for_each(|rows| rows.push((place.number, Some(at))));
        &mut self.sums[at]
    }

    fn drop_row(&mut self, place: Place) {
        self.dropped += 1;
        self.rows.iter_mut().for_each(|rows| rows.push((place.number, None)));
    }

    /// The digits of a state. A spreadsheet drops all leading zeros or none, so `01` is never `001`.
    fn digits(&self, cell: Cell, states: &[usize]) -> Result<Vec<u8>> {
        let count = states.len();
        let text = cell.text;
        let are_bits = states.iter().all(|&states| states == 2);
        let written = if are_bits { cell.bits() } else { Some(text.trim_matches('\'').into()) };
        let written = written.unwrap_or_default();
        let lost = count.saturating_sub(written.len());
        let digit = |(c, &states): (char, &usize)| {
            c.to_digit(36).filter(|&digit| (digit as usize) < states)
        };
        let digits = std::iter::repeat_n('0', lost).chain(written.chars()).zip(states).map(digit);
        let digits: Option<Vec<u8>> = digits.map(|digit| Some(digit? as u8)).collect();
        let is_whole =
            written.len() == count || (lost > 0 && self.pads_states && !cell.is_padded());
        let cause = match digits {
            _ if cell.is_missing() => return Err(missing(cell, "state")),
            Some(digits) if is_whole && !written.is_empty() => return Ok(digits),
            _ if !are_bits => {
                format!("`{text}` is not a joint state of variables with {states:?} states")
            }
            _ if self.request.view == View::Set && !written.is_empty() => format!(
                "the words have unequal length: `{text}` has not the length {count}; if leading zeros were lost, give --bits"
            ),
            _ => format!("`{text}` is not a state of {count} bits"),
        };
        Err(cell.place.error(cause))
    }

    /// The error for a row that does not have `width` cells.
    fn ragged(&self, plan: &Plan, row: Row, width: usize) -> Error {
        let found = format!("it has {} entries, where the rows need {width}", row.len());
        row.place.error(match plan.weights {
            Weights::Column { at, .. } if at + 1 == width && row.len() == at => {
                format!("a weight is missing, or another value: {found}")
            }
            Weights::Column { at, .. } if at + 1 == width && row.len() > width => {
                let text = row.cells().skip(at).map(|cell| cell.text).join(" ");
                let cell = Cell { text: &text, place: row.place };
                if let (true, Err(error)) = (cell.is_date(), Numbers::default().read(cell)) {
                    return error;
                }
                format!("`{text}` is not one weight: {found}")
            }
            _ if self.request.view == View::Set => {
                format!("the words have unequal length: {found}")
            }
            _ => found,
        })
    }

    pub fn finish(self, frame: &Frame) -> Result<Counts> {
        let Self { mut plan, request, chosen, sums, dropped, mut rows, .. } = self;
        self.numbers.check_marks(frame.origin, request.view != View::Values)?;
        refuse_if!(sums.is_empty(), "every line has a missing value");
        if let (Some(line), Weights::One) = (frame.rows.blank_lines.first(), &plan.weights) {
            let blanks = frame.rows.blank_lines.iter().map(|&line| (line, None));
            rows = rows.map(|rows| rows.into_iter().merge(blanks).collect());
            plan.warnings.push(format!(
                "line {line}: rows with no value at all, such as this, were not counted as cases"
            ));
        }
        if let Some(line) = frame.rows.doubtful_comment {
            let message = format!(
                "line {line}: this may be a comment or a row; put a space after the `#`, or quote the first cell"
            );
            doubt(&mut plan.warnings, !frame.rows.column(0).any(Cell::is_word), message)?;
        }
        let mut read =
            Read { skipped: plan.skipped, warnings: plan.warnings, dropped, ..Read::default() };
        let mut states_of_labels = Vec::new();
        for (at, levels) in self.variables.into_iter().enumerate() {
            let (variable, states) = match chosen.iter().position(|&own| own == at) {
                Some(place) => levels.variable(request.states_of(place), plan.has_digits)?,
                None => levels.unordered(),
            };
            read.variables.push(variable);
            states_of_labels.push(states);
        }
        let mut states = vec![0; sums.len() * read.variables.len()];
        for (labels, at) in self.cells {
            for (variable, &label) in labels.iter().enumerate() {
                states[at * labels.len() + variable] =
                    states_of_labels[variable][usize::from(label)];
            }
        }
        if let Weights::Column { name, .. } = &plan.weights {
            read.count = Some(name.clone()).filter(|name| !name.is_empty());
        }

        let options = request.options;
        let adds_up =
            !request.needs_values() && (options.count.is_some() || !options.columns.is_empty());
        if let Some((at, place)) = self.repeat.filter(|_| !adds_up) {
            let state = states.chunks(read.variables.len()).nth(at).unwrap_or_default();
            let hint = match read.count.as_deref().filter(|_| !request.needs_values()).map(quoted) {
                Some(name) => format!(
                    "; such rows may be added up (--count {name}), or be cases (--observations)"
                ),
                None => String::new(),
            };
            let cell = describe(&read, &word(state));
            let first = sums[at].first;
            return Err(place.error(format!("{cell} is repeated; it is also at {first}{hint}")));
        }
        let weights =
            sums.into_iter().map(|sum| Rational(sum.weight.0 + Rational::from(sum.cases).0));
        let weights = weights.collect_vec();
        read.total = crate::exact::sum(&weights);
        let rows = rows.map(|rows| rows.into_iter().map(|(_, cell)| cell).collect());
        let mut counts = Counts { read, states, weights, rows }.select(&chosen, request)?;
        counts.read.warnings.extend(suspects(&counts.read.variables));
        Ok(counts)
    }
}
