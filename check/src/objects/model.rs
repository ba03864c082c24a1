//! The names of models, such as `rbm:4,3`, `mix:3,2` and `trop:4,1`.
//!
//! See "Terms" in `docs/certificates-of-models.md`.

use crate::format::{Fault, Rejection, limits};

/// A model, apart from its number of visible bits.
#[derive(Clone, Copy)]
pub enum Model {
    /// The RBM with this number of hidden units.
    Rbm(usize),
    /// The mixtures of this number of products.
    Mixture(usize),
}

impl Model {
    /// Reads a name such as `rbm:4,3` as the number of bits and the model.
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

    /// Turns the name `trop:n,m` into `rbm:n,m`. Any other name gives `None`.
    pub fn untropical(name: &str) -> Option<String> {
        name.strip_prefix("trop:").map(|sizes| format!("rbm:{sizes}"))
    }

    pub fn name(self, n: usize) -> String {
        match self {
            Self::Rbm(m) => format!("rbm:{n},{m}"),
            Self::Mixture(k) => format!("mix:{n},{k}"),
        }
    }

    /// Each point of the model is a mixture of this number of products. The number is capped at 2⁶⁰
    /// for an RBM, which is more than any table needs.
    pub fn products(self) -> usize {
        match self {
            Self::Rbm(m) => 2_usize.saturating_pow(m.min(60) as u32),
            Self::Mixture(k) => k,
        }
    }

    /// Whether the closure holds that of the other model, by their sizes alone. One hidden unit makes the
    /// mixtures of two products.
    pub fn holds(self, other: Self) -> bool {
        match (self, other) {
            (Self::Rbm(m), Self::Rbm(fewer)) => fewer <= m,
            (Self::Rbm(m), Self::Mixture(k)) => k <= 1 + m.min(1),
            (Self::Mixture(k), other) => other.products() <= k,
        }
    }

    /// As `read`, but also enforces the limits on the sizes in a claim about a set.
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
