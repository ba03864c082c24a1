//! `independent`.

use super::modes::check_certified_table;
use crate::ask::prelude::*;
use crate::cube::{bit, state};
use crate::exact::check_denominators;
use crate::show::names;

question! {
    /// Are two groups of variables independent, given a third?
    ///
    /// The other variables are summed out.
    pub struct IndependenceQuestion -> IndependenceFinding {
        /// The distribution: a text, CSV, JSON or .npy file, or parity:N.
        table: Table as Argument("TABLE"),
        /// The first group, by names or by numbers counted from 1, such as Sex,Age or 1,2.
        first: Vec<usize> as Argument("FIRST"),
        /// The second group.
        second: Vec<usize> as Argument("SECOND"),
        /// The variables that are given.
        given: Vec<usize> as Flag("BITS") = Vec::new(),
    }

    /// Asks whether `first` and `second` are independent. Set `given` for a condition.
    pub fn new(table: Table, first: Vec<usize>, second: Vec<usize>);

    name: "independence",
    command: "independent",
    topic: Representation,
    example: "parity:4 1 2 --given 3,4",
    has_certificate: true,
}

/// Whether the groups are independent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct IndependenceFinding {
    /// Yes or no.
    pub answer: Decision,
    /// For a no, an equation that fails.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub violation: Option<Dependence>,
}

/// States a, b and c of the three groups, with their bits in the order that the question gives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Dependence {
    /// The state a of the first group.
    pub first: String,
    /// The state b of the second group.
    pub second: String,
    /// The state c of the given variables.
    pub given: String,
    /// p(a, b | c).
    pub joint: Rational,
    /// p(a | c) · p(b | c).
    pub product: Rational,
}

impl IndependenceQuestion {
    fn violation(&self) -> Option<Dependence> {
        let n = self.table.bits();
        let [a, b, c] = self.groups().map(<[usize]>::len);
        let order = [&self.given[..], &self.first, &self.second].concat();
        let mut marginal = vec![Big::default(); 1 << order.len()];
        for (x, weight) in self.table.weights().iter().enumerate() {
            marginal[order.iter().fold(0, |y, i| 2 * y + bit(n, x, i - 1) as usize)] += &weight.0;
        }
        marginal.chunks(1 << (a + b)).enumerate().find_map(|(z, slice)| {
            let rows: Vec<Big> = slice.chunks(1 << b).map(|row| row.iter().sum()).collect();
            let columns: Vec<Big> =
                (0..1 << b).map(|y| slice[y..].iter().step_by(1 << b).sum()).collect();
            let mass: Big = rows.iter().sum();
            let mut cells = (0..1 << a).cartesian_product(0..1 << b).zip(slice);
            let ((x, y), cell) =
                cells.find(|&((x, y), cell)| cell * &mass != &rows[x] * &columns[y])?;
            Some(Dependence {
                first: state(a, x),
                second: state(b, y),
                given: state(c, z),
                joint: Rational(cell / &mass),
                product: Rational(&rows[x] * &columns[y] / (&mass * &mass)),
            })
        })
    }

    fn groups(&self) -> [&[usize]; 3] {
        [&self.first, &self.second, &self.given]
    }
}

impl Ask for IndependenceQuestion {
    fn validate(&self) -> Result<()> {
        check_denominators(self.table.weights())?;
        let n = self.table.bits();
        let bits = self.groups().concat();
        limits::check("the number of bits", n, 1, limits::TABLE_BITS)?;
        let cause =
            match (bits.iter().find(|&i| !(1..=n).contains(i)), bits.iter().duplicates().next()) {
                (Some(bit), _) => format!("the table has the bits 1 to {n}, and no bit {bit}"),
                (_, Some(bit)) => format!("bit {bit} is named twice"),
                _ if self.first.is_empty() || self.second.is_empty() => "a group is empty".into(),
                _ => return Ok(()),
            };
        Err(Error::Input(cause))
    }

    fn check_certified_size(&self) -> Result<()> {
        check_certified_table(&self.table)
    }

    fn search(&self, _: &Job) -> Result<Outcome<IndependenceFinding>> {
        let violation = self.violation();
        let answer = violation.is_none().into();
        let finding = IndependenceFinding { answer, violation };
        if self.check_certified_size().is_err() {
            return Ok(Outcome::exhaustive(finding));
        }
        let [first, second, given] = self.groups().map(|bits| bits.iter().sorted().collect_vec());
        let claim = json!({"table": self.table, "first": first, "second": second, "given": given, "answer": answer});
        Ok(Outcome::proved(finding, Certificate::new("independence", &claim, &json!({}))?))
    }
}

impl Report<IndependenceFinding> for IndependenceQuestion {
    const EXIT: ExitRule<IndependenceFinding> = by_status;

    fn text(&self, found: &IndependenceFinding, read: Option<&Read>) -> String {
        let named =
            names::with_names(read).map(|read| self.groups().map(|bits| names::among(read, bits)));
        let (groups, condition) = match &named {
            None => ("the two groups".into(), String::new()),
            Some(named) => {
                let [first, second, given] = named.each_ref().map(names::of_variables);
                let [first, second] = [first, second].map(|names| {
                    if names.len() == 1 {
                        names.concat()
                    } else {
                        format!("({})", names.join(", "))
                    }
                });
                let comma = if given.is_empty() { "" } else { ", given " };
                (format!("{first} and {second}"), comma.to_owned() + &given.join(", "))
            }
        };
        let Some(at) = &found.violation else {
            return format!("Yes: {groups} are independent{condition}.");
        };
        let state = |group: usize, bits: &String| {
            named
                .as_ref()
                .map_or(bits.clone(), |named| names::levels(&names::cell(&named[group], bits)))
        };
        let given = if at.given.is_empty() {
            String::new()
        } else {
            format!("Given {}, ", state(2, &at.given))
        };
        format!(
            "No: {groups} are not independent{condition}.\n{given}{} and {} have the joint probability {}, but the product of theirs is {}.",
            state(0, &at.first),
            state(1, &at.second),
            at.joint,
            at.product
        )
    }

    fn named(&self, found: &IndependenceFinding, read: &Read) -> Named {
        let [first, second, given] =
            self.groups().map(|bits| Some(names::of_variables(&names::among(read, bits))));
        let violation = found.violation.as_ref().map(|at| {
            let state = [&at.first[..], &at.second, &at.given].concat();
            names::cell(&names::among(read, &self.groups().concat()), &state)
        });
        Named { first, second, given, violation, ..Named::default() }
    }
}
