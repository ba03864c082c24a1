//! Upper bounds on strong modes and on the words of a code, by refuting every larger set.

use serde_json::{Value, json};

use crate::cube::{StateSet, neighbours, orbits};
use crate::job::{Job, until};
use crate::sets::code::Decided;
use crate::sets::code::labels::MOST_HIDDEN;
use crate::sets::property::{Inquiry, Property};

/// On six bits, the sets with no two neighbours and fewer words than this are too many to list.
const FEWEST_OF_SIX_BITS: usize = 28;

/// A bound on the size of a set with no two neighbours that is a code, or that lies in one.
pub struct Ceiling {
    pub most: usize,
    /// One set of each orbit that must be ruled out, with its refutation. Counting needs none.
    pub refuted: Vec<Value>,
    bits: usize,
    hidden: usize,
    property: Property,
}

impl Ceiling {
    pub fn by_counting(n: usize, m: usize, property: Property) -> Self {
        Self { most: 1 << m.min(n - 1), refuted: Vec::new(), bits: n, hidden: m, property }
    }

    /// Lowers the bound, while it is above `lower`, by refuting each set of its size in `steps` steps.
    pub fn lower_to(&mut self, lower: usize, steps: u64, job: &Job) {
        let Self { bits: n, hidden: m, property, .. } = *self;
        while self.most > lower {
            let sets: Vec<StateSet> = if self.most == 1 << (n - 1) {
                StateSet::parity(n).into_iter().collect()
            } else if m <= MOST_HIDDEN && (n < 6 || (n == 6 && self.most >= FEWEST_OF_SIX_BITS)) {
                let mut masks = Vec::new();
                spread_sets(n, 0, 0, self.most, &mut masks);
                let orbits = orbits::among(n, masks);
                orbits.into_iter().map(|(mask, _)| StateSet::from_mask(n, mask)).collect()
            } else {
                return;
            };
            let refute = |index: usize, job: &Job| {
                let set = &sets[index];
                Ok(match (Inquiry { set, hidden: m, property, steps, job }).code_search(steps) {
                    Ok(Decided::Refuted(refutation)) if refutation.is_kept() => {
                        Some(json!({"set": set, "refutation": refutation}))
                    }
                    _ => None,
                })
            };
            let label = format!("orbits of {} words", self.most);
            let mut refuted = Vec::new();
            let _ = job.undivided().sweep(&label, &steps, sets.len()).run(refute, |_, found| {
                let open = found.is_none();
                refuted.extend(found);
                until(open)
            });
            if refuted.len() < sets.len() {
                return;
            }
            if property == Property::InLtc {
                self.refuted.clear();
            }
            self.refuted.extend(refuted);
            self.most -= 1;
        }
    }
}

/// Collects the sets with no two neighbours that add `more` words to `chosen`. The words 2k and
/// 2k + 1 are neighbours and form pair k, and the new words come from the pairs from `pair` on.
fn spread_sets(n: usize, chosen: u64, pair: usize, more: usize, sets: &mut Vec<u64>) {
    if more == 0 {
        return sets.push(chosen);
    }
    for pair in pair..=(1 << (n - 1)) - more {
        for word in [2 * pair, 2 * pair + 1] {
            if neighbours(n, word).all(|other| chosen >> other & 1 == 0) {
                spread_sets(n, chosen | 1 << word, pair + 1, more - 1, sets);
            }
        }
    }
}
