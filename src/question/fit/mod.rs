//! `fit`.

use serde::Serializer;

use super::bounds::Span;
use crate::ask::Entry;
use crate::ask::prelude::*;
use crate::learn::train::{Cost, Plan, Trainer, fit};
use crate::model::{Data, enumerable};

mod classes;
mod finding;
mod freedom;
mod report;
mod statistics;

pub use classes::{BoundaryParameter, LatentClass};
pub use finding::{FitFinding, Optimum, SizedFit};
pub use freedom::{Count, Freedom};
pub use statistics::Statistics;

question! {
    /// How near does training bring this model to this data?
    ///
    /// A setting that is left out has the default that `docs/training.md` gives.
    pub struct FitQuestion -> FitFinding {
        /// An RBM or a mixture, such as rbm:6,5 or mix:4,3. With a range, as in mix:7,1..4, each size is
        /// fitted and they are compared.
        model: Model as Argument("MODEL"),
        /// The data: a table or a data matrix in a file, or the word `parity`. For a mixture, the
        /// variables may have more than two levels.
        #[serde(flatten, serialize_with = "with_its_sample")]
        table: Data as Argument("TABLE"),
        /// The trainer: lbfgs, gradient, natural, em, cd, pcd or tempering. The default depends on the model.
        method: Option<Trainer> as Flag("METHOD") = None,
        /// The number of random starts. The default is 20, or 1 for a method that samples.
        starts: Option<usize> as Flag("N") = None,
        /// For lbfgs, how often each start redraws a hidden unit and descends again.
        hops: Option<usize> as Flag("N") = None,
        /// The most iterations, or the number of updates, of each start.
        iterations: Option<usize> as Flag("N") = None,
        /// The learning rate.
        rate: Option<f64> as Flag("RATE") = None,
        /// The share of each update that carries into the next.
        momentum: Option<f64> as Flag("SHARE") = None,
        /// λ in the penalty λ/2 · Σ W², in nats.
        weight_decay: Option<f64> as Flag("LAMBDA") = None,
        /// The number of examples in a mini-batch, which is also the number of chains.
        batch: Option<usize> as Flag("N") = None,
        /// The Gibbs sweeps for each update: the k of CD-k.
        steps: Option<usize> as Flag("K") = None,
        /// The number of rungs in parallel tempering.
        temperatures: Option<usize> as Flag("N") = None,
        /// The unit of divergences: bits or nats.
        unit: Unit as Flag("UNIT") = Unit::Bits,
        /// Give the learning curve of the best start.
        curve: bool as SpecOnly = false,
        /// Prove the divergence of the best point, which bounds the least divergence from above. `--cert`
        /// implies this.
        certify: bool as Switch = false,
        /// The last size of a range that begins with that of the model.
        #[serde(skip_serializing_if = "Option::is_none")]
        up_to: Option<usize> as SpecOnly = None,
        /// For a mixture, give the probability of each class for each row.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        posterior: bool as SpecOnly = false,
    }

    /// Asks to fit `model` to `table`, with every setting at its default.
    pub fn new(model: Model, table: Data);

    name: "fit",
    topic: Parameters,
    example: "rbm:4,2 parity --starts 50",
    division: Shards,
    has_certificate: true,
}

/// Writes the data with what its probabilities leave out, so that a merge of shards knows that too.
fn with_its_sample<S: Serializer>(table: &Data, to: S) -> std::result::Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Written<'a> {
        table: &'a Data,
        #[serde(skip_serializing_if = "Option::is_none")]
        sample_size: Option<u64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        rows: Option<&'a [String]>,
    }
    Written { table, sample_size: table.sample_size(), rows: table.rows() }.serialize(to)
}

impl FitQuestion {
    /// The models to fit.
    fn models(&self) -> impl Iterator<Item = Model> {
        let (n, first) = self.model.sizes();
        (first..=self.up_to.unwrap_or(first)).map(move |size| self.model.resized(n, size))
    }

    /// The states that have a posterior.
    fn rows(&self) -> Vec<&str> {
        match self.table.rows() {
            Some(rows) => rows.iter().map(String::as_str).collect(),
            None => self.table.support().map(|(state, _)| state).collect(),
        }
    }

