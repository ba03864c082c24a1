//! Sets of states.

use std::fmt;
use std::str::FromStr;
use std::sync::OnceLock;

use itertools::Itertools;
use serde::{Deserialize, Serialize, Serializer};

use super::{Symmetry, even_states, neighbours, ones, state};
use crate::error::{Error, Result, refuse_if};
use crate::limits;

/// A non-empty set of states of one length.
///
/// It is written as a list of strings of bits. `parity:N` is the set of even states of N bits.
///
/// ```
/// use zonoset::StateSet;
///
/// assert_eq!(StateSet::new(["11", "00"])?, "parity:2".parse()?);
/// # Ok::<(), zonoset::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Written")]
pub struct StateSet {
    bits: usize,
    words: Vec<usize>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a set is a list of strings of bits, or \"parity:N\"")]
enum Written {
    Name(String),
    List(Vec<String>),
}

impl StateSet {
    /// The set of these states. Order and repeats do not matter.
    ///
    /// # Errors
    /// If there are no states, if a state is not a string of bits, if two states differ in length,
    /// or if the length is past [`limits::SET_BITS`].
    pub fn new(states: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let states = states.into_iter().collect_vec();
        let first = states.first().ok_or_else(|| Error::Input("the set is empty".into()))?.as_ref();
        let vertex = |text: &str| {
            refuse_if!(
                !text.bytes().all(|digit| b"01".contains(&digit)),
                "`{text}` is not a string of bits"
            );
            if text.len() != first.len() {
                let cause = format!("the words `{first}` and `{text}` have unequal length");
                return Err(Error::Input(cause));
            }
            limits::check("the number of bits in a word", text.len(), 1, limits::SET_BITS)?;
            Ok(text.bytes().fold(0, |vertex, digit| 2 * vertex + usize::from(digit == b'1')))
        };
        let words: Vec<usize> = states.iter().map(|text| vertex(text.as_ref())).try_collect()?;
        Ok(Self::from_vertices(first.len(), words))
    }

    /// The states with an even number of ones.
    ///
    /// # Errors
    /// If `bits` is 0 or past [`limits::SET_BITS`].
    pub fn parity(bits: usize) -> Result<Self> {
        limits::check("the number of bits in a word", bits, 1, limits::SET_BITS)?;
        Ok(Self::from_vertices(bits, even_states(bits)))
    }

    /// The length of each state.
    pub fn bits(&self) -> usize {
        self.bits
    }

    /// The states, in ascending order.
    pub fn states(&self) -> Vec<String> {
        self.words.iter().map(|&word| state(self.bits, word)).collect()
    }

    #[doc(hidden)]
    pub fn from_vertices(bits: usize, words: impl IntoIterator<Item = usize>) -> Self {
        Self { bits, words: words.into_iter().sorted_unstable().dedup().collect() }
    }

    /// The set with a word for each bit of `mask`.
    #[doc(hidden)]
    pub fn from_mask(bits: usize, mask: u64) -> Self {
        let mut words = Vec::with_capacity(mask.count_ones() as usize);
        words.extend(ones(mask));
        Self { bits, words }
    }

    #[doc(hidden)]
    pub fn words(&self) -> &[usize] {
        &self.words
    }

    #[doc(hidden)]
    pub fn contains(&self, vertex: usize) -> bool {
        self.words.binary_search(&vertex).is_ok()
    }

    /// Two words at distance 1, if there are any.
    #[doc(hidden)]
    pub fn neighbours(&self) -> Option<(usize, usize)> {
        let pairs = |&word: &usize| neighbours(self.bits, word).map(move |other| (word, other));
        self.words.iter().flat_map(pairs).find(|&(_, other)| self.contains(other))
    }

    /// The set as a mask with one bit for each vertex. The words must have at most 6 bits.
    #[doc(hidden)]
    pub fn mask(&self) -> u64 {
        self.words.iter().map(|word| 1 << word).sum()
    }

    /// The distinct ways in which the cube's symmetries permute the words, the identity first. Each
    /// is given as a signed permutation of the coordinates, and as the position of each word's
    /// image. Words of more than 6 bits get only the identity.
    pub(crate) fn symmetries(&self) -> Vec<(Vec<i8>, Vec<usize>)> {
        let n = self.bits;
        if n > 6 {
            return vec![((1..=n as i8).collect(), (0..self.words.len()).collect())];
        }
        let mask = self.mask();
        let keeps = |g: &&Symmetry| self.words.iter().all(|&word| mask >> g.image(word) & 1 == 1);
        let position = |vertex: usize| (mask & !(u64::MAX << vertex)).count_ones() as usize;
        let describe = |g: &Symmetry| {
            (g.signed(n), self.words.iter().map(|&word| position(g.image(word))).collect_vec())
        };
        let all = Symmetry::group(n).iter().filter(keeps).map(describe);
        all.unique_by(|(_, positions)| positions.clone()).collect()
    }
}

impl FromStr for StateSet {
    type Err = Error;

    /// Reads `parity:N`. For files, see `io::read_set`.
    fn from_str(text: &str) -> Result<Self> {
        let bits = text.strip_prefix("parity:").and_then(|bits| bits.trim().parse().ok());
        let unknown = || Error::Input(format!("`{text}` is not a set such as parity:4"));
        Self::parity(bits.ok_or_else(unknown)?)
    }
}

impl TryFrom<Written> for StateSet {
    type Error = Error;

    fn try_from(written: Written) -> Result<Self> {
        match written {
            Written::Name(name) => name.parse(),
            Written::List(states) => Self::new(states),
        }
    }
}

/// An answer can list a million sets, so the text of each state is made once and shared.
impl Serialize for StateSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        static WRITTEN: [OnceLock<Vec<String>>; limits::SET_BITS + 1] =
            [const { OnceLock::new() }; _];
        let all = || (0..1 << self.bits).map(|vertex| state(self.bits, vertex)).collect();
        let states = WRITTEN[self.bits].get_or_init(all);
        serializer.collect_seq(self.words.iter().map(|&word| &states[word]))
    }
}

impl From<StateSet> for Vec<String> {
    fn from(set: StateSet) -> Self {
        set.states()
    }
}

impl fmt::Display for StateSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{{{}}}", self.states().join(", "))
    }
}
