//! A program's own data as a frame: a data frame, an array or a list.

use itertools::Itertools;
use serde::Deserialize;

use super::{Across, Frame, Origin, Rows};
use crate::error::{Error, Result};

/// Data that is held in memory. It deserialises from an object with these keys:
///
/// | Key | Value |
/// |---|---|
/// | `columns` | a string for each column, in which a line break ends each cell |
/// | `header` | the names of the columns, if they have any; an unnamed index has the empty name |
/// | `across` | for a cross-table, the `name` of each variable across the top, and its `levels` in the last columns |
/// | `shape` | for an array, its shape; the rows run along its first axis |
/// | `quoted` | whether the first column is text, and not numbers |
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Columns {
    columns: Vec<String>,
    header: Vec<String>,
    across: Vec<Across>,
    shape: Vec<usize>,
    quoted: bool,
}

impl Columns {
    pub(in crate::read) fn frame(&self) -> Result<Frame<'_>> {
        let mut columns =
            self.columns.iter().map(|cells| cells.split_terminator('\n')).collect_vec();
        let mut frame = Frame::bare(Origin::Memory, Rows::new("row"));
        frame.header = self.header.iter().map(|name| name.trim().into()).collect();
        frame.across = self.across.clone();
        frame.shape = self.shape.clone();
        frame.quoted = self.quoted;
        let mut count = 0;
        frame.fed_by(move |rows| {
            let cells = columns.iter_mut().filter_map(Iterator::next).collect_vec();
            if cells.is_empty() {
                return Ok(false);
            } else if cells.len() < columns.len() {
                return Err(Error::Input("the columns have unequal lengths".into()));
            }
            count += 1;
            rows.push(count, cells);
            Ok(true)
        })
    }
}
