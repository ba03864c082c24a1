//! One cell, as a weight or as a state.

use std::fmt;

use crate::{Error, Rational, Result};

/// The first letters of the months, in the languages whose spreadsheets we know.
const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec \
    mär mrz mai okt dez fév avr jui aoû déc ene abr ago dic gen mag giu lug set ott";

/// What programs write where a number is missing or infinite.
const NON_FINITE: [&str; 9] =
    ["nan", "inf", "infinity", "∞", "na", "n/a", "null", "none", "missing"];

#[derive(Clone, Copy)]
pub(super) enum Place {
    Line(usize),
    Entry(usize),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Line(line) => write!(f, "line {line}"),
            Self::Entry(entry) => write!(f, "entry {entry}"),
        }
    }
}

#[derive(Clone)]
pub(super) struct Cell {
    pub text: String,
    pub place: Place,
}

impl Cell {
    pub fn new(text: &str, place: Place) -> Self {
        let text = match text.trim() {
            "False" | "false" | "FALSE" => "0",
            "True" | "true" | "TRUE" => "1",
            text => text,
        };
        Self { text: text.replace('−', "-"), place }
    }

    pub fn error(&self, cause: impl fmt::Display) -> Error {
        Error::Input(format!("{}: {cause}", self.place))
    }

    pub fn weight(&self) -> Result<Rational> {
        match self.value()? {
            number if number < Rational::default() => {
                Err(self.error(format!("the weight `{}` is negative", self.text)))
            }
            number => Ok(number),
        }
    }

    pub fn value(&self) -> Result<Rational> {
        let text = &self.text;
        if text.is_empty() {
            return Err(self.error("a weight is missing"));
        }
        if self.is_date() {
            return Err(self.error(format!(
                "`{text}` is a date; a spreadsheet may have made it of a fraction, so format the column as text and enter it again"
            )));
        }
        if self.is_non_finite() {
            return Err(self.error(format!("`{text}` is not a finite number")));
        }
        let number = text
            .strip_suffix('%')
            .map_or_else(|| text.parse(), |share| format!("{share}/100").parse());
        number.map_err(|cause| self.error(cause))
    }

    /// The bits, if the cell is a state of any width: `011`, `11`, `11.0`, `'011`, `p011`, `(0, 1, 1)`.
    pub fn bits(&self) -> Option<String> {
        let text = self.text.trim_start_matches(['p', 'P', '_', '=']).trim_matches(['\'', '"']);
        // `1e0` is a bit as a float, but `1e2` is a count.
        let float = text.contains('.')
            || (text.contains(['e', 'E']) && text.parse::<f64>().is_ok_and(|x| x <= 1.0));
        let digits =
            match text.strip_prefix(['(', '[']).and_then(|text| text.strip_suffix([')', ']'])) {
                Some(list) => list.replace([',', ' '], ""),
                None if float => text.parse::<Rational>().ok()?.to_string(),
                None => text.replace(' ', ""),
            };
        (!digits.is_empty() && digits.bytes().all(|digit| b"01".contains(&digit))).then_some(digits)
    }

    /// The vertex. A spreadsheet drops all leading zeros or none, so `01` is no state of three bits.
    pub fn state(&self, bits: usize) -> Result<usize> {
        let digits = self
            .bits()
            .filter(|digits| digits.len() == bits || (digits.len() < bits && !self.is_padded()));
        let vertex = digits.and_then(|digits| usize::from_str_radix(&digits, 2).ok());
        vertex.ok_or_else(|| self.error(format!("`{}` is not a state of {bits} bits", self.text)))
    }

    /// The number of bits if the cell is a state, and otherwise 0.
    pub fn width(&self) -> usize {
        self.bits().map_or(0, |digits| digits.len())
    }

    /// Whether it is a state written as no number is: with leading zeros.
    pub fn is_padded(&self) -> bool {
        self.bits().is_some_and(|digits| digits.len() > 1 && digits.starts_with('0'))
    }

    /// Whether it is data, or damaged data, which must never be skipped as a heading.
    pub fn is_data(&self) -> bool {
        let count = |test: fn(&char) -> bool| self.text.chars().filter(test).count();
        let (letters, digits) = (count(|c| c.is_alphabetic()), count(char::is_ascii_digit));
        digits > letters
            || self.text.parse::<f64>().is_ok()
            || self.is_date()
            || self.is_non_finite()
    }

    pub fn is_non_finite(&self) -> bool {
        let word = self.text.trim_start_matches(['+', '-']).to_lowercase();
        NON_FINITE.contains(&word.as_str()) || starts_with_formula_error(&word)
    }

    /// Such as `1-Aug`, `Jan-16`, `8. Jan`, `08.01.2026`, `1/8/2026 0:00` or `01/08`.
    pub fn is_date(&self) -> bool {
        fn parts(text: &str) -> Vec<&str> {
            text.split(['-', '/', '.', ' ', '月', '日']).filter(|part| !part.is_empty()).collect()
        }
        let text = self.text.to_lowercase();
        let numeric = |part: &&str| part.bytes().all(|digit| digit.is_ascii_digit());
        let month = |part: &&str| {
            part.chars().all(char::is_alphabetic)
                && MONTHS.split(' ').any(|month| part.starts_with(month))
        };
        let (numbers, words): (Vec<&str>, Vec<&str>) = parts(&text).into_iter().partition(numeric);
        if let [word] = &words[..]
            && month(word)
        {
            return !numbers.is_empty() && numbers.len() < 3;
        }
        // A time of day may follow.
        let day = text.split(' ').next().unwrap_or_default();
        let fields = parts(day);
        let padded = |field: &&str| field.len() == 2 && field.starts_with('0');
        let padded_fraction = !day.contains('.') && fields.iter().any(padded);
        fields.len() > 1
            && fields.iter().all(|field| field.parse().is_ok_and(|number: u32| number > 0))
            && (padded_fraction || day.parse::<Rational>().is_err())
    }
}

/// Such as `#DIV/0!`, `#NAME?` or `#N/A`, which are no comments.
pub(in crate::io) fn starts_with_formula_error(text: &str) -> bool {
    let word = text.split([',', ';', '\t', ' ']).next().unwrap_or(text).to_uppercase();
    word.starts_with('#') && (word.ends_with(['!', '?']) || word == "#N/A")
}
