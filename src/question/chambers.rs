//! `chambers`.

use std::iter::repeat_n;

use malachite::Natural;
use serde::Serializer;

use super::arrangements::{ARRANGEMENT, check_lengths, choose_arrangement};
use crate::ask::prelude::*;
use crate::ask::{Entry, Input};
use crate::chambers::Hyperplanes;
use crate::cube::signs;
use crate::read::Arrangement;

question! {
    /// Into how many chambers do these hyperplanes cut space?
    pub struct ChambersQuestion -> ChambersFinding {
        /// The planes a·x + b = 0, as rows a₁ … aₙ b, which a command takes from a file; or threshold:N or resonance:N.
        planes: Planes as Argument("PLANES"),
        /// Give the characteristic polynomial, the Betti numbers and the bounded chambers too.
        polynomial: bool as Switch = false,
        /// Have the checker recount up to 1048576 chambers, and not only up to 16384.
        certify: bool as Switch = false,
    }

    /// Asks for the number of chambers alone.
    pub fn new(planes: Planes);

    name: "chambers",
    topic: Cube,
    example: "resonance:4 --polynomial",
    division: Shards,
    has_certificate: true,
}

/// An arrangement of hyperplanes. In JSON it is its rows, or a name such as `"resonance:7"`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Planes {
    /// The planes a·x + b = 0, as rows a₁ … aₙ b.
    Rows(Vec<Vec<Rational>>),
    /// The 2ᴺ planes w₀ ± w₁ ± … ± w_N = 0. Their chambers are the threshold functions of N inputs.
    Threshold(usize),
    /// The 2ᴺ − 1 planes on which some of w₁, …, w_N sum to 0.
    Resonance(usize),
}

/// The chambers of an arrangement.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ChambersFinding {
    /// The number of chambers, which are the connected parts of the space outside the planes.
    pub chambers: Rational,
    /// The dimension n of the space.
    pub dimension: usize,
    /// The number of distinct planes.
    pub planes: usize,
    /// The dimension of the span of the normals.
    pub rank: usize,
    /// If asked for, the Betti numbers of the complex complement, from b₀ = 1 up to the rank.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub betti: Option<Vec<Rational>>,
    /// If asked for, the coefficients of the characteristic polynomial, from that of tⁿ to the constant.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub polynomial: Option<Vec<Rational>>,
    /// If asked for, the number of bounded chambers. There are none unless the normals span the space.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bounded: Option<Rational>,
}

impl Planes {
    /// The family that a word names, or `None` if the word is meant as the name of a file.
    fn named(word: &str) -> Option<Result<Self>> {
        let (family, size) = word.split_once(':')?;
        let family = match family {
            "threshold" => Self::Threshold,
            "resonance" => Self::Resonance,
            _ => return None,
        };
        let cause = || format!("`{word}` needs a whole number after the colon, as in resonance:7");
        Some(size.parse().map(family).map_err(|_| Error::Input(cause())))
    }

    fn rows(&self) -> Vec<Vec<Big>> {
        let central = |normal: Vec<i64>| normal.into_iter().chain([0]).map(Big::from).collect();
        match *self {
            Self::Rows(ref rows) => {
                rows.iter().map(|row| row.iter().map(|entry| entry.0.clone()).collect()).collect()
            }
            Self::Threshold(n) => {
                (1 << n..2 << n).map(|vertex| central(signs(n + 1, vertex).collect())).collect()
            }
            Self::Resonance(n) => {
                let subset = |vertex| signs(n, vertex).map(|sign| sign.max(0)).collect();
                (1..1 << n).map(|vertex| central(subset(vertex))).collect()
            }
        }
    }
}

impl Serialize for Planes {
    fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        match self {
            Self::Rows(rows) => rows.serialize(to),
            Self::Threshold(n) => to.collect_str(&format_args!("threshold:{n}")),
            Self::Resonance(n) => to.collect_str(&format_args!("resonance:{n}")),
        }
    }
}

impl Input for Planes {
    const COMPANIONS: &[Key] = <Vec<Arrangement>>::COMPANIONS;

    fn read(key: &str, entry: Entry, _: &mut Keys) -> Result<Self> {
        let named = entry.word().and_then(|word| Self::named(&word.to_string_lossy()));
        named.unwrap_or_else(|| entry.parse(key).map(Self::Rows))
    }

    fn is_bulky(&self) -> bool {
        matches!(self, Self::Rows(rows) if rows.is_bulky())
    }
}

impl Ask for ChambersQuestion {
    const MORE_KEYS: &[Key] = &[ARRANGEMENT];

    fn prepare(keys: &mut Keys) -> Result<()> {
        let word = keys.entry("planes").and_then(Entry::word);
        if word.is_some_and(|word| Planes::named(&word.to_string_lossy()).is_some()) {
            return Ok(());
        }
        choose_arrangement(keys, |Arrangement { planes, mut read, odd_constant, .. }, mut keys| {
            // The coordinates are real numbers, and not the bits of a cube.
            read.variables.iter_mut().for_each(|variable| variable.levels.clear());
            read.warnings.extend(odd_constant.map(|name| {
                format!("`{name}` was read as the constant; if it is a coefficient, add --central")
            }));
            keys.give("planes", Planes::Rows(planes));
            keys.read = Some(read);
            Ok(keys)
        })
    }

