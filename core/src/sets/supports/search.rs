//! The search for a hidden state at which the energy meets its ceiling, for each word of a set, with
//! learning and restarts.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::nogoods::{Cases, Nogood, Nogoods, Proof, Step};
use super::relaxation::{Chosen, Relaxation};
use crate::cube::{StateSet, ones};
use crate::job::{Budget, Page, Stopped, Timed};
use crate::lp::Basis;
use crate::sets::code::energy::{Term, highest};
use crate::sets::code::{Decided, Energy};

/// The checker's limits.
pub const MOST_HIDDEN: usize = 8;
pub const MOST_WORDS: usize = 64;

/// Conflicts before the first restart. Nogoods are kept, so a restart loses little.
const FIRST_RESTART: u64 = 50;
/// The most conflicts between two restarts. A search can resume only at a restart.
const LONGEST_PERIOD: u64 = 20_000;
/// The factor by which each new nogood lowers the activity of every word.
const DECAY: f64 = 0.95;

/// What the linear program says of some choices.
pub(super) enum Node<W> {
    /// An identity whose negative terms are choices that cannot all be made.
    Conflict(Vec<Term>),
    /// The words, by their positions, that the solution leaves below the ceiling. There is at least
    /// one.
    Missed(u64),
    Found(W),
}

/// The linear program at a node: for a support, or for a tropical table.
pub(super) trait Program {
    type Witness;
    fn relaxation(&self) -> &Relaxation;
    fn solve(&mut self, basis: &mut Basis, chosen: &Chosen) -> Timed<Node<Self::Witness>>;
}

struct Support<'a> {
    set: &'a StateSet,
    relaxation: Relaxation,
}

impl Program for Support<'_> {
    type Witness = Energy;

    fn relaxation(&self) -> &Relaxation {
        &self.relaxation
    }

    fn solve(&mut self, basis: &mut Basis, chosen: &Chosen) -> Timed<Node<Energy>> {
        let Self { set, relaxation } = self;
        if let Some(terms) = relaxation.solve(basis, chosen)? {
            return Ok(Node::Conflict(terms));
        }
        if let missed @ 1.. = relaxation.missed(set.words()) {
            return Ok(Node::Missed(missed));
        }
        let energy = relaxation.energy(basis)?;
        let confirmed = highest(&energy.heights()) == set.words();
        if confirmed { Ok(Node::Found(energy)) } else { Err(Stopped) }
    }
}

enum Ending<W> {
    Found(W),
    Refuted(Nogood),
    Restart,
}

struct Search<'a, P> {
    set: &'a StateSet,
    program: P,
    nogoods: Nogoods,
    /// The joint states (x, h) that are chosen on the present path.
    chosen: Vec<(usize, usize)>,
    /// The same choices by hidden unit: the set of words, by their positions, at which the unit is
    /// on.
    columns: Vec<u64>,
    /// How much each word has had to do with recent conflicts.
    activity: Vec<f64>,
    until_restart: u64,
    /// What was learned since the last record, if records are kept.
    lessons: Option<Vec<Lesson>>,
}

/// A step, with the words and the columns that it refutes.
type Lesson = (Step, u64, Vec<u64>);

/// What brings a search from one restart to a later one.
#[derive(Serialize, Deserialize)]
struct Stretch {
    lessons: Vec<Lesson>,
    period: u64,
    spent: u64,
}

/// Decides whether `set` is a support in the closure of the RBM with `m` hidden units.
pub fn decide(set: &StateSet, m: usize, budget: &mut Budget) -> Timed<Decided<Proof>> {
    let n = set.bits();
    let relaxation = Relaxation::new(n, m, (0..1 << n).map(|x| !set.contains(x)));
    let page = budget.job().page("nogoods", &(set, m));
    run(set, Support { set, relaxation }, Nogoods::new(set, |_| true), &page, budget)
}

pub(super) fn run<P: Program>(
    set: &StateSet,
    program: P,
    nogoods: Nogoods,
    page: &Page,
    budget: &mut Budget,
) -> Timed<Decided<Proof, P::Witness>> {
    let mut search = Search {
        set,
        columns: vec![0; program.relaxation().m],
        program,
        nogoods,
        chosen: Vec::new(),
        activity: vec![1.0; set.words().len()],
        until_restart: 0,
        lessons: None,
    };
    let mut period = FIRST_RESTART;
    let mut records = 0;
    // A resumed search first learns again what its checkpoint holds.
    while let Some(stretch) = page.get::<Stretch>(records) {
        budget.deduct(stretch.spent)?;
        for (step, words, columns) in stretch.lessons {
            search.columns = columns;
            search.learn(step, words);
        }
        period = stretch.period;
        records += 1;
    }
    search.lessons = page.is_kept().then(Vec::new);
    let mut left_at_record = budget.left();
    loop {
        search.until_restart = period;
        period = LONGEST_PERIOD.min(period + period / 10);
        search.chosen.clear();
        match search.explore(search.program.relaxation().basis(), 0, budget)? {
            Ending::Found(witness) => return Ok(Decided::Witness(witness)),
            Ending::Refuted(_) => return Ok(Decided::Refuted(search.nogoods.into_proof())),
            Ending::Restart => {}
        }
        if let Some(lessons) = &mut search.lessons {
            let spent = left_at_record - budget.left();
            let stretch = Stretch { lessons: std::mem::take(lessons), period, spent };
            match page.put(records, &stretch) {
                true => (records, left_at_record) = (records + 1, budget.left()),
                false => *lessons = stretch.lessons,
            }
        }
    }
}