    fn plan(&self, model: Model) -> Plan {
        let default = Plan::new(self.method.unwrap_or_else(|| Trainer::default_for(model)));
        Plan {
            starts: self.starts.unwrap_or(default.starts),
            hops: self.hops.unwrap_or(default.hops),
            iterations: self.iterations.unwrap_or(default.iterations),
            rate: self.rate.unwrap_or(default.rate),
            momentum: self.momentum.unwrap_or(default.momentum),
            weight_decay: self.weight_decay.unwrap_or(default.weight_decay),
            batch: self.batch.unwrap_or(default.batch),
            steps: self.steps.unwrap_or(default.steps),
            temperatures: self.temperatures.unwrap_or(default.temperatures),
            curve: self.curve,
            is_one_of_many: self.up_to.is_some(),
            ..default
        }
    }

    fn check_model(&self, model: Model) -> Result<()> {
        model.check_statistical()?;
        model.check_sizes()?;
        let (visible, second) = model.sizes();
        let bits = self.table.bits();
        let plan = self.plan(model);
        refuse_if!(
            bits != visible,
            "mismatched shapes: {model} has {visible} bits, and the data {bits}"
        );
        self.check_settings(plan)?;
        if matches!(model, Model::Rbm { .. }) && !plan.trainer.samples() {
            let what = "the smaller layer, for an exact gradient,";
            enumerable(what, visible.min(second), limits::ENUMERATED_UNITS)?;
        }
        if plan.trainer.samples() {
            let rungs = if plan.trainer == Trainer::Tempering { plan.temperatures } else { 1 };
            limits::check_chains(plan.batch * rungs, visible + second)?;
        }
        if plan.trainer == Trainer::Natural {
            enumerable("the visible layer, for the Fisher matrix,", visible, limits::EXACT_UNITS)?;
            let order = (visible + 1) * (second + 1);
            limits::check("the order of the Fisher matrix", order, 1, limits::FISHER_PARAMETERS)?;
        }
        let megabytes = Cost::of(model, &self.table, plan).bytes >> 20;
        let what = "the memory of one start, in megabytes,";
        limits::check(what, megabytes, 0, limits::FIT_MEGABYTES)
    }

    /// A setting that the trainer would ignore is more likely a mistake than a wish.
    fn check_settings(&self, plan: Plan) -> Result<()> {
        let trainer = plan.trainer;
        let rbm = !self.model.is_mixture();
        let first_order = trainer.samples() || trainer == Trainer::Gradient;
        refuse_if!(!rbm && trainer != Trainer::Em, "a mixture is trained by the method `em`");
        refuse_if!(!rbm && self.weight_decay.is_some(), "weight decay applies to RBMs");
        refuse_if!(rbm && self.posterior, "a posterior applies to mixtures");
        refuse_if!(
            rbm && !self.table.is_binary(),
            "an RBM needs binary variables; a mixture takes more levels"
        );
        refuse_if!(
            self.hops.is_some() && trainer != Trainer::Lbfgs,
            "hops apply to the method `lbfgs`"
        );
        refuse_if!(
            self.rate.is_some() && !first_order && trainer != Trainer::Natural,
            "the methods `lbfgs` and `em` have no rate"
        );
        refuse_if!(
            self.momentum.is_some() && !first_order,
            "momentum applies to `gradient`, `cd`, `pcd` and `tempering`"
        );
        refuse_if!(
            self.batch.or(self.steps).is_some() && !trainer.samples(),
            "batches and steps apply to `cd`, `pcd` and `tempering`"
        );
        refuse_if!(
            self.temperatures.is_some() && trainer != Trainer::Tempering,
            "temperatures apply to the method `tempering`"
        );
        refuse_if!(
            !(plan.rate > 0.0 && plan.rate.is_finite()),
            "the rate must be positive and finite"
        );
        refuse_if!(
            !(0.0..1.0).contains(&plan.momentum),
            "the momentum must be at least 0 and below 1"
        );
        refuse_if!(
            !(0.0..f64::INFINITY).contains(&plan.weight_decay),
            "the weight decay must be non-negative and finite"
        );
        for (what, value) in
            [("starts", plan.starts), ("iterations", plan.iterations), ("steps", plan.steps)]
        {
            limits::check(&format!("the number of {what}"), value, 1, u32::MAX as usize)?;
        }
        limits::check("the batch size", plan.batch, 1, limits::CHAINS / 16)?;
        let most = limits::CHAINS / plan.batch;
        limits::check("the number of temperatures", plan.temperatures, 1, most)
    }
}

