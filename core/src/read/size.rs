//! The limits on a file, which one quick pass checks before any cell or number is built.

use std::borrow::Cow;
use std::io::Read;

use super::decode;
use crate::error::{Error, Result};
use crate::limits;

pub(super) fn check_bytes(length: usize) -> Result<()> {
    let most = limits::FILE_BYTES;
    if length > most {
        return Err(Error::Limit(format!("the file is past the limit of {most} bytes")));
    }
    Ok(())
}

pub(super) fn unreadable(source: std::io::Error) -> Error {
    Error::File { path: "the input".into(), source }
}

/// All the bytes of an input that cannot be read a row at a time.
pub(super) fn read_whole(input: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    check_bytes(bytes.len()).map(|()| bytes)
}

/// The text in a file's bytes, if it is within the limits on any file.
pub fn bounded_text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    check_bytes(bytes.len())?;
    let text = decode(bytes);
    check_text(&text, 1, limits::FILE_ENTRIES).map(|()| text)
}

/// Checks the limits on nesting, entries and digits. Cells and lists may be empty, so the entries are
/// counted both as words and as separators or opening brackets.
pub(super) fn check_text(text: &str, first_line: usize, most_entries: usize) -> Result<()> {
    let past = |at: usize, most: usize, what: &str| {
        let line = first_line + text.as_bytes()[..at].iter().filter(|&&byte| byte == b'\n').count();
        Err(Error::Limit(format!("line {line}: the file is past the limit of {most} {what}")))
    };
    let (mut words, mut marks) = (0, 0);
    let mut depth = 0_usize;
    let mut length = 0;
    // The current word begins at `start`, and ends so far in a run of `digits`.
    let (mut start, mut digits) = (0, 0);
    for (at, byte) in text.bytes().chain([b' ']).enumerate() {
        digits = if byte.is_ascii_digit() { digits + 1 } else { 0 };
        match byte {
            b'[' | b'{' | b'(' => (depth, marks) = (depth + 1, marks + 1),
            b']' | b'}' | b')' => depth = depth.saturating_sub(1),
            b',' | b';' => marks += 1,
            b'"' | b':' | ..=b' ' => {}
            _ if digits <= limits::DIGITS => continue,
            _ => return past(at, limits::DIGITS, "digits in a number"),
        }
        let word = &text.as_bytes()[std::mem::replace(&mut start, at + 1)..at];
        words += usize::from(!word.is_empty());
        length += written_out(word);
        if depth > limits::NESTING {
            return past(at, limits::NESTING, "levels of nesting");
        } else if words.max(marks) > most_entries {
            return past(at, most_entries, "entries");
        } else if length > limits::TABLE_DIGITS {
            return past(at, limits::TABLE_DIGITS, "digits, with exponents written out");
        }
    }
    Ok(())
}

pub(super) fn check_written_out(digits: usize) -> Result<()> {
    let what = "the number of digits, with exponents written out,";
    limits::check(what, digits, 0, limits::TABLE_DIGITS)
}

/// The length of a word with its exponents written out. An exponent past its own limit counts as 0,
/// since the word may be in a remark. If it is a number, parsing it reports the exponent.
pub(super) fn written_out(word: &[u8]) -> usize {
    let size = |rest: &[u8]| {
        let digits = rest.iter().skip_while(|sign| b"+-".contains(sign));
        digits.take_while(|digit| digit.is_ascii_digit()).try_fold(0, |size, digit| {
            Some(10 * size + usize::from(digit - b'0')).filter(|&size| size <= limits::EXPONENT)
        })
    };
    let exponents = word.split(|byte| byte.eq_ignore_ascii_case(&b'e')).skip(1);
    word.len() + exponents.filter_map(size).sum::<usize>()
}
