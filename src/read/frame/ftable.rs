//! R's flat contingency tables, as `print` and `write.ftable` lay them out:
//!
//! ```text
//!           late  no yes
//! rain wind
//! no   no          4  12
//!      yes         8  24
//! ```
//!
//! A label may hold spaces, and one that repeats is left out, so the places on the line tell the columns.

use itertools::Itertools;

use super::lines::{Line, is_comment};
use super::{Across, Cell, Frame, Origin, Place, Rows};
use crate::error::Result;

/// A line's number and characters.
type Spaced = (usize, Vec<char>);

struct Layout {
    lines: Vec<Spaced>,
    /// The first line with a variable across the top.
    top: usize,
    /// The line below those, with the names of the other variables.
    names: usize,
    /// Where each column of labels begins, and then where the names across the top do.
    starts: Vec<usize>,
    /// Where each column of counts ends.
    ends: Vec<usize>,
}

/// Where each word of a line begins and ends.
fn words(line: &[char]) -> Vec<(usize, usize)> {
    let runs = line.iter().enumerate().chunk_by(|(_, c)| c.is_whitespace());
    let words = runs.into_iter().filter(|(is_space, _)| !is_space);
    words
        .filter_map(|(_, run)| run.map(|(at, _)| at).minmax().into_option())
        .map(|(first, last)| (first, last + 1))
        .collect()
}

fn between(line: &[char], start: usize, end: usize) -> String {
    let text: String = line.iter().take(end).skip(start).collect();
    text.trim().trim_matches('"').into()
}

fn layout(lines: &[Line]) -> Option<Layout> {
    let lines = lines.iter().filter(|(_, line)| !line.trim().is_empty() && !is_comment(line));
    let is_indented = |line: &str| line.starts_with("  ");
    lines.clone().take(20).find(|(_, line)| is_indented(line))?;
    let lines = lines.map(|(number, line)| (*number, line.chars().collect_vec())).collect_vec();
    let indent = |line: &Spaced| words(&line.1)[0].0;
    let top = lines.iter().position(|line| indent(line) > 1)?;
    let margin = indent(&lines[top]);
    let names = top + lines[top..].iter().position(|line| indent(line) != margin)?;
    let (name_words, first) = (words(&lines[names].1), &lines.get(names + 1)?.1);

    let counts_start = margin.max(name_words.last()?.1);
    let (labels, counts): (Vec<_>, Vec<_>) =
        words(first).into_iter().partition(|word| word.0 < counts_start);
    let is_number =
        |&(start, end): &(usize, usize)| Cell::of(&between(first, start, end)).float().is_some();
    let is_gap = |at: usize| {
        at == 0 || lines[names..].iter().all(|line| line.1.get(at - 1).is_none_or(|c| *c == ' '))
    };
    let starts = name_words
        .iter()
        .map(|word| word.0)
        .filter(|&start| labels.iter().any(|word| word.0 == start) && is_gap(start));
    let starts = starts.chain([counts.first()?.0.min(counts_start)]).collect_vec();
    let ends = counts.iter().map(|word| word.1).collect_vec();
    // The last variable across the top has a level above each column of counts.
    let levels = words(&lines[names - 1].1);
    let fits = starts[0] == 0
        && ends.len() > 1
        && levels.len() > ends.len()
        && ends.iter().all(|end| levels.iter().any(|word| word.1 == *end))
        && counts.iter().all(is_number)
        && name_words
            .iter()
            .any(|&(start, end)| Cell::of(&between(&lines[names].1, start, end)).float().is_none());
    fits.then_some(Layout { lines, top, names, starts, ends })
}

pub(super) fn begins(lines: &[Line]) -> bool {
    layout(lines).is_some()
}

pub(super) fn frame<'a>(lines: &[Line]) -> Result<Frame<'a>> {
    let crooked = |number| Place::line(number).error("the columns of this ftable do not line up");
    let Layout { lines, top, names, starts, ends } = layout(lines).ok_or_else(|| crooked(1))?;
    let labels = |line: &[char]| {
        starts.iter().tuple_windows().map(|(&start, &end)| between(line, start, end)).collect_vec()
    };
    let repeated = |label: String, above: &mut String| {
        if !label.is_empty() {
            *above = label;
        }
        above.clone()
    };

    let mut warnings = Vec::new();
    let variable = |(number, line): &Spaced| {
        let others = ends.iter().tuple_windows().map(|(&start, &end)| between(line, start, end));
        // The name ends at its closing quote or at a run of spaces. Otherwise only a space parts it from
        // its first level, and it is taken to be one word unless that level comes again.
        let before = between(line, 0, ends[0]);
        let gap = if line.iter().find(|c| **c != ' ') == Some(&'"') { "\" " } else { "  " };
        let (name, first) = before.split_once(gap).unwrap_or_else(|| {
            let gaps = before.match_indices(' ').map(|(at, _)| at).collect_vec();
            let again = gaps.iter().find(|&&at| others.clone().any(|level| level == before[at + 1..]));
            let (name, first) = before.split_at(again.or(gaps.first()).map_or(0, |&at| at));
            if gaps.len() > 1 && again.is_none() {
                warnings.push(format!(
                    "line {number}: `{before}` was read as the name `{name}` and a level; write.ftable would quote them"
                ));
            }
            (name, first)
        });
        let levels = [first.trim().trim_matches('"').to_owned()].into_iter().chain(others);
        let levels = levels.scan(String::new(), |above, level| Some(repeated(level, above)));
        Across { name: name.into(), levels: levels.collect() }
    };
    let across = lines[top..names].iter().map(variable).collect();

    let (mut rows, mut above) = (Rows::new("line"), vec![String::new(); starts.len() - 1]);
    for (number, line) in &lines[names + 1..] {
        let counts = words(line).into_iter().filter(|word| word.0 >= starts[above.len()]);
        let counts = counts.map(|(start, end)| between(line, start, end)).collect_vec();
        if counts.len() != ends.len() || labels(line).last().is_some_and(String::is_empty) {
            return Err(crooked(*number));
        }
        let labels =
            labels(line).into_iter().zip(&mut above).map(|(label, above)| repeated(label, above));
        rows.push(*number, labels.chain(counts));
    }
    let mut header = labels(&lines[names].1);
    header.resize(header.len() + ends.len(), String::new());
    let mut frame = Frame::of_rows(Origin::Text(b' '), header, rows);
    (frame.across, frame.warnings) = (across, warnings);
    Ok(frame)
}
