//! Levels that may be no data. Where a variable may have any number of levels, a slip in a cell or a row of
//! headings makes new ones in silence.

use itertools::Itertools;

use crate::error::{Result, refuse_if};
use crate::model::{Data, Read, Variable, digits, listed};

/// In a smaller sample, many levels occur only once.
const LEAST_SAMPLE: u64 = 30;
const MOST_WARNINGS: usize = 5;

/// Refuses a row that is unlike all others, unless the user says that it `is_all_data`. Returns the warnings.
pub(super) fn check(data: &Data, read: &Read, is_all_data: bool) -> Result<Vec<String>> {
    let size = data.sample_size().filter(|&size| size >= LEAST_SAMPLE).unwrap_or(0) as f64;
    let mut counts = data.levels().iter().map(|&count| vec![0.0; count]).collect_vec();
    for (state, probability) in data.support() {
        let count = probability.to_f64() * size;
        counts
            .iter_mut()
            .zip(digits(state))
            .for_each(|(own, level)| own[usize::from(level)] += count);
    }
    let is_stray = |variable: usize, level: usize| {
        counts[variable].len() > 2 && counts[variable][level].round() == 1.0
    };

    for (state, _) in data.support().filter(|_| !is_all_data) {
        let strays =
            digits(state).enumerate().filter(|&(at, level)| is_stray(at, level.into())).count();
        refuse_if!(
            strays > 1 && 2 * strays > data.bits(),
            "most levels of the row `{}` occur nowhere else; if it is a header, give --header; if it has \
             titles or totals, remove it; and if it is a case, give --observations",
            listed(read.cell(state).map(|(_, level)| level))
        );
    }
    let wider = read.variables.iter().enumerate().filter(|(_, variable)| variable.levels.len() > 2);
    let is_alone = wider.clone().count() == 1 && data.bits() > 2;
    let warning = |(at, Variable { name, levels }): (usize, &Variable)| match (0..levels.len())
        .find(|&level| is_stray(at, level))
    {
        Some(level) => {
            Some(format!("`{}` occurs once, and was read as a level of `{name}`", levels[level]))
        }
        None => is_alone.then(|| {
            let (count, levels) = (levels.len(), listed(levels));
            format!(
                "`{name}` was read with {count} levels ({levels}), and the other variables with two"
            )
        }),
    };
    Ok(wider.filter_map(warning).take(MOST_WARNINGS).collect())
}
