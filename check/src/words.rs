//! Sets of states, and the names of models.

use std::collections::BTreeSet;

use crate::cube::parse_state;
use crate::limits;
use crate::rejection::{Fault, Rejection, require};

/// A non-empty set of states of `n` bits, in ascending order.
pub struct Words {
    pub n: usize,
    pub list: Vec<usize>,
}

impl Words {
    pub fn parse(texts: &[String]) -> Result<Self, Rejection> {
        require!(!texts.is_empty(), Malformed, "a set is empty");
        let n = texts[0].len();
        limits::check("the number of bits in a word", n, 1..=limits::BITS)?;
        let list: Vec<_> =
            texts.iter().map(|text| parse_state(n, text)).collect::<Result<_, _>>()?;
        require!(list.is_sorted_by(|a, b| a < b), Malformed, "a set's words must ascend");
        Ok(Self { n, list })
    }

    /// As `parse`, for words of a known length.
    pub fn of_length(n: usize, texts: &[String]) -> Result<Self, Rejection> {
        let words = Self::parse(texts)?;
        require!(words.n == n, Malformed, "the words need {n} bits");
        Ok(words)
    }

    pub fn contains(&self, vertex: usize) -> bool {
        self.list.binary_search(&vertex).is_ok()
    }

    /// Whether no two words are neighbours.
    pub fn is_spread(&self) -> bool {
        self.list.iter().all(|word| (0..self.n).all(|i| !self.contains(word ^ 1 << i)))
    }

    /// The images under `group`, each with one bit for each vertex. Needs n ≤ 6.
    pub fn orbit(&self, group: &[Vec<u8>]) -> BTreeSet<u64> {
        group.iter().map(|images| self.list.iter().map(|&word| 1 << images[word]).sum()).collect()
    }
}

#[derive(Clone, Copy)]
pub enum Model {
    /// With so many hidden units.
    Rbm(usize),
    /// With so many products.
    Mixture(usize),
}

impl Model {
    /// The number of bits, and the rest of a name such as `rbm:4,3`.
    pub fn read(name: &str) -> Result<(usize, Self), Rejection> {
        let read = || {
            let (family, sizes) = name.split_once(':')?;
            let (n, size) = sizes.split_once(',')?;
            let (n, size): (usize, usize) = (n.parse().ok()?, size.parse().ok()?);
            let model = match family {
                "rbm" => Self::Rbm(size),
                "mix" if size > 0 => Self::Mixture(size),
                _ => return None,
            };
            (name == format!("{family}:{n},{size}")).then_some((n, model))
        };
        read().ok_or_else(|| Rejection::new(Fault::Malformed, format!("{name:?} is no model")))
    }

    /// The name of the RBM with the sizes of a tropical one.
    pub fn untropical(name: &str) -> Option<String> {
        name.strip_prefix("trop:").map(|sizes| format!("rbm:{sizes}"))
    }

    pub fn name(self, n: usize) -> String {
        match self {
            Self::Rbm(m) => format!("rbm:{n},{m}"),
            Self::Mixture(k) => format!("mix:{n},{k}"),
        }
    }

    /// Each of its points is a mixture of so many products. No table needs 2⁶⁰.
    pub fn products(self) -> usize {
        match self {
            Self::Rbm(m) => 2_usize.saturating_pow(m.min(60) as u32),
            Self::Mixture(k) => k,
        }
    }

    /// As `read`, within the sizes of claims about sets.
    pub fn parse(name: &str) -> Result<(usize, Self), Rejection> {
        let (n, model) = Self::read(name)?;
        model.check_sizes(n).map(|()| (n, model))
    }

    pub fn check_sizes(self, n: usize) -> Result<(), Rejection> {
        limits::check("the number of bits", n, 1..=limits::BITS)?;
        let Self::Rbm(m) = self else { return Ok(()) };
        limits::check("the number of hidden units", m, 0..=limits::HIDDEN)
    }
}
