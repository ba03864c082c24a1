//! Characters as ASCII LaTeX, with their widths.
//!
//! Widths are in ems of Computer Modern, rounded up. Every macro here works in LaTeX's default font
//! encoding, with no package but amsmath and amssymb.

use itertools::Itertools;

/// A piece of LaTeX that is never broken across lines.
#[derive(Clone)]
pub struct Glyph {
    pub latex: String,
    pub width: f64,
}

impl Glyph {
    pub fn new(latex: impl Into<String>, width: f64) -> Self {
        Self { latex: latex.into(), width }
    }
}

/// The superscripts and the subscripts. Each string of them is followed by their plain forms, in order.
const RAISED: [&str; 2] = ["⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿᵐᵏʲˡᴺᵀ", "0123456789+-nmkjlNT"];
const LOWERED: [&str; 2] = ["₀₁₂₃₄₅₆₇₈₉₊₋ₙₘₖᵢⱼₓₕ", "0123456789+-nmkijxh"];

/// The macro of each accent, the letters that bear it, and those letters without it.
const ACCENTS: [(char, [&str; 2]); 12] = [
    ('\'', ["ÁÉÍÓÚÝáéíóúýĆćĹĺŃńŔŕŚśŹź", "AEIOUYaeiouyCcLlNnRrSsZz"]),
    ('`', ["ÀÈÌÒÙàèìòù", "AEIOUaeiou"]),
    ('^', ["ÂÊÎÔÛâêîôûĈĉĜĝĤĥĴĵŜŝŴŵŶŷ", "AEIOUaeiouCcGgHhJjSsWwYy"]),
    ('"', ["ÄËÏÖÜäëïöüÿŸ", "AEIOUaeiouyY"]),
    ('~', ["ÃÑÕãñõĨĩŨũ", "ANOanoIiUu"]),
    ('=', ["ĀāĒēĪīŌōŪū", "AaEeIiOoUu"]),
    ('.', ["ĊċĖėĠġİŻż", "CcEeGgIZz"]),
    ('u', ["ĂăĔĕĞğĬĭŎŏŬŭ", "AaEeGgIiOoUu"]),
    ('v', ["ČčĎďĚěĽľŇňŘřŠšŤťŽž", "CcDdEeLlNnRrSsTtZz"]),
    ('H', ["ŐőŰű", "OoUu"]),
    ('r', ["ÅåŮů", "AaUu"]),
    ('c', ["ÇçĢģĶķĻļŅņŖŗŞşŢţ", "CcGgKkLlNnRrSsTt"]),
];

/// Each entry is a character and then its spelling in text.
const IN_TEXT: &str = r"& \& % \% # \# _ \_ ~ \~{} ^ \^{} [ {[} ` {`} – -- — --- ‘ {`} ’ ' “ `` ” ''
    ß \ss{} æ \ae{} Æ \AE{} œ \oe{} Œ \OE{} ø \o{} Ø \O{} ł \l{} Ł \L{} ı \i{} ¡ !` ¿ ?`";

/// Each entry is a character and then its spelling in maths.
const IN_MATHS: &str = r"$ \$ { \{ } \} < < > > | | * * \ \backslash § \S − - ≤ \le ≥ \ge ≠ \ne ≈ \approx
    ± \pm · \cdot × \times … \ldots ⌈ \lceil ⌉ \rceil ⌊ \lfloor ⌋ \rfloor √ \surd ½ \tfrac12 ¼ \tfrac14
    ¾ \tfrac34 ° ^\circ ∞ \infty ⊗ \otimes ℓ \ell ℝ \mathbb{R} ‖ \| ∈ \in ∤ \nmid → \to Σ \sum Π \prod
    Γ \Gamma Δ \Delta Θ \Theta Λ \Lambda Ξ \Xi Υ \Upsilon Φ \Phi Ψ \Psi Ω \Omega α \alpha β \beta
    γ \gamma δ \delta ε \varepsilon ζ \zeta η \eta θ \theta ι \iota κ \kappa λ \lambda μ \mu µ \mu ν \nu
    ξ \xi ο o π \pi ρ \rho σ \sigma ς \varsigma τ \tau υ \upsilon φ \varphi χ \chi ψ \psi ω \omega";

