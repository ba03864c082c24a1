//! `modes max`.

use crate::ask::prelude::*;
use crate::sets::ceiling::Ceiling;
use crate::sets::modes::cited::{PAIRS, of_modes};
use crate::sets::modes::witness::Point;
use crate::sets::modes::{self, Found, Goal, Plan, Strategy, by_supports};
use crate::sets::property::Property;
use crate::show::{between, parameters, to_json};

const THREE_BITS: &str =
    "Seigal and Montúfar (2018): RBM(3,2) has no four modes, on each face of three bits";

question! {
    /// How many modes, or strong modes, can a point of this model have?
    pub struct MostModesQuestion -> Bracket {
        /// An RBM or a mixture, such as rbm:8,7 or mix:4,5.
        model: Model as Argument("MODEL"),
        /// Count strong modes.
        strong: bool as Switch = false,
        /// Search in only this way: anneal, blocks, symmetry, linear-code, hadamard or supports.
        #[serde(skip_serializing_if = "Option::is_none")]
        method: Option<Strategy> as Flag("METHOD") = None,
        /// Search X times as long as usual, where no search is complete.
        effort: Effort as Flag("X") = Effort::default(),
    }

    /// Asks about `model`, with every method and the usual effort.
    pub fn new(model: Model, strong: bool);

    name: "most-modes",
    command: "modes max",
    topic: Sets,
    example: "rbm:4,3 --strong",
    division: Shards,
    has_certificate: true,
}

/// Bounds on a greatest number of modes or words.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Bracket {
    /// The witness has at least so many modes or words.
    pub lower: usize,
    /// No point has more modes, and no code more words.
    pub upper: usize,
    /// The witness: multiplicative parameters or a mixture for modes, and additive ones for a code.
    pub parameters: Parameters,
    /// The search that found the witness.
    pub method: Strategy,
    /// The reason for the upper bound.
    pub upper_reason: &'static str,
}

impl Bracket {
    pub(super) fn text(&self, what: &str) -> String {
        let range = between(self.lower, self.upper);
        let witness = parameters::witness(&self.parameters, false, None);
        format!("The most {what}: {range}.\nUpper bound: {}.{witness}", self.upper_reason)
    }
}

/// Finds a lower bound, and then lowers the upper one towards it.
pub(super) fn bracket(
    plan: Plan,
    (n, m): (usize, usize),
    property: Property,
    effort: Effort,
) -> (Found, Ceiling) {
    let mut ceiling = Ceiling::by_counting(n, m, property);
    // A quick refutation spares the search a goal that it cannot reach.
    ceiling.lower_to(1, effort.steps().min(20_000), plan.job);
    let mut best = modes::Table::new(plan, n, m, ceiling.most, None).best().clone();
    // The rest depends on the best of all shards.
    if plan.job.shard().is_some() {
        return (best, ceiling);
    }
    if plan.goal == Goal::Peaks && matches!(plan.strategy, None | Some(Strategy::Supports)) {
        best = by_supports::improve(best, ceiling.most, effort.steps(), plan.job);
    }
    ceiling.lower_to(best.count, effort.steps(), plan.job);
    (best, ceiling)
}

pub(super) fn check_method(method: Option<Strategy>, strong_modes_of_rbm: bool) -> Result<()> {
    refuse_if!(
        method == Some(Strategy::Supports) && !strong_modes_of_rbm,
        "the method `supports` is only for the strong modes of an RBM"
    );
    Ok(())
}

pub(super) fn reason(ceiling: &Ceiling, n: usize) -> &'static str {
    match ceiling.refuted.is_empty() {
        false => "each larger set with no two neighbours is refuted",
        true if ceiling.most == 1 << (n - 1) => PAIRS,
        true => "each hidden state accounts for at most one",
    }
}