impl Ask for FitQuestion {
    const MORE_KEYS: &[Key] = &[
        Key::output("curve", "Write the learning curve of the best start to this CSV file."),
        Key::output("save", "Write the best parameters to this file."),
        Key::output(
            "posterior",
            "Write the probability of each class for each row to this CSV file.",
        ),
    ];
    const MERITS: &[Merit] = &[
        Merit::Less("divergence"),
        Merit::Less("divergence_bounds/1"),
        Merit::Greater("pseudo_log_likelihood"),
        Merit::Greater("starts"),
        Merit::LessInAny("fits", "divergence"),
    ];

    fn prepare(keys: &mut Keys) -> Result<()> {
        for key in ["curve", "posterior"] {
            if keys.writes(key) {
                keys.give(key, true);
            }
        }
        keys.keeps_rows = keys.has("posterior") && keys.peek("posterior")?;
        let name = keys.entry("model").and_then(|entry| entry.word()?.to_str());
        if let Some((family, sizes)) = name.and_then(|name| name.split_once(','))
            && sizes.contains("..")
        {
            refuse_if!(keys.has("up_to"), "give a range or `up_to`, not both");
            let bracket = if sizes.ends_with(')') { ")" } else { "" };
            let Span(first, last) = sizes.trim_end_matches(')').trim().parse()?;
            let model: Model = format!("{family},{first}{bracket}").parse()?;
            keys.insert("model", Entry::Json(json!(model)));
            keys.give("up_to", last);
        }
        Ok(())
    }

    fn want_certificate(&mut self) {
        self.certify = true;
    }

    fn why_uncertified(&self) -> Error {
        let cause = "no certificate: the exact table of this point is past the limit on digits";
        Error::Limit(cause.into())
    }

    fn validate(&self) -> Result<()> {
        let (first, last) = (self.model.sizes().1, self.up_to.unwrap_or(self.model.sizes().1));
        refuse_if!(last < first, "the range of sizes {first}..{last} is empty");
        limits::check(
            "the number of sizes",
            (last - first).saturating_add(1),
            1,
            limits::FITTED_SIZES,
        )?;
        self.models().try_for_each(|model| self.check_model(model))?;
        if self.certify { self.check_certified_size() } else { Ok(()) }
    }

    fn check_certified_size(&self) -> Result<()> {
        refuse_if!(!self.certify, "a fit has a certificate only if `certify` is set");
        refuse_if!(!self.table.is_binary(), "a certificate needs binary variables");
        let what = "the visible layer, for a certificate,";
        enumerable(what, self.model.visible(), limits::CERTIFIED_BITS)
    }

    fn search(&self, job: &Job) -> Result<Outcome<FitFinding>> {
        let (mut all, mut finished) = (Vec::new(), 0);
        for model in self.models() {
            let plan = self.plan(model);
            let at_once = plan.starts.min(rayon::current_num_threads());
            limits::check_memory(Cost::of(model, &self.table, plan).bytes, at_once)?;
            all.push((model, plan.trainer, fit(model, &self.table, plan, job)));
            finished += usize::from(!job.was_stopped());
        }
        // A shard may have no start, or only starts that diverge.
        job.check_whole()?;
        let outcomes =
            all.into_iter().map(|(model, method, fitted)| self.outcome(model, method, fitted, job));
        let mut outcomes: Vec<_> = outcomes.try_collect()?;
        Ok(if self.up_to.is_some() {
            finding::compared(outcomes, finished)
        } else {
            outcomes.swap_remove(0)
        })
    }
}
