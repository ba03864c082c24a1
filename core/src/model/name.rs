//! The names of models.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, refuse_if};
use crate::limits;

/// A model, written `rbm:3,2` or `RBM(3,2)`, `mix:3,3` or `M(3,3)`, or `trop:4,2`. It always stands for
/// its closure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub enum Model {
    /// A restricted Boltzmann machine.
    Rbm {
        /// The number of visible units.
        visible: usize,
        /// The number of hidden units.
        hidden: usize,
    },
    /// Mixtures of product distributions.
    Mixture {
        /// The number of bits.
        visible: usize,
        /// The number of products.
        components: usize,
    },
    /// A tropical RBM: an affine function plus rectified ones, modulo constants.
    Tropical {
        /// The number of bits.
        visible: usize,
        /// The number of rectified functions.
        hidden: usize,
    },
}

impl Model {
    /// The number of bits in a state.
    pub fn visible(self) -> usize {
        self.sizes().0
    }

    /// The two numbers in the model's name: the bits, and the hidden units or products.
    #[doc(hidden)]
    pub fn sizes(self) -> (usize, usize) {
        match self {
            Self::Rbm { visible, hidden: second }
            | Self::Tropical { visible, hidden: second }
            | Self::Mixture { visible, components: second } => (visible, second),
        }
    }

    /// The model of the same family with these two numbers.
    #[doc(hidden)]
    pub fn resized(self, visible: usize, second: usize) -> Self {
        match self {
            Self::Rbm { .. } => Self::Rbm { visible, hidden: second },
            Self::Mixture { .. } => Self::Mixture { visible, components: second },
            Self::Tropical { .. } => Self::Tropical { visible, hidden: second },
        }
    }

    /// Each distribution of the model is a mixture of so many products. The count stops at 2⁶⁰, which
    /// is more than any table needs.
    #[doc(hidden)]
    pub fn products(self) -> usize {
        match self {
            Self::Mixture { components, .. } => components,
            _ => 2_usize.saturating_pow(self.sizes().1.min(60) as u32),
        }
    }

    #[doc(hidden)]
    pub fn is_mixture(self) -> bool {
        matches!(self, Self::Mixture { .. })
    }

    #[doc(hidden)]
    pub fn is_tropical(self) -> bool {
        matches!(self, Self::Tropical { .. })
    }

    /// Refuses a tropical RBM, for a question about distributions.
    #[doc(hidden)]
    pub fn check_statistical(self) -> Result<()> {
        refuse_if!(
            self.is_tropical(),
            "{self} holds no distributions; this question needs an RBM or a mixture"
        );
        Ok(())
    }

    /// Refuses an RBM with more than `units` hidden units, or a mixture with more than `products`.
    #[doc(hidden)]
    pub fn check_second(self, units: usize, products: usize) -> Result<()> {
        match self {
            Self::Mixture { components, .. } => {
                limits::check("the number of products", components, 1, products)
            }
            _ => limits::check("the number of hidden units", self.sizes().1, 0, units),
        }
    }

    #[doc(hidden)]
    pub fn check_sizes(self) -> Result<()> {
        let visible = self.visible();
        let most = limits::FIT_PARAMETERS;
        limits::check("the number of bits", visible, 1, most)?;
        self.check_second(most / visible, most / visible)
    }
}

impl FromStr for Model {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse = || {
            let lower = text.to_lowercase().replace(' ', "");
            let bracketed = || lower.strip_suffix(')')?.split_once('(');
            let (family, sizes) = lower.split_once(':').or_else(bracketed)?;
            let (visible, second) = sizes.split_once(',')?;
            let (visible, second) = (visible.parse().ok()?, second.parse().ok()?);
            match family {
                "rbm" => Some(Self::Rbm { visible, hidden: second }),
                "mix" | "m" => Some(Self::Mixture { visible, components: second }),
                "trop" => Some(Self::Tropical { visible, hidden: second }),
                _ => None,
            }
        };
        parse().ok_or_else(|| {
            Error::Input(format!("`{text}` is not a model such as rbm:3,2, mix:3,3 or trop:4,2"))
        })
    }
}

crate::text::as_text!(Model);

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Rbm { visible, hidden } => write!(f, "rbm:{visible},{hidden}"),
            Self::Mixture { visible, components } => write!(f, "mix:{visible},{components}"),
            Self::Tropical { visible, hidden } => write!(f, "trop:{visible},{hidden}"),
        }
    }
}
