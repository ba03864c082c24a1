//! Exact numbers from cells. Whether a comma or a point is a decimal mark depends on all the cells.

use super::Origin;
use super::cell::Cell;
use crate::error::{Error, Result};
use crate::exact::Rational;
use crate::read::size::{check_written_out, written_out};

/// What has been seen of one mark, the comma or the point.
#[derive(Default)]
struct Mark {
    /// The message for the first number in which it could group thousands, as in `1,250`.
    grouping: Option<String>,
    /// Whether the mark occurred in a number in which it must be decimal, as in `0,25`.
    decimal: bool,
}

impl Mark {
    fn see(&mut self, cell: Cell, mark: char) {
        let digits = cell.text.trim_start_matches(['+', '-', '−']);
        let Some((whole, rest)) = digits.split_once(mark) else { return };
        let groups = (1..=3).contains(&whole.len())
            && !whole.starts_with('0')
            && rest.len() == 3
            && rest.bytes().all(|digit| digit.is_ascii_digit());
        if !groups {
            self.decimal = true;
        } else if self.grouping.is_none() {
            let cause = "is ambiguous: its mark may be decimal or may group thousands";
            self.grouping = Some(format!("{}: `{}` {cause}", cell.place, cell.text));
        }
    }

    fn is_seen(&self) -> bool {
        self.decimal || self.grouping.is_some()
    }
}

#[derive(Default)]
pub(in crate::read) struct Numbers {
    comma: Mark,
    point: Mark,
    /// Whether some number was whole, not 0, and written with no mark.
    has_whole: bool,
    /// The total length of the numbers so far, with their exponents written out.
    digits: usize,
}

impl Numbers {
    pub fn read(&mut self, cell: Cell) -> Result<Rational> {
        let text = cell.text;
        if let Ok(whole) = text.parse::<i64>() {
            self.has_whole |= whole != 0;
            return Ok(whole.into());
        }
        self.digits += written_out(text.as_bytes());
        check_written_out(self.digits)?;
        let cause = if cell.is_date() {
            "is a date; a spreadsheet may have made it of a fraction, so format the column as text and enter it again"
        } else if cell.float().is_none() && text.contains(',') && !cell.is_word() {
            "has more than one mark; save numbers without grouping"
        } else {
            self.comma.see(cell, ',');
            self.point.see(cell, '.');
            let numeral = if cell.is_word() { text.into() } else { cell.numeral() };
            let fraction = numeral.strip_suffix('%').map(|percent| format!("{percent}/100"));
            let number = fraction.as_deref().unwrap_or(&numeral).parse();
            return number.map_err(|cause| cell.place.error(cause));
        };
        Err(cell.place.error(format!("`{text}` {cause}")))
    }

    /// Refuses the numbers if a mark could group thousands. If only the `proportions` of the numbers
    /// matter and all of them have the mark, then both readings give the same table.
    pub fn check_marks(&self, origin: Origin, proportions: bool) -> Result<()> {
        let Self { comma, point, has_whole, .. } = self;
        let matters = *has_whole || !proportions;
        let doubtful = match (comma.is_seen(), point.is_seen()) {
            (true, true) => comma.grouping.as_ref().or(point.grouping.as_ref()),
            (true, false) if matters && !comma.decimal => comma.grouping.as_ref(),
            // Semicolons separate cells in the countries where the point groups thousands.
            (false, true) if *has_whole && !point.decimal && origin == Origin::Text(b';') => {
                point.grouping.as_ref()
            }
            _ => None,
        };
        doubtful.map_or(Ok(()), |message| Err(Error::Input(message.clone())))
    }
}
