//! NumPy arrays of any common type.

use std::io;

use npyz::{Deserialize, NpyFile};

use super::size::check_bytes;
use crate::{Error, Result, limits};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";

pub(super) enum Entry {
    Float(f64),
    Integer(i128),
    Text(String),
}

pub(super) struct Array<T> {
    pub shape: Vec<usize>,
    /// In C order, whatever the file's.
    pub entries: Vec<T>,
}

impl<T: Clone> Array<T> {
    pub fn read(bytes: &[u8], most_entries: usize, convert: impl Fn(Entry) -> T) -> Result<Self> {
        let entries = shape(bytes)?.iter().product();
        limits::check("the number of entries in the array", entries, 0, most_entries)?;
        Self::parse(bytes, &convert).map_err(unreadable)
    }

    /// The entries for each index along the first axis.
    pub fn width(&self) -> usize {
        self.shape.iter().skip(1).product::<usize>().max(1)
    }

    fn parse(bytes: &[u8], convert: &impl Fn(Entry) -> T) -> io::Result<Self> {
        let file = NpyFile::new(bytes)?;
        macro_rules! first_of {
            ($($stored:ty => $entry:ident),*) => {
                None$(.or_else(|| entries(bytes, |x: $stored| convert(Entry::$entry(x.into())))))*
            };
        }
        let stored = first_of!(
            f64 => Float, f32 => Float, bool => Integer, String => Text,
            i64 => Integer, i32 => Integer, i16 => Integer, i8 => Integer,
            u64 => Integer, u32 => Integer, u16 => Integer, u8 => Integer
        );
        let unsupported = || {
            io::Error::other(format!(
                "its type {} is none of float32, float64, an integer, bool or str",
                file.dtype().descr()
            ))
        };
        let stored = stored.ok_or_else(unsupported)??;

        // The strides undo Fortran order.
        let entry = |index: usize| {
            let (mut rest, mut offset) = (index as u64, 0);
            for (length, stride) in file.shape().iter().zip(file.strides()).rev() {
                (rest, offset) = (rest / length, offset + rest % length * stride);
            }
            stored[offset as usize].clone()
        };
        let shape = file.shape().iter().map(|&length| length as usize).collect();
        Ok(Self { shape, entries: (0..stored.len()).map(entry).collect() })
    }
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::Input(format!("cannot read the .npy array: {cause}"))
}

/// The array's shape. npyz allocates and multiplies whatever a header says, so that is bounded first.
pub(super) fn shape(bytes: &[u8]) -> Result<Vec<usize>> {
    check_bytes(bytes.len())?;
    let (length, rest) = match bytes.get(MAGIC.len()..).unwrap_or_default() {
        [1, _, a, b, rest @ ..] => (u32::from_le_bytes([*a, *b, 0, 0]) as usize, rest),
        [_, _, a, b, c, d, rest @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]) as usize, rest),
        _ => return Err(unreadable("it has no header")),
    };
    limits::check("the number of bytes in the array's header", length, 0, limits::ARRAY_HEADER)?;
    let (header, data) =
        rest.split_at_checked(length).ok_or_else(|| unreadable("it is cut short"))?;
    let header = String::from_utf8_lossy(header);
    // NumPy writes one dictionary, with the shape as its one tuple.
    let tuple = header.split_once('(').and_then(|(_, rest)| rest.split_once(')'));
    let lengths =
        tuple.filter(|_| header.matches(['(', '[', '{']).count() == 2).and_then(|(list, _)| {
            let words = list.split(',').map(str::trim).filter(|word| !word.is_empty());
            words.map(|word| word.parse().ok()).collect::<Option<Vec<usize>>>()
        });
    let lengths = lengths.ok_or_else(|| unreadable("its header is not that of a plain array"))?;
    let entries =
        lengths.iter().try_fold(1_usize, |product, &length| product.checked_mul(length.max(1)));
    let entries =
        entries.ok_or_else(|| unreadable(format!("its shape {lengths:?} is too large")))?;
    let item = NpyFile::new(bytes).map_err(unreadable)?.dtype().num_bytes().unwrap_or(1).max(1);
    if !lengths.contains(&0) && entries > data.len() / item {
        return Err(unreadable(format!("it is too short for its shape {lengths:?}")));
    }
    Ok(lengths)
}

/// The converted entries, if the array has type `S`.
fn entries<S: Deserialize, T>(
    bytes: &[u8],
    convert: impl Fn(S) -> T,
) -> Option<io::Result<Vec<T>>> {
    let reader = NpyFile::new(bytes).ok()?.data::<S>().ok()?;
    Some(reader.map(|entry| entry.map(&convert)).collect())
}
