//! `supports`.

use std::sync::OnceLock;
use std::time::Duration;

use rand::RngExt;
use serde_json::Value;

use crate::ask::Status;
use crate::ask::prelude::*;
use crate::cube::orbits::{self, Orbit};
use crate::cube::{StateSet, bit};
use crate::job::{Batches, Budget, Timed, generator, parallel};
use crate::model::{Kind, Mixture};
use crate::sets::code::{Decided, Energy};
use crate::sets::property::{Inquiry, Property, Refutation};
use crate::sets::supports::subcubes::{self, Subcube};
use crate::show::{counted, parameters, to_json};

/// About how long it takes to write a set of an answer, as each undecided one is.
const TO_LIST_A_SET: Duration = Duration::from_nanos(500);

/// A search that is cut short can leave a million orbits open. Only `--json` lists more than these.
const UNDECIDED_SHOWN: usize = 20;

question! {
    /// Is this set the support of a point in this model's closure, or which sets are?
    pub struct SupportsQuestion -> Supports<SupportsFinding> {
        /// An RBM or a mixture, such as rbm:4,3 or mix:3,3.
        model: Model as Argument("MODEL"),
        /// Decide only this set: a file with one state a line, '{000, 011}', or parity:N.
        #[serde(skip_serializing_if = "Option::is_none")]
        set: Option<StateSet> as Flag("SET") = None,
        /// Try only so many random sets, for a model with too many to classify.
        #[serde(skip_serializing_if = "Option::is_none")]
        sample: Option<usize> as Flag("N") = None,
        /// Search X times as long as usual, where no search is complete.
        effort: Effort as Flag("X") = Effort::default(),
    }

    /// Asks which sets are supports. Set `set` to decide one.
    pub fn new(model: Model);

    name: "supports",
    topic: Sets,
    example: "rbm:3,2 --set '{000, 011, 101, 110}'",
    has_certificate: true,
}

/// The finding about one set, or the finding `All` about all sets.
#[derive(Clone, Debug, PartialEq)]
pub enum Supports<All> {
    /// The question has a set.
    OfSet(SupportFinding),
    /// The question has no set.
    OfAll(All),
}

impl<All> Supports<All> {
    /// The finding, if the question has a set.
    pub fn of_set(&self) -> Option<&SupportFinding> {
        if let Self::OfSet(found) = self { Some(found) } else { None }
    }

    /// The finding, if the question has no set.
    pub fn of_all(&self) -> Option<&All> {
        if let Self::OfAll(found) = self { Some(found) } else { None }
    }
}

/// Whether one set is a support.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SupportFinding {
    /// The decision.
    pub answer: Decision,
    /// Always true: the answer is about the model's closure.
    pub closure: bool,
    /// The witness of a yes: a mixture, or additive parameters whose limit has the support as they are
    /// scaled up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parameters: Option<Parameters>,
}

impl SupportFinding {
    pub(super) fn text(&self, what: &str, model: Model, read: Option<&Read>) -> String {
        let headline = match self.answer {
            Decision::Yes => format!("Yes: the set is {what}."),
            Decision::No => format!("No: the set is not {what}."),
            Decision::Unknown => {
                format!("Unknown: no witness or refutation was found that the set is {what}.")
            }
        };
        // An RBM has full support, so it reaches a smaller one only in a limit.
        headline + &parameters::witness(&self.parameters, !model.is_mixture(), read)
    }
}

/// Refuses to save a witness where there is no set to have one.
pub(super) fn check_saved(keys: &Keys) -> Result<()> {
    refuse_if!(
        keys.writes("save") && !keys.has("set"),
        "--save needs --set, whose witness it writes"
    );
    Ok(())
}

