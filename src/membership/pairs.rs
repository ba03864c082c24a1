//! The signs of the 2×2 determinants of a table, which m hidden units may be unable to give together.
//!
//! `docs/certificates-of-models.md` has the argument, under "Signs of pairs".

use std::cmp::Ordering;

use itertools::Itertools;
use serde::Serialize;

use crate::cube::{Face, state};
use crate::exact::{Big, compare_products};

/// The determinant of two bits, with all others fixed.
#[derive(Clone, Serialize)]
pub(crate) struct Determinant {
    pub face: Face,
    /// 1 or −1.
    pub sign: i8,
    /// The two bits, counted from 0, in order.
    #[serde(skip)]
    axes: [usize; 2],
}

/// Determinants that no RBM with so many hidden units has together, though it could have all but any one.
pub(super) fn refute(table: &[Big], hidden: usize) -> Option<Vec<Determinant>> {
    let n = table.len().ilog2() as usize;
    // With a colour for each bit, every pair can have both signs.
    let colours = 1_usize
        .checked_shl(u32::try_from(hidden.checked_sub(1)?).ok()?)
        .filter(|&colours| colours < n)?;
    let signs = (0..n).array_combinations().cartesian_product([Ordering::Greater, Ordering::Less]);
    let mut needs = signs.filter_map(|(axes, sign)| find(table, axes, sign)).collect_vec();
    if is_colourable(n, colours, &needs) {
        return None;
    }
    // Dropping the later ones first leaves the obstruction among the first bits.
    for at in (0..needs.len()).rev() {
        let dropped = needs.remove(at);
        if is_colourable(n, colours, &needs) {
            needs.insert(at, dropped);
        }
    }
    Some(needs)
}

/// The first determinant of two bits that has this sign.
fn find(table: &[Big], axes: [usize; 2], sign: Ordering) -> Option<Determinant> {
    crate::interrupt::heed();
    let n = table.len().ilog2() as usize;
    let [a, b] = axes.map(|axis| 1 << (n - 1 - axis));
    let has_sign =
        |&x: &usize| compare_products([x, x + a + b, x + a, x + b].map(|y| &table[y])) == sign;
    let corner = (0..table.len()).filter(|x| x & (a | b) == 0).find(has_sign)?;
    let mut face = Face(state(n, corner).into_bytes());
    axes.into_iter().for_each(|axis| face.0[axis] = b'*');
    Some(Determinant { face, sign: sign as i8, axes })
}

/// Whether each bit can have a column of signs that meets the needs. Column 2c + 1 is the negation of column 2c.
fn is_colourable(n: usize, colours: usize, needs: &[Determinant]) -> bool {
    fn extend(
        columns: &mut Vec<usize>,
        colours: usize,
        by_later_bit: &[Option<Vec<&Determinant>>],
    ) -> bool {
        crate::interrupt::heed();
        let Some(needs) = by_later_bit.get(columns.len()) else { return true };
        // For a bit that is in no need, any one column is as good as another.
        let last = if needs.is_some() { 2 * colours - 1 } else { 0 };
        // A positive determinant forbids the other bit's negated column, and a negative one that column itself.
        let forbidden = needs
            .iter()
            .flatten()
            .map(|need| columns[need.axes[0]] ^ usize::from(need.sign > 0))
            .collect_vec();
        let first_unused = columns.iter().map(|column| (column | 1) + 1).max().unwrap_or(0);
        let mut choices = (0..=first_unused.min(last)).rev();
        choices.any(|column| {
            columns.push(column);
            let is_found = !forbidden.contains(&column) && extend(columns, colours, by_later_bit);
            columns.pop();
            is_found
        })
    }
    let of_bit = |bit: usize| {
        let is_needed = needs.iter().any(|need| need.axes.contains(&bit));
        is_needed.then(|| needs.iter().filter(|need| need.axes[1] == bit).collect())
    };
    extend(&mut Vec::new(), colours, &(0..n).map(of_bit).collect_vec())
}
