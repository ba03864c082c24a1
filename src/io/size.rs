//! The limits on a file, which one quick pass finds before any cell or number is made.

use std::borrow::Cow;

use super::decode;
use crate::{Error, Result, limits};

pub(super) fn check_bytes(length: usize) -> Result<()> {
    limits::check("the number of bytes in a file", length, 0, limits::FILE_BYTES)
}

/// The text in a file's bytes, if it is within the limits on any file.
pub(super) fn bounded_text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    check_bytes(bytes.len())?;
    let text = decode(bytes);
    check_text(&text, limits::FILE_ENTRIES).map(|()| text)
}

/// An entry is a word or, since cells and lists may be empty, a separator or an opening bracket.
pub(super) fn check_text(text: &str, most_entries: usize) -> Result<()> {
    let (mut words, mut marks, mut depth, mut written_out) = (0, 0, 0_usize, 0);
    let (mut start, mut digits) = (0, 0);
    for (at, byte) in text.bytes().chain([b' ']).enumerate() {
        digits = if byte.is_ascii_digit() { digits + 1 } else { 0 };
        match byte {
            b'[' | b'{' | b'(' => (depth, marks) = (depth + 1, marks + 1),
            b']' | b'}' | b')' => depth = depth.saturating_sub(1),
            b',' | b';' => marks += 1,
            b'"' | b':' | ..=b' ' => {}
            _ if digits <= limits::DIGITS => continue,
            _ => return Err(past(text, at, limits::DIGITS, "digits in a number")),
        }
        let word = &text.as_bytes()[std::mem::replace(&mut start, at + 1)..at];
        words += usize::from(!word.is_empty());
        written_out += word.len() + exponents(word);
        if depth > limits::NESTING {
            return Err(past(text, at, limits::NESTING, "levels of nesting"));
        } else if words.max(marks) > most_entries {
            return Err(past(text, at, most_entries, "entries"));
        } else if written_out > limits::TABLE_DIGITS {
            return Err(past(text, at, limits::TABLE_DIGITS, "digits, with exponents written out"));
        }
    }
    Ok(())
}

/// The sum of the sizes of a word's exponents. One past its own limit is left to the reader, since the
/// word may be in a remark.
fn exponents(word: &[u8]) -> usize {
    let size = |rest: &[u8]| {
        let digits = rest.iter().skip_while(|sign| b"+-".contains(sign));
        digits.take_while(|digit| digit.is_ascii_digit()).try_fold(0, |size, digit| {
            Some(10 * size + usize::from(digit - b'0')).filter(|&size| size <= limits::EXPONENT)
        })
    };
    word.split(|byte| byte.eq_ignore_ascii_case(&b'e')).skip(1).filter_map(size).sum()
}

fn past(text: &str, at: usize, most: usize, what: &str) -> Error {
    let line = 1 + text.as_bytes()[..at].iter().filter(|&&byte| byte == b'\n').count();
    Error::Limit(format!("line {line}: the file is past the limit of {most} {what}"))
}
