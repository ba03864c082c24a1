//! Rows in brackets, as in JSON, Python, NumPy, Mathematica and MATLAB.

use super::{has_numbers, without_comment};
use crate::error::Result;
use crate::read::frame::{Frame, Origin, Place, Rows};

pub(super) const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];

#[derive(Default)]
struct Reader {
    blocks: Vec<Rows>,
    block: Option<Rows>,
    row: Vec<String>,
    depth: usize,
    /// The depth of brackets at which the last row ended.
    row_depth: usize,
    /// Whether the open bracket holds whole rows, as MATLAB's do.
    in_matrix: bool,
}

/// A frame for each matrix.
pub(super) fn frames<'a>(text: &str) -> Result<Vec<Frame<'a>>> {
    let mut reader = Reader::default();
    for (line, text) in (1..).zip(text.lines()) {
        let data = without_comment(text).trim();
        if reader.depth > 0 || data.contains(OPENING) {
            reader.read(line, data)?;
        } else if has_numbers(data) {
            return Err(Place::line(line).error("these numbers stand outside the brackets"));
        } else if !data.is_empty() || text.trim().is_empty() {
            reader.end_block();
        }
    }
    if reader.depth > 0 {
        return Err(Place::line(text.lines().count()).error("the file ends inside a bracket"));
    }
    reader.end_block();
    let frame = |rows| Frame::of_rows(Origin::Structured, Vec::new(), rows);
    Ok(reader.blocks.into_iter().map(frame).collect())
}

impl Reader {
    fn read(&mut self, line: usize, data: &str) -> Result<()> {
        let is_mark = |c: char| OPENING.contains(&c) || CLOSING.contains(&c) || c == ';';
        for piece in data.split_inclusive(is_mark) {
            let words = piece.trim_end_matches(is_mark);
            let opens = piece.ends_with(OPENING);
            // Before a bracket stand names, such as `planes =` or `np.array`.
            if self.depth > 0 && (!opens || has_numbers(words)) {
                for word in words.split([',', ' ', '\t']).filter(|word| !word.is_empty()) {
                    self.row.push(word.trim_matches(['"', '\'', '$']).into());
                }
            }
            if opens {
                self.depth += 1;
            } else if piece.ends_with(CLOSING) {
                self.close(line)?;
            } else if piece.ends_with(';') || (self.depth == 1 && !piece.ends_with(',')) {
                if !self.row.is_empty() && !std::mem::replace(&mut self.in_matrix, true) {
                    self.end_block();
                }
                self.end_row(line);
            }
        }
        Ok(())
    }

    fn close(&mut self, line: usize) -> Result<()> {
        self.end_row(line);
        if std::mem::take(&mut self.in_matrix) || self.depth + 1 == self.row_depth {
            self.end_block();
        }
        let outer = self.depth.checked_sub(1);
        self.depth =
            outer.ok_or_else(|| Place::line(line).error("a bracket closes that was not opened"))?;
        Ok(())
    }

    fn end_row(&mut self, line: usize) {
        if !self.row.is_empty() {
            self.block.get_or_insert_with(|| Rows::new("line")).push(line, self.row.drain(..));
            self.row_depth = self.depth;
        }
    }

    fn end_block(&mut self) {
        self.blocks.extend(self.block.take());
    }
}
