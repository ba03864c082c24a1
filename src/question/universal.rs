//! `universal`.

use super::member::MemberQuestion;
use super::member::by_evidence::check_model;
use crate::ask::prelude::*;
use crate::bounds::{known, universal};
use crate::construct::{flat, shipped, stars};
use crate::model::{Kind, Rbm};
use crate::show::parameters;

question! {
    /// Does this RBM approximate every distribution?
    ///
    /// For a tropical RBM, the question is whether it holds every function.
    pub struct UniversalQuestion -> UniversalFinding {
        /// An RBM or a tropical one, such as rbm:4,4 or trop:5,7.
        model: Model as Argument("MODEL"),
        /// Search even where a shipped result has the answer.
        afresh: bool as Switch = false,
        /// Search X times as long as usual, where no search is complete.
        effort: Effort as Flag("X") = Effort::default(),
    }

    /// Asks about `model`, with the usual effort.
    pub fn new(model: Model);

    name: "universal",
    topic: Representation,
    example: "rbm:4,4",
    division: Shards,
    has_certificate: true,
}

/// Whether a model is universal, and why.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct UniversalFinding {
    /// The decision.
    pub answer: Decision,
    /// The reason for the decision, as a clause.
    pub reason: String,
    /// For a yes, tropical parameters with a constant table, no field of 0, and a Jacobian of full rank.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parameters: Option<Parameters>,
}

impl UniversalQuestion {
    /// The certificate of something that the model misses, if it has enough parameters to need one.
    fn refutation(&self, job: &Job) -> Result<Option<Certificate>> {
        let (n, m) = self.model.sizes();
        if (n + 1) * (m + 1) < 1 << n {
            return Ok(None);
        }
        if !self.model.is_tropical() && (n, m) == *known::NOT_UNIVERSAL {
            return Certificate::of_text(crate::results::text(known::MISSED_SUPPORT).into())
                .map(Some);
        }
        // Each other lower bound comes from a refutation of parity, which ran with no time limit.
        let parity = MemberQuestion::new(self.model, Table::parity(n)?);
        let Outcome { finding, certificate, .. } = parity.search(&job.unrecorded().untimed())?;
        Ok(certificate.filter(|_| finding.answer() == Decision::No))
    }

    fn energy(&self, job: &Job) -> Option<Rbm<Big>> {
        let (n, m) = self.model.sizes();
        let margin = &Big::from(1);
        let zeros = vec![Big::default(); 1 << n];
        let shipped = shipped::universal(n).filter(|base| !self.afresh && base.units(n) <= m);
        let by_stars = || {
            let roots = stars::cover(n, |_| true);
            (roots.len() <= m).then(|| stars::units(zeros.clone(), &roots, margin))
        };
        let walks = self.effort.steps().div_ceil(250_000) as usize;
        (shipped.map(|base| base.realise(&zeros, margin, true))).or_else(by_stars).or_else(|| {
            (n <= limits::SEARCHED_UNIVERSAL_BITS).then(|| flat::search(n, m, walks, job))?
        })
    }
}

impl Ask for UniversalQuestion {
    fn validate(&self) -> Result<()> {
        refuse_if!(
            self.model.is_mixture(),
            "a mixture of n bits is universal if and only if it has at least 2^(n-1) products; give an RBM"
        );
        check_model(self.model)
    }

    fn search(&self, job: &Job) -> Result<Outcome<UniversalFinding>> {
        let finding = |answer, reason, parameters| UniversalFinding { answer, reason, parameters };
        let (n, m) = self.model.sizes();
        let least = universal(n, self.model.is_tropical()).sorted().lower.swap_remove(0);
        if least.value.0 > m {
            let reason =
                format!("it takes at least {} hidden units ({})", least.value, least.source);
            let finding = finding(Decision::No, reason, None);
            return Ok(match self.refutation(job)? {
                Some(certificate) => Outcome::proved(finding, certificate),
                None => Outcome::cited(finding),
            });
        }
        let Some(energy) = self.energy(job) else {
            let reason = "no bound rules it out, and no universal energy was found".into();
            return Ok(Outcome::unknown(finding(Decision::Unknown, reason, None)));
        };
        let evidence = energy.written();
        let certificate =
            Certificate::new("universal", &json!({"bits": n, "hidden": m}), &evidence)?;
        let reason = "an energy with a constant tropical table has a Jacobian of full rank".into();
        Ok(Outcome::proved(
            finding(Decision::Yes, reason, Some(Parameters(Kind::Tropical(energy)))),
            certificate,
        ))
    }
}

impl Report<UniversalFinding> for UniversalQuestion {
    const EXIT: ExitRule<UniversalFinding> = by_status;

    fn text(&self, found: &UniversalFinding, _: Option<&Read>) -> String {
        let UniversalFinding { answer, reason, .. } = found;
        let energy = parameters::unless_huge("Energy", &found.parameters, "--json", None);
        format!(
            "{answer:?}: {} {} universal.\nReason: {reason}.{energy}",
            self.model,
            answer.verb()
        )
    }
}
