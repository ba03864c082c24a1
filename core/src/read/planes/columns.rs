//! Planes as a view of a frame. Its header says which columns are labels, and which is the constant.

use itertools::Itertools;

use super::Row;
use crate::error::Result;
use crate::exact::Rational;
use crate::read::ReadOptions;
use crate::read::frame::{Cell, Frame, Numbers, Origin, numbered};
use crate::read::table::{by_number, find, numbers_rows};

/// What heads a column that numbers or names the planes. pandas leaves it empty.
const INDEX_NAMES: [&str; 9] = ["", "plane", "name", "index", "id", "i", "row", "no", "no."];
/// Names for the constant. `b` and `c` count only beside numbered columns, since `a, b, c` may all be
/// coefficients.
const CONSTANT_NAMES: [&str; 8] =
    ["b", "c", "rhs", "bias", "const", "constant", "offset", "intercept"];

/// Rows of numbers under one header. A named constant has been moved last, with its sign in a·x + b = 0.
#[derive(Default)]
pub(super) struct Block {
    pub rows: Vec<Row>,
    /// The name of each entry of a row. It is empty without a header.
    pub names: Vec<String>,
    pub skipped: Vec<String>,
    pub warnings: Vec<String>,
    /// Whether the constant was named `rhs`.
    pub has_rhs: bool,
    pub odd_constant: Option<String>,
}

pub(super) fn block(
    frame: &Frame,
    central: bool,
    options: &ReadOptions,
    numbers: &mut Numbers,
) -> Result<Block> {
    let mut block = Block::default();
    let Some(last) = frame.rows.last() else { return Ok(block) };
    if last.says_total() {
        let cause = "this row may be a plane or the totals, which it is not; rename or delete it";
        return Err(last.place.error(cause));
    }
    let header = full_header(frame, last.len(), &mut block.warnings);
    let plain = |at: &usize| header[*at].trim_matches(['}', '(', ')']).to_lowercase();
    let is_word = |cell: Cell| !cell.is_number() && !cell.is_non_finite() && !cell.text.is_empty();
    let begins_run = |name: &String| numbered(name).is_some_and(|(_, number)| number < 2);
    // Whatever its name, a column 1, 2, 3, … is an index if it stands before a₁ … aₙ and a constant.
    let has_index = header.get(1).is_some_and(begins_run)
        && frame.rows.len() > 1
        && numbers_rows(frame, 0)
        && numbered(&header[0]).is_none()
        && (1..header.len()).any(|at| CONSTANT_NAMES.contains(&plain(&at).as_str()));
    let is_label = |at: &usize| {
        (*at < 2 && INDEX_NAMES.contains(&plain(at).as_str()))
            || header[*at].starts_with("Unnamed: ")
            || (*at == 0 && has_index)
            || (frame.rows.column(*at).all(is_word) && header.len() == last.len())
    };
    let (labels, mut entries): (Vec<usize>, Vec<usize>) = (0..header.len()).partition(is_label);
    if !options.columns.is_empty() {
        entries = options.columns.iter().map(|name| find(name, &header)).try_collect()?;
    }

    let is_prose = frame.origin == Origin::Text(b' ') && !frame.quoted;
    let ends_in_digit = |name: &str| name.trim_matches('}').ends_with(|c: char| c.is_ascii_digit());
    let unnumbered = entries.iter().filter(|&&at| !ends_in_digit(&header[at])).count();
    let is_constant = |at: &usize| match plain(at).as_str() {
        name if entries.len() < 2 || !CONSTANT_NAMES.contains(&name) => false,
        "rhs" => true,
        "b" | "c" => unnumbered == 1,
        _ => unnumbered == 1 || !is_prose,
    };
    let constants = entries.iter().copied().filter(is_constant).collect_vec();
    let constant = match constants[..] {
        [] => None,
        [at] if !central => Some(at),
        [at] => {
            return Err(last.place.error(format!(
                "the header names a constant, `{}`, but --central says that there is none",
                header[at]
            )));
        }
        [first, second, ..] => {
            return Err(last.place.error(format!(
                "the constant may be `{}` or `{}`; choose with --columns",
                header[first], header[second]
            )));
        }
    };
    // Any other line above the rows is a title.
    let is_header = constant.is_some()
        || header.len() == last.len()
            && (!is_prose || !labels.is_empty() || !options.columns.is_empty() || unnumbered == 0);
    if is_header {
        entries.retain(|&at| Some(at) != constant);
        let ordered = by_number(&entries, |&at| &header[at]).into_iter().copied().collect_vec();
        let may_reorder = (constant.is_some() || central) && options.columns.is_empty();
        if may_reorder && ordered.len() == entries.len() {
            entries = ordered;
        }
        entries.extend(constant);
        block.names = entries.iter().map(|&at| header[at].clone()).collect();
        let unused =
            (0..header.len()).filter(|at| !entries.contains(at) && !header[*at].is_empty());
        block.skipped = unused.map(|at| header[at].clone()).collect();
        block.odd_constant = block.names.last().filter(|_| constant.is_none() && !central).cloned();
        block.has_rhs = constant.is_some_and(|at| plain(&at) == "rhs");
    }

    for row in frame.rows.iter() {
        let mut number = |cell: Cell| match cell.text {
            "" => Err(row.place.error("an entry is missing")),
            _ => numbers.read(cell),
        };
        let fits = is_header && row.len() == header.len();
        if !fits && (constant.is_some() || is_header && entries.len() < header.len()) {
            let (found, named) = (row.len(), header.len());
            let cause = format!("the row has {found} entries, but the header names {named}");
            return Err(row.place.error(cause));
        }
        let cells = if fits {
            entries.iter().map(|&at| row.cell(at)).collect_vec()
        } else {
            row.cells().collect()
        };
        let mut plane: Vec<Rational> = cells.into_iter().map(&mut number).try_collect()?;
        if let Some(constant) = plane.last_mut().filter(|_| block.has_rhs) {
            constant.0 = -&constant.0;
        }
        block.rows.push(Row { place: row.place, entries: plane });
    }
    Ok(block)
}

/// The header, with an empty name above the labels of the rows if they have none.
fn full_header(frame: &Frame, width: usize, warnings: &mut Vec<String>) -> Vec<String> {
    let mut header = frame.header.clone();
    if header.len() == width + 1 && header[0].is_empty() {
        header.remove(0);
    } else if header.len() + 1 == width && header.len() > 1 {
        let is_named = |name: &String| {
            numbered(name).is_some() || CONSTANT_NAMES.contains(&name.to_lowercase().as_str())
        };
        // With `a1 … an` alone, it may be the constant that has no name.
        let has_all_names = header.iter().all(|name| name.starts_with(['V', 'X']))
            || header.iter().any(|name| numbered(name).is_none());
        let is_numbered = header.iter().all(is_named) && numbers_rows(frame, 0);
        if frame.quoted || frame.rows.column(0).all(Cell::is_word) || is_numbered && has_all_names {
            header.insert(0, String::new());
        } else if is_numbered && frame.rows.len() > 1 {
            let cause = "the first column was read as coefficients; if it numbers the rows, give it the name `plane`";
            warnings.push(format!("{}: {cause}", frame.place()));
        }
    }
    header
}
