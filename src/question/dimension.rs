//! `dim`.

use crate::ask::prelude::*;
use crate::ask::{Exit, Status};
use crate::dimension::{ceiling, expected, odds, slicings};

question! {
    /// What is the dimension of this model?
    pub struct DimensionQuestion -> DimensionFinding {
        /// An RBM, a mixture or a tropical RBM, such as rbm:4,2. `trop:N` asks `tropical-dimensions`.
        model: Model as Argument("MODEL"),
    }

    /// Asks about `model`.
    pub fn new(model: Model);

    name: "dimension",
    command: "dim",
    topic: Representation,
    example: "mix:4,3",
    has_certificate: true,
}

/// A dimension, or the rank at a point.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DimensionFinding {
    /// The model. From `tropical-dimensions`, it is the last that the search reached.
    pub model: Model,
    /// The rank reached. It is exact if it meets `upper`, and otherwise a lower bound.
    pub dimension: usize,
    /// A proved upper bound.
    pub upper: usize,
    /// The number of parameters, or 2ⁿ − 1 if that is less.
    pub expected: usize,
    /// Only from `tropical-dimensions`: yes, or unknown beyond `model`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<Decision>,
}

impl DimensionFinding {
    pub(super) const MERITS: &[Merit] = &[Merit::Greater("dimension"), Merit::Less("upper")];

    pub(super) fn new(model: Model, dimension: usize, upper: usize) -> Self {
        Self { model, dimension, upper, expected: expected(model), answer: None }
    }

    /// The end of a sentence that states the dimension.
    pub(super) fn value(&self) -> String {
        let Self { dimension, upper, expected, .. } = self;
        let value = if dimension == upper {
            dimension.to_string()
        } else {
            format!("at least {dimension} and at most {upper}")
        };
        format!("{value}. Counting parameters gives {expected}.")
    }

    /// A rank that falls short is still an answer, since it is a lower bound.
    pub(super) fn exit(&self, _: Status) -> Exit {
        Exit::Answered
    }
}

/// `most` bounds the entries of the Jacobian's echelon form.
pub(super) fn check_size(model: Model, most: usize) -> Result<()> {
    limits::check("the number of bits", model.visible(), 1, limits::TABLE_BITS)?;
    model.check_sizes()?;
    let entries = (expected(model) + 1) << model.visible();
    limits::check("the expected rank times the number of states", entries, 1, most)
}

impl Ask for DimensionQuestion {
    const MORE_KEYS: &[Key] = &[Key::new::<Parameters>(
        "at",
        Flag("PARAMS"),
        "Find the rank of the Jacobian at the parameters in this file.",
    )
    .replacing(&["model"])];
    const MERITS: &[Merit] = DimensionFinding::MERITS;

    fn prepare(keys: &mut Keys) -> Result<()> {
        if let Some(parameters) = keys.take::<Parameters>("at")? {
            if let (Some(named), Some(own)) = (keys.take::<Model>("model")?, parameters.model())
                && named != own
            {
                return Err(Error::Input(format!(
                    "the parameters are those of {own}, not of {named}"
                )));
            }
            keys.give("parameters", parameters);
            keys.name = "jacobian".into();
            return Ok(());
        }
        let hint = "give a model, as in `dim rbm:4,2`; `dim trop:4` for every number of hidden units; or --at PARAMS";
        let model = keys.entry("model").ok_or_else(|| Error::Input(hint.into()))?;
        let name = model.word().and_then(|word| word.to_str()).unwrap_or_default();
        if let Some(Ok(bits)) = name.strip_prefix("trop:").map(str::parse::<usize>) {
            keys.remove("model");
            keys.give("bits", bits);
            keys.name = "tropical-dimensions".into();
        }
        Ok(())
    }

    fn validate(&self) -> Result<()> {
        let most = if self.model.is_mixture() { limits::JACOBIAN } else { limits::BINARY_JACOBIAN };
        check_size(self.model, most)
    }

    fn search(&self, job: &Job) -> Result<Outcome<DimensionFinding>> {
        let model = self.model;
        let (n, size) = model.sizes();
        let (evidence, rank) = if model.is_mixture() {
            let (odds, rank) = odds(model, job);
            (json!({"odds": odds}), rank)
        } else {
            let (planes, rank) = slicings(n, size, job);
            (json!({"planes": planes}), rank)
        };
        let finding = DimensionFinding::new(model, rank - 1, ceiling(model));
        if rank <= ceiling(model) {
            return Ok(Outcome::unknown(finding));
        }
        let claim = json!({"model": model, "dimension": rank - 1});
        Ok(Outcome::proved(finding, Certificate::new("dimension", &claim, &evidence)?))
    }
}

impl Report<DimensionFinding> for DimensionQuestion {
    const EXIT: ExitRule<DimensionFinding> = DimensionFinding::exit;

    fn text(&self, found: &DimensionFinding, _: Option<&Read>) -> String {
        format!("The dimension of {} is {}", found.model, found.value())
    }
}
