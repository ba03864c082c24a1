//! R's flat contingency tables, as `print` and `write.ftable` lay them out:
//!
//! ```text
//!           late  no yes
//! rain wind
//! no   no          4  12
//!      yes         8  24
//! ```
//!
//! A label may hold spaces, and a repeated label is left out, so only the positions on a line tell
//! the columns apart.

use std::ops::Range;

use itertools::Itertools;

use super::lines::{Line, is_comment};
use super::{Across, Cell, Frame, Origin, Place, Rows};
use crate::error::Result;

/// A line as characters, so that the same index is the same position in every line.
struct AlignedLine {
    number: usize,
    chars: Vec<char>,
}

struct Layout {
    lines: Vec<AlignedLine>,
    /// The index of the first line with a variable across the top.
    top: usize,
    /// The index of the line with the names of the variables down the side.
    names: usize,
    /// Where each column of labels begins, and then where the last of these columns ends.
    starts: Vec<usize>,
    /// Where each column of counts ends.
    ends: Vec<usize>,
}

impl AlignedLine {
    fn words(&self) -> Vec<Range<usize>> {
        let runs = self.chars.iter().enumerate().chunk_by(|(_, c)| c.is_whitespace());
        let words = runs.into_iter().filter(|(is_space, _)| !is_space);
        let bounds = words.filter_map(|(_, run)| run.map(|(at, _)| at).minmax().into_option());
        bounds.map(|(first, last)| first..last + 1).collect()
    }

    /// The text at these positions, without spaces or quotes around it.
    fn text(&self, span: &Range<usize>) -> String {
        let text: String = self.chars.iter().take(span.end).skip(span.start).collect();
        text.trim().trim_matches('"').into()
    }

    /// The text between each two consecutive `bounds`.
    fn fields(&self, bounds: &[usize]) -> Vec<String> {
        bounds.windows(2).map(|pair| self.text(&(pair[0]..pair[1]))).collect()
    }
}

fn layout(lines: &[Line]) -> Option<Layout> {
    let lines = lines.iter().filter(|(_, line)| !line.trim().is_empty() && !is_comment(line));
    lines.clone().take(20).find(|(_, line)| line.starts_with("  "))?;
    let aligned = |line: &Line| AlignedLine { number: line.0, chars: line.1.chars().collect() };
    let lines = lines.map(aligned).collect_vec();
    let indent = |line: &AlignedLine| line.words()[0].start;
    let top = lines.iter().position(|line| indent(line) > 1)?;
    let margin = indent(&lines[top]);
    let names = top + lines[top..].iter().position(|line| indent(line) != margin)?;
    let name_words = lines[names].words();
    let first_row = lines.get(names + 1)?;

    let counts_start = margin.max(name_words.last()?.end);
    let (labels, counts): (Vec<_>, Vec<_>) =
        first_row.words().into_iter().partition(|word| word.start < counts_start);
    // A name may hold spaces too, so a word begins a column only if every row has a gap before it.
    let begins_column = |&at: &usize| {
        let has_gap = |line: &AlignedLine| line.chars.get(at - 1).is_none_or(|c| *c == ' ');
        labels.iter().any(|word| word.start == at)
            && (at == 0 || lines[names..].iter().all(has_gap))
    };
    let starts = name_words.iter().map(|word| word.start).filter(begins_column);
    let starts = starts.chain([counts.first()?.start.min(counts_start)]).collect_vec();
    let ends = counts.iter().map(|word| word.end).collect_vec();
    // The last variable across the top has a level above each column of counts.
    let levels = lines[names - 1].words();
    let fits = starts[0] == 0
        && ends.len() > 1
        && levels.len() > ends.len()
        && ends.iter().all(|end| levels.iter().any(|word| word.end == *end))
        && counts.iter().all(|word| Cell::of(&first_row.text(word)).is_number())
        && name_words.iter().any(|word| !Cell::of(&lines[names].text(word)).is_number());
    fits.then_some(Layout { lines, top, names, starts, ends })
}

pub(super) fn begins(lines: &[Line]) -> bool {
    layout(lines).is_some()
}

pub(super) fn frame<'a>(lines: &[Line]) -> Result<Frame<'a>> {
    let crooked = |number| Place::line(number).error("the columns of this ftable do not line up");
    let Layout { lines, top, names, starts, ends } = layout(lines).ok_or_else(|| crooked(1))?;
    // An empty label repeats the previous one.
    let repeated = |label: String, above: &mut String| {
        if !label.is_empty() {
            *above = label;
        }
        above.clone()
    };

    let mut warnings = Vec::new();
    let variable = |line @ AlignedLine { number, chars }: &AlignedLine| {
        let others = line.fields(&ends);
        // The name ends at its closing quote or at a run of spaces. Otherwise one space separates it
        // from its first level, and the name is taken to be one word unless that level comes again.
        let before = line.text(&(0..ends[0]));
        let gap = if chars.iter().find(|c| **c != ' ') == Some(&'"') { "\" " } else { "  " };
        let (name, first) = before.split_once(gap).unwrap_or_else(|| {
            let gaps = before.match_indices(' ').map(|(at, _)| at).collect_vec();
            let again = gaps.iter().find(|&&at| others.iter().any(|level| *level == before[at + 1..]));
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

    let mut rows = Rows::new("line");
    let mut above = vec![String::new(); starts.len() - 1];
    for line in &lines[names + 1..] {
        let labels = line.fields(&starts);
        let counts = line.words().into_iter().filter(|word| word.start >= starts[above.len()]);
        let counts = counts.map(|word| line.text(&word)).collect_vec();
        if counts.len() != ends.len() || labels.last().is_some_and(String::is_empty) {
            return Err(crooked(line.number));
        }
        let labels =
            labels.into_iter().zip(&mut above).map(|(label, above)| repeated(label, above));
        rows.push(line.number, labels.chain(counts));
    }
    let mut header = lines[names].fields(&starts);
    header.resize(header.len() + ends.len(), String::new());
    Ok(Frame { across, warnings, ..Frame::of_rows(Origin::Text(b' '), header, rows) })
}
