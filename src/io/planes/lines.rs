//! A row a line, as in text, CSV, and Markdown and LaTeX tables.

use itertools::Itertools;

use super::{Row, error, has_numbers, number, without_comment};
use crate::Result;

/// What heads a column that numbers or names the planes. pandas leaves it empty.
const INDEX_NAMES: [&str; 9] = ["", "plane", "name", "index", "id", "i", "row", "no", "no."];
const CONSTANT_NAMES: [&str; 7] = ["b", "c", "bias", "const", "constant", "offset", "intercept"];

/// The runs of rows between blank lines and titles.
pub(super) fn blocks(text: &str) -> Result<Vec<Vec<Row>>> {
    let rows = || (1..).zip(text.lines().map(without_comment)).filter(|line| has_numbers(line.1));
    // In `1 0,5` and `1;0,5` the comma is decimal; in `1, 0.5` and `1,0.5` it separates.
    let decimal_comma = rows().all(|(_, line)| {
        let words = line.split([' ', '\t', ';']).filter(|word| !word.is_empty()).collect_vec();
        let is_whole =
            |word: &&str| word.trim_matches(',') == *word && word.matches(',').count() < 2;
        words.len() > 1 && words.iter().all(is_whole)
    });
    check_grouping(rows().flat_map(|(line, data)| {
        cells(data, decimal_comma).into_iter().map(move |cell| (line, cell))
    }))?;

    // The width of a header that begins with an index.
    let (mut blocks, mut indexed) = (vec![Vec::new()], None);
    let mut constant = None;
    for (line, text) in (1..).zip(text.lines()) {
        let data = without_comment(text);
        let cells = cells(data, decimal_comma);
        let filled = cells.iter().skip_while(|cell| cell.is_empty()).collect_vec();
        let numbered = filled.len() > 2
            && data.contains([',', ';', '\t'])
            && (0..).zip(&filled).all(|(i, cell)| **cell == i.to_string())
            && blocks.iter().all(Vec::is_empty);
        if numbered && filled.len() == cells.len() {
            let cause = "this row may be a plane or may number the columns; write a plane's 0 as 0.0, or delete a header";
            return Err(error(line, cause));
        }
        if numbered || !has_numbers(data) {
            if filled.len() > 2 && INDEX_NAMES.contains(&cells[0].to_lowercase().as_str()) {
                indexed = Some(cells.len());
            }
            if data.contains(char::is_alphabetic) && !data.trim_start().starts_with('\\') {
                constant = column_of_the_constant(&cells);
            }
            // Comments and LaTeX's rules part nothing.
            if text.trim().is_empty() || data.trim_start().starts_with(|c| c != '\\') {
                blocks.push(Vec::new());
            }
            continue;
        }
        let label = (indexed == Some(cells.len()) && cells.len() == filled.len())
            || filled.first().is_some_and(|cell| cell.ends_with(':'));
        let entry = |cell: &&String| match cell.is_empty() {
            true => Err(error(line, "an entry is missing")),
            false => number(line, &cell.replace(',', ".")),
        };
        let mut entries: Vec<_> = filled[usize::from(label)..].iter().map(entry).try_collect()?;
        if let Some((at, columns)) = constant {
            let found = entries.len();
            if found != columns {
                let cause = format!("the row has {found} entries, but the header names {columns}");
                return Err(error(line, cause));
            }
            entries[at..].rotate_left(1);
        }
        blocks.last_mut().expect("there is a block").push((line, entries));
    }
    Ok(blocks)
}

/// Where a header such as `b, a1, a2` puts the constant, and how many columns of numbers it names.
fn column_of_the_constant(header: &[String]) -> Option<(usize, usize)> {
    let names = header.iter().map(|name| name.trim_matches(['$', '}']).to_lowercase());
    let names = names.skip_while(|name| INDEX_NAMES.contains(&name.as_str())).collect_vec();
    let unnumbered = names.iter().positions(|name| !name.ends_with(|c: char| c.is_ascii_digit()));
    let at = unnumbered.exactly_one().ok()?;
    (names.len() > 1 && CONSTANT_NAMES.contains(&names[at].as_str())).then_some((at, names.len()))
}

/// Refuses a file in which every comma inside a number could also group thousands.
fn check_grouping(cells: impl Iterator<Item = (usize, String)>) -> Result<()> {
    let groups = |cell: &str| {
        cell.trim_start_matches(['+', '-', '−']).split_once(',').is_some_and(|(whole, rest)| {
            (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3
        })
    };
    let marked = cells.filter(|(_, cell)| cell.contains(',')).collect_vec();
    match marked.first().filter(|_| marked.iter().all(|(_, cell)| groups(cell))) {
        Some((line, cell)) => Err(error(
            *line,
            format!("`{cell}` is ambiguous: its comma may be decimal or may group thousands"),
        )),
        None => Ok(()),
    }
}

/// The cells of a line, up to the last that holds something.
fn cells(line: &str, decimal_comma: bool) -> Vec<String> {
    let line = line.trim_end().trim_end_matches(['\\', ';']);
    let line = line.trim_start().strip_prefix('|').unwrap_or(line);
    let mut marks = [';', '&', '|'].into_iter().chain((!decimal_comma).then_some(','));
    let mut cells = match marks.find(|&mark| line.contains(mark)) {
        Some(mark) => {
            let mut reader = csv::ReaderBuilder::new();
            let mut reader =
                reader.delimiter(mark as u8).has_headers(false).from_reader(line.as_bytes());
            let record = reader.records().flatten().next().unwrap_or_default();
            record.iter().map(|cell| cell.trim().to_owned()).collect_vec()
        }
        None => {
            let unnamed = line.starts_with('\t') && line.trim().contains('\t');
            unnamed
                .then_some("")
                .into_iter()
                .chain(line.split_whitespace())
                .map(String::from)
                .collect()
        }
    };
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}
