//! NumPy arrays. A float counts as the binary fraction that it is.

use std::io;

use npyz::{Deserialize, NpyFile};

use super::cell::{Cell, Place};
use super::grid::Grid;
use crate::exact::Big;
use crate::{Error, Result};

/// One row for each index along the first axis.
pub(super) fn grid(bytes: &[u8]) -> Result<Grid> {
    read(bytes).map_err(|cause| Error::Input(format!("cannot read the .npy array: {cause}")))
}

fn read(bytes: &[u8]) -> io::Result<Grid> {
    let file = NpyFile::new(bytes)?;
    let float = |x: f64| Big::try_from(x).map_or_else(|_| x.to_string(), |exact| exact.to_string());
    macro_rules! first_of {
        ($($plain:ty),*) => {
            entries(bytes, float)
                .or_else(|| entries(bytes, |x: f32| float(x.into())))
                .or_else(|| entries(bytes, |x: bool| u8::from(x).to_string()))
                $(.or_else(|| entries(bytes, |x: $plain| x.to_string())))*
        };
    }
    let unsupported = || {
        io::Error::other(format!(
            "its type {} is not a float, integer or string",
            file.dtype().descr()
        ))
    };
    let stored =
        first_of!(i64, i32, i16, i8, u64, u32, u16, u8, String).ok_or_else(unsupported)??;

    // The strides undo Fortran order.
    let cell = |index: usize| {
        let (mut rest, mut offset) = (index as u64, 0);
        for (length, stride) in file.shape().iter().zip(file.strides()).rev() {
            (rest, offset) = (rest / length, offset + rest % length * stride);
        }
        Cell::new(&stored[offset as usize], Place::Entry(index + 1))
    };
    let cells: Vec<Cell> = (0..stored.len()).map(cell).collect();
    let width = file.shape().iter().skip(1).product::<u64>().max(1);
    Ok(Grid { header: vec![], rows: cells.chunks(width as usize).map(<[Cell]>::to_vec).collect() })
}

/// The entries as text, if the array has type `T`.
fn entries<T: Deserialize>(
    bytes: &[u8],
    show: impl Fn(T) -> String,
) -> Option<io::Result<Vec<String>>> {
    let reader = NpyFile::new(bytes).ok()?.data::<T>().ok()?;
    let mut texts = Vec::new();
    Some(
        reader
            .into_iter()
            .try_for_each(|entry| entry.map(|entry| texts.push(show(entry))))
            .map(|()| texts),
    )
}
