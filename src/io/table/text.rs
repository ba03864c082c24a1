//! Text and CSV: finding the separator, the decimal mark and the headings.

use itertools::Itertools;

use super::cell::{Cell, Place, starts_with_formula_error};
use super::grid::{Grid, STATE_NAMES, WEIGHT_NAMES, is_named, numbered_columns};
use crate::Result;

/// A line with its number.
type Line<'a> = (usize, &'a str);

pub(super) fn grid(text: &str, bits: usize) -> Result<Grid> {
    let text = with_tuples_joined(text.replace("\r\n", "\n"));
    let is_comment = |line: &str| {
        line.starts_with("```") || (line.starts_with('#') && !starts_with_formula_error(line))
    };
    let has_content = |line: &str| line.chars().any(|c| !c.is_whitespace() && !",;\"".contains(c));
    let lines: Vec<Line> = (1..)
        .zip(text.split(['\n', '\r']))
        .filter(|(_, line)| has_content(line) && !is_comment(line.trim_start()))
        .map(|(number, line)| (number, without_remark(line)))
        .collect();

    let separator = separator(&lines, bits);
    let mut rows = lines.iter().map(|&line| split(line, separator)).collect_vec();
    rows.retain(|row| !row.is_empty());
    let headings = count_headings(&rows, separator);
    let mut header = rows.drain(..headings).next_back().unwrap_or_default();
    let is_total = |cell: &Cell| ["total", "sum"].contains(&cell.text.to_lowercase().as_str());
    rows.pop_if(|row| row.iter().find(|cell| !cell.text.is_empty()).is_some_and(is_total));

    // A sheet's empty columns come out as separators with nothing between them. But an empty column
    // of weights must stay, or the states beside it would pass for observations.
    let used = |column: usize| {
        let named = header.get(column).is_some_and(|name| is_named(&name.text, &WEIGHT_NAMES));
        (named && filled(&header).len() > 1)
            || rows.iter().any(|row| row.get(column).is_some_and(|cell| !cell.text.is_empty()))
    };
    let used = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(used).collect_vec();
    for row in rows.iter_mut().chain([&mut header]) {
        let mut columns = used.iter();
        row.retain(|cell| columns.next().copied().unwrap_or(!cell.text.is_empty()));
    }
    settle_decimal_mark(&mut rows, separator)?;
    Ok(Grid { header: header.into_iter().map(|cell| cell.text).collect(), rows })
}

/// Makes each state such as `(0,1,1)` one cell. A lone tuple stays, since it may be a list of weights.
fn with_tuples_joined(text: String) -> String {
    let joined = |piece: &str| {
        let (list, rest) = piece.split_once(')')?;
        let digits = list.split(',').map(str::trim).collect_vec();
        let are_bits = digits.iter().all(|digit| ["0", "1"].contains(digit));
        (are_bits && !list.contains(['\n', '\r'])).then(|| format!("{}){rest}", digits.concat()))
    };
    if text.split('(').filter_map(joined).nth(1).is_none() {
        return text;
    }
    text.split('(').map(|piece| joined(piece).unwrap_or_else(|| piece.into())).join("(")
}

/// Data without its `# remark`. A header may hold `# of cases`, and a damaged cell `#N/A` or `####`.
fn without_remark(line: &str) -> &str {
    let data = line.split_once("# ").map(|(data, _)| data);
    data.filter(|data| data.ends_with([' ', '\t']) && !data.contains(char::is_alphabetic))
        .map_or(line, str::trim_end)
}

