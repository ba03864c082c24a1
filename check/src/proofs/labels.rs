//! Proves that a set is not a linear threshold code, or that no such code holds it.
//!
//! Such a code is the image of a map from the hidden states to words, each of whose bits is a
//! threshold function. The search keeps the functions that each bit can still be, and the hidden
//! states that can still go to each word. A set of hidden states is a `u32` whose bit h is set if it
//! holds h. A function is stored as the set on which it is true.
//!
//! See "Labels" in `docs/certificates-of-sets.md`.

use serde::{Deserialize, Serialize};

use crate::format::{Fault, Rejection, limits, require};
use crate::objects::Words;
use crate::objects::cube::{bit, symmetries};
use crate::proofs::complete_list::{self, Listed};

/// For longer words, only the hidden cube's symmetries are used.
const SYMMETRIC_BITS: usize = 6;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Proof {
    classes: Vec<Listed>,
    /// In depth-first order, each assumption "hidden state h goes to word w", as w·2ᵐ + h.
    assumptions: Vec<usize>,
}

#[derive(Clone)]
struct Case<'a> {
    /// F(i): the functions that each bit can still be.
    functions: Vec<Vec<u32>>,
    /// A(w): the hidden states that can still go to each word.
    allowed: Vec<u32>,
    /// The hidden states that the path assumes to go to each word.
    assumed: Vec<u32>,
    /// G: the symmetries of the hidden cube that fix each assumption.
    hidden: Vec<&'a [u8]>,
    /// K: the symmetries of the set that fix each assumption, as maps of the words' positions.
    visible: Vec<&'a [u8]>,
}

struct Search<'a> {
    set: &'a Words,
    m: usize,
    exact: bool,
    assumptions: std::slice::Iter<'a, usize>,
}

/// Checks that no code of `m` hidden units holds `set`, or, if `exact`, that none equals it.
pub fn check(set: &Words, m: usize, exact: bool, proof: &Proof) -> Result<(), Rejection> {
    limits::check("with labels, the hidden units", m, 0..=limits::LABELLED_HIDDEN)?;
    require!(set.list.len() <= 1 << m, Unsupported, "counting refutes so large a set");
    let all = u32::MAX >> (32 - (1 << m));
    let hidden = symmetries(m);
    let mut functions = Vec::new();
    for class in complete_list::check(m, false, &proof.classes)? {
        for images in &hidden {
            let table: u32 = (0..1 << m).filter(|&h| class.table[h]).map(|h| 1 << images[h]).sum();
            functions.extend([table, table ^ all]);
        }
    }
    functions.sort_unstable();
    functions.dedup();

    let on_words = |images: Vec<u8>| -> Option<Vec<u8>> {
        let position = |&word: &usize| set.list.binary_search(&images[word].into()).ok();
        set.list.iter().map(|word| position(word).map(|at| at as u8)).collect()
    };
    let visible: Vec<Vec<u8>> = if set.n <= SYMMETRIC_BITS {
        symmetries(set.n).into_iter().filter_map(on_words).collect()
    } else {
        vec![(0..set.list.len() as u8).collect()]
    };
    let root = Case {
        functions: vec![functions; set.n],
        allowed: vec![all; set.list.len()],
        assumed: vec![0; set.list.len()],
        hidden: hidden.iter().map(Vec::as_slice).collect(),
        visible: visible.iter().map(Vec::as_slice).collect(),
    };
    let mut search = Search { set, m, exact, assumptions: proof.assumptions.iter() };
    search.refute(root)?;
    require!(search.assumptions.len() == 0, Malformed, "assumptions are left over");
    Ok(())
}

impl Search<'_> {
    /// Each level assumes a new hidden state, so the depth is at most 2ᵐ.
    fn refute(&mut self, mut case: Case) -> Result<(), Rejection> {
        while self.narrow(&mut case) {
            let open = || Rejection::new(Fault::OpenCase, "the assumptions end with a case open");
            let next = *self.assumptions.next().ok_or_else(open)?;
            let (word, h) = (next >> self.m, next % (1 << self.m));
            let fresh = case.assumed.iter().all(|states| states >> h & 1 == 0);
            require!(word < case.allowed.len() && fresh, Malformed, "{next} is no new assumption");

            let mut inner = case.clone();
            inner.assumed[word] |= 1 << h;
            for (i, functions) in inner.functions.iter_mut().enumerate() {
                functions
                    .retain(|f| i128::from(f >> h & 1) == bit(self.set.n, self.set.list[word], i));
            }
            inner.hidden.retain(|images| usize::from(images[h]) == h);
            inner.visible.retain(|images| usize::from(images[word]) == word);
            self.refute(inner)?;

            // The assumption is false in this case, and so are its images under G × K.
            let states = case.hidden.iter().fold(0, |states, images| states | 1 << images[h]);
            for images in &case.visible {
                case.allowed[usize::from(images[word])] &= !states;
            }
        }
        Ok(())
    }

    /// Strikes out functions and hidden states until nothing changes. Returns false if the case is
    /// refuted.
    fn narrow(&self, case: &mut Case) -> bool {
        crate::pulse::beat();
        let Words { n, list } = self.set;
        loop {
            let before = case.allowed.clone();
            for (i, functions) in case.functions.iter_mut().enumerate() {
                // The words whose bit i is v need `need[v]` hidden states from the set `among[v]`,
                // and the function must have the value v at those.
                let (mut need, mut among) = ([0; 2], [0; 2]);
                for (w, &word) in list.iter().enumerate() {
                    let value = bit(*n, word, i) as usize;
                    need[value] += 1;
                    among[value] |=
                        if case.assumed[w] == 0 { case.allowed[w] } else { case.assumed[w] };
                }
                functions.retain(|f| {
                    (!f & among[0]).count_ones() >= need[0]
                        && (f & among[1]).count_ones() >= need[1]
                });
                // `can[v]` is the set of hidden states at which some function has the value v.
                let can = functions.iter().fold([0; 2], |[zero, one], f| [zero | !f, one | f]);
                for (allowed, &word) in case.allowed.iter_mut().zip(list) {
                    *allowed &= can[bit(*n, word, i) as usize];
                }
            }
            let placed = case.allowed.iter().fold(0, |placed, states| placed | states).count_ones();
            let needed = if self.exact { 1 << self.m } else { list.len() };
            if case.allowed.contains(&0) || (placed as usize) < needed {
                return false;
            }
            if case.allowed == before {
                return true;
            }
        }
    }
}
