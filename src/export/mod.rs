//! A model as a script for a computer algebra system. Each system has a template in this folder.

mod inequalities;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::cube::{bit, state};
use crate::membership::{flattening, row_axes};
use crate::model::Model;
use inequalities::Clause;

/// A computer algebra system for which `export` writes a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum AlgebraSystem {
    /// Macaulay2.
    Macaulay2,
    /// Singular.
    Singular,
    /// SageMath.
    Sage,
}

/// The probability of a state, as `holds` names it.
fn probability(n: usize, x: usize) -> String {
    format!("p{}", state(n, x))
}

/// The names of the parameters, and a multiple of each probability as a polynomial in them.
fn parametrisation(model: Model) -> (Vec<String>, Vec<String>) {
    let (n, size) = model.sizes();
    // A row is a coefficient and the stem of its odds. The number of the bit, a single digit, ends each name.
    let mut rows = (1..=size).map(|j| (format!("c{j}"), format!("w{j}"))).collect_vec();
    if !model.is_mixture() {
        rows.insert(0, ("a".into(), "b".into()));
    }
    let names = |(coefficient, stem): &(String, String), x: usize| {
        let odds = (0..n).filter(|&i| bit(n, x, i) == 1).map(|i| format!("{stem}{}", i + 1));
        [coefficient.clone()].into_iter().chain(odds).collect_vec()
    };
    let entry = |x: usize| {
        let mut monomials = rows.iter().map(|row| names(row, x).join("*"));
        match model.is_mixture() {
            true => monomials.join(" + "),
            false => monomials
                .next()
                .into_iter()
                .chain(monomials.map(|unit| format!("(1 + {unit})")))
                .join("*"),
        }
    };
    (
        rows.iter().flat_map(|row| names(row, (1 << n) - 1)).collect(),
        (0..1 << n).map(entry).collect(),
    )
}

/// The flattenings that have more rows than the model has products, each as a matrix of probabilities.
fn flattenings(model: Model) -> Vec<Vec<Vec<String>>> {
    let n = model.visible();
    let names = (0..1 << n).map(|x| probability(n, x)).collect_vec();
    row_axes(n, model.products()).flatten().map(|axes| flattening(&names, &axes)).collect()
}

impl AlgebraSystem {
    fn template(self) -> &'static str {
        match self {
            Self::Macaulay2 => include_str!("template.m2"),
            Self::Singular => include_str!("template.sing"),
            Self::Sage => include_str!("template.sage"),
        }
    }

    fn comment(self) -> &'static str {
        match self {
            Self::Macaulay2 => "--",
            Self::Singular => "//",
            Self::Sage => "#",
        }
    }

    fn brackets(self) -> [&'static str; 2] {
        match self {
            Self::Macaulay2 => ["{", "}"],
            Self::Singular => ["list(", ")"],
            Self::Sage => ["[", "]"],
        }
    }

    fn list(self, items: impl IntoIterator<Item = String>) -> String {
        let [open, close] = self.brackets();
        format!("{open}{}{close}", items.into_iter().join(", "))
    }

    /// A list with a line for each item.
    fn long_list(self, items: impl IntoIterator<Item = String>) -> String {
        let [open, close] = self.brackets();
        format!("{open}{}{close}", items.into_iter().map(|item| format!("\n  {item}")).join(","))
    }

    /// The script for a model within the limits of `export`.
    pub(crate) fn script(self, model: Model) -> String {
        let n = model.visible();
        let (parameters, entries) = parametrisation(model);
        let matrix = |rows: Vec<Vec<String>>| match self {
            Self::Singular => format!(
                "matrix(ideal({}), {}, {})",
                rows.concat().join(", "),
                rows.len(),
                rows[0].len()
            ),
            _ => format!("matrix({})", self.list(rows.into_iter().map(|row| self.list(row)))),
        };
        let clause = |Clause { least, choices }: Clause| {
            let choices = choices.into_iter().map(|choice| self.list(choice));
            self.list([least.to_string(), self.list(choices)])
        };
        let (remarks, clauses) = inequalities::known(model);
        let formula = match model.is_mixture() {
            true => {
                "Each probability is a sum over the products j of cj times the odds wji of the bits i that are 1."
            }
            false => {
                "Each probability is a times the odds bi, times 1 + cj*(the weights wji) for each hidden unit j, over the bits i that are 1."
            }
        };
        let remarked = |lines: Vec<&str>| {
            lines.iter().map(|line| format!("{} {line}", self.comment())).join("\n")
        };
        let hypersurface = (model == Model::Rbm { visible: 4, hidden: 2 })
            .then_some("The ideal has one generator, of degree 110 (Cueto, Tobis and Yu, arXiv 1006.1384), so the elimination will not end.");
        let fields = [
            ("@MODEL@", model.to_string()),
            ("@ABOUT@", remarked([formula].into_iter().chain(hypersurface).collect())),
            ("@PARAMETERS@", parameters.join(", ")),
            ("@PROBABILITIES@", (0..1 << n).map(|x| probability(n, x)).join(", ")),
            ("@TABLE@", self.long_list(entries)),
            ("@PRODUCTS@", model.products().to_string()),
            ("@FLATTENINGS@", self.long_list(flattenings(model).into_iter().map(matrix))),
            ("@SOURCES@", remarked(remarks)),
            ("@INEQUALITIES@", self.long_list(clauses.into_iter().map(clause))),
        ];
        fields
            .iter()
            .fold(self.template().into(), |script, (field, text)| script.replace(field, text))
    }
}
