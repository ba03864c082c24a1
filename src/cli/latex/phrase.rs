//! Text and numbers whose width is known, and which can be broken to fit any column.

use itertools::Itertools;

use super::glyph::{Glyph, spell};

/// Widths in ems. The digits of a stacked fraction are smaller than the others.
const DIGIT: f64 = 0.5;
const SMALL_DIGIT: f64 = 0.41;
const MINUS: f64 = 0.78;
/// This allows for the wider space that follows a full stop.
const SPACE: f64 = 0.45;

/// A number with more digits than this in a row is written so that lines can break within it.
const UNBROKEN_DIGITS: usize = 44;
/// It can then break after each group of so many digits.
const GROUP: usize = 4;

/// What stands between two spaces.
type Word = Vec<Glyph>;

/// The content of a cell or of a paragraph.
#[derive(Clone, Default)]
pub struct Phrase {
    words: Vec<Word>,
    /// Whether it is one number.
    pub is_number: bool,
    /// Whether it holds a stacked fraction, which needs a taller line.
    pub is_stacked: bool,
}

impl Phrase {
    pub fn text(plain: &str) -> Self {
        Self { words: plain.split_whitespace().map(spell).collect(), ..Self::default() }
    }

    /// A formula as one glyph, which is never broken.
    pub fn maths(formula: &str, width: f64) -> Self {
        Self { words: vec![vec![Glyph::new(format!("${formula}$"), width)]], ..Self::default() }
    }

    /// The name of a row or a column. Units, as in `x1`, `h1,` and `x1=0`, are set as maths.
    pub fn name(plain: &str) -> Self {
        let word = |word: &str| {
            let (unit, mark) = word.split_at(word.find([',', '=']).unwrap_or(word.len()));
            match unit.split_at_checked(1) {
                // A longer word must be the user's own name. It stays text, so that it can be broken.
                Some((layer @ ("x" | "h"), index)) if is_digits(index) && word.len() < 10 => {
                    let width = 0.65 + SMALL_DIGIT * index.len() as f64;
                    Self::maths(&format!("{layer}_{{{index}}}"), width).then(mark)
                }
                _ => Self::text(word),
            }
        };
        Self::join(plain.split_whitespace().map(word), "")
    }

    /// An integer, a state or a fraction.
    pub fn rational(written: &str) -> Option<Self> {
        let (sign, size) = written.split_at(usize::from(written.starts_with('-')));
        let parts = size.split('/').collect_vec();
        if parts.len() > 2 || !parts.iter().all(|part| is_digits(part)) {
            return None;
        }
        let longest = parts.iter().map(|part| part.len()).max()?;
        let sign_width = MINUS * sign.len() as f64;
        let number = match parts[..] {
            _ if longest > UNBROKEN_DIGITS => Self::breakable(sign, &parts),
            [top, bottom] => {
                let width = sign_width + 0.3 + SMALL_DIGIT * longest as f64;
                let fraction = Self::maths(&format!("{sign}\\tfrac{{{top}}}{{{bottom}}}"), width);
                Self { is_stacked: true, ..fraction }
            }
            _ => Self::maths(written, sign_width + DIGIT * longest as f64),
        };
        Some(Self { is_number: true, ..number })
    }

    /// A rational, or a float as JSON writes it.
    pub fn number(written: &str) -> Self {
        Self::rational(written).unwrap_or_else(|| {
            let (mantissa, power) = written.split_once('e').unwrap_or((written, ""));
            let width_of = |c| match c {
                '-' => MINUS,
                '.' => 0.28,
                _ => DIGIT,
            };
            let width: f64 = mantissa.chars().map(width_of).sum();
            let float = match power.trim_start_matches('+') {
                "" => Self::maths(mantissa, width),
                // The braces keep a line from breaking at the dot.
                power => Self::maths(
                    &format!("{{{mantissa} \\cdot 10^{{{power}}}}}"),
                    width + 2.1 + SMALL_DIGIT * power.len() as f64,
                ),
            };
            Self { is_number: true, ..float }
        })
    }

    /// A long integer, or a long fraction with a slash. Spaces make the slash easy to find.
    fn breakable(sign: &str, parts: &[&str]) -> Self {
        let groups = |digits: &&str| {
            let group = |group: &[u8]| {
                Glyph::new(String::from_utf8_lossy(group), DIGIT * group.len() as f64)
            };
            digits.as_bytes().chunks(GROUP).map(group).collect_vec()
        };
        let slash = vec![Glyph::new("$\\big/$", 0.6)];
        let words = Itertools::intersperse(parts.iter().map(groups), slash).collect();
        let size = Self { words, ..Self::default() };
        if sign.is_empty() { size } else { size.after(&Glyph::new("$-$", MINUS)) }
    }

