//! NumPy arrays of any common type.

use std::io;

use npyz::{Deserialize, NpyFile};

use crate::{Error, Result};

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
    pub fn read(bytes: &[u8], convert: impl Fn(Entry) -> T) -> Result<Self> {
        Self::parse(bytes, &convert)
            .map_err(|cause| Error::Input(format!("cannot read the .npy array: {cause}")))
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

/// The converted entries, if the array has type `S`.
fn entries<S: Deserialize, T>(
    bytes: &[u8],
    convert: impl Fn(S) -> T,
) -> Option<io::Result<Vec<T>>> {
    let reader = NpyFile::new(bytes).ok()?.data::<S>().ok()?;
    Some(reader.map(|entry| entry.map(&convert)).collect())
}