/// Which non-empty sets are supports, by orbits under the cube's symmetries.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SupportsFinding {
    /// The number of orbits tried: all of them, or those of a sample.
    pub orbits: usize,
    /// The number of those orbits that are supports.
    pub attained_orbits: usize,
    /// The number of sets that are supports.
    pub attained_sets: usize,
    /// Always true: the answer is about the model's closure.
    pub closure: bool,
    /// The first set of each orbit that is no support.
    pub missing: Vec<StateSet>,
    /// The first set of each orbit that the search left open.
    pub undecided: Vec<StateSet>,
    /// The first set of each orbit of supports. It is left out for a sample, and above four bits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attained: Option<Vec<StateSet>>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Evidence {
    Energy(Energy),
    Refutation(Refutation),
    Subcubes(Vec<Subcube>),
    TooFewSubcubes,
}

impl Evidence {
    fn is_witness(&self) -> bool {
        matches!(self, Self::Energy(_) | Self::Subcubes(_))
    }

    /// Whether it is whole, so that a certificate can hold it.
    fn is_kept(&self) -> bool {
        !matches!(self, Self::Refutation(proof) if !proof.is_kept())
    }
}

impl SupportsQuestion {
    fn decide(&self, set: &StateSet, job: &Job) -> Timed<Evidence> {
        job.check_time()?;
        let (size, steps) = (self.model.sizes().1, self.effort.steps());
        Ok(match self.model {
            Model::Rbm { .. } => {
                match (Inquiry { set, hidden: size, property: Property::Sp, steps, job })
                    .by_energy()?
                {
                    Decided::Witness(energy) => Evidence::Energy(energy),
                    Decided::Refuted(proof) => Evidence::Refutation(proof),
                }
            }
            _ => subcubes::cover(set, size, &mut Budget::new(u64::MAX, job))?
                .map_or(Evidence::TooFewSubcubes, Evidence::Subcubes),
        })
    }

    fn certify(&self, set: &StateSet, evidence: &Evidence) -> Result<Option<Certificate>> {
        let claim = json!({"model": self.model, "set": set, "answer": Decision::from(evidence.is_witness())});
        let wrapped = json!({"decided": evidence});
        evidence.is_kept().then(|| Certificate::new("support", &claim, &wrapped)).transpose()
    }

    fn one(&self, set: &StateSet, job: &Job) -> Result<Outcome<SupportFinding>> {
        let finding = |answer, parameters| SupportFinding { answer, closure: true, parameters };
        let Ok(evidence) = self.decide(set, job) else {
            return Ok(Outcome::unknown(finding(Decision::Unknown, None)));
        };
        let parameters = match &evidence {
            Evidence::Energy(energy) => Some(energy.parameters()),
            Evidence::Subcubes(parts) => Some(uniform_on(self.model, parts)),
            _ => None,
        };
        let finding = finding(evidence.is_witness().into(), parameters);
        Ok(match self.certify(set, &evidence)? {
            Some(certificate) => Outcome::proved(finding, certificate),
            None => Outcome::exhaustive(finding),
        })
    }

    /// One set of each orbit, by ascending size.
    fn orbits(&self, job: &Job) -> Vec<Orbit> {
        let n = self.model.visible();
        let random = &mut generator(job.seed, 0);
        // Each density is as likely, since nearly all sets have about half of the states.
        let draw = |_| {
            let density = random.random_range(0.0..1.0);
            let first = 1 << random.random_range(0..1 << n);
            (0..1 << n).fold(first, |mask, x| mask | u64::from(random.random_bool(density)) << x)
        };
        let mut orbits = match self.sample {
            None => orbits::all(n).split_off(1),
            Some(count) => {
                let masks = (0..count).map(draw).collect_vec();
                let least =
                    |at: usize| job.check_time().is_ok().then(|| orbits::least(n, masks[at]));
                parallel::map(count, least).into_iter().flatten().collect()
            }
        };
        orbits.sort_unstable_by_key(|&(mask, _)| (mask.count_ones(), mask));
        orbits.dedup();
        orbits
    }

