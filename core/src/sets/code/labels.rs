//! Whether a set is a linear threshold code, or lies in one, for up to five hidden units.
//!
//! The search assumes, one at a time, that a hidden state goes to a word. It keeps the threshold
//! functions that each bit can still be, and the hidden states that can still go to each word. The
//! checker repeats the same narrowing, so the assumptions alone are the proof.
//!
//! **Layout.** A set of hidden states is a `u32` whose bit h is set if it holds state h. A function
//! is the set on which it is true, so `!f` is the set on which it is false. An array of 32 such sets
//! has a lane for each word, by its position in the set, and is 0 in the lanes past the last word.
//! The loops run over all 32 lanes so that they vectorise.
//!
//! **Invariant.** Take any code that answers the question and obeys the assumptions of a case. Its
//! bit i is one of `functions[i]`, and only the hidden states in `allowed[w]` go to word w.

use std::sync::OnceLock;

use fearless_simd::{Level, dispatch};
use itertools::Itertools;
use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::{Decided, Energy};
use crate::cube::{Plane, StateSet, Symmetry, bit, ones};
use crate::job::{Budget, Job, Timed};
use crate::limits::TREE_NODES;
use crate::threshold::{Method, closed_list, planes_by_class, separate};

/// A set of hidden states fits a `u32`.
pub const MOST_HIDDEN: usize = 5;

/// The threshold functions of one number of inputs.
struct Functions {
    classes: Vec<Plane>,
    tables: Vec<u32>,
}

fn functions(m: usize) -> &'static Functions {
    static LISTS: [OnceLock<Functions>; MOST_HIDDEN + 1] = [const { OnceLock::new() }; _];
    LISTS[m].get_or_init(|| {
        let classes =
            planes_by_class(m, false, Method::Cone, &Job::default()).expect("no time limit");
        let orbit = |plane: &Plane| {
            let table = plane.sides().iter().positions(|&side| side).map(|h| 1 << h).sum();
            Symmetry::group(m).iter().map(move |g| g.image_of_set(table) as u32)
        };
        let both = classes.iter().flat_map(orbit).flat_map(|table| [table, table ^ everything(m)]);
        Functions { tables: both.sorted_unstable().dedup().collect(), classes }
    })
}

/// The set of all hidden states: the lowest 2ᵐ bits.
fn everything(m: usize) -> u32 {
    u32::MAX >> (32 - (1 << m))
}

pub struct Proof {
    hidden: usize,
    /// In depth-first order, each assumption that hidden state h goes to word w, as `w << m | h`.
    assumptions: Vec<u16>,
}

impl Proof {
    /// Whether the proof was small enough to keep whole.
    pub fn is_kept(&self) -> bool {
        self.assumptions.len() <= TREE_NODES
    }
}

impl Serialize for Proof {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Proof", 2)?;
        fields.serialize_field("classes", &closed_list(&functions(self.hidden).classes, false))?;
        fields.serialize_field("assumptions", &self.assumptions)?;
        fields.end()
    }
}

#[derive(Default)]
struct Case<'a> {
    /// For each bit, the functions that it can still be.
    functions: Vec<Vec<u32>>,
    /// For each word, the hidden states that can still go to it.
    allowed: [u32; 32],
    /// For each word, the hidden states that are assumed to go to it.
    assumed: [u32; 32],
    /// The symmetries that fix every assumption: of the hidden cube, and of the words by position.
    hidden: Vec<&'a Symmetry>,
    visible: Vec<&'a [usize]>,
}

struct Search<'a> {
    m: usize,
    exact: bool,
    words: usize,
    /// `sides[i][v][w]` has every bit set if bit i of word w is v, and is 0 otherwise. So `&` with it
    /// selects the lanes of those words, and its lowest bit counts them.
    sides: Vec<[[u32; 32]; 2]>,
    assumptions: Vec<u16>,
    /// Finished cases, whose memory is used again.
    spare: Vec<Case<'a>>,
    level: Level,
}

/// Decides whether some code of `m` hidden units holds `set`, which has at most 2ᵐ words, or, if
/// `exact`, equals it.
pub fn decide(set: &StateSet, m: usize, exact: bool, budget: &mut Budget) -> Timed<Decided<Proof>> {
    let n = set.bits();
    let words = set.words();
    let symmetries = set.symmetries();
    let side = |i: usize, value: i64| {
        let has = |w: usize| words.get(w).is_some_and(|&word| bit(n, word, i) == value);
        std::array::from_fn(|w| if has(w) { u32::MAX } else { 0 })
    };
    let mut root = Case {
        functions: vec![functions(m).tables.clone(); n],
        allowed: std::array::from_fn(|w| if w < words.len() { everything(m) } else { 0 }),
        assumed: [0; 32],
        hidden: Symmetry::group(m).iter().collect(),
        visible: symmetries.iter().map(|(_, positions)| &positions[..]).collect(),
    };
    let mut search = Search {
        m,
        exact,
        words: words.len(),
        sides: (0..n).map(|i| [side(i, 0), side(i, 1)]).collect(),
        assumptions: Vec::new(),
        spare: Vec::new(),
        level: Level::new(),
    };
    Ok(match search.explore(&mut root, budget)? {
        Some(tables) => Decided::Witness(energy(m, &tables)),
        None => Decided::Refuted(Proof { hidden: m, assumptions: search.assumptions }),
    })
}

/// The zonoset whose coordinates have these signs.
fn energy(m: usize, tables: &[u32]) -> Energy {
    let plane = |&table: &u32| {
        let table = (0..1 << m).map(|h| table >> h & 1 == 1).collect_vec();
        separate(&table).expect("the list holds threshold functions")
    };
    let planes = tables.iter().map(plane).collect_vec();
    let entry = |j: usize, i: usize| match planes.get(i) {
        Some(plane) if j < m => 2 * plane.normal()[j],
        Some(plane) => plane.offset() - plane.normal().iter().sum::<i64>(),
        None => 0,
    };
    Energy::from_fn(planes.len(), m, entry).reduced()
}