    /// The parts with spaces between them, and a mark such as a comma after each but the last.
    pub fn join(parts: impl IntoIterator<Item = Self>, mark: &str) -> Self {
        let mut whole = Self::default();
        for part in parts {
            whole = whole.then(mark);
            whole.words.extend(part.words);
            whole.is_stacked |= part.is_stacked;
        }
        whole
    }

    /// Appends a mark, which stays on the same line as the last glyph.
    pub fn then(mut self, mark: &str) -> Self {
        if let Some(last) = self.words.last_mut().and_then(|word| word.last_mut()) {
            for glyph in spell(mark) {
                last.latex += &glyph.latex;
                last.width += glyph.width;
            }
        }
        self
    }

    /// Puts a prefix in front, which stays on the same line as the first glyph.
    pub fn after(mut self, prefix: &Glyph) -> Self {
        if let Some(first) = self.words.first_mut().and_then(|word| word.first_mut()) {
            first.latex.insert_str(0, &prefix.latex);
            first.width += prefix.width;
        }
        self
    }

    /// Encloses it in a pair of brackets.
    pub fn within(self, [open, close]: [&str; 2]) -> Self {
        spell(open).iter().rfold(self, Self::after).then(close)
    }

    /// Its LaTeX for maths mode, if it is one formula.
    pub fn formula(&self) -> Option<&str> {
        let glyph = self.words.iter().flatten().exactly_one().ok()?;
        glyph.latex.strip_prefix('$')?.strip_suffix('$')
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Its width when it is set on one line.
    pub fn width(&self) -> f64 {
        let spaces = SPACE * self.words.len().saturating_sub(1) as f64;
        spaces + self.words.iter().map(|word| width(word)).sum::<f64>()
    }

    /// The narrowest column that holds it, if no word or phrase up to the width `whole` is broken.
    pub fn least_width(&self, whole: f64) -> f64 {
        if self.width() <= whole {
            return self.width();
        }
        let words = self.words.iter().map(|word| width(word).min(whole));
        let glyphs = self.words.iter().flatten().map(|glyph| glyph.width);
        words.chain(glyphs).fold(0.0, f64::max)
    }

    /// The number of lines that it fills in a column.
    pub fn lines(&self, column: f64) -> usize {
        let (mut lines, mut used) = (1, 0.0);
        for word in &self.words {
            for piece in pieces(word, column) {
                used += width(piece);
                if used > column {
                    (lines, used) = (lines + 1, width(piece));
                }
            }
            used += SPACE;
        }
        lines
    }

    /// Its LaTeX for a ragged column. Only a word that is wider than the column can break.
    pub fn latex(&self, column: f64) -> String {
        /// TeX cannot read a line of any length, and a person would not want to.
        const SOURCE_LINE: usize = 100;

        let mut source = String::new();
        let mut line_start = 0;
        for word in &self.words {
            for (at, piece) in pieces(word, column).into_iter().enumerate() {
                let is_full = source.len() - line_start > SOURCE_LINE;
                source += match (at, is_full) {
                    (0, _) if source.is_empty() => "",
                    (0, false) => " ",
                    (0, true) => "\n",
                    // TeX skips the space after the name of a macro.
                    (_, false) => "\\allowbreak ",
                    (_, true) => "\\allowbreak\n",
                };
                if is_full {
                    line_start = source.len();
                }
                source.extend(piece.iter().map(|glyph| glyph.latex.as_str()));
            }
        }
        source
    }
}

/// The parts of a word between which a line may break. A word that is too wide breaks after its
/// punctuation if that is enough, and otherwise anywhere.
fn pieces(word: &[Glyph], column: f64) -> Vec<&[Glyph]> {
    if width(word) <= column {
        return vec![word];
    }
    let parts = word.split_inclusive(|glyph| glyph.latex.ends_with(['/', '-', '_', ',', '.', '=']));
    parts.flat_map(|part| part.chunks(if width(part) <= column { part.len() } else { 1 })).collect()
}

fn width(glyphs: &[Glyph]) -> f64 {
    glyphs.iter().map(|glyph| glyph.width).sum()
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
