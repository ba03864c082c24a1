//! Flattenings: a table as a matrix, with some bits for the rows and the others for the columns.

use itertools::Itertools;
use rayon::prelude::*;

use crate::cube::bit;
use crate::exact::{Big, Prime, integers, rank};

pub(crate) fn flattening<T: Clone>(table: &[T], axes: &[usize]) -> Vec<Vec<T>> {
    let n = table.len().ilog2() as usize;
    let mut rows = vec![Vec::new(); 1 << axes.len()];
    for (x, entry) in table.iter().enumerate() {
        rows[axes.iter().fold(0, |row, &i| 2 * row + bit(n, x, i) as usize)].push(entry.clone());
    }
    rows
}

/// The choices of axes for the rows that allow a rank above `most`, grouped by their number, from the fewest.
pub(crate) fn row_axes(
    n: usize,
    most: usize,
) -> impl DoubleEndedIterator<Item = impl Iterator<Item = Vec<usize>>> {
    let sizes = (1..=n / 2).filter(move |size| 1 << size > most);
    // Of a square flattening and its transpose, one is enough.
    sizes
        .map(move |size| (0..n).combinations(size).filter(move |axes| 2 * size < n || axes[0] == 0))
}

/// Whether the flattening with these axes as rows has a rank above `most`.
pub(super) fn exceeds(table: &[Big], axes: &[usize], most: usize) -> bool {
    rank(flattening(&integers(table).0, axes), most + 1) > most
}

/// The axes, counted from 1, of a flattening with rank above `most`. Unless `exactly` is set, ranks are
/// taken modulo a prime, which is faster but may miss such a flattening.
pub(super) fn of_rank_above(table: &[Big], most: usize, exactly: bool) -> Option<Vec<usize>> {
    let n = table.len().ilog2() as usize;
    let (entries, _) = integers(table);
    let prime = Prime::LARGE[0];
    let choices = row_axes(n, most).flatten().collect_vec();
    let residues = entries.iter().map(|entry| prime.residue(entry)).collect_vec();
    let found = choices.into_par_iter().find_first(|axes| match exactly {
        true => rank(flattening(&entries, axes), most + 1) > most,
        false => prime.rank(flattening(&residues, axes).into_iter(), most + 1) > most,
    });
    found.map(|axes| axes.iter().map(|axis| axis + 1).collect())
}