/// Keeps the entries that pass, with no branch to mispredict.
#[inline(always)]
fn keep(tables: &mut Vec<u32>, passes: impl Fn(u32) -> bool) {
    let mut kept = 0;
    for at in 0..tables.len() {
        let table = tables[at];
        // Every entry is written, but the next one overwrites it unless it passes.
        tables[kept] = table;
        kept += usize::from(passes(table));
    }
    tables.truncate(kept);
}

impl<'a> Search<'a> {
    /// A function for each bit, or `None` if the case is refuted.
    fn explore(&mut self, case: &mut Case<'a>, budget: &mut Budget) -> Timed<Option<Vec<u32>>> {
        let mut inner = self.spare.pop().unwrap_or_default();
        while dispatch!(self.level, _ => self.narrow(case)) {
            budget.spend()?;
            let Some((word, h)) = self.choose(case) else {
                return Ok(Some(case.functions.iter().map(|tables| tables[0]).collect()));
            };
            if self.assumptions.len() <= TREE_NODES {
                self.assumptions.push((word << self.m | h) as u16);
            }
            inner.functions.clone_from(&case.functions);
            for (tables, [_, ones]) in inner.functions.iter_mut().zip(&self.sides) {
                // The exclusive or is 0 at the hidden states where the function has the word's bit.
                keep(tables, |table| (table ^ ones[word]) >> h & 1 == 0);
            }
            (inner.allowed, inner.assumed) = (case.allowed, case.assumed);
            inner.assumed[word] |= 1 << h;
            inner.hidden.clear();
            inner.hidden.extend(case.hidden.iter().filter(|g| g.image(h) == h));
            inner.visible.clear();
            inner.visible.extend(case.visible.iter().filter(|positions| positions[word] == word));
            if let Some(tables) = self.explore(&mut inner, budget)? {
                return Ok(Some(tables));
            }
            // The assumption has failed, and so have its images under the remaining symmetries.
            let states = case.hidden.iter().fold(0, |states, g| states | 1 << g.image(h));
            case.visible.iter().for_each(|positions| case.allowed[positions[word]] &= !states);
        }
        self.spare.push(inner);
        Ok(None)
    }

    /// The next assumption (word, h). It is made for the word, or for the hidden state that must be
    /// used, that has the fewest possible partners. There is none once every such choice has been
    /// made.
    fn choose(&self, case: &Case) -> Option<(usize, usize)> {
        let allowed = &case.allowed[..self.words];
        let union = |masks: &[u32]| masks.iter().fold(0, |all, states| all | states);
        let all_used = self.exact || union(allowed).count_ones() as usize == self.words;
        let states = if all_used { union(allowed) & !union(&case.assumed) } else { 0 };

        let of_word = |w: usize| {
            let options = allowed[w].count_ones();
            (options, (w, allowed[w].trailing_zeros() as usize))
        };
        let of_state = |h: usize| {
            // Bit h of each word's mask moves to bit w, which gives the words that h can go to.
            let words =
                allowed.iter().enumerate().fold(0_u32, |set, (w, mask)| set | (mask >> h & 1) << w);
            (words.count_ones(), (words.trailing_zeros() as usize, h))
        };
        let open = (0..self.words).filter(|&w| case.assumed[w] == 0);
        let choices = open.map(of_word).chain(ones(states.into()).map(of_state));
        choices.min_by_key(|&(options, _)| options).map(|(_, choice)| choice)
    }

    /// Applies the rule of `docs/certificates-of-sets.md`, and returns `false` if the case is
    /// refuted.
    #[inline(always)]
    fn narrow(&self, case: &mut Case) -> bool {
        let Case { functions, allowed, assumed, .. } = case;
        let needed = if self.exact { 1 << self.m } else { self.words };
        // The bits take turns, until a whole round of them changes nothing.
        let mut unchanged = 0;
        for i in (0..functions.len()).cycle() {
            // The words whose bit i is v need `need[v]` hidden states from the set `among[v]`, and the
            // function must have the value v at those.
            let (mut need, mut among) = ([0; 2], [0; 2]);
            for (value, side) in self.sides[i].iter().enumerate() {
                for w in 0..32 {
                    need[value] = u32::wrapping_add(need[value], side[w] & 1);
                    among[value] |= side[w] & if assumed[w] == 0 { allowed[w] } else { assumed[w] };
                }
            }
            let passes = |f: u32| {
                ((!f & among[0]).count_ones() >= need[0]) & ((f & among[1]).count_ones() >= need[1])
            };
            if !functions[i].iter().fold(true, |all, &f| all & passes(f)) {
                keep(&mut functions[i], passes);
            }
            // `can[v]` is the set of hidden states at which some function has the value v. Each word
            // keeps only the states in the one for its own bit.
            let can = functions[i].iter().fold([0; 2], |[zero, one], f| [zero | !f, one | f]);
            let before = *allowed;
            let [zeros, ones] = &self.sides[i];
            *allowed = std::array::from_fn(|w| before[w] & (zeros[w] & can[0] | ones[w] & can[1]));

            let placed = allowed.iter().fold(0, |all, states| all | states);
            let live: u32 = allowed.iter().map(|&states| u32::from(states != 0)).sum();
            if (live as usize) < self.words || (placed.count_ones() as usize) < needed {
                return false;
            }
            unchanged = if *allowed == before { unchanged + 1 } else { 0 };
            if unchanged == functions.len() {
                break;
            }
        }
        true
    }
}
