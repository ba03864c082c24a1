//! No check of the ledger passes whatever it is told.

use std::collections::BTreeMap;

use super::distortion::Distort;
use super::{Judgement, ReproduceRequest, stored};
use crate::ask::Decision;
use crate::crosscheck::Comparison;
use crate::cube::Plane;
use crate::exact::{Big, Rational};
use crate::job::Options;
use crate::model::{Distribution, Inference, Parameters, Table};
use crate::question::{
    BoundsFinding, BoundsRow, Bracket, CodeFinding, ConstructFinding, CoverFinding,
    CrosscheckFinding, DimensionFinding, EstimateFinding, FitFinding, IndependenceFinding, Member,
    MemberFinding, MembershipFinding, ModeVolumeFinding, ModesFinding, Numbers, Optimum,
    PolytopeFinding, Probabilities, ProjectFinding, Projection, SliceCheckFinding, Transformed,
    UniversalFinding,
};
use crate::sets::code::{Regions, Zonoset};
use crate::threshold::{CutClass, Cuts, ThresholdCounts};

/// A way to make results wrong.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Distortion {
    /// Every number grows.
    Raise,
    /// Every decision is a no.
    Deny,
    /// Every decision is a yes.
    Affirm,
    /// Every list comes four times over.
    Repeat,
    /// Every number is zero.
    Lower,
    /// Every list loses its last item.
    Shorten,
    /// Every table is uniform.
    Flatten,
    /// Every state has its last bit changed.
    Flip,
}

use Distortion::{Affirm, Deny, Flatten, Flip, Lower, Raise, Repeat, Shorten};

macro_rules! distort_numbers {
    ($($number:ty: $raise:expr;)*) => {$(
        impl Distort for $number {
            fn distort(&mut self, how: Distortion) {
                let raise: fn(&Self) -> Self = $raise;
                match how {
                    Raise => *self = raise(self),
                    Lower => *self = Self::default(),
                    _ => {}
                }
            }
        }
    )*};
}

distort_numbers! {
    usize: |x| x + 1;
    u64: |x| x + 1;
    u128: |x| x + 1;
    i8: |x| x + 1;
    i64: |x| x + 1;
    f64: |x| 1.5 * x + 0.5;
    Rational: |x| Rational(&x.0 + Big::from(2));
}

/// Lists the fields that the checks read. If one is left out, a check that reads no other stays
/// green, and the test fails.
macro_rules! distort_fields {
    ($($result:ty: $($field:tt),*;)*) => {$(
        impl Distort for $result {
            fn distort(&mut self, how: Distortion) {
                $(self.$field.distort(how);)*
            }
        }
    )*};
}

distort_fields! {
    (usize, f64): 0, 1;
    BoundsFinding: rows;
    BoundsRow: lower, upper;
    Bracket: lower, upper;
    CodeFinding: answer;
    Comparison: agree;
    ConstructFinding: hidden;
    CoverFinding: answer;
    CrosscheckFinding: comparisons;
    CutClass: plane;
    Cuts: cuts, classes, sizes, representatives;
    DimensionFinding: dimension;
    EstimateFinding: divergence;
    FitFinding: divergence, divergence_bounds, optima, curve;
    IndependenceFinding: answer;
    Inference: state, conditionals;
    MemberFinding: answer;
    MembershipFinding: answer;
    ModeVolumeFinding: volume, proposition_15;
    ModesFinding: modes, strong_modes;
    Optimum: divergence, count;
    PolytopeFinding: volume, vertices, inequalities;
    ProjectFinding: divergence, divergence_bounds, projections;
    Projection: probabilities;
    Regions: regions;
    SliceCheckFinding: sliced, edges;
    ThresholdCounts: functions, self_dual_classes;
    UniversalFinding: answer;
    Zonoset: points, orthants, code, equal_norms, arrangement;
    stored::Cover: planes;
    stored::Divergence: bounds;
    stored::MostModes: lower, upper;
    stored::Slicing: planes, sliced, edges;
    stored::Support: answer;
    stored::Universal: hidden;
}

impl Distort for bool {
    fn distort(&mut self, how: Distortion) {
        if matches!(how, Affirm | Deny) {
            *self = how == Affirm;
        }
    }
}