/// The glyphs of a word. A run of raised or lowered characters is one glyph.
pub fn spell(word: &str) -> Vec<Glyph> {
    let scripts = word.chars().map(|c| match (plain(RAISED, c), plain(LOWERED, c)) {
        (Some(raised), _) => (Some('^'), raised),
        (_, Some(lowered)) => (Some('_'), lowered),
        _ => (None, c),
    });
    let mut glyphs: Vec<Glyph> = Vec::new();
    for (script, run) in &scripts.chunk_by(|(script, _)| *script) {
        let run = run.map(|(_, c)| c);
        match script {
            None => glyphs.extend(run.map(character)),
            // A long run is cut, so that a line can break within it.
            Some(script) => glyphs.extend(run.chunks(6).into_iter().map(|part| {
                let part = String::from_iter(part);
                Glyph::new(format!("${script}{{{part}}}$"), 0.75 * part.len() as f64)
            })),
        }
    }
    // TeX would join the hyphens of an option such as --count into a dash.
    for at in 1..glyphs.len() {
        if glyphs[at].latex == "-" && glyphs[at - 1].latex.ends_with('-') {
            glyphs[at].latex = "{}-".into();
        }
    }
    glyphs
}

/// The plain form of a character, if it is one of the marked ones.
fn plain([marked, plain]: [&str; 2], c: char) -> Option<char> {
    marked.chars().zip(plain.chars()).find(|(marked, _)| *marked == c).map(|(_, plain)| plain)
}

fn look_up(entries: &'static str, c: char) -> Option<&'static str> {
    let mut entries = entries.split_whitespace().tuples();
    entries.find(|(character, _)| character.starts_with(c)).map(|(_, spelling)| spelling)
}

fn character(c: char) -> Glyph {
    let accented = || ACCENTS.iter().find_map(|&(accent, with)| Some((accent, plain(with, c)?)));
    if c.is_ascii_alphanumeric() {
        Glyph::new(c, ascii_width(c))
    } else if let Some(spelling) = look_up(IN_TEXT, c) {
        Glyph::new(spelling, 1.02)
    } else if let Some(spelling) = look_up(IN_MATHS, c) {
        Glyph::new(format!("${spelling}$"), if c == '*' { 0.5 } else { 1.2 })
    } else if c.is_ascii_graphic() {
        Glyph::new(c, ascii_width(c))
    } else if let Some((accent, letter)) = accented() {
        // The accent replaces the dot of an i or a j, so the letter is written without its dot.
        let base = if "ij".contains(letter) { format!("\\{letter}") } else { letter.into() };
        Glyph::new(format!("\\{accent}{{{base}}}"), ascii_width(letter))
    } else {
        // pdflatex has no font for this character, so its code point shows the author what is missing.
        let code = format!("U+{:04X}", u32::from(c));
        Glyph::new(format!("{{[}}{code}]"), 0.6 + code.chars().map(ascii_width).sum::<f64>())
    }
}

fn ascii_width(c: char) -> f64 {
    match c {
        'i' | 'l' | '.' | ',' | ':' | ';' | '!' | '\'' | ']' => 0.28,
        'f' | 'j' | 'r' | 's' | 't' | '(' | ')' | '-' | 'I' => 0.4,
        'c' | 'e' | 'z' => 0.45,
        '0'..='9' | 'a' | '/' | '"' | '?' => 0.5,
        'm' | 'w' => 0.84,
        'M' | 'W' => 1.03,
        'a'..='z' => 0.56,
        _ => 0.79,
    }
}
