//! A row a line, as in text, CSV, R's matrices, and Markdown and LaTeX tables.

use itertools::Itertools;

use super::{has_numbers, without_comment};
use crate::error::Result;
use crate::read::frame::{Cell, Frame, HEADER_OR_DATA, Origin, Place, Rows, Splitter};

/// A frame for each run of rows between blank lines and titles. `header` is whether a first row
/// `0,1,2,…` is a header, if the user has said.
pub(super) fn frames<'a>(text: &str, header: Option<bool>) -> Result<Vec<Frame<'a>>> {
    let mut numeric_lines = text.lines().map(without_comment).filter(|data| has_numbers(data));
    let has_decimal_commas = numeric_lines.all(allows_decimal_commas);
    let mut splitters = [b';', b'&', b'|', b',', b' '].map(|mark| (mark, Splitter::new(mark)));

    let mut frames: Vec<Frame> = Vec::new();
    let mut headers: Vec<Vec<String>> = Vec::new();
    // Whether the next row continues the last frame.
    let mut is_open = false;
    for (number, line) in (1..).zip(text.lines()) {
        let place = Place::line(number);
        let data = without_comment(line).trim_end().trim_end_matches(['\\', ';']);
        let data = data.trim_start().strip_prefix('|').unwrap_or(data);
        let is_matrix_header = data.trim_start().starts_with("[,");
        if is_matrix_header && !data.trim_start().starts_with("[,1]") {
            return Err(place.error("R has wrapped this matrix; save it with write.csv"));
        }
        let data = if is_matrix_header {
            data.replace("[,", "V").replace(']', "")
        } else {
            without_label(data).into()
        };
        let separates = |mark: u8| {
            mark == b' ' || data.contains(mark as char) && !(mark == b',' && has_decimal_commas)
        };
        let (mark, splitter) =
            splitters.iter_mut().find(|(mark, _)| separates(*mark)).expect("spaces separate");
        // A quote that is left open ends with its line.
        let cells = splitter.split(number, &data, || Ok(Some((number, "\"".into()))))?.cells();
        let mut cells =
            cells.into_iter().map(|cell| cell.trim_matches(['\'', '$']).to_owned()).collect_vec();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        let unnamed = cells.iter().take_while(|cell| cell.is_empty()).count();
        let has_index = unnamed > 0 || data.starts_with('\t') && data.trim().contains('\t');
        cells.drain(..unnamed);

        // Between plain spaces, `0 1 2` is a plane unless something else suggests a header.
        let is_tabular =
            *mark != b' ' || data.contains('\t') || (data.starts_with("  ") && has_index);
        let is_positions = frames.is_empty()
            && cells.len() > 2 - usize::from(has_index)
            && (is_tabular || header.is_some())
            && (0..).zip(&cells).all(|(position, cell)| *cell == position.to_string());
        if is_positions && !has_index && header.is_none() {
            return Err(place.error(format!("this row {HEADER_OR_DATA}")));
        }
        let is_labelled = cells.len() > 2
            && (*mark != b' ' || data.starts_with('"'))
            && cells[1..].iter().all(|cell| Cell::of(cell).is_number());
        let is_header = is_positions && (has_index || header == Some(true));
        if is_header || !(has_numbers(&data) || is_labelled) {
            // Comments and LaTeX's rules do not end a frame.
            if line.trim().is_empty() || data.trim_start().starts_with(|c| c != '\\') {
                is_open = false;
            }
            let is_latex = data.trim_start().starts_with('\\');
            if is_header || (data.contains(char::is_alphabetic) && !is_latex) {
                headers.push(has_index.then(String::new).into_iter().chain(cells).collect());
            }
            continue;
        }
        if data.contains('=') {
            return Err(place.error(
                "a row has no `=`; for rows that mean a·x = b, leave it out and give --rhs",
            ));
        } else if !std::mem::replace(&mut is_open, true) {
            // A header still applies if a title stands between it and the rows.
            let is_near =
                |header: &&Vec<String>| header.len().abs_diff(cells.len()) < 2 && header.len() > 1;
            let fitting =
                || headers.iter().rfind(|header| *mark != b' ' && header.len() == cells.len());
            let header = headers.last().filter(is_near).or_else(fitting).or(headers.last());
            let header = header.cloned().unwrap_or_default();
            let mut frame = Frame::of_rows(Origin::Text(*mark), header, Rows::new("line"));
            frame.quoted = data.trim_start().starts_with('"') && !data.ends_with('"');
            frames.push(frame);
        }
        frames.last_mut().expect("a frame is open").rows.push(number, cells);
    }
    frames.iter_mut().for_each(Frame::drop_totals);
    Ok(frames)
}

/// In `1 0,5` and `1;0,5` the comma is decimal, whereas in `1, 0.5` and `1,0.5` it separates.
fn allows_decimal_commas(data: &str) -> bool {
    let words = without_label(data).split([' ', '\t', ';']).filter(|word| !word.is_empty());
    let words = words.collect_vec();
    let is_one_cell =
        |word: &&str| word.trim_matches(',') == *word && word.matches(',').count() < 2;
    (words.len() > 1 && words.iter().all(is_one_cell)) || data.trim_start().starts_with("[,")
}

/// A row without its label, such as `H1:` or R's `[1,]`.
fn without_label(data: &str) -> &str {
    let Some((label, rest)) = data.trim_start().split_once([' ', '\t']) else { return data };
    let is_total = Cell::of(label.trim_end_matches(':')).says_total();
    let is_name = label.ends_with(':') && !is_total && !label.contains([',', ';']);
    if is_name || is_matrix_label(label) { rest } else { data }
}

/// Whether the word is R's label of a row or a column, such as `[1,]` or `[,2]`.
pub(super) fn is_matrix_label(word: &str) -> bool {
    let inner = word.strip_prefix('[').and_then(|word| word.strip_suffix(']'));
    inner.is_some_and(|inner| {
        inner.contains(',') && inner.trim_matches(',').parse::<usize>().is_ok()
    })
}

/// A warning if a line of text with a digit stands right below the last row. It may be one more plane.
pub(super) fn stray_plane(text: &str) -> Option<String> {
    let lines = text.lines().map(without_comment).collect_vec();
    let below = lines.iter().rposition(|data| has_numbers(data))? + 1;
    let is_text = |data: &&&str| data.trim_start().starts_with(char::is_alphabetic);
    let data = lines.get(below).filter(is_text)?;
    let cause = "was skipped as text; if it is a plane, write its numbers alone";
    data.contains(|c: char| c.is_ascii_digit()).then(|| format!("line {} {cause}", below + 1))
}