impl MostModesQuestion {
    /// The best point found, its number of modes, and its method.
    fn ordinary_modes(&self, plan: Plan, most: usize) -> (Point, usize, Strategy) {
        let (n, rows) = self.model.sizes();
        let mixture = self.model.is_mixture();
        let halved = Plan { work: plan.work / 2, ..plan };
        let peaks =
            (!mixture).then(|| modes::Table::new(halved, n, rows, most.min(1 << rows), None));
        let strong = peaks.as_ref().map(modes::Table::best);
        let goal = if mixture { Goal::MixtureModes } else { Goal::Modes };
        let table = (strong.is_none_or(|found| found.count < most))
            .then(|| modes::Table::new(Plan { goal, ..plan }, n, rows, most, peaks.as_ref()));
        match (table.as_ref().map(modes::Table::best), strong) {
            (Some(found), _) if strong.is_none_or(|strong| strong.count < found.count) => {
                let (point, count) = Point::of_modes(&found.energy, mixture, found.count, false);
                (point, count, found.strategy)
            }
            (_, found) => {
                let found = found.expect("a mixture is always searched");
                (Point::of_peaks(&found.energy), found.count, found.strategy)
            }
        }
    }
}

impl Ask for MostModesQuestion {
    const MORE_KEYS: &[Key] = &[SAVE_WITNESS];
    const MERITS: &[Merit] = NARROWER;

    fn validate(&self) -> Result<()> {
        self.model.check_statistical()?;
        let n = self.model.visible();
        self.model.check_second(limits::SET_HIDDEN, limits::MODE_PRODUCTS)?;
        let tropical = self.strong && matches!(self.model, Model::Rbm { .. });
        check_method(self.method, tropical)?;
        let most = if tropical { limits::SET_BITS } else { limits::CERTIFIED_BITS };
        limits::check("the number of bits", n, 1, most)
    }

    fn search(&self, job: &Job) -> Result<Outcome<Bracket>> {
        let plan = Plan {
            goal: Goal::Peaks,
            target: None,
            strategy: self.method,
            work: self.effort.work(),
            job,
        };
        let (n, rows) = self.model.sizes();
        let mut refuted = Vec::new();
        let mut cited = None;
        let half = 1 << (n - 1);
        let ((point, lower, method), upper, upper_reason) = match (self.model, self.strong) {
            (Model::Rbm { .. }, true) => {
                let (found, ceiling) = bracket(plan, (n, rows), Property::InLtc, self.effort);
                let why = reason(&ceiling, n);
                refuted = ceiling.refuted;
                ((Point::of_peaks(&found.energy), found.count, found.strategy), ceiling.most, why)
            }
            (_, true) => {
                let (point, count) = Point::of_point_masses(n, rows);
                let why = if rows < half { "each product accounts for at most one" } else { PAIRS };
                ((point, count, Strategy::Blocks), rows.min(half), why)
            }
            (model, false) => {
                let (most, theorem) =
                    of_modes(n, if matches!(model, Model::Rbm { .. }) { 1 << rows } else { rows });
                let (most, theorem) = match (model, n) {
                    (Model::Rbm { hidden: 2, .. }, 3..) => (3 << (n - 3), Some(THREE_BITS)),
                    _ => (most, theorem),
                };
                cited = theorem;
                (self.ordinary_modes(plan, most), most, theorem.unwrap_or(PAIRS))
            }
        };
        job.report(|| "checking the certificate".into());
        let certified = if cited.is_some() { half } else { upper };
        let claim =
            json!({"model": self.model, "strong": self.strong, "lower": lower, "upper": certified});
        let certificate =
            Certificate::new("most-modes", &claim, &json!({"point": point, "refuted": refuted}))?;
        let finding =
            Bracket { lower, upper, parameters: point.parameters(), method, upper_reason };
        Ok(if cited.is_some() {
            Outcome::cited(finding).partly_proved_by(certificate)
        } else {
            Outcome::proved(finding, certificate)
        })
    }
}

impl Report<Bracket> for MostModesQuestion {
    const EXIT: ExitRule<Bracket> = by_status;

    fn text(&self, found: &Bracket, _: Option<&Read>) -> String {
        found.text(&format!("{}modes in {}", if self.strong { "strong " } else { "" }, self.model))
    }

    fn file(&self, found: &Bracket, _: &str, _: Option<&Read>) -> Option<String> {
        Some(to_json(&found.parameters))
    }
}
