//! `supports --joint`.

use super::supports::{SupportFinding, Supports, check_saved};
use crate::ask::prelude::*;
use crate::cube::StateSet;
use crate::sets::code::Decided;
use crate::sets::supports::faces;
use crate::show::to_json;

question! {
    /// Is this set a support of the fully observed RBM, or how many sets are?
    ///
    /// These supports are the faces of the Kronecker product of two cubes.
    pub struct FacesQuestion -> Supports<FacesFinding> {
        /// An RBM, such as rbm:3,2.
        model: Model as Argument("MODEL"),
        /// Decide only this set of joint states, each of which has its visible bits first.
        #[serde(skip_serializing_if = "Option::is_none")]
        set: Option<StateSet> as Flag("SET") = None,
    }

    /// Asks for the number of faces. Set `set` to decide one.
    pub fn new(model: Model);

    name: "faces",
    topic: Sets,
    example: "rbm:2,1",
    has_certificate: true,
}

/// The non-empty faces, with the polytope itself among them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FacesFinding {
    /// The number of non-empty faces, with the polytope itself among them.
    pub faces: usize,
    /// The number of their orbits under the symmetries of each layer's cube.
    pub orbits: usize,
    /// The number of faces in each dimension, from 0.
    pub f_vector: Vec<usize>,
}

impl FacesQuestion {
    fn one(&self, set: &StateSet) -> Result<Outcome<SupportFinding>> {
        let finding = |answer, parameters| SupportFinding { answer, closure: true, parameters };
        let (parameters, evidence) = match faces::decide(set, self.model.sizes().1) {
            Ok(Decided::Witness(energy)) => (Some(energy.parameters()), json!({"energy": energy})),
            Ok(Decided::Refuted(terms)) => (None, json!({"identity": terms})),
            Err(_) => return Ok(Outcome::unknown(finding(Decision::Unknown, None))),
        };
        let answer = Decision::from(parameters.is_some());
        let claim = json!({"model": self.model, "set": set, "answer": answer});
        Ok(Outcome::proved(
            finding(answer, parameters),
            Certificate::new("face", &claim, &evidence)?,
        ))
    }
}

impl Ask for FacesQuestion {
    const MORE_KEYS: &[Key] = &[SAVE_WITNESS];

    fn prepare(keys: &mut Keys) -> Result<()> {
        // The states of the set have the hidden bits too.
        if let Model::Rbm { visible, hidden } = keys.peek("model")? {
            keys.bits = Some(visible.saturating_add(hidden));
        }
        check_saved(keys)
    }

    fn validate(&self) -> Result<()> {
        let Model::Rbm { visible, hidden } = self.model else {
            return Err(Error::Input(format!(
                "the fully observed model is that of an RBM, not of {}",
                self.model
            )));
        };
        limits::check("the number of bits", visible, 1, limits::FACE_UNITS)?;
        let units = visible.saturating_add(hidden);
        let Some(set) = &self.set else {
            let what = "without a set, the number of units";
            return limits::check(what, units, 1, limits::COUNTED_FACE_UNITS);
        };
        limits::check("the number of units", units, 1, limits::FACE_UNITS)?;
        refuse_if!(
            set.bits() != units,
            "the words have {} bits, but a joint state of {} has {units}",
            set.bits(),
            self.model
        );
        Ok(())
    }

    fn search(&self, job: &Job) -> Result<Outcome<Supports<FacesFinding>>> {
        if let Some(set) = &self.set {
            return Ok(self.one(set)?.map(Supports::OfSet));
        }
        let (n, m) = self.model.sizes();
        let lattice = faces::lattice(n, m, job)?;
        let (orbits, f_vector) = (lattice.faces.len(), lattice.f_vector.clone());
        let claim = json!({"model": self.model, "orbits": orbits, "f_vector": f_vector});
        let found = FacesFinding { faces: f_vector.iter().sum(), orbits, f_vector };
        Ok(Outcome::proved(Supports::OfAll(found), Certificate::new("faces", &claim, &lattice)?))
    }
}

impl Report<SupportFinding> for FacesQuestion {
    const EXIT: ExitRule<SupportFinding> = by_status;

    fn text(&self, found: &SupportFinding, read: Option<&Read>) -> String {
        found.text(&format!("a support of the fully observed {}", self.model), self.model, read)
    }

    fn file(&self, found: &SupportFinding, _: &str, _: Option<&Read>) -> Option<String> {
        found.parameters.as_ref().map(to_json)
    }
}

impl Report<FacesFinding> for FacesQuestion {
    const EXIT: ExitRule<FacesFinding> = by_status;

    fn text(&self, found: &FacesFinding, _: Option<&Read>) -> String {
        let FacesFinding { faces, orbits, f_vector } = found;
        format!(
            "The fully observed {} has {faces} non-empty supports, in {orbits} orbits.\nFaces by dimension, from 0: {}",
            self.model,
            f_vector.iter().join(" ")
        )
    }
}
