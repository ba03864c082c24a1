//! Evidence for and against membership, as certificates hold it, and in words.

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use super::pairs::Determinant;
use super::two_products::TwoProducts;
use super::{hypersurface, krawczyk};
use crate::cube::{Face, state};
use crate::exact::{Big, Rational};
use crate::model::{Kind, Model, Parameters, Rbm};
use crate::sets::modes::witness::Point;
use crate::sets::property::Refutation;
use crate::sets::supports::Proof;

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Evidence {
    Witness(Witness),
    Obstruction(Obstruction),
    Tropical(Tropical),
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Witness {
    /// Rational parameters that give the table exactly.
    Point(Point),
    /// A box that holds an exact solution, possibly of a limit.
    Box(krawczyk::Test),
    /// Products on disjoint subcubes, and perhaps one more product with its weight.
    Pieces {
        #[serde(skip_serializing_if = "Option::is_none")]
        background: Option<(Rational, Point)>,
        subcubes: Vec<Face>,
        /// The whole mixture, for reporting its parameters.
        #[serde(skip)]
        mixture: Point,
    },
    /// The roots of stars that cover the table's interactions.
    Stars(Vec<String>),
    /// An energy whose tropical table is constant, which shows that the model is universal.
    Universal(Rbm<Rational>),
    TwoProducts(TwoProducts),
    /// A witness for the marginal without the independent bits.
    Face(Face, Box<Witness>),
}

/// Some variants end with a field that serves only the account in words. Certificates leave it out.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Obstruction {
    /// The bits, counted from 1, that index the rows of a flattening of too great a rank.
    Flattening(Vec<usize>),
    StrongModes(#[serde(skip)] Vec<String>),
    /// A proof that no zonoset meets the orthants of the strong modes, and those modes.
    #[serde(serialize_with = "first")]
    Zonoset(Refutation, Vec<String>),
    /// A proof that no point of the model has the table's support, and that support.
    #[serde(serialize_with = "first")]
    Support(Unattained, Vec<String>),
    Signs([i8; 6]),
    /// Quadruples of states that violate log-supermodularity, and the number of bits.
    #[serde(serialize_with = "first")]
    Violations(Vec<[usize; 4]>, usize),
    #[serde(serialize_with = "faces")]
    Pairs(Vec<Determinant>),
    /// A proof that each point of the model meets one of these inequalities, which the table breaks.
    #[serde(serialize_with = "first")]
    NearSupport(Proof, Vec<String>),
    Hypersurface(hypersurface::Line),
    Face(Face, Box<Obstruction>),
    /// A positive floor under the divergence, where it comes from, and its value in bits.
    #[serde(serialize_with = "first")]
    Divergence(Value, (&'static str, Big)),
}

/// The checker works out the signs itself.
fn faces<S: serde::Serializer>(determinants: &[Determinant], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(determinants.iter().map(|determinant| &determinant.face))
}

/// Serialises only the first field of a variant.
fn first<S: serde::Serializer>(
    kept: &impl Serialize,
    _: &impl Sized,
    to: S,
) -> Result<S::Ok, S::Error> {
    kept.serialize(to)
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Unattained {
    Refutation(Refutation),
    TooFewSubcubes,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Tropical {
    Point(Rbm<Rational>),
    /// An energy which shows that the model holds every function.
    Universal(Rbm<Rational>),
    Face(Face, Proof),
}

/// The reason as a clause of a sentence, and a JSON object with its `kind` and its particulars.
pub(crate) type Account = (String, Value);

fn on_face(face: &Face, (reason, mut details): Account, link: &str) -> Account {
    details["face"] = json!(face);
    (format!("{link} {face}, {reason}"), details)
}

fn of_universal(energy: &Rbm<Rational>) -> Account {
    let reason = "hidden units are universal, as an energy with a constant tropical table shows";
    (format!("{} {reason}", energy.hidden), json!({"kind": "universal"}))
}

impl Evidence {
    pub fn is_witness(&self) -> bool {
        matches!(
            self,
            Self::Witness(_) | Self::Tropical(Tropical::Point(_) | Tropical::Universal(_))
        )
    }

    pub fn account(&self) -> Account {
        match self {
            Self::Witness(witness) => witness.account(),
            Self::Obstruction(obstruction) => obstruction.account(),
            Self::Tropical(Tropical::Point(rbm)) => {
                let parameters = Parameters(Kind::Tropical(rbm.map(|entry| Big::clone(&entry.0))));
                let reason = "these parameters give the values, up to a constant";
                (reason.into(), json!({"kind": "point", "parameters": parameters}))
            }
            Self::Tropical(Tropical::Universal(energy)) => of_universal(energy),
            Self::Tropical(Tropical::Face(face, _)) => {
                let reason = "every choice of the hidden units' slicings is refuted".into();
                on_face(face, (reason, json!({"kind": "slicings"})), "on the face")
            }
        }
    }
}

impl Witness {
    /// The number of products, if the witness is for a mixture.
    pub fn products(&self) -> usize {
        match self {
            Self::Point(Point::Mixture(mixture))
            | Self::Pieces { mixture: Point::Mixture(mixture), .. } => mixture.weights.len(),
            Self::Box(test) => test.approximation.model().map_or(0, Model::products),
            Self::TwoProducts(_) => 2,
            Self::Face(_, rest) => rest.products(),
            _ => unreachable!("the other witnesses are for RBMs"),
        }
    }

    pub fn account(&self) -> Account {
        match self {
            Self::Point(point) => (
                "these rational parameters give it exactly".into(),
                json!({"kind": "point", "parameters": point.parameters()}),
            ),
            Self::Box(test) => {
                let mut details = json!({"kind": if test.is_point() { "limit" } else { "box" }});
                details[if test.is_point() { "parameters" } else { "approximate_parameters" }] =
                    json!(test.approximation);
                let limit =
                    "the limit as the logarithms of the parameters grow along this direction";
                let found = "Krawczyk's test finds an exact solution in a small box around these parameters";
                let direction = test.direction();
                if let Some(rows) = &direction {
                    details["direction"] = json!(rows);
                }
                match direction {
                    None => (found.into(), details),
                    Some(_) if test.is_point() => (format!("it is {limit}"), details),
                    Some(_) => (format!("{found}, for {limit}"), details),
                }
            }
            Self::Pieces { background, subcubes, mixture } => (
                match (subcubes.len(), background) {
                    (1, None) => "it is a product".into(),
                    (count, None) => {
                        format!("it is a mixture of {count} products with disjoint supports")
                    }
                    (count, _) => {
                        format!("it is a mixture of one product and {count} with disjoint supports")
                    }
                },
                json!({"kind": "pieces", "subcubes": subcubes, "parameters": mixture.parameters()}),
            ),
            Self::Stars(roots) => (
                format!("the stars of {} sets cover its interactions", roots.len()),
                json!({"kind": "stars", "roots": roots}),
            ),
            Self::Universal(energy) => of_universal(energy),
            Self::TwoProducts(moments) => (
                "its moments are those of a mixture of two products, with irrational parameters"
                    .into(),
                json!({"kind": "two-products", "approximate_parameters": moments.approximation()}),
            ),
            Self::Face(face, rest) => {
                on_face(face, rest.account(), "apart from the independent bits + in")
            }
        }
    }
}

impl Obstruction {
    pub fn account(&self) -> Account {
        match self {
            Self::Flattening(bits) => (
                format!(
                    "the flattening with bits {} as rows has too great a rank",
                    bits.iter().join(", ")
                ),
                json!({"kind": "flattening", "bits": bits}),
            ),
            Self::StrongModes(modes) => (
                format!("it has {} strong modes, and each needs a product of its own", modes.len()),
                json!({"kind": "strong-modes", "states": modes}),
            ),
            Self::Zonoset(_, modes) => (
                format!("no zonoset meets the orthants of its {} strong modes", modes.len()),
                json!({"kind": "zonoset", "states": modes}),
            ),
            Self::Support(_, support) => (
                "no point of the model has its support".into(),
                json!({"kind": "support", "states": support}),
            ),
            Self::Signs(signs) => (
                "along every axis the two determinants have opposite signs".into(),
                json!({"kind": "signs", "signs": signs}),
            ),
            Self::Violations(violations, n) => {
                let states =
                    violations.iter().map(|states| states.map(|x| state(*n, x))).collect_vec();
                (
                    "it is not log-supermodular, whichever bits are negated".into(),
                    json!({"kind": "supermodularity", "violations": states}),
                )
            }
            Self::Pairs(determinants) => (
                format!(
                    "no signs of the weights give {} of its 2×2 determinants their signs",
                    determinants.len()
                ),
                json!({"kind": "pairs", "determinants": determinants}),
            ),
            Self::NearSupport(_, inequalities) => (
                format!(
                    "it breaks {} inequalities, of which each point of the model meets at least one",
                    inequalities.len()
                ),
                json!({"kind": "near-support", "inequalities": inequalities}),
            ),
            Self::Hypersurface(_) => (
                "it is off the hypersurface that holds RBM(4,2), since a line through it meets that at 110 other points".into(),
                json!({"kind": "hypersurface"}),
            ),
            Self::Divergence(_, (source, _)) => (
                format!("its divergence to the model is positive, as {source} show"),
                json!({"kind": "divergence"}),
            ),
            Self::Face(face, rest) => {
                let link = if face.0.contains(&b'+') { "in the marginal" } else { "on the face" };
                on_face(face, rest.account(), link)
            }
        }
    }
}
