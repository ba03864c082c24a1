//! Data matrices too wide for a table: one observed state a row.

use itertools::Itertools;

use super::array::{Array, Entry, MAGIC};
use super::size::check_bytes;
use super::table::grid::numbered_columns;
use super::{TableReader, decode};
use crate::{Data, Error, Result, limits};

impl TableReader {
    /// Reads a table or, for states too wide for one, a matrix of 0s and 1s with a state in each row.
    ///
    /// # Errors
    /// As [`read`](Self::read), or if a row has the wrong width or an entry that is not 0 or 1.
    pub fn read_data(self, bytes: &[u8]) -> Result<Data> {
        if self.bits <= limits::TABLE_BITS {
            return Data::of_table(&self.read(bytes)?.table);
        }
        limits::check("the number of bits", self.bits, 1, limits::FIT_PARAMETERS)?;
        check_bytes(bytes.len())?;
        let states = if bytes.starts_with(MAGIC) {
            from_array(bytes, self.bits)
        } else {
            from_text(&decode(bytes), self.bits)
        }?;
        if states.is_empty() {
            return Err(Error::Input(format!("the file holds no row of {} bits", self.bits)));
        }
        Data::new(states.into_iter().map(|state| (state, 1.into())))
    }
}

fn digit(value: f64) -> Option<char> {
    (value == 0.0).then_some('0').or((value == 1.0).then_some('1'))
}

fn from_array(bytes: &[u8], bits: usize) -> Result<Vec<String>> {
    let array = Array::read(bytes, limits::FILE_BYTES, |entry| match entry {
        Entry::Float(x) => digit(x),
        Entry::Integer(x) => digit(x as f64),
        Entry::Text(text) => parse(&text),
    })?;
    if array.width() != bits {
        return Err(Error::Input(format!(
            "the array has shape {:?}, but a state has {bits} bits",
            array.shape
        )));
    }
    if let Some(at) = array.entries.iter().position(Option::is_none) {
        let (row, column) = (at / bits + 1, at % bits + 1);
        return Err(Error::Input(format!("row {row}, column {column}: the data is not binary")));
    }
    Ok(array.entries.chunks(bits).map(|row| row.iter().flatten().collect()).collect())
}

fn parse(word: &str) -> Option<char> {
    match word {
        "0" | "False" | "false" | "FALSE" => Some('0'),
        "1" | "True" | "true" | "TRUE" => Some('1'),
        _ => digit(word.replace(',', ".").parse().ok()?),
    }
}

fn from_text(text: &str, bits: usize) -> Result<Vec<String>> {
    // The rows of a JSON list of lists end at brackets, and those of any other text at line ends.
    let json = text.trim_start().starts_with('[');
    let text = text.replace("\r\n", "\n");
    let (unit, ends) = if json { ("row", [']', ']']) } else { ("line", ['\n', '\r']) };
    let (mut states, mut indexed, mut header) = (Vec::new(), false, (0, Vec::new()));
    for (number, line) in (1..).zip(text.split(ends)) {
        let comma = !line.contains([';', '\t']);
        let separates = |c: char| c.is_whitespace() || ";[\"'".contains(c) || (comma && c == ',');
        let mut words = line.split(separates).filter(|word| !word.is_empty()).collect_vec();
        if let [word] = words[..]
            && word.len() > 1
            && word.bytes().all(|byte| byte.is_ascii_digit())
        {
            words = (0..word.len()).map(|at| &word[at..=at]).collect();
        }
        let numeric = words
            .iter()
            .filter(|word| parse(word).is_some() || word.parse::<f64>().is_ok())
            .count();
        let numbered =
            || words.len() == bits && (0..).zip(&words).all(|(i, word)| *word == i.to_string());
        if words.is_empty() || words[0] == "#" {
            continue;
        }
        if states.is_empty() && (2 * numeric < bits.min(words.len() + 2) || numbered()) {
            // pandas leaves the name of its index column empty.
            indexed = line.trim_start_matches('"').starts_with([',', ';', '\t']);
            header = (words.len(), numbered_columns(&words));
            continue;
        }
        let (width, columns) = &header;
        if indexed && words.len() == width + 1 {
            words.remove(0);
        }
        if columns.len() == bits && words.len() == *width {
            words = columns.iter().map(|&column| words[column]).collect();
        }
        let error = |cause: String| Error::Input(format!("{unit} {number}: {cause}"));
        if words.len() != bits {
            return Err(error(format!(
                "it has {} entries, but a state has {bits} bits",
                words.len()
            )));
        }
        let bit = |word: &&str| {
            parse(word)
                .ok_or_else(|| error(format!("`{word}` is not 0 or 1: the data is not binary")))
        };
        states.push(words.iter().map(bit).try_collect()?);
    }
    Ok(states)
}
