//! Proves that a table is in no RBM with m hidden units, from the signs of some 2×2 determinants.
//!
//! A positive determinant of two bits needs a unit whose weights at those bits have equal signs, and a negative one
//! needs a unit with opposite signs. So the bits' columns of signs must differ in certain ways, and m units may have
//! too few columns.
//!
//! See "Signs of pairs" in `docs/certificates-of-models.md`.

use std::cmp::Ordering;

use crate::format::{Rejection, require};
use crate::objects::Table;
use crate::objects::table::matching;

/// Two bits, of which `first` is the earlier, and the sign of one of their determinants.
struct Need {
    first: usize,
    second: usize,
    is_positive: bool,
}

/// The signs of one bit's weights. Columns that are equal or opposite have the same colour.
#[derive(Clone, Copy)]
struct Column {
    colour: usize,
    is_negated: bool,
}

/// Each pattern keeps two bits and fixes the others.
pub fn check(table: &Table, hidden: usize, patterns: &[String]) -> Result<(), Rejection> {
    let need = |pattern: &String| {
        let states = matching(table.n, pattern)?;
        let kept: Vec<usize> = pattern.match_indices('*').map(|(bit, _)| bit).collect();
        require!(
            kept.len() == 2 && states.len() == 4,
            Malformed,
            "{pattern:?} is no square of the cube"
        );
        let p = |corner: usize| &table.entries[states[corner]];
        let sign = (p(0) * p(3)).cmp(&(p(1) * p(2)));
        require!(sign != Ordering::Equal, WrongRefutation, "the determinant at {pattern} is 0");
        Ok(Need { first: kept[0], second: kept[1], is_positive: sign == Ordering::Greater })
    };
    let needs: Vec<Need> = patterns.iter().map(need).collect::<Result<_, Rejection>>()?;
    let can_be_met = match hidden.checked_sub(1) {
        Some(power) => can_extend(&mut Vec::new(), table.n, 1 << power, &needs),
        None => needs.is_empty(),
    };
    require!(!can_be_met, OpenCase, "some signs of the weights give all those determinants");
    Ok(())
}

/// Whether the columns of the first bits can be continued to all n, with so many colours, to meet every need.
fn can_extend(columns: &mut Vec<Column>, n: usize, colours: usize, needs: &[Need]) -> bool {
    crate::pulse::beat();
    let bit = columns.len();
    if bit == n {
        return true;
    }
    // Unused colours are all alike, and so are the two signs of one. So one new column stands for them all.
    let used = columns.iter().map(|column| column.colour + 1).max().unwrap_or(0);
    let old =
        (0..used).flat_map(|colour| [false, true].map(|is_negated| Column { colour, is_negated }));
    let new = (used < colours).then_some(Column { colour: used, is_negated: false });
    // For a bit that is in no need, any one column is as good as another.
    let is_needed = needs.iter().any(|need| need.first == bit || need.second == bit);
    old.chain(new).take(if is_needed { usize::MAX } else { 1 }).any(|own| {
        // Columns of two colours have equal signs at some unit, and opposite signs at another.
        let is_met = |need: &Need| {
            let other = columns[need.first];
            other.colour != own.colour || (other.is_negated == own.is_negated) == need.is_positive
        };
        if !needs.iter().filter(|need| need.second == bit).all(is_met) {
            return false;
        }
        columns.push(own);
        let can = can_extend(columns, n, colours, needs);
        columns.pop();
        can
    })
}