/// The separator of the lines that hold no words, or `None` for white space.
fn separator(lines: &[Line], bits: usize) -> Option<u8> {
    let wordless = |line: &str| {
        !line.chars().tuple_windows().any(|(a, b)| a.is_alphabetic() && b.is_alphabetic())
    };
    let first = lines
        .iter()
        .position(|(_, line)| wordless(line) && line.contains(|c: char| c.is_ascii_digit()));
    let data = lines[first.unwrap_or(0)..].iter().map(|(_, line)| line.trim()).collect_vec();
    let any = |mark: char| data.iter().any(|line| line.contains(mark));
    // In `000 0,5` spaces separate and the comma is decimal; in `000, 0.5` it is the other way round.
    let spaced = |line: &&str| {
        line.split_whitespace().nth(1).is_some()
            && line.split_whitespace().all(|word| {
                !word.starts_with(',') && !word.ends_with(',') && word.matches(',').count() < 2
            })
            && wordless(line)
    };
    let header =
        first.and_then(|first| lines[..first].last()).and_then(|(_, line)| line.split_once(','));
    let names_two = header.is_some_and(|(a, b)| {
        [a, b].iter().any(|name| is_named(name.trim_matches([' ', '"']), &STATE_NAMES))
    });
    if any(';') {
        Some(b';')
    } else if any('\t') && !data.iter().any(|line| line.contains(",\t")) {
        Some(b'\t')
    } else if !any(',') || data.iter().all(spaced) || (!names_two && is_decimal_column(&data, bits))
    {
        None
    } else {
        Some(b',')
    }
}

/// Whether lines such as `0,125` are weights, rather than a weight beside a state or an index.
fn is_decimal_column(lines: &[&str], bits: usize) -> bool {
    let (wholes, fractions): (Vec<_>, Vec<_>) =
        lines.iter().map(|line| line.split_once(',').unwrap_or((line, ""))).unzip();
    let number = |line: &&str| {
        line.replacen(',', ".", 1).trim_end_matches(['%', ' ']).parse::<f64>().is_ok()
    };
    let is_state = |part: &&&str| {
        (2..=bits).contains(&part.len()) && part.bytes().all(|digit| b"01".contains(&digit))
    };
    let are_states =
        |parts: &[&str]| 2 * parts.iter().filter(is_state).unique().count() >= lines.len();
    let index = wholes.iter().all_unique()
        && wholes.iter().all(|whole| whole.parse().is_ok_and(|i: usize| i <= lines.len()));
    // Numbers that are all below 1 are decimals even if their count is wrong.
    (lines.len() == 1 << bits || wholes.iter().all(|&whole| whole == "0"))
        && lines.iter().all(number)
        && !wholes.iter().any(|whole| whole.len() > 1 && whole.starts_with('0'))
        && !(are_states(&wholes) || are_states(&fractions) || index)
}

fn split((number, line): Line, separator: Option<u8>) -> Vec<Cell> {
    let cell = |text: &str| Cell::new(text, Place::Line(number));
    let Some(separator) = separator else {
        // `8. Jan` is one cell, though `001 8-Jan` is two.
        if cell(line).is_date() && cell(line.split_whitespace().next().unwrap_or(line)).width() == 0
        {
            return vec![cell(line)];
        }
        let words =
            line.split_whitespace().map(|word| word.trim_end_matches(':').trim_matches('"'));
        let mut cells = words.filter(|word| !["", "="].contains(word)).map(cell).collect_vec();
        // `12,5 %` is one number.
        while let Some(sign) = cells.iter().skip(1).position(|cell| cell.text == "%") {
            cells.remove(sign + 1);
            cells[sign].text.push('%');
        }
        return cells;
    };
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .buffer_capacity(256)
        .from_reader(line.as_bytes());
    let record = reader.records().flatten().next().unwrap_or_default();
    // Runs of tabs line columns up; they mark no empty cells, except in a header's first place.
    let padding = |column: usize, text: &str| separator == b'\t' && column > 0 && text.is_empty();
    let kept = record.iter().enumerate().filter(|&(column, text)| !padding(column, text.trim()));
    kept.map(|(_, text)| cell(text.trim().trim_matches('"'))).collect()
}

fn filled(row: &[Cell]) -> Vec<&Cell> {
    row.iter().filter(|cell| !cell.text.is_empty()).collect()
}