    fn all(&self, job: &Job) -> Result<Outcome<SupportsFinding>> {
        let orbits = self.orbits(job);
        let whole = self.check_certified_size().is_ok();
        let set = |mask: u64| StateSet::from_mask(self.model.visible(), mask);
        let job = &job.leaving(TO_LIST_A_SET * orbits.len() as u32);
        let rejection = OnceLock::new();
        let settle = |set: StateSet, job: &Job| {
            let Ok(evidence) = self.decide(&set, job) else { return (Decision::Unknown, None) };
            // The checker sees each answer, even if the list is too long for one certificate.
            let checked = self.certify(&set, &evidence).map_err(|cause| {
                job.stop();
                rejection.set(cause)
            });
            let kept = whole && matches!(checked, Ok(Some(_)));
            (evidence.is_witness().into(), kept.then(|| json!((set, evidence))))
        };
        let batches = Batches { items: orbits.len(), singles: 1 << 14, size: 16 };
        let mut answers = vec![Decision::Unknown; orbits.len()];
        let mut listed = Vec::new();
        let batch = |task: usize, job: &Job| {
            let (answers, kept): (Vec<_>, Vec<_>) =
                batches.range(task).map(|at| settle(set(orbits[at].0), job)).unzip();
            Ok((answers, kept.into_iter().flatten().collect::<Vec<Value>>()))
        };
        let _ = job.sweep("orbits", &batches, batches.count()).run_all(batch, |task, settled| {
            answers[batches.range(task)].copy_from_slice(&settled.0);
            listed.extend(settled.1);
        });
        rejection.into_inner().map_or(Ok(()), Err)?;
        let those = |answer| {
            orbits.iter().zip(&answers).filter(move |pair| *pair.1 == answer).map(|pair| pair.0)
        };
        let sets = |answer| those(answer).map(|&(mask, _)| set(mask)).collect_vec();
        let found = SupportsFinding {
            orbits: orbits.len(),
            attained_orbits: those(Decision::Yes).count(),
            attained_sets: those(Decision::Yes).map(|(_, size)| size).sum(),
            closure: true,
            missing: sets(Decision::No),
            undecided: sets(Decision::Unknown),
            attained: whole.then(|| sets(Decision::Yes)),
        };
        if !found.undecided.is_empty() || (!whole && job.check_time().is_err()) {
            return Ok(Outcome::unknown(found));
        }
        if listed.len() < orbits.len() {
            return Ok(Outcome::exhaustive(found));
        }
        let claim = json!({
            "model": self.model, "orbits": found.orbits, "attained_orbits": found.attained_orbits,
            "attained_sets": found.attained_sets, "missing": found.missing,
        });
        Ok(Outcome::proved(
            found,
            Certificate::new("supports", &claim, &json!({"orbits": listed}))?,
        ))
    }
}

/// The mixture of the uniform distributions on these subcubes. Spare products get no weight.
fn uniform_on(model: Model, parts: &[Subcube]) -> Parameters {
    let (n, k) = model.sizes();
    let means = |&(low, high): &Subcube| {
        let mean = |i| Big::from_signeds(bit(n, low, i) + bit(n, high, i), 2);
        (0..n).map(mean).collect()
    };
    let weights = (0..k).map(|j| u8::from(j < parts.len()).into()).collect();
    Parameters(Kind::Mixture(Mixture {
        weights,
        means: parts.iter().cycle().take(k).map(means).collect(),
    }))
}

impl Ask for SupportsQuestion {
    const MORE_KEYS: &[Key] = &[
        Key::new::<bool>("joint", Switch, "Ask about the fully observed RBM, as `faces` does.")
            .conflicting(&["sample", "effort"]),
        SAVE_WITNESS,
    ];
    // Another seed samples other sets, so it may not meet a set that was found to be no support.
    const MERITS: &[Merit] = &[Merit::Greater("attained_orbits"), Merit::HasMore("missing")];

    fn prepare(keys: &mut Keys) -> Result<()> {
        if keys.take_switch("joint")? {
            keys.name = "faces".into();
        }
        check_saved(keys)
    }