impl<P: Program> Search<'_, P> {
    fn learn(&mut self, step: Step, words: u64) -> Ending<P::Witness> {
        self.activity.iter_mut().for_each(|activity| *activity *= DECAY);
        ones(words).for_each(|word| self.activity[word] += 1.0);
        if let Some(lessons) = &mut self.lessons {
            lessons.push((step.clone(), words, self.columns.clone()));
        }
        Ending::Refuted(self.nogoods.learn(step, words, &self.columns))
    }

    fn position(&self, x: usize) -> usize {
        self.set.words().partition_point(|&word| word < x)
    }

    /// Gives the word at position `word` the hidden state `h` in the columns.
    fn label(&mut self, word: usize, h: usize) {
        for (j, column) in self.columns.iter_mut().enumerate() {
            *column = *column & !(1 << word) | (h as u64 >> j & 1) << word;
        }
    }

    /// `labelled` holds the words that have a hidden state.
    fn explore(
        &mut self,
        mut basis: Basis,
        labelled: u64,
        budget: &mut Budget,
    ) -> Timed<Ending<P::Witness>> {
        budget.spend()?;
        let missed = match self.program.solve(&mut basis, &self.chosen)? {
            Node::Conflict(terms) => {
                self.until_restart = self.until_restart.saturating_sub(1);
                let chosen = terms.iter().filter(|&&(_, _, times)| times < 0);
                let words = chosen.map(|&(x, _, _)| 1 << self.position(x)).sum();
                return Ok(self.learn(Step::Identity(terms), words));
            }
            _ if self.until_restart == 0 => return Ok(Ending::Restart),
            Node::Found(witness) => return Ok(Ending::Found(witness)),
            Node::Missed(missed) => missed,
        };
        // Only a word that the present solution misses needs a choice.
        let busiest = |&a: &usize, &b: &usize| self.activity[a].total_cmp(&self.activity[b]);
        let word = ones(missed & !labelled).max_by(busiest).ok_or(Stopped)?;

        let x = self.set.words()[word];
        let labelled = labelled | 1 << word;
        let relaxation = self.program.relaxation();
        let nearness = (0..1 << relaxation.m).map(|h| (h, relaxation.value(x, h)));
        // `masks` are the sets of labelled words that have a nogood. The search below adds more.
        let (mut masks, mut scanned) = (Vec::new(), 0);
        let (mut uses, mut blamed) = (Vec::new(), 0);
        for (h, _) in nearness.sorted_by(|a, b| b.1.total_cmp(&a.1)) {
            self.label(word, h);
            let watched = self.nogoods.watched(word);
            if scanned < watched.len() {
                masks.extend(watched[scanned..].iter().filter(|&mask| mask & !labelled == 0));
                // A nogood on few words makes a general one.
                masks.sort_by_key(|mask: &u64| mask.count_ones());
                scanned = watched.len();
            }
            let known = masks.iter().find_map(|&mask| self.nogoods.find(mask, &self.columns));
            let nogood = match known {
                Some(nogood) => nogood,
                None => {
                    self.chosen.push((x, h));
                    let ending = self.explore(basis.clone(), labelled, budget)?;
                    self.chosen.pop();
                    match ending {
                        Ending::Refuted(nogood) if nogood.words >> word & 1 == 1 => nogood,
                        // If this choice had no part in the refutation, the other choices would
                        // fail in the same way.
                        ending => return Ok(ending),
                    }
                }
            };
            uses.push(nogood.source);
            blamed |= nogood.words & !(1 << word);
        }
        let is_blamed = |&(x, _): &(usize, usize)| blamed >> self.position(x) & 1 == 1;
        let pairs = self.chosen.iter().copied().filter(is_blamed).collect();
        let uses = uses.into_iter().sorted_unstable().dedup().collect();
        Ok(self.learn(Step::Cases(Cases { pairs, word: x, uses }), blamed))
    }
}