/// The number of title and header rows. A damaged first row of data must not pass for one, since a
/// missing state would silently weigh 0.
fn count_headings(rows: &[Vec<Cell>], separator: Option<u8>) -> usize {
    let Some(last) = rows.last() else { return 0 };
    let width = filled(last).len();
    let is_word =
        |cell: &Cell| !cell.is_data() && cell.text.matches(char::is_alphabetic).count() > 1;
    let is_header = |row: &Vec<Cell>| {
        // pandas heads unnamed columns `,0,1,…`.
        let numbered = (0..).zip(&row[1..]).all(|(i, cell)| cell.text == i.to_string());
        // `x10` is mostly digits, but among other such names it is no damaged state.
        let names = numbered_columns(&row.iter().map(|cell| &cell.text).collect_vec());
        let is_name =
            |column: usize| names.len() > 1 && names.contains(&column) && row[column].width() < 2;
        (0..row.len()).all(|column| is_name(column) || !row[column].is_data())
            || (numbered && row[0].text.is_empty() && !last[0].text.is_empty())
    };
    // A title may hold numbers too.
    let is_title = |row: &Vec<Cell>| match &filled(row)[..] {
        [] => true,
        [cell] => {
            width > 1
                && cell.weight().is_err()
                && (cell.is_date() || cell.text.contains(char::is_alphabetic))
        }
        cells => {
            is_word(cells[0])
                || (cells[0].bits().is_none()
                    && cells.iter().filter(|cell| is_word(cell)).count() > 1)
        }
    };
    let leading = rows.iter().take_while(|row| is_header(row) || is_title(row)).count();
    let header_end = rows[..leading].iter().rposition(is_header).map_or(0, |row| row + 1);
    // Below any header, a row as wide as the data is data; but `Table 1` may open a plain text file.
    let is_data =
        |&row: &usize| filled(&rows[row]).len() == width && (row > 0 || separator.is_some());
    (header_end..leading).find(is_data).unwrap_or(leading)
}

/// Turns decimal commas into points, unless a mark could also group thousands.
fn settle_decimal_mark(rows: &mut [Vec<Cell>], separator: Option<u8>) -> Result<()> {
    let marked = |mark: char| {
        let numeric = move |cell: &&Cell| {
            cell.text.contains(mark)
                && cell.text.starts_with(|c: char| c.is_ascii_digit() || "+-,.".contains(c))
        };
        rows.iter().flatten().filter(numeric).collect_vec()
    };
    let groups = |cell: &Cell, mark: char| {
        cell.text.split_once(mark).is_some_and(|(whole, rest)| {
            (1..=3).contains(&whole.len())
                && !whole.starts_with('0')
                && rest.len() == 3
                && rest.bytes().all(|digit| digit.is_ascii_digit())
        })
    };
    let ambiguous = |cell: &Cell| {
        cell.error(format!(
            "`{}` is ambiguous: its mark may be decimal or may group thousands",
            cell.text
        ))
    };
    let (commas, points) = (marked(','), marked('.'));
    if let Some(cell) = commas.iter().find(|cell| {
        cell.text.matches(',').count() > 1 || (cell.text.contains('.') && !cell.text.contains('/'))
    }) {
        return Err(cell.error(format!(
            "`{}` has more than one mark; save numbers without grouping",
            cell.text
        )));
    }
    if !commas.is_empty() && !points.is_empty() {
        let grouped = commas
            .iter()
            .find(|cell| groups(cell, ','))
            .or(points.iter().find(|cell| groups(cell, '.')));
        grouped.map_or(Ok(()), |cell| Err(ambiguous(cell)))?;
    }
    // If every weight has the mark, both readings give the same distribution.
    let plain = |row: &Vec<Cell>| {
        row.last().is_some_and(|cell| cell.text.parse().is_ok_and(|whole: u64| whole > 0))
    };
    let suspects =
        if commas.is_empty() && separator == Some(b';') { (points, '.') } else { (commas, ',') };
    if let Some(first) = suspects.0.first()
        && suspects.0.iter().all(|cell| groups(cell, suspects.1))
        && (rows.iter().any(plain) || rows.len() == 1 && suspects.0.len() < rows[0].len())
    {
        return Err(ambiguous(first));
    }
    for cell in rows.iter_mut().flatten().filter(|cell| cell.bits().is_none()) {
        cell.text = cell.text.replace(',', ".");
    }
    Ok(())
}
