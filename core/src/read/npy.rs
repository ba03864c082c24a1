//! NumPy's `.npy` format, for plain arrays of numbers, booleans or strings.
//!
//! The crates for it parse the header with a grammar engine that compiles C, and trust the sizes that it states.

use itertools::Itertools;

use crate::error::{Error, Result};
use crate::limits;

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";

pub(super) struct Array {
    pub shape: Vec<usize>,
    is_fortran: bool,
    entry: EntryType,
    bytes: Vec<u8>,
    /// Where the entries begin.
    start: usize,
    /// Gives the text of a float.
    spelled: fn(f64) -> String,
}

/// NumPy's `descr`, such as `<f8`.
struct EntryType {
    is_big_endian: bool,
    kind: char,
    bytes: usize,
}

impl Array {
    /// The array in the bytes of a file. `spelled` gives the text of a float.
    pub fn read(bytes: Vec<u8>, spelled: fn(f64) -> String) -> Result<Self> {
        let (header, data) = split(&bytes)?;
        let header = String::from_utf8_lossy(header);
        let (descr, is_fortran, shape) =
            parse(&header).ok_or_else(|| unreadable("its header is not that of a plain array"))?;
        let entry = EntryType::of(descr).ok_or_else(|| {
            let known = "float32, float64, an integer, bool or str";
            unreadable(format!("its type '{descr}' is none of {known}"))
        })?;
        let entries =
            shape.iter().try_fold(1_usize, |product, &length| product.checked_mul(length.max(1)));
        let entries =
            entries.ok_or_else(|| unreadable(format!("its shape {shape:?} is too large")))?;
        if !shape.contains(&0) && entries > data.len() / entry.bytes.max(1) {
            return Err(unreadable(format!("it is too short for its shape {shape:?}")));
        }
        Ok(Self { shape, is_fortran, entry, start: bytes.len() - data.len(), bytes, spelled })
    }

    /// The number of rows, which run along the first axis.
    pub fn height(&self) -> usize {
        if self.shape.contains(&0) { 0 } else { self.shape.first().copied().unwrap_or(1) }
    }

    /// The entries of a row in C order, whatever the file's.
    pub fn row(&self, at: usize) -> Result<Vec<String>> {
        let width: usize = self.shape.iter().skip(1).product();
        limits::check("the number of entries in a row", width, 0, limits::FILE_ENTRIES)?;
        let entry = |index: usize| {
            let place = if self.is_fortran { self.in_fortran_order(index) } else { index };
            let stored = &self.bytes[self.start + place * self.entry.bytes..][..self.entry.bytes];
            self.entry.text(stored, self.spelled).ok_or_else(|| unreadable("an entry is damaged"))
        };
        (at * width..(at + 1) * width).map(entry).try_collect()
    }

    /// The place in Fortran order of the entry with this index in C order. In Fortran order the first
    /// axis changes fastest, so the digits of the index are reversed.
    fn in_fortran_order(&self, mut index: usize) -> usize {
        self.shape.iter().rev().fold(0, |place, length| {
            let digit = index % length;
            index /= length;
            place * length + digit
        })
    }
}

impl EntryType {
    fn of(descr: &str) -> Option<Self> {
        let mut symbols = descr.chars();
        let order = symbols.next().filter(|order| "<>|".contains(*order))?;
        let (kind, size) = (symbols.next()?, symbols.as_str().parse::<usize>().ok()?);
        let bytes = match (kind, size) {
            ('f', 4 | 8) | ('i' | 'u', 1 | 2 | 4 | 8) | ('b', 1) | ('S', _) => size,
            ('U', _) => size.checked_mul(4)?,
            _ => return None,
        };
        Some(Self { is_big_endian: order == '>', kind, bytes })
    }

    fn word(&self, stored: &[u8]) -> u64 {
        let append = |word: u64, &byte: &u8| word << 8 | u64::from(byte);
        if self.is_big_endian {
            stored.iter().fold(0, append)
        } else {
            stored.iter().rfold(0, append)
        }
    }

    fn text(&self, stored: &[u8], spelled: fn(f64) -> String) -> Option<String> {
        let unpadded = |text: &str| text.trim_end_matches('\0').to_owned();
        Some(match (self.kind, self.bytes) {
            ('S', _) => unpadded(std::str::from_utf8(stored).ok()?),
            ('U', _) => {
                let symbols =
                    stored.chunks(4).map(|symbol| char::from_u32(self.word(symbol) as u32));
                unpadded(&symbols.collect::<Option<String>>()?)
            }
            ('f', 4) => spelled(f32::from_bits(self.word(stored) as u32).into()),
            ('f', _) => spelled(f64::from_bits(self.word(stored))),
            ('i', bytes) => {
                // Shifting up and down again extends the sign.
                let spare = 64 - 8 * bytes;
                ((self.word(stored) << spare) as i64 >> spare).to_string()
            }
            ('b', _) if stored[0] > 1 => return None,
            _ => self.word(stored).to_string(),
        })
    }
}

/// The header and the entries. The header's length has two bytes in version 1, and four after that.
fn split(bytes: &[u8]) -> Result<(&[u8], &[u8])> {
    let (length, rest) = match bytes.strip_prefix(MAGIC).unwrap_or_default() {
        [1, _, a, b, rest @ ..] => (u32::from_le_bytes([*a, *b, 0, 0]) as usize, rest),
        [2 | 3, _, a, b, c, d, rest @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]) as usize, rest),
        _ => return Err(unreadable("it has no header")),
    };
    limits::check("the number of bytes in the array's header", length, 0, limits::ARRAY_HEADER)?;
    rest.split_at_checked(length).ok_or_else(|| unreadable("it is cut short"))
}

/// The values in `{'descr': '<f8', 'fortran_order': False, 'shape': (2, 4), }`.
fn parse(header: &str) -> Option<(&str, bool, Vec<usize>)> {
    const QUOTES: [char; 2] = ['\'', '"'];
    let after = |key: &str| {
        let rest = header.split_once(key)?.1.strip_prefix(QUOTES)?;
        Some(rest.trim_start().strip_prefix(':')?.trim_start())
    };
    let descr = after("descr")?.strip_prefix(QUOTES)?.split_once(QUOTES)?.0;
    let order = after("fortran_order")?;
    let is_fortran = ["False", "True"].iter().position(|word| order.starts_with(word))? == 1;
    let lengths = after("shape")?.strip_prefix(['(', '['])?.split_once([')', ']'])?.0;
    let lengths = lengths.split(',').map(str::trim).filter(|word| !word.is_empty());
    Some((descr, is_fortran, lengths.map(|word| word.parse().ok()).collect::<Option<_>>()?))
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::Input(format!("cannot read the .npy array: {cause}"))
}