    fn validate(&self) -> Result<()> {
        self.model.check_statistical()?;
        let n = self.model.visible();
        self.model.check_second(limits::SET_HIDDEN, limits::MODE_PRODUCTS)?;
        let most = if self.model.is_mixture() { subcubes::MOST_BITS } else { limits::SET_BITS };
        limits::check("the number of bits", n, 1, most)?;
        match (&self.set, self.sample) {
            (Some(_), Some(_)) => Err(Error::Input("give a set or a sample, not both".into())),
            (Some(set), None) if set.bits() != n => Err(Error::Input(format!(
                "the words have {} bits, but a state of {} has {n}",
                set.bits(),
                self.model
            ))),
            (Some(_), None) => Ok(()),
            (None, Some(count)) => {
                limits::check("the size of a sample", count, 1, limits::CHAINS)?;
                limits::check("the number of bits for a sample", n, 1, limits::CERTIFIED_DIMENSION)
            }
            (None, None) => limits::check(
                "without a set or a sample, the number of bits",
                n,
                1,
                limits::CLASSIFIED_BITS,
            ),
        }
    }

    fn check_certified_size(&self) -> Result<()> {
        match self.sample {
            Some(_) => {
                Err(Error::Input("a sample has no certificate; ask about one set of it".into()))
            }
            None if self.set.is_some() => Ok(()),
            None => limits::check(
                "the number of bits of a certified list",
                self.model.visible(),
                1,
                limits::LISTED_BITS,
            ),
        }
    }

    fn division(&self) -> Division {
        if self.set.is_some() { Division::Steps } else { Division::Shards }
    }

    fn search(&self, job: &Job) -> Result<Outcome<Supports<SupportsFinding>>> {
        Ok(match &self.set {
            Some(set) => self.one(set, job)?.map(Supports::OfSet),
            None => self.all(job)?.map(Supports::OfAll),
        })
    }
}

impl Report<SupportFinding> for SupportsQuestion {
    const EXIT: ExitRule<SupportFinding> = by_status;

    fn text(&self, found: &SupportFinding, read: Option<&Read>) -> String {
        let what = format!("the support of a point in the closure of {}", self.model);
        found.text(&what, self.model, read)
    }

    fn file(&self, found: &SupportFinding, _: &str, _: Option<&Read>) -> Option<String> {
        found.parameters.as_ref().map(to_json)
    }
}

impl Report<SupportsFinding> for SupportsQuestion {
    const EXIT: ExitRule<SupportsFinding> = by_status;

    fn text(&self, found: &SupportsFinding, _: Option<&Read>) -> String {
        let list = |title: &str, sets: &[StateSet], shown: usize| match sets.len() {
            0 => String::new(),
            count => format!(
                "\n{title} ({}):\n  {}{}",
                counted(count, "orbit"),
                sets.iter().take(shown).join("\n  "),
                if count > shown { "\n  … --json lists them all" } else { "" }
            ),
        };
        let at_least = if found.undecided.is_empty() { "" } else { "at least " };
        format!(
            "Of {} {} of non-empty sets, {at_least}{} are supports of points in the closure of {}. They hold {at_least}{} sets.{}{}",
            found.orbits,
            if self.sample.is_some() { "sampled orbits" } else { "orbits" },
            found.attained_orbits,
            self.model,
            found.attained_sets,
            list("No supports", &found.missing, usize::MAX),
            list("Undecided", &found.undecided, UNDECIDED_SHOWN)
        )
    }

    fn abridged(&self, found: &SupportsFinding, status: Status) -> Option<String> {
        (found.undecided.len() > UNDECIDED_SHOWN).then(|| {
            to_json(&indexmap::IndexMap::from([
                ("status", json!(status)),
                ("orbits", json!(found.orbits)),
                ("attained_orbits", json!(found.attained_orbits)),
                ("attained_sets", json!(found.attained_sets)),
                ("undecided_orbits", json!(found.undecided.len())),
                ("missing", json!(found.missing)),
            ]))
        })
    }
}
