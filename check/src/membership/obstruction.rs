//! Evidence that a table is not in the closure of a model.

use serde::{Deserialize, Serialize};

use super::Theorems;
use crate::code::{Property, Refutation, STRONG_MODES};
use crate::member::{EQUALITY, INEQUALITIES, check_signs};
use crate::rejection::{Fault, Rejection, require};
use crate::table::{Table, axes};
use crate::words::{Model, Words};
use crate::{modes, supports};

const SUPERMODULAR: &str = "A mixture of two products is log-supermodular once some bits are negated (Allman, Rhodes, Sturmfels and Zwiernik, 2015, Theorem 1.1).";

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Obstruction {
    /// The flattening with these bits as rows has a rank above the number of products.
    Flattening(Vec<usize>),
    /// So has the number of strong modes.
    StrongModes,
    /// No zonoset meets the orthants of all the strong modes.
    Zonoset(Refutation),
    Support(supports::Evidence),
    /// The signs of the six determinants of a table of three bits.
    Signs([i8; 6]),
    /// States x, y, u, v with p(x)p(y) > p(u)p(v). For each choice of the bits to negate, one of
    /// these has u and v as the meet and the join of x and y.
    Violations(Vec<[usize; 4]>),
    /// The obstruction of a face or, for the mixtures that hold the model, of a marginal.
    Face(String, Box<Obstruction>),
}

impl Obstruction {
    pub fn check(&self, table: &Table, model: Model) -> Result<Theorems, Rejection> {
        let (n, products) = (table.n, model.products());
        model.check_sizes(n)?;
        match (self, model) {
            (Self::Flattening(bits), _) => {
                let rank = table.flattening_rank(&axes(n, bits)?, products.saturating_add(1));
                require!(rank > products, WrongRefutation, "the flattening has rank {rank}");
                Ok(vec![])
            }
            (Self::StrongModes, _) => {
                let count = modes::of(&table.entries, true).len();
                require!(count > products, WrongRefutation, "there are {count} strong modes");
                Ok(vec![STRONG_MODES])
            }
            (Self::Zonoset(refutation), Model::Rbm(m)) => {
                let set = Words { n, list: modes::of(&table.entries, true) };
                require!(!set.list.is_empty(), WrongRefutation, "there is no strong mode");
                refutation.check(&set, m, Property::Sm)
            }
            (Self::Support(evidence), _) => {
                let (attained, theorems) =
                    evidence.decide(&Words { n, list: table.support() }, model)?;
                require!(!attained, WrongRefutation, "the support is attained");
                Ok(theorems)
            }
            (Self::Signs(signs), Model::Rbm(..=2) | Model::Mixture(..=3)) if n == 3 => {
                check_signs(
                    &table.entries.iter().cloned().map(Into::into).collect::<Vec<_>>(),
                    signs,
                )?;
                let mixture = matches!(model, Model::Mixture(_));
                Ok([INEQUALITIES].into_iter().chain(mixture.then_some(EQUALITY)).collect())
            }
            (Self::Violations(violations), _) if products <= 2 => {
                check_violations(table, violations).map(|()| vec![SUPERMODULAR])
            }
            (Self::Face(pattern, rest), _) => {
                let model = if pattern.contains('+') { Model::Mixture(products) } else { model };
                rest.check(&table.face(pattern)?, model)
            }
            _ => {
                Err(Rejection::new(Fault::WrongRefutation, "the obstruction is for another model"))
            }
        }
    }
}

fn check_violations(table: &Table, violations: &[[usize; 4]]) -> Result<(), Rejection> {
    let p = &table.entries;
    for &[x, y, u, v] in violations {
        require!(x | y | u | v < p.len(), Malformed, "a violation has no such state");
        require!(&p[x] * &p[y] > &p[u] * &p[v], WrongRefutation, "{x} and {y} violate nothing");
    }
    for flips in 0..p.len() {
        let applies = |&[x, y, u, v]: &[usize; 4]| {
            let [x, y, u, v] = [x, y, u, v].map(|state| state ^ flips);
            [(u, v), (v, u)].contains(&(x & y, x | y))
        };
        require!(violations.iter().any(applies), OpenCase, "negating {flips:b} is not refuted");
    }
    Ok(())
}
