//! A row a line, as in text, CSV, R's matrices, and Markdown and LaTeX tables.

use itertools::Itertools;

use super::{has_numbers, without_comment};
use crate::error::Result;
use crate::read::frame::{Cell, EITHER, Frame, Origin, Place, Rows, Splitter};

/// A frame for each run of rows between blank lines and titles. `header` settles a row `0,1,2,…`.
pub(super) fn frames<'a>(text: &str, header: Option<bool>) -> Result<Vec<Frame<'a>>> {
    let lines =
        || (1..).zip(text.lines()).map(|(number, line)| (number, line, without_comment(line)));
    // In `1 0,5` and `1;0,5` the comma is decimal; in `1, 0.5` and `1,0.5` it separates.
    let has_decimal_commas = lines().filter(|line| has_numbers(line.2)).all(|(.., data)| {
        let words = without_label(data)
            .split([' ', '\t', ';'])
            .filter(|word| !word.is_empty())
            .collect_vec();
        let is_whole =
            |word: &&str| word.trim_matches(',') == *word && word.matches(',').count() < 2;
        words.len() > 1 && words.iter().all(is_whole) || data.trim_start().starts_with("[,")
    });
    let mut splitters = [b';', b'&', b'|', b',', b' '].map(|mark| (mark, Splitter::new(mark)));

    let (mut frames, mut headers) = (Vec::<Frame>::new(), Vec::<Vec<String>>::new());
    let mut is_open = false;
    for (number, line, data) in lines() {
        let place = Place::line(number);
        let data = data.trim_end().trim_end_matches(['\\', ';']);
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
        let cells = splitter.split(number, &data, || Ok(Some((number, "\"".into()))))?.cells();
        let mut cells =
            cells.into_iter().map(|cell| cell.trim_matches(['\'', '$']).to_owned()).collect_vec();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        let unnamed = cells.iter().take_while(|cell| cell.is_empty()).count();
        let has_index = unnamed > 0 || data.starts_with('\t') && data.trim().contains('\t');
        cells.drain(..unnamed);

        let is_positions = frames.is_empty()
            && cells.len() > 2 - usize::from(has_index)
            && (*mark != b' '
                || data.contains('\t')
                || header.is_some()
                || data.starts_with("  ") && has_index)
            && (0..).zip(&cells).all(|(position, cell)| *cell == position.to_string());
        if is_positions && !has_index && header.is_none() {
            return Err(place.error(format!("this row {EITHER}")));
        }
        let is_number = |cell: &String| Cell::of(cell).float().is_some();
        let is_labelled = cells.len() > 2
            && (*mark != b' ' || data.starts_with('"'))
            && cells[1..].iter().all(is_number);
        let is_header = is_positions && (has_index || header == Some(true));
        if is_header || !(has_numbers(&data) || is_labelled) {
            // Comments and LaTeX's rules part nothing.
            if line.trim().is_empty() || data.trim_start().starts_with(|c| c != '\\') {
                is_open = false;
            }
            if is_header
                || data.contains(char::is_alphabetic) && !data.trim_start().starts_with('\\')
            {
                headers.push(has_index.then(String::new).into_iter().chain(cells).collect());
            }
            continue;
        }
        if data.contains('=') {
            return Err(place.error(
                "a row has no `=`; for rows that mean a·x = b, leave it out and give --rhs",
            ));
        } else if !std::mem::replace(&mut is_open, true) {
            // A header holds below a title too.
            let is_near =
                |header: &&Vec<String>| header.len().abs_diff(cells.len()) < 2 && header.len() > 1;
            let fitting =
                || headers.iter().rfind(|header| *mark != b' ' && header.len() == cells.len());
            let header = headers.last().filter(is_near).or_else(fitting).or(headers.last());
            let mut frame = Frame::of_rows(
                Origin::Text(*mark),
                header.cloned().unwrap_or_default(),
                Rows::new("line"),
            );
            frame.quoted = data.trim_start().starts_with('"') && !data.ends_with('"');
            frames.push(frame);
        }
        frames.last_mut().expect("a frame is open").rows.push(number, cells);
    }
    frames.iter_mut().for_each(Frame::drop_totals);
    Ok(frames)
}

/// A row without its label, such as `H1:` or R's `[1,]`.
fn without_label(data: &str) -> &str {
    let Some((label, rest)) = data.trim_start().split_once([' ', '\t']) else { return data };
    let is_total = Cell::of(label.trim_end_matches(':')).says_total();
    if (label.ends_with(':') && !is_total && !label.contains([',', ';'])) || is_matrix_label(label)
    {
        rest
    } else {
        data
    }
}

pub(super) fn is_matrix_label(word: &str) -> bool {
    let inner = word.strip_prefix('[').and_then(|word| word.strip_suffix(']'));
    inner.is_some_and(|inner| {
        inner.contains(',') && inner.trim_matches(',').parse::<usize>().is_ok()
    })
}
