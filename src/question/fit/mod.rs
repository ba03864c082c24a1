//! `fit`.

use crate::ask::prelude::*;
use crate::learn::train::{Cost, Plan, Trainer, fit};
use crate::model::{Data, enumerable};
use crate::show::{parameters, to_json};

mod finding;

pub use finding::{FitFinding, Optimum};

/// More optima are left to `--json`.
const OPTIMA: usize = 10;

question! {
    /// How near does training bring this model to this data?
    ///
    /// A setting that is left out has the default that `docs/training.md` gives.
    pub struct FitQuestion -> FitFinding {
        /// An RBM or a mixture, such as rbm:6,5 or mix:4,3.
        model: Model as Argument("MODEL"),
        /// The data: a table or a data matrix in a file, or the word `parity`.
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
    }

    /// Asks to fit `model` to `table`, with every setting at its default.
    pub fn new(model: Model, table: Data);

    name: "fit",
    topic: Parameters,
    example: "rbm:4,2 parity --starts 50",
    division: Shards,
    has_certificate: true,
}

impl FitQuestion {
    fn plan(&self) -> Plan {
        let default = Plan::new(self.method.unwrap_or_else(|| Trainer::default_for(self.model)));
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
            ..default
        }
    }

    /// A setting that the trainer would ignore is more likely a mistake than a wish.
    fn check_settings(&self, plan: Plan) -> Result<()> {
        let trainer = plan.trainer;
        let rbm = !self.model.is_mixture();
        let first_order = trainer.samples() || trainer == Trainer::Gradient;
        refuse_if!(!rbm && trainer != Trainer::Em, "a mixture is trained by the method `em`");
        refuse_if!(!rbm && self.weight_decay.is_some(), "weight decay applies to RBMs");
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
    ];
    const MERITS: &[Merit] = &[
        Merit::Less("divergence"),
        Merit::Less("divergence_bounds/1"),
        Merit::Greater("pseudo_log_likelihood"),
        Merit::Greater("starts"),
    ];

    fn prepare(keys: &mut Keys) -> Result<()> {
        if keys.writes("curve") {
            keys.give("curve", true);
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
        self.model.check_statistical()?;
        self.model.check_sizes()?;
        let (visible, second) = self.model.sizes();
        let bits = self.table.bits();
        let plan = self.plan();
        refuse_if!(
            bits != visible,
            "mismatched shapes: {} has {visible} bits, and the data {bits}",
            self.model
        );
        self.check_settings(plan)?;
        if matches!(self.model, Model::Rbm { .. }) && !plan.trainer.samples() {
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
        let megabytes = Cost::of(self.model, &self.table, plan).bytes >> 20;
        let what = "the memory of one start, in megabytes,";
        limits::check(what, megabytes, 0, limits::FIT_MEGABYTES)?;
        if self.certify { self.check_certified_size() } else { Ok(()) }
    }

    fn check_certified_size(&self) -> Result<()> {
        refuse_if!(!self.certify, "a fit has a certificate only if `certify` is set");
        let what = "the visible layer, for a certificate,";
        enumerable(what, self.model.visible(), limits::CERTIFIED_BITS)
    }

    fn search(&self, job: &Job) -> Result<Outcome<FitFinding>> {
        let plan = self.plan();
        let at_once = plan.starts.min(rayon::current_num_threads());
        limits::check_memory(Cost::of(self.model, &self.table, plan).bytes, at_once)?;
        let fitted = fit(self.model, &self.table, plan, job);
        // A shard may have no start, or only starts that diverge.
        job.check_whole()?;
        let certified = self.certify.then_some((self.model, &self.table));
        finding::outcome(fitted, plan.trainer, self.unit, certified)
    }
}

impl Report<FitFinding> for FitQuestion {
    const EXIT: ExitRule<FitFinding> = by_status;

    fn text(&self, found: &FitFinding, read: Option<&Read>) -> String {
        let unit = found.unit;
        let mut lines = vec![match (found.divergence, found.pseudo_log_likelihood) {
            (Some(divergence), _) => {
                format!("Least divergence found: {divergence:.9} {unit}. A lower one may exist.")
            }
            (None, Some(estimate)) => format!(
                "The model is too large for an exact divergence. Pseudo-log-likelihood: about {estimate:.3} {unit}."
            ),
            (None, None) => {
                "Unknown: time ran out before the point reached could be scored.".into()
            }
        }];
        if let Some([_, high]) = &found.divergence_bounds {
            lines.push(format!("Proved: the least divergence is at most {high} {unit}."));
        }
        let method = to_json(&found.method).trim_end().replace('"', "");
        lines.push(format!(
            "Starts of {method}: {}, of which {} were cut short and {} diverged.",
            found.starts, found.unconverged, found.diverged
        ));
        lines.extend(found.optima.iter().take(OPTIMA).map(|optimum| {
            format!("  {:.6} {unit}, reached by {}", optimum.divergence, optimum.count)
        }));
        if found.optima.len() > OPTIMA {
            lines.push(format!("  and {} more optima", found.optima.len() - OPTIMA));
        }
        lines.join("\n") + &parameters::savable(&found.parameters, read)
    }

    fn file(&self, found: &FitFinding, key: &str) -> Option<String> {
        if key == "save" {
            return Some(to_json(&found.parameters));
        }
        let measure =
            if found.divergence.is_some() { "divergence" } else { "pseudo_log_likelihood" };
        let rows = found.curve.iter().map(|(iteration, value)| format!("{iteration},{value}\n"));
        Some(format!("iteration,{measure}\n{}", rows.format("")))
    }
}
