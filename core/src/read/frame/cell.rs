//! One cell: a number, a state, a word or a missing value.

use std::borrow::Cow;
use std::fmt;

use crate::error::Error;
use crate::exact::Rational;

/// The first letters of the months, in the languages whose spreadsheets we know.
const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec \
    mär mrz mai okt dez fév avr jui aoû déc ene abr ago dic gen mag giu lug set ott";

/// What programs write for a missing value. The case matters, since `Na` and `None` may be levels.
const MISSING: [&str; 12] =
    ["", "NA", "NaN", "nan", "N/A", "n/a", "<NA>", "NaT", "null", "NULL", ".", "?"];

/// What stands for a number that is missing or infinite.
const NON_FINITE: [&str; 9] =
    ["nan", "inf", "infinity", "∞", "na", "n/a", "null", "none", "missing"];

/// How R, pandas and spreadsheets label a margin.
const TOTALS: [&str; 10] = [
    "total",
    "totals",
    "sum",
    "all",
    "overall",
    "grand total",
    "total result",
    "summe",
    "gesamt",
    "gesamtergebnis",
];

/// Where a row is in its source, such as line 3.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::read) struct Place {
    pub unit: &'static str,
    pub number: usize,
}

impl Place {
    pub fn line(number: usize) -> Self {
        Self { unit: "line", number }
    }

    pub fn error(self, cause: impl fmt::Display) -> Error {
        Error::Input(format!("{self}: {cause}"))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.unit, self.number)
    }
}

#[derive(Clone, Copy)]
pub(in crate::read) struct Cell<'a> {
    pub text: &'a str,
    pub place: Place,
}

impl<'a> Cell<'a> {
    /// Any text as a cell, so that the tests below apply to it. Its place has no meaning.
    pub fn of(text: &'a str) -> Self {
        Self { text, place: Place::line(1) }
    }

    /// The text as Rust parses numbers: with 0 and 1 for truth values, a plain minus and a point.
    pub fn numeral(self) -> Cow<'a, str> {
        match self.text {
            "False" | "false" | "FALSE" => "0".into(),
            "True" | "true" | "TRUE" => "1".into(),
            text if text.contains(['−', '–', ',']) => {
                text.replace(['−', '–'], "-").replace(',', ".").into()
            }
            text => text.into(),
        }
    }

    /// The approximate value of a number. It serves to tell layouts apart, and never as a weight.
    pub fn float(self) -> Option<f64> {
        let numeral = self.numeral();
        let numeral = numeral.trim_end_matches(['%', ' ']);
        let (top, bottom) = numeral.split_once('/').unwrap_or((numeral, "1"));
        let part = |part: &str| {
            let has_digit = part.contains(|c: char| c.is_ascii_digit());
            part.trim().parse::<f64>().ok().filter(|_| has_digit)
        };
        Some(part(top)? / part(bottom)?)
    }

    pub fn is_number(self) -> bool {
        self.float().is_some()
    }

    /// Whether the cell is neither missing nor a number. It may be a state such as `p011`.
    pub fn is_text(self) -> bool {
        !self.is_missing() && !self.is_number()
    }

    /// Whether the cell is text other than a state. Unlike a word, it may be `<5` or `26-40`.
    pub fn is_label(self) -> bool {
        self.is_text() && self.width() == 0
    }

    /// The bits, if the cell is a state of any width: `011`, `11`, `11.0`, `'011`, `p011`, `(0, 1, 1)`.
    pub fn bits(self) -> Option<Cow<'a, str>> {
        let are_bits = |text: &str| !text.is_empty() && text.bytes().all(|c| b"01".contains(&c));
        if are_bits(self.text) {
            return Some(self.text.into());
        }
        let text = self.text.trim_start_matches(['p', 'P', '_', '=']).trim_matches(['\'', '"']);
        let numeral = Cell { text, ..self }.numeral();
        // `1e0` is a bit as a float, but `1e2` is a count.
        let is_float = numeral.parse::<f64>().is_ok_and(|value| {
            let is_bit = numeral.contains(['e', 'E']) && value <= 1.0;
            value.fract() == 0.0 && (numeral.contains('.') || is_bit)
        });
        let digits =
            match text.strip_prefix(['(', '[']).and_then(|text| text.strip_suffix([')', ']'])) {
                Some(list) => list.replace([',', ' '], ""),
                None if is_float => numeral.parse::<Rational>().ok()?.to_string(),
                None => numeral.replace(' ', ""),
            };
        are_bits(&digits).then_some(digits.into())
    }

    /// The number of bits if the cell is a state, and otherwise 0.
    pub fn width(self) -> usize {
        self.bits().map_or(0, |digits| digits.len())
    }

    /// Whether the cell is a state with a leading zero, which a number would not have.
    pub fn is_padded(self) -> bool {
        self.bits().is_some_and(|digits| digits.len() > 1 && digits.starts_with('0'))
    }

    pub fn is_missing(self) -> bool {
        MISSING.contains(&self.text) || starts_with_formula_error(self.text)
    }

    /// Whether it is a name or a label, and neither a number nor a damaged one.
    pub fn is_word(self) -> bool {
        let count = |test: fn(&char) -> bool| self.text.chars().filter(test).count();
        let (letters, digits) = (count(|c| c.is_alphabetic()), count(char::is_ascii_digit));
        digits <= letters
            && !self.is_missing()
            && self.numeral().parse::<f64>().is_err()
            && (digits == 0 || !self.is_date())
    }

    pub fn says_total(self) -> bool {
        TOTALS.iter().any(|word| self.text.eq_ignore_ascii_case(word))
    }

    pub fn is_non_finite(self) -> bool {
        let word = self.text.trim_start_matches(['+', '-']).to_lowercase();
        NON_FINITE.contains(&word.as_str()) || starts_with_formula_error(&word)
    }

    /// Whether the cell is a date, such as `1-Aug`, `8. Jan`, `08.01.2026`, `1/8/2026 0:00` or `01/08`.
    pub fn is_date(self) -> bool {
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
            && (padded_fraction || !Cell::of(day).is_number())
    }
}

/// Whether the text begins with a spreadsheet's `#DIV/0!`, `#NAME?` or `#N/A`, which is not a comment.
pub(in crate::read) fn starts_with_formula_error(text: &str) -> bool {
    let word = text.split([',', ';', '\t', ' ']).next().unwrap_or(text);
    word.starts_with('#') && (word.ends_with(['!', '?']) || word.eq_ignore_ascii_case("#N/A"))
}
