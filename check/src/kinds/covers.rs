//! Kind `covers` proves that a list has one cover by exactly K planes from each class under the cube's
//! symmetries.
//!
//! See "`covers`" in `docs/certificates.md`.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::cover::check_witness;
use crate::format::{Proved, Rejection, limits, require};
use crate::objects::Rule;
use crate::objects::cube::symmetries;
use crate::objects::plane_family::PlaneFamily;
use crate::proofs::search_tree::Goal;
use crate::proofs::{cover_refutation, cuts};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    dimension: usize,
    slices: String,
    central: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    coefficients: Option<usize>,
    planes: u32,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    minimum: bool,
    covers: Vec<Class>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Class {
    planes: Vec<Vec<i64>>,
    orbit: usize,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Evidence {
    refutation: cover_refutation::Refutation,
}

pub fn check(claim: &Claim, evidence: &Evidence) -> Result<Proved, Rejection> {
    let &Claim { dimension: n, planes: k, minimum, .. } = claim;
    limits::check("the dimension", n, 1..=limits::CLASS_BITS + 1)?;
    limits::check("the number of planes", k as usize, 0..=limits::REFUTED_PLANES)?;
    let family = PlaneFamily::new(n, claim.central, claim.coefficients)?;
    let rule = Rule::parse(&claim.slices)?;
    require!(!minimum || !claim.covers.is_empty(), WrongList, "a minimum needs a cover");

    let (group, mut classes) = (symmetries(n), BTreeSet::new());
    for (number, Class { planes, orbit }) in (1..).zip(&claim.covers) {
        check_witness(family, rule, k, planes)?;
        let cut = |plane: &Vec<i64>| family.sides(plane).map(|sides| cuts::of_sides(&sides));
        let cuts: Vec<_> = planes.iter().map(cut).collect::<Result<_, _>>()?;
        let is_full = cuts.len() == k as usize && !cuts.contains(&0);
        require!(
            is_full,
            WrongWitness,
            "cover {number} does not have {k} planes that slice an edge"
        );
        let (least, images) = cuts::class_of(&cuts, &group);
        require!(images == *orbit, WrongCount, "the orbit of cover {number} has the size {images}");
        require!(classes.insert(least), WrongList, "the class of cover {number} is listed twice");
    }
    let goal = Goal { rule, planes: k, or_fewer: minimum, spared: 0, except: &classes };
    let theorems = cover_refutation::check_goal(family, goal, &evidence.refutation)?;

    let total: usize = claim.covers.iter().map(|class| class.orbit).sum();
    let statement = format!(
        "Exactly {total} multisets of {k} cuts by {} slice every edge of the {n}-cube {}. They form the {} listed \
         classes under the cube's symmetries.{}",
        family.words(),
        rule.words(),
        classes.len(),
        if minimum { " No fewer such planes do." } else { "" }
    );
    Ok(Proved { statement, theorems })
}
