//! A NumPy array as a frame.

use super::{Frame, Origin, Rows};
use crate::error::Result;
use crate::exact::Big;
use crate::read::npy::Array;

/// A float is read exactly, as a binary fraction.
pub(super) fn frame<'a>(bytes: Vec<u8>) -> Result<Frame<'a>> {
    let exact = |x: f64| match x {
        _ if x.fract() == 0.0 && x.abs() < 1e15 => (x as i64).to_string(),
        _ => Big::try_from(x).map_or_else(|_| x.to_string(), |exact| exact.to_string()),
    };
    let array = Array::read(bytes, exact)?;
    let unit = if array.shape.len() > 1 { "row" } else { "entry" };
    let mut frame = Frame::bare(Origin::Structured, Rows::new(unit));
    frame.shape = array.shape.clone();
    let mut unread = 0..array.height();
    frame.fed_by(move |rows| {
        let Some(at) = unread.next() else { return Ok(false) };
        rows.push(at + 1, array.row(at)?);
        Ok(true)
    })
}
