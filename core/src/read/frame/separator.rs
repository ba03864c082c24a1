//! The mark that separates the cells of a text.

use itertools::Itertools;

use super::lines::{Line, is_comment, without_remark};

/// A semicolon, a tab, a comma, or a space for any white space.
pub(super) fn separator(lines: &[Line], has_tuples: bool) -> u8 {
    let lines = outside_quotes(lines, has_tuples);
    let is_wordless = |line: &str| {
        !line.chars().tuple_windows().any(|(a, b)| a.is_alphabetic() && b.is_alphabetic())
    };
    // Titles may hold any mark. They end before the first line of numbers, or before the middle.
    let is_numbers =
        |line: &String| is_wordless(line) && line.contains(|c: char| c.is_ascii_digit());
    let start = match lines.iter().position(is_numbers) {
        Some(first) if lines[first..].iter().all(|line| is_wordless(line)) => first,
        first => first.unwrap_or(usize::MAX).min(lines.len() / 2),
    };
    let data = &lines[start..];
    let has = |mark: &str| data.iter().any(|line| line.trim().contains(mark));
    // A separator occurs equally often in a header and in each row. A first line with ", " is prose.
    let is_regular = |mark: char| {
        let count = lines.iter().map(|line| line.matches(mark).count()).all_equal_value();
        count.is_ok_and(|count| count > 0) && !lines[0].contains(", ") && !is_numbers(&lines[0])
    };
    // In `000 0,5` spaces separate and the comma is decimal; in `000, 0.5` it is the other way round.
    let is_spaced = |line: &String| {
        let is_one_cell = |word: &str| {
            word.split_once(',').is_none_or(|(whole, rest)| {
                whole.ends_with(|c: char| c.is_ascii_digit())
                    && rest.starts_with(|c: char| c.is_ascii_digit())
                    && !rest.contains(',')
            })
        };
        line.split_whitespace().nth(1).is_some() && line.split_whitespace().all(is_one_cell)
    };
    match [';', '\t', ','].into_iter().find(|&mark| is_regular(mark)) {
        Some(mark) if !has(",\t") => mark as u8,
        _ if has(";") => b';',
        _ if has("\t") && !has(",\t") => b'\t',
        // A single column has no separator, and its labels may hold spaces. A tab leaves them whole.
        _ if !has(",") && is_one_column(data) => b'\t',
        _ if !has(",") || data.iter().all(is_spaced) => b' ',
        _ => b',',
    }
}

/// Whether some lines are one word, and the others are labels such as `New York` or `type 2`.
fn is_one_column(lines: &[String]) -> bool {
    let is_word = |line: &String| line.split_whitespace().count() == 1;
    let is_label = |line: &String| {
        line.trim_start().starts_with(char::is_alphabetic)
            || !line.trim_end().ends_with(|c: char| c.is_ascii_digit())
                && line.contains(char::is_alphabetic)
    };
    lines.iter().skip(1).any(is_word) && lines.iter().all(|line| is_word(line) || is_label(line))
}

/// The records that have content. Inside quotes, only letters and digits are kept.
fn outside_quotes(lines: &[Line], has_tuples: bool) -> Vec<String> {
    let mut records = Vec::new();
    let mut record = String::new();
    let mut quoted = false;
    for (_, line) in lines {
        if !quoted && is_comment(line) {
            continue;
        }
        let mut previous = ' ';
        let mut bracketed = false;
        for c in without_remark(line).chars() {
            if c == '"' && previous != '\\' {
                // Inside a cell, as in `5"`, a quote opens nothing.
                quoted = !quoted && " \t,;\"".contains(previous);
            } else if !(quoted || bracketed) || c.is_alphanumeric() {
                record.push(c);
            }
            // The commas of a state such as `(0,1,1)` separate no cells.
            bracketed = (bracketed && "01, ".contains(c)) || (c == '(' && has_tuples);
            previous = c;
        }
        if !quoted {
            records.push(std::mem::take(&mut record));
        }
    }
    records.retain(|record| record.contains(|c: char| !c.is_whitespace() && !",;".contains(c)));
    records
}