    fn validate(&self) -> Result<()> {
        let rows = match self.planes {
            Planes::Rows(ref rows) => rows,
            Planes::Threshold(n) => return limits::check("N", n, 0, limits::CHAMBERS_FAMILY),
            Planes::Resonance(n) => return limits::check("N", n, 1, limits::CHAMBERS_FAMILY),
        };
        refuse_if!(rows.is_empty(), "there are no planes");
        let dimension = rows[0].len().saturating_sub(1);
        limits::check("the dimension", dimension, 1, limits::CHAMBERS_DIMENSION)?;
        limits::check(
            "the number of entries",
            rows.len() * rows[0].len(),
            1,
            limits::PLANE_ENTRIES,
        )?;
        check_lengths(rows)?;
        match rows.iter().position(|row| row[..dimension].iter().all(|entry| entry.0 == 0)) {
            Some(row) => Err(Error::Input(format!(
                "row {} is no hyperplane, since its normal is zero; delete it, or add --central if the rows have no constant",
                row + 1
            ))),
            None => Ok(()),
        }
    }

    fn want_certificate(&mut self) {
        self.certify = true;
    }

    fn check_certified_size(&self) -> Result<()> {
        let planes = self.planes.rows().len();
        limits::check("the number of planes in a certificate", planes, 1, limits::RECOUNTED_PLANES)
    }

    fn why_uncertified(&self) -> Error {
        let most = limits::RECOUNTED_CHAMBERS;
        Error::Limit(format!("no certificate: the checker recounts at most {most} chambers"))
    }

    fn search(&self, job: &Job) -> Result<Outcome<ChambersFinding>> {
        let rows = self.planes.rows();
        let dimension = rows[0].len() - 1;
        let planes = Hyperplanes::new(&rows);
        let betti = self.polynomial.then(|| planes.betti(job)).transpose()?;
        let chambers =
            betti.as_ref().map_or_else(|| planes.chambers(job), |b| Ok(b.iter().sum()))?;
        let polynomial = betti.as_deref().map(|betti| characteristic(betti, dimension));
        // Zaslavsky's theorem: the size of the polynomial's value at 1.
        let bounded = |polynomial: &Vec<Rational>| {
            let sign = if planes.rank() < dimension { 0 } else { (-1_i8).pow(dimension as u32) };
            Rational(Big::from(sign) * crate::exact::sum(polynomial).0)
        };
        let finding = ChambersFinding {
            chambers: Rational((&chambers).into()),
            dimension,
            planes: planes.planes(),
            rank: planes.rank(),
            betti: betti.as_deref().map(numbers),
            bounded: polynomial.as_ref().map(bounded),
            polynomial,
        };

        let most = if self.certify { limits::RECOUNTED_CHAMBERS } else { limits::ALWAYS_RECOUNTED };
        if chambers > most || rows.len() > limits::RECOUNTED_PLANES {
            return Ok(Outcome::exhaustive(finding));
        }
        let betti = betti.map_or_else(|| planes.betti(&job.unrecorded()), Ok)?;
        let rows = rows.into_iter().map(|row| row.into_iter().map(Rational).collect_vec());
        let claim = json!({
            "planes": rows.collect_vec(), "chambers": finding.chambers, "betti": numbers(&betti),
        });
        Ok(Outcome::proved(finding, Certificate::new("chambers", &claim, &json!({}))?))
    }
}

fn numbers(counts: &[Natural]) -> Vec<Rational> {
    counts.iter().map(|count| Rational(count.into())).collect()
}

/// The coefficient of tⁿ⁻ᵏ is (−1)ᵏ bₖ.
fn characteristic(betti: &[Natural], dimension: usize) -> Vec<Rational> {
    let signed = betti.iter().zip([1, -1].into_iter().cycle());
    let leading = signed.map(|(number, sign)| Rational(Big::from(number) * Big::from(sign)));
    leading.chain(repeat_n(Rational::default(), dimension + 1 - betti.len())).collect()
}

impl Report<ChambersFinding> for ChambersQuestion {
    const EXIT: ExitRule<ChambersFinding> = by_status;

    fn text(&self, found: &ChambersFinding, _: Option<&Read>) -> String {
        let ChambersFinding { chambers, dimension, planes, rank, .. } = found;
        let mut lines = vec![
            format!("{chambers} chambers"),
            format!("Distinct hyperplanes: {planes}, of rank {rank} in dimension {dimension}"),
        ];
        let polynomial = found.polynomial.as_deref().map(in_powers_of_t);
        lines.extend(polynomial.map(|text| format!("Characteristic polynomial: {text}")));
        lines.extend(
            found.betti.iter().map(|betti| format!("Betti numbers: {}", betti.iter().join(" "))),
        );
        lines.extend(found.bounded.iter().map(|bounded| format!("Bounded chambers: {bounded}")));
        lines.join("\n")
    }
}

/// As algebra systems read it, from the leading coefficient 1.
fn in_powers_of_t(coefficients: &[Rational]) -> String {
    let term = |(coefficient, power): (&Rational, usize)| {
        let power = match power {
            0 => return coefficient.to_string(),
            1 => "t".into(),
            _ => format!("t^{power}"),
        };
        format!("{coefficient}*{power}").replace("-1*", "-").trim_start_matches("1*").into()
    };
    let terms = coefficients.iter().zip((0..coefficients.len()).rev());
    terms.filter(|pair| pair.0.0 != 0).map(term).join(" + ").replace("+ -", "- ")
}