impl Distort for Decision {
    fn distort(&mut self, how: Distortion) {
        if matches!(how, Affirm | Deny) {
            *self = (how == Affirm).into();
        }
    }
}

/// The only strings that are distorted are states.
impl Distort for String {
    fn distort(&mut self, how: Distortion) {
        if how == Flip {
            let flipped = self.pop().map(|last| if last == '0' { '1' } else { '0' });
            self.extend(flipped);
        }
    }
}

impl<T: Distort> Distort for Option<T> {
    fn distort(&mut self, how: Distortion) {
        self.iter_mut().for_each(|item| item.distort(how));
    }
}

impl<T: Distort> Distort for [T; 2] {
    fn distort(&mut self, how: Distortion) {
        self.iter_mut().for_each(|item| item.distort(how));
    }
}

impl<T: Distort + Clone> Distort for Vec<T> {
    fn distort(&mut self, how: Distortion) {
        match how {
            Repeat => *self = self.iter().cycle().take(4 * self.len()).cloned().collect(),
            Shorten => drop(self.pop()),
            _ => self.iter_mut().for_each(|item| item.distort(how)),
        }
    }
}

impl Distort for BTreeMap<usize, u64> {
    fn distort(&mut self, how: Distortion) {
        if how == Shorten {
            self.pop_last();
        }
        self.values_mut().for_each(|count| count.distort(how));
    }
}

impl Distort for Plane {
    fn distort(&mut self, how: Distortion) {
        let mut normal = self.normal().to_vec();
        normal.distort(how);
        *self = Self::new(normal, self.offset());
    }
}

/// A table stays as it is if the distorted weights make none.
impl Distort for Table {
    fn distort(&mut self, how: Distortion) {
        let mut weights = self.weights().to_vec();
        match how {
            Flatten => weights.fill(1.into()),
            // A repeated table has no modes, which would leave no list of modes to repeat.
            Repeat => {}
            _ => weights.distort(how),
        }
        if let Ok(table) = Self::new(weights) {
            *self = table;
        }
    }
}

/// A check passes converted parameters on to another question, whose finding is distorted.
impl Distort for Parameters {}

impl Distort for Distribution {
    fn distort(&mut self, how: Distortion) {
        match self {
            Self::Exact { probabilities } => probabilities.distort(how),
            Self::Float { probabilities } => probabilities.distort(how),
            Self::Tropical { values } => values.distort(how),
            _ => unreachable!("there is no other kind of table"),
        }
    }
}

impl Distort for Probabilities {
    fn distort(&mut self, how: Distortion) {
        if let Self::Exact(table) = self {
            table.distort(how);
        }
    }
}

impl Distort for Member {
    fn distort(&mut self, how: Distortion) {
        match self {
            Self::BySigns(finding) => finding.distort(how),
            Self::ByEvidence(finding) => finding.distort(how),
        }
    }
}

impl Distort for Transformed {
    fn distort(&mut self, how: Distortion) {
        let (Self::Coefficients(numbers) | Self::Values(numbers)) = self;
        match numbers {
            Numbers::Exact(numbers) => numbers.distort(how),
            Numbers::Float(numbers) => numbers.distort(how),
        }
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_broken_computation_turns_its_entry_red() {
    // With no time, this just lists the entries.
    let no_time = Options::default().time_limit(Default::default());
    let listed = ReproduceRequest::default().run(&no_time).unwrap().claims;
    let computable = listed.into_iter().filter(|claim| claim.expected != Judgement::NotComputable);
    let mut green: Vec<_> = computable.map(|claim| claim.id).collect();
    assert!(green.len() > 100);
    for how in [Raise, Deny, Affirm, Repeat, Lower, Shorten, Flatten, Flip] {
        if green.is_empty() {
            break;
        }
        let request = ReproduceRequest { ids: green.clone(), ..ReproduceRequest::default() };
        let found = request.run_distorted(&Options::default(), Some(how)).unwrap();
        green.retain(|id| found.claims.iter().any(|claim| claim.id == *id && claim.agrees()));
        assert!(!found.agree, "these stay green: {green:?}");
    }
    assert_eq!(green, Vec::<String>::new());
}
